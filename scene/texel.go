package scene

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Apply returns uv after the transform.
func (t UVTransform) Apply(uv mgl32.Vec2) mgl32.Vec2 {
	t = t.OrIdentity()
	return mgl32.Vec2{t[0]*uv[0] + t[1]*uv[1] + t[2], t[3]*uv[0] + t[4]*uv[1] + t[5]}
}

// Texel returns the pixel of the map's picture that lies at a mesh's texture coordinates.
func (m Map) Texel(uv mgl32.Vec2) color.Color {
	uv = m.Transform.Apply(uv)
	box := m.Texture.Image.Bounds()
	return m.Texture.Image.At(box.Min.X+m.Texture.WrapU.pixel(uv[0], box.Dx()), box.Min.Y+m.Texture.WrapV.pixel(uv[1], box.Dy()))
}

func (w Wrap) pixel(coordinate float32, size int) int {
	x := float64(coordinate)
	switch w {
	case Repeat:
		x -= math.Floor(x)
	case Mirror:
		x = math.Abs(x - 2*math.Round(x/2))
	case Clamp:
		x = min(max(x, 0), 1)
	}
	return min(max(int(x*float64(size)), 0), size-1)
}
