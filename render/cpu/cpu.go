// Package cpu is the default renderer. It needs nothing but the processor, uses all of its
// cores and its vector instructions, and gives the same bytes for any number of threads.
package cpu

import (
	"context"
	"errors"
	"image"
	"sync"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// Renderer implements [render.Renderer]. For pictures side by side, as in a server, use one for each goroutine.
type Renderer struct {
	turn  sync.Mutex
	state *state
}

// New returns a renderer. It takes memory only when it draws.
func New() *Renderer { return new(Renderer) }

// Describe returns "cpu" and the instruction set in use.
func (*Renderer) Describe() (name, device string) { return "cpu", lane.Active().String() }

// Close frees the renderer's buffers and what it has prepared.
func (r *Renderer) Close() error {
	r.turn.Lock()
	defer r.turn.Unlock()
	r.state = nil
	return nil
}

// Render fills dst with the scene as its camera sees it, in premultiplied sRGB.
// A frame that is like the one before allocates nothing.
func (r *Renderer) Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) error {
	if err := lane.Err(); err != nil {
		return err
	}
	if dst == nil {
		return errors.New("there is no image to draw into")
	}
	r.turn.Lock()
	defer r.turn.Unlock()
	if r.state == nil {
		r.state = newState()
	}
	return r.state.render(ctx, dst, s, o)
}

// state is the frame that is being drawn, and all that is kept for the next.
type state struct {
	plan     frame.Plan
	assets   assets
	surfaces surfaces
	pass     pass
	shadows  shadows
	contact  contact
	workers  []*worker

	dst  *image.RGBA
	ctx  context.Context
	jobs struct{ place, project, binMarks, depth, outlines, probe, picture spread.Job }
}

func newState() *state {
	s := new(state)
	s.jobs.place, s.jobs.project, s.jobs.binMarks = s.placeInstances, s.projectInstances, s.binMarks
	s.jobs.depth, s.jobs.outlines, s.jobs.probe, s.jobs.picture = s.depthTile, s.findOutlines, s.probeBand, s.pictureTile
	return s
}

func (s *state) render(ctx context.Context, dst *image.RGBA, sc *scene.Scene, o render.Options) error {
	if err := s.plan.Build(sc, dst.Rect.Size(), o); err != nil {
		return err
	}
	s.ctx, s.dst = ctx, dst
	defer func() { s.ctx, s.dst = nil, nil }()
	s.workers = append(s.workers, make([]*worker, max(s.plan.Crew.Size()-len(s.workers), 0))...)
	if err := s.prepare(); err != nil {
		return err
	}
	s.drawShadows()
	s.drawContact()
	s.drawPicture()
	return ctx.Err()
}

// stopped reports whether the caller has given up on the frame.
func (s *state) stopped() bool { return s.ctx.Err() != nil }

func (s *state) worker(i int) *worker {
	if s.workers[i] == nil {
		s.workers[i] = newWorker(s)
	}
	return s.workers[i]
}
