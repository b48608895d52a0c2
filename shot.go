package yunzi

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
	"github.com/yunzi3d/yunzi/internal/label"
	"github.com/yunzi3d/yunzi/internal/stage"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// Shot is a subject, the way that it is seen, and a renderer. One goroutine uses it at a time;
// any number of shots can draw at once.
type Shot struct {
	View view.Options // may be changed between frames

	// Renderer draws the shot. If it is nil, a CPU renderer is borrowed until Close.
	Renderer render.Renderer

	name     string // as it was opened, or ""
	options  Options
	sources  *atomicfile.Sources
	parser   view.Parser
	stage    stage.Stage
	borrowed render.Renderer

	stretched float64 // the seconds that the subject was last given
	font      *label.Font
	caption   string       // the last that was checked against the font
	lacking   bool         // the font's lack of a character has been reported
	staged    *scene.Scene // the last frame's
	size      image.Point
}

// New shows a subject that is already open. It does not use the options' Params.
func New(ctx context.Context, s subject.Subject, o Options) (*Shot, error) {
	read := new(atomicfile.Sources)
	o.Opened = read.Watch(o.Opened)
	return newShot(ctx, s, o, read)
}

func newShot(ctx context.Context, s subject.Subject, o Options, read *atomicfile.Sources) (*Shot, error) {
	first, err := s.Scene(ctx, 0)
	if err != nil {
		return nil, err
	}
	if err := first.CheckLimits(o.Limits); err != nil {
		return nil, err
	}
	hints := subject.HintsOf(s)
	shot := &Shot{
		Renderer: o.Renderer, options: o, sources: read,
		parser: view.Parser{Opener: o.Opener(), Hints: hints},
		stage:  stage.Stage{Subject: s, Hints: hints, Limits: o.Limits},
	}
	if first.Camera != nil {
		shot.parser.Camera = new(*first.Camera)
	}
	if shot.font, err = label.Open(o.Font); err != nil {
		return nil, err
	}
	if err := shot.SetView(o.View); err != nil {
		return nil, err
	}
	return shot, nil
}

// Subject returns what the shot shows. Use [subject.As] to find its abilities.
func (s *Shot) Subject() subject.Subject { return s.stage.Subject }

// SetView replaces View with the subject's defaults and the given options.
// After an error the view is as it was.
func (s *Shot) SetView(args Args) error {
	options, err := s.parser.Parse(args)
	if err == nil {
		s.View, s.options.View = options, maps.Clone(args)
	}
	return err
}

// Reframe has the next frame fit the subject anew, after you have changed its scene.
func (s *Shot) Reframe() { s.stage.Reframe() }

// turnSeconds is the length of a film of something that does not move.
const turnSeconds = 4

// timing returns how long anything moves for, and the subject's default moment.
func (s *Shot) timing() (duration, moment float64) {
	if elastic, ok := subject.As[subject.Stretchable](s.Subject()); ok && s.stretched != s.View.Seconds {
		s.stretched = s.View.Seconds
		elastic.Stretch(s.stretched)
		s.Reframe()
	}
	duration, moment = subject.Timing(s.Subject())
	return max(duration, s.View.LastKey()), moment
}

// Moves reports whether the subject or the view changes with time, apart from a turntable.
func (s *Shot) Moves() bool {
	duration, _ := s.timing()
	return duration > 0
}

// Duration returns the length of the shot's film, in seconds.
func (s *Shot) Duration() float64 {
	duration, _ := s.timing()
	return cmp.Or(s.View.Seconds, duration, turnSeconds)
}

// Moment returns the time that a still picture, Info and Export show.
func (s *Shot) Moment() float64 {
	_, moment := s.timing()
	if s.View.Time != nil {
		return *s.View.Time
	}
	return moment
}

// Image draws the still picture, at View.Size.
func (s *Shot) Image(ctx context.Context) (*image.RGBA, error) {
	img, err := s.canvas()
	if err == nil {
		err = s.Draw(ctx, img, s.Moment())
	}
	if err != nil {
		return nil, err
	}
	return img, nil
}

