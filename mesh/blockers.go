package mesh

import (
	"cmp"
	"slices"
)

// blockerTree is a k-d tree of a polygon's concave corners, which keeps
// ear clipping from being quadratic on outlines with many thousand sides.
type blockerTree struct {
	corners []*corner
	boxes   [][2]point // a binary heap, whose children halve the corners
}

const blockerLeaf = 16

func (t *blockerTree) build(corners []corner) {
	for i := range corners {
		if corners[i].blocks {
			t.corners = append(t.corners, &corners[i])
		}
	}
	if len(t.corners) > blockerLeaf {
		t.boxes = make([][2]point, 4*(len(t.corners)/blockerLeaf+1))
		t.divide(1, t.corners)
	}
}

func (t *blockerTree) divide(node int, corners []*corner) {
	if len(corners) <= blockerLeaf {
		return
	}
	low, high := corners[0].point, corners[0].point
	for _, c := range corners {
		low, high = point{min(low.x, c.x), min(low.y, c.y)}, point{max(high.x, c.x), max(high.y, c.y)}
	}
	t.boxes[node] = [2]point{low, high}
	if high.x-low.x > high.y-low.y {
		slices.SortFunc(corners, func(a, b *corner) int { return cmp.Compare(a.x, b.x) })
	} else {
		slices.SortFunc(corners, func(a, b *corner) int { return cmp.Compare(a.y, b.y) })
	}
	t.divide(2*node, corners[:len(corners)/2])
	t.divide(2*node+1, corners[len(corners)/2:])
}

// anyInside reports whether a blocking corner lies in or on the triangle, other than at its corners.
func (t *blockerTree) anyInside(triangle *[3]point) bool { return t.search(1, t.corners, triangle) }

func (t *blockerTree) search(node int, corners []*corner, triangle *[3]point) bool {
	if len(corners) > blockerLeaf {
		half := len(corners) / 2
		return overlaps(&t.boxes[node], triangle) &&
			(t.search(2*node, corners[:half], triangle) || t.search(2*node+1, corners[half:], triangle))
	}
	a, b, c := triangle[0], triangle[1], triangle[2]
	for _, k := range corners {
		if p := k.point; k.blocks && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b && p != c {
			return true
		}
	}
	return false
}

func overlaps(box *[2]point, t *[3]point) bool {
	low, high := box[0], box[1]
	if max(t[0].x, t[1].x, t[2].x) < low.x || min(t[0].x, t[1].x, t[2].x) > high.x ||
		max(t[0].y, t[1].y, t[2].y) < low.y || min(t[0].y, t[1].y, t[2].y) > high.y ||
		low == high && slices.Contains(t[:], low) {
		return false
	}
	for k, a := range t {
		b, leftmost := t[(k+1)%3], low
		if b.x > a.x {
			leftmost.y = high.y
		}
		if b.y < a.y {
			leftmost.x = high.x
		}
		if turn(a, b, leftmost) < 0 {
			return false
		}
	}
	return true
}
