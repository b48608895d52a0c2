package yunzi_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

func Example() {
	ctx := context.Background()
	shot, err := yunzi.Open(ctx, "stone", yunzi.Options{
		Params: yunzi.Args{"colour": "white", "diameter": "22mm"},
		View:   yunzi.Args{"size": "320x180"},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer shot.Close()
	img, err := shot.Image(ctx) // or shot.Save(ctx, "stone.png")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds())
	// Output: (0,0)-(320,180)
}

// A scene of your own is drawn into an image of your own, and can be changed between frames.
func ExampleFromScene() {
	ctx := context.Background()
	pot, err := shape.Teapot{}.Mesh()
	if err != nil {
		log.Fatal(err)
	}
	node := &scene.Node{Name: "pot", Mesh: pot, Material: &scene.Material{Colour: mgl32.Vec3{1, 0.77, 0.34}, Metallic: 1, Roughness: 0.3}}
	shot, err := yunzi.FromScene(ctx, &scene.Scene{Nodes: []*scene.Node{node}}, yunzi.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer shot.Close()

	frame := image.NewRGBA(image.Rect(0, 0, 160, 120))
	for _, height := range []float32{0, 1} {
		node.Transform = mgl32.Translate3D(0, height, 0)
		if err := shot.Draw(ctx, frame, 0); err != nil {
			log.Fatal(err)
		}
		_, hit := shot.Pick(80, 60)
		fmt.Println("the pot is in the middle:", hit)
	}
	// Output:
	// the pot is in the middle: true
	// the pot is in the middle: false
}

func ExampleShot_Info() {
	ctx := context.Background()
	shot, err := yunzi.Open(ctx, "sphere", yunzi.Options{Params: yunzi.Args{"radius": "1", "tolerance": "1mm"}})
	if err != nil {
		log.Fatal(err)
	}
	info, err := shot.Info(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("closed: %v, %.1f m³\n", info.Closed, info.Volume)
	// Output: closed: true, 4.2 m³
}

func ExampleBatch() {
	folder, err := os.MkdirTemp("", "thumbs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	batch := yunzi.Batch{
		Inputs:  []string{"teapot", "tepot", "sphere"},
		Output:  filepath.Join(folder, "{name}.png"),
		Options: yunzi.Options{View: yunzi.Args{"size": "64x64"}},
		Failed:  func(err error) { fmt.Println(err) },
	}
	fmt.Println(batch.Run(context.Background()))
	// Output:
	// tepot: unknown subject; did you mean "teapot"?
	// 1 of 3 subjects failed
}

func ExampleRecipe_CommandLine() {
	r := yunzi.Recipe{Subject: "Lee's game.sgf", Params: yunzi.Args{"move": "78"}, View: yunzi.Args{"background": "#fff"}}
	fmt.Println(r.CommandLine("move.png"))
	fmt.Println(yunzi.Recipe{Subject: "stone"}.CommandLine("stone.stl"))
	// Output:
	// yunzi render 'Lee'\''s game.sgf' move=78 '--background=#fff' -o move.png
	// yunzi export stone -o stone.stl
}
