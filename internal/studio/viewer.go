package studio

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"math"
	"slices"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/subject"
)

// maxPixels bounds the live picture. It fills the window of a 4K screen.
const maxPixels = 3840 * 2160

// viewer turns requests into pictures: of one side, or of two under one camera.
type viewer struct {
	server *Server
	wake   func() // called when a side has something new to show
	sides  []*side
	layout layout
	both   image.RGBA

	steady    steadying
	lastPanel panelKey
}

// layout is how the sides share the picture.
type layout struct {
	pane  image.Point // the size of each side
	grid  image.Point // how many go across and down
	fixed bool
}

func (v *viewer) prepare(ctx context.Context, r *request) {
	for len(v.sides) > len(r.Sides) {
		v.sides[len(v.sides)-1].close()
		v.sides = slices.Delete(v.sides, len(v.sides)-1, len(v.sides))
	}
	for i, c := range r.Sides {
		if i == len(v.sides) {
			v.sides = append(v.sides, &side{server: v.server, lens: newLens(v.server.config.Options.Renderer), finisher: finisher{wake: v.wake}})
		}
		v.sides[i].open(ctx, c)
	}
	if !v.ready() {
		return
	}
	box := v.sharedBox(ctx)
	for _, s := range v.sides {
		s.fit(ctx, box)
		s.look(r.View)
		s.finish()
	}
	first := v.sides[0]
	var size image.Point
	if first.view["size"] != "" || subject.HintsOf(first.subject).View["size"] != "" {
		size = first.shot.View.Size
	}
	v.layout = arrange(image.Pt(r.Width, r.Height), size, len(v.sides), v.server.config.Options.Limits.OrDefaults().Pixels)
}

// ready reports whether every side has something to show.
func (v *viewer) ready() bool {
	return len(v.sides) > 0 && !slices.ContainsFunc(v.sides, func(s *side) bool { return s.shot == nil })
}

// sketched reports whether a side shows a stand-in.
func (v *viewer) sketched() bool {
	return v.ready() && slices.ContainsFunc(v.sides, func(s *side) bool { return s.sketched })
}

// finished reports whether a stand-in can be replaced.
func (v *viewer) finished() bool {
	return slices.ContainsFunc(v.sides, func(s *side) bool { return s.finisher.ready() })
}

// sharedBox returns the box that holds both sides, if they show one subject and so have one scale.
func (v *viewer) sharedBox(ctx context.Context) *mesh.Box {
	if len(v.sides) < 2 || v.sides[0].good.Subject != v.sides[1].good.Subject {
		return nil
	}
	if a, b := v.sides[0].frame, v.sides[1].frame; a != nil && b != nil { // neither has been opened again
		return a
	}
	box := mesh.EmptyBox()
	for _, s := range v.sides {
		own, err := s.bounds(ctx)
		if err != nil || own.Empty() {
			return nil
		}
		box = box.Union(own)
	}
	return &box
}

// arrange shares the room among the sides. A size that is not zero gives each its shape, and is
// never exceeded.
func arrange(room, size image.Point, sides, longest int) layout {
	room = image.Pt(min(max(room.X, 16), longest), min(max(room.Y, 16), longest))
	l := layout{grid: image.Pt(sides, 1), fixed: size != image.Point{}}
	if room.Y > room.X {
		l.grid = image.Pt(1, sides)
	}
	width, height := float64(room.X/l.grid.X), float64(room.Y/l.grid.Y)
	scale := min(1, math.Sqrt(maxPixels/float64(room.X*room.Y)))
	if l.fixed {
		l.pane = scaled(size, min(1, scale*width/float64(size.X), scale*height/float64(size.Y)))
	} else { // video needs even sides
		l.pane = image.Pt(max(2, int(scale*width)&^1), max(2, int(scale*height)&^1))
	}
	return l
}

func scaled(size image.Point, by float64) image.Point {
	return image.Pt(max(1, int(math.Round(float64(size.X)*by))), max(1, int(math.Round(float64(size.Y)*by))))
}

func (v *viewer) pixels() int { return v.layout.pane.X * v.layout.pane.Y * len(v.sides) }

func (v *viewer) samples() int {
	if !v.ready() {
		return 1
	}
	return v.sides[0].shot.View.Samples
}

// draw returns the picture, which holds until the next call, or nil if there is none.
func (v *viewer) draw(ctx context.Context, q quality) *image.RGBA {
	if !v.ready() {
		return nil
	}
	first, pane := v.sides[0], scaled(v.layout.pane, q.scale)
	v.steady.update(ctx, first, v.layout.pane)
	if !first.draw(ctx, pane, q.samples) {
		return nil
	}
	if len(v.sides) == 1 {
		return &first.image
	}
	second := v.sides[1]
	a, b := &first.shot.View, &second.shot.View // the two subjects may suggest different views
	b.Yaw, b.Pitch, b.Zoom, b.Pan, b.FOV, b.Ortho = a.Yaw, a.Pitch, a.Zoom, a.Pan, a.FOV, a.Ortho
	if !second.draw(ctx, pane, q.samples) {
		return nil
	}
	both := resize(&v.both, image.Pt(pane.X*v.layout.grid.X, pane.Y*v.layout.grid.Y))
	draw.Draw(both, first.image.Rect, &first.image, image.Point{}, draw.Src)
	draw.Draw(both, second.image.Rect.Add(both.Rect.Max.Sub(pane)), &second.image, image.Point{}, draw.Src)
	return both
}

// describe returns what the page needs to know about the last picture.
func (v *viewer) describe() *frame {
	l := v.layout
	f := &frame{Full: [2]int{l.pane.X * l.grid.X, l.pane.Y * l.grid.Y}, Fixed: l.fixed, View: yunzi.Args{}}
	for i, s := range v.sides {
		state := s.state()
		width, height := 1/float64(max(1, l.grid.X)), 1/float64(max(1, l.grid.Y))
		state.Pane = [4]float64{float64(i) * (1 - width), float64(i) * (1 - height), width, height}
		f.Sides = append(f.Sides, state)
	}
	if !v.ready() {
		return f
	}
	first := v.sides[0]
	maps.Copy(f.View, first.view)
	if !l.fixed {
		f.View["size"] = fmt.Sprintf("%dx%d", l.pane.X, l.pane.Y)
	}
	f.Camera = describeCamera(first, v.steady.found)
	for _, s := range v.sides {
		if turns := s.shot.View.Turntable; s.shot.Moves() || turns != nil && *turns {
			f.Time, f.Duration = max(f.Time, s.shot.Moment()), max(f.Duration, s.shot.Duration())
		}
	}
	return f
}

// side returns the side with a number that a page gave, or nil if it shows nothing.
func (v *viewer) side(i int) *side {
	if i < 0 || i >= len(v.sides) || v.sides[i].shot == nil {
		return nil
	}
	return v.sides[i]
}

func (v *viewer) close() {
	for _, s := range v.sides {
		s.close()
	}
}
