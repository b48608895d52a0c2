package film

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
)

// A GIF's delays are hundredths of a second.
const (
	shortestDelay = 2 // browsers show anything shorter for a tenth of a second
	longestDelay  = math.MaxUint16
)

// clearIndex is the palette entry that leaves a pixel as it was.
const clearIndex = 0

// gifEncoder writes only the pixels whose source has visibly changed, with a palette made for just
// those. So dithering never stirs in a still area, and a colour that comes late is still right.
//
// One frame is held back: its delay and its disposal depend on the frames after it.
type gifEncoder struct {
	name    string
	file    *atomicfile.File
	out     *bufio.Writer
	options Options

	frames      int
	startsClear bool // the first frame has transparent pixels
	screen

	indices   *image.Gray // of the held frame, and clearIndex outside its area
	area      image.Rectangle
	heldSince int64

	quantiser quantiser
	lzw       lzw.Writer
	packed    bytes.Buffer
}

func newGIF(name string, o Options) (*gifEncoder, error) {
	file, err := atomicfile.Create(name)
	if err != nil {
		return nil, err
	}
	return &gifEncoder{name: name, file: file, out: bufio.NewWriterSize(file, 64<<10), options: o}, nil
}

// time returns when a frame begins. Rounding each time, not each delay, keeps the total exact.
func (g *gifEncoder) time(frame int) int64 {
	return int64(math.Round(float64(frame) * 100 / g.options.fps()))
}

func (g *gifEncoder) encode(_ context.Context, _ int, img *image.RGBA) error {
	now, first := g.time(g.frames), g.frames == 0
	g.frames++
	if !first && now-g.heldSince < shortestDelay {
		return nil
	}
	transparent := cutOut(img)
	if first {
		if err := g.begin(img.Rect); err != nil {
			return err
		}
		g.startsClear = transparent
	}
	area, uncovered := g.compare(img, g.options)
	if first {
		area = img.Rect
	} else {
		if area.Empty() && g.time(g.frames)-g.heldSince <= longestDelay {
			return nil
		}
		if err := g.writeHeld(now, uncovered); err != nil {
			return err
		}
		if !uncovered.Empty() {
			area, _ = g.compare(img, g.options)
		}
	}
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	g.area, g.heldSince = area, now
	g.quantiser.quantise(g.indices, img, g.changed)
	g.draw(img)
	return nil
}

// cutOut makes each pixel opaque or zero, as a GIF's are, and reports whether any is zero.
func cutOut(img *image.RGBA) (transparent bool) {
	const darkestShadow = 240 // as alpha; a shadow is dropped, or it would become a black blot
	if isOpaque(img) {
		return false
	}
	for i := 0; i < len(img.Pix); i += 4 {
		switch p := img.Pix[i : i+4 : i+4]; {
		case p[3] < 128, p[3] < darkestShadow && p[0]|p[1]|p[2] == 0:
			p[0], p[1], p[2], p[3], transparent = 0, 0, 0, 0, true
		case p[3] < 255:
			p[0], p[1], p[2], p[3] = unmultiply(p[0], p[3]), unmultiply(p[1], p[3]), unmultiply(p[2], p[3]), 255
		}
	}
	return transparent
}

func appendWords(b []byte, words ...int) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(w))
	}
	return b
}

func (g *gifEncoder) begin(frame image.Rectangle) error {
	if frame.Dx() > math.MaxUint16 || frame.Dy() > math.MaxUint16 {
		return fmt.Errorf("%s: a GIF has at most 65,535 pixels a side", g.name)
	}
	g.drawn, g.seen, g.indices = image.NewRGBA(frame), image.NewRGBA(frame), image.NewGray(frame)
	const (
		twoColours  = "\xF0\x00\x00" + "\xFF\xFF\xFF\x00\x00\x00" // unused, but some decoders want a global table
		loopForEver = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	_, err := g.out.Write(append(appendWords([]byte("GIF89a"), frame.Dx(), frame.Dy()), twoColours+loopForEver...))
	return err
}

// writeHeld writes the held frame, to last until the given time. A frame cannot make a pixel
// transparent, but it can erase its whole area as it ends: so it grows to cover what must go.
func (g *gifEncoder) writeHeld(until int64, erase image.Rectangle) error {
	const keep, restoreBackground, hasTransparency, hasPalette = 1 << 2, 2 << 2, 1, 0x80
	area, disposal := g.area.Union(erase), byte(keep)
	if !erase.Empty() {
		disposal = restoreBackground
		g.erase(area)
	}
	palette := g.quantiser.palette
	depth := max(2, bits.Len(uint(len(palette))))
	head := appendWords([]byte{0x21, 0xF9, 4, disposal | hasTransparency}, int(max(shortestDelay, until-g.heldSince)))
	head = appendWords(append(head, clearIndex, 0, 0x2C), area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	head = append(head, hasPalette|byte(depth-1), 255, 255, 255)
	for _, c := range palette {
		head = append(head, byte(c.r), byte(c.g), byte(c.b))
	}
	head = append(append(head, make([]byte, 3*(1<<depth-1-len(palette)))...), byte(depth))

	g.packed.Reset()
	g.lzw.Reset(&g.packed, lzw.LSB, depth)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		indices := g.indices.Pix[y*g.indices.Stride:][area.Min.X:area.Max.X]
		if _, err := g.lzw.Write(indices); err != nil {
			return err
		}
		clear(indices)
	}
	if err := g.lzw.Close(); err != nil {
		return err
	}
	_, _ = g.out.Write(head) // a bufio.Writer keeps its first error for the last write
	for block := range slices.Chunk(g.packed.Bytes(), 255) {
		_ = g.out.WriteByte(byte(len(block)))
		_, _ = g.out.Write(block)
	}
	return g.out.WriteByte(0)
}

func (g *gifEncoder) commit(context.Context) error {
	var erase image.Rectangle
	if g.startsClear { // or the end would show through the beginning
		erase = g.drawn.Rect
	}
	if err := g.writeHeld(g.time(g.frames), erase); err != nil {
		return err
	}
	_ = g.out.WriteByte(0x3B) // the trailer; Flush has the error
	if err := g.out.Flush(); err != nil {
		return err
	}
	return g.file.Commit()
}

func (g *gifEncoder) abort() { g.file.Abort() }
