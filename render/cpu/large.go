package cpu

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
)

// Each of the five planes can add a corner to a triangle, and so a triangle to its fan.
const (
	mostCorners  = 3 + 5
	sparePackets = raster.ClusterSize * (mostCorners - 2) / lane.Count
)

// point is a vertex before the division by its last coordinate.
type point [4]float64

// planes bound what is drawn: the near plane, and the guard band. A point is inside where the product is 0 or more.
var planes = [...]point{{0, 0, -1, 1}, {1, 0, 0, raster.Guard}, {-1, 0, 0, raster.Guard}, {0, 1, 0, raster.Guard}, {0, -1, 0, raster.Guard}}

func (p *point) dot(q *point) float64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] + p[3]*q[3] }

type polygon struct {
	corners [mostCorners]point
	n       int
}

// clip cuts off what is outside a plane. An edge is always followed from its inner end,
// so that the two triangles that share it get the same point.
func (p *polygon) clip(plane *point) {
	var heights [mostCorners]float64
	whole := true
	for i := range p.n {
		heights[i] = plane.dot(&p.corners[i])
		whole = whole && heights[i] >= 0
	}
	if whole {
		return
	}
	var kept polygon
	for i := 0; i < p.n && kept.n < mostCorners; i++ {
		in, out := i, (i+1)%p.n
		if heights[in] >= 0 {
			kept.corners[kept.n] = p.corners[in]
			kept.n++
		} else {
			in, out = out, in
		}
		if heights[in] > 0 && heights[out] < 0 && kept.n < mostCorners {
			share := heights[in] / (heights[in] - heights[out])
			for k, x := range p.corners[in] {
				kept.corners[kept.n][k] = x + share*(p.corners[out][k]-x)
			}
			kept.n++
		}
	}
	*p = kept
}

// snapped is a vertex in subpixels from the tile's corner.
type snapped struct {
	x, y  int64
	depth float64
}

func snap(t *raster.Tile, p *point) snapped {
	x, y, depth := raster.Clip{X: float32(p[0]), Y: float32(p[1]), Z: float32(p[2]), W: float32(p[3])}.Divide()
	const edge = 1.02 * raster.Guard
	return snapped{int64(lane.Round(lane.Clamp(x, -edge, edge)) - t.Left), int64(lane.Round(lane.Clamp(y, -edge, edge)) - t.Top), float64(depth)}
}

// setUpLarge clips the tile's large triangles and puts them in packets. It returns how many there then are.
func setUpLarge(t *raster.Tile, packets []raster.Packet, front int32) (n int32) {
	l := &t.Large
	for i := range l.N {
		p, sum := polygon{n: 3}, point{}
		for k := range 3 {
			p.corners[k] = point{float64(l.X[k][i]), float64(l.Y[k][i]), float64(l.Z[k][i]), float64(l.W[k][i])}
			for axis, x := range p.corners[k] {
				sum[axis] += x
			}
		}
		if !(sum.dot(&sum) < 1e80) {
			continue
		}
		for k := 0; k < len(planes) && l.Unsafe[i] != 0; k++ {
			p.clip(&planes[k])
		}
		if p.n < 3 {
			continue
		}
		a, c := snap(t, &p.corners[0]), snap(t, &p.corners[1])
		for k := 2; k < p.n; k++ {
			b := c
			c = snap(t, &p.corners[k])
			if packet, j := &packets[n/lane.Count], n%lane.Count; setUp(t, packet, j, a, b, c, front) {
				packet.ID[j], packet.Middle[j] = l.ID[i], float32(sum[2]/max(sum[3], sum[2], 1e-300))
				n++
			}
		}
	}
	return n
}

// setUp writes triangle j of a packet, and reports whether it may show in the tile.
func setUp(t *raster.Tile, p *raster.Packet, j int32, a, b, c snapped, front int32) bool {
	area := (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
	x0, y0, x1, y1 := t.Pixels(int32(min(a.x, b.x, c.x)), int32(min(a.y, b.y, c.y)), int32(max(a.x, b.x, c.x)), int32(max(a.y, b.y, c.y)))
	if area == 0 || area*int64(front) < 0 || x0 > x1 || y0 > y1 {
		return false
	}
	if area < 0 {
		b, c, area = c, b, -area
	}
	for k, e := range [...][2]*snapped{{&a, &b}, {&b, &c}, {&c, &a}} {
		dx, dy, bar := raster.Edge(e[0].x, e[0].y, e[1].x, e[1].y, t.Bits-4)
		across, down := dx*16*raster.TileWidth, dy*16*raster.TileHeight
		switch {
		case max(across, 0)+max(down, 0) <= bar:
			return false
		case min(across, 0)+min(down, 0) > bar: // the whole tile is inside, and the bar might not fit
			dx, dy, bar = 0, 0, -1
		}
		p.Low[k][j], p.High[k][j], p.Bar[k][j] = int32(dx&255|dy&255<<16), int32(dx>>8&0xffff|dy>>8<<16), int32(bar)
	}
	z, zx, zy := raster.Plane(float64(a.x), float64(a.y), a.depth,
		float64(b.x-a.x), float64(b.y-a.y), b.depth-a.depth, float64(c.x-a.x), float64(c.y-a.y), c.depth-a.depth, float64(area))
	subpixels := float64(int32(1) << t.Bits)
	p.Z[j], p.ZX[j], p.ZY[j], p.Rect[j] = float32(z), float32(zx*subpixels), float32(zy*subpixels), raster.Rect(x0, y0, x1, y1)
	return true
}
