package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// ContactPad is the number of empty pixels before and after each row of a Row.
const ContactPad = lane.Count

// Row is a row of shades, as one array for each field, between ContactPad empty pixels.
type Row struct{ Distance, Open, Lit, Facing []float32 }

func (r *Row) at(i int32) shade.Shade {
	return shade.Shade{Distance: r.Distance[i], Open: r.Open[i], Lit: r.Lit[i], Facing: r.Facing[i]}
}

func (r *Row) set(i int32, s shade.Shade) {
	r.Distance[i], r.Open[i], r.Lit[i], r.Facing[i] = s.Distance, s.Open, s.Lit, s.Facing
}

// Key is the light whose shadow is soft.
type Key struct {
	Present  bool
	Map      *shade.Distances
	Penumbra *shade.Penumbra
}

// probe works out the unblurred shades of a row of the contact picture.
//
//kernel:vector
//kernel:double
func probe(c *shade.Contact, key *Key, out *Row, row int32) {
	view := &c.View
	at, y := row*view.Stride, float32(row)+0.5
	for i := range lane.Each(int32(view.Width)) {
		distance := lane.FromBits(view.Bits[at+i])
		s := shade.Shade{Distance: distance, Open: 1, Lit: 1, Facing: 1}
		if lane.Any(distance < shade.Nowhere) {
			x := float32(i) + 0.5
			probed := c.Probe(x, y, lane.Min(distance, 1e12),
				neighbour(view, at+i-1, i > 0), neighbour(view, at+i+1, x+1 < view.Width),
				neighbour(view, at+i-view.Stride, row > 0), neighbour(view, at+i+view.Stride, y+1 < view.Height))
			shadowPhase, openPhase := shade.Phases(i, row)
			s.Open = c.Open(x, y, probed.Distance, probed.Local, openPhase)
			if key.Present {
				s.Facing = shade.Facing(-probed.Normal.Dot(key.Map.Camera.Forward))
				s.Lit = key.Map.SoftlyLit(key.Penumbra, probed.Position, probed.Normal, view.Camera.Footprint(probed.Distance), shadowPhase)
			}
		}
		out.set(ContactPad+i, s)
	}
}

func neighbour(view *shade.Distances, at int32, inside bool) float32 {
	distance := float32(shade.Nowhere)
	if inside {
		distance = lane.FromBits(view.Bits[at])
	}
	return distance
}

// blurAlong blurs a row.
//
//kernel:vector
func blurAlong(c *shade.Contact, in, out *Row) {
	for i := range lane.Each(int32(c.View.Width)) {
		at := ContactPad + i
		out.set(at, c.Blurred(in.at(at-2), in.at(at-1), in.at(at), in.at(at+1), in.at(at+2)))
	}
}

// blurDown blurs five rows into a row of the contact picture.
//
//kernel:vector
//kernel:double
func blurDown(c *shade.Contact, a, b, middle, d, e *Row, row int32) {
	start := row * c.View.Stride
	for i := range lane.Each(int32(c.View.Width)) {
		at := ContactPad + i
		c.Shades[start+i] = c.Blurred(a.at(at), b.at(at), middle.at(at), d.at(at), e.at(at))
	}
}

// Outlines sums a band of a shadow map's rows: for each column, its texels on an outline, and their distances.
type Outlines struct{ Count, Sum []float32 }

// findOutlines fills Outlines for the rows from first up to end, none of them the map's first or last.
//
//kernel:vector
func findOutlines(m *shade.Distances, o *Outlines, first, end int32) {
	bits := m.Bits
	for i := range lane.Each(int32(m.Width)) {
		count, sum := float32(0), float32(0)
		for row := first; row < end; row++ {
			at := row*m.Stride + i
			centre := lane.FromBits(bits[at])
			if shade.Outline(centre, lane.FromBits(bits[at-1]), lane.FromBits(bits[at+1]),
				lane.FromBits(bits[at-m.Stride]), lane.FromBits(bits[at+m.Stride]), m.Camera.Pixel) {
				count, sum = count+1, sum+centre
			}
		}
		o.Count[i], o.Sum[i] = count, sum
	}
}
