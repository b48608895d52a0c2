package cpu

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/scene"
)

// texelParts gives, for each channel and each byte, its part of a texel.
type texelParts [3][256]uint32

func partsFor(decode func(x float64) float64) func() *texelParts {
	return sync.OnceValue(func() *texelParts {
		var parts texelParts
		for i := range 256 {
			x := float32(decode(float64(i) / 255))
			parts[0][i], parts[1][i], parts[2][i] = shade.PackTexel(lane.Vec{X: x}), shade.PackTexel(lane.Vec{Y: x}), shade.PackTexel(lane.Vec{Z: x})
		}
		return &parts
	})
}

var (
	linearParts = partsFor(math.Abs)
	srgbParts   = partsFor(func(x float64) float64 {
		linear, _, _ := colorful.Color{R: x}.LinearRgb()
		return linear
	})
)

// mipmapper fills a texture, a level at a time.
type mipmapper struct {
	*shade.Texture
	alphas []uint8 // laid out as Colour
	crew   *spread.Crew
}

// setTexture lays out a picture and its mipmaps, in the memory that t already has if that is enough.
func setTexture(t *shade.Texture, from *scene.Texture, srgb bool, crew *spread.Crew) {
	*t = shade.Texture{WrapU: int32(from.WrapU), WrapV: int32(from.WrapV), Nearest: from.Nearest, Colour: t.Colour, Alpha: t.Alpha[:0]}
	size, texels, top := from.Image.Bounds().Size(), 0, 0
	for ; ; top++ {
		t.Levels[top] = shade.Level{Start: int32(texels), Stride: int32(size.X + 2), Width: float32(size.X), Height: float32(size.Y)}
		texels += (size.X + 2) * (size.Y + 2)
		if from.NoMipmaps || size.X*size.Y == 1 {
			break
		}
		size.X, size.Y = max(size.X/2, 1), max(size.Y/2, 1)
	}
	t.TopLevel, t.Levels[top+1] = float32(top), t.Levels[top]
	t.Colour = frame.Resized(t.Colour, texels+lane.Count)

	parts := linearParts()
	if srgb {
		parts = srgbParts()
	}
	m := mipmapper{t, make([]uint8, texels+lane.Count), crew}
	varied, sheer := m.read(from, parts)
	if sheer {
		t.Alpha = frame.Resized(t.Alpha, texels)
	}
	if !varied {
		t.Constant, t.Colour = shade.Unpacked(t.AddColour(lane.Vec{}, shade.Tap{At: t.Levels[0].Stride + 1}, 1)), nil
	}
	for level := range top + 1 {
		if level > 0 {
			m.shrink(level)
		}
		m.finish(t.Levels[level])
	}
}

// eachRow shares a level's rows among the crew.
func (m *mipmapper) eachRow(l shade.Level, rows int, job func(from, to int)) {
	atOnce := 1 + (1<<15)/int(l.Stride)
	m.crew.Run(spread.Pieces(rows, atOnce), func(_, piece int) { job(spread.Piece(piece, rows, atOnce)) })
}

// read fills the first level, and reports whether its colours differ and whether any alpha is below 1.
func (m *mipmapper) read(from *scene.Texture, parts *texelParts) (varied, sheer bool) {
	l, width := m.Levels[0], int(m.Levels[0].Width)
	var ones, zeros, holes atomic.Uint32 // the bits that some texel has, or lacks
	m.eachRow(l, int(l.Height), func(y, end int) {
		room, some, all, alpha := make([]byte, 4*width), uint32(0), ^uint32(0), uint8(255)
		for ; y < end; y++ {
			row, at := frame.Row(from.Image, y, room), (y+1)*int(l.Stride)+1
			colours, alphas := m.Colour[at:][:width], m.alphas[at:][:width]
			for x := range colours {
				p := row[4*x:][:4]
				texel := parts[0][p[0]] | parts[1][p[1]] | parts[2][p[2]]
				colours[x], alphas[x] = texel, p[3]
				some, all, alpha = some|texel, all&texel, alpha&p[3]
			}
		}
		ones.Or(some)
		zeros.Or(^all)
		holes.Or(uint32(^alpha))
	})
	return ones.Load()&zeros.Load() != 0, holes.Load() != 0
}

func (m *mipmapper) shrink(level int) {
	l := m.Levels[level]
	m.eachRow(l, int(l.Height), func(y, end int) {
		s := fragment.Shrinking{Texture: m.Texture, Level: int32(level), Alpha: make([]uint32, int(l.Width)+lane.Count)}
		for ; y < end; y++ {
			s.Row = int32(y)
			fragment.Shrink(&s)
			for x, at := 0, int(l.Start)+(y+1)*int(l.Stride)+1; x < int(l.Width) && len(m.Alpha) > 0; x++ {
				m.alphas[at+x] = uint8(s.Alpha[x])
			}
		}
	})
}

// finish gives a level its border, and packs its alphas.
func (m *mipmapper) finish(l shade.Level) {
	if len(m.Colour) > 0 {
		border(m.Colour[l.Start:], m.Texture, l)
	}
	if len(m.Alpha) == 0 {
		return
	}
	border(m.alphas[l.Start:], m.Texture, l)
	a, stride := m.alphas, int(l.Stride)
	m.eachRow(l, int(l.Height)+1, func(y, end int) {
		for at := int(l.Start) + y*stride; at < int(l.Start)+end*stride; at++ {
			m.Alpha[at] = uint32(a[at]) | uint32(a[at+1])<<8 | uint32(a[at+stride])<<16 | uint32(a[at+stride+1])<<24
		}
	})
}

func border[T any](texels []T, t *shade.Texture, l shade.Level) {
	width, height, stride := int(l.Width), int(l.Height), int(l.Stride)
	left, right, top, bottom := 1, width, 1, height
	if scene.Wrap(t.WrapU) == scene.Repeat {
		left, right = right, left
	}
	if scene.Wrap(t.WrapV) == scene.Repeat {
		top, bottom = bottom, top
	}
	for y := 1; y <= height; y++ {
		row := texels[y*stride:]
		row[0], row[width+1] = row[left], row[right]
	}
	copy(texels[:stride], texels[top*stride:])
	copy(texels[(height+1)*stride:][:stride], texels[bottom*stride:])
}
