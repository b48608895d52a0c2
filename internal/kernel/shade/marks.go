package shade

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// Sprite is a square as the picture shows it: a parallelogram at one distance.
type Sprite struct {
	X, Y, Distance float32
	UX, UY, VX, VY float32 // half its sides, in pixels; U runs right in its picture, and V down
	Alpha          float32
}

// Turned returns the unit X and Y axes, turned by a quaternion.
//
//kernel:glsl
func Turned(x, y, z, w float32) (right, up Vec) {
	right = Vec{X: 1 - 2*(y*y+z*z), Y: 2 * (x*y + w*z), Z: 2 * (x*z - w*y)}
	up = Vec{X: 2 * (x*y - w*z), Y: 1 - 2*(x*x+z*z), Z: 2 * (y*z + w*x)}
	return right, up
}

// ProjectSprite projects the square whose half sides are right and up. One that is under two
// pixels across is widened to that, and fades so that it gives the same light.
//
//kernel:glsl
func (c *Camera) ProjectSprite(centre, right, up Vec) Sprite {
	x, y, distance := c.Project(centre)
	scale := 1 / c.Footprint(distance)
	leanX, leanY := (x-c.CentreX)*c.Spread, (y-c.CentreY)*c.Spread
	u, v := c.Local(right).Scale(scale), c.Local(up).Scale(-scale)
	ux, uy, vx, vy := u.X-leanX*u.Z, u.Y-leanY*u.Z, v.X-leanX*v.Z, v.Y-leanY*v.Z

	// Adding a multiple of the nearest rotation or reflection lengthens both of the shape's axes by that much.
	area := ux*vy - uy*vx
	hand := withSign(1, area)
	cos, sin := ux+hand*vy, uy-hand*vx
	sum := lane.Sqrt(cos*cos + sin*sin + 1e-20)
	narrow := 0.5 * (sum - lane.Sqrt(lane.Max(sum*sum-4*lane.Abs(area), 0)))
	grow := lane.Max(1-narrow, 0) / sum
	ux, uy, vx, vy = ux+grow*cos, uy+grow*sin, vx-hand*grow*sin, vy+hand*grow*cos
	alpha := lane.Abs(area) / lane.Max(lane.Abs(ux*vy-uy*vx), 1)
	return Sprite{X: x, Y: y, Distance: distance, UX: ux, UY: uy, VX: vx, VY: vy, Alpha: alpha}
}

// SpriteCover returns how much of a pixel a sprite covers. u and v run from −1 to 1 across it,
// and pixelsU and pixelsV are the pixels for each unit of them.
//
//kernel:glsl
func SpriteCover(u, v, pixelsU, pixelsV float32) float32 {
	return lane.Saturate((1-lane.Abs(u))*pixelsU+0.5) * lane.Saturate((1-lane.Abs(v))*pixelsV+0.5)
}

// SpriteLight returns what a white sprite with a unit normal gives for each lux. It lets light
// through, so both sides are lit alike.
//
//kernel:glsl
func SpriteLight(normal, toLight Vec) float32 {
	return (0.4 + 0.6*lane.Abs(normal.Dot(toLight))) * (1 / math.Pi)
}

// Line is a segment as the picture shows it.
type Line struct {
	X, Y, Depth    float32 // its start
	DX, DY, DDepth float32 // from there to its end
	Radius, Alpha  float32 // half its width, in pixels
	Distance       float32 // of its middle
}

// ProjectLine projects the part of a segment beyond the near plane. Its width is in pixels or, if that is 0,
// its thickness in metres. It is drawn a little nearer than it is, so that it shows on a surface that it lies in.
//
//kernel:glsl
func (c *Camera) ProjectLine(a, b Vec, width, thickness float32) Line {
	da, db := a.Sub(c.Eye).Dot(c.Forward), b.Sub(c.Eye).Dot(c.Forward)
	near := c.Near + 0.01*lane.Abs(c.Near)
	crossing := a.Mix(b, (near-da)/(db-da))
	if da < near {
		a = crossing
	}
	if db < near {
		b = crossing
	}
	ax, ay, distanceA := c.Project(a)
	bx, by, distanceB := c.Project(b)
	middle := 0.5 * (distanceA + distanceB)
	if width == 0 {
		width = thickness / c.Footprint(middle)
	}
	radius, alpha := 0.5*lane.Max(width, 1), lane.Min(width, 1)
	if !(lane.Max(da, db) > near) {
		alpha = 0
	}
	lift := 2 + 1.5*radius
	depthA := c.Depth(lane.Max(distanceA-lift*c.Footprint(distanceA), c.Near))
	depthB := c.Depth(lane.Max(distanceB-lift*c.Footprint(distanceB), c.Near))
	return Line{X: ax, Y: ay, Depth: depthA, DX: bx - ax, DY: by - ay, DDepth: depthB - depthA, Radius: radius, Alpha: alpha, Distance: middle}
}

// Cover returns how much of the pixel at (x, y) the line covers, and its depth there. Cover falls
// linearly with the distance from the segment, which makes the ends round.
//
//kernel:glsl
func (l Line) Cover(x, y float32) (cover, depth float32) {
	x, y = x-l.X, y-l.Y
	along := lane.Saturate((x*l.DX + y*l.DY) / (l.DX*l.DX + l.DY*l.DY + 1e-12))
	x, y = x-along*l.DX, y-along*l.DY
	return lane.Saturate(l.Radius + 0.5 - roughRoot(x*x+y*y+1e-12)), l.Depth + along*l.DDepth
}
