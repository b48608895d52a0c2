package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// meshLoad counts a mesh's triangles, points and lines from the JSON alone.
func (d *reader) meshLoad(i whole) (load, error) {
	m, err := item(d.Meshes, i, "mesh")
	if err != nil {
		return load{}, err
	}
	var l load
	if len(m.Primitives) > 1 {
		l.nodes = float64(len(m.Primitives))
	}
	for _, p := range m.Primitives {
		positions, ok := p.Attributes["POSITION"]
		if !ok {
			continue
		}
		a, err := item(d.Accessors, or(p.Indices, positions), "accessor")
		if err != nil {
			return load{}, fmt.Errorf("mesh %d: %w", i, err)
		}
		switch mode := or(p.Mode, modeTriangles); mode {
		case modePoints, modeLineLoop, modeLineStrip:
			l.particles += float64(a.Count)
		case modeLines:
			l.particles += float64(a.Count / 2)
		case modeTriangles:
			l.triangles += float64(a.Count / 3)
		case modeTriangleStrip, modeTriangleFan:
			l.triangles += float64(max(0, a.Count-2))
		default:
			return load{}, fmt.Errorf("mesh %d: %d is not a mode of primitive", i, mode)
		}
	}
	return l, nil
}

// pose tells apart the uses of a mesh that give different vertices.
type pose struct {
	mesh, skin whole
	weights    string
}

// parts returns a node to copy for each primitive of n's mesh, and whether they are skinned.
func (d *reader) parts(n *node) (parts []scene.Node, skinned bool, err error) {
	m := &d.Meshes[*n.Mesh]
	skinned = n.Skin != nil && slices.ContainsFunc(m.Primitives, func(p primitive) bool {
		_, ok := p.Attributes["JOINTS_0"]
		return ok
	})
	key := pose{*n.Mesh, or(n.Skin, -1), string(recast[byte](n.Weights))}
	if known, ok := d.partsOf[key]; ok {
		return known, skinned, nil
	}
	weights := n.Weights
	if weights == nil {
		weights = m.Weights
	}
	var joints []mgl32.Mat4
	if skinned {
		if joints, err = d.joints(*n.Skin); err != nil {
			return nil, false, err
		}
	}
	for k := range m.Primitives {
		part, err := d.part(&m.Primitives[k], weights, joints)
		if err != nil {
			return nil, false, fmt.Errorf("mesh %d, primitive %d: %w", *n.Mesh, k, err)
		}
		if part != nil {
			part.Name = m.Name
			parts = append(parts, *part)
		}
	}
	d.partsOf[key] = parts
	return parts, skinned, nil
}

// part returns nil for a primitive that draws nothing.
func (d *reader) part(p *primitive, weights []float32, joints []mgl32.Mat4) (*scene.Node, error) {
	if _, ok := p.Attributes["POSITION"]; !ok {
		return nil, nil
	}
	l, err := d.look(p.Material)
	if err != nil {
		return nil, err
	}
	m, err := d.vertices(p, l, weights, joints)
	if err != nil {
		return nil, err
	}
	if m.Indices, err = d.indices(p, len(m.Positions)); err != nil || len(m.Indices) == 0 {
		return nil, err
	}
	part := &scene.Node{Material: l.material}
	if l.material == nil && m.Colours != nil { // the default grey would dim them
		white := scene.DefaultMaterial()
		white.Colour = mgl32.Vec3{1, 1, 1}
		part.Material = &white
	}
	switch mode := or(p.Mode, modeTriangles); {
	case mode == modePoints:
		part.Points = points(m, p.Indices != nil)
	case mode < modeTriangles:
		part.Lines = lines(m)
	default:
		if len(m.Indices) < len(m.Positions) { // primitives often share one long list of vertices
			compact(m)
		}
		mendDirections(m)
		part.Mesh = m
	}
	return part, nil
}

// indices returns the corners of separate points, segments or triangles.
func (d *reader) indices(p *primitive, vertices int) (list []uint32, err error) {
	if p.Indices != nil {
		if list, err = d.integers(*p.Indices, "SCALAR"); err != nil {
			return nil, err
		}
		if at := firstAtLeast(list, math.MaxUint32, uint32(vertices)); at >= 0 {
			return nil, fmt.Errorf("index %d, at place %d, is out of range for %d vertices", list[at], at, vertices)
		}
	} else {
		if err := d.spend(4 * int64(vertices)); err != nil {
			return nil, err
		}
		list = make([]uint32, vertices)
		for i := range list {
			list[i] = uint32(i)
		}
	}
	return separate(list, or(p.Mode, modeTriangles)), nil
}

