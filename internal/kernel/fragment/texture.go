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

func (m *Map) sample(b *Batch, i int32, colour, alpha bool) (Vec, float32) {
	t, uv := m.Texture, m.coordinates(b, i)
	return t.Sample(shade.Wrapped(uv.U, t.WrapU), shade.Wrapped(uv.V, t.WrapV), t.Detail(uv), colour, alpha)
}

// applyColour reads a map's colour and gives it its role.
//
//kernel:vector
func applyColour(b *Batch, d *Draw, m *Map) {
	for i := range lane.Each(b.N) {
		texel := m.Texture.Constant
		if int32(len(m.Texture.Colour)) > 0 {
			texel, _ = m.sample(b, i, true, false)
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
		_, alpha := m.sample(b, i, false, true)
		b.Alpha[i] *= alpha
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
		at, fx, fy := from.Locate(lane.Min((float32(i)+0.5)/to.Width, 1), (float32(s.Row)+0.5)/to.Height)
		if int32(len(t.Colour)) > 0 {
			texel := shade.PackTexel(shade.Unpacked(t.AddColour(Vec{}, at, from.Stride, fx, fy, 1)))
			if i < width {
				t.Colour[start+i] = texel
			}
		}
		if int32(len(t.Alpha)) > 0 {
			s.Alpha[i] = uint32(lane.Round(255 * t.AlphaAt(at, fx, fy)))
		}
	}
}
