package cpu

import (
	"math"
	"math/bits"
	"sort"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
)

// A chunk is up to raster.ChunkSize neighbouring clusters. Chunks are sorted into tiles, and clusters are culled there.
type chunk struct {
	centre, half lane.Vec
	first, n     int32 // in Geometry.Clusters
}

// chunkPrimitives leaves room for clusters that are half full.
const chunkPrimitives = raster.ChunkSize * raster.ClusterSize / 2

// cluster cuts sorted primitives into chunks and clusters, where the curve that they lie along jumps most.
func (g *geometry) cluster(order []frame.Keyed) {
	g.chunks, g.Clusters = g.chunks[:0], g.Clusters[:0]
	cut(order, 0, chunkPrimitives, func(part []frame.Keyed, start int) {
		first, k := len(g.Clusters), 0
		cut(part, start, raster.ClusterSize, func(cluster []frame.Keyed, start int) {
			if k%lane.Count == 0 {
				g.Clusters = append(g.Clusters, raster.Clusters{})
			}
			c := &g.Clusters[len(g.Clusters)-1]
			c.First[k%lane.Count], c.Count[k%lane.Count] = int32(start), int32(len(cluster))
			k++
		})
		for ; first < len(g.Clusters); first += raster.ChunkSize / lane.Count {
			g.chunks = append(g.chunks, chunk{first: int32(first), n: int32(min(len(g.Clusters)-first, raster.ChunkSize/lane.Count))})
		}
	})
}

// cut halves space until each part holds at most size primitives. Parts come in whole vectors, but for the last.
func cut(order []frame.Keyed, start, size int, emit func(part []frame.Keyed, start int)) {
	n := len(order)
	if n <= size {
		emit(order, start)
		return
	}
	middle := n / 2
	if differ := bits.Len64(uint64(order[0] ^ order[n-1])); differ > 32 {
		middle = sort.Search(n, func(i int) bool { return order[i]>>(differ-1)&1 != 0 })
	}
	const vector = lane.Count
	middle = min(max((middle+vector/2)/vector, 1), (n-1)/vector) * vector
	cut(order[:middle], start, size, emit)
	cut(order[middle:], start+middle, size, emit)
}

// sizeChunk works out the boxes of a chunk and its clusters, and the cones of their normals.
func (g *geometry) sizeChunk(worker, i, _ int) {
	ch, whole := &g.chunks[i], emptyBounds()
	for p := range ch.n {
		c := &g.Clusters[ch.first+p]
		for k := 0; k < lane.Count && c.Count[k] > 0; k++ {
			own, axis, sine := emptyBounds(), lane.Vec{}, float32(2)
			if g.Balls != nil {
				for _, b := range g.Balls[c.First[k]:][:c.Count[k]] {
					own.add(b.Centre, b.Radius)
				}
			} else {
				own, axis, sine = g.measure(&g.measured[worker], c.First[k], c.Count[k])
			}
			centre, half := own.box()
			c.X[k], c.Y[k], c.Z[k], c.HalfX[k], c.HalfY[k], c.HalfZ[k] = centre.X, centre.Y, centre.Z, half.X, half.Y, half.Z
			c.AxisX[k], c.AxisY[k], c.AxisZ[k], c.Sine[k] = axis.X, axis.Y, axis.Z, sine
			if own.low.X <= own.high.X {
				whole.add(own.low, 0)
				whole.add(own.high, 0)
			}
		}
	}
	ch.centre, ch.half = whole.box()
}

// measure returns the box round triangles, the middle of their normals, and the sine of the greatest angle from that.
func (g *geometry) measure(m *raster.Measured, first, count int32) (own bounds, axis lane.Vec, sine float32) {
	raster.Measure(m, &g.Geometry, first, count)
	if !(m.Cosine > 0 && m.Axis.Dot(m.Axis) > 0.5) {
		return bounds{m.Low, m.High}, lane.Vec{}, 2
	}
	return bounds{m.Low, m.High}, m.Axis, lane.Sqrt(max(1-m.Cosine*m.Cosine, 0)) + 0.003
}

type bounds struct{ low, high lane.Vec }

func emptyBounds() bounds { return bounds{lane.Splat(math.MaxFloat32), lane.Splat(-math.MaxFloat32)} }

// add takes in a ball, unless it is not finite.
func (b *bounds) add(p lane.Vec, radius float32) {
	if p.Dot(p) < 1e36 {
		b.low = lane.Vec{X: lane.Min(b.low.X, p.X-radius), Y: lane.Min(b.low.Y, p.Y-radius), Z: lane.Min(b.low.Z, p.Z-radius)}
		b.high = lane.Vec{X: lane.Max(b.high.X, p.X+radius), Y: lane.Max(b.high.Y, p.Y+radius), Z: lane.Max(b.high.Z, p.Z+radius)}
	}
}

// box returns the middle and the half sides, which are widened by what rounding could take from them.
func (b *bounds) box() (centre, half lane.Vec) {
	if b.low.X > b.high.X {
		return lane.Vec{}, lane.Vec{}
	}
	centre = b.low.Add(b.high).Scale(0.5)
	return centre, b.high.Sub(b.low).Scale(0.500001).Along(centre.Abs(), 3e-7)
}
