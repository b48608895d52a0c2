package raster

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Triangle is three vertices, and the bits that it adds to an ID.
type Triangle struct {
	A, B, C int32
	Tag     uint32
}

// Ball is an exact sphere.
type Ball struct {
	Centre Vec
	Radius float32
}

// Clusters describes 16 clusters of neighbouring primitives. One with no primitives is padding.
type Clusters struct {
	X, Y, Z             [lane.Count]float32 // the centre of its box
	HalfX, HalfY, HalfZ [lane.Count]float32
	AxisX, AxisY, AxisZ [lane.Count]float32 // the middle of its normals
	Sine                [lane.Count]float32 // of their greatest angle from that; 1 or more if they face all ways
	First, Count        [lane.Count]int32
}

// Geometry is a mesh or a set of spheres, with its primitives in the order of their clusters and padded by a vector.
type Geometry struct {
	Positions []float32 // three for each vertex, padded by one
	Triangles []Triangle
	Balls     []Ball
	Clusters  []Clusters
}

// Position returns a vertex's position.
func (g *Geometry) Position(vertex int32) Vec { return VecAt(g.Positions, vertex) }

// VecAt returns vector i of a list that is padded by one number.
func VecAt(list []float32, i int32) Vec { return vecFrom(list, i<<1+i) }

func vecFrom(list []float32, at int32) Vec {
	x, y, z, _ := lane.Load4(list, at)
	return Vec{X: x, Y: y, Z: z}
}

// Row is a row of an affine matrix.
type Row struct {
	Axis   Vec
	Offset float32
}

// Apply returns the row's part of a transformed point.
func (r Row) Apply(p Vec) float32 { return r.Offset + r.Axis.X*p.X + r.Axis.Y*p.Y + r.Axis.Z*p.Z }

// Placed is an instance as a camera sees it.
type Placed struct {
	// X/W and Y/W are subpixels from the picture's centre, and Z/W is depth.
	X, Y, Z, W Row
	Distance   Row
	Scale      float32 // metres for each of the instance's units

	// Eye/EyeW is the camera in the instance's space, at infinity if it is orthographic.
	Eye  Vec
	EyeW float32

	Front int32 // the sign of a front face's area in the picture; 0 if both sides show
}

// Extent is what a box may cover, in subpixels from the picture's centre.
type Extent struct {
	Left, Top, Right, Bottom float32
	Nearest                  float32 // depth
}

// Extent returns the part of a window that a box may cover. Left > Right or Top > Bottom if there is none.
func (p *Placed) Extent(centre, half Vec, window Extent) Extent {
	w, z := p.W.Apply(centre), p.Z.Apply(centre)
	wReach, zReach := p.W.Axis.Abs().Dot(half), p.Z.Axis.Abs().Dot(half)
	x, y := p.X.Apply(centre), p.Y.Apply(centre)
	inverse, loose := 1/w, 1.0001/(w-wReach)
	cx, cy := x*inverse, y*inverse
	const slack = 2 // for snapping
	rx := p.X.Axis.Along(p.W.Axis, -cx).Abs().Dot(half)*loose + slack
	ry := p.Y.Axis.Along(p.W.Axis, -cy).Abs().Dot(half)*loose + slack
	e := Extent{
		Left: lane.Max(cx-rx, window.Left), Right: lane.Min(cx+rx, window.Right),
		Top: lane.Max(cy-ry, window.Top), Bottom: lane.Min(cy+ry, window.Bottom),
		Nearest: (z + zReach) * loose,
	}
	crossesNear := !(z+zReach < w-wReach)
	if lane.Any(crossesNear) {
		beyond := lane.Min(
			lane.Min(p.reach(p.X, x, w, window.Left, 1, half), p.reach(p.X, x, w, window.Right, -1, half)),
			lane.Min(p.reach(p.Y, y, w, window.Top, 1, half), p.reach(p.Y, y, w, window.Bottom, -1, half)))
		if crossesNear {
			e = window
			e.Nearest = 2
			if !(beyond >= 0 && z-zReach <= w+wReach) {
				e.Right = e.Left - 1
			}
		}
	}
	return e
}

// reach returns how far a box goes to the inner side of a plane through the eye.
func (p *Placed) reach(row Row, value, w, edge, side float32, half Vec) float32 {
	return side*(value-edge*w) + row.Axis.Along(p.W.Axis, -edge).Abs().Dot(half)
}

// ChunkSize is the most clusters that CullClusters takes at once.
const ChunkSize = 64

// Seen lists the clusters that may show in a tile.
type Seen struct {
	First, Count, Rect [ChunkSize + lane.Count]int32
	Nearest            [ChunkSize + lane.Count]float32
	N                  int32
	_                  [15]int32
}

// cullClusters lists those of n Clusters from first that reach the tile and have a face that shows.
//
//kernel:vector
//kernel:double
func cullClusters(t *Tile, p *Placed, g *Geometry, first, n int32) {
	left, top := float32(t.Left), float32(t.Top)
	window := Extent{Left: left, Top: top, Right: left + float32(t.Width<<t.Bits-1), Bottom: top + float32(t.Height<<t.Bits-1)}
	seen, k := &t.Seen, int32(0)
	for packet := range n {
		c := &g.Clusters[first+packet]
		for i := range lane.Each(lane.Count) {
			centre, half := Vec{X: c.X[i], Y: c.Y[i], Z: c.Z[i]}, Vec{X: c.HalfX[i], Y: c.HalfY[i], Z: c.HalfZ[i]}
			e := p.Extent(centre, half, window)
			shows := c.Count[i] > 0 && e.Left <= e.Right && e.Top <= e.Bottom && e.Nearest > t.Floor
			if p.Front != 0 {
				view, axis := centre.Scale(p.EyeW).Sub(p.Eye), Vec{X: c.AxisX[i], Y: c.AxisY[i], Z: c.AxisZ[i]}
				away := view.Dot(axis) - axis.Abs().Dot(half)*p.EyeW
				farthest := view.Abs().Along(half, p.EyeW)
				shows = shows && !(away > 0 && away*away > c.Sine[i]*c.Sine[i]*farthest.Dot(farthest))
			}
			rect := Rect(int32(e.Left-left)>>t.Bits, int32(e.Top-top)>>t.Bits, int32(e.Right-left)>>t.Bits, int32(e.Bottom-top)>>t.Bits)
			if shows {
				seen.First[k], seen.Count[k], seen.Rect[k], seen.Nearest[k] = c.First[i], c.Count[i], rect, e.Nearest
				k++
			}
		}
	}
	seen.N = k
}
