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

// Receivers holds where a stretch of a row lies in the key light's map, and lists the pixels at a shadow's edge.
type Receivers struct {
	X, Y, Distance, SlopeX, SlopeY, Magnified Values
	Caster, Radius, Lit                       Values
	Edges                                     Indices
}

func (r *Receivers) at(i int32) shade.Receiver {
	return shade.Receiver{X: r.X[i], Y: r.Y[i], Distance: r.Distance[i], SlopeX: r.SlopeX[i], SlopeY: r.SlopeY[i], Magnified: r.Magnified[i]}
}

func (r *Receivers) set(i int32, to shade.Receiver) {
	r.X[i], r.Y[i], r.Distance[i], r.SlopeX[i], r.SlopeY[i], r.Magnified[i] = to.X, to.Y, to.Distance, to.SlopeX, to.SlopeY, to.Magnified
}

// probe works out the unblurred shades of a row of the contact picture, as shade.Contact.Unblurred does.
//
//kernel:vector
func probe(c *shade.Contact, key *Key, r *Receivers, out *Row, row int32) {
	for first := int32(0); first < int32(c.View.Width); first += BatchSize {
		n := min(int32(c.View.Width)-first, BatchSize)
		r.place(c, key, out, row, first, n)
		if key.Present {
			r.shadow(key, out, row, first, n)
		}
	}
}

func (r *Receivers) place(c *shade.Contact, key *Key, out *Row, row, first, n int32) {
	view := &c.View
	at, y := row*view.Stride+first, float32(row)+0.5
	for i := range lane.Each(n) {
		distance := lane.FromBits(view.Bits[at+i])
		s, receiver := shade.Shade{Distance: distance, Open: 1, Lit: 1, Facing: 1}, shade.Receiver{Distance: -shade.Nowhere}
		if lane.Any(distance < shade.Nowhere) {
			x := float32(first+i) + 0.5
			p := c.Probe(x, y, lane.Min(distance, 1e12),
				neighbour(view, at+i-1, first+i > 0), neighbour(view, at+i+1, x+1 < view.Width),
				neighbour(view, at+i-view.Stride, row > 0), neighbour(view, at+i+view.Stride, y+1 < view.Height))
			found := c.Unshadowed(p, first+i, row)
			found.Facing = shade.Facing(found, p, key.Map)
			placed := key.Map.Receive(p.Position, p.Normal, view.Camera.Footprint(p.Distance))
			if distance < shade.Nowhere {
				s, receiver = found, placed
			}
		}
		out.set(ContactPad+first+i, s)
		r.set(i, receiver)
	}
}

