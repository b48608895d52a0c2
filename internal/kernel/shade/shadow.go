package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Distances is a picture of the distance to the nearest surface, or Nowhere.
type Distances struct {
	Camera        Camera
	Width, Height float32
	Stride        int32
	Bits          []uint32 // of float32s
}

// At returns the distance at the pixel that holds (x, y), or at the nearest one.
//
//kernel:intrinsic
func (d *Distances) At(x, y float32) float32 {
	column, row := int32(lane.Clamp(x, 0, d.Width-1)), int32(lane.Clamp(y, 0, d.Height-1))
	return lane.FromBits(d.Bits[lane.Dot16(row, d.Stride)+column])
}

// four returns the pixels from (column, row) rightwards, which lie in the picture.
//
//kernel:intrinsic
func (d *Distances) four(column, row int32) (a, b, c, e float32) {
	p, q, r, s := lane.Load4(d.Bits, lane.Dot16(row, d.Stride)+column)
	return lane.FromBits(p), lane.FromBits(q), lane.FromBits(r), lane.FromBits(s)
}

// ShadowMargin is the number of texels round a shadow map that only its filter reads.
const ShadowMargin = 4

// Covers reports whether p is in the part of a light's view that this map serves.
//
//kernel:glsl
func (d *Distances) Covers(p Vec) bool {
	x, y, distance := d.Camera.Project(p)
	const edge = ShadowMargin - 1
	return distance > d.Camera.Near && lane.Min(x, y) > edge && x < d.Width-edge && y < d.Height-edge
}

// block returns the corner of the 4 × 4 texels round a surface point that is moved lift
// texels along its normal, its place between the middle four, and its distance.
func (d *Distances) block(p, normal Vec, lift, footprint float32) (column, row int32, fx, fy, distance float32) {
	texel := d.Camera.Footprint(p.Sub(d.Camera.Eye).Dot(d.Camera.Forward))
	x, y, distance := d.Camera.Project(p.Along(normal, lift*lane.Max(texel, 0.25*footprint)))
	x, y = lane.Clamp(x-1.5, 0, d.Width-4), lane.Clamp(y-1.5, 0, d.Height-4)
	return int32(x), int32(y), x - lane.Floor(x), y - lane.Floor(y), distance
}

// Lit returns how much of the light reaches p, with an edge three texels wide.
// Lifting p by the filter's reach keeps a surface at any slope from shadowing itself.
//
//kernel:glsl
func (d *Distances) Lit(p, normal Vec, footprint float32) float32 {
	column, row, fx, fy, distance := d.block(p, normal, 3, footprint)
	inner := d.litRow(column, row+1, fx, distance) + d.litRow(column, row+2, fx, distance)
	return (inner + lane.Mix(d.litRow(column, row, fx, distance), d.litRow(column, row+3, fx, distance), fy)) * (1.0 / 9)
}

func (d *Distances) litRow(column, row int32, fx, distance float32) float32 {
	a, b, c, e := d.four(column, row)
	return passes(a, distance, 1-fx) + passes(b, distance, 1) + passes(c, distance, 1) + passes(e, distance, fx)
}

func passes(caster, receiver, weight float32) float32 {
	if caster >= receiver {
		return weight
	}
	return 0
}

// Path returns how far the light travels to p after it meets the first surface.
//
//kernel:glsl
func (d *Distances) Path(p, normal Vec, footprint float32) float32 {
	column, row, fx, fy, distance := d.block(p, normal, -2, footprint)
	inner := d.pathRow(column, row+1, fx, distance) + d.pathRow(column, row+2, fx, distance)
	return (inner + lane.Mix(d.pathRow(column, row, fx, distance), d.pathRow(column, row+3, fx, distance), fy)) * (1.0 / 9)
}

func (d *Distances) pathRow(column, row int32, fx, distance float32) float32 {
	a, b, c, e := d.four(column, row)
	return lane.Max(distance-b, 0) + lane.Max(distance-c, 0) + lane.Mix(lane.Max(distance-a, 0), lane.Max(distance-e, 0), fx)
}

// Outline returns how much a shadow map's texel counts as the near side of a jump in distance, given its four
// neighbours and the side of a texel. A small jump may be only a ridge, so it counts only where there is no other.
//
//kernel:glsl
func Outline(centre, left, right, up, down, texel float32) float32 {
	switch jump := lane.Max(left+right, up+down) - 2*centre; {
	case jump > 6*texel:
		return 1
	case jump > 1.5*texel:
		return 0.01
	}
	return 0
}

