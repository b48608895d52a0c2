package cpu

import (
	"hash/maphash"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// geometry is a mesh or a set of spheres, laid out for the kernels.
type geometry struct {
	raster.Geometry
	chunks             []chunk
	colours, tangents  []shade.Colour
	normals, uvs, uvs2 []float32

	measured []raster.Measured // for each worker
	source   []uint32          // for each vertex or sphere, its number in the original
	topology uint64            // a hash of the mesh's indices

	// What is being copied, and the jobs that copy it.
	mesh            *mesh.Mesh
	copying, sizing spread.Job
}

const itemsAtOnce = 1 << 14

var seed = maphash.MakeSeed()

// setMesh takes a mesh. If only its vertices have changed, it keeps its clusters and allocates nothing.
func (g *geometry) setMesh(m *mesh.Mesh, crew *spread.Crew) {
	topology := maphash.Bytes(seed, frame.Recast[byte](m.Indices)) + uint64(min(len(m.Normals), 1))
	if g.copying == nil || topology != g.topology {
		g.topology, g.copying, g.sizing = topology, g.copyVertices, g.sizeChunk
		order := g.cluster(m.Triangles(), crew, func(t int) lane.Vec {
			a, b, c := m.Corners(t)
			return lane.V(a).Add(lane.V(b)).Add(lane.V(c))
		})
		g.renumber(m, order, crew)
	}
	n := len(g.source)
	g.Positions, g.normals = frame.Resized(g.Positions, 3*n+1), frame.Resized(g.normals, 3*n*min(len(m.Normals), 1)+1)
	g.colours, g.tangents = frame.Resized(g.colours, n*min(len(m.Colours), 1)), frame.Resized(g.tangents, n*min(len(m.Tangents), 1))
	g.uvs, g.uvs2 = frame.Resized(g.uvs, 2*n*min(len(m.UVs), 1)), frame.Resized(g.uvs2, 2*n*min(len(m.UVs2), 1))
	g.mesh, g.measured = m, frame.Resized(g.measured, min(crew.Size(), len(g.chunks)))
	crew.Run(spread.Pieces(n, itemsAtOnce), g.copying)
	crew.Run(len(g.chunks), g.sizing)
}

// renumber lists the triangles in a given order, with their vertices in the order of first use.
// Their tags tell apart the mesh's connected parts, and mark the triangles that touch a part's border.
func (g *geometry) renumber(m *mesh.Mesh, order []frame.Keyed, crew *spread.Crew) {
	g.Triangles = frame.Resized(g.Triangles, len(order)+lane.Count)
	triangles := g.Triangles[:len(order)]
	clear(g.Triangles[len(order):])
	eachItem(crew, len(order), func(from, to int) {
		for i, t := range order[from:to] {
			corners := m.Indices[3*t.Index():][:3]
			triangles[from+i] = raster.Triangle{A: int32(corners[0]), B: int32(corners[1]), C: int32(corners[2])}
		}
	})
	var numbers, parts []int32
	var open []uint32
	flat, n := len(m.Normals) == 0, len(m.Positions) // then each triangle is shaded on its own
	tasks := []func(){func() { numbers = g.number(triangles, n) }}
	if !flat {
		tasks = append(tasks, func() { parts = connect(triangles, n) }, func() { open = openness(triangles, n) })
	}
	crew.Run(len(tasks), func(_, i int) { tasks[i]() })
	eachItem(crew, len(order), func(from, to int) {
		for i, t := range triangles[from:to] {
			tag := uint32(raster.Crease)
			if !flat && open[t.A]|open[t.B]|open[t.C] == 0 {
				tag = lane.Hash(uint32(parts[t.A])) << raster.SurfaceShift
			}
			triangles[from+i] = raster.Triangle{A: numbers[t.A] - 1, B: numbers[t.B] - 1, C: numbers[t.C] - 1, Tag: tag}
		}
	})
}

// eachItem shares 0..n among the crew.
func eachItem(crew *spread.Crew, n int, job func(from, to int)) {
	crew.Run(spread.Pieces(n, itemsAtOnce), func(_, piece int) { job(spread.Piece(piece, n, itemsAtOnce)) })
}

// number fills source, and returns each of n vertices' place there, counted from 1.
func (g *geometry) number(triangles []raster.Triangle, n int) []int32 {
	numbers, source := make([]int32, n), frame.Resized(g.source, min(n, 3*len(triangles)))[:0]
	for _, t := range triangles {
		for _, v := range [...]int32{t.A, t.B, t.C} {
			if numbers[v] == 0 {
				source = append(source, uint32(v))
				numbers[v] = int32(len(source))
			}
		}
	}
	g.source = source
	return numbers
}

// connect returns, for each of n vertices, the least one that it is connected to.
func connect(triangles []raster.Triangle, n int) []int32 {
	parents := make([]int32, n)
	for i := range parents {
		parents[i] = int32(i)
	}
	root := func(v int32) int32 {
		for parents[v] != v {
			parents[v] = parents[parents[v]]
			v = parents[v]
		}
		return v
	}
	for _, t := range triangles {
		a, b, c := root(t.A), root(t.B), root(t.C)
		least := min(a, b, c)
		parents[a], parents[b], parents[c] = least, least, least
	}
	for i, parent := range parents {
		parents[i] = parents[parent]
	}
	return parents
}

// openness sums, for each of n vertices, its neighbours after it less those before it, which cancel round a closed fan.
// A hard edge is open, since its two sides have different vertices.
func openness(triangles []raster.Triangle, n int) []uint32 {
	open := make([]uint32, n)
	for _, t := range triangles {
		a, b, c := lane.Hash(uint32(t.A)), lane.Hash(uint32(t.B)), lane.Hash(uint32(t.C))
		open[t.A] += b - c
		open[t.B] += c - a
		open[t.C] += a - b
	}
	return open
}

func (g *geometry) copyVertices(_, piece int) {
	m := g.mesh
	from, to := spread.Piece(piece, len(g.source), itemsAtOnce)
	reorder(g.Positions, m.Positions, g.source, from, to)
	reorder(g.normals, m.Normals, g.source, from, to)
	reorder(g.uvs, m.UVs, g.source, from, to)
	reorder(g.uvs2, m.UVs2, g.source, from, to)
	reorder(g.colours, m.Colours, g.source, from, to)
	reorder(g.tangents, m.Tangents, g.source, from, to)
}

// reorder copies a stretch of an attribute, if the mesh has it.
func reorder[Room, T any](room []Room, attribute []T, source []uint32, from, to int) {
	if len(attribute) > 0 {
		out := frame.Recast[T](room)[from:to]
		for i, original := range source[from:to] {
			out[i] = attribute[original]
		}
	}
}

// setSpheres takes spheres. They may have moved anywhere, so they are clustered anew.
func (g *geometry) setSpheres(s *scene.Spheres, crew *spread.Crew) {
	n := len(s.Centres)
	order := g.cluster(n, crew, func(i int) lane.Vec { return lane.V(s.Centres[i]) })
	g.Balls, g.colours = frame.Resized(g.Balls, n+lane.Count), frame.Resized(g.colours, len(s.Colours))
	eachItem(crew, n, func(i, to int) {
		for ; i < to; i++ {
			from := order[i].Index()
			g.Balls[i] = raster.Ball{Centre: lane.V(s.Centres[from]), Radius: frame.Radius(s, from)}
			if len(s.Colours) > 0 {
				g.colours[i] = frame.Recast[shade.Colour](s.Colours)[from]
			}
		}
	})
	crew.Run(len(g.chunks), g.sizeChunk)
}
