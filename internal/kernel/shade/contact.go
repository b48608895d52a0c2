package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Contact holds the soft effects that are worked out ahead of shading, on a picture of distances
// that may be coarser than the frame: the darkening where things touch, and the key light's shadow.
// Neighbouring pixels take different taps, and two passes of a blur average them.
type Contact struct {
	View  Distances
	Scale float32 // its pixels for each of the frame's

	// Taps go outwards in each direction, and differ for each of OpenPhases rows.
	Taps   [OpenPhases * OpenDirections * OpenSteps]Look `glsl:"-"`
	Ground Ground
	Cells  []Cell // after blurring, with View's stride
}

// Look is a place where a pixel looks for what hides its surroundings. Lengths are in pixels.
type Look struct {
	X, Y    float32 // whole steps
	Length2 float32 // X² + Y²
	// What is far off for its place in the picture floats in front, and lets light in behind it:
	// it counts less by Fading for each pixel that it is nearer, and by Weight at most.
	Fading, Weight float32
}

// The shape of Contact.Taps.
const (
	OpenPhases     = 4
	OpenDirections = 6
	OpenSteps      = 4
)

// GroundSide is the number of cells along each side of a Ground.
const GroundSide = 128

// Ground is a grid on a level shadow catcher that holds the share of the sky that nothing hides.
// It knows what lies under things, which a picture from the camera cannot.
type Ground struct {
	Present   bool
	Corner    Vec     // the middle of the first cell; columns run along X, and rows along Z
	PerCell   float32 // 1/m
	Clearance float32 // nothing but the catcher lies this near its plane
	Open      []float32
}

// open interpolates between cells, whose centres are at whole x and y.
//
//kernel:intrinsic
func (g *Ground) open(x, y float32) float32 {
	column, row := int32(x), int32(y)
	a, b := lane.Load2(g.Open, row*GroundSide+column)
	c, d := lane.Load2(g.Open, row*GroundSide+column+GroundSide)
	return lane.Mix(lane.Mix(a, b, x-float32(column)), lane.Mix(c, d, x-float32(column)), y-float32(row))
}

// Cell is 2 × 2 shades, as a byte each, from the left upper to the right lower.
type Cell struct {
	Open, Lit, Facing uint32
	Distance          float32 // their mean if they are alike and on one surface, and otherwise Nowhere
}

// Shade is one pixel of a Contact.
type Shade struct {
	Distance float32
	Open     float32 // the share of the surroundings that nothing hides
	Lit      float32 // the share of the key light that arrives
	Facing   float32 // the weight of Lit in an average: small where the key light is behind the surface
}

const (
	// The ground has this Facing, and all else about 1 at most. Its darkening is found another way, so the two are not averaged.
	grounded = 3

	// FacingScale takes Facing to a byte.
	FacingScale = 255 / grounded
)

// akin is 1 for two shades that are both on the ground or both off it, and otherwise next to 0.
func akin(facing, other float32) float32 { return lane.Clamp(2.5-1.4*lane.Abs(facing-other), 0.002, 1) }

