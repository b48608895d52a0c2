package model

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Part is a named piece of a model.
type Part struct {
	Name     string
	Material *scene.Material // nil if the file gives none
}

// Surface is a mesh as a file gave it.
type Surface struct {
	Mesh      *mesh.Mesh
	Parts     []Part
	PartOf    Runs // for each triangle; not needed with one part
	Smoothing Runs // for each triangle; may be empty
}

// Scene repairs the surface and returns it with a node for each part.
func (s Surface) Scene(o format.Options) (*scene.Scene, error) {
	m := s.Mesh
	var groups, partOf []uint32
	if slices.ContainsFunc(s.Smoothing, func(r Run) bool { return r.Value != mesh.CreaseGroup }) {
		groups = s.Smoothing.Expand(m.Triangles())
	}
	if len(s.Parts) > 1 {
		partOf = s.PartOf.Expand(m.Triangles())
	}
	if slices.ContainsFunc(m.Positions, notFinite) {
		had := m.Triangles()
		lost := func(t int) bool {
			a, b, c := m.Corners(t)
			return notFinite(a) || notFinite(b) || notFinite(c)
		}
		groups, partOf, m.Diagonals = drop(groups, 1, lost), drop(partOf, 1, lost), drop(m.Diagonals, 1, lost)
		if m.Indices = drop(m.Indices, 3, lost); m.Triangles() == 0 {
			return nil, errors.New("no face has corners that are all finite numbers")
		} else if m.Triangles() < had {
			o.Warnf("left out %d triangles with a corner that is not a finite number", had-m.Triangles())
		}
	}
	for i, uv := range m.UVs {
		if notFinite(uv.Vec3(0)) {
			m.UVs[i] = mgl32.Vec2{}
		}
	}
	// Normals come before the split, so that a change of material leaves no crease.
	solid := m.RepairNormals(mesh.DefaultCrease, groups)
	meshes := []*mesh.Mesh{m}
	if partOf != nil {
		meshes = m.Split(partOf, len(s.Parts))
	}
	result := &scene.Scene{Unitless: true}
	plain := plainMaterial(len(m.Colours) > 0)
	for i, part := range s.Parts {
		if part.Material == nil {
			part.Material = plain
		}
		// These formats do not say which sides show. Only a solid's backs are sure to be hidden.
		part.Material.DoubleSided = !solid
		if meshes[i].Triangles() > 0 {
			result.Nodes = append(result.Nodes, &scene.Node{Name: part.Name, Mesh: meshes[i], Material: part.Material})
		}
	}
	if slices.ContainsFunc(result.Nodes, func(n *scene.Node) bool { return n.Material.Alpha != scene.Opaque }) {
		for _, n := range result.Nodes {
			n.Material.DoubleSided = true
		}
	}
	return result, result.CheckLimits(o.Limits)
}

func plainMaterial(coloured bool) *scene.Material {
	material := scene.DefaultMaterial()
	if coloured {
		material.Colour = mgl32.Vec3{1, 1, 1}
	}
	return &material
}

func notFinite(p mgl32.Vec3) bool { return p[0]*0+p[1]*0+p[2]*0 != 0 }

// drop removes, in place, the groups of width values for which lost holds.
func drop[T any](values []T, width int, lost func(i int) bool) []T {
	kept := values[:0]
	for i := range len(values) / width {
		if !lost(i) {
			kept = append(kept, values[i*width:(i+1)*width]...)
		}
	}
	return kept
}
