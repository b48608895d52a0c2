// Package picture decodes PNG, JPEG, WebP and GIF within a size limit.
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

	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/yunzi3d/yunzi/scene"
)

// ErrTooLarge is the cause when a picture is past the limit.
var ErrTooLarge = errors.New("past the limit")

// Decode reads a picture. Its size is checked before memory is taken for it.
func Decode(r io.Reader, limits scene.Limits) (image.Image, error) {
	var header bytes.Buffer
	config, kind, err := image.DecodeConfig(io.TeeReader(r, &header))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG, JPEG, WebP or GIF picture")
	}
	if err != nil {
		return nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	if side := limits.OrDefaults().Pixels; config.Width > side || config.Height > side {
		return nil, fmt.Errorf("a picture of %d × %d is %w of %d pixels a side", config.Width, config.Height, ErrTooLarge, side)
	}
	img, _, err := image.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	if img.Bounds().Empty() {
		return nil, errors.New("the picture has no pixels")
	}
	return img, nil
}
