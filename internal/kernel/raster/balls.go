package raster

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// quadric gives a sphere's depth, at (x, y) pixels from the corner of its rect, as
// Z + ZX·x + ZY·y + √h, where h = H + x·(HX + HXX·x + HXY·y) + y·(HY + HYY·y) is negative outside it.
type quadric struct{ Z, ZX, ZY, H, HX, HY, HXX, HXY, HYY float32 }

// Discs holds the spheres of one cluster that reach a tile.
type Discs struct {
	Z, ZX, ZY, H, HX, HY, HXX, HXY, HYY [ClusterSize + lane.Count]float32
	Nearest                             [ClusterSize + lane.Count]float32
	Rect                                [ClusterSize + lane.Count]int32
	ID                                  [ClusterSize + lane.Count]uint32
}

// span returns the pixels from the picture's centre between which a sphere lies along one axis.
func (t *Tile) span(across, distance, radius float32) (low, high float32) {
	const far = 1 << 15
	c := &t.Camera
	if c.Spread == 0 {
		return lane.Clamp((across-radius)/c.Pixel, -far, far), lane.Clamp((across+radius)/c.Pixel, -far, far)
	}
	clearance := distance*distance - radius*radius
	scale, reach := 1/(clearance*c.Spread), radius*lane.Sqrt(lane.Max(across*across+clearance, 0))
	low, high = lane.Clamp((across*distance-reach)*scale, -far, far), lane.Clamp((across*distance+reach)*scale, -far, far)
	if distance < 1.001*radius {
		low, high = -far, far
	}
	return low, high
}

// quadricAt returns the quadric, about (x, y) pixels from the picture's centre, of a sphere along the camera's axes.
func (t *Tile) quadricAt(centre Vec, radius, x, y float32) quadric {
	c, r2 := &t.Camera, radius*radius
	if c.Spread == 0 {
		k := 1 / (c.Far - c.Near)
		dx, dy, step := (x*c.Pixel-centre.X)*k, (y*c.Pixel-centre.Y)*k, c.Pixel*k
		return quadric{Z: (c.Far - centre.Z) * k, H: r2*k*k - dx*dx - dy*dy, HX: -2 * step * dx, HY: -2 * step * dy, HXX: -step * step, HYY: -step * step}
	}
	// For a ray d, 1/distance = (centre·d + √(r²|d|² − |centre × d|²)) / (|centre|² − r²).
	k := c.Near / (centre.Dot(centre) - r2)
	d := Vec{X: x * c.Spread, Y: y * c.Spread, Z: 1}
	centre, r2 = centre.Scale(k), r2*k*k
	w, s := centre.Cross(d), c.Spread
	return quadric{
		Z: centre.Dot(d), ZX: centre.X * s, ZY: centre.Y * s,
		H:   r2*d.Dot(d) - w.Dot(w),
		HX:  2 * s * (r2*d.X - w.Y*centre.Z + w.Z*centre.Y),
		HY:  2 * s * (r2*d.Y + w.X*centre.Z - w.Z*centre.X),
		HXX: s * s * (r2 - centre.Z*centre.Z - centre.Y*centre.Y),
		HYY: s * s * (r2 - centre.Z*centre.Z - centre.X*centre.X),
		HXY: 2 * s * s * centre.X * centre.Y,
	}
}

// stampBalls draws a cluster of spheres. One that holds the camera does not show.
//
//kernel:vector
func stampBalls(t *Tile, p *Placed, g *Geometry, first, count int32, id uint32) {
	discs, k := &t.Discs, int32(0)
	subpixels := float32(int32(1) << t.Bits)
	for i := range lane.Each(count) {
		ball := g.Balls[first+i]
		centre := Vec{X: p.X.Apply(ball.Centre) / subpixels, Y: p.Y.Apply(ball.Centre) / subpixels, Z: p.Distance.Apply(ball.Centre)}
		radius := ball.Radius * p.Scale
		left, right := t.span(centre.X, centre.Z, radius)
		top, bottom := t.span(centre.Y, centre.Z, radius)
		x0, y0, x1, y1 := t.Pixels(int32(left*subpixels)-t.Left-1, int32(top*subpixels)-t.Top-1, int32(right*subpixels)-t.Left+1, int32(bottom*subpixels)-t.Top+1)
		q := t.quadricAt(centre, radius, float32(t.X+x0&^3)-t.Camera.CentreX, float32(t.Y+y0&^3)-t.Camera.CentreY)
		nearest := t.Camera.Depth(lane.Max(centre.Z-radius, t.Camera.Near))
		outside := t.Camera.Spread == 0 || centre.Dot(centre) > radius*radius
		if i < count && x0 <= x1 && y0 <= y1 && outside && radius > 0 && centre.Z+radius > t.Camera.Near {
			discs.Z[k], discs.ZX[k], discs.ZY[k], discs.Nearest[k] = q.Z, q.ZX, q.ZY, nearest
			discs.H[k], discs.HX[k], discs.HY[k], discs.HXX[k], discs.HXY[k], discs.HYY[k] = q.H, q.HX, q.HY, q.HXX, q.HXY, q.HYY
			discs.Rect[k], discs.ID[k] = Rect(x0, y0, x1, y1), id+Crease+uint32(i)
			k++
		}
	}
	for n := range k {
		left, top, right, bottom := unpackRect(discs.Rect[n])
		for row := top; row <= bottom; row++ {
			for column := left; column <= right; column++ {
				t.stampDisc(n, row*BlocksAcross+column, float32(4*(column-left)), float32(4*(row-top)))
			}
		}
	}
}

func (t *Tile) stampDisc(n, block int32, cornerX, cornerY float32) {
	d := &t.Discs
	for s := range t.Samples {
		at := (block*t.Samples + s) * lane.Count
		for i := range lane.Each(lane.Count) {
			x, y := cornerX+t.Pattern.X[s][i], cornerY+t.Pattern.Y[s][i]
			h := d.H[n] + x*(d.HX[n]+d.HXX[n]*x+d.HXY[n]*y) + y*(d.HY[n]+d.HYY[n]*y)
			z := d.Z[n] + d.ZX[n]*x + d.ZY[n]*y + h*lane.RoughRsqrt(h)
			write(t.Depth, t.ID, at+i, h > 0 && z <= 1, z, d.ID[n])
		}
	}
}
