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

	// What is being taken in.
	mesh    *mesh.Mesh
	spheres *scene.Spheres
	curve   *curve // kept for spheres that move
	task    spread.Task[geometry]
}

// place returns where a primitive lies, at some scale.
func (g *geometry) place(i int) lane.Vec {
	if g.spheres != nil {
		return lane.V(g.spheres.Centres[i])
	}
	a, b, c := g.mesh.Corners(i)
	return lane.V(a).Add(lane.V(b)).Add(lane.V(c))
}

const itemsAtOnce = 1 << 14

var seed = maphash.MakeSeed()

// setMesh takes a mesh. If only its vertices have changed, it keeps its clusters and allocates nothing.
func (g *geometry) setMesh(m *mesh.Mesh, crew *spread.Crew) {
	topology := maphash.Bytes(seed, frame.Recast[byte](m.Indices)) + uint64(min(len(m.Normals), 1))
	if g.mesh = m; g.chunks == nil || topology != g.topology {
		order := new(curve).sort(g, m.Triangles(), crew)
		g.topology = topology
		g.cluster(order)
		g.renumber(m, order, crew)
	}
	n := len(g.source)
	g.Positions, g.normals = frame.Resized(g.Positions, 3*n+1), frame.Resized(g.normals, 3*n*min(len(m.Normals), 1)+1)
	g.colours, g.tangents = frame.Resized(g.colours, n*min(len(m.Colours), 1)), frame.Resized(g.tangents, n*min(len(m.Tangents), 1))
	g.uvs, g.uvs2 = frame.Resized(g.uvs, 2*n*min(len(m.UVs), 1)), frame.Resized(g.uvs2, 2*n*min(len(m.UVs2), 1))
	g.measured = frame.Resized(g.measured, min(crew.Size(), len(g.chunks)))
	g.task.Run(crew, g, n, itemsAtOnce, (*geometry).copyVertices)
	g.task.Run(crew, g, len(g.chunks), 1, (*geometry).sizeChunk)
}

func (g *geometry) copyVertices(_, from, to int) {
	m := g.mesh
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
	n, moved := len(s.Centres), g.spheres != nil
	if g.spheres = s; g.curve == nil {
		g.curve = new(curve)
	}
	g.cluster(g.curve.sort(g, n, crew))
	g.Balls, g.colours = frame.Resized(g.Balls, n+lane.Count), frame.Resized(g.colours, len(s.Colours))
	g.task.Run(crew, g, n, itemsAtOnce, (*geometry).copySpheres)
	g.task.Run(crew, g, len(g.chunks), 1, (*geometry).sizeChunk)
	if !moved {
		g.curve = nil
	}
}

func (g *geometry) copySpheres(_, from, to int) {
	s := g.spheres
	for i := from; i < to; i++ {
		original := g.curve.order[i].Index()
		g.Balls[i] = raster.Ball{Centre: lane.V(s.Centres[original]), Radius: frame.Radius(s, original)}
		if len(s.Colours) > 0 {
			g.colours[i] = frame.Recast[shade.Colour](s.Colours)[original]
		}
	}
}
