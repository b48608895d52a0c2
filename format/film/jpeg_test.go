package film

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"os/exec"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

// bothJPEGs returns a picture as we write it, in strips, and as image/jpeg does.
func bothJPEGs(t *testing.T, img image.Image) (ours, whole *bytes.Buffer) {
	t.Helper()
	ours, whole = new(bytes.Buffer), new(bytes.Buffer)
	must(0, EncodeJPEG(ours, img, Options{Quality: 80}))
	must(0, jpeg.Encode(whole, img, &jpeg.Options{Quality: 80}))
	return ours, whole
}

func TestJPEGStripsJoinWithoutASeam(t *testing.T) {
	still := stillLife(101, 650)
	for _, area := range []image.Rectangle{still.Rect, image.Rect(0, 0, 1, 1), image.Rect(3, 300, 35, 364), image.Rect(3, 300, 20, 365)} {
		ours, whole := bothJPEGs(t, still.SubImage(area))
		if got, want := asRGBA(must(jpeg.Decode(ours))), asRGBA(must(jpeg.Decode(whole))); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%v has other pixels", area)
		}
	}
	if EncodeJPEG(io.Discard, plain(70_000, 1, color.RGBA{}), Options{}) == nil {
		t.Error("a picture that is too wide was written")
	}
}

func TestFFmpegReadsJPEGStrips(t *testing.T) {
	decode := func(file io.Reader) []byte {
		ffmpeg := exec.CommandContext(t.Context(), testenv.Tool(t, "ffmpeg"), "-v", "error", "-f", "mjpeg", "-i", "-", "-f", "rawvideo", "-")
		ffmpeg.Stdin = file
		return must(ffmpeg.CombinedOutput())
	}
	if ours, whole := bothJPEGs(t, stillLife(101, 650)); !bytes.Equal(decode(ours), decode(whole)) {
		t.Error("it finds other pixels")
	}
}

func TestJPEGLaysTransparencyOverWhite(t *testing.T) {
	file, _ := bothJPEGs(t, plain(16, 16, color.RGBA{128, 0, 0, 128}))
	if got := must(jpeg.Decode(file)).At(8, 8); difference(got, color.RGBA{255, 127, 127, 255}) > 2 {
		t.Errorf("got %v", color.RGBAModel.Convert(got))
	}
}