func (s *Shot) canvas() (*image.RGBA, error) {
	if err := view.CheckSize(s.View.Size, s.options.Limits); err != nil {
		return nil, fmt.Errorf("size %d × %d: %w", s.View.Size.X, s.View.Size.Y, err)
	}
	return image.NewRGBA(image.Rectangle{Max: s.View.Size}), nil
}

// Draw fills dst, whatever its size, with the shot at t seconds into its film.
// A steady frame allocates nothing.
func (s *Shot) Draw(ctx context.Context, dst *image.RGBA, t float64) error {
	return s.draw(ctx, dst, s.frame(t))
}

// frame describes the picture at time t. The turntable turns only if it was asked for.
func (s *Shot) frame(t float64) stage.Frame {
	f, duration := stage.Frame{Time: t}, s.Duration()
	if s.View.Turntable != nil && *s.View.Turntable {
		f.Turntable, f.Turn = true, 360*t/duration
	}
	return f
}

func (s *Shot) draw(ctx context.Context, dst *image.RGBA, f stage.Frame) error {
	caption, err := s.prepare(ctx, dst.Rect.Size(), f)
	if err == nil {
		err = s.renderer().Render(ctx, dst, s.staged, s.renderOptions())
	}
	if err == nil {
		s.write(dst, caption)
	}
	return err
}

// write adds a caption, if there is one, to a finished picture.
func (s *Shot) write(dst *image.RGBA, caption string) {
	if caption != "" {
		s.font.Caption(dst, caption)
	}
}

// prepare stages a frame.
func (s *Shot) prepare(ctx context.Context, size image.Point, f stage.Frame) (caption string, err error) {
	f.Size = size
	if err := view.CheckSize(f.Size, s.options.Limits); err != nil {
		return "", err
	}
	caption = s.captionAt(f.Time)
	f.Captioned = caption != ""
	s.View.Seek(f.Time)
	s.size = f.Size
	s.staged, err = s.stage.Scene(ctx, &s.View, f)
	return caption, err
}

func (s *Shot) renderOptions() render.Options {
	return render.Options{Samples: s.View.Samples, Threads: s.options.Threads, Mode: s.View.Mode, Shading: s.View.Shading, NoShadows: !s.View.Shadows}
}

// captionAt returns the caption, and warns once if the fonts cannot show it.
func (s *Shot) captionAt(t float64) string {
	captioned, ok := subject.As[subject.Captioned](s.Subject())
	if !ok || !s.View.Caption {
		return ""
	}
	text := captioned.Caption(t)
	if text != s.caption && !s.lacking {
		s.caption = text
		if err := s.font.Check(text); err != nil {
			s.lacking = true
			s.parser.Opener.Warnf("%v", err)
		}
	}
	return text
}

// Camera returns the camera of the last frame, or false if none was drawn.
func (s *Shot) Camera() (scene.Camera, bool) {
	if s.staged == nil {
		return scene.Camera{}, false
	}
	return *s.staged.Camera, true
}

// Pick returns what lies under a pixel of the last frame, counted from its top left corner.
// The hit's position and normal are in the upright world that the camera sees.
func (s *Shot) Pick(x, y int) (scene.Hit, bool) {
	if s.staged == nil {
		return scene.Hit{}, false
	}
	return s.staged.Pick(s.staged.Camera.Ray(float32(x)+0.5, float32(y)+0.5, s.size.X, s.size.Y))
}

func (s *Shot) renderer() render.Renderer {
	if s.Renderer != nil {
		return s.Renderer
	}
	if s.borrowed == nil {
		s.borrowed = borrow()
	}
	return s.borrowed
}

// Close hands a borrowed renderer on to the next shot, which then starts faster.
func (s *Shot) Close() {
	if s.borrowed != nil {
		giveBack(s.borrowed)
	}
	s.borrowed, s.staged = nil, nil
}