// The grid of a Penumbra has PenumbraCells across the longer side of its shadow map, and PenumbraMargin more all round.
const (
	PenumbraCells  = 96
	PenumbraMargin = 32
	PenumbraSide   = PenumbraCells + 2*PenumbraMargin
)

// Penumbra is a coarse grid over a directional light's shadow map that tells how wide a shadow's
// edge is, so that no pixel has to search for what casts it.
type Penumbra struct {
	Tangent  float32   // of the light's angular radius
	PerTexel float32   // cells
	Cells    []float32 // pairs: the distance of the nearest outline from the light, and the texels that are surely free of outlines
}

// cell interpolates between cells, whose centres are at whole x and y.
//
//kernel:intrinsic
func (p *Penumbra) cell(x, y float32) (outline, free float32) {
	column, row := int32(x), int32(y)
	fx, fy := x-float32(column), y-float32(row)
	at := 2 * (lane.Dot16(row, PenumbraSide) + column)
	a0, a1, b0, b1 := lane.Load4(p.Cells, at)
	c0, c1, d0, d1 := lane.Load4(p.Cells, at+2*PenumbraSide)
	return lane.Mix(lane.Mix(a0, b0, fx), lane.Mix(c0, d0, fx), fy), lane.Mix(lane.Mix(a1, b1, fx), lane.Mix(c1, d1, fx), fy)
}

// Receiver is a point of a surface, in a directional light's shadow map.
type Receiver struct {
	X, Y, Distance float32
	SlopeX, SlopeY float32 // of the surface, in metres a texel
	Magnified      float32 // the pixels across a texel, or 1 if that is more
}

// Receive places a surface point, moved off the surface by more than half a texel's diagonal, so that this does not shadow it.
func (d *Distances) Receive(p, normal Vec, footprint float32) Receiver {
	x, y, distance := d.Camera.Project(p.Along(normal, lane.Max(0.8*d.Camera.Pixel, 0.25*footprint)))
	n := d.Camera.Local(normal)
	slope := d.Camera.Pixel * lane.Rcp(lane.Max(-n.Z, 0.15))
	return Receiver{X: x, Y: y, Distance: distance, SlopeX: n.X * slope, SlopeY: n.Y * slope, Magnified: lane.Max(d.Camera.Pixel*lane.Rcp(footprint), 1)}
}

// Edge returns whether the middle of a wide light reaches a receiver, given the map's distance there,
// and the radius in texels of what can hide the rest. That is 0 where no outline is so near.
func (d *Distances) Edge(pen *Penumbra, r Receiver, caster float32) (lit, radius float32) {
	const centre, last = PenumbraMargin - 0.5, PenumbraSide - 1.001
	outline, free := pen.cell(lane.Clamp(r.X*pen.PerTexel+centre, 0, last), lane.Clamp(r.Y*pen.PerTexel+centre, 0, last))
	gap := r.Distance - outline
	if caster < r.Distance { // a caster that is close by lets no light round a farther outline
		gap = lane.Min(gap, 1.5*(r.Distance-caster))
	}
	radius = lane.Clamp(gap*(pen.Tangent/d.Camera.Pixel), 1.5, PenumbraMargin/pen.PerTexel)
	if radius <= free {
		radius = 0
	}
	return passes(caster, r.Distance, 1), radius
}

// Filtered returns the share of a disc in the map that does not hide a receiver. Each of the phases 0 to 3
// turns one spiral of taps by a quarter, so the results of 2 × 2 pixels must be averaged.
func (d *Distances) Filtered(r Receiver, radius, phase float32) float32 {
	cos, sin := lane.Abs(phase-2)-1, 1-lane.Abs(phase-1)
	// With all four phases, there is about one tap for each two texels or pixels in the disc, up to a limit.
	taps := 4 * lane.Floor(lane.Clamp(0.1*square(radius*r.Magnified)+0.7, 1, 5))
	sum, area := float32(0), radius*radius/taps
	for tap := float32(0); lane.Any(tap < taps); tap++ {
		out := roughRoot((tap + (phase+0.5)*0.25) * area)
		dx, dy := out*cos, out*sin
		// A tap counts only if it is well above the receiver's plane.
		threshold := r.Distance + lane.Min(r.SlopeX*dx+r.SlopeY*dy, 0) - 0.4*out*d.Camera.Pixel
		sum += passes(d.At(r.X+dx, r.Y+dy), threshold, lane.Saturate(taps-tap))
		const stepCos, stepSin = -0.73736888, 0.67549029 // the golden angle
		cos, sin = cos*stepCos-sin*stepSin, cos*stepSin+sin*stepCos
	}
	return sum / taps
}
