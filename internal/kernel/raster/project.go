package raster

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

const (
	// Guard bounds snapped coordinates, in subpixels from the picture's centre, so that an edge
	// function that changes sign in a tile fits 32 bits there. What goes past it is clipped.
	Guard = 300_000

	// A small triangle is under this many subpixels across, and is set up in vectors.
	small = 1 << 13

	// QueueSize is the number of triangles at which the queue must be emptied.
	QueueSize = 256
)

type queued [QueueSize + ClusterSize + lane.Count]int32

// Queue holds small triangles that face the camera and whose box holds a sample.
type Queue struct {
	Corner   [3]queued // x | y<<16, in subpixels from the tile's corner, plus small
	Depth    [3]queued
	ID, Rect queued
	N        int32
	_        [15]int32
}

// Clip is a vertex before the division by W.
type Clip struct{ X, Y, Z, W float32 }

// Large holds the triangles of one cluster that are not small, or need clipping.
type Large struct {
	X, Y, Z, W [3][ClusterSize + lane.Count]float32
	ID         [ClusterSize + lane.Count]uint32
	N          int32
	_          [15]int32
}

func (p *Placed) clip(v Vec) Clip {
	return Clip{p.X.Apply(v), p.Y.Apply(v), p.Z.Apply(v), p.W.Apply(v)}
}

// Divide returns subpixels and depth. It is exact, so scalar and vector code snap a vertex alike.
func (c Clip) Divide() (x, y, depth float32) {
	inverse := 1 / c.W
	return c.X * inverse, c.Y * inverse, c.Z * inverse
}

// Pixels returns the tile's pixels that may have a sample in a box, given in subpixels from its corner.
func (t *Tile) Pixels(left, top, right, bottom int32) (x0, y0, x1, y1 int32) {
	first, last := t.First<<(t.Bits-4), t.Last<<(t.Bits-4)+1-1<<t.Bits
	return max((left-last)>>t.Bits, 0), max((top-last)>>t.Bits, 0),
		min((right-first)>>t.Bits, t.Width-1), min((bottom-first)>>t.Bits, t.Height-1)
}

// project adds the triangles of a cluster that may show to the queue, or lists them in Large.
//
//kernel:vector
func project(t *Tile, p *Placed, g *Geometry, first, count int32, id uint32) {
	queue, large := &t.Queue, &t.Large
	vertices, triangles := g.Vertices, g.Triangles
	k, l := queue.N, int32(0)
	for i := range lane.Each(count) {
		tri := triangles[first+i]
		va, vb, vc := vertices[tri.A], vertices[tri.B], vertices[tri.C]
		a, b, c := p.clip(va.Position), p.clip(vb.Position), p.clip(vc.Position)
		fax, fay, az := a.Divide()
		fbx, fby, bz := b.Divide()
		fcx, fcy, cz := c.Divide()
		const bound = 0.98 * Guard // inside the clipper's, so that it keeps every vertex that is safe here
		safe := a.Z <= a.W && b.Z <= b.W && c.Z <= c.W &&
			lane.Abs(fax) < bound && lane.Abs(fay) < bound &&
			lane.Abs(fbx) < bound && lane.Abs(fby) < bound &&
			lane.Abs(fcx) < bound && lane.Abs(fcy) < bound

		ax, ay := lane.Round(fax)-t.Left, lane.Round(fay)-t.Top
		bx, by := lane.Round(fbx)-t.Left, lane.Round(fby)-t.Top
		cx, cy := lane.Round(fcx)-t.Left, lane.Round(fcy)-t.Top
		left, top, right, bottom := min(ax, bx, cx), min(ay, by, cy), max(ax, bx, cx), max(ay, by, cy)
		x0, y0, x1, y1 := t.Pixels(left, top, right, bottom)
		touches := (x1-x0)|(y1-y0) >= 0
		isSmall := safe && (right-left)|(bottom-top) < small

		area := lane.Dot16(bx-ax, (cy-ay)&0xffff) - lane.Dot16(by-ay, (cx-ax)&0xffff)
		shows := area != 0
		if p.Front != 0 {
			shows = shows && area^p.Front >= 0
		}
		tag := id + tri.Tag + uint32(i)
		const both = small | small<<16
		if i < count && isSmall && touches && shows {
			queue.Corner[0][k], queue.Corner[1][k], queue.Corner[2][k] = ax+ay<<16+both, bx+by<<16+both, cx+cy<<16+both
			queue.Depth[0][k], queue.Depth[1][k], queue.Depth[2][k] = int32(lane.Bits(az)), int32(lane.Bits(bz)), int32(lane.Bits(cz))
			queue.ID[k], queue.Rect[k] = int32(tag), Rect(x0, y0, x1, y1)
			k++
		}
		if lane.Any(!isSmall) {
			if i < count && !isSmall && (touches || !safe) {
				large.X[0][l], large.Y[0][l], large.Z[0][l], large.W[0][l] = a.X, a.Y, a.Z, a.W
				large.X[1][l], large.Y[1][l], large.Z[1][l], large.W[1][l] = b.X, b.Y, b.Z, b.W
				large.X[2][l], large.Y[2][l], large.Z[2][l], large.W[2][l] = c.X, c.Y, c.Z, c.W
				large.ID[l] = tag
				l++
			}
		}
	}
	queue.N, large.N = k, l
}
