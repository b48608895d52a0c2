package shade

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// Light is a directional, point or spot light.
type Light struct {
	Colour   Vec // times the intensity
	Towards  Vec // unit, against the way that it shines
	Position Vec
	Placed   bool // a point or spot light

	Widening              float32 // what its size adds to a surface's α²
	InverseRange2         float32 // 1/range², or 0
	ConeScale, ConeOffset float32 // take the cosine off the axis to 0 at the outer cone and 1 at the inner
}

// Incident returns the unit direction from p to the light, and the lux that arrive,
// with the falloff that KHR_lights_punctual recommends.
//
//kernel:glsl
func (l *Light) Incident(p Vec) (toLight, lux Vec) {
	if !l.Placed {
		return l.Towards, l.Colour
	}
	toLight = l.Position.Sub(p)
	distance2 := lane.Max(toLight.Dot(toLight), 1e-18)
	inverse := lane.Rsqrt(distance2)
	toLight = toLight.Scale(inverse)
	reach := distance2 * l.InverseRange2
	cone := lane.Saturate(toLight.Dot(l.Towards)*l.ConeScale + l.ConeOffset)
	return toLight, l.Colour.Scale(lane.Saturate(1-reach*reach) * cone * cone * inverse * inverse)
}

// Luminance is the brightness of a linear sRGB colour.
//
//kernel:glsl
func Luminance(c Vec) float32 { return 0.2126*c.X + 0.7152*c.Y + 0.0722*c.Z }

// Caught returns the alpha of a shadow catcher, which is black: lit is the luminance that it gets,
// and unshadowed what it would get with nothing in the way.
//
//kernel:glsl
func Caught(lit, unshadowed float32) float32 {
	return lane.Saturate((unshadowed - lit) / lane.Max(unshadowed, 1e-6))
}

// Matt returns the luminance of a white matt surface under a light.
//
//kernel:glsl
func Matt(normal, toLight, lux Vec) float32 {
	return Luminance(lux) * lane.Max(normal.Dot(toLight), 0) * (1 / math.Pi)
}
