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

	source   []uint32 // for each vertex or sphere, its number in the original
	topology uint64   // a hash of the mesh's indices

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
		g.renumber(m, order)
		g.tag(len(m.Normals) == 0)
	}
	n := len(g.source)
	g.Positions, g.normals = frame.Resized(g.Positions, 3*n+1), frame.Resized(g.normals, 3*n*min(len(m.Normals), 1)+1)
	g.colours, g.tangents = frame.Resized(g.colours, n*min(len(m.Colours), 1)), frame.Resized(g.tangents, n*min(len(m.Tangents), 1))
	g.uvs, g.uvs2 = frame.Resized(g.uvs, 2*n*min(len(m.UVs), 1)), frame.Resized(g.uvs2, 2*n*min(len(m.UVs2), 1))
	g.mesh = m
	crew.Run(spread.Pieces(n, itemsAtOnce), g.copying)
	crew.Run(len(g.chunks), g.sizing)
}

// renumber lists the triangles in a given order, with their vertices in the order of first use.
func (g *geometry) renumber(m *mesh.Mesh, order []frame.Keyed) {
	g.Triangles = frame.Resized(g.Triangles, len(order)+lane.Count)
	for i, t := range order {
		corners := m.Indices[3*t.Index():][:3]
		g.Triangles[i] = raster.Triangle{A: int32(corners[0]), B: int32(corners[1]), C: int32(corners[2])}
	}
	clear(g.Triangles[len(order):])
	g.source = frame.Resized(g.source, min(len(m.Positions), len(m.Indices)))[:0]
	numbers := make([]int32, len(m.Positions)) // from 1
	for i := range order {
		t := &g.Triangles[i]
		for _, v := range [...]*int32{&t.A, &t.B, &t.C} {
			if numbers[*v] == 0 {
				g.source = append(g.source, uint32(*v))
				numbers[*v] = int32(len(g.source))
			}
			*v = numbers[*v] - 1
		}
	}
}

// tag tells apart the mesh's connected parts, and marks the triangles that touch a part's border.
// A hard edge is such a border, since its two sides have different vertices.
func (g *geometry) tag(flat bool) {
	type vertex struct {
		parent int32
		open   uint32 // the neighbours after it less those before it, which cancel round a closed fan
	}
	triangles, vertices := g.Triangles[:len(g.Triangles)-lane.Count], make([]vertex, len(g.source))
	for i := range vertices {
		vertices[i].parent = int32(i)
	}
	root := func(v int32) int32 {
		for vertices[v].parent != v {
			vertices[v].parent = vertices[vertices[v].parent].parent
			v = vertices[v].parent
		}
		return v
	}
	for _, t := range triangles {
		a, b, c := lane.Hash(uint32(t.A)), lane.Hash(uint32(t.B)), lane.Hash(uint32(t.C))
		vertices[t.A].open += b - c
		vertices[t.B].open += c - a
		vertices[t.C].open += a - b
		ra, rb, rc := root(t.A), root(t.B), root(t.C)
		least := min(ra, rb, rc)
		vertices[ra].parent, vertices[rb].parent, vertices[rc].parent = least, least, least
	}
	for i, t := range triangles {
		triangles[i].Tag = lane.Hash(uint32(root(t.A))) << raster.SurfaceShift
		if flat || vertices[t.A].open|vertices[t.B].open|vertices[t.C].open != 0 {
			triangles[i].Tag |= raster.Crease
		}
	}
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
	crew.Run(spread.Pieces(n, itemsAtOnce), func(_, piece int) {
		for i, to := spread.Piece(piece, n, itemsAtOnce); i < to; i++ {
			from := order[i].Index()
			g.Balls[i] = raster.Ball{Centre: lane.V(s.Centres[from]), Radius: frame.Radius(s, from)}
			if len(s.Colours) > 0 {
				g.colours[i] = frame.Recast[shade.Colour](s.Colours)[from]
			}
		}
	})
	crew.Run(len(g.chunks), g.sizeChunk)
}
