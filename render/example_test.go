package render_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
)

// A renderer draws exactly what the scene holds: it adds no light, ground or background.
func Example() {
	triangle := &scene.Scene{
		Camera: &scene.Camera{Eye: mgl32.Vec3{0, 0, 4}},
		Nodes: []*scene.Node{{
			Mesh:     &mesh.Mesh{Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, Indices: []uint32{0, 1, 2}},
			Material: &scene.Material{Kind: scene.Display, Colour: mgl32.Vec3{1, 0, 0}},
		}},
	}
	var r render.Renderer = cpu.New()
	defer r.Close()
	img := image.NewRGBA(image.Rect(0, 0, 100, 100))
	if err := r.Render(context.Background(), img, triangle, render.Options{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.At(50, 50), img.At(0, 0))
	// Output: {255 0 0 255} {0 0 0 0}
}
