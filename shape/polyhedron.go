package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Base is the solid from which a sphere is divided.
type Base uint8

// The bases.
const (
	Icosahedron Base = iota
	Octahedron
	Tetrahedron
)

func (b Base) faces() int { return [...]int{20, 8, 4}[b] }

// solid returns unit vertices and counter-clockwise faces. The poles lie at vertices or at the
// middles of edges, so that a picture's top and bottom rows have a vertex to gather at.
func (b Base) solid() (vertices []mgl64.Vec3, faces [][3]int) {
	switch b {
	case Tetrahedron:
		y, r := math.Sqrt(1.0/3), math.Sqrt(2.0/3)
		return []mgl64.Vec3{{r, y, 0}, {-r, y, 0}, {0, -y, r}, {0, -y, -r}}, [][3]int{{0, 1, 2}, {1, 0, 3}, {2, 3, 0}, {3, 2, 1}}
	case Octahedron:
		for i := range 4 {
			faces = append(faces, [3]int{0, 1 + i, 1 + (i+1)%4}, [3]int{5, 1 + (i+1)%4, 1 + i})
		}
		return []mgl64.Vec3{{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, -1, 0}}, faces
	}
	// The top, an upper and a lower ring of five, and the bottom.
	vertices = make([]mgl64.Vec3, 12)
	vertices[0], vertices[11] = mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, -1, 0}
	y := 1 / math.Sqrt(5)
	for i := range 5 {
		upper, lower, nextUpper, nextLower := 1+i, 6+i, 1+(i+1)%5, 6+(i+1)%5
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 5)
		vertices[upper] = mgl64.Vec3{-2 * y * sin, y, -2 * y * cos}
		vertices[6+(i+2)%5] = vertices[upper].Mul(-1)
		faces = append(faces, [3]int{0, upper, nextUpper}, [3]int{upper, lower, nextUpper},
			[3]int{nextUpper, lower, nextLower}, [3]int{lower, 11, nextLower})
	}
	return vertices, faces
}

// A face divided n times is a triangular grid. Row i, from 0 at the first corner, has i+1 points,
// which run from the side of the second corner to that of the third.
func gridIndex(i, j int) int { return i*(i+1)/2 + j }

// appendTriangularGrid appends the n² triangles of a grid whose points have the given vertex numbers.
func appendTriangularGrid(indices, ids []uint32, n int) []uint32 {
	for i := range n {
		upper, lower := ids[gridIndex(i, 0):], ids[gridIndex(i+1, 0):]
		indices = append(indices, upper[0], lower[0], lower[1])
		for j := 1; j <= i; j++ {
			indices = append(indices, upper[j-1], lower[j], upper[j], upper[j], lower[j], lower[j+1])
		}
	}
	return indices
}

// placement fills a face's grid of n rows with unit vectors, given its three corners.
type placement func(grid []mgl64.Vec3, n int, a, b, c mgl64.Vec3)

// byMidpoints halves every edge again and again. n is a power of 2.
func byMidpoints(grid []mgl64.Vec3, n int, a, b, c mgl64.Vec3) {
	grid[0], grid[gridIndex(n, 0)], grid[gridIndex(n, n)] = a, b, c
	middle := func(at int, p, q *mgl64.Vec3) { setUnit(&grid[at], p[0]+q[0], p[1]+q[1], p[2]+q[2]) }
	for step := n; step > 1; step /= 2 {
		half := step / 2
		for i := 0; i < n; i += step {
			for j := 0; j <= i; j += step {
				top, left, right := &grid[gridIndex(i, j)], &grid[gridIndex(i+step, j)], &grid[gridIndex(i+step, j+step)]
				middle(gridIndex(i+half, j), top, left)
				middle(gridIndex(i+half, j+half), top, right)
				middle(gridIndex(i+step, j+half), left, right)
			}
		}
	}
}

