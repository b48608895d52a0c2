package shade

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// MeetSphere returns how many lengths of direction a ray goes to meet a sphere, and the unit
// normal there. A ray that misses gets the nearest point of the outline.
//
//kernel:glsl
func MeetSphere(origin, direction, centre Vec, radius float32) (distance float32, normal Vec, hit bool) {
	toCentre := centre.Sub(origin)
	inverse := lane.Rsqrt(direction.Dot(direction))
	unit := direction.Scale(inverse)
	along := toCentre.Dot(unit)
	aside := unit.Scale(along).Sub(toCentre)
	inside2 := radius*radius - aside.Dot(aside)
	inside := lane.Sqrt(lane.Max(inside2, 0))
	return (along - inside) * inverse, aside.Along(unit, -inside).Unit(), inside2 >= 0
}

// SphereUV returns equirectangular coordinates for a unit normal that turns by an angle in each pixel.
//
//kernel:glsl
func SphereUV(normal Vec, turn float32) Coordinates {
	across := lane.Sqrt(normal.X*normal.X + normal.Z*normal.Z)
	return Coordinates{
		U: 0.5 + turns(normal.X, normal.Z), V: 2 * turns(across, normal.Y),
		UX: turn * (0.5 / math.Pi), VY: turn * (1 / math.Pi),
	}
}

// turns is atan2(y, x) in turns, within 2e-5.
func turns(y, x float32) float32 {
	ax, ay := lane.Abs(x), lane.Abs(y)
	t := lane.Min(ax, ay) / lane.Max(lane.Max(ax, ay), 1e-30)
	s := t * t
	angle := t * (0.15903 + s*(-0.05112+s*(0.02328-s*0.00620)))
	if ay > ax {
		angle = 0.25 - angle
	}
	if x < 0 {
		angle = 0.5 - angle
	}
	return withSign(angle, y)
}
