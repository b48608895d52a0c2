package opengl_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"unsafe"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/render/opengl"
	"github.com/yunzi3d/yunzi/scene"
)

// This draws with OpenGL where there is a driver, and otherwise on the CPU.
func Example() {
	var renderer render.Renderer = cpu.New()
	if r, err := opengl.Open(); err == nil {
		renderer = r
	}
	defer renderer.Close()

	ctx := context.Background()
	shot, err := yunzi.Open(ctx, "sphere", yunzi.Options{Renderer: renderer, View: yunzi.Args{"size": "64x48", "background": "#336699"}})
	if err != nil {
		log.Fatal(err)
	}
	img, err := shot.Image(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds().Size(), img.At(0, 0))
	// Output: (64,48) {51 102 153 255}
}

// examples/window is a whole program.
func ExampleAttach() {
	var getProcAddress func(name string) unsafe.Pointer // your window library's, with its context current
	var world scene.Scene

	painter, err := opengl.Attach(getProcAddress)
	if err != nil {
		log.Fatal(err)
	}
	defer painter.Close()
	window := opengl.Target{Viewport: image.Rect(0, 0, 1280, 720)}
	if err := painter.Draw(context.Background(), window, &world, render.Options{}); err != nil {
		log.Print(err)
	}
}