func (r *Receivers) shadow(key *Key, out *Row, row, first, n int32) {
	for i := range lane.Each(n) {
		r.Caster[i] = key.Map.At(r.X[i], r.Y[i])
	}
	k := int32(0)
	for i := range lane.Each(n) {
		r.Lit[i], r.Radius[i] = key.Map.Edge(key.Penumbra, r.at(i), r.Caster[i])
		if r.Radius[i] > 0 && r.Distance[i] > -shade.Nowhere {
			r.Edges[k] = i
			k++
		}
	}
	for edge := range lane.Each(k) {
		i := r.Edges[min(edge, k-1)]
		r.Lit[i] = key.Map.Filtered(r.at(i), r.Radius[i], shade.Phase(first+i, row))
	}
	for i := range lane.Each(n) {
		out.Lit[ContactPad+first+i] *= r.Lit[i]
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

// blurDown blurs five rows into one.
//
//kernel:vector
//kernel:double
func blurDown(c *shade.Contact, a, b, middle, d, e, out *Row) {
	for i := range lane.Each(int32(c.View.Width)) {
		at := ContactPad + i
		out.set(at, c.Blurred(a.at(at), b.at(at), middle.at(at), d.at(at), e.at(at)))
	}
}

// pack makes a row of cells from two rows of shades.
//
//kernel:vector
func pack(c *shade.Contact, upper, lower *Row, row int32) {
	start := row * c.View.Stride
	for i := range lane.Each(int32(c.View.Width)) {
		at := ContactPad + i
		p, q, r, s := upper.at(at), upper.at(at+1), lower.at(at), lower.at(at+1)
		cell := shade.Cell{
			Open: bytesOf(p.Open, q.Open, r.Open, s.Open, 255), Lit: bytesOf(p.Lit, q.Lit, r.Lit, s.Lit, 255),
			Facing: bytesOf(p.Facing, q.Facing, r.Facing, s.Facing, shade.FacingScale), Distance: 0.25 * (p.Distance + q.Distance + r.Distance + s.Distance),
		}
		footprint := c.View.Camera.Footprint(cell.Distance)
		if !(lane.Abs(p.Distance+s.Distance-q.Distance-r.Distance) < footprint && spread(p.Distance, q.Distance, r.Distance, s.Distance) < steepest*footprint &&
			spread(p.Facing, q.Facing, r.Facing, s.Facing) < 0.3) {
			cell.Distance = shade.Nowhere
		}
		c.Cells[start+i] = cell
	}
}

// steepest is how many pixels' widths of distance one surface may span in a cell.
const steepest = 4

func spread(a, b, c, d float32) float32 {
	return lane.Max(lane.Max(a, b), lane.Max(c, d)) - lane.Min(lane.Min(a, b), lane.Min(c, d))
}

func bytesOf(a, b, c, d, scale float32) uint32 {
	return uint32(lane.Round(a*scale) | lane.Round(b*scale)<<8 | lane.Round(c*scale)<<16 | lane.Round(d*scale)<<24)
}

// Area is a rectangle of cells, and whether they are all fully open and lit.
type Area struct {
	Left, Top, Width, Height int32
	Clear                    bool
}

// survey sets an area's Clear.
//
//kernel:vector
func survey(c *shade.Contact, a *Area) {
	a.Clear = false
	for row := range a.Height {
		at := (a.Top+row)*c.View.Stride + a.Left
		for i := range lane.Each(a.Width) {
			if cell := c.Cells[at+i]; lane.Any(i < a.Width && cell.Open&cell.Lit != 1<<32-1) {
				return
			}
		}
	}
	a.Clear = true
}

// touch sets Open and, if there is a key light, Key. A surface that the contact picture missed gets a sharp shadow.
//
//kernel:vector
func touch(b *Batch, c *shade.Contact, key *Key, catcher bool) {
	k := int32(0)
	for i := range lane.Each(b.N) {
		left, top, fx, fy := c.Place(b.pixel(i))
		b.Taps[0].set(i, shade.Tap{At: lane.Dot16(int32(top), c.View.Stride) + int32(left), X: lane.Saturate(fx), Y: lane.Saturate(fy)})
	}
	for i := range lane.Each(b.N) {
		tap := b.Taps[0].at(i)
		cell := c.Cells[tap.At]
		b.Open[i], b.Key[i] = shade.Bilinear(cell.Open, tap.X, tap.Y), shade.Bilinear(cell.Lit, tap.X, tap.Y)
		if !(lane.Abs(b.Distance[i]-cell.Distance) < 0.6*steepest*c.View.Camera.Footprint(b.Distance[i])) {
			b.Doubtful[k] = i
			k++
		}
	}
	for n := range lane.Each(k) {
		i := b.Doubtful[min(n, k-1)]
		x, y := b.pixel(i)
		normal, distance := b.Normal.at(i), b.Distance[i]
		open, lit, trust := c.At(x, y, distance, normal, catcher)
		if key.Present && lane.Any(trust < 1) {
			origin, ray := b.Camera.Ray(x, y)
			lit = lane.Mix(key.Map.Lit(origin.Along(ray, distance), normal, b.Camera.Footprint(distance)), lit, trust)
		}
		b.Open[i], b.Key[i] = open, lit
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
			weight := shade.Outline(centre, lane.FromBits(bits[at-1]), lane.FromBits(bits[at+1]),
				lane.FromBits(bits[at-m.Stride]), lane.FromBits(bits[at+m.Stride]), m.Camera.Pixel)
			count, sum = count+weight, sum+weight*centre
		}
		o.Count[i], o.Sum[i] = count, sum
	}
}
