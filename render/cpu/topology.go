package cpu

import (
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/groups"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
)

// renumber lists the triangles in a given order, with their vertices in the order of first use.
// Their tags tell apart the mesh's connected parts, and mark the triangles that touch a part's border.
func (g *geometry) renumber(m *mesh.Mesh, order []frame.Keyed, crew *spread.Crew) {
	g.Triangles = frame.Resized(g.Triangles, len(order)+lane.Count)
	triangles := g.Triangles[:len(order)]
	clear(g.Triangles[len(order):])
	g.task.Run(crew, g, len(order), itemsAtOnce, func(_ *geometry, _, from, to int) {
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
	g.task.Run(crew, g, len(order), itemsAtOnce, func(_ *geometry, _, from, to int) {
		for i, t := range triangles[from:to] {
			tag := uint32(raster.Crease)
			if !flat && open[t.A]|open[t.B]|open[t.C] == 0 {
				tag = lane.Hash(uint32(parts[t.A])) << raster.SurfaceShift
			}
			triangles[from+i] = raster.Triangle{A: numbers[t.A] - 1, B: numbers[t.B] - 1, C: numbers[t.C] - 1, Tag: tag}
		}
	})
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
	parts := groups.New(n)
	for _, t := range triangles {
		parts.Join(t.A, t.B)
		parts.Join(t.A, t.C)
	}
	for v := range int32(n) {
		parts[v] = parts.Least(v)
	}
	return parts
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
