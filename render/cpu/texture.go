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

// mipmapper fills textures, a level at a time.
type mipmapper struct {
	*shade.Texture
	from  *scene.Texture
	parts *texelParts
	level int
	crew  *spread.Crew
	task  spread.Task[mipmapper]

	alphas             []uint8       // laid out as Colour
	rows               []textureRow  // for each worker
	ones, zeros, holes atomic.Uint32 // the bits that some texel of the first level has, or lacks
}

type textureRow struct {
	bytes     []byte
	shrinking fragment.Shrinking
}

// set lays out a picture and its mipmaps, in the memory that t already has if that is enough.
func (m *mipmapper) set(t *shade.Texture, from *scene.Texture, srgb bool, crew *spread.Crew) {
	revised := t.Levels[0].Stride != 0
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

	if m.Texture, m.from, m.parts, m.crew = t, from, linearParts(), crew; srgb {
		m.parts = srgbParts()
	}
	m.alphas, m.rows = frame.Resized(m.alphas, texels+lane.Count), frame.Resized(m.rows, crew.Size())
	m.eachRow(0, 0, (*mipmapper).read)
	if m.holes.Swap(0) != 0 {
		t.Alpha = frame.Resized(t.Alpha, texels)
	}
	if m.ones.Swap(0)&m.zeros.Swap(0) == 0 {
		t.Constant, t.Colour = shade.Unpacked(t.AddColour(lane.Vec{}, shade.Tap{At: t.Levels[0].Stride + 1}, 1)), t.Colour[:0]
	}
	for level := range top + 1 {
		if level > 0 {
			m.eachRow(level, 0, (*mipmapper).shrink)
		}
		if len(t.Colour) > 0 {
			border(t.Colour[t.Levels[level].Start:], t, t.Levels[level])
		}
		if len(t.Alpha) > 0 {
			border(m.alphas[t.Levels[level].Start:], t, t.Levels[level])
			m.eachRow(level, 1, (*mipmapper).packAlphas)
		}
	}
	if m.Texture, m.from = nil, nil; !revised { // room is kept only for a picture that changes
		if m.alphas, m.rows = nil, nil; len(t.Colour) == 0 {
			t.Colour = nil
		}
	}
}

// eachRow shares a level's rows, and some more, among the crew.
func (m *mipmapper) eachRow(level, more int, step func(m *mipmapper, worker, from, to int)) {
	l := m.Levels[level]
	m.level = level
	m.task.Run(m.crew, m, int(l.Height)+more, 1+(1<<15)/int(l.Stride), step)
}

// read fills rows of the first level.
func (m *mipmapper) read(worker, y, end int) {
	l, width, parts, room := m.Levels[0], int(m.Levels[0].Width), m.parts, &m.rows[worker].bytes
	*room = frame.Resized(*room, 4*width)
	some, all, alpha := uint32(0), ^uint32(0), uint8(255)
	for ; y < end; y++ {
		row, at := frame.Row(m.from.Image, y, *room), (y+1)*int(l.Stride)+1
		colours, alphas := m.Colour[at:][:width], m.alphas[at:][:width]
		for x := range colours {
			p := row[4*x:][:4]
			texel := parts[0][p[0]] | parts[1][p[1]] | parts[2][p[2]]
			colours[x], alphas[x] = texel, p[3]
			some, all, alpha = some|texel, all&texel, alpha&p[3]
		}
	}
	m.ones.Or(some)
	m.zeros.Or(^all)
	m.holes.Or(uint32(^alpha))
}

func (m *mipmapper) shrink(worker, y, end int) {
	l, s := m.Levels[m.level], &m.rows[worker].shrinking
	*s = fragment.Shrinking{Texture: m.Texture, Level: int32(m.level), Alpha: frame.Resized(s.Alpha, int(l.Width)+lane.Count)}
	for ; y < end; y++ {
		s.Row = int32(y)
		fragment.Shrink(s)
		for x, at := 0, int(l.Start)+(y+1)*int(l.Stride)+1; x < int(l.Width) && len(m.Alpha) > 0; x++ {
			m.alphas[at+x] = uint8(s.Alpha[x])
		}
	}
}

func (m *mipmapper) packAlphas(_, y, end int) {
	a, start, stride := m.alphas, int(m.Levels[m.level].Start), int(m.Levels[m.level].Stride)
	for at := start + y*stride; at < start+end*stride; at++ {
		m.Alpha[at] = uint32(a[at]) | uint32(a[at+1])<<8 | uint32(a[at+stride])<<16 | uint32(a[at+stride+1])<<24
	}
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
