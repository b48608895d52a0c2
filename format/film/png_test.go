package film

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

func encodePNG(t testing.TB, img image.Image, threads int) []byte {
	var file bytes.Buffer
	if err := EncodePNG(&file, img, Options{Threads: threads}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPNGDecodesToTheSamePixels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	noise := paint(401, 300, func(int, int) color.RGBA {
		a := random.IntN(256)
		return color.RGBA{uint8(random.IntN(a + 1)), uint8(random.IntN(a + 1)), uint8(random.IntN(a + 1)), uint8(a)}
	})
	still := stillLife(641, 400)
	pictures := []image.Image{still, noise, noise.SubImage(image.Rect(7, 9, 100, 31)), plain(90_000, 2, color.RGBA{1, 2, 3, 255})}
	for width := 1; width < 20; width++ {
		pictures = append(pictures, still.SubImage(image.Rect(300, 210, 300+width, 215)), noise.SubImage(image.Rect(0, 0, width, 3)))
	}
	for _, img := range pictures {
		file := encodePNG(t, img, 1)
		if !bytes.Equal(file, encodePNG(t, img, 5)) {
			t.Errorf("%v: the bytes depend on the threads", img.Bounds())
		}
		if isRGB := file[25] == 2; isRGB != img.(*image.RGBA).Opaque() {
			t.Errorf("%v: colour type %d", img.Bounds(), file[25])
		}
		back := must(png.Decode(bytes.NewReader(file)))
		for y := range img.Bounds().Dy() {
			for x := range img.Bounds().Dx() {
				want := img.At(img.Bounds().Min.X+x, img.Bounds().Min.Y+y).(color.RGBA)
				got := color.NRGBAModel.Convert(back.At(x, y)).(color.NRGBA)
				multiply := func(c uint8) uint8 { return uint8((int(c)*int(got.A) + 127) / 255) }
				if (color.RGBA{multiply(got.R), multiply(got.G), multiply(got.B), got.A}) != want {
					t.Fatalf("%v: (%d, %d) is %v, want %v", img.Bounds(), x, y, got, want)
				}
			}
		}
	}
}

func TestPNGKeepsStraightAlphaAndDepth(t *testing.T) {
	faint, deep := image.NewNRGBA(image.Rect(0, 0, 1, 1)), image.NewGray16(image.Rect(0, 0, 1, 1))
	copy(faint.Pix, []byte{200, 100, 50, 0})
	copy(deep.Pix, []byte{0x12, 0x34})
	for _, img := range []image.Image{faint, deep} {
		if got := must(png.Decode(bytes.NewReader(encodePNG(t, img, 0)))).At(0, 0); got != img.At(0, 0) {
			t.Errorf("got %v, want %v", got, img.At(0, 0))
		}
	}
}

func TestPaethAgreesWithTheStandardEverywhere(t *testing.T) {
	abs := func(x int) int { return max(x, -x) }
	for a := range 256 {
		for b := range 256 {
			for c := 0; c < 256; c += 8 {
				got := paeth(uint64(a)*lowBits, uint64(b)*lowBits, uint64(c)*lowBits+0x0706050403020100)
				for k := range 8 {
					p, want := a+b-c-k, c+k
					if pa, pb, pc := abs(p-a), abs(p-b), abs(p-want); pa <= pb && pa <= pc {
						want = a
					} else if pb <= pc {
						want = b
					}
					if int(got>>(8*k)&255) != want {
						t.Fatalf("paeth(%d, %d, %d) is %d, want %d", a, b, c+k, got>>(8*k)&255, want)
					}
				}
			}
		}
	}
}

func TestPNGIsNearlyAsSmallAsTheStandardLibrarys(t *testing.T) {
	tile := wood(50, 50)
	for name, img := range map[string]image.Image{
		"still life": stillLife(960, 540), "plain": plain(960, 540, color.RGBA{1, 2, 3, 255}),
		"tiles": paint(960, 540, func(x, y int) color.RGBA { return tile.RGBAAt(x%50, y%50) }),
	} {
		var theirs bytes.Buffer
		if err := png.Encode(&theirs, img); err != nil {
			t.Fatal(err)
		}
		if ours := len(encodePNG(t, img, 0)); ours > theirs.Len()*12/10 {
			t.Errorf("%s: %d bytes against %d", name, ours, theirs.Len())
		}
	}
}
