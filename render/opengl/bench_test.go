package opengl

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
)

// overlapped draws as a film does: each frame is read back while the next is drawn.
type overlapped struct {
	*Renderer
	wait func() error
}

func (r *overlapped) Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) error {
	wait, err := r.Start(ctx, dst, s, o)
	if err == nil && r.wait != nil {
		err = r.wait()
	}
	r.wait = wait
	return err
}

// race reports each renderer's median frame, with the default look, the simulation and the read-back.
// Give it a count of frames, as in -benchtime 20x.
func race(b *testing.B, subject, words string) {
	shot := openShot(b, subject, words)
	r, err := Open()
	if err != nil {
		b.Skip(err)
	}
	defer r.Close()
	for _, rival := range []struct {
		name string
		render.Renderer
	}{{"opengl", r}, {"overlapped", &overlapped{Renderer: r}}, {"cpu", cpu.New()}} {
		b.Run(rival.name, func(b *testing.B) {
			shot.Renderer = rival.Renderer
			timings, _, err := shot.Bench(b.Context(), b.N)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(timings.Median, "ms/frame")
		})
	}
}

func BenchmarkBuiltIns(b *testing.B) {
	for _, d := range yunzi.Subjects() {
		if !d.NeedsFile {
			b.Run(d.Name, func(b *testing.B) { race(b, d.Name, "--size=1280x720") })
		}
	}
}

func Benchmark1080p(b *testing.B) {
	b.Run("board", func(b *testing.B) { race(b, fullBoard(b), "--size=1920x1080") })
	b.Run("snow", func(b *testing.B) { race(b, "snow", "--size=1920x1080") })
	b.Run("million", func(b *testing.B) { race(b, "snow", "flakes=1000000 --size=1920x1080") })
}

// fullBoard writes a record with a stone on each of the 361 points.
func fullBoard(b *testing.B) string {
	var stones [2]string
	for i := range 19 * 19 {
		stones[i%2] += fmt.Sprintf("[%c%c]", 'a'+i%19, 'a'+i/19)
	}
	name := filepath.Join(b.TempDir(), "full.sgf")
	if err := os.WriteFile(name, fmt.Appendf(nil, "(;SZ[19]AB%sAW%s)", stones[0], stones[1]), 0o600); err != nil {
		b.Fatal(err)
	}
	return name
}
