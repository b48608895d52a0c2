package goban

import (
	"slices"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/mesh"
)

// Lines, letters and marks are thin meshes, which stay sharp at any size. They are built facing +Y.

// polygon adds a convex shape, whose corners run anticlockwise as seen from above.
func polygon(m *mesh.Mesh, corners ...mgl32.Vec3) {
	first := uint32(len(m.Positions))
	for i, p := range corners {
		m.Positions, m.Normals = append(m.Positions, p), append(m.Normals, mgl32.Vec3{0, 1, 0})
		if i >= 2 {
			m.Indices = append(m.Indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// stroke adds a straight line with square ends.
func stroke(m *mesh.Mesh, from, to mgl32.Vec3, width float32) {
	left := leftOf(to.Sub(from)).Mul(width / 2)
	polygon(m, from.Sub(left), to.Sub(left), to.Add(left), from.Add(left))
}

// leftOf returns the unit vector to the left of a level direction.
func leftOf(ahead mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{ahead.Z(), 0, -ahead.X()}.Normalize() }

func unlessEmpty(m *mesh.Mesh) *mesh.Mesh {
	if m.Triangles() == 0 {
		return nil
	}
	return m
}

// regular returns the corners of a regular polygon that stands on a side.
func regular(centre mgl32.Vec3, sides int, radius float32) []mgl32.Vec3 {
	corners := make([]mgl32.Vec3, sides)
	for i := range corners {
		sin, cos := math32.Sincos(math32.Pi * float32(2*i+1) / float32(sides))
		corners[i] = centre.Add(mgl32.Vec3{radius * sin, 0, radius * cos})
	}
	return corners
}

// outline adds the edge of a regular polygon.
func outline(m *mesh.Mesh, sides int, radius, width float32) {
	outer := regular(mgl32.Vec3{}, sides, radius)
	inner := regular(mgl32.Vec3{}, sides, radius-width/math32.Cos(math32.Pi/float32(sides)))
	for i := range sides {
		next := (i + 1) % sides
		polygon(m, outer[i], outer[next], inner[next], inner[i])
	}
}

// write adds text with the given size of em, made narrower and smaller if it would be wider than width.
func write(m *mesh.Mesh, text string, centre mgl32.Vec3, size, width float32, bold bool) {
	letters := font.Mesh(text, bold)
	if letters.Triangles() == 0 {
		return
	}
	const narrowest = 0.8
	across := min(size, width/letters.Bounds().Size().X())
	up := min(size, across/narrowest)
	for _, i := range letters.Indices {
		m.Indices = append(m.Indices, uint32(len(m.Positions))+i)
	}
	for _, p := range letters.Positions {
		m.Positions = append(m.Positions, centre.Add(mgl32.Vec3{across * p.X(), 0, -up * p.Y()}))
		m.Normals = append(m.Normals, mgl32.Vec3{0, 1, 0})
	}
}

// markMesh returns a mark about the origin, at a size that suits a stone.
func markMesh(shape kifu.Shape, text string) *mesh.Mesh {
	const pen, longestLabel = 1.5 * mm, 12
	m := &mesh.Mesh{}
	var centre mgl32.Vec3
	switch shape {
	case kifu.Triangle:
		outline(m, 3, 8.4*mm, pen)
	case kifu.Square:
		outline(m, 4, 7.8*mm, pen)
	case kifu.Circle:
		outline(m, 32, 6.2*mm, pen)
	case kifu.Cross:
		corners := regular(centre, 4, 6.8*mm)
		stroke(m, corners[0], corners[2], 1.1*pen)
		stroke(m, corners[1], corners[3], 1.1*pen)
	case kifu.Selected:
		polygon(m, regular(centre, 4, 7*mm)...)
	case kifu.BlackTerritory, kifu.WhiteTerritory:
		polygon(m, regular(centre, 4, 5.2*mm)...)
	case dot:
		polygon(m, regular(centre, 24, 3.4*mm)...)
	default:
		if chars := []rune(text); len(chars) > longestLabel {
			text = string(chars[:longestLabel-1]) + "…"
		}
		write(m, text, centre, 13*mm, 16.6*mm, true)
	}
	return m
}

// drape lays a flat mesh over a stone. It halves long edges first, so that none cuts into the dome.
func drape(flat *mesh.Mesh, top func(r float32) (under, top float32)) *mesh.Mesh {
	const longest, clearance = 3 * mm, 0.12 * mm
	m := &mesh.Mesh{}
	var add func(c [3]mgl32.Vec3)
	add = func(c [3]mgl32.Vec3) {
		length := func(i int) float32 { return c[(i+1)%3].Sub(c[i]).Len() }
		if most := max(length(0), length(1), length(2)); most > longest {
			i := slices.Index([]float32{length(0), length(1), length(2)}, most)
			a, b, opposite := c[i], c[(i+1)%3], c[(i+2)%3]
			middle := a.Add(b).Mul(0.5)
			add([3]mgl32.Vec3{a, middle, opposite})
			add([3]mgl32.Vec3{middle, b, opposite})
			return
		}
		for i := range c {
			_, height := top(c[i].Len())
			c[i][1] = height + clearance
		}
		polygon(m, c[:]...)
	}
	for t := range flat.Triangles() {
		a, b, c := flat.Corners(t)
		add([3]mgl32.Vec3{a, b, c})
	}
	return m
}

// arrow adds a line, with a head if it is asked for.
func arrow(m *mesh.Mesh, from, to mgl32.Vec3, head bool) {
	const width, headLength = 2 * mm, 10 * mm
	if from == to {
		return
	}
	if head {
		ahead := to.Sub(from).Normalize()
		tip, left := to, leftOf(ahead).Mul(0.42*headLength)
		to = to.Sub(ahead.Mul(headLength))
		polygon(m, to.Sub(left), tip, to.Add(left))
	}
	stroke(m, from, to, width)
}

// rise returns the height of a circle above its centre, at a distance x from it.
func rise(radius, x float32) float32 { return math32.Sqrt(max(0, radius*radius-x*x)) }
