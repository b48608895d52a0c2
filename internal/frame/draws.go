package frame

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// Draw is a mesh or a set of spheres in one material, with all its instances.
type Draw struct {
	Mesh     *mesh.Mesh
	Spheres  *scene.Spheres
	Material *scene.Material // never nil
	Numbers  shade.Material

	// These have the mode applied, and replace the material's own.
	Alpha     scene.AlphaMode // spheres are opaque
	TwoSided  bool
	Explained bool // shows Lighting.Explainer's colour
	Flat      bool // has the normals of its faces

	// A caster is in the shadow maps with both its sides. Unless it is opaque, it is cut out
	// at Numbers.Cutoff, which is a half for a blended one.
	Casts bool
	// Touches is set for what is in the contact picture. The rest has sharp shadows and no darkening.
	Touches bool
	Shifted bool // an instance has a UV transform
	Tinted  bool // an instance has a colour

	Centre, Half lane.Vec // of its box, in its own space
	First, Count int32    // in Plan.Instances
	version      uint64
}

// Instance is one placing of a draw.
type Instance struct {
	World Affine
	Tint  shade.Colour
	UV    scene.UVTransform // never the zero value
	Draw  int32
	Hand  int32 // 1, or −1 if World mirrors, or 0 if the instance is not drawn

	Scenery bool
	_       [3]byte // named padding is zero, so that the shadows' stamp can hash the bytes
}

type drawKey struct {
	mesh     *mesh.Mesh
	spheres  *scene.Spheres
	material *scene.Material
	noShadow bool
}

// placedNode is a node's share of a draw.
type placedNode struct {
	placings           []scene.Instance
	world              Affine
	billboard, scenery bool
	draw               int32
	first              int32 // among the draw's instances
	before             int   // the instances of earlier nodes
}

var (
	defaultMaterial = scene.DefaultMaterial()
	once            = []scene.Instance{{}}
)

// gather lists the draws and marks, and the nodes that place the draws.
func (p *Plan) gather(s *scene.Scene) error {
	clear(p.nodes)
	clear(p.Draws)
	clear(p.Sets)
	clear(p.Runs)
	clear(p.drawOf)
	p.nodes, p.Draws, p.Sets, p.Runs, p.markRoom = p.nodes[:0], p.Draws[:0], p.Sets[:0], p.Runs[:0], 0
	if p.drawOf == nil {
		p.drawOf, p.place, p.mark = map[drawKey]int32{}, p.placeInstances, p.markRun
	}
	if err := p.walk(s.Nodes, affineOf(&once[0].Transform), false, 0); err != nil {
		return err
	}
	total := int32(0)
	for i := range p.Draws {
		p.Draws[i].First = total
		total += p.Draws[i].Count
	}
	p.Instances, p.Marks = Resized(p.Instances, int(total)), Resized(p.Marks, p.markRoom)
	return nil
}

const deepest = 1 << 16

