package film

import (
	"image"
	"image/png"
	"io"
)

// EncodePNG writes img as PNG.
func EncodePNG(w io.Writer, img image.Image, _ Options) error { return png.Encode(w, img) }