// separate undoes strips, fans and loops.
func separate(list []uint32, mode whole) []uint32 {
	switch mode {
	case modePoints:
		return list
	case modeLines:
		return list[:len(list)/2*2]
	case modeTriangles:
		return list[:len(list)/3*3]
	case modeLineLoop, modeLineStrip:
		out := make([]uint32, 0, 2*len(list))
		for i := 1; i < len(list); i++ {
			out = append(out, list[i-1], list[i])
		}
		if mode == modeLineLoop && len(list) > 2 {
			out = append(out, list[len(list)-1], list[0])
		}
		return out
	}
	out := make([]uint32, 0, 3*len(list))
	for i := 0; i+2 < len(list); i++ {
		a, b, c := list[i], list[i+1+i%2], list[i+2-i%2]
		if mode == modeTriangleFan {
			a, b, c = list[i+1], list[i+2], list[0]
		}
		if a != b && b != c && a != c { // repeated indices only join strips
			out = append(out, a, b, c)
		}
	}
	return out
}

// gather returns the listed elements of an attribute, or nil if it is absent.
func gather[T any](attribute []T, list []uint32) []T {
	if len(attribute) == 0 {
		return nil
	}
	out := make([]T, len(list))
	for k, i := range list {
		out[k] = attribute[i]
	}
	return out
}

// keepVertices replaces m's vertices with the listed ones.
func keepVertices(m *mesh.Mesh, list []uint32) {
	m.Positions, m.Normals, m.Tangents = gather(m.Positions, list), gather(m.Normals, list), gather(m.Tangents, list)
	m.UVs, m.UVs2, m.Colours = gather(m.UVs, list), gather(m.UVs2, list), gather(m.Colours, list)
}

// compact drops the vertices that no triangle uses.
func compact(m *mesh.Mesh) {
	var used []uint32
	renamed := make(map[uint32]uint32, len(m.Indices)/4)
	for at, i := range m.Indices {
		to, ok := renamed[i]
		if !ok {
			to = uint32(push(&used, i))
			renamed[i] = to
		}
		m.Indices[at] = to
	}
	keepVertices(m, used)
}

func points(m *mesh.Mesh, indexed bool) *scene.Points {
	if indexed {
		keepVertices(m, m.Indices)
	}
	return &scene.Points{
		Centres: m.Positions, Radii: []float32{model.PointRadius(m.Positions)}, Colours: m.Colours,
		Normals: m.Normals,
	}
}

func lines(m *mesh.Mesh) *scene.Lines {
	out := &scene.Lines{Ends: gather(m.Positions, m.Indices), Width: 1.5}
	if m.Colours != nil {
		out.Colours = make([]mgl32.Vec4, len(m.Indices)/2)
		for k := range out.Colours {
			out.Colours[k] = m.Colours[m.Indices[2*k]].Add(m.Colours[m.Indices[2*k+1]]).Mul(0.5)
		}
	}
	return out
}

func isUnit(x, y, z float32) bool {
	square := x*x + y*y + z*z
	return square > 1-4e-4 && square < 1+4e-4
}

func allUnit(normals []mgl32.Vec3) bool {
	for i := range normals {
		if n := &normals[i]; !isUnit(n[0], n[1], n[2]) {
			return false
		}
	}
	return true
}

// mendDirections gives normals and tangents unit length, in copies where any must change.
// A zero normal is taken from the faces round it; a zero tangent discards the tangents.
func mendDirections(m *mesh.Mesh) {
	if !allUnit(m.Normals) {
		normals := make([]mgl32.Vec3, len(m.Normals))
		var ofFaces []mgl32.Vec3
		for i, n := range m.Normals {
			var ok bool
			if normals[i], ok = mesh.Unit(n); ok {
				continue
			}
			if ofFaces == nil {
				ofFaces = sumFaceNormals(m)
			}
			if normals[i], ok = mesh.Unit(ofFaces[i]); !ok {
				normals[i] = mgl32.Vec3{0, 1, 0}
			}
		}
		m.Normals = normals
	}
	if slices.ContainsFunc(m.Tangents, func(t mgl32.Vec4) bool { return !isUnit(t[0], t[1], t[2]) || mgl32.Abs(t[3]) != 1 }) {
		m.Tangents = slices.Clone(m.Tangents)
		for i, t := range m.Tangents {
			along, ok := mesh.Unit(t.Vec3())
			if !ok {
				m.Tangents = nil
				return
			}
			m.Tangents[i] = along.Vec4(sign(t[3]))
		}
	}
}

func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}

func sumFaceNormals(m *mesh.Mesh) []mgl32.Vec3 {
	sums := make([]mgl32.Vec3, len(m.Positions))
	for t := range m.Triangles() {
		a, b, c := m.Corners(t)
		normal := b.Sub(a).Cross(c.Sub(a))
		for _, i := range m.Indices[3*t:][:3] {
			sums[i] = sums[i].Add(normal)
		}
	}
	return sums
}
