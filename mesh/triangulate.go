package mesh

import "math"

// Triangulate appends the n−2 triangles of a polygon whose n corners are vertices of m, and marks
// its Diagonals. The polygon may be concave, not quite flat, or have holes that are joined to its
// outline by an edge walked both ways. One that crosses itself still gives n−2 triangles.
func (m *Mesh) Triangulate(polygon []uint32) {
	n := len(polygon)
	if n < 3 {
		return
	}
	if n > 3 && len(m.Diagonals) < m.Triangles() {
		m.Diagonals = make([]uint8, m.Triangles(), cap(m.Indices)/3)
	}
	if n > 3 {
		if normal := m.polygonNormal(polygon); !m.convex(polygon, normal) {
			newEarClipper(m, polygon, normal).clip()
			return
		}
	}
	for i := 2; i < n; i++ {
		m.addPiece(polygon, 0, i-1, i)
	}
}

// addPiece appends the triangle between three of a polygon's corners.
func (m *Mesh) addPiece(polygon []uint32, a, b, c int) {
	m.Indices = append(m.Indices, polygon[a], polygon[b], polygon[c])
	if len(polygon) == 3 && len(m.Diagonals) == 0 {
		return
	}
	inside := func(from, to int) uint8 {
		if to == from+1 || to == from+1-len(polygon) {
			return 0
		}
		return 1
	}
	m.Diagonals = append(m.Diagonals, inside(a, b)|inside(b, c)<<1|inside(c, a)<<2)
}

func (m *Mesh) polygonNormal(polygon []uint32) (sum vector) {
	origin := wide(&m.Positions[polygon[0]])
	var last vector
	for _, v := range polygon[1:] {
		next := wide(&m.Positions[v]).sub(origin)
		sum, last = sum.add(last.cross(next)), next
	}
	return sum
}

func (m *Mesh) convex(polygon []uint32, normal vector) bool {
	at := wide(&m.Positions[polygon[len(polygon)-1]])
	edge := at.sub(wide(&m.Positions[polygon[len(polygon)-2]]))
	for _, v := range polygon {
		p := wide(&m.Positions[v])
		next := p.sub(at)
		if !(edge.cross(next).dot(normal) > 0) {
			return false
		}
		at, edge = p, next
	}
	return true
}

type point struct{ x, y float64 }

// turn is positive where a, b, c turn left.
func turn(a, b, c point) float64 {
	return float64((b.x-a.x)*(c.y-a.y)) - float64((b.y-a.y)*(c.x-a.x)) // unfused, so that a line gives 0
}

type corner struct {
	point
	previous, next int
	blocks         bool // it is still there and not convex, so no ear may hold it
}

// earClipper cuts off one convex corner after another (Meisters 1975).
type earClipper struct {
	mesh     *Mesh
	polygon  []uint32
	corners  []corner
	blockers blockerTree
}

func newEarClipper(m *Mesh, polygon []uint32, normal vector) *earClipper {
	// Dropping the normal's longest axis keeps coordinates exact, and so straight lines straight.
	u, v, longest := 0, 1, normal.z
	if math.Abs(normal.x) > math.Abs(longest) {
		u, v, longest = 1, 2, normal.x
	}
	if math.Abs(normal.y) > math.Abs(longest) {
		u, v, longest = 2, 0, normal.y
	}
	if longest < 0 {
		u, v = v, u
	}
	n := len(polygon)
	e := &earClipper{mesh: m, polygon: polygon, corners: make([]corner, n)}
	for i, vertex := range polygon {
		p := m.Positions[vertex]
		e.corners[i] = corner{point: point{float64(p[u]), float64(p[v])}, previous: (i + n - 1) % n, next: (i + 1) % n}
	}
	for i := range e.corners {
		e.corners[i].blocks = e.turnAt(i) <= 0
	}
	e.blockers.build(e.corners)
	return e
}

func (e *earClipper) turnAt(i int) float64 {
	c := &e.corners[i]
	return turn(e.corners[c.previous].point, c.point, e.corners[c.next].point)
}

func (e *earClipper) clip() {
	// Only a corner whose neighbour was cut can become an ear, so only those are tried again.
	// Trying them last keeps triangles small, and their searches short.
	queue := make([]int, len(e.corners), 3*len(e.corners))
	for i := range queue {
		queue[i] = i
	}
	waiting := make([]int, len(e.corners)) // the place in the queue that counts, for each corner
	copy(waiting, queue)
	left, last := len(e.corners), 0
	cut := func(i int) {
		c := &e.corners[i]
		e.mesh.addPiece(e.polygon, c.previous, i, c.next)
		e.corners[c.previous].next, e.corners[c.next].previous = c.next, c.previous
		c.blocks, waiting[i] = false, -1
		for _, k := range [...]int{c.previous, c.next} {
			e.corners[k].blocks = e.corners[k].blocks && e.turnAt(k) <= 0
			waiting[k], queue = len(queue), append(queue, k)
		}
		left, last = left-1, c.next
	}
	retries := 8 // whole rounds, for corners that a bridge or a touching outline held back
	for at := 0; left > 3; {
		switch {
		case at < len(queue):
			if i := queue[at]; waiting[i] == at && e.isEar(i) {
				cut(i)
			}
			at++
		case retries > 0:
			retries--
			for range left {
				waiting[last], queue = len(queue), append(queue, last)
				last = e.corners[last].next
			}
		default: // the outline crosses itself, or is a line
			for tries := min(left, 32); tries > 0 && e.turnAt(last) < 0; tries-- {
				last = e.corners[last].next
			}
			cut(last)
		}
	}
	e.mesh.addPiece(e.polygon, e.corners[last].previous, last, e.corners[last].next)
}

func (e *earClipper) isEar(i int) bool {
	tip := &e.corners[i]
	a, b, c := e.corners[tip.previous].point, tip.point, e.corners[tip.next].point
	if t := turn(a, b, c); t != 0 {
		return t > 0 && !e.blockers.anyInside(&[3]point{a, b, c})
	}
	// A repeated corner or a spike encloses nothing, and would confuse its neighbours.
	return (a.x-b.x)*(c.x-b.x)+(a.y-b.y)*(c.y-b.y) >= 0
}
