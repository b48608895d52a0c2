package weather

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/weather/internal/pattern"
)

// newWoods returns a ring of trees along the horizon, which gives the fog something to hide.
func newWoods(radius float32) *scene.Node {
	const sides, repeats = 40, 4
	height := radius * 2 * math.Pi / repeats * pattern.WoodsHeight / pattern.WoodsWidth
	m := new(mesh.Mesh)
	for n := range uint32(sides + 1) {
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / sides)
		x, z, u := radius*float32(sin), -radius*float32(cos), repeats*float32(n)/sides
		m.Positions, m.UVs = append(m.Positions, mgl32.Vec3{x, 0, z}, mgl32.Vec3{x, height, z}), append(m.UVs, mgl32.Vec2{u, 1}, mgl32.Vec2{u, 0})
		if n < sides {
			m.Indices = append(m.Indices, 2*n, 2*n+2, 2*n+3, 2*n, 2*n+3, 2*n+1)
		}
	}
	picture := &scene.Texture{Name: "woods", Image: pattern.Woods(), WrapV: scene.Clamp}
	material := &scene.Material{Name: "woods", Kind: scene.Display, Alpha: scene.Blend, ColourMap: scene.Map{Texture: picture}}
	return &scene.Node{Name: "woods", Mesh: m, Material: material, Scenery: true, NoShadow: true}
}
