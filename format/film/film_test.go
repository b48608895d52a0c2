package film

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

func files(folder string) (names []string) {
	for _, entry := range must(os.ReadDir(folder)) {
		names = append(names, entry.Name())
	}
	return names
}

func TestKindOf(t *testing.T) {
	for name, want := range map[string]Kind{
		"a.PNG": PNG, "100%.png": PNG, "%d/a.jpeg": JPEG, "a%d.gif": GIF, "f-%04d.png": Numbered, "%d.jpg": Numbered, "a.mp4": MP4, "a.WebM": WebM,
	} {
		if got, err := KindOf(name); got != want || err != nil {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
	if _, err := KindOf("a.bmp"); err == nil {
		t.Error("a.bmp was accepted")
	}
}

func TestNumberedPicturesTakeTheirGivenNumbers(t *testing.T) {
	folder := t.TempDir()
	w := must(Create(t.Context(), filepath.Join(folder, "50%s-%04d.png"), Options{}))
	img := plain(3, 3, color.RGBA{A: 255})
	for _, n := range []int{2, 5} {
		img.Pix[0] = uint8(n) // while the frame before is still being encoded
		if err := w.AddNumbered(n, img); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if got := files(folder); !slices.Equal(got, []string{"50%s-0002.png", "50%s-0005.png"}) {
		t.Fatal(got)
	}
	first := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(folder, "50%s-0002.png"))))))
	if got := first.At(0, 0); got != (color.RGBA{2, 0, 0, 255}) {
		t.Error(got)
	}
}

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	for _, base := range []string{"a.gif", "a.mp4"} {
		for cause, spoil := range map[string]func(*Writer, context.CancelFunc){
			"canceled":          func(_ *Writer, cancel context.CancelFunc) { cancel() },
			"but the first was": func(w *Writer, _ context.CancelFunc) { _ = w.Add(wood(8, 8)) },
			"closed":            func(w *Writer, _ context.CancelFunc) { w.Abort() },
		} {
			t.Run(base+" "+cause, func(t *testing.T) {
				if base == "a.mp4" {
					testenv.Tool(t, "ffmpeg")
				}
				folder := t.TempDir()
				name := filepath.Join(folder, base)
				must(0, os.WriteFile(name, []byte("old"), 0o600))
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				w := must(Create(ctx, name, Options{}))
				must(0, errors.Join(w.Add(wood(32, 32)), w.Add(wood(32, 32))))
				spoil(w, cancel)
				if err := w.Close(); err == nil || !strings.Contains(err.Error(), cause) {
					t.Errorf("Close: %v", err)
				}
				if len(files(folder)) != 1 || string(must(os.ReadFile(name))) != "old" {
					t.Error(files(folder))
				}
			})
		}
	}
}

func TestVideoWithoutFFmpegSaysWhatToDo(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	if _, err := Create(t.Context(), filepath.Join(folder, "a.mp4"), Options{}); !errors.Is(err, ErrNoFFmpeg) || len(files(folder)) > 0 {
		t.Error(err, files(folder))
	}
}

func TestCancellingStopsTheSoundAndLeavesNothing(t *testing.T) {
	testenv.Tool(t, "ffmpeg")
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	endless := func(yield func([]float32) bool) {
		for yield(make([]float32, 100)) {
			cancel()
		}
	}
	_, err := Create(ctx, filepath.Join(folder, "a.mp4"), Options{Sound: &Sound{Blocks: endless}})
	if !errors.Is(err, context.Canceled) || len(files(folder)) > 0 {
		t.Error(err, files(folder))
	}
}

func TestFFprobeConfirmsVideos(t *testing.T) {
	ffmpeg, ffprobe := testenv.Tool(t, "ffmpeg"), testenv.Tool(t, "ffprobe")
	tone := func(length int) *Sound {
		samples := make([]float32, length)
		for i := range samples {
			samples[i] = float32(math.Sin(float64(i)/8)) / 2
		}
		return &Sound{Rate: 22050, Blocks: slices.Chunk(samples, 4096)}
	}
	orange := color.RGBA{230, 120, 30, 255}
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		name   string
		sound  *Sound
		codecs string
	}{
		{"-pipe:1 %d.mp4", nil, "h264"}, {"short.mp4", tone(5000), "h264 aac"}, {"long.mp4", tone(90_000), "h264 aac"},
		{"-y.webm", nil, "vp9"}, {"short.webm", tone(5000), "vp9 opus"},
	} {
		if runtime.GOOS == "windows" {
			c.name = strings.ReplaceAll(c.name, ":", "")
		}
		writeFilm(t, c.name, Options{FPS: 12, Sound: c.sound}, 12, func(int) image.Image { return plain(65, 47, orange) })
		report := string(must(exec.Command(ffprobe, "-v", "error", "-count_frames", "-show_streams", "-show_format", "file:"+c.name).Output()))
		want := strings.Fields("width=66 height=48 pix_fmt=yuv420p nb_read_frames=12 r_frame_rate=12/1 " +
			"color_range=tv color_space=bt709 color_primaries=bt709 color_transfer=iec61966-2-1")
		for codec := range strings.FieldsSeq(c.codecs) {
			want = append(want, "codec_name="+codec)
		}
		for _, line := range want {
			if !slices.Contains(strings.Fields(report), line) {
				t.Errorf("%s: no %s", c.name, line)
			}
		}
		if _, whole, _ := strings.Cut(report, "[FORMAT]"); !strings.Contains(whole, "duration=1.0") {
			t.Errorf("%s does not last a second: %s", c.name, whole)
		}
		pixels := must(exec.Command(ffmpeg, "-v", "error", "-i", "file:"+c.name, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output())
		for _, p := range [][]byte{pixels, pixels[len(pixels)-4:]} { // the last is padding
			if got := (color.RGBA{p[0], p[1], p[2], p[3]}); difference(got, orange) > 3 {
				t.Errorf("%s: orange became %v", c.name, got)
			}
		}
		if file := must(os.ReadFile(c.name)); filepath.Ext(c.name) == ".mp4" && bytes.Index(file, []byte("moov")) > bytes.Index(file, []byte("mdat")) {
			t.Errorf("%s does not start fast", c.name)
		}
	}
	if got := files("."); len(got) != 5 {
		t.Error(got)
	}
}
