package model

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Cloud returns the vertices of m as a point cloud. Scanners mark a missed point with NaN; those are left out.
func Cloud(m *mesh.Mesh, o format.Options) (*scene.Scene, error) {
	if err := (scene.Counts{Particles: int64(len(m.Positions))}).Check(o.Limits); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(m.Positions, notFinite) {
		lost := func(i int) bool { return notFinite(m.Positions[i]) }
		m.Normals, m.Colours = drop(m.Normals, 1, lost), drop(m.Colours, 1, lost)
		m.Positions = drop(m.Positions, 1, lost)
	}
	if len(m.Positions) == 0 {
		return nil, errors.New("the file has no faces and no points")
	}
	known := 0
	for i, n := range m.Normals {
		var ok bool
		if m.Normals[i], ok = mesh.Unit(n); ok {
			known++
		}
	}
	points := &scene.Points{Centres: m.Positions, Colours: m.Colours, Radii: []float32{PointRadius(m.Positions)}}
	if known > 0 {
		points.Normals = m.Normals
	}
	return &scene.Scene{Unitless: true, Nodes: []*scene.Node{{Points: points, Material: plainMaterial(len(m.Colours) > 0)}}}, nil
}

// PointRadius is just enough for a square grid of points to leave no gaps,
// but keeps the few points of a sparse cloud from looking like balls.
func PointRadius(points []mgl32.Vec3) float32 {
	diagonal := boxOf(points).Size().Len()
	spacings := sampleSpacings(nil, slices.Clone(points), 0)
	if len(spacings) == 0 {
		return 0.01 * max(points[0].Len(), 1)
	}
	slices.Sort(spacings)
	return min(0.71*spacings[len(spacings)/2], 0.01*diagonal)
}

func boxOf(points []mgl32.Vec3) mesh.Box {
	box := mesh.EmptyBox()
	for _, p := range points {
		box.Add(p)
	}
	return box
}

// sampleSpacings halves the points as a k-d tree does, but follows only 16 branches down to
// a patch, where it appends each point's distance to its third nearest neighbour.
func sampleSpacings(spacings []float32, points []mgl32.Vec3, depth int) []float32 {
	const patch, branching, deepest = 128, 4, 64
	if len(points) <= patch || depth == deepest {
		return patchSpacings(spacings, points[:min(len(points), patch)])
	}
	var probes [63]mgl32.Vec3
	for i := range probes {
		probes[i] = points[i*(len(points)/len(probes))]
	}
	size := boxOf(probes[:]).Size()
	axis := slices.Index(size[:], max(size[0], size[1], size[2]))
	var along [len(probes)]float32
	for i, p := range probes {
		along[i] = p[axis]
	}
	slices.Sort(along[:])
	pivot, below := along[len(along)/2], 0
	strict := pivot == along[len(along)-1]
	for i, p := range points {
		if p[axis] < pivot || p[axis] == pivot && !strict {
			points[i], points[below] = points[below], p
			below++
		}
	}
	if below == 0 {
		return sampleSpacings(spacings, points, deepest)
	}
	if depth < branching {
		return sampleSpacings(sampleSpacings(spacings, points[:below], depth+1), points[below:], depth+1)
	}
	if 2*below < len(points) {
		return sampleSpacings(spacings, points[below:], depth+1)
	}
	return sampleSpacings(spacings, points[:below], depth+1)
}

func patchSpacings(spacings []float32, points []mgl32.Vec3) []float32 {
	var distinct mesh.Welder
	distinct.Append(nil, points)
	distances := make([]float32, len(distinct.Positions))
	if len(distances) < 2 {
		return spacings
	}
	for _, p := range distinct.Positions {
		for i, q := range distinct.Positions {
			distances[i] = p.Sub(q).Len()
		}
		slices.Sort(distances)
		spacings = append(spacings, distances[min(3, len(distances)-1)])
	}
	return spacings
}
