package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// Role is what a map's texels are for.
type Role int32

// The roles.
const (
	BaseColour Role = iota
	MetallicRoughness
	Occlusion
	Emissive
	Texel // left in the batch for the next stage
)

// Map is a material's use of a texture.
type Map struct {
	Texture     *shade.Texture
	Transform   [6]float32
	Transformed bool
	Set         int32 // of coordinates
	Role        Role
}

func (m *Map) coordinates(b *Batch, i int32) shade.Coordinates {
	uv := b.UV[m.Set].at(i)
	if m.Transformed {
		uv = uv.Transformed(m.Transform)
	}
	return uv
}

// Taps has a shade.Tap for each fragment.
type Taps struct {
	At, Stride Indices
	X, Y       Values
}

func (t *Taps) at(i int32) shade.Tap {
	return shade.Tap{At: t.At[i], Stride: t.Stride[i], X: t.X[i], Y: t.Y[i]}
}

func (t *Taps) set(i int32, to shade.Tap) {
	t.At[i], t.Stride[i], t.X[i], t.Y[i] = to.At, to.Stride, to.X, to.Y
}

// findTaps finds the texels that a map's next stages read.
//
//kernel:vector
//kernel:double
func findTaps(b *Batch, m *Map) {
	t := m.Texture
	for i := range lane.Each(b.N) {
		uv := m.coordinates(b, i)
		b.Taps[0].X[i], b.Taps[0].Y[i], b.Blend[i] = shade.Wrapped(uv.U, t.WrapU), shade.Wrapped(uv.V, t.WrapV), t.Detail(uv)
	}
	for i := range lane.Each(b.N) {
		fine, coarse, blend := t.Taps(b.Taps[0].X[i], b.Taps[0].Y[i], b.Blend[i])
		b.Taps[0].set(i, fine)
		b.Taps[1].set(i, coarse)
		b.Blend[i] = blend
	}
}

// applyColour reads a map's colour and gives it its role.
//
//kernel:vector
func applyColour(b *Batch, d *Draw, m *Map) {
	t := m.Texture
	coloured := int32(len(t.Colour)) > 0
	if coloured {
		for i := range lane.Each(b.N) {
			b.Texel.set(i, t.AddColour(Vec{}, b.Taps[0].at(i), 1-b.Blend[i]))
		}
	}
	for i := range lane.Each(b.N) {
		texel := t.Constant
		if coloured {
			texel = b.Texel.at(i)
			if lane.Any(b.Blend[i] > 0) {
				texel = t.AddColour(texel, b.Taps[1].at(i), b.Blend[i])
			}
			texel = shade.Unpacked(texel)
		}
		switch m.Role {
		case BaseColour:
			b.Colour.set(i, b.Colour.at(i).Mul(texel))
		case MetallicRoughness:
			b.Roughness[i], b.Metallic[i] = d.Material.Roughness*texel.Y, d.Material.Metallic*texel.Z
		case Occlusion:
			b.Open[i] *= lane.Mix(1, texel.X, d.Material.Occlusion)
		case Emissive:
			b.Emissive.set(i, d.Material.Emissive.Mul(texel))
		case Texel:
			b.Texel.set(i, texel)
		}
	}
}

// applyAlpha multiplies alpha by that of a map that has one.
//
//kernel:vector
func applyAlpha(b *Batch, m *Map) {
	for i := range lane.Each(b.N) {
		b.Alpha[i] *= lane.Mix(m.Texture.AlphaAt(b.Taps[0].at(i)), m.Texture.AlphaAt(b.Taps[1].at(i)), b.Blend[i])
	}
}

// Shrinking is one row of a mipmap, to be made from the level before.
type Shrinking struct {
	Texture *shade.Texture
	Level   int32
	Row     int32
	Alpha   []uint32 // the row's alphas, if the texture has any, padded by a vector
}

// shrink filters a row of a mipmap. It writes the colours in place, without their border.
//
//kernel:vector
func shrink(s *Shrinking) {
	t := s.Texture
	from, to := t.Levels[s.Level-1], t.Levels[s.Level]
	width, start := int32(to.Width), to.Start+(s.Row+1)*to.Stride+1
	for i := range lane.Each(width) {
		tap := from.Locate(lane.Min((float32(i)+0.5)/to.Width, 1), (float32(s.Row)+0.5)/to.Height)
		if int32(len(t.Colour)) > 0 {
			texel := shade.PackTexel(shade.Unpacked(t.AddColour(Vec{}, tap, 1)))
			if i < width {
				t.Colour[start+i] = texel
			}
		}
		if int32(len(t.Alpha)) > 0 {
			s.Alpha[i] = uint32(lane.Round(255 * t.AlphaAt(tap)))
		}
	}
}

// Mixing is a blend of two stretches of an environment's texels, whose length is a whole number of vectors.
type Mixing struct {
	Finer, Coarser []shade.Colour
	Share          float32 // of the coarser
	Radiance       []uint32
}

// mixRadiance fills Radiance.
//
//kernel:vector
func mixRadiance(m *Mixing) {
	for i := range lane.Each(int32(len(m.Radiance))) {
		m.Radiance[i] = shade.PackRadiance(m.Finer[i].RGB().Mix(m.Coarser[i].RGB(), m.Share))
	}
}
