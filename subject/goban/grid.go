package goban

import (
	"image"
	"image/color"
	"strconv"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Sizes of what is drawn on the wood.
const (
	lineWidth  = 1 * mm
	edgeWidth  = 1.5 * mm
	starRadius = 2.1 * mm
	labelGap   = 8.5 * mm // how far lines keep from a label or a shape on an empty point
	inkHeight  = 0.05 * mm
)

// pen adds a straight line to a mesh.
type pen func(m *mesh.Mesh, from, to mgl32.Vec3, width float32)

// A line is about a pixel wide, so samples alone would draw it as a rope. Instead it is a clear strip
// four times as wide, with the line in its texture, which mipmaps blur by just a pixel. The line lies
// off the middle so that it fills one texel of a level, where it would otherwise spread over two.
const stripWidths, widthsBeforeLine = 4, 2

var softInk = sync.OnceValue(func() *scene.Texture {
	const line = 64 // texels
	img := image.NewNRGBA(image.Rect(0, 0, stripWidths*line, 1))
	for x := range img.Rect.Dx() {
		img.SetNRGBA(x, 0, color.NRGBA{255, 255, 255, 0})
		if x/line == widthsBeforeLine {
			img.SetNRGBA(x, 0, color.NRGBA{255, 255, 255, 255})
		}
	}
	return &scene.Texture{Name: "line", Image: img, WrapU: scene.Clamp, WrapV: scene.Clamp}
})

// softStroke is the pen for a material that has softInk.
func softStroke(m *mesh.Mesh, from, to mgl32.Vec3, width float32) {
	shift := leftOf(to.Sub(from)).Mul((stripWidths/2 - widthsBeforeLine - 0.5) * width)
	stroke(m, from.Add(shift), to.Add(shift), stripWidths*width)
	m.UVs = append(m.UVs, mgl32.Vec2{0, 0.5}, mgl32.Vec2{0, 0.5}, mgl32.Vec2{1, 0.5}, mgl32.Vec2{1, 0.5})
}

// gridMesh returns the lines, with a gap round each point that is to be clear.
func gridMesh(l *layout, gaps map[kifu.Point]bool, rule pen) *mesh.Mesh {
	m := &mesh.Mesh{}
	left, right, top, bottom := l.sides()
	// line draws from p in steps of d.
	line := func(p, d kifu.Point, points int, edge bool, start, end side) {
		width := float32(lineWidth)
		if edge {
			width = edgeWidth
		}
		ahead := mgl32.Vec3{float32(d.X), 0, float32(d.Y)}
		beyond := func(s side) mgl32.Vec3 {
			if s.cut {
				return ahead.Mul(cutLineLength - 1*mm)
			}
			return ahead.Mul(edgeWidth / 2)
		}
		draw := func(from, to mgl32.Vec3) {
			if to.Sub(from).Dot(ahead) > 0 {
				rule(m, from, to, width)
			}
		}
		from, at := l.place(p).Sub(beyond(start)), mgl32.Vec3{}
		for range points {
			if at = l.place(p); gaps[p] {
				draw(from, at.Sub(ahead.Mul(labelGap)))
				from = at.Add(ahead.Mul(labelGap))
			}
			p.X, p.Y = p.X+d.X, p.Y+d.Y
		}
		draw(from, at.Add(beyond(end)))
	}
	for y := l.shown.Min.Y; y < l.shown.Max.Y; y++ {
		line(kifu.Point{X: l.shown.Min.X, Y: y}, kifu.Point{X: 1}, l.shown.Dx(), y == 0 || y == l.height-1, left, right)
	}
	for x := l.shown.Min.X; x < l.shown.Max.X; x++ {
		line(kifu.Point{X: x, Y: l.shown.Min.Y}, kifu.Point{Y: 1}, l.shown.Dy(), x == 0 || x == l.width-1, top, bottom)
	}
	return m
}

// starMesh returns the star points that are not in gaps, or nil if there are none.
func starMesh(l *layout, gaps map[kifu.Point]bool) *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, star := range kifu.StarPoints(l.width, l.height) {
		if l.shows(star) && !gaps[star] {
			polygon(m, regular(l.place(star), 24, starRadius)...)
		}
	}
	return unlessEmpty(m)
}

// coordinateMesh returns the letters and numbers round the edge.
func coordinateMesh(l *layout) *mesh.Mesh {
	m := &mesh.Mesh{}
	add := func(s side, text string, x, y int, outX, outZ float32) {
		if s.lettered {
			at := l.place(kifu.Point{X: x, Y: y}).Add(mgl32.Vec3{outX, 0, outZ}.Mul(coordinateOffset))
			write(m, text, at, 9.2*mm, 13*mm, true)
		}
	}
	left, right, top, bottom := l.sides()
	first, last := l.shown.Min, l.shown.Max
	for x := first.X; x < last.X; x++ {
		add(top, kifu.ColumnName(x), x, first.Y, 0, -1)
		add(bottom, kifu.ColumnName(x), x, last.Y-1, 0, 1)
	}
	for y := first.Y; y < last.Y; y++ {
		add(left, strconv.Itoa(l.height-y), first.X, y, -1, 0)
		add(right, strconv.Itoa(l.height-y), last.X-1, y, 1, 0)
	}
	return m
}
