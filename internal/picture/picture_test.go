package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/scene"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// photograph is a JPEG of 32 × 16, black but for the stored top left corner, with an Exif orientation.
func photograph(t testing.TB, order binary.AppendByteOrder, orientation uint16) []byte {
	img := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 64 {
		img.SetGray(i%8, i/8, color.Gray{255})
	}
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, img, nil))
	tiff := order.AppendUint32(order.AppendUint16([]byte("MM"), 42), 8)
	if order == binary.LittleEndian {
		copy(tiff, "II")
	}
	tiff = order.AppendUint16(tiff, 2)
	for _, entry := range [][2]uint16{{0x0100, 32}, {0x0112, orientation}} {
		tiff = order.AppendUint32(order.AppendUint16(order.AppendUint16(tiff, entry[0]), 3), 1)
		tiff = append(order.AppendUint16(tiff, entry[1]), 0, 0)
	}
	return slices.Concat([]byte("\xff\xd8\xff\xfe\x00\x04hi\xff\xe1\x00"), []byte{byte(8 + len(tiff))}, []byte("Exif\x00\x00"), tiff, file.Bytes()[2:])
}

func TestPhotographsAreTurnedUpright(t *testing.T) {
	white := []image.Point{{0, 0}, {0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}, {0, 0}}
	for orientation, corner := range white {
		size := image.Pt(32, 16)
		if orientation >= 5 && orientation <= 8 {
			size = image.Pt(16, 32)
		}
		for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
			file := photograph(t, order, uint16(orientation))
			img, err := DecodeUpright(bytes.NewReader(file), scene.Limits{})
			check(t, err)
			if r, _, _, _ := img.At(corner.X, corner.Y).RGBA(); img.Bounds().Size() != size || r < 0xf000 {
				t.Errorf("orientation %d, %v: it is %v, with %#x at %v", orientation, order, img.Bounds(), r, corner)
			}
			if stored, err := Decode(bytes.NewReader(file), scene.Limits{}); err != nil || stored.Bounds().Dx() != 32 {
				t.Errorf("orientation %d: a model's texture was turned, or refused: %v", orientation, err)
			}
		}
	}
}

// sunrise has a row of runs, and then a plain one.
const sunrise = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" +
	"\x02\x02\x00\x08" + "\x88\x80" + "\x02\x40\x20\x86\x00" + "\x88\x00" + "\x87\x80\x01\x8b" +
	"\x80\x80\x80\x81" + "\x80\x80\x80\x00" + "RGBERGBERGBERGBERGBERGBE"

func TestRadianceKeepsLightBeyondWhite(t *testing.T) {
	img, err := Decode(strings.NewReader(sunrise), scene.Limits{})
	check(t, err)
	for at, want := range map[image.Point][3]float32{
		{0, 0}: {0.5, 0.25, 0}, {1, 0}: {0.5, 0.125, 0}, {7, 0}: {1024, 0, 0}, {0, 1}: {1, 1, 1}, {1, 1}: {},
	} {
		if r, g, b := img.(*Radiance).Light(at.X, at.Y); [3]float32{r, g, b} != want {
			t.Errorf("%v has %v, %v, %v; want %v", at, r, g, b, want)
		}
	}
	if half, sun := img.At(0, 0), img.At(7, 0); half != (color.RGBA{188, 137, 0, 255}) || sun != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("they show as %v and %v", half, sun)
	}
}

func blank(t testing.TB, side int) []byte {
	var file bytes.Buffer
	check(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, image.NewGray(image.Rect(0, 0, side, side))))
	return file.Bytes()
}

func TestBadPicturesAreRefusedWithTheCause(t *testing.T) {
	boastful := blank(t, 1)
	copy(boastful[16:], "\x00\x00\x3e\x80\x00\x00\x3e\x80\x10\x06")
	binary.BigEndian.PutUint32(boastful[29:], crc32.ChecksumIEEE(boastful[12:29]))
	for want, file := range map[string]string{
		"not a PNG":                        "a letter",
		"cannot hold 16000 × 16000 pixels": string(boastful),
		"cannot hold 8 × 16000 pixels":     strings.Replace(sunrise, "-Y 2", "-Y 16000", 1),
		"past the limit of 16384":          strings.Replace(sunrise, "-Y 2", "-Y 20000", 1),
		"row 2: unexpected EOF":            sunrise[:len(sunrise)-1],
		"row 1: a run does not fit":        strings.Replace(sunrise, "\x88\x80", "\x89\x80", 1),
		"32-bit_rle_xyze":                  strings.Replace(sunrise, "rgbe", "xyze", 1),
	} {
		if _, err := Decode(strings.NewReader(file), scene.Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheMostCompressedPictureIsNotTakenForALie(t *testing.T) {
	_, err := Decode(bytes.NewReader(blank(t, 3000)), scene.Limits{})
	check(t, err)
}

func FuzzDecodeUpright(f *testing.F) {
	f.Add([]byte(sunrise))
	f.Add(photograph(f, binary.BigEndian, 6))
	f.Add(blank(f, 4))
	f.Fuzz(func(t *testing.T, file []byte) {
		if img, err := DecodeUpright(bytes.NewReader(file), scene.Limits{Pixels: 256}); err == nil {
			if box := img.Bounds(); box.Dx() > 256 || box.Dy() > 256 || img.At(box.Max.X-1, box.Max.Y-1) == nil {
				t.Errorf("it is %v", box)
			}
		}
	})
}
