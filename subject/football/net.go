package football

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/internal/label"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/figure"
)

// unfold makes f the net, as a diagram: unlit, seen square on, with outlines and numbers.
func unfold(f *figure.Figure, ball shape.Football, panels [2]*scene.Node) error {
	net, err := ball.Net()
	if err != nil {
		return err
	}
	panels[0].Mesh, panels[1].Mesh = net.Meshes()
	sheet := sheet{net: net, outlines: scene.Lines{Width: 1.5}}
	for i, faces := range [...][]shape.Panel{net.Panels[:12], net.Panels[12:]} {
		paper := panels[i].Material
		paper.Kind, paper.DoubleSided = scene.Display, true
		ink := &scene.Material{Name: "ink", Kind: scene.Display, Colour: mgl32.Vec3{0.9, 0.9, 0.9}}
		if paper.Colour.Dot(mgl32.Vec3{0.21, 0.72, 0.07}) > 0.18 {
			ink.Colour = mgl32.Vec3{0.015, 0.015, 0.02}
		}
		numbers := new(mesh.Mesh)
		for number, panel := range faces {
			sheet.annotate(numbers, panel, "PH"[i:i+1]+strconv.Itoa(number))
		}
		f.Content.Nodes = append(f.Content.Nodes, &scene.Node{Name: "numbers", Mesh: numbers, Material: ink, Scenery: true, NoShadow: true})
	}
	f.Content.Nodes = append(f.Content.Nodes, &scene.Node{Name: "outlines", Lines: &sheet.outlines, Scenery: true,
		Material: &scene.Material{Kind: scene.Display, Colour: mgl32.Vec3{0.1, 0.1, 0.11}}})
	f.View.View = subject.Args{"yaw": "0", "pitch": "0", "ortho": "true", "ground": "false", "shadows": "false",
		"size": "1600x960", "zoom": "1.18", "samples": "16", "background": "#ffffff"}
	return nil
}

type sheet struct {
	net      shape.Net
	font     label.Font
	outlines scene.Lines
}

// annotate outlines a panel, and writes its name in the middle and its vertices' numbers in its corners.
func (s *sheet) annotate(numbers *mesh.Mesh, p shape.Panel, name string) {
	lifted := func(uv mgl64.Vec2) mgl32.Vec3 {
		at := s.net.Place(uv)
		return mgl32.Vec3{float32(at[0]), float32(at[1]), float32(s.net.Width / 2000)}
	}
	write := func(text string, at mgl32.Vec3, size float32, bold bool) {
		glyphs := s.font.Mesh(text, bold).Clone()
		glyphs.Transform(mgl32.Translate3D(at.Elem()).Mul4(mgl32.Scale3D(size, size, size)))
		numbers.Append(glyphs)
	}
	centre := lifted(p.Centre())
	reach := lifted(p.Corners[0]).Sub(centre).Len()
	write(name, centre, 0.36*reach, true)
	for i, corner := range p.Corners {
		at, next := lifted(corner), lifted(p.Corners[(i+1)%len(p.Corners)])
		s.outlines.Ends = append(s.outlines.Ends, at, next)
		write(strconv.Itoa(p.Vertices[i]), centre.Add(at.Sub(centre).Mul(0.72)), 0.21*reach, false)
	}
}
