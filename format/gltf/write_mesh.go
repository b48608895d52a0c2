package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

var white = mgl32.Vec4{1, 1, 1, 1}

// variant is a mesh as one instance wears it. Each is a glTF mesh, and they share their accessors.
type variant struct {
	mesh     *mesh.Mesh
	material *scene.Material
	tint     mgl32.Vec4
	uv       scene.UVTransform
}

// geometry is a mesh as it was written.
type geometry struct {
	mesh.Mesh
	attributes attributes
	indices    *whole
}

func (e *writer) addMesh(v variant, name string) (whole, error) {
	if known, ok := e.meshOf[v]; ok {
		return known, nil
	}
	m := or(v.material, scene.DefaultMaterial())
	for _, use := range maps(&m) {
		if use.Texture == nil || use.Texture.Image == nil || len(uvsOf(v.mesh, use.SecondUVs)) == 0 {
			*use = scene.Map{}
		} else if !use.SecondUVs {
			use.Transform = then(v.uv, use.Transform.OrIdentity())
		}
	}
	g, err := e.geometry(v.mesh, m.NormalMap.Texture != nil)
	if err != nil {
		return 0, err
	}
	p := primitive{Attributes: attributes{}, Indices: g.indices}
	if _, written := g.attributes["TANGENT"]; !written && m.NormalMap.Texture != nil {
		if len(g.Tangents) == 0 {
			g.Tangents = tangents(&g.Mesh, uvsOf(&g.Mesh, m.NormalMap.SecondUVs))
		}
		if err := e.addFloats(g.attributes, "TANGENT", recast[float32](g.Tangents), 4, targetVertices); err != nil {
			return 0, err
		}
	}
	for name, i := range g.attributes {
		if name != "TANGENT" || m.NormalMap.Texture != nil {
			p.Attributes[name] = i
		}
	}
	key := materialKey{Material: m, tint: v.tint}
	if err := e.assignUVs(&key, g, p.Attributes); err != nil {
		return 0, err
	}
	p.Material = new(e.addMaterial(key, &g.Mesh))
	e.meshOf[v] = push(&e.Meshes, group{Name: name, Primitives: []primitive{p}})
	return e.meshOf[v], nil
}

func uvsOf(m *mesh.Mesh, second bool) []mgl32.Vec2 {
	if second {
		return m.UVs2
	}
	return m.UVs
}

// then returns the transform that does a and then b.
func then(a, b scene.UVTransform) scene.UVTransform {
	return scene.UVTransform{
		b[0]*a[0] + b[1]*a[3], b[0]*a[1] + b[1]*a[4], b[0]*a[2] + b[1]*a[5] + b[2],
		b[3]*a[0] + b[4]*a[3], b[3]*a[1] + b[4]*a[4], b[3]*a[2] + b[4]*a[5] + b[5],
	}
}

// assignUVs gives each map its set of texture coordinates. KHR_texture_transform cannot
// shear, so a transform that does is baked into a set: the mesh's own, if no other map reads that.
func (e *writer) assignUVs(key *materialKey, g *geometry, to attributes) error {
	var taken [7]bool
	var sheared []int
	for k, use := range maps(&key.Material) {
		if use.SecondUVs {
			key.sets[k] = 1
		}
		if _, ok := asExtension(use.Transform); !ok {
			sheared = append(sheared, k)
		} else if use.Texture != nil {
			taken[key.sets[k]] = true
		}
	}
	baked := map[scene.Map]whole{}
	for _, k := range sheared {
		use := maps(&key.Material)[k]
		source := scene.Map{Transform: use.Transform, SecondUVs: use.SecondUVs}
		set, known := baked[source]
		if !known {
			set = whole(slices.Index(taken[:], false))
			taken[set], baked[source] = true, set
			uvs := slices.Clone(uvsOf(&g.Mesh, use.SecondUVs))
			for i, uv := range uvs {
				uvs[i] = use.Transform.Apply(uv)
			}
			if err := e.addFloats(to, fmt.Sprint("TEXCOORD_", set), recast[float32](uvs), 2, targetVertices); err != nil {
				return err
			}
		}
		key.sets[k], use.Transform = set, scene.UVTransform{}
	}
	return nil
}

