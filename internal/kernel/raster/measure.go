package raster

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Measured is the box round a cluster's triangles, and the cone of their normals.
type Measured struct {
	x, y, z   [ClusterSize]float32 // the normals; 0 for a triangle with no area
	Low, High Vec                  // Low > High if no triangle is finite
	Axis      Vec
	Cosine    float32 // of the greatest angle from Axis
}

// measure fills m for count triangles from first.
//
//kernel:vector
func measure(m *Measured, g *Geometry, first, count int32) {
	const huge = 1e18
	lowX, lowY, lowZ, highX, highY, highZ := float32(huge), float32(huge), float32(huge), float32(-huge), float32(-huge), float32(-huge)
	var sumX, sumY, sumZ float32
	for i := range lane.Each(count) {
		t := g.Triangles[first+i]
		a, b, c := g.Position(t.A), g.Position(t.B), g.Position(t.C)
		n := Vec{}
		if i < count && a.Dot(a)+b.Dot(b)+c.Dot(c) < huge*huge {
			lowX, highX = lane.Min(lowX, least(a.X, b.X, c.X)), lane.Max(highX, most(a.X, b.X, c.X))
			lowY, highY = lane.Min(lowY, least(a.Y, b.Y, c.Y)), lane.Max(highY, most(a.Y, b.Y, c.Y))
			lowZ, highZ = lane.Min(lowZ, least(a.Z, b.Z, c.Z)), lane.Max(highZ, most(a.Z, b.Z, c.Z))
			n = b.Sub(a).Cross(c.Sub(a))
		}
		n = n.Scale(1 / lane.Max(n.Abs().Dot(lane.Splat(1)), 1e-37)).Unit()
		m.x[i], m.y[i], m.z[i] = n.X, n.Y, n.Z
		sumX += n.X
		sumY += n.Y
		sumZ += n.Z
	}
	axis, cosine := Vec{X: sumX, Y: sumY, Z: sumZ}.Unit(), float32(1)
	for i := range lane.Each(count) {
		if n := (Vec{X: m.x[i], Y: m.y[i], Z: m.z[i]}); n.Dot(n) > 0 {
			cosine = lane.Min(cosine, n.Dot(axis))
		}
	}
	m.Low, m.High, m.Axis, m.Cosine = Vec{X: lowX, Y: lowY, Z: lowZ}, Vec{X: highX, Y: highY, Z: highZ}, axis, cosine
}

func least(a, b, c float32) float32 { return lane.Min(a, lane.Min(b, c)) }
func most(a, b, c float32) float32  { return lane.Max(a, lane.Max(b, c)) }
