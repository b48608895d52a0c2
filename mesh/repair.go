package mesh

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// RepairNormals readies a mesh that came from a file: it is welded, the normals that it has get
// length 1, and faces that lack one get theirs from [Mesh.ComputeGroupNormals].
// It reports whether the mesh is the outside of one or more solids, so that no back can be seen.
func (m *Mesh) RepairNormals(crease float32, groups []uint32) (solid bool) {
	known := 0
	for i, n := range m.Normals {
		var ok bool
		if m.Normals[i], ok = Unit(n); ok {
			known++
		}
	}
	if known == 0 {
		m.Normals = nil
		site, count := m.weld()
		var check sync.WaitGroup
		check.Go(func() { solid = m.solid(site, count) })
		s := m.smooth(crease, groups, site, count)
		check.Wait()
		s.splitCreases()
		return solid
	}
	if known < len(m.Normals) {
		m.fillNormals(crease, groups)
	}
	return m.solid(m.weld())
}

// fillNormals gives new vertices to the triangles that have a zero normal.
func (m *Mesh) fillNormals(crease float32, groups []uint32) {
	var lacking []uint32
	patch := *m
	patch.Indices = nil
	for t := range m.Triangles() {
		if v := m.Indices[3*t : 3*t+3]; slices.ContainsFunc(v, func(v uint32) bool { return m.Normals[v] == mgl32.Vec3{} }) {
			lacking, patch.Indices = append(lacking, uint32(t)), append(patch.Indices, v...)
		}
	}
	if len(lacking) == 0 {
		return
	}
	patch.Diagonals = gather(m.Diagonals, lacking)
	patch.ComputeGroupNormals(crease, gather(groups, lacking))
	for i, t := range lacking {
		for k, v := range patch.Indices[3*i : 3*i+3] {
			m.Indices[3*int(t)+k] = uint32(len(m.Positions)) + v
		}
	}
	patch.Indices, patch.Diagonals = nil, nil
	m.Append(&patch)
}

// solid reports whether every edge is walked equally often in both directions, and each connected
// shell has a positive volume. The first is a sum of hashes that cancel, which needs no list of edges.
func (m *Mesh) solid(site []uint32, count int) bool {
	var balance uint64
	edge := func(a, b uint32) uint64 {
		hi, lo := bits.Mul64(uint64(min(a, b))<<32^uint64(max(a, b))^0xd6e8feb86659fd93, 0x9e3779b97f4a7c15)
		hash := hi ^ lo
		if a > b {
			hash = -hash
		}
		return hash
	}
	shell := make(forest, count)
	for i := range shell {
		shell[i] = uint32(i)
	}
	for t := range m.Triangles() {
		v := m.Indices[3*t : 3*t+3]
		if a, b, c := site[v[0]], site[v[1]], site[v[2]]; a != b && b != c && c != a {
			balance += edge(a, b) + edge(b, c) + edge(c, a)
			a, b, c = shell.root(a), shell.root(b), shell.root(c)
			least := min(a, b, c)
			shell[a], shell[b], shell[c] = least, least, least
		}
	}
	if balance != 0 || m.Triangles() == 0 {
		return false
	}
	volumes := map[uint32]float64{}
	apex, present, volume := wide(&m.Positions[m.Indices[0]]), shell.root(site[m.Indices[0]]), 0.0
	for t := range m.Triangles() {
		if root := shell.root(site[m.Indices[3*t]]); root != present {
			volumes[present] += volume
			present, volume = root, 0
		}
		a, b, c := m.wideCorners(t)
		volume += a.sub(apex).dot(b.sub(a).cross(c.sub(a)))
	}
	volumes[present] += volume
	for _, v := range volumes {
		if v < 0 {
			return false
		}
	}
	return true
}

// forest holds each member's parent in a union-find structure.
type forest []uint32

func (f forest) root(i uint32) uint32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}
