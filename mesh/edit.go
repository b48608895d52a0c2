package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Clone returns a copy that shares no memory with m.
func (m *Mesh) Clone() *Mesh {
	return &Mesh{
		Positions: slices.Clone(m.Positions), Normals: slices.Clone(m.Normals),
		UVs: slices.Clone(m.UVs), UVs2: slices.Clone(m.UVs2),
		Tangents: slices.Clone(m.Tangents), Colours: slices.Clone(m.Colours),
		Indices: slices.Clone(m.Indices), Diagonals: slices.Clone(m.Diagonals),
	}
}

// Transform moves the mesh by an affine transform. Faces stay outward when it mirrors.
func (m *Mesh) Transform(matrix mgl32.Mat4) {
	m.Revision++
	if matrix == mgl32.Ident4() {
		return
	}
	a := toAffine(&matrix)
	forNormals, mirrors := a.forNormals(), a.determinant() < 0
	for i := range m.Positions {
		m.Positions[i] = a.point(wide(&m.Positions[i])).narrow()
	}
	for i := range m.Normals {
		if n := forNormals.direction(wide(&m.Normals[i])).unit(); n != (vector{}) {
			m.Normals[i] = n.narrow()
		}
	}
	for i, t := range m.Tangents {
		if mirrors {
			t[3] = -t[3]
		}
		if d := a.direction(wide((*mgl32.Vec3)(t[:3]))).unit(); d != (vector{}) {
			m.Tangents[i] = d.narrow().Vec4(t[3])
		}
	}
	if mirrors {
		m.reverseWinding()
	}
}

// Flip turns every face round.
func (m *Mesh) Flip() {
	m.Revision++
	m.reverseWinding()
	for i, n := range m.Normals {
		m.Normals[i] = n.Mul(-1)
	}
	for i := range m.Tangents {
		m.Tangents[i][3] *= -1
	}
}

func (m *Mesh) reverseWinding() {
	for i := 0; i+2 < len(m.Indices); i += 3 {
		m.Indices[i+1], m.Indices[i+2] = m.Indices[i+2], m.Indices[i+1]
	}
	for t, d := range m.Diagonals {
		m.Diagonals[t] = d&2 | d&1<<2 | d&4>>2
	}
}

// Append adds other's triangles to m. Where only one of the two has an attribute, the other
// gets white, zero texture coordinates or flat normals; tangents are kept only if both have them.
func (m *Mesh) Append(other *Mesh) {
	if len(other.Positions) == 0 {
		return
	}
	if len(m.Normals) > 0 && len(other.Normals) == 0 {
		other = other.Clone()
		other.ComputeNormals(0)
	} else if len(m.Normals) == 0 && len(other.Normals) > 0 {
		m.ComputeNormals(0)
	}
	have, more := len(m.Positions), len(other.Positions)
	if len(m.Tangents) == have && len(other.Tangents) == more {
		m.Tangents = append(m.Tangents, other.Tangents...)
	} else {
		m.Tangents = nil
	}
	m.Positions = append(m.Positions, other.Positions...)
	m.Normals = append(m.Normals, other.Normals...)
	m.UVs = join(m.UVs, have, other.UVs, more, mgl32.Vec2{})
	m.UVs2 = join(m.UVs2, have, other.UVs2, more, mgl32.Vec2{})
	m.Colours = join(m.Colours, have, other.Colours, more, mgl32.Vec4{1, 1, 1, 1})
	m.Diagonals = join(m.Diagonals, m.Triangles(), other.Diagonals, other.Triangles(), 0)
	start := len(m.Indices)
	m.Indices = append(m.Indices, other.Indices...)
	for i := start; i < len(m.Indices); i++ {
		m.Indices[i] += uint32(have)
	}
	m.Revision++
}

// join appends b to a, where an empty one stands for that many blanks.
func join[T any](a []T, countA int, b []T, countB int, blank T) []T {
	if len(a)+len(b) == 0 {
		return nil
	}
	for len(a) < countA {
		a = append(a, blank)
	}
	a = append(a, b...)
	for len(a) < countA+countB {
		a = append(a, blank)
	}
	return a
}

// Split returns count meshes, with triangle t in mesh part[t]. Each has only the vertices that it uses.
func (m *Mesh) Split(part []uint32, count int) []*Mesh {
	triangles := newBuckets(count, func(add func(key, value uint32)) {
		for t, p := range part {
			add(p, uint32(t))
		}
	})
	parts := make([]*Mesh, count)
	target := make([]uint32, len(m.Positions)) // the vertex in the present part + 1
	var sources []uint32
	for p := range parts {
		mine := triangles.of(p)
		piece := &Mesh{Indices: make([]uint32, 0, 3*len(mine)), Diagonals: gather(m.Diagonals, mine)}
		sources = sources[:0]
		for _, t := range mine {
			for _, v := range m.Indices[3*t : 3*t+3] {
				if target[v] == 0 {
					sources = append(sources, v)
					target[v] = uint32(len(sources))
				}
				piece.Indices = append(piece.Indices, target[v]-1)
			}
		}
		for _, v := range sources {
			target[v] = 0
		}
		piece.takeVertices(m, sources)
		parts[p] = piece
	}
	return parts
}

// takeVertices replaces m's vertices by the listed ones of from, which may be m.
func (m *Mesh) takeVertices(from *Mesh, sources []uint32) {
	m.Positions, m.Normals = gather(from.Positions, sources), gather(from.Normals, sources)
	m.UVs, m.UVs2 = gather(from.UVs, sources), gather(from.UVs2, sources)
	m.Tangents, m.Colours = gather(from.Tangents, sources), gather(from.Colours, sources)
}

func gather[T any](values []T, sources []uint32) []T { return extend(nil, values, sources) }

// extend returns a new slice: start, followed by the listed values. It is nil if values is empty.
func extend[T any](start, values []T, sources []uint32) []T {
	if len(values) == 0 {
		return nil
	}
	out := append(make([]T, 0, len(start)+len(sources)), start...)
	for _, i := range sources {
		out = append(out, values[i])
	}
	return out
}

// buckets holds a list of values for each key, all in one array.
type buckets struct{ starts, values []uint32 }

// newBuckets runs fill twice: to count, and to store.
func newBuckets(keys int, fill func(add func(key, value uint32))) buckets {
	starts := zeros[uint32](keys + 2)
	fill(func(key, _ uint32) { starts[key+2]++ })
	for k := 2; k < len(starts); k++ {
		starts[k] += starts[k-1]
	}
	values := make([]uint32, starts[keys+1])
	fill(func(key, value uint32) {
		values[starts[key+1]] = value
		starts[key+1]++
	})
	return buckets{starts, values}
}

func (b *buckets) of(key int) []uint32 { return b.values[b.starts[key]:b.starts[key+1]] }
