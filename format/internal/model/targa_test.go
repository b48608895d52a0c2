package model

import (
	"bufio"
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/picture"
	"github.com/yunzi3d/yunzi/scene"
)

// targa returns a picture of 1 × 2 pixels.
func targa(kind, bits, layout byte, data string) string {
	return string([]byte{2: kind, 12: 1, 14: 2, 16: bits, 17: layout}) + data
}

var targas = map[string]string{
	targa(2, 24, 0, "bgrBGR"):        "RGB\xffrgb\xff",
	targa(2, 32, 0x28, "bgraBGRA"):   "rgbaRGBA",
	targa(10, 24, 0, "\x81bgr"):      "rgb\xffrgb\xff",
	targa(11, 8, 0x20, "\x00a\x85b"): "aaa\xffbbb\xff",
}

func readTarga(file string, side int) (image.Image, error) {
	return decodeTarga(bufio.NewReader(strings.NewReader(file)), scene.Limits{Pixels: side})
}

func TestTarga(t *testing.T) {
	for file, want := range targas {
		if img, err := readTarga(file, 2); err != nil || string(img.(*image.NRGBA).Pix) != want {
			t.Errorf("%q: %v, %v", file, img, err)
		}
		if _, err := readTarga(file[:len(file)-1], 2); err == nil {
			t.Errorf("%q: no error when cut off", file)
		}
		if _, err := readTarga(file, 1); !errors.Is(err, picture.ErrTooLarge) {
			t.Errorf("%q past the limit: %v", file, err)
		}
	}
}

func FuzzTarga(f *testing.F) {
	for file := range targas {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if img, err := readTarga(file, 300); err == nil && (img.Bounds().Empty() || img.Bounds().Dx()*img.Bounds().Dy() > 128*len(file)) {
			t.Fatalf("%v from %d bytes", img.Bounds(), len(file))
		}
	})
}