// slope returns the change of distance for a step from a pixel, given its neighbours before
// and after. It follows the one that is more likely on the same surface.
func slope(before, centre, after float32) float32 {
	if lane.Abs(after-centre) < lane.Abs(centre-before) {
		return after - centre
	}
	return centre - before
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

// Unblurred returns the shade of a surface at a pixel. The key light's map and penumbra are read only if keyed.
//
//kernel:glsl
func (c *Contact) Unblurred(p Probed, column, row int32, keyed bool, key *Distances, penumbra *Penumbra) Shade {
	s := c.Unshadowed(p, column, row)
	if keyed {
		r := key.Receive(p.Position, p.Normal, c.View.Camera.Footprint(p.Distance))
		lit, radius := key.Edge(penumbra, r, key.At(r.X, r.Y))
		if radius > 0 {
			lit = key.Filtered(r, radius, Phase(column, row))
		}
		s.Lit, s.Facing = s.Lit*lit, Facing(s, p, key)
	}
	return s
}

// Phase returns which of the key light's spirals of taps a pixel takes.
func Phase(column, row int32) float32 { return float32(((column^row)&1)<<1 | row&1) }

// Facing returns a shade's Facing under a key light.
func Facing(s Shade, p Probed, key *Distances) float32 {
	if s.Facing == grounded {
		return grounded
	}
	return 0.02 + lane.Saturate(-5*p.Normal.Dot(key.Camera.Forward))
}

// Unshadowed is Unblurred before the key light's map is read.
func (c *Contact) Unshadowed(p Probed, column, row int32) Shade {
	s := Shade{Distance: p.Distance, Open: 1, Facing: 1}
	footprint, sky, strength := c.View.Camera.Footprint(p.Distance), float32(1), float32(1)
	if c.Ground.Present {
		offset := p.Position.Sub(c.Ground.Corner)
		if lane.Abs(offset.Y) < lane.Min(0.1*footprint, c.Ground.Clearance) {
			const last = GroundSide - 1.001
			sky = c.Ground.open(lane.Clamp(offset.X*c.Ground.PerCell, 0, last), lane.Clamp(offset.Z*c.Ground.PerCell, 0, last))
			strength, s.Facing = lane.Saturate((bare-sky)*8), grounded
		}
	}
	if lane.Any(strength > 0) {
		s.Open = lane.Mix(1, c.open(column, row, p.Distance, p.Local), strength)
	}
	s.Lit = 0.4 + 0.6*s.Open // creases too fine for the shadow map keep some of the key light out too
	s.Open = lane.Min(s.Open, sky)
	return s
}

// Ground that sees more of the sky than this has nothing close to it.
const bare = 0.9

// beside returns the distance at a pixel that may lie off the picture by up to the longest tap, where it is
// Nowhere. Rows are clamped, and leave out the first, so that a tap to the left stays in memory.
//
//kernel:intrinsic
func (c *Contact) beside(column, row, dx, dy int32) float32 {
	return lane.FromBits(c.View.Bits[min(max(row+dy, 1), int32(c.View.Height)-1)*c.View.Stride+dx+column])
}

//kernel:intrinsic
func (c *Contact) tap(n int32) Look { return c.Taps[n] }

// open returns the share of its surroundings that the surface at a pixel sees, from the horizon in each direction.
// All the pixels of a row take the same steps, so that nothing is gathered.
func (c *Contact) open(column, row int32, distance float32, normal Vec) float32 {
	camera := c.View.Camera
	scale := 1 / camera.Footprint(distance)
	along := normal.Z + camera.Spread*(normal.X*(float32(column)+0.5-camera.CentreX)+normal.Y*(float32(row)+0.5-camera.CentreY))
	hidden, first := float32(0), row&(OpenPhases-1)*(OpenDirections*OpenSteps)
	for direction := range int32(OpenDirections) {
		horizon := float32(0)
		for step := range int32(OpenSteps) {
			tap := c.tap(first + direction*OpenSteps + step)
			further := lane.Min((c.beside(column, row, int32(tap.X), int32(tap.Y))-distance)*scale, 1e9) // in pixels
			sine := (further*along + normal.X*tap.X + normal.Y*tap.Y) * lane.RoughRsqrt(further*further+tap.Length2)
			weight := lane.Clamp(1.6+further*tap.Fading, 0, tap.Weight)
			horizon = lane.Max(horizon, (sine-0.12)*weight)
		}
		hidden += horizon
	}
	return lane.Max(1-hidden*(1.6/OpenDirections), 0.15) // some light finds every crevice
}

// Blurred averages five pixels in a line, leaving out those that are not on the middle one's surface.
// The weights cancel patterns of period 4 in Open, and of period 2 in Lit.
//
//kernel:glsl
func (c *Contact) Blurred(far0, near0, middle, near1, far1 Shade) Shade {
	step := slope(near0.Distance, middle.Distance, near1.Distance)
	strict := lane.Rcp(3*c.View.Camera.Footprint(middle.Distance) + lane.Abs(step))
	wf0 := 0.5 * lane.Saturate(1.5-lane.Abs(far0.Distance-middle.Distance+2*step)*strict) * akin(far0.Facing, middle.Facing)
	wn0 := lane.Saturate(1.5-lane.Abs(near0.Distance-middle.Distance+step)*strict) * akin(near0.Facing, middle.Facing)
	wn1 := lane.Saturate(1.5-lane.Abs(near1.Distance-middle.Distance-step)*strict) * akin(near1.Facing, middle.Facing)
	wf1 := 0.5 * lane.Saturate(1.5-lane.Abs(far1.Distance-middle.Distance-2*step)*strict) * akin(far1.Facing, middle.Facing)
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
	left, right := lane.Load2(c.View.Bits, at)
	lowerLeft, lowerRight := lane.Load2(c.View.Bits, at+c.View.Stride)
	cell := c.Cells[at]
	return cell.shade(left, 0), cell.shade(right, 8), cell.shade(lowerLeft, 16), cell.shade(lowerRight, 24)
}

func (c Cell) shade(distance, shift uint32) Shade {
	return Shade{
		Distance: lane.FromBits(distance), Open: float32(int32(c.Open>>shift&255)) * (1.0 / 255),
		Lit: float32(int32(c.Lit>>shift&255)) * (1.0 / 255), Facing: float32(int32(c.Facing>>shift&255)) * (1.0 / FacingScale),
	}
}

// Place returns the first of the 2 × 2 pixels round a place in the frame, and how far past it that lies.
func (c *Contact) Place(x, y float32) (left, top, fx, fy float32) {
	x, y = x*c.Scale-0.5, y*c.Scale-0.5
	left, top = lane.Clamp(lane.Floor(x), 0, c.View.Width-2), lane.Clamp(lane.Floor(y), 0, c.View.Height-2)
	return left, top, x - left, y - top
}

// At returns Open and Lit for a surface that the frame shows at (x, y), from the nearby shades
// that lie on that surface. trust falls from 1 to 0 where none does.
//
//kernel:glsl
func (c *Contact) At(x, y, distance float32, normal Vec, catcher bool) (open, lit, trust float32) {
	left, top, fx, fy := c.Place(x, y)
	x, y = x*c.Scale, y*c.Scale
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
	own := float32(0.5)
	if catcher && c.Ground.Present {
		own = grounded
	}
	w00 := (1 - fx) * (1 - fy) * onPlane((s00.Distance-distance)*along+corner) * akin(s00.Facing, own)
	w10 := fx * (1 - fy) * onPlane((s10.Distance-distance)*along+corner+n.X) * akin(s10.Facing, own)
	w01 := (1 - fx) * fy * onPlane((s01.Distance-distance)*along+corner+n.Y) * akin(s01.Facing, own)
	w11 := fx * fy * onPlane((s11.Distance-distance)*along+corner+n.X+n.Y) * akin(s11.Facing, own)

	const doubt = 1e-4 // a surface that was missed is a rim or a wire, and as dark as the darkest beside it
	total := w00 + w10 + w01 + w11
	open = (doubt*lane.Min(lane.Min(s00.Open, s10.Open), lane.Min(s01.Open, s11.Open)) + w00*s00.Open + w10*s10.Open + w01*s01.Open + w11*s11.Open) / (doubt + total)
	w00, w10, w01, w11 = w00*s00.Facing, w10*s10.Facing, w01*s01.Facing, w11*s11.Facing
	lit = (w00*s00.Lit + w10*s10.Lit + w01*s01.Lit + w11*s11.Lit) / (1e-12 + w00 + w10 + w01 + w11)
	return open, lit, lane.Saturate(total * 500)
}

func onPlane(height float32) float32 { return square(lane.Saturate(1.1 - 0.4*lane.Abs(height))) }
