// Package impostors is the subject that shows spheres drawn with no sphere mesh.
package impostors

import (
	"cmp"
	"context"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/figure"
)

// Definition declares the impostors.
var Definition = &subject.Definition{
	Name:    "impostors",
	Summary: "Spheres drawn with no sphere mesh, as beads on a trefoil knot",
	Params: []subject.Param{
		{Name: "style", Kind: subject.Choice, Choices: []string{"exact", "flat", "mesh"}, Default: "exact",
			Help: "the true sphere at each pixel, a shaded disc, or instanced triangles to compare them with"},
		figure.Detail("count", "1500", 1, 1e6, "how many; a single one sits at the origin"),
		figure.Length("radius", "", 0.001, 0.2, "of each; by default they touch"),
		{Name: "colour", Kind: subject.Colour, Help: "one colour for all, in place of the rainbow"},
		figure.Detail("segments", "", 20, 128, "flat: triangles in each disc; by default 48, or 20 for more than 10,000 discs"),
		figure.Detail("frequency", "4", 1, 32, "mesh: each has 20 × frequency² triangles"),
		{Name: "lines", Default: "0", Max: 1000, Unit: "px", Slider: subject.Slider{Max: 30}, Help: "join each to the next with a smooth line of this width"},
	},
	Open: open,
}

func open(_ context.Context, r subject.Request) (subject.Subject, error) {
	count, style, limits := r.Int("count"), r.String("style"), r.Opener.Limits.OrDefaults()
	bead, err := beadMesh(r, style)
	if err != nil {
		return nil, err
	}
	if most := limits.Particles; count > most {
		return nil, r.Errorf("count", "is out of range; it must be 1 to %d", most)
	}
	if bead != nil && count > limits.Triangles/bead.Triangles() {
		return nil, r.Errorf("count", "is out of range; with style=%s it must be 1 to %d, to stay within %d triangles",
			style, limits.Triangles/bead.Triangles(), limits.Triangles)
	}
	if radius := r.Float("radius"); r.Given("radius") && (radius < 1e-9 || radius > 1e9) {
		return nil, r.Errorf("radius", "is out of range; it must be 1e-9 to 1e9 m")
	}

	beads := onKnot(count, !r.Given("colour"))
	if r.Given("radius") {
		beads.Radii[0] = r.Float32("radius")
	}
	node := &scene.Node{Name: "impostors", Material: &scene.Material{Name: "beads", Colour: mgl32.Vec3{1, 1, 1}, Roughness: 0.3}}
	tint := color.NRGBA{255, 255, 255, 255}
	if r.Given("colour") {
		node.Material.Colour, tint = r.Colour("colour"), r.SRGB("colour")
	}
	f := figure.New(subject.Args{"yaw": "12", "pitch": "14", "zoom": "1.08"}, func() (subject.Facts, error) {
		return subject.Facts{figure.Fact("impostors", subject.Facts{figure.Fact("count", count), figure.Fact("radius", beads.Radii[0])})}, nil
	}, node)
	if width := r.Float32("lines"); width > 0 && count > 1 {
		f.Content.Nodes = append(f.Content.Nodes, thread(beads, width, node.Material.Colour))
	}
	if bead == nil {
		node.Spheres = beads
		return f, nil
	}
	node.Mesh, node.Instances = bead, instances(beads)
	if style == "mesh" {
		return f, nil
	}

	node.Billboard, node.NoShadow, node.Material = true, true, shading(tint, 0)
	f.View.View["ground"], f.View.View["background"] = "false", "#000000"
	f.Exported = func() []*scene.Node {
		exported := *node
		exported.Material = shading(tint, 0.2)
		return []*scene.Node{&exported}
	}
	return f, nil
}

// beadMesh returns the mesh of radius 1 that each bead is an instance of, or nil for exact spheres.
func beadMesh(r subject.Request, style string) (*mesh.Mesh, error) {
	switch style {
	case "flat":
		usual := 48
		if r.Int("count") > 10_000 { // each is then a few pixels wide
			usual = 20
		}
		segments := cmp.Or(r.Int("segments"), usual)
		if most := r.Opener.Limits.OrDefaults().Triangles; segments > most {
			return nil, r.Errorf("segments", "is out of range; it must be 20 to %d", most)
		}
		return disc(segments), nil
	case "mesh":
		return shape.Sphere{Frequency: r.Int("frequency"), Limits: r.Opener.Limits}.Mesh()
	}
	return nil, nil
}

func instances(beads *scene.Spheres) []scene.Instance {
	all := make([]scene.Instance, len(beads.Centres))
	for i, c := range beads.Centres {
		r := beads.Radii[0]
		all[i].Transform = mgl32.Mat4{0: r, 5: r, 10: r, 12: c[0], c[1], c[2], 1}
		if beads.Colours != nil {
			all[i].Colour = beads.Colours[i]
		}
	}
	return all
}

// thread joins each bead to the next, and the last to the first.
func thread(beads *scene.Spheres, width float32, colour mgl32.Vec3) *scene.Node {
	lines := &scene.Lines{Width: width, Colours: beads.Colours, Ends: make([]mgl32.Vec3, 0, 2*len(beads.Centres))}
	for i, centre := range beads.Centres {
		lines.Ends = append(lines.Ends, centre, beads.Centres[(i+1)%len(beads.Centres)])
	}
	return &scene.Node{Name: "thread", Lines: lines, Material: &scene.Material{Kind: scene.Display, Colour: colour}}
}
