package subject

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
)

// plainMeshes keeps copies of meshes that are ready for a new surface: without
// colours of their own, and with texture coordinates if a picture needs them.
type plainMeshes struct {
	now, before map[*mesh.Mesh]*mesh.Mesh
}

// sweep starts a frame, and forgets the meshes that the last one did not use.
func (p *plainMeshes) sweep() {
	p.now, p.before = p.before, p.now
	if p.now == nil {
		p.now = map[*mesh.Mesh]*mesh.Mesh{}
	}
	clear(p.now)
}

func (p *plainMeshes) of(m *mesh.Mesh, textured bool) *mesh.Mesh {
	unmapped := textured && len(m.UVs) == 0
	if len(m.Colours) == 0 && !unmapped {
		return m
	}
	plain := p.now[m]
	if plain == nil {
		plain = p.before[m]
	}
	if plain == nil || plain.Revision != m.Revision {
		plain = new(*m)
		plain.Colours = nil
		if unmapped {
			boxMap(plain)
		}
	}
	p.now[m] = plain
	return plain
}

// boxMap projects a picture on to each triangle from the side of the bounding box that it faces.
func boxMap(m *mesh.Mesh) {
	box, old := m.Bounds(), *m
	size := box.Size()
	scale := 1 / max(size[0], size[1], size[2], 1e-30)
	m.Positions, m.Normals, m.UVs2, m.Tangents = nil, nil, nil, nil
	m.Indices = make([]uint32, len(old.Indices))
	split := make([][6]uint32, len(old.Positions)) // each vertex's copy for each side, plus 1
	for t := range old.Triangles() {
		a, b, c := old.Corners(t)
		side, right, down := facing(b.Sub(a).Cross(c.Sub(a)))
		for k, i := range old.Indices[3*t : 3*t+3] {
			if split[i][side] == 0 {
				p := old.Positions[i].Sub(box.Centre()).Mul(scale)
				m.Positions = append(m.Positions, old.Positions[i])
				m.UVs = append(m.UVs, mgl32.Vec2{0.5 + p.Dot(right), 0.5 + p.Dot(down)})
				if len(old.Normals) > 0 {
					m.Normals = append(m.Normals, old.Normals[i])
				}
				split[i][side] = uint32(len(m.Positions))
			}
			m.Indices[3*t+k] = split[i][side] - 1
		}
	}
}

// facing returns the side of a box that a normal points to, and a picture's axes on that side.
func facing(normal mgl32.Vec3) (side int, right, down mgl32.Vec3) {
	outwards := [6]mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}}
	for i, out := range outwards {
		if normal.Dot(out) > normal.Dot(outwards[side]) {
			side = i
		}
	}
	down = mgl32.Vec3{0, -1, 0}
	if y := outwards[side][1]; y != 0 {
		down = mgl32.Vec3{0, 0, y}
	}
	return side, outwards[side].Cross(down), down
}
