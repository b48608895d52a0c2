package cpu_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
)

func ExampleRenderer() {
	s := &scene.Scene{
		Nodes:       []*scene.Node{{Spheres: &scene.Spheres{Centres: []mgl32.Vec3{{}}, Radii: []float32{1}}}},
		Camera:      &scene.Camera{Eye: mgl32.Vec3{0, 1, 5}},
		Environment: scene.Environment{Kind: scene.Studio},
	}
	r := cpu.New()
	defer r.Close()
	img := image.NewRGBA(image.Rect(0, 0, 64, 64))
	if err := r.Render(context.Background(), img, s, render.Options{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println("alpha in the middle", img.RGBAAt(32, 32).A, "and in the corner", img.RGBAAt(0, 0).A)
	// Output: alpha in the middle 255 and in the corner 0
}
