package shade

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// Material holds the numbers of a scene.Material.
type Material struct {
	Colour                     Vec
	Alpha, Metallic, Roughness float32
	Emissive                   Vec
	NormalScale, Occlusion     float32
	Cutoff                     float32
	Translucency               float32
	Absorption                 Vec
	Sparkle                    float32
}

// Surface is a lit point, after its textures have been read.
type Surface struct {
	Colour              Vec
	Metallic, Roughness float32
	Normal, View        Vec // unit; View points to the camera
}

const (
	dielectric     = 0.04 // the reflectance of a non-metal, head on
	leastRoughness = 0.03 // a punctual light's highlight has no size on a perfect mirror
)

// Reflected returns the light that leaves towards the viewer for each lux from the unit direction toLight:
// the BRDF of glTF 2.0, appendix B, times N·L. A light that has a size widens the highlight.
//
//kernel:glsl
func Reflected(s Surface, toLight Vec, widening float32) Vec {
	roughness := lane.Max(s.Roughness, leastRoughness)
	alpha2 := lane.Min((roughness*roughness)*(roughness*roughness)+widening, 1)
	nl, half := lane.Max(s.Normal.Dot(toLight), 0), s.View.Add(toLight)
	half2 := half.Dot(half) + 1e-12
	inverse := lane.RoughRsqrt(half2)
	// N × H keeps the digits that 1 − (N·H)² would lose at the centre of a sharp highlight.
	off := s.Normal.Cross(half)
	lobe := 0.5 * alpha2 * lane.Rcp(square(alpha2+off.Dot(off)*(inverse*inverse*(1-alpha2)))*smith(nl, lane.Abs(s.Normal.Dot(s.View)), alpha2))

	grazing := schlick(0.5 * half2 * inverse)
	fresnel := dielectric*(1-s.Metallic) + (1-dielectric)*(1-s.Metallic)*grazing
	// The diffuse term and a metal's reflection take the base colour; the rest is white.
	tinted := 1 - s.Metallic - fresnel + (s.Metallic-s.Metallic*grazing)*lobe
	white := (fresnel + s.Metallic*grazing) * lobe
	nl *= 1 / math.Pi
	return lane.Splat(white*nl).Along(s.Colour, tinted*nl)
}

// smith is 2·N·L·N·V over the height-correlated masking and shadowing (Heitz 2014).
// The rest of the lobe is π times the GGX distribution (Walter et al. 2007).
func smith(nl, nv, alpha2 float32) float32 {
	return nv*roughRoot(alpha2+(1-alpha2)*nl*nl) + (nl*roughRoot(alpha2+(1-alpha2)*nv*nv) + 1e-6)
}

// schlick is the weight of white in the Fresnel term (Schlick 1994).
func schlick(cosine float32) float32 {
	k := 1 - cosine
	return (k * k) * (k * k) * k
}

// roughRoot returns √x to 11 bits, for x above 0.
func roughRoot(x float32) float32 { return x * lane.RoughRsqrt(x) }

// Bumped turns a unit normal by a normal map's texel. The tangent runs along u
// and the bitangent against v; neither need be of unit length.
//
//kernel:glsl
func Bumped(normal, tangent, bitangent, texel Vec, scale float32) Vec {
	tangent = tangent.Along(normal, -normal.Dot(tangent)).Unit()
	across := normal.Cross(tangent)
	if across.Dot(bitangent) < 0 {
		across = across.Scale(-1)
	}
	return normal.Scale(2*texel.Z-1).Along(tangent, (2*texel.X-1)*scale).Along(across, (2*texel.Y-1)*scale).Unit()
}

// Transmitted returns the light that leaves towards the viewer for each lux that came in
// on the far side and travelled path metres inside: Beer's law, scattered mostly forwards.
//
//kernel:glsl
func Transmitted(m *Material, s Surface, toLight Vec, path float32) Vec {
	forwards := 0.5 - 0.5*s.View.Dot(toLight)
	forwards *= forwards
	// Where the light falls on this side, the diffuse term already stands for what is scattered.
	behind := lane.Smooth(0.6 - 0.8*s.Normal.Dot(toLight))
	loss := m.Absorption.Scale(-math.Log2E * path)
	left := Vec{X: lane.Exp2(loss.X), Y: lane.Exp2(loss.Y), Z: lane.Exp2(loss.Z)}
	return left.Scale(m.Translucency * lane.Mix(behind, 1, forwards*forwards) * (0.1 + 0.9*forwards) * (1 / math.Pi))
}

// Glint returns the light for each lux from a tiny mirror at p, if there is one that faces
// the right way. The mirrors lie on a grid in space, whose cells are one to two pixels wide.
//
//kernel:glsl
func Glint(s Surface, p, toLight Vec, footprint float32) float32 {
	perMetre := lane.FromBits(lane.Bits(1/footprint) & 0x7f800000)
	x, y, z := p.X*perMetre+0.37, p.Y*perMetre+0.37, p.Z*perMetre+0.37
	hash := lane.Hash(uint32(int32(lane.Floor(x)))*73856093 ^ uint32(int32(lane.Floor(y)))*19349663 ^ uint32(int32(lane.Floor(z)))*83492791)
	tilt := Vec{X: float32(int32(hash&1023)) - 511.5, Y: float32(int32(hash>>10&1023)) - 511.5, Z: float32(int32(hash>>20&1023)) - 511.5}
	aim := s.Normal.Along(tilt, 1.0/400).Unit().Dot(s.View.Add(toLight).Unit())
	return 2 * lane.Saturate((aim-0.998)*500) * lane.Saturate(4*s.Normal.Dot(toLight))
}
