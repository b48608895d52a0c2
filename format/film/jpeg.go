package film

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math"
)

// JPEG's markers, each of which follows a byte of 0xFF.
const (
	startOfFrame    = 0xC0
	firstRestart    = 0xD0
	endOfImage      = 0xD9
	startOfScan     = 0xDA
	restartInterval = 0xDD
)

// EncodeJPEG writes img as JPEG, compressed on all cores. What is transparent is laid over white.
func EncodeJPEG(w io.Writer, img image.Image, o Options) error {
	// Strips are encoded as pictures of their own, and joined with restart markers.
	const unit, unitsHigh = 16, 4 // image/jpeg codes squares of 16 pixels
	size := img.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > math.MaxUint16 {
		return fmt.Errorf("a JPEG has 1 to 65,535 pixels a side, not %d × %d", size.X, size.Y)
	}
	rgba := asRGBA(img)
	strips := make([][]byte, (size.Y+unit*unitsHigh-1)/(unit*unitsHigh))
	o.each(len(strips), func(i int) {
		area := image.Rect(0, i*unit*unitsHigh, size.X, (i+1)*unit*unitsHigh).Add(rgba.Rect.Min)
		var file bytes.Buffer
		_ = jpeg.Encode(&file, opaque(asRGBA(rgba.SubImage(area))), &jpeg.Options{Quality: cmp.Or(o.Quality, 92)}) // only its size could be wrong
		strips[i] = file.Bytes()
	})

	order, first := binary.BigEndian, strips[0]
	frame, scan := findSegment(first, startOfFrame), findSegment(first, startOfScan)
	data := scan + 2 + int(order.Uint16(first[scan+2:])) // the same in every strip
	order.PutUint16(first[frame+5:], uint16(size.Y))
	file := append(bytes.Clone(first[:scan]), 0xFF, restartInterval, 0, 4)
	file = append(order.AppendUint16(file, uint16((size.X+unit-1)/unit*unitsHigh)), first[scan:data]...)
	for i, strip := range strips {
		file = append(append(file, strip[data:len(strip)-1]...), firstRestart+byte(i%8)) // in place of its endOfImage
	}
	file[len(file)-1] = endOfImage
	_, err := w.Write(file)
	return err
}

// findSegment returns where a marker that is known to be in a JPEG's header begins.
func findSegment(file []byte, marker byte) int {
	at := 2
	for file[at+1] != marker {
		at += 2 + int(binary.BigEndian.Uint16(file[at+2:]))
	}
	return at
}

// opaque returns img itself if it is opaque, or else a copy laid over white.
func opaque(img *image.RGBA) *image.RGBA {
	if isOpaque(img) {
		return img
	}
	flat := image.NewRGBA(img.Rect)
	for y := range img.Rect.Dy() {
		overWhite(row(flat, y), row(img, y))
	}
	return flat
}
