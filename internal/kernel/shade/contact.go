package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Contact holds the soft effects that are worked out ahead of shading, on a picture of distances
// that may be coarser than the frame: the darkening where things touch, and the key light's shadow.
// Neighbouring pixels take different taps, and two passes of a blur average them.
type Contact struct {
	View   Distances
	Reach  float32 // how far away something can darken a surface
	Scale  float32 // its pixels for each of the frame's
	Shades []Shade // after blurring, with View's stride
}

// Shade is one pixel of a Contact.
type Shade struct {
	Distance float32
	Open     float32 // the share of the surroundings that nothing hides
	Lit      float32 // the share of the key light that arrives
	Facing   float32 // the weight of Lit in an average: small where the key light is behind the surface
}

// slope returns the change of distance for a step from a pixel, given its neighbours before
// and after. It follows the one that is more likely on the same surface.
func slope(before, centre, after float32) float32 {
	if lane.Abs(after-centre) < lane.Abs(centre-before) {
		return after - centre
	}
	return centre - before
}

// local returns a pixel's point along the camera's axes.
func (c *Contact) local(x, y, distance float32) Vec {
	footprint := c.View.Camera.Footprint(distance)
	return Vec{X: (x - c.View.Camera.CentreX) * footprint, Y: (y - c.View.Camera.CentreY) * footprint, Z: distance}
}

// Probed is the surface at a pixel of a Contact.
type Probed struct {
	Distance         float32
	Position, Normal Vec
	Local            Vec // the normal along the camera's axes
}

// Probe returns the surface at the pixel centre (x, y), from its distance and its four neighbours'.
//
//kernel:glsl
func (c *Contact) Probe(x, y, distance, left, right, up, down float32) Probed {
	camera := c.View.Camera
	inverse := 1 / camera.Footprint(distance)
	gx, gy := lane.Clamp(slope(left, distance, right)*inverse, -100, 100), lane.Clamp(slope(up, distance, down)*inverse, -100, 100)
	n := Vec{X: gx, Y: gy, Z: -1 - camera.Spread*(gx*(x-camera.CentreX)+gy*(y-camera.CentreY))}.Unit()
	origin, ray := camera.Ray(x, y)
	return Probed{
		Distance: distance, Position: origin.Along(ray, distance), Local: n,
		Normal: camera.Right.Scale(n.X).Along(camera.Down, n.Y).Along(camera.Forward, n.Z),
	}
}

// Phases returns which taps a pixel takes: 0 to 3 in each 2 × 2 block for the shadow,
// and 0 to 15 in each 4 × 4 block for the darkening. Both follow Bayer's matrix.
//
//kernel:glsl
func Phases(column, row int32) (shadow, open float32) {
	fine := ((column^row)&1)<<1 | row&1
	coarse := (column^row)&2 | row>>1&1
	return float32(fine), float32(fine<<2 | coarse)
}

// Open returns the share of the surroundings that the surface at the pixel centre (x, y) sees.
// It finds the horizon in four directions, with steps that grow from a pixel to the reach.
//
//kernel:glsl
func (c *Contact) Open(x, y, distance float32, normal Vec, phase float32) float32 {
	const steps, nearest = 3, 1.5
	p := c.local(x, y, distance)
	footprint := c.View.Camera.Footprint(distance)
	farthest := lane.Clamp(c.Reach/footprint, 6, 0.1*lane.Max(c.View.Width, c.View.Height)+6)
	octaves := lane.Log2(farthest*(1/nearest)) * (1.0 / steps)
	growth := lane.Exp2(octaves)
	cos, sin := lane.Cos(phase*(1.0/64)), lane.Sin(phase*(1.0/64))

	hidden, start := float32(0), phase*(7.0/16)+1.0/64
	for range 4 {
		start -= lane.Floor(start)
		r, horizon := nearest*lane.Exp2(octaves*start), float32(0)
		for range steps {
			tx := lane.Clamp(lane.Floor(x+r*cos), 0, c.View.Width-1) + 0.5
			ty := lane.Clamp(lane.Floor(y+r*sin), 0, c.View.Height-1) + 0.5
			v := c.local(tx, ty, lane.Min(c.View.At(tx, ty), 1e12)).Sub(p)
			length2 := v.Dot(v) + 0.01*footprint*footprint
			inverse := lane.RoughRsqrt(length2)
			// What is far off for its place in the picture floats in front, and lets light in behind it.
			near := lane.Saturate(2-length2*inverse*lane.Rcp((2.5*r+3)*footprint)) * lane.Saturate(2-2*r*lane.Rcp(farthest))
			horizon = lane.Max(horizon, (v.Dot(normal)*inverse-0.1)*near)
			r *= growth
		}
		hidden += horizon
		cos, sin = -sin, cos
		start += 0.25 + 1.0/64
	}
	return lane.Saturate(1 - 0.33*hidden)
}

