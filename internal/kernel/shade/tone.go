package shade

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// Neutral is the Khronos PBR Neutral tone mapping, which takes any light into 0 to 1.
//
//kernel:glsl
func Neutral(c Vec) Vec {
	const knee = 0.76
	low := lane.Clamp(lane.Min(c.X, lane.Min(c.Y, c.Z)), 0, 0.08)
	c = c.Sub(lane.Splat(low - 6.25*low*low))
	peak := lane.Max(c.X, lane.Max(c.Y, c.Z))
	if lane.Any(peak > knee) {
		peak = lane.Max(peak, knee)
		squeezed := 1 - (1-knee)*(1-knee)*lane.Rcp(peak+1-2*knee)
		saturation := lane.Rcp(0.15*(peak-squeezed) + 1)
		if peak > knee {
			c = lane.Splat(squeezed*(1-saturation)).Along(c, squeezed*lane.Rcp(peak)*saturation)
		}
	}
	return c
}

// Fog is a scene's fog. Its density is in 1/m.
type Fog struct {
	Colour  Vec
	Density float32
}

// Clear returns the share of a surface that shows through the fog from a distance.
//
//kernel:glsl
func (f *Fog) Clear(distance float32) float32 {
	return lane.Exp2(-math.Log2E * f.Density * lane.Max(distance, 0))
}

// Over lays the fog over a tone-mapped colour.
//
//kernel:glsl
func (f *Fog) Over(c Vec, distance float32) Vec {
	if f.Density > 0 {
		return f.Colour.Mix(c, f.Clear(distance))
	}
	return c
}

// EncodeSRGB returns the sRGB value, 0 to 255, of linear light, within a fifth of a step.
//
//kernel:glsl
func EncodeSRGB(x float32) float32 {
	x = lane.Clamp(x, 1e-9, 1)
	s := roughRoot(x)
	encoded := -9.43928 + s*(369.2487+s*(-241.0508+s*(215.0470+s*-78.9956))) // a minimax fit
	if x < 0.0031308 {
		encoded = x * (12.92 * 255)
	}
	return encoded
}
