package studio

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/subject"
)

const maxWarnings = 20

// side is one subject in a viewer. After a mistake it goes on showing the last that opened.
type side struct {
	server *Server
	lens   lens
	image  image.RGBA

	asked    choice // the last that was tried, at this revision of the library
	revision int
	mistake  *problem

	good choice
	opened
	sketched bool // what has opened only stands in for good
	finisher finisher

	frame     *mesh.Box  // that the shot fits, when it shares a camera
	view      yunzi.Args // that the shot has
	viewFault []problem
	drawFault *problem

	measuring measuring
}

// opened is a subject with its shot. Both are nil until one has opened.
type opened struct {
	subject  subject.Subject
	shot     *yunzi.Shot
	warnings *[]string
}

// open shows c, unless it is what was last tried.
func (s *side) open(ctx context.Context, c choice) {
	s.adopt()
	revision := s.server.library.state().revision
	if s.asked.equal(c) && s.revision == revision && (s.shot != nil || s.mistake != nil) {
		return
	}
	err := s.replace(ctx, c)
	if ctx.Err() != nil {
		s.revision = -1 // try again
		return
	}
	s.asked, s.revision, s.mistake = c, revision, nil
	if err == nil {
		return
	}
	s.mistake = explain(c, err)
	if s.good.Subject != c.Subject && len(c.Params) > 0 { // show what can be shown, and its controls
		rest := maps.Clone(c.Params)
		delete(rest, s.mistake.Name)
		if s.replace(ctx, choice{c.Subject, rest}) != nil {
			_ = s.replace(ctx, choice{c.Subject, yunzi.Args{}}) // the mistake already says why
		}
	}
}

func (s *side) replace(ctx context.Context, c choice) error {
	first, sketched := sketchOf(c)
	o, err := s.load(ctx, first)
	if err == nil {
		s.take(c, o, sketched)
	}
	return err
}

// load changes nothing in the side, so it may run while that draws.
func (s *side) load(ctx context.Context, c choice) (o opened, err error) {
	o.warnings = new([]string)
	options := s.server.options(collect(o.warnings))
	if o.subject, err = options.Opener().Open(ctx, c.Subject, c.Params); err == nil {
		o.shot, err = s.newShot(ctx, o.subject, o.warnings)
	}
	return o, err
}

func (s *side) take(c choice, o opened, sketched bool) {
	s.finisher.stop()
	s.good, s.opened, s.sketched, s.frame = c, o, sketched, nil
	s.measuring.outdate()
}

func (s *side) close() {
	s.finisher.stop()
	s.finisher.running.Wait()
	s.lens.release()
}

func (s *side) newShot(ctx context.Context, shown subject.Subject, warnings *[]string) (*yunzi.Shot, error) {
	o := s.server.options(collect(warnings))
	o.Renderer = &s.lens
	return yunzi.New(ctx, shown, o)
}

func collect(warnings *[]string) func(string) {
	return func(message string) {
		if len(*warnings) < maxWarnings && !slices.Contains(*warnings, message) {
			*warnings = append(*warnings, message)
		}
	}
}

// explain finds the control that an error is about. A shape starts its own with the parameter's name.
func explain(c choice, err error) *problem {
	if mistake, ok := errors.AsType[*subject.ParamError](err); ok && err.Error() == c.Subject+": "+mistake.Error() {
		return &problem{Name: mistake.Name, Message: mistake.Error()}
	}
	cause := strings.TrimPrefix(err.Error(), c.Subject+": ")
	if first, _, _ := strings.Cut(cause, " "); c.Params[first] != "" {
		return &problem{Name: first, Message: cause}
	}
	return &problem{Message: err.Error()}
}

// bounds returns the box that the subject's camera would fit.
func (s *side) bounds(ctx context.Context) (mesh.Box, error) {
	if frame := subject.HintsOf(s.subject).Frame; frame != nil {
		return *frame, nil
	}
	_, moment := subject.Timing(s.subject)
	shown, err := s.subject.Scene(ctx, moment)
	if err != nil {
		return mesh.Box{}, err
	}
	return shown.Bounds(), nil
}

// fit has the camera fit a box, or with nil the subject alone.
func (s *side) fit(ctx context.Context, box *mesh.Box) {
	if s.frame == box || s.frame != nil && box != nil && *s.frame == *box {
		return
	}
	shown := s.subject
	if box != nil {
		shown = subject.Framed(shown, *box)
	}
	if elastic, ok := subject.As[subject.Stretchable](shown); ok {
		elastic.Stretch(0) // as a new shot expects
	}
	if shot, err := s.newShot(ctx, shown, s.warnings); err == nil { // otherwise drawing reports it
		s.shot, s.frame = shot, box
	}
}

// look sets the view options. One that is wrong keeps its last good value.
func (s *side) look(asked yunzi.Args) {
	view := yunzi.Args{}
	maps.Copy(view, asked)
	s.viewFault = nil
	for range 2*len(asked) + 1 {
		err := s.shot.SetView(view)
		if err == nil {
			s.view = view
			return
		}
		mistake, ok := errors.AsType[*subject.ParamError](err)
		if !ok {
			mistake = &subject.ParamError{Name: "view", Err: err}
		}
		name := mistake.Name
		if !slices.ContainsFunc(s.viewFault, func(p problem) bool { return p.Name == name }) {
			s.viewFault = append(s.viewFault, problem{Name: name, View: true, Message: mistake.Error()})
		}
		wrong, given := view[name]
		if before, had := s.view[name]; !given || len(s.viewFault) > maxWarnings {
			return
		} else if had && before != wrong {
			view[name] = before
		} else {
			delete(view, name)
		}
	}
}

// draw reports whether there is a picture in s.image.
func (s *side) draw(ctx context.Context, size image.Point, samples int) bool {
	own := s.shot.View.Samples
	s.shot.View.Samples, s.drawFault = samples, nil
	err := s.shot.Draw(ctx, resize(&s.image, size), s.shot.Moment())
	s.shot.View.Samples = own
	if err != nil {
		s.drawFault = explain(s.good, err)
	}
	return err == nil
}

func (s *side) state() sideState {
	state := sideState{choice: s.good, Problems: append([]problem{}, s.viewFault...), Warnings: []string{}}
	for _, p := range []*problem{s.mistake, s.drawFault} {
		if p != nil {
			state.Problems = append(state.Problems, *p)
		}
	}
	if s.shot != nil {
		state.Warnings = append(state.Warnings, *s.warnings...)
		_, state.Audible = subject.As[subject.Audible](s.subject)
		state.Game = s.describeGame()
	}
	state.Rivals = rivals(s.asked.Params, s.mistake, state.Warnings)
	return state
}
