package studio

import (
	"context"
	"maps"
	"strconv"
	"sync"
	"time"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/snow"
)

// Snow is worked out in a few hundredths of a second on this grid, and looks much the same.
const sketchCells = 16

// sketchOf returns a stand-in for c that opens quickly, if c is slow and has one.
func sketchOf(c choice) (_ choice, ok bool) {
	if c.Subject != snow.Definition.Name {
		return c, false
	}
	if text, given := c.Params["cells"]; given {
		own, err := subject.Parse(snow.Definition.Params, yunzi.Args{"cells": text})
		if err != nil || own.Int("cells") <= sketchCells { // opening reports a mistake
			return c, false
		}
	}
	params := yunzi.Args{}
	maps.Copy(params, c.Params)
	params["cells"] = strconv.Itoa(sketchCells)
	return choice{c.Subject, params}, true
}

// finisher opens a side's real subject in the background, while frames show its sketch.
type finisher struct {
	wake    func() // tells the session that there is a result
	running sync.WaitGroup
	cancel  context.CancelFunc // nil unless one has been started
	result  chan finished
}

type finished struct {
	opened
	err error
}

// start calls open once the parameters have been left alone for a moment.
func (f *finisher) start(open func(context.Context) (opened, error)) {
	if f.cancel != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan finished, 1)
	f.cancel, f.result = cancel, result
	f.running.Go(func() {
		select {
		case <-ctx.Done():
		case <-time.After(rest):
			whole, err := open(ctx)
			result <- finished{whole, err}
			f.wake()
		}
	})
}

func (f *finisher) ready() bool { return len(f.result) > 0 }

func (f *finisher) stop() {
	if f.cancel != nil {
		f.cancel()
	}
	f.cancel, f.result = nil, nil
}

// finish starts on the real subject if the side shows a sketch, and takes it to the moment in view.
func (s *side) finish() {
	if !s.sketched {
		return
	}
	c, view := s.good, s.view
	s.finisher.start(func(ctx context.Context) (opened, error) {
		whole, err := s.load(ctx, c)
		if err == nil && whole.shot.SetView(view) == nil {
			_, err = whole.subject.Scene(ctx, whole.shot.Moment())
		}
		return whole, err
	})
}

// adopt puts the real subject in its sketch's place, if it is ready.
func (s *side) adopt() {
	if !s.finisher.ready() {
		return
	}
	if whole := <-s.finisher.result; whole.err != nil {
		s.sketched, s.mistake = false, explain(s.good, whole.err)
	} else {
		s.take(s.good, whole.opened, false)
	}
}
