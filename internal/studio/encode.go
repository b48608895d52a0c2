package studio

import (
	"bytes"
	"image"
	"image/draw"

	"github.com/yunzi3d/yunzi/format/film"
)

// encoding is how a frame's pixels travel. BenchmarkEncode compares them.
type encoding string

const (
	asRaw  encoding = "raw" // the part that has changed, as RGBA with straight alpha
	asJPEG encoding = "image/jpeg"
	asPNG  encoding = "image/png"
)

const draftQuality = 80 // of JPEG

// patch says what to do with a frame's pixels.
type patch struct {
	Encoding encoding `json:"encoding"` // "" if there is no picture
	Size     [2]int   `json:"size"`     // of the whole picture
	Part     [4]int   `json:"part"`     // left, top, width and height of the raw pixels
}

// encoder remembers what the page has painted.
type encoder struct{ painted image.RGBA }

// encode appends the picture to dst.
func (e *encoder) encode(dst []byte, picture *image.RGBA, how encoding) (patch, []byte) {
	if picture == nil {
		return patch{}, dst
	}
	p := patch{Encoding: how, Size: [2]int{picture.Rect.Dx(), picture.Rect.Dy()}}
	if how == asRaw {
		part := e.changed(picture)
		p.Part = [4]int{part.Min.X, part.Min.Y, part.Dx(), part.Dy()}
		draw.Draw(&e.painted, part, picture, part.Min, draw.Src)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			dst = append(dst, picture.Pix[picture.PixOffset(part.Min.X, y):][:4*part.Dx()]...)
		}
		unmultiply(dst)
		return p, dst
	}
	e.painted.Rect = image.Rectangle{}
	out, encode := bytes.NewBuffer(dst), film.EncodeJPEG
	if how == asPNG || !picture.Opaque() {
		p.Encoding, encode = asPNG, film.EncodePNG
	}
	_ = encode(out, picture, film.Options{Quality: draftQuality}) // a buffer does not fail
	return p, out.Bytes()
}

// changed returns a box round the pixels that differ from the page's.
func (e *encoder) changed(picture *image.RGBA) (box image.Rectangle) {
	if e.painted.Rect != picture.Rect {
		resize(&e.painted, picture.Rect.Max)
		return picture.Rect
	}
	const step = 32 // pixels that are compared at once
	width := picture.Rect.Dx()
	for y := range picture.Rect.Dy() {
		now, before := picture.Pix[y*picture.Stride:], e.painted.Pix[y*picture.Stride:]
		same := func(from, to int) bool { return bytes.Equal(now[4*from:4*to], before[4*from:4*to]) }
		if same(0, width) {
			continue
		}
		left, right := 0, width
		for left+step < right && same(left, left+step) {
			left += step
		}
		for left+step < right && same(right-step, right) {
			right -= step
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	return box
}

// unmultiply gives pixels the straight alpha that a canvas takes.
func unmultiply(pixels []byte) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		if alpha := uint32(pixels[3]); alpha != 255 && alpha != 0 {
			for i, c := range pixels[:3] {
				pixels[i] = uint8(min(255, (uint32(c)*255+alpha/2)/alpha))
			}
		}
	}
}

// resize gives img a size, and keeps its memory if that is enough.
func resize(img *image.RGBA, size image.Point) *image.RGBA {
	if bytes := 4 * size.X * size.Y; bytes <= cap(img.Pix) {
		*img = image.RGBA{Pix: img.Pix[:bytes], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	} else {
		*img = *image.NewRGBA(image.Rectangle{Max: size})
	}
	return img
}