func (p *Plan) walk(nodes []*scene.Node, parent Affine, scenery bool, depth int) error {
	for _, n := range nodes {
		if n == nil {
			continue
		}
		if depth > deepest {
			return fmt.Errorf("node %q is inside itself, or inside over %d others", n.Name, deepest)
		}
		own := affineOf(&n.Transform)
		at := placedNode{placings: once, world: parent.times(&own), scenery: scenery || n.Scenery}
		if err := p.addNode(n, at); err != nil {
			return fmt.Errorf("node %q: %w", n.Name, err)
		}
		if err := p.walk(n.Children, at.world, at.scenery, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) addNode(n *scene.Node, at placedNode) error {
	material := cmp.Or(n.Material, &defaultMaterial)
	if material.Kind == scene.ShadowCatcher && p.noShadows {
		return nil
	}
	spheres := [2]*scene.Spheres{n.Spheres}
	if n.Points != nil {
		spheres[1] = &n.Points.Spheres
	}
	for _, s := range spheres {
		if s == nil {
			continue
		}
		shape, err := p.checkSpheres(s)
		if err != nil {
			return err
		}
		p.addDraw(drawKey{spheres: s, material: material, noShadow: n.NoShadow}, shape, at)
	}
	if n.Mesh != nil {
		shape, err := p.checkMesh(n.Mesh)
		if err != nil {
			return err
		}
		at.placings, at.billboard = n.Placings(), n.Billboard
		p.addDraw(drawKey{mesh: n.Mesh, material: material, noShadow: n.NoShadow}, shape, at)
	}
	if n.Sprites != nil {
		p.addMarks(MarkSet{Sprites: n.Sprites, Material: material}, len(n.Sprites.X), &at.world)
	}
	if n.Lines != nil {
		p.addMarks(MarkSet{Lines: n.Lines, Material: material}, len(n.Lines.Ends)/2, &at.world)
	}
	return cmp.Or(checkSprites(n.Sprites), checkLines(n.Lines))
}

func (p *Plan) addDraw(key drawKey, shape checked, at placedNode) {
	if shape.box.Empty() || len(at.placings) == 0 {
		return
	}
	var known bool
	if at.draw, known = p.drawOf[key]; !known {
		at.draw = int32(len(p.Draws))
		p.drawOf[key] = at.draw
		p.Draws = append(p.Draws, p.newDraw(key, shape))
	}
	d := &p.Draws[at.draw]
	at.first = d.Count
	d.Count += int32(len(at.placings))
	for i := range at.placings {
		d.Shifted = d.Shifted || at.placings[i].UV != scene.UVTransform{}
		d.Tinted = d.Tinted || at.placings[i].Colour != mgl32.Vec4{}
	}
	if n := len(p.nodes); n > 0 {
		at.before = p.nodes[n-1].before + len(p.nodes[n-1].placings)
	}
	p.nodes = append(p.nodes, at)
}

func (p *Plan) newDraw(key drawKey, shape checked) Draw {
	m := key.material
	d := Draw{
		Mesh: key.mesh, Spheres: key.spheres, Material: m, Numbers: numbers(m), Alpha: m.Alpha,
		Explained: p.mode != render.Fill && m.Kind != scene.Display,
		Flat:      key.mesh != nil && (p.Shading == render.Flat || len(key.mesh.Normals) == 0),
		Casts:     !key.noShadow && m.Kind != scene.ShadowCatcher,
		Centre:    lane.V(shape.box.Centre()), Half: lane.V(shape.box.Size()).Scale(0.5), version: shape.version,
	}
	d.TwoSided = m.DoubleSided || d.Explained && p.mode == render.Facing
	if key.spheres != nil || m.Kind == scene.ShadowCatcher || d.Explained && d.Alpha == scene.Blend {
		d.Alpha = scene.Opaque
	}
	d.Touches = d.Alpha != scene.Blend && (d.Casts || m.Kind == scene.Lit || m.Kind == scene.ShadowCatcher)
	return d
}

func numbers(m *scene.Material) shade.Material {
	n := shade.Material{
		Colour: lane.V(m.Colour), Alpha: 1, Metallic: lane.Saturate(m.Metallic), Roughness: lane.Saturate(m.Roughness),
		Emissive: lane.V(m.Emissive), NormalScale: m.NormalScale, Occlusion: lane.Saturate(m.OcclusionStrength), Cutoff: m.Cutoff,
		Translucency: lane.Saturate(m.Translucency), Absorption: lane.V(m.Absorption), Sparkle: lane.Saturate(m.Sparkle),
	}
	if m.Alpha != scene.Opaque {
		n.Alpha = lane.Saturate(1 - m.Transparency)
	}
	if m.Alpha == scene.Blend {
		n.Cutoff = 0.5
	}
	return n
}

const instancesAtOnce = 1024

// placeInstances fills a piece of Instances. Billboards need the camera's axes.
func (p *Plan) placeInstances(_, piece int) {
	from, to := spread.Piece(piece, len(p.Instances), instancesAtOnce)
	node := sort.Search(len(p.nodes), func(i int) bool { return p.nodes[i].before > from }) - 1
	for i := from; i < to; i++ {
		if i == p.nodes[node].before+len(p.nodes[node].placings) {
			node++
		}
		at := &p.nodes[node]
		placing, out := &at.placings[i-at.before], &p.Instances[int(p.Draws[at.draw].First+at.first)+i-at.before]
		own, tint := affineOf(&placing.Transform), placing.Tint()
		out.World = at.world.times(&own)
		if at.billboard {
			c, size := &p.Lighting.Camera, out.World.Scales()
			out.World[0].Axis = lane.Vec{X: c.Right.X, Y: -c.Down.X, Z: -c.Forward.X}.Mul(size)
			out.World[1].Axis = lane.Vec{X: c.Right.Y, Y: -c.Down.Y, Z: -c.Forward.Y}.Mul(size)
			out.World[2].Axis = lane.Vec{X: c.Right.Z, Y: -c.Down.Z, Z: -c.Forward.Z}.Mul(size)
		}
		out.Tint, out.UV = shade.Colour{R: tint[0], G: tint[1], B: tint[2], A: tint[3]}, placing.UV.OrIdentity()
		out.Draw, out.Hand, out.Scenery = at.draw, out.World.handedness(), at.scenery
	}
}

// InstancesOf returns a draw's instances.
func (p *Plan) InstancesOf(d *Draw) []Instance { return p.Instances[d.First : d.First+d.Count] }

// Textured reports whether a map applies to the draw.
func (d *Draw) Textured(m *scene.Map) bool {
	if !HasPicture(m.Texture) {
		return false
	}
	return d.Spheres != nil || len(d.Mesh.UVs) > 0 && !m.SecondUVs || len(d.Mesh.UVs2) > 0 && m.SecondUVs
}
