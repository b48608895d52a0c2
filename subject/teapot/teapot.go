// Package teapot is the subject that shows a glazed teapot.
package teapot

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/figure"
)

// Definition declares the teapot.
var Definition = &subject.Definition{
	Name:    "teapot",
	Summary: "A closed teapot, from a lathe and two swept tubes",
	Params: []subject.Param{
		figure.Length("height", "125mm", 0.05, 0.3, "to the top of the knob"),
		figure.Detail("segments", "144", 12, 384, "steps round the body, which set the detail of every part"),
	},
	Open: open,
}

func open(_ context.Context, r subject.Request) (subject.Subject, error) {
	m, err := shape.Teapot{Height: r.Float("height"), Segments: r.Int("segments"), Limits: r.Opener.Limits}.Mesh()
	if err != nil {
		return nil, err
	}
	glaze := &scene.Material{Name: "glaze", Colour: mgl32.Vec3{0.016, 0.125, 0.14}, Roughness: 0.13}
	return figure.New(subject.Args{"yaw": "18", "pitch": "16"},
		func() (subject.Facts, error) { return subject.Facts{figure.Fact("evenness", shape.Evenness(m))}, nil },
		&scene.Node{Name: "teapot", Mesh: m, Material: glaze}), nil
}
