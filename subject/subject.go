// Package subject declares what can be shown: a built-in shape, a model, a game
// record or a scene file.
//
// A [Definition] declares a subject's parameters once. Validation, help, completion,
// the scene file's schema and the studio's panel all come from that declaration.
// An [Opener] turns a name and its arguments into a [Subject], which gives a scene
// for any moment and may have further abilities, found with [As].
package subject

import (
	"context"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Subject is anything that can be shown. One goroutine uses it at a time.
type Subject interface {
	// Scene returns the subject t seconds into its film; moments come in any order.
	// The result is read-only and holds until the next call, so a subject can change and
	// return the same scene and meshes, which keeps the renderer's caches.
	// A camera, lights, environment, fog or background in it replace the default look's.
	Scene(ctx context.Context, t float64) (*scene.Scene, error)
}

// Definition declares a kind of subject.
type Definition struct {
	Name    string // "stone"
	Summary string // one line, without a full stop
	Params  []Param

	Extensions []string // of the files that it opens, in lower case: ".sgf"
	NeedsFile  bool     // it is a file type only, and Name alone opens nothing

	// Claims, if set, settles an extension that a later definition has too. It is given a file's
	// first kilobytes, and where it says no, the other opens the file.
	Claims func(head []byte) bool

	Open func(ctx context.Context, r Request) (Subject, error)
}

// Request is what a definition is given to open a subject.
type Request struct {
	Values         // the validated parameters
	Opener *Opener // for the files and subjects that parameters name
	File   *File   // nil when opened by name; closed once Open returns
}

// Timed is a subject that moves.
type Timed interface {
	// Duration is the length of its film, in seconds.
	Duration() float64
	// Moment is the time that a still picture, info and export show by default.
	Moment() float64
}

// Stretchable is a subject that can fit its whole story into a film of any length.
type Stretchable interface {
	// Stretch sets the Duration, and moves the Moment to suit. With 0 it is the subject's own.
	Stretch(seconds float64)
}

// Described is a subject with facts of its own for info.
type Described interface {
	Facts(ctx context.Context, t float64) (Facts, error)
}

// SampleRate is the number of samples in a second of sound.
const SampleRate = 48000

// Audible is a subject with a sound track.
type Audible interface {
	// Sound fills dst with left and right samples, from −1 to 1. The first of them
	// lies first ÷ SampleRate seconds into the film.
	Sound(dst [][2]float32, first int)
}

// Captioned is a subject with words to show on its picture.
type Captioned interface {
	// Caption returns the lines to show at time t, or "".
	Caption(t float64) string
}

// Solid is a subject that is measured and exported differently from how it is drawn.
type Solid interface {
	Solid(ctx context.Context, t float64) (*scene.Scene, error)
}

// Hinted is a subject that knows how it is best seen.
type Hinted interface {
	Hints() Hints
}

// Hints say how a subject is best seen. The user's options win over them.
type Hints struct {
	// View has defaults for any view options, as they are typed:
	// {"pitch": "90", "ortho": "true", "size": "900x900", "ground": "false"}.
	View   Args
	Opener *Opener // for the pictures that View names; nil is the user's own

	// Frame is the box that the camera fits into the picture. If it is nil, the camera fits
	// the scene; a subject whose size changes with time should set it.
	Frame *mesh.Box
	Tight bool // leave no margin round Frame

	// Lights and Environment stand in for the default look's where the scene has none. Unlike
	// the scene's own, they stay out of exports, and of other subjects that hold this one.
	Lights      []scene.Light
	Environment scene.Environment

	CaptionLines int // to keep clear of the subject, besides a caption's first
}

// As finds an ability of s, such as [Timed], looking through the subjects that it wraps.
// A wrapper has a method Unwrap() Subject.
func As[Ability any](s Subject) (Ability, bool) {
	for {
		ability, ok := s.(Ability)
		wrapper, wraps := s.(interface{ Unwrap() Subject })
		if ok || !wraps {
			return ability, ok
		}
		s = wrapper.Unwrap()
	}
}

// Timing returns the duration and default moment of s, which are 0 if it stands still.
func Timing(s Subject) (duration, moment float64) {
	if timed, ok := As[Timed](s); ok {
		return timed.Duration(), timed.Moment()
	}
	return 0, 0
}

// HintsOf returns the hints of s, if it has any.
func HintsOf(s Subject) Hints {
	if hinted, ok := As[Hinted](s); ok {
		return hinted.Hints()
	}
	return Hints{}
}

// Framed has the camera fit box, such as one that holds the subject's fellows too.
// A subject that says what to frame keeps its own.
func Framed(s Subject, box mesh.Box) Subject { return framed{s, box} }

type framed struct {
	Subject
	box mesh.Box
}

func (f framed) Unwrap() Subject { return f.Subject }

func (f framed) Hints() Hints {
	hints := HintsOf(f.Subject)
	if hints.Frame == nil && !f.box.Empty() {
		hints.Frame = &f.box
	}
	return hints
}

// SolidOf returns the scene by which s is measured and exported at time t.
func SolidOf(ctx context.Context, s Subject, t float64) (*scene.Scene, error) {
	if solid, ok := As[Solid](s); ok {
		return solid.Solid(ctx, t)
	}
	return s.Scene(ctx, t)
}

// Still is a subject that never changes.
type Still struct {
	Content *scene.Scene
	View    Hints
	Info    Facts
}

// Scene returns Content.
func (s *Still) Scene(context.Context, float64) (*scene.Scene, error) { return s.Content, nil }

// Hints returns View.
func (s *Still) Hints() Hints { return s.View }

// Facts returns Info.
func (s *Still) Facts(context.Context, float64) (Facts, error) { return s.Info, nil }