// geometry writes m's vertices and indices once.
func (e *writer) geometry(m *mesh.Mesh, needsNormals bool) (*geometry, error) {
	if needsNormals && len(m.Normals) == 0 {
		if e.flatOf[m] == nil {
			if err := m.Validate(); err != nil {
				return nil, err
			}
			e.flatOf[m] = m.Clone()
			e.flatOf[m].ComputeNormals(0)
		}
		m = e.flatOf[m]
	}
	if known := e.geometryOf[m]; known != nil {
		return known, nil
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	g := &geometry{Mesh: *m, attributes: attributes{}}
	e.geometryOf[m] = g
	mendDirections(&g.Mesh)
	if slices.ContainsFunc(g.Colours, func(c mgl32.Vec4) bool { return c != clampColour(c) }) {
		g.Colours = slices.Clone(g.Colours)
		for i, c := range g.Colours {
			g.Colours[i] = clampColour(c)
		}
	}
	if err := cmp.Or(
		e.addFloats(g.attributes, "POSITION", recast[float32](g.Positions), 3, targetVertices),
		e.addFloats(g.attributes, "NORMAL", recast[float32](g.Normals), 3, targetVertices),
		e.addFloats(g.attributes, "TEXCOORD_0", recast[float32](g.UVs), 2, targetVertices),
		e.addFloats(g.attributes, "TEXCOORD_1", recast[float32](g.UVs2), 2, targetVertices),
		e.addFloats(g.attributes, "COLOR_0", recast[float32](g.Colours), 4, targetVertices),
	); err != nil {
		return nil, err
	}
	if len(g.UVs) == 0 && len(g.UVs2) > 0 { // sets are numbered without a gap
		g.attributes["TEXCOORD_0"] = g.attributes["TEXCOORD_1"]
	}
	box := mesh.EmptyBox()
	for _, p := range g.Positions {
		box.Add(p)
	}
	positions := &e.Accessors[g.attributes["POSITION"]]
	for k := range 3 {
		positions.Min, positions.Max = append(positions.Min, float64(box.Min[k])), append(positions.Max, float64(box.Max[k]))
	}
	if len(g.Indices) > 0 {
		g.indices = new(e.addIndices(g.Indices, len(g.Positions)))
	}
	return g, nil
}

// tangents follows the texture coordinates (Lengyel 2001). In glTF a normal map's
// green points up the picture, which is towards smaller v.
func tangents(m *mesh.Mesh, uvs []mgl32.Vec2) []mgl32.Vec4 {
	right, up := make([]mgl32.Vec3, len(uvs)), make([]mgl32.Vec3, len(uvs))
	for t := range m.Triangles() {
		corners := m.Indices[3*t:][:3]
		a, b, c := m.Corners(t)
		ab, ac := b.Sub(a), c.Sub(a)
		p, q := uvs[corners[1]].Sub(uvs[corners[0]]), uvs[corners[2]].Sub(uvs[corners[0]])
		turn := sign(p[0]*q[1] - p[1]*q[0])
		for _, i := range corners {
			right[i] = right[i].Add(ab.Mul(q[1]).Sub(ac.Mul(p[1])).Mul(turn))
			up[i] = up[i].Add(ab.Mul(q[0]).Sub(ac.Mul(p[0])).Mul(turn))
		}
	}
	out := make([]mgl32.Vec4, len(uvs))
	for i, n := range m.Normals {
		for _, try := range [...]mgl32.Vec3{right[i], {1, 0, 0}, {0, 1, 0}} {
			if along, ok := mesh.Unit(n.Cross(try).Cross(n)); ok {
				out[i] = along.Vec4(sign(n.Cross(along).Dot(up[i])))
				break
			}
		}
	}
	return out
}

// addParticles adds a node's points and lines.
func (e *writer) addParticles(n *scene.Node, out *node) error {
	if n.Spheres != nil && len(n.Spheres.Centres) > 0 {
		return errors.New("it has exact spheres, which glTF lacks: replace them by a mesh")
	}
	var points, lines mesh.Mesh
	if p := n.Points; p != nil {
		points = mesh.Mesh{Positions: p.Centres, Normals: p.Normals, Colours: p.Colours}
	}
	if l := n.Lines; l != nil {
		lines.Positions = l.Ends[:len(l.Ends)&^1]
		for _, c := range l.Colours {
			lines.Colours = append(lines.Colours, c, c)
		}
	}
	return cmp.Or(e.addUnindexed(n, out, &points, modePoints), e.addUnindexed(n, out, &lines, modeLines))
}

func (e *writer) addUnindexed(n *scene.Node, out *node, m *mesh.Mesh, mode whole) error {
	if len(m.Positions) == 0 {
		return nil
	}
	i, err := e.addMesh(variant{mesh: m, material: n.Material, tint: white}, n.Name)
	if err != nil {
		return err
	}
	e.Meshes[i].Primitives[0].Mode = &mode
	if out.Mesh == nil {
		out.Mesh = &i
	} else {
		out.Children = append(out.Children, push(&e.Nodes, node{Mesh: &i}))
	}
	return nil
}
