package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// orientation returns the Exif orientation, 1 to 8, from the start of a JPEG file, or else 0.
func orientation(head []byte) int {
	rest, isJPEG := bytes.CutPrefix(head, []byte("\xff\xd8"))
	for isJPEG && len(rest) >= 4 && rest[0] == 0xff {
		end := min(len(rest), max(4, 2+int(binary.BigEndian.Uint16(rest[2:]))))
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && len(tiff) >= 8 {
			return orientationTag(tiff)
		}
		rest = rest[end:]
	}
	return 0
}

// orientationTag searches the first directory of a TIFF structure.
func orientationTag(tiff []byte) int {
	const tag, entrySize = 0x0112, 12
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	at := int64(order.Uint32(tiff[4:]))
	if at+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[at+2:]
	for i := range min(int(order.Uint16(tiff[at:])), len(entries)/entrySize) {
		if entry := entries[i*entrySize:]; order.Uint16(entry) == tag {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 0
}

// upright returns a picture as it is meant to be seen.
func upright(img image.Image, orientation int) image.Image {
	if orientation < 2 || orientation > 8 {
		return img
	}
	size := img.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	if orientation >= 5 {
		size.X, size.Y = size.Y, size.X
	}
	turned := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(turned, [...]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation], img, img.Bounds(), draw.Src, nil)
	return turned
}