// Facing returns Shade.Facing for the cosine between a normal and the key light.
//
//kernel:glsl
func Facing(cosine float32) float32 { return 0.02 + lane.Saturate(5*cosine) }

// Blurred averages five pixels in a line, leaving out those that are not on the middle one's surface.
// The weights cancel patterns of period 4 in Open, and of period 2 in Lit.
//
//kernel:glsl
func (c *Contact) Blurred(far0, near0, middle, near1, far1 Shade) Shade {
	step := slope(near0.Distance, middle.Distance, near1.Distance)
	strict := lane.Rcp(3*c.View.Camera.Footprint(middle.Distance) + lane.Abs(step))
	wf0 := 0.5 * lane.Saturate(1.5-lane.Abs(far0.Distance-middle.Distance+2*step)*strict)
	wn0 := lane.Saturate(1.5 - lane.Abs(near0.Distance-middle.Distance+step)*strict)
	wn1 := lane.Saturate(1.5 - lane.Abs(near1.Distance-middle.Distance-step)*strict)
	wf1 := 0.5 * lane.Saturate(1.5-lane.Abs(far1.Distance-middle.Distance-2*step)*strict)
	open := (middle.Open + wf0*far0.Open + wn0*near0.Open + wn1*near1.Open + wf1*far1.Open) / (1 + wf0 + wn0 + wn1 + wf1)

	wn0, wn1 = 0.5*wn0*near0.Facing, 0.5*wn1*near1.Facing
	lit := (middle.Facing*middle.Lit + wn0*near0.Lit + wn1*near1.Lit) / (middle.Facing + wn0 + wn1)
	return Shade{Distance: middle.Distance, Open: open, Lit: lit, Facing: middle.Facing}
}

// square returns the 2 × 2 shades from (column, row), which lie in the picture.
//
//kernel:intrinsic
func (c *Contact) square(column, row int32) (a, b, d, e Shade) {
	at := lane.Dot16(row, c.View.Stride) + column
	return c.Shades[at], c.Shades[at+1], c.Shades[at+c.View.Stride], c.Shades[at+c.View.Stride+1]
}

// At returns Open and Lit for a surface that the frame shows at (x, y), from the nearby shades
// that lie on that surface. trust falls from 1 to 0 where none does.
//
//kernel:glsl
func (c *Contact) At(x, y, distance float32, normal Vec) (open, lit, trust float32) {
	x, y = x*c.Scale, y*c.Scale
	left, top := lane.Clamp(lane.Floor(x-0.5), 0, c.View.Width-2), lane.Clamp(lane.Floor(y-0.5), 0, c.View.Height-2)
	fx, fy := x-0.5-left, y-0.5-top
	s00, s10, s01, s11 := c.square(int32(left), int32(top))

	// A shade's height above the surface's plane, in pixels, is linear in its distance and its offset.
	n := c.View.Camera.Local(normal)
	along := n.Z + c.View.Camera.Spread*(n.X*(x-c.View.Camera.CentreX)+n.Y*(y-c.View.Camera.CentreY))
	if lane.Abs(along) < 0.25 { // edge on, all that lies behind is near the plane
		along = withSign(0.25, along)
	}
	along *= lane.Rcp(c.View.Camera.Footprint(distance))
	corner := -n.X*fx - n.Y*fy
	fx, fy = lane.Clamp(fx, 0.02, 0.98), lane.Clamp(fy, 0.02, 0.98)
	w00 := (1 - fx) * (1 - fy) * onPlane((s00.Distance-distance)*along+corner)
	w10 := fx * (1 - fy) * onPlane((s10.Distance-distance)*along+corner+n.X)
	w01 := (1 - fx) * fy * onPlane((s01.Distance-distance)*along+corner+n.Y)
	w11 := fx * fy * onPlane((s11.Distance-distance)*along+corner+n.X+n.Y)

	const doubt = 1e-4
	total := w00 + w10 + w01 + w11
	open = (doubt + w00*s00.Open + w10*s10.Open + w01*s01.Open + w11*s11.Open) / (doubt + total)
	w00, w10, w01, w11 = w00*s00.Facing, w10*s10.Facing, w01*s01.Facing, w11*s11.Facing
	lit = (w00*s00.Lit + w10*s10.Lit + w01*s01.Lit + w11*s11.Lit) / (1e-12 + w00 + w10 + w01 + w11)
	return open, lit, lane.Saturate(total * 500)
}

func onPlane(height float32) float32 { return square(lane.Saturate(1.1 - 0.4*lane.Abs(height))) }
