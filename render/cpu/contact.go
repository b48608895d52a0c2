package cpu

import (
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// contact is the picture of soft shadow and darkening.
type contact struct {
	shade.Contact
	key  fragment.Key
	band int // rows for each job
}

const blurRows = 5

// contactRows is a worker's window on the contact picture.
type contactRows struct {
	raw     fragment.Row
	blurred [blurRows]fragment.Row
}

func (s *state) drawContact() {
	plan, c := &s.plan.Contact, &s.contact
	if !plan.Present {
		return
	}
	s.drawDistances(&c.View, plan.View, forContact)
	c.Reach, c.Scale, c.key = plan.Reach, plan.Scale, fragment.Key{Present: plan.Key >= 0, Map: &c.View, Penumbra: &s.shadows.penumbra.Penumbra}
	if c.key.Present {
		c.key.Map = &s.shadows.maps[s.plan.Lights[plan.Key].FirstView]
	}
	c.Shades = frame.Resized(c.Shades, int(c.View.Stride)*plan.View.Height)
	// Each band works out four rows of its neighbours' again, so bands are as few as keep the crew busy.
	c.band = max(spread.Pieces(plan.View.Height, 4*s.plan.Crew.Size()), 16)
	s.plan.Crew.Run(spread.Pieces(plan.View.Height, c.band), s.jobs.probe)
}

func (s *state) probeBand(worker, band int) {
	c, rows := &s.contact, &s.worker(worker).rows
	width, height := s.plan.Contact.View.Width, s.plan.Contact.View.Height
	window := func(y int) *fragment.Row { return &rows.blurred[(y+blurRows)%blurRows] }
	from, to := spread.Piece(band, height, c.band)
	empty(&rows.raw, width, 0)
	for y := from - 2; y < to+2 && !s.stopped(); y++ {
		if y < from-2+blurRows || y >= height {
			empty(window(y), width, 0)
		}
		if y >= 0 && y < height {
			fragment.Probe(&c.Contact, &c.key, &rows.raw, int32(y))
			empty(&rows.raw, width, fragment.ContactPad+width)
			fragment.BlurAlong(&c.Contact, &rows.raw, window(y))
		}
		if y >= from+2 {
			fragment.BlurDown(&c.Contact, window(y-4), window(y-3), window(y-2), window(y-1), window(y), int32(y-2))
		}
	}
}

// empty gives a row room for a width, and clears it from a place on.
func empty(r *fragment.Row, width, from int) {
	n := width + 2*fragment.ContactPad + lane.Count
	r.Distance, r.Open, r.Lit, r.Facing = frame.Resized(r.Distance, n), frame.Resized(r.Open, n), frame.Resized(r.Lit, n), frame.Resized(r.Facing, n)
	for i := from; i < n; i++ {
		r.Distance[i], r.Open[i], r.Lit[i], r.Facing[i] = shade.Nowhere, 1, 1, 1
	}
}
