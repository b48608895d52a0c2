// Vase declares a subject of its own, then draws it and exports it for printing.
//
//	go run ./examples/vase height=25cm waist=0.3 colour=teal
//
// The declaration gives it what the built-ins have: units, checked ranges, keyframes, and a place in scene files.
package main

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
)

var vase = &subject.Definition{
	Name: "vase", Summary: "A hollow vase, turned on the lathe",
	Params: []subject.Param{
		{Name: "height", Kind: subject.Length, Default: "20cm", Min: 0.02, Max: 2, Help: "from foot to lip"},
		{Name: "waist", Default: "0.35", Min: 0.2, Max: 1, Help: "width of the neck, as a share of the belly's"},
	},
	Open: func(_ context.Context, r subject.Request) (subject.Subject, error) {
		m, err := shape.Lathe{Profile: profile(r.Float("height"), r.Float("waist")), Segments: 128, Limits: r.Opener.Limits}.Mesh()
		if err != nil {
			return nil, err
		}
		glaze := &scene.Material{Colour: mgl32.Vec3{0.02, 0.06, 0.3}, Roughness: 0.15}
		return &subject.Still{Content: &scene.Scene{Nodes: []*scene.Node{{Name: "vase", Mesh: m, Material: glaze}}}}, nil
	},
}

// profile runs from the axis up the inside, over the lip, and down the outside to the axis again.
func profile(height, waist float64) shape.Profile {
	const belly, wall = 0.3, 0.02 // shares of the height
	outside := shape.Spline(16, []mgl64.Vec2{{0.15, 0}, {belly, 0.38}, {belly * waist, 0.8}, {belly*waist + 0.06, 1}}...)
	points := []mgl64.Vec2{{0, outside[2][1]}}
	for _, p := range outside[2:] {
		points = append(points, p.Sub(mgl64.Vec2{wall, 0}))
	}
	for i := range outside {
		points = append(points, outside[len(outside)-1-i])
	}
	points = append(points, mgl64.Vec2{0, 0})
	for i := range points {
		points[i] = points[i].Mul(height)
	}
	return shape.Polyline(40, points...)
}

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	params := yunzi.Args{}
	for _, arg := range args {
		key, value, _ := strings.Cut(arg, "=")
		params[key] = value
	}
	shot, err := yunzi.Open(ctx, "vase", yunzi.Options{Subjects: []*subject.Definition{vase}, Params: params, View: yunzi.Args{"size": "720x900"}})
	if err != nil {
		return err
	}
	defer shot.Close()
	if err := shot.Save(ctx, "vase.png"); err != nil {
		return err
	}
	return shot.Export(ctx, "vase.stl")
}
