// Package football is the subject that shows a truncated icosahedron: flat, inflated or unfolded.
package football

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/figure"
)

// Definition declares the football.
var Definition = &subject.Definition{
	Name:    "football",
	Summary: "A truncated icosahedron: flat, inflated with seams, or unfolded",
	Params: []subject.Param{
		figure.Length("radius", "0.11", 0.05, 0.2, "circumradius; the default is a size 5 ball"),
		{Name: "t", Default: "0.3333333333", Min: 0.01, Max: 0.49, Help: "fraction of each edge that is cut off the icosahedron"},
		{Name: "inflate", Default: "1", Max: 1, Help: "from flat panels to the sphere"},
		figure.Detail("level", "4", 0, 6, "times that each panel's triangles are split in four"),
		{Name: "seam", Kind: subject.Length, Max: math.Inf(1), Slider: subject.Slider{Max: 0.01},
			Help: "depth of the grooves between panels; by default 2% of the radius, times inflate"},
		{Name: "pentagons", Kind: subject.Paint, Default: "#1b1b1e", Help: "colour of the pentagons, or a picture laid out as the net"},
		{Name: "hexagons", Kind: subject.Paint, Default: "#f1f0ec", Help: "colour of the hexagons, or a picture laid out as the net"},
		{Name: "net", Kind: subject.Bool, Default: "false", Help: "lay the panels out flat, with faces and vertices numbered"},
	},
	Open: open,
}

func open(_ context.Context, r subject.Request) (subject.Subject, error) {
	ball := shape.Football{Radius: r.Float("radius"), T: r.Float("t"), Inflate: r.Float("inflate"),
		Level: r.Int("level"), Seam: r.Float("seam"), Limits: r.Opener.Limits}
	if !r.Given("seam") {
		ball.Seam = 0.02 * ball.Radius * ball.Inflate
	}
	var panels [2]*scene.Node
	for i, name := range [...]string{"pentagons", "hexagons"} {
		leather := &scene.Material{Name: name, Colour: r.Colour(name), Roughness: 0.36}
		if r.IsFile(name) {
			picture, err := r.Picture(name)
			if err != nil {
				return nil, err
			}
			leather.Colour, leather.ColourMap.Texture = mgl32.Vec3{1, 1, 1}, picture
		}
		panels[i] = &scene.Node{Name: name, Material: leather}
	}
	f := figure.New(nil, func() (subject.Facts, error) { return describe(ball, panels, r.Bool("net")) }, panels[:]...)
	if r.Bool("net") {
		return f, unfold(f, ball, panels)
	}
	f.Exported = func() (nodes []*scene.Node) {
		for _, panel := range panels {
			// Many viewers let vertex colours replace the material's, which would whiten the pentagons.
			node, plain := *panel, *panel.Mesh
			node.Mesh, plain.Colours = &plain, nil
			nodes = append(nodes, &node)
		}
		return nodes
	}
	var err error
	panels[0].Mesh, panels[1].Mesh, err = ball.Meshes()
	return f, err
}

func describe(ball shape.Football, panels [2]*scene.Node, unfolded bool) (subject.Facts, error) {
	tables, err := ball.Tables()
	if err != nil {
		return nil, err
	}
	var facts subject.Facts
	if !unfolded {
		facts = append(facts, figure.Fact("greatest_error",
			max(shape.SphereError(panels[0].Mesh, ball.Radius), shape.SphereError(panels[1].Mesh, ball.Radius))))
	}
	edge := func(a, b int) float64 { return tables.Vertices[a].Sub(tables.Vertices[b]).Len() }
	return append(facts, figure.Fact("evenness", shape.Evenness(panels[0].Mesh, panels[1].Mesh)), figure.Fact("football", subject.Facts{
		figure.Fact("pentagon_edge", edge(0, 1)), figure.Fact("hexagon_edge", edge(tables.Hexagons[0][0], tables.Hexagons[0][1])),
		figure.Fact("vertices", tables.Vertices[:]), figure.Fact("pentagons", tables.Pentagons[:]), figure.Fact("hexagons", tables.Hexagons[:]),
	})), nil
}
