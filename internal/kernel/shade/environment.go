package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Colour is linear light with alpha. As a shading result it is premultiplied.
type Colour struct{ R, G, B, A float32 }

// RGB returns the colour without its alpha.
func (c Colour) RGB() Vec { return Vec{X: c.R, Y: c.G, Z: c.B} }

// Environment is the light from all round, in the layout of package environment.
type Environment struct {
	Present        bool
	Irradiance     [9]Vec // times Strength
	Strength       Vec
	Cos, Sin       float32 // of its yaw
	Side, TopLevel float32
	Radiance       []uint32 // by PackRadiance
	Smooth         bool     // the step from one texel to the next is too small to show
}

func (e *Environment) turned(v Vec) Vec {
	return Vec{X: v.X*e.Cos - v.Z*e.Sin, Y: v.Y, Z: v.X*e.Sin + v.Z*e.Cos}
}

// Diffuse returns the irradiance over π on a surface with a unit normal.
//
//kernel:glsl
func (e *Environment) Diffuse(normal Vec) Vec {
	n := e.turned(normal)
	sum := e.Irradiance[0].Along(e.Irradiance[1], n.X).Along(e.Irradiance[2], n.Y).Along(e.Irradiance[3], n.Z)
	sum = sum.Along(e.Irradiance[4], n.X*n.Y).Along(e.Irradiance[5], n.Y*n.Z).Along(e.Irradiance[6], n.X*n.Z)
	return sum.Along(e.Irradiance[7], n.X*n.X-n.Z*n.Z).Along(e.Irradiance[8], n.Y*n.Y)
}

// Reflected returns the environment's light that leaves towards the viewer.
// open, 0 to 1, is the share of the surroundings that nothing hides.
//
//kernel:glsl
func (e *Environment) Reflected(s Surface, open float32) Vec {
	x, y := e.Mirrored(s)
	return e.Lit(s, e.Blurred(x, y, s.Roughness), open)
}

// Mirrored returns the place in the maps of the direction that a surface mirrors.
func (e *Environment) Mirrored(s Surface) (x, y float32) {
	// A rough surface's lobe leans from the mirror direction to the normal.
	lean := s.Roughness * s.Roughness
	d := e.turned(s.Normal.Scale((2-2*lean)*lane.Max(s.Normal.Dot(s.View), 0)+lean).Along(s.View, lean-1))
	scale := 1 / (lane.Abs(d.X) + lane.Abs(d.Y) + lane.Abs(d.Z) + 1e-12)
	u, v := d.X*scale, d.Z*scale
	if d.Y < 0 {
		u, v = withSign(1-lane.Abs(v), u), withSign(1-lane.Abs(u), v)
	}
	half := 0.5 * (e.Side - 1.001)
	return lane.Clamp(half+half*u, 0, 2*half), lane.Clamp(half+half*v, 0, 2*half)
}

// Blurred returns the radiance at a place in the maps, as a surface of some roughness mirrors it.
func (e *Environment) Blurred(x, y, roughness float32) Vec {
	return e.radiance(x, y, lane.Saturate(roughness)*(e.TopLevel-0.001))
}

// Lit is Reflected, given the radiance that the surface mirrors.
func (e *Environment) Lit(s Surface, radiance Vec, open float32) Vec {
	scale, bias := splitSum(s.Roughness, lane.Saturate(s.Normal.Dot(s.View)))
	gloss := dielectric*scale + bias
	specular := lane.Splat(bias+(1-s.Metallic)*dielectric*scale).Along(s.Colour, s.Metallic*scale)
	// Light bounces about in a pale crevice, so less of it is lost there.
	bounce := lane.Splat(1).Along(s.Colour, 0.9-0.9*open)
	matt := e.Diffuse(s.Normal).Mul(s.Colour.Mul(bounce))
	return radiance.Mul(e.Strength).Mul(specular).Along(matt, (1-s.Metallic)*(1-gloss)).Scale(open)
}

// splitSum is a fit to the directional albedo of the specular lobe, as scale × F0 + bias (Karis 2014).
func splitSum(roughness, nv float32) (scale, bias float32) {
	smooth := 1 - roughness
	edge := lane.Min(smooth*smooth, square(square(square(1-0.73*nv))))*smooth + 0.0425 - 0.0275*roughness
	return 1.04 - 0.572*roughness - 1.04*edge, 1.04*edge + 0.022*roughness - 0.04
}

func withSign(size, of float32) float32 {
	return lane.FromBits(lane.Bits(size) | lane.Bits(of)&(1<<31))
}

// radiance interpolates between texels, whose centres are at whole x and y, and between levels.
//
//kernel:intrinsic
func (e *Environment) radiance(x, y, level float32) Vec {
	side := int32(e.Side)
	column, row := int32(x), int32(y)
	fx, fy, at := x-float32(column), y-float32(row), lane.Dot16(row, side)+column
	if e.TopLevel == 0 { // the levels were mixed ahead, for one roughness
		if e.Smooth {
			return unpackedRadiance(addRadiance(Vec{}, e.Radiance[lane.Dot16(lane.Round(y), side)+lane.Round(x)], radianceUnit))
		}
		return unpackedRadiance(e.addBilinear(Vec{}, at, fx, fy, radianceUnit))
	}
	floor := int32(level)
	at += lane.Dot16(floor, side*side)
	coarser := (level - float32(floor)) * radianceUnit
	return unpackedRadiance(e.addBilinear(e.addBilinear(Vec{}, at, fx, fy, radianceUnit-coarser), at+side*side, fx, fy, coarser))
}

// PackRadiance returns light from 2⁻¹⁷ to 2¹⁴ as three numbers of 9 bits under one exponent of 5.
func PackRadiance(c Vec) uint32 {
	const least, most = 1.0 / (1 << 17), 16000
	c = Vec{X: lane.Clamp(c.X, 0, most), Y: lane.Clamp(c.Y, 0, most), Z: lane.Clamp(c.Z, 0, most)}
	exponent := lane.Bits(1.002*lane.Max(lane.Max(c.X, c.Y), lane.Max(c.Z, least))) >> 23
	c = c.Scale(lane.FromBits((2*127 + 8 - exponent) << 23))
	return uint32(lane.Round(c.X)|lane.Round(c.Y)<<9|lane.Round(c.Z)<<18) | (exponent-(127-18))<<27
}

// radianceUnit makes up for taking a texel's 5 bits as a float's whole exponent.
const radianceUnit = 1 << (127 - 18 - 8)

func (e *Environment) addBilinear(sum Vec, at int32, fx, fy, weight float32) Vec {
	lower := weight * fy
	upper := weight - lower
	a, b := lane.Load2(e.Radiance, at)
	c, d := lane.Load2(e.Radiance, at+int32(e.Side))
	sum = addRadiance(addRadiance(sum, a, upper-upper*fx), b, upper*fx)
	return addRadiance(addRadiance(sum, c, lower-lower*fx), d, lower*fx)
}

func addRadiance(sum Vec, texel uint32, weight float32) Vec {
	numbers := Vec{X: float32(int32(texel & 511)), Y: float32(int32(texel & (511 << 9))), Z: float32(int32(texel & (511 << 18)))}
	return sum.Along(numbers, weight*lane.FromBits(texel>>27<<23))
}

func unpackedRadiance(sum Vec) Vec { return sum.Mul(Vec{X: 1, Y: 1.0 / (1 << 9), Z: 1.0 / (1 << 18)}) }
