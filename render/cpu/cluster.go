package cpu

import (
	"math"
	"math/bits"
	"sort"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// A chunk is up to raster.ChunkSize neighbouring clusters. Chunks are sorted into tiles, and clusters are culled there.
type chunk struct {
	centre, half lane.Vec
	first, n     int32 // in Geometry.Clusters
}

// chunkPrimitives leaves room for clusters that are half full.
const chunkPrimitives = raster.ChunkSize * raster.ClusterSize / 2

// cluster sorts n primitives along a Morton curve through their places, cuts them
// into chunks and clusters where the curve jumps most, and returns their order.
func (g *geometry) cluster(n int, crew *spread.Crew, place func(i int) lane.Vec) []frame.Keyed {
	// A sample is enough to place the grid, since what lies outside it goes to its border.
	all := emptyBounds()
	for i := 0; i < n; i += 1 + n>>12 + i%3*(n>>13) {
		all.add(place(i), 0)
	}
	centre, half := all.box()
	scale := 511 / max(half.X, half.Y, half.Z, 1e-30)
	order := sorted(n, crew, func(i int) uint32 {
		p := place(i).Sub(centre).Scale(scale)
		return (interleaved(p.Y)<<2 | interleaved(p.X)<<1 | interleaved(p.Z)) << 2
	})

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
	return order
}

// sorted orders 0..n by their keys. It deals them out by the top byte, so that each heap is sorted on its own, in cache.
func sorted(n int, crew *spread.Crew, key func(i int) uint32) []frame.Keyed {
	keys, places := make([]uint32, n), make([][256]int32, spread.Pieces(n, itemsAtOnce))
	eachItem(crew, n, func(from, to int) {
		for i := from; i < to; i++ {
			keys[i] = key(i)
			places[from/itemsAtOnce][keys[i]>>24]++
		}
	})
	var starts [257]int32
	for heap := range 256 {
		end := starts[heap]
		for piece := range places {
			places[piece][heap], end = end, end+places[piece][heap]
		}
		starts[heap+1] = end
	}
	order := make([]frame.Keyed, n)
	eachItem(crew, n, func(from, to int) {
		for i := from; i < to; i++ {
			place := &places[from/itemsAtOnce][keys[i]>>24]
			order[*place] = frame.Key(keys[i], i)
			*place++
		}
	})
	sorters, jobs := make([]frame.Sorter, crew.Size()), min(len(places), 256)
	crew.Run(jobs, func(worker, job int) {
		for heap := job; heap < 256; heap += jobs {
			sorters[worker].Sort(order[starts[heap]:starts[heap+1]])
		}
	})
	return order
}

// interleaved returns a coordinate from −512 to 511 as ten bits, three places apart.
func interleaved(x float32) uint32 {
	v := uint32(lane.Clamp(x+512, 0, 1023))
	v = (v | v<<16) & 0x030000ff
	v = (v | v<<8) & 0x0300f00f
	v = (v | v<<4) & 0x030c30c3
	return (v | v<<2) & 0x09249249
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
func (g *geometry) sizeChunk(worker, i int) {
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