// evenly weights each corner by a sine of its barycentric coordinate, which widens the cells near
// the corners that plain projection would squeeze. The angles give the least greatest error.
func evenly(base Base, n int) placement {
	angle := [...]float64{1.25, 1.75, 2.2}[base]
	weights := make([]float64, n+1)
	for k := range weights {
		weights[k] = math.Sin(angle * float64(k) / float64(n))
	}
	return func(grid []mgl64.Vec3, n int, a, b, c mgl64.Vec3) {
		for i := range n + 1 {
			for j := range i + 1 {
				u, v, w := weights[n-i], weights[i-j], weights[j]
				setUnit(&grid[gridIndex(i, j)], u*a[0]+v*b[0]+w*c[0], u*a[1]+v*b[1]+w*c[1], u*a[2]+v*b[2]+w*c[2])
			}
		}
	}
}

func setUnit(v *mgl64.Vec3, x, y, z float64) {
	scale := 1 / math.Sqrt(x*x+y*y+z*z)
	v[0], v[1], v[2] = x*scale, y*scale, z*scale
}

func (g *globe) addPolyhedron(base Base, n int, place placement) {
	vertices, faces := base.solid()
	grid, ids := make([]mgl64.Vec3, gridIndex(n+1, 0)), make([]uint32, gridIndex(n+1, 0))
	for _, f := range faces {
		place(grid, n, vertices[f[0]], vertices[f[1]], vertices[f[2]])
		for i := range n + 1 {
			for j := range i + 1 {
				at := gridIndex(i, j)
				switch {
				case j == 0:
					ids[at] = g.shared(edgePoint(f[0], f[1], i, n), &grid[at])
				case j == i:
					ids[at] = g.shared(edgePoint(f[0], f[2], i, n), &grid[at])
				case i == n:
					ids[at] = g.shared(edgePoint(f[1], f[2], j, n), &grid[at])
				default:
					ids[at] = g.add(&grid[at])
				}
			}
		}
		g.Indices = appendTriangularGrid(g.Indices, ids, n)
	}
}

// edgePoint names the point k steps of n from vertex a to vertex b, alike from either face.
func edgePoint(a, b, k, n int) [3]int {
	switch {
	case k == 0:
		return [3]int{a, a, 0}
	case k == n:
		return [3]int{b, b, 0}
	case a > b:
		return [3]int{b, a, n - k}
	}
	return [3]int{a, b, k}
}

func (g *globe) addCube(n int) {
	warped := make([]float64, n+1) // equal angles, seen from the centre
	for k := range warped {
		warped[k] = math.Tan(math.Pi / 4 * float64(2*k-n) / float64(n))
	}
	turn := mgl64.Ident3()
	if n%2 == 1 && n > 1 { // no face has a vertex at its centre, so a corner is the pole
		turn = mgl64.QuatBetweenVectors(mgl64.Vec3{1, 1, 1}, mgl64.Vec3{0, 1, 0}).Mat4().Mat3()
	}
	ids := make([]uint32, (n+1)*(n+1))
	for face := range 6 {
		axis, side := face%3, face/3
		u, v := (axis+2-side)%3, (axis+1+side)%3
		for i := range n + 1 {
			for j := range n + 1 {
				var cell [3]int
				cell[axis], cell[u], cell[v] = side*n, i, j
				p := turn.Mul3x1(mgl64.Vec3{warped[cell[0]], warped[cell[1]], warped[cell[2]]})
				setUnit(&p, p[0], p[1], p[2])
				if i%n == 0 || j%n == 0 {
					ids[i*(n+1)+j] = g.shared(cell, &p)
				} else {
					ids[i*(n+1)+j] = g.add(&p)
				}
			}
		}
		for i := range n {
			for j := range n {
				a, b, c, d := ids[i*(n+1)+j], ids[(i+1)*(n+1)+j], ids[(i+1)*(n+1)+j+1], ids[i*(n+1)+j+1]
				if (2*i < n) != (2*j < n) { // the short diagonal points at the nearest corner
					a, b, c, d = b, c, d, a
				}
				g.Indices = append(g.Indices, a, b, c, a, c, d)
			}
		}
	}
}
