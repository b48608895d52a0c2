// Package film writes pictures and films: PNG, JPEG, looping GIF, numbered
// pictures, and MP4 and WebM through ffmpeg. The file's name picks the format.
// Output appears under that name only once it is complete.
package film

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"io"
	"iter"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// Options tune the encoders. A field that is 0 has its default.
type Options struct {
	FPS     float64 // frames a second; default 30
	Quality int     // of JPEG, 1 to 100; default 92
	Threads int     // default every core; pictures and GIFs have the same bytes for any number
	Sound   *Sound  // for MP4 and WebM; other formats have none
}

func (o Options) fps() float64 { return cmp.Or(o.FPS, 30) }

func (o Options) threads() int {
	if o.Threads > 0 {
		return o.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// each calls work for each of 0..n-1, on o's threads, and waits.
func (o Options) each(n int, work func(i int)) {
	crew := spread.Crew{Threads: o.threads()}
	crew.Run(n, func(_, i int) { work(i) })
}

// Sound is a sound track. It is cut, or padded with silence, to the length of the film.
type Sound struct {
	// Blocks gives the samples, −1 to 1 with the channels interleaved. It must end, and may reuse
	// its slice. Create takes them all, to a temporary file, before it returns.
	Blocks iter.Seq[[]float32]

	Rate     int // samples a second in each channel; default 48,000
	Channels int // default 1
}

// Kind is a format of output.
type Kind uint8

// The kinds of output.
const (
	PNG Kind = iota
	JPEG
	GIF
	Numbered // a PNG or JPEG for each frame, named like frame-%04d.png
	MP4
	WebM
)

// Moves reports whether the kind holds more than one frame.
func (k Kind) Moves() bool { return k >= GIF }

// KindOf returns the format that a file's name asks for.
func KindOf(name string) (Kind, error) {
	kind, err := byExtension(name)
	if err == nil && !kind.Moves() && frameNumber(name) != nil {
		return Numbered, nil
	}
	return kind, err
}

func byExtension(name string) (Kind, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		return PNG, nil
	case ".jpg", ".jpeg":
		return JPEG, nil
	case ".gif":
		return GIF, nil
	case ".mp4":
		return MP4, nil
	case ".webm":
		return WebM, nil
	}
	return 0, fmt.Errorf("%s: the name of a picture or film must end in .png, .jpg, .gif, .mp4 or .webm", name)
}

// Save writes one picture to the file called name. A film's name gives a film of one frame.
func Save(ctx context.Context, name string, img image.Image, o Options) error {
	kind, err := byExtension(name)
	if err != nil {
		return err
	}
	if kind.Moves() {
		w, err := Create(ctx, name, o)
		if err != nil {
			return err
		}
		defer w.Abort()
		if err := w.Add(img); err != nil {
			return err
		}
		return w.Close()
	}
	encode := EncodePNG
	if kind == JPEG {
		encode = EncodeJPEG
	}
	return atomicfile.Write(name, func(w io.Writer) error {
		return cmp.Or(encode(w, img, o), ctx.Err())
	})
}

// asRGBA returns img itself if it is an image.RGBA, or else a copy.
func asRGBA(img image.Image) *image.RGBA {
	if rgba, ok := img.(*image.RGBA); ok {
		return rgba
	}
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	return rgba
}

// row returns the bytes of row y, counted from the picture's top.
func row(img *image.RGBA, y int) []byte {
	return img.Pix[y*img.Stride:][:4*img.Rect.Dx()]
}

// overWhite lays premultiplied pixels over white. The two may be the same slice.
func overWhite(dst, src []byte) {
	for i := 0; i+4 <= len(src); i += 4 {
		s, d := src[i:i+4:i+4], dst[i:i+4:i+4]
		a := s[3]
		d[0], d[1], d[2], d[3] = min(s[0], a)+^a, min(s[1], a)+^a, min(s[2], a)+^a, 255
	}
}

// unmultiply returns the straight value of a premultiplied channel. Alpha must not be 0.
func unmultiply(c, alpha uint8) uint8 {
	return uint8(min(255, (uint32(c)*255+uint32(alpha)/2)/uint32(alpha)))
}

// isOpaque is img.Opaque, four pixels at a time.
func isOpaque(img *image.RGBA) bool {
	const alphas = 0xFF000000FF000000
	for y := range img.Rect.Dy() {
		pixels, all := row(img, y), uint64(alphas)
		for ; len(pixels) >= 16; pixels = pixels[16:] {
			all &= binary.LittleEndian.Uint64(pixels) & binary.LittleEndian.Uint64(pixels[8:])
		}
		for ; len(pixels) >= 4; pixels = pixels[4:] {
			all &= uint64(pixels[3])<<24 | 0xFF<<56
		}
		if all != alphas {
			return false
		}
	}
	return true
}
