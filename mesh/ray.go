package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// Ray is the points Origin + t·Direction for t ≥ 0.
type Ray struct{ Origin, Direction mgl32.Vec3 }

// At returns the point at t.
func (r Ray) At(t float32) mgl32.Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

// Meets reports whether the ray touches the box, or all but does, by t = far.
func (r Ray) Meets(b Box, far float32) bool {
	var near float32
	margin := 1e-5 * (b.Size().Len() + b.Centre().Sub(r.Origin).Len())
	for k := range 3 {
		enter, leave := (b.Min[k]-margin-r.Origin[k])/r.Direction[k], (b.Max[k]+margin-r.Origin[k])/r.Direction[k]
		near, far = max(near, min(enter, leave)), min(far, max(enter, leave))
	}
	return !b.Empty() && near <= far
}

// Crossing is where a ray passes through a triangle.
type Crossing struct {
	Triangle int
	T        float32    // along the ray
	Weights  mgl32.Vec3 // of the three corners; their sum is 1
	Back     bool       // the ray came from behind
}

// Intersect returns the nearest crossing that accept allows; nil allows all. No ray slips between
// two triangles that share an edge. accept is called from several goroutines.
func (m *Mesh) Intersect(r Ray, accept func(Crossing) bool) (Crossing, bool) {
	origin, direction := wide(&r.Origin), wide(&r.Direction)
	none := Crossing{T: float32(math.Inf(1))}
	nearest := none
	for _, c := range spread.Blocks(m.Triangles(), 1<<15, func(from, to int) Crossing {
		best := none
		for t := from; t < to; t++ {
			a, b, c := m.wideCorners(t)
			a, b, c = a.sub(origin), b.sub(origin), c.sub(origin)
			u, v, w := direction.dot(b.cross(c)), direction.dot(c.cross(a)), direction.dot(a.cross(b))
			if (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0) {
				continue
			}
			weights := vector{u, v, w}.scale(1 / (u + v + w))
			along := a.scale(weights.x).add(b.scale(weights.y)).add(c.scale(weights.z)).dot(direction) / direction.dot(direction)
			crossing := Crossing{t, float32(along), weights.narrow(), u+v+w > 0}
			if along >= 0 && crossing.T < best.T && (accept == nil || accept(crossing)) {
				best = crossing
			}
		}
		return best
	}) {
		if c.T < nearest.T {
			nearest = c
		}
	}
	return nearest, nearest != none
}
