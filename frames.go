package yunzi

import (
	"context"
	"image"

	"github.com/yunzi3d/yunzi/internal/stage"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// overlapping is a renderer that can finish one frame while it starts on the next.
type overlapping interface {
	Start(context.Context, *image.RGBA, *scene.Scene, render.Options) (wait func() error, err error)
}

// exposure is a picture that has been started, and the frames from to to−1 that are yet to show it.
type exposure struct {
	canvas   *image.RGBA
	caption  string
	wait     func() error // nil once the picture is complete
	from, to int
}

// drawFrames hands each of the frames from to to−1 to use, in order.
// A frame that would look like the one before is not drawn again.
func (s *Shot) drawFrames(ctx context.Context, r reel, from, to int, use func(n int, img *image.RGBA) error) error {
	turntable := !s.Moves()
	if s.View.Turntable != nil {
		turntable = *s.View.Turntable
	}
	_, overlaps := s.renderer().(overlapping)
	var last, spare exposure
	defer func() { _, _ = s.develop(&spare), s.develop(&last) }() // after a failure, which is the one to report
	show := func(e *exposure) error {
		err := s.develop(e)
		for ; err == nil && e.from < e.to; e.from++ {
			err = use(e.from, e.canvas)
		}
		return err
	}

	var snapshot stage.Snapshot
	for n := from; n < to; n++ {
		f := stage.Frame{Time: float64(n) / r.fps, Turntable: turntable}
		if turntable { // the frame after the last would be the first
			f.Turn = 360 * float64(n) / float64(r.last)
		}
		caption, err := s.prepare(ctx, s.View.Size, f)
		if err != nil {
			return err
		}
		due := &last
		if snapshot.Changed(s.staged) || caption != last.caption {
			if overlaps { // start this picture before waiting for the last
				last, spare, due = spare, last, &spare
			}
			last.caption, last.from = caption, n
			if err := s.expose(ctx, &last); err != nil {
				return err
			}
		}
		last.to = n + 1
		if err := show(due); err != nil {
			return err
		}
	}
	return show(&last)
}

// expose starts to draw the staged scene.
func (s *Shot) expose(ctx context.Context, e *exposure) (err error) {
	if e.canvas == nil {
		e.canvas = image.NewRGBA(image.Rectangle{Max: s.size})
	}
	wait := func() error { return nil }
	if r, ok := s.renderer().(overlapping); ok {
		wait, err = r.Start(ctx, e.canvas, s.staged, s.renderOptions())
	} else {
		err = s.renderer().Render(ctx, e.canvas, s.staged, s.renderOptions())
	}
	if err == nil {
		e.wait = wait
	}
	return err
}

// develop completes the picture, unless it is complete.
func (s *Shot) develop(e *exposure) error {
	if e.wait == nil {
		return nil
	}
	err := e.wait()
	if e.wait = nil; err == nil {
		s.write(e.canvas, e.caption)
	}
	return err
}
