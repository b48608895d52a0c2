// Package picture decodes PNG, JPEG, WebP, GIF, BMP and Radiance pictures within a size limit.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"io"

	_ "golang.org/x/image/bmp"  // for image.Decode
	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/yunzi3d/yunzi/scene"
)

// ErrTooLarge is the cause when a picture is past the limit.
var ErrTooLarge = errors.New("past the limit")

// Decode reads a picture as it is stored, which is how a model's texture coordinates know it.
// Its size is checked, against the limit and the file's length, before memory is taken for it.
func Decode(r io.Reader, limits scene.Limits) (image.Image, error) {
	img, _, err := decode(r, limits)
	return img, err
}

// DecodeUpright is Decode, and then turns a photograph as its camera noted.
func DecodeUpright(r io.Reader, limits scene.Limits) (image.Image, error) {
	img, head, err := decode(r, limits)
	if err != nil {
		return nil, err
	}
	return upright(img, orientation(head)), nil
}

// decode also returns the start of the file, which holds its header.
func decode(r io.Reader, limits scene.Limits) (img image.Image, head []byte, err error) {
	var start bytes.Buffer
	config, kind, err := image.DecodeConfig(io.TeeReader(r, &start))
	if errors.Is(err, image.ErrFormat) {
		return nil, nil, errors.New("not a PNG, JPEG, WebP, GIF, BMP or Radiance (.hdr) picture")
	}
	if err != nil {
		return nil, nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	if side := limits.OrDefaults().Pixels; config.Width > side || config.Height > side {
		return nil, nil, fmt.Errorf("a picture of %d × %d is %w of %d pixels a side", config.Width, config.Height, ErrTooLarge, side)
	}
	if _, err := io.CopyN(&start, r, leastBytes(kind, config, start.Bytes())-int64(start.Len())); errors.Is(err, io.EOF) {
		return nil, nil, fmt.Errorf("damaged %s picture: %d bytes cannot hold %d × %d pixels", kind, start.Len(), config.Width, config.Height)
	} else if err != nil {
		return nil, nil, err
	}
	head = start.Bytes()
	if img, _, err = image.Decode(io.MultiReader(&start, r)); err != nil {
		return nil, nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	if img.Bounds().Empty() {
		return nil, nil, errors.New("the picture has no pixels")
	}
	return img, head, nil
}

// leastBytes returns the length of the shortest file that can hold a picture. WebP and GIF have none.
func leastBytes(kind string, config image.Config, head []byte) int64 {
	pixels := int64(config.Width) * int64(config.Height)
	switch kind {
	case "png": // deflate shrinks by at most 1032 to 1
		depth, channels := head[24], [7]int64{1, 0, 3, 1, 2, 0, 4}[head[25]] // DecodeConfig has checked them
		return pixels * int64(depth) * channels / 8 / 1032
	case "jpeg": // a bit for each block of 8 × 8
		return pixels / 512
	case "bmp":
		return pixels / 8
	case "radiance": // 8 bytes for a run of 127
		return pixels / 16
	}
	return 0
}
