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

	ground      frame.Ground
	heights     [2]shade.Distances
	groundStamp uint64
}

const blurRows = 5

// contactRows is a worker's window on the contact picture.
type contactRows struct {
	receivers fragment.Receivers
	raw       fragment.Row
	blurred   [blurRows]fragment.Row
	done      [2]fragment.Row
}

func (s *state) drawContact() {
	plan, c := &s.plan.Contact, &s.contact
	if !plan.Present {
		return
	}
	s.drawGround()
	s.drawDistances(&c.View, plan.View, forContact, plan.Reach)
	c.Scale, c.Taps, c.key = plan.Scale, plan.Taps, fragment.Key{Present: plan.Key >= 0, Map: &c.View, Penumbra: &s.shadows.penumbra.Penumbra}
	if c.key.Present {
		c.key.Map = &s.shadows.maps[s.plan.Lights[plan.Key].FirstView]
	}
	c.Cells = frame.Resized(c.Cells, int(c.View.Stride)*plan.View.Height)
	// Each band works out five rows of its neighbours' again, so bands are as few as keep the crew busy.
	c.band = max(spread.Pieces(plan.View.Height, 4*s.plan.Crew.Size()), 16)
	s.plan.Crew.Run(spread.Pieces(plan.View.Height-1, c.band), s.jobs.probe)
}

// drawGround keeps what it finds while the casters stand still.
func (s *state) drawGround() {
	plan, c := &s.plan.Contact.Ground, &s.contact
	if plan.Present && plan.Stamp != c.groundStamp {
		for i, view := range plan.Views {
			s.drawDistances(&c.heights[i], view, forShadow, 0)
		}
		c.ground.Build(&s.plan, &c.heights)
		if c.groundStamp = plan.Stamp; s.stopped() {
			c.groundStamp = 0
		}
	}
	c.Ground = plan.Ground
	c.Ground.Open = c.ground.Open
}

func (s *state) probeBand(worker, band int) {
	c, rows := &s.contact, &s.worker(worker).rows
	width, height := s.plan.Contact.View.Width, s.plan.Contact.View.Height
	window := func(y int) *fragment.Row { return &rows.blurred[(y+blurRows)%blurRows] }
	from, to := spread.Piece(band, height-1, c.band)
	for _, r := range [...]*fragment.Row{&rows.raw, &rows.done[0], &rows.done[1]} {
		empty(r, width, 0)
	}
	for y := from - 2; y <= to+2 && !s.stopped(); y++ {
		if y < from-2+blurRows || y >= height {
			empty(window(y), width, 0)
		}
		if y >= 0 && y < height {
			fragment.Probe(&c.Contact, &c.key, &rows.receivers, &rows.raw, int32(y))
			empty(&rows.raw, width, fragment.ContactPad+width)
			fragment.BlurAlong(&c.Contact, &rows.raw, window(y))
		}
		if y >= from+2 {
			fragment.BlurDown(&c.Contact, window(y-4), window(y-3), window(y-2), window(y-1), window(y), &rows.done[y&1])
		}
		if y > from+2 {
			fragment.Pack(&c.Contact, &rows.done[1-y&1], &rows.done[y&1], int32(y-3))
		}
	}
}

// undarkened reports whether the contact picture leaves a part of the tile as it is.
func (w *worker) undarkened(x, y, width, height int32) bool {
	if !w.plan.Contact.Present {
		return true
	}
	c, x, y := &w.contact.Contact, w.tile.X+x, w.tile.Y+y
	left, top, _, _ := c.Place(float32(x)+0.5, float32(y)+0.5)
	right, bottom, _, _ := c.Place(float32(x+width)-0.5, float32(y+height)-0.5)
	w.area = fragment.Area{Left: int32(left), Top: int32(top), Width: int32(right-left) + 1, Height: int32(bottom-top) + 1}
	fragment.Survey(c, &w.area)
	return w.area.Clear
}

// empty gives a row room for a width, and clears it from a place on.
func empty(r *fragment.Row, width, from int) {
	n := width + 2*fragment.ContactPad + lane.Count
	r.Distance, r.Open, r.Lit, r.Facing = frame.Resized(r.Distance, n), frame.Resized(r.Open, n), frame.Resized(r.Lit, n), frame.Resized(r.Facing, n)
	for i := from; i < n; i++ {
		r.Distance[i], r.Open[i], r.Lit[i], r.Facing[i] = shade.Nowhere, 1, 1, 1
	}
}
