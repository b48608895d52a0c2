package benchmark

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/render/opengl"
	"github.com/yunzi3d/yunzi/scene"
)

var fullHD = image.Pt(1920, 1080)

// A clip draws a scene with the camera a little further on each time.
type clip struct {
	renderer render.Renderer
	scene    *scene.Scene
	picture  *image.RGBA
	first    float64   // ms, with all that is prepared once
	times    []float64 // ms
}

func start(tb testing.TB, r render.Renderer, s *scene.Scene, size image.Point) *clip {
	tb.Cleanup(func() { _ = r.Close() })
	c := &clip{renderer: r, scene: s, picture: image.NewRGBA(image.Rectangle{Max: size}), times: make([]float64, 0, 1024)}
	c.draw(tb)
	c.first, c.times = c.times[0], c.times[:0]
	return c
}

func (c *clip) draw(tb testing.TB) {
	c.scene.Camera.Eye[0] += 1e-4
	began := time.Now()
	if err := c.renderer.Render(tb.Context(), c.picture, c.scene, render.Options{}); err != nil {
		tb.Fatal(err)
	}
	c.times = append(c.times, time.Since(began).Seconds()*1000)
}

func (c *clip) median() float64 { return slices.Sorted(slices.Values(c.times))[len(c.times)/2] }

// inTurn draws the clips by turns, so that a busy moment of the machine falls on all alike.
func inTurn(b *testing.B, clips ...*clip) {
	for b.Loop() {
		for _, c := range clips {
			c.draw(b)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(clips[0].median(), "ms/frame")
	b.ReportMetric(clips[0].first, "ms/first")
}

func eachLoad(b *testing.B, run func(*testing.B, load)) {
	for _, l := range loads {
		b.Run(fmt.Sprint(l.name, "=", l.n), func(b *testing.B) { run(b, l) })
	}
}

// BenchmarkFrame draws at 1080p and 4 samples, with soft shadows and an environment.
func BenchmarkFrame(b *testing.B) {
	eachLoad(b, func(b *testing.B, l load) { inTurn(b, start(b, cpu.New(), l.scene(1), fullHD)) })
}

// BenchmarkBesideOpenGL gives the time of the OpenGL renderer over that of the CPU renderer.
func BenchmarkBesideOpenGL(b *testing.B) {
	eachLoad(b, func(b *testing.B, l load) {
		gl, err := opengl.Open()
		if err != nil {
			b.Skip(err)
		}
		ours, theirs := start(b, cpu.New(), l.scene(1), fullHD), start(b, gl, l.scene(1), fullHD)
		inTurn(b, ours, theirs)
		b.ReportMetric(theirs.median()/ours.median(), "×opengl")
	})
}

// BenchmarkTenTimes gives the growth of a frame's time, and of the first frame's.
func BenchmarkTenTimes(b *testing.B) {
	compare := func(b *testing.B, small, large *clip) {
		inTurn(b, small, large)
		b.ReportMetric(large.median()/small.median(), "×frame")
		b.ReportMetric(large.first/small.first, "×first")
	}
	eachLoad(b, func(b *testing.B, l load) {
		compare(b, start(b, cpu.New(), l.scene(1), fullHD), start(b, cpu.New(), l.scene(10), fullHD))
	})
	b.Run("pixels=4K/10", func(b *testing.B) {
		compare(b, start(b, cpu.New(), loads[1].scene(1), image.Pt(1214, 683)), start(b, cpu.New(), loads[1].scene(1), image.Pt(3840, 2160)))
	})
}

func TestASteadyFrameOfEachLoadAllocatesNothing(t *testing.T) {
	for _, l := range loads {
		l.n = min(l.n, 500)
		c := start(t, cpu.New(), l.scene(1), image.Pt(160, 90))
		ctx, one := t.Context(), render.Options{Threads: 1}
		if n := testing.AllocsPerRun(20, func() { _ = c.renderer.Render(ctx, c.picture, c.scene, one) }); n > 0 {
			t.Errorf("%s: %v allocations for each frame", l.name, n)
		}
	}
}
