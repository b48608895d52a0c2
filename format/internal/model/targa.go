package model

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/yunzi3d/yunzi/internal/picture"
	"github.com/yunzi3d/yunzi/scene"
)

// decodeTarga reads the grey, 24-bit and 32-bit TGA pictures, plain or run-length coded, that game models come with.
func decodeTarga(r *bufio.Reader, limits scene.Limits) (image.Image, error) {
	var h struct {
		IDLength, HasPalette, Kind uint8
		_                          [9]byte
		Width, Height              uint16
		Bits, Layout               uint8
	}
	const colour, grey, runLength, rightToLeft, topDown = 2, 3, 8, 0x10, 0x20
	err := binary.Read(r, binary.LittleEndian, &h)
	kind, width, height := h.Kind&^runLength, int(h.Width), int(h.Height)
	known := kind == grey && h.Bits == 8 || kind == colour && (h.Bits == 24 || h.Bits == 32)
	if err != nil || !known || h.HasPalette != 0 || h.Layout&rightToLeft != 0 || width == 0 || height == 0 {
		return nil, errors.New("not a grey, 24-bit or 32-bit TGA picture")
	}
	if side := limits.OrDefaults().Pixels; max(width, height) > side {
		return nil, fmt.Errorf("a picture of %d × %d is %w of %d pixels a side", width, height, picture.ErrTooLarge, side)
	}
	_, err = r.Discard(int(h.IDLength))
	var pixels Pile[[4]byte] // grows with the data, not with the header's claim
	for pixel := [4]byte{3: 255}; err == nil && pixels.Len() < width*height; {
		packet := byte(0x7f)
		if h.Kind&runLength != 0 {
			packet, err = r.ReadByte()
		}
		for i := 0; err == nil && i <= int(packet&0x7f) && pixels.Len() < width*height; i++ {
			if i == 0 || packet&0x80 == 0 {
				_, err = io.ReadFull(r, pixel[:h.Bits/8])
			}
			if kind == grey {
				pixel[1], pixel[2] = pixel[0], pixel[0]
			}
			pixels.Add([4]byte{pixel[2], pixel[1], pixel[0], pixel[3]})
		}
	}
	if err != nil {
		return nil, fmt.Errorf("damaged TGA picture: %w", err)
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	rows := slices.Collect(slices.Chunk(img.Pix, img.Stride))
	if h.Layout&topDown == 0 {
		slices.Reverse(rows)
	}
	for i := range width * height {
		copy(rows[i/width][4*(i%width):], pixels.At(uint32(i))[:])
	}
	return img, nil
}
