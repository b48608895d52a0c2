package film

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
	"sync"
)

// stripBytes is how much of a picture is compressed on its own. It does not depend
// on the number of threads, so neither does the file.
const stripBytes = 256 << 10

// EncodePNG writes img as PNG, compressed on all cores. An opaque picture is written as RGB.
func EncodePNG(w io.Writer, img image.Image, o Options) error {
	if img.Bounds().Empty() {
		return errors.New("the picture has no pixels")
	}
	p := pngSource{channels: 4}
	switch img := img.(type) {
	case *image.NRGBA: // premultiplying would lose the colours of faint pixels
		p.RGBA, p.straight = (*image.RGBA)(img), true
	case *image.RGBA64, *image.NRGBA64, *image.Gray16, *image.Gray, *image.Paletted:
		return png.Encode(w, img) // keeps their depth
	default:
		p.RGBA = asRGBA(img)
	}
	colourType := byte(6)
	if isOpaque(p.RGBA) {
		p.channels, colourType = 3, 2
	}
	size := p.Rect.Size()
	rows := max(1, stripBytes/(size.X*p.channels))
	strips := make([]strip, (size.Y+rows-1)/rows)
	o.each(len(strips), func(i int) {
		c, ok := compressors.Get().(*compressor)
		if !ok {
			c = new(compressor)
			c.flate, _ = flate.NewWriter(nil, 5) // the level is valid
		}
		defer compressors.Put(c)
		strips[i] = c.compress(p, i*rows, min(size.Y, (i+1)*rows))
	})

	order := binary.BigEndian
	header := order.AppendUint32(order.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	pieces := [][]byte{appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, 8, colourType, 0, 0, 0))}
	checksum := uint32(1)
	for _, s := range strips {
		pieces, checksum = append(pieces, s.chunk), joinAdler(checksum, s.checksum, s.length)
	}
	for _, piece := range append(pieces, appendChunk(appendChunk(nil, "IDAT", order.AppendUint32(nil, checksum)), "IEND", nil)) {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func appendChunk(to []byte, kind string, data []byte) []byte {
	to = binary.BigEndian.AppendUint32(slices.Grow(to, 12+len(data)), uint32(len(data)))
	start := len(to)
	to = append(append(to, kind...), data...)
	return binary.BigEndian.AppendUint32(to, crc32.ChecksumIEEE(to[start:]))
}

type pngSource struct {
	*image.RGBA
	straight bool // not premultiplied
	channels int
}

// pack writes row y as the file has it. It may write a few bytes past that.
func (p pngSource) pack(dst []byte, y int) {
	src, order := row(p.RGBA, y), binary.LittleEndian
	if p.channels == 3 {
		for ; len(src) >= 8 && len(dst) >= 8; src, dst = src[8:], dst[6:] {
			two := order.Uint64(src)
			order.PutUint64(dst, two&0xFFFFFF|two>>32<<24)
		}
		copy(dst, src)
		return
	}
	if copy(dst, src); !p.straight {
		for i := 0; i < len(src); i += 4 {
			if d := dst[i : i+4 : i+4]; d[3] != 255 && d[3] != 0 {
				d[0], d[1], d[2] = unmultiply(d[0], d[3]), unmultiply(d[1], d[3]), unmultiply(d[2], d[3])
			}
		}
	}
}

// strip is some rows as an IDAT chunk, with the Adler-32 and length of their filtered bytes.
type strip struct {
	chunk    []byte
	checksum uint32
	length   int
}

type compressor struct {
	flate                  *flate.Writer
	runs                   runCoder
	rows, filtered, output []byte
}

var compressors sync.Pool

func (c *compressor) compress(p pngSource, top, bottom int) strip {
	length := p.Rect.Dx() * p.channels
	padded := margin + length + 2*margin
	c.rows = append(c.rows[:0], make([]byte, 2*padded)...)
	above, here := c.rows[:padded], c.rows[padded:]
	if top > 0 {
		p.pack(above[margin:], top-1)
	}
	total := (bottom - top) * (1 + length)
	c.filtered = slices.Grow(c.filtered[:0], total+margin)[:total+margin]
	for y := top; y < bottom; y++ {
		p.pack(here[margin:], y)
		filterRow(c.filtered[(y-top)*(1+length):], here, above, length, p.channels)
		above, here = here, above
	}
	data, deflate := c.filtered[:total], c.runs.appendBlock
	if c.repeats(data) {
		deflate = c.appendFlate
	}
	if c.output = c.output[:0]; top == 0 {
		c.output = append(c.output, "\x78\x9c"...) // zlib's header
	}
	c.output = deflate(c.output, data, bottom == p.Rect.Dy())
	return strip{appendChunk(nil, "IDAT", c.output), adler(data), total}
}

// repeats reports, from a sample, whether data holds patterns that repay flate's search, as tiles and text do.
func (c *compressor) repeats(data []byte) bool {
	const sample, header = 8 << 10, 48 // bytes
	if len(data) <= sample {
		return true
	}
	data = data[(len(data)-sample)/2:][:sample]
	c.output = c.appendFlate(c.output[:0], data, false)
	searched := len(c.output)
	c.output = c.runs.appendBlock(c.output[:0], data, false)
	return len(c.output) > header+searched+searched/6
}

// appendFlate is like [runCoder.appendBlock]. Both end on a whole byte, so strips can be joined.
func (c *compressor) appendFlate(dst, data []byte, final bool) []byte {
	out := bytes.NewBuffer(dst) // which cannot fail
	c.flate.Reset(out)
	if _, _ = c.flate.Write(data); final {
		_ = c.flate.Close()
	} else {
		_ = c.flate.Flush()
	}
	return out.Bytes()
}
