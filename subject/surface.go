package subject

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
)

var surfaceParams = []Param{
	{Name: "colour", Kind: Colour, Help: "paint every surface this colour"},
	{Name: "texture", Kind: Picture, Help: "cover every surface with this picture"},
	{Name: "roughness", Max: 1, Help: "from polished to matt"},
	{Name: "metallic", Max: 1, Help: "from paint or stone to metal"},
}

// AllParams returns the definition's parameters, then those that every subject takes:
// colour, texture, roughness and metallic. The Opener applies any of these that the
// definition does not declare itself.
func (d *Definition) AllParams() []Param {
	all := slices.Clip(d.Params)
	for _, p := range surfaceParams {
		if Find(d.Params, p.Name) == nil {
			all = append(all, p)
		}
	}
	return all
}

// resurfaced shows a subject with other materials. It copies nodes, and shares their meshes.
type resurfaced struct {
	inner   Subject
	values  Values
	texture *scene.Texture

	colour, roughness, metallic bool // which to replace

	scene  scene.Scene
	copies []*nodeCopy // kept from frame to frame
	used   int
	plain  plainMeshes
}

type nodeCopy struct {
	node     scene.Node
	material scene.Material
}

func resurface(s Subject, d *Definition, v Values, o *Opener) (Subject, error) {
	ours := func(name string) bool { return Find(d.Params, name) == nil && v.Given(name) }
	r := &resurfaced{inner: s, values: v, colour: ours("colour"), roughness: ours("roughness"), metallic: ours("metallic")}
	if ours("texture") {
		var err error
		if r.texture, err = (Request{Values: v, Opener: o}).Picture("texture"); err != nil {
			return nil, err
		}
	}
	if !r.colour && !r.roughness && !r.metallic && r.texture == nil {
		return s, nil
	}
	return r, nil
}

func (r *resurfaced) Unwrap() Subject { return r.inner }

func (r *resurfaced) Duration() float64 {
	duration, _ := Timing(r.inner)
	if duration == 0 {
		return r.values.LastKey()
	}
	return duration
}

func (r *resurfaced) Moment() float64 {
	_, moment := Timing(r.inner)
	return moment
}

func (r *resurfaced) Scene(ctx context.Context, t float64) (*scene.Scene, error) {
	s, err := r.inner.Scene(ctx, t)
	if err != nil {
		return nil, err
	}
	return r.apply(s, t), nil
}

func (r *resurfaced) Solid(ctx context.Context, t float64) (*scene.Scene, error) {
	s, err := SolidOf(ctx, r.inner, t)
	if err != nil {
		return nil, err
	}
	return r.apply(s, t), nil
}

func (r *resurfaced) apply(s *scene.Scene, t float64) *scene.Scene {
	r.values, r.used = r.values.At(t), 0
	r.plain.sweep()
	nodes := r.copy(r.scene.Nodes[:0], s.Nodes)
	r.scene = *s
	r.scene.Nodes = nodes
	return &r.scene
}

func (r *resurfaced) copy(dst, nodes []*scene.Node) []*scene.Node {
	for _, n := range nodes {
		if n.Scenery {
			dst = append(dst, n)
			continue
		}
		if r.used == len(r.copies) {
			r.copies = append(r.copies, new(nodeCopy))
		}
		c := r.copies[r.used]
		r.used++
		children := r.copy(c.node.Children[:0], n.Children)
		c.node, c.material = *n, scene.DefaultMaterial()
		if n.Material != nil {
			c.material = *n.Material
		}
		c.node.Children, c.node.Material = children, &c.material
		r.paint(&c.node)
		dst = append(dst, &c.node)
	}
	return dst
}

func (r *resurfaced) paint(n *scene.Node) {
	m := n.Material
	if r.colour || r.texture != nil {
		m.Colour = mgl32.Vec3{1, 1, 1}
		if m.Alpha == scene.Opaque || r.texture != nil { // otherwise the map cuts the surface to shape
			m.ColourMap = scene.Map{Texture: r.texture}
		}
		if n.Mesh != nil {
			n.Mesh = r.plain.of(n.Mesh, r.texture != nil)
		}
	}
	if r.colour {
		m.Colour = r.values.Colour("colour")
	}
	if r.roughness {
		m.Roughness, m.MetallicRoughnessMap = r.values.Float32("roughness"), scene.Map{}
	}
	if r.metallic {
		m.Metallic, m.MetallicRoughnessMap = r.values.Float32("metallic"), scene.Map{}
	}
}
