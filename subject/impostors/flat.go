package impostors

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// disc returns a fan of radius 1 that faces +Z.
func disc(segments int) *mesh.Mesh {
	m := &mesh.Mesh{Positions: []mgl32.Vec3{{}}, UVs: []mgl32.Vec2{{0.5, 0.5}}}
	for i := range segments {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(segments))
		m.Positions = append(m.Positions, mgl32.Vec3{float32(cos), float32(sin), 0})
		m.UVs = append(m.UVs, mgl32.Vec2{float32(1+cos) / 2, float32(1+sin) / 2})
		m.Indices = append(m.Indices, 0, uint32(1+i), uint32(1+(i+1)%segments))
	}
	return m
}

// shading returns the material of a disc: the tint times 1 − 2r at a distance r from the texture's
// centre, and times outside beyond the rim. Bilinear filtering reaches under 1.5 texels, so that
// much of a margin stays black, and there are no mipmaps. But a pixel that the rim only grazes is
// shaded at its centre, which on a small disc is far outside: to draw one, outside must be 0.
func shading(tint color.NRGBA, outside float64) *scene.Material {
	const side = 255 // odd, so that a texel lies on the peak
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			r := math.Hypot(float64(x-side/2), float64(y-side/2)) / side
			value := max(0, 1-2*r)
			if r > 0.5+1.5/side {
				value = outside
			}
			scaled := func(c uint8) uint8 { return uint8(float64(c)*value + 0.5) }
			img.SetRGBA(x, y, color.RGBA{scaled(tint.R), scaled(tint.G), scaled(tint.B), 255})
		}
	}
	falloff := &scene.Texture{Name: "falloff", Image: img, WrapU: scene.Clamp, WrapV: scene.Clamp, NoMipmaps: true}
	return &scene.Material{Name: "falloff", Kind: scene.Display, Colour: mgl32.Vec3{1, 1, 1}, ColourMap: scene.Map{Texture: falloff}}
}
