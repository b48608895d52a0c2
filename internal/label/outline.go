package label

import (
	"cmp"
	"slices"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/yunzi3d/yunzi/mesh"
)

// flatness is how far a glyph's straight pieces may stray from its curves, in ems.
const flatness = 0.003

func inEms(p fixed.Point26_6) point {
	return point{float32(p.X) / unitsPerEm, float32(p.Y) / unitsPerEm}
}

func flatten(segments sfnt.Segments) [][]point {
	var contours [][]point
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, []point{inEms(s.Args[0])})
		} else if n := len(contours); n > 0 {
			contour := contours[n-1]
			controls := []point{contour[len(contour)-1]}
			for _, p := range s.Args[:s.Op] { // an operation's number is its degree
				controls = append(controls, inEms(p))
			}
			contours[n-1] = appendBezier(contour, controls)
		}
	}
	return contours
}

// appendBezier adds all but the first point of a curve, in as many steps as Wang's formula asks for.
func appendBezier(contour, controls []point) []point {
	var bend float32
	for i := 2; i < len(controls); i++ {
		a, b, c := controls[i-2], controls[i-1], controls[i]
		bend = max(bend, math32.Hypot(a.x-2*b.x+c.x, a.y-2*b.y+c.y))
	}
	degree := len(controls) - 1
	steps := int(math32.Ceil(math32.Sqrt(float32(degree*(degree-1)) * bend / (8 * flatness))))
	for step := 1; step < steps; step++ {
		t := float32(step) / float32(steps)
		var p [4]point
		for n := copy(p[:], controls) - 1; n > 0; n-- {
			for i := range n {
				p[i] = point{p[i].x + t*(p[i+1].x-p[i].x), p[i].y + t*(p[i+1].y-p[i].y)}
			}
		}
		contour = append(contour, p[0])
	}
	return append(contour, controls[degree])
}

// capHeight is the height of capitals and digits, in ems.
const capHeight = 0.73

// Mesh returns one line of text as flat triangles that face +Z, one unit to the em. The origin is
// midway along the line, and midway up its capitals.
func (f *Font) Mesh(text string, bold bool) *mesh.Mesh {
	m := &mesh.Mesh{}
	x := -f.Width(text, Style{Size: 1, Bold: bold}) / 2
	for _, char := range printable(text) {
		g := f.glyph(char, bold)
		trapezoids(g.contours, func(corners [4]point) {
			first := uint32(len(m.Positions))
			for _, p := range corners {
				m.Positions = append(m.Positions, mgl32.Vec3{x + p.x, -p.y - capHeight/2, 0})
				m.Normals = append(m.Normals, mgl32.Vec3{0, 0, 1})
			}
			if corners[1] != corners[2] {
				m.Indices = append(m.Indices, first, first+1, first+2)
			}
			if corners[0] != corners[3] {
				m.Indices = append(m.Indices, first, first+2, first+3)
			}
		})
		x += g.advance
	}
	return m
}

// edge is a piece of a contour that is not level.
type edge struct {
	top, bottom point
	winding     int
}

func (e *edge) at(y float32) point {
	if y == e.bottom.y {
		return e.bottom
	}
	return point{e.top.x + (e.bottom.x-e.top.x)*(y-e.top.y)/(e.bottom.y-e.top.y), y}
}

// trapezoids cuts what the contours enclose, by the non-zero rule, into pieces with level tops and
// bottoms. Holes and overlapping strokes need no special care. Corners start at the top left and go down.
func trapezoids(contours [][]point, emit func([4]point)) {
	var edges []*edge
	var levels []float32
	for _, contour := range contours {
		for i, a := range contour {
			levels = append(levels, a.y)
			if b := contour[(i+1)%len(contour)]; a.y < b.y {
				edges = append(edges, &edge{a, b, 1})
			} else if a.y > b.y {
				edges = append(edges, &edge{b, a, -1})
			}
		}
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)

	// A span stays open for as long as the same two edges bound it.
	type span struct {
		left, right *edge
		top         float32
	}
	var open []span
	for i, y := range levels {
		middle := (y + levels[min(i+1, len(levels)-1)]) / 2
		crossing := slices.DeleteFunc(slices.Clone(edges), func(e *edge) bool { return e.top.y > y || e.bottom.y <= y })
		slices.SortFunc(crossing, func(a, b *edge) int { return cmp.Compare(a.at(middle).x, b.at(middle).x) })
		var next []span
		var left *edge
		winding := 0
		for _, e := range crossing {
			if winding == 0 {
				left = e
			}
			if winding += e.winding; winding != 0 {
				continue
			}
			s := span{left, e, y}
			if k := slices.IndexFunc(open, func(o span) bool { return o.left == s.left && o.right == s.right }); k >= 0 {
				s = open[k]
				open = slices.Delete(open, k, k+1)
			}
			next = append(next, s)
		}
		for _, s := range open {
			emit([4]point{s.left.at(s.top), s.left.at(y), s.right.at(y), s.right.at(s.top)})
		}
		open = next
	}
}
