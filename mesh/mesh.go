// Package mesh holds the one triangle mesh type, and the operations that
// repair and measure it. Conventions are glTF's: right-handed, +Y up, and
// counter-clockwise fronts.
package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// Mesh is an indexed triangle list. Each vertex attribute is empty or as long as Positions.
//
// Renderers cache a mesh by its address and Revision.
type Mesh struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3 // unit length; without them each face is flat
	UVs       []mgl32.Vec2 // (0, 0) is a picture's top left corner
	UVs2      []mgl32.Vec2 // glTF's TEXCOORD_1
	Tangents  []mgl32.Vec4 // w is the handedness, ±1; without them normal maps follow the UVs
	Colours   []mgl32.Vec4 // linear RGBA, multiplied with the base colour; an alpha above 1 fills in a sheer texture
	Indices   []uint32     // three for each triangle

	// Diagonals is empty or has an entry for each triangle. Bit k is set where the edge from
	// corner k to the next lies inside a polygon, so that wire views leave it out.
	Diagonals []uint8

	// Revision must change whenever the mesh does after it was first drawn.
	Revision uint64
}

// Triangles returns the number of triangles.
func (m *Mesh) Triangles() int { return len(m.Indices) / 3 }

// Corners returns the positions of triangle t.
func (m *Mesh) Corners(t int) (a, b, c mgl32.Vec3) {
	return m.Positions[m.Indices[3*t]], m.Positions[m.Indices[3*t+1]], m.Positions[m.Indices[3*t+2]]
}

// Bounds returns the box round the vertices that triangles use.
func (m *Mesh) Bounds() Box {
	const block = 1 << 17
	if len(m.Indices) <= block { // without allocating
		return boxRound(m.Positions, m.Indices)
	}
	box := EmptyBox()
	for _, part := range spread.Blocks(len(m.Indices), block, func(from, to int) Box { return boxRound(m.Positions, m.Indices[from:to]) }) {
		box = box.Union(part)
	}
	return box
}

func boxRound(positions []mgl32.Vec3, indices []uint32) Box {
	box := EmptyBox()
	for _, i := range indices {
		p := &positions[i]
		if x, y, z := p[0], p[1], p[2]; x < box.Min[0] || x > box.Max[0] || y < box.Min[1] || y > box.Max[1] || z < box.Min[2] || z > box.Max[2] {
			box.Add(*p)
		}
	}
	return box
}

// Validate reports an attribute of the wrong length, or an index out of range.
func (m *Mesh) Validate() error {
	for _, a := range [...]struct {
		name   string
		length int
	}{
		{"normals", len(m.Normals)}, {"texture coordinates", len(m.UVs)}, {"second texture coordinates", len(m.UVs2)},
		{"tangents", len(m.Tangents)}, {"colours", len(m.Colours)},
	} {
		if a.length != 0 && a.length != len(m.Positions) {
			return fmt.Errorf("mesh has %d positions but %d %s", len(m.Positions), a.length, a.name)
		}
	}
	if len(m.Indices)%3 != 0 {
		return fmt.Errorf("mesh has %d indices, which is not three for each triangle", len(m.Indices))
	}
	if n := len(m.Diagonals); n != 0 && n != m.Triangles() {
		return fmt.Errorf("mesh has %d triangles but %d entries in Diagonals", m.Triangles(), n)
	}
	for at, i := range m.Indices {
		if uint64(i) >= uint64(len(m.Positions)) {
			return fmt.Errorf("triangle %d: index %d is out of range for %d vertices", at/3, i, len(m.Positions))
		}
	}
	return nil
}
