package raster

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Packet holds 16 triangles that are ready to draw.
//
// A sample at (x, y), in sixteenths of a pixel from the tile's corner, is inside an edge where
// A·x + B·y > Bar. Low and High hold A | B<<16 as two digits in base 256; a small triangle has Low alone.
type Packet struct {
	Low, High, Bar [3][lane.Count]int32
	Z, ZX, ZY      [lane.Count]float32 // depth at the tile's corner, and its change for a pixel
	ID             [lane.Count]uint32
	Rect           [lane.Count]int32
	Middle         [lane.Count]float32 // the centroid's depth, by which blended triangles are sorted
}

// Edge returns A, B and Bar for the edge from (x0, y0) to (x1, y1) of a triangle with a positive area.
// Coordinates are in units of 2^−shift sixteenths. Of two triangles that share the edge, the one
// to its right, or else below it, takes the samples that lie on it.
func Edge[T int32 | int64](x0, y0, x1, y1 T, shift int32) (a, b, bar T) {
	a, b = y0-y1, x1-x0
	c := -a*x0 - b*y0
	if a < 0 || a == 0 && b < 0 {
		c--
	}
	return a, b, ^(c >> shift)
}

// Plane returns the depth at the origin, and its slopes, for a triangle from (x, y, z)
// along (bx, by, bz) and (cx, cy, cz), with twice the area given.
func Plane[T float32 | float64](x, y, z, bx, by, bz, cx, cy, cz, area T) (origin, slopeX, slopeY T) {
	inverse := 1 / area
	slopeX, slopeY = (bz*cy-cz*by)*inverse, (cz*bx-bz*cx)*inverse
	return z - slopeX*x - slopeY*y, slopeX, slopeY
}

// Middle returns the depth of a triangle's centroid.
func (t *Tile) Middle(a, b, c float32) float32 {
	if t.Camera.Spread > 0 {
		return 3 * a * b * c / (a*b + b*c + c*a)
	}
	return (a + b + c) * (1.0 / 3)
}

func unpackCorner(corner int32) (x, y int32) {
	return corner&0xffff - small, int32(uint32(corner)>>16) - small
}

// setUp turns the queue into Packets from first on, and gives them their Middle if they will be sorted.
//
//kernel:vector
func setUp(t *Tile, first int32, sorted bool) {
	queue := &t.Queue
	shift, subpixels := t.Bits-4, float32(int32(1)<<t.Bits)
	for at := int32(0); at < queue.N; at += lane.Count {
		p := &t.Packets[first+at>>4]
		for i := range lane.Each(lane.Count) {
			ax, ay := unpackCorner(queue.Corner[0][at+i])
			bx, by := unpackCorner(queue.Corner[1][at+i])
			cx, cy := unpackCorner(queue.Corner[2][at+i])
			az, bz, cz := queue.Depth[0][at+i], queue.Depth[1][at+i], queue.Depth[2][at+i]
			area := lane.Dot16(bx-ax, (cy-ay)&0xffff) - lane.Dot16(by-ay, (cx-ax)&0xffff)
			z, zx, zy := Plane(float32(ax), float32(ay), az,
				float32(bx-ax), float32(by-ay), bz-az, float32(cx-ax), float32(cy-ay), cz-az, float32(area))
			p.Z[i], p.ZX[i], p.ZY[i] = z, zx*subpixels, zy*subpixels
			if area < 0 {
				bx, by, cx, cy = cx, cy, bx, by
			}
			p.setEdge(0, i, ax, ay, bx, by, shift)
			p.setEdge(1, i, bx, by, cx, cy, shift)
			p.setEdge(2, i, cx, cy, ax, ay, shift)
			rect := queue.Rect[at+i]
			if at+i >= queue.N {
				rect = noRect
			}
			p.ID[i], p.Rect[i] = uint32(queue.ID[at+i]), rect
			if sorted {
				p.High[0][i], p.High[1][i], p.High[2][i] = 0, 0, 0
				p.Middle[i] = t.Middle(az, bz, cz)
			}
		}
	}
}

func (p *Packet) setEdge(edge, i, x0, y0, x1, y1, shift int32) {
	a, b, bar := Edge(x0, y0, x1, y1, shift)
	p.Low[edge][i], p.Bar[edge][i] = a&0xffff|b<<16, bar
}
