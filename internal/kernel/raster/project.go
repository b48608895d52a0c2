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
	Depth    [3][len(queued{})]float32
	ID, Rect queued
	N        int32
	_        [15]int32
}

// Clip is a vertex before the division by W.
type Clip struct{ X, Y, Z, W float32 }

// Snapped holds the corners of one cluster's triangles. One that needs clipping has the X unsafe.
type Snapped struct {
	Vertex, X, Y [3][ClusterSize]int32 // Vertex is a place in Geometry.Positions; X and Y are subpixels from the tile's corner
	Depth        [3][ClusterSize]float32
	Tag          [ClusterSize]uint32
}

const unsafe = 1 << 29

// Large holds the triangles of one cluster that are not small, or need clipping.
type Large struct {
	X, Y, Z, W [3][ClusterSize + lane.Count]float32
	ID         [ClusterSize + lane.Count]uint32
	Unsafe     [ClusterSize + lane.Count]int32 // 0 if it needs no clipping
	Place      [ClusterSize + lane.Count]int32 // in the cluster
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
	s := &t.Snapped
	for i := range lane.Each(count) {
		tri := g.Triangles[first+i]
		s.Vertex[0][i], s.Vertex[1][i], s.Vertex[2][i], s.Tag[i] = 3*tri.A, 3*tri.B, 3*tri.C, id+tri.Tag+uint32(i)
	}
	for corner := range int32(3) {
		for i := range lane.Each(count) {
			c := p.clip(vecFrom(g.Positions, s.Vertex[corner][i]))
			fx, fy, depth := c.Divide()
			x := int32(unsafe)
			const bound = 0.98 * Guard // inside the clipper's, so that it keeps every vertex that is safe here
			if c.Z <= c.W && lane.Abs(fx) < bound && lane.Abs(fy) < bound {
				x = lane.Round(fx) - t.Left
			}
			s.X[corner][i], s.Y[corner][i], s.Depth[corner][i] = x, lane.Round(fy)-t.Top, depth
		}
	}
	k, l := queue.N, int32(0)
	for i := range lane.Each(count) {
		ax, ay, bx, by, cx, cy := s.X[0][i], s.Y[0][i], s.X[1][i], s.Y[1][i], s.X[2][i], s.Y[2][i]
		left, top, right, bottom := min(ax, bx, cx), min(ay, by, cy), max(ax, bx, cx), max(ay, by, cy)
		x0, y0, x1, y1 := t.Pixels(left, top, right, bottom)
		touches := (x1-x0)|(y1-y0) >= 0
		safe := right < unsafe
		isSmall := safe && (right-left)|(bottom-top) < small

		area := lane.Dot16(bx-ax, (cy-ay)&0xffff) - lane.Dot16(by-ay, (cx-ax)&0xffff)
		shows := area != 0
		if p.Front != 0 {
			shows = shows && area^p.Front >= 0
		}
		const both = small | small<<16
		shows = shows && i < count && isSmall && touches
		if shows {
			queue.Corner[0][k], queue.Corner[1][k], queue.Corner[2][k] = ax+ay<<16+both, bx+by<<16+both, cx+cy<<16+both
			queue.Depth[0][k], queue.Depth[1][k], queue.Depth[2][k] = s.Depth[0][i], s.Depth[1][i], s.Depth[2][i]
			queue.ID[k], queue.Rect[k] = int32(s.Tag[i]), Rect(x0, y0, x1, y1)
			k++
		}
		if lane.Any(!isSmall) {
			if i < count && !isSmall && (touches || !safe) {
				large.Place[l] = i
				l++
			}
		}
	}
	queue.N, k = k, 0
	for i := range lane.Each(l) {
		place := large.Place[min(i, l-1)]
		a, b, c := p.clip(vecFrom(g.Positions, s.Vertex[0][place])), p.clip(vecFrom(g.Positions, s.Vertex[1][place])), p.clip(vecFrom(g.Positions, s.Vertex[2][place]))
		tag, clipped := s.Tag[place], max(s.X[0][place], s.X[1][place], s.X[2][place], 0)&unsafe
		if i < l && t.beyond(a)&t.beyond(b)&t.beyond(c) == 0 {
			large.set(0, k, a)
			large.set(1, k, b)
			large.set(2, k, c)
			large.ID[k], large.Unsafe[k] = tag, clipped
			k++
		}
	}
	large.N = k
}

func (l *Large) set(corner, i int32, c Clip) {
	l.X[corner][i], l.Y[corner][i], l.Z[corner][i], l.W[corner][i] = c.X, c.Y, c.Z, c.W
}

// beyond returns a bit for each of the near plane and the tile's four sides that a vertex is outside.
func (t *Tile) beyond(c Clip) uint32 {
	left, top, right, bottom := float32(t.Left-1<<t.Bits), float32(t.Top-1<<t.Bits), float32(t.Left+(t.Width+1)<<t.Bits), float32(t.Top+(t.Height+1)<<t.Bits)
	return lane.Bits(c.X-left*c.W)>>31 | lane.Bits(right*c.W-c.X)>>31<<1 | lane.Bits(c.Y-top*c.W)>>31<<2 | lane.Bits(bottom*c.W-c.Y)>>31<<3 | lane.Bits(c.W-c.Z)>>31<<4
}
