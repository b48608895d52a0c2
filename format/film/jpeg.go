package film

import (
	"cmp"
	"image"
	"image/jpeg"
	"io"
)

// EncodeJPEG writes img as JPEG. What is transparent is laid over white.
func EncodeJPEG(w io.Writer, img image.Image, o Options) error {
	rgba := asRGBA(img)
	if !isOpaque(rgba) {
		flat := image.NewRGBA(rgba.Rect)
		for y := range rgba.Rect.Dy() {
			overWhite(row(flat, y), row(rgba, y))
		}
		rgba = flat
	}
	return jpeg.Encode(w, rgba, &jpeg.Options{Quality: cmp.Or(o.Quality, 92)})
}
