package opengl

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/scene"
)

// BenchmarkFeeding times all of a 1080p frame but the driver's drawing. That bounds the frame rate on any GPU.
func BenchmarkFeeding(b *testing.B) {
	open := func(b *testing.B) *Renderer {
		r := openChecked(b)
		g := r.thread.Functions
		g.DrawArrays, g.DrawArraysInstanced = func(uint32, int32, int32) {}, func(uint32, int32, int32, int32) {}
		g.DrawElements, g.DrawElementsInstanced = func(uint32, int32, uint32, int) {}, func(uint32, int32, uint32, int, int32) {}
		g.ClearBufferfv = func(uint32, int32, *[4]float32) {}
		return r
	}
	img := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	b.Run("board", func(b *testing.B) {
		shot, err := yunzi.Open(b.Context(), "goban", yunzi.Options{Renderer: open(b), View: yunzi.Args{"size": "1920x1080"}})
		if err != nil {
			b.Fatal(err)
		}
		timings, _, err := shot.Bench(b.Context(), 50)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(timings.Median*1e6, "ns/op")
	})
	b.Run("million flakes", func(b *testing.B) {
		r, trial, random, s := open(b), newTrial(), rand.New(rand.NewPCG(8, 0)), new(scene.Sprites)
		for range 1_000_000 {
			p := anywhere(random)
			s.X, s.Y, s.Z, s.Size = append(s.X, p[0]), append(s.Y, p[1]), append(s.Z, p[2]), append(s.Size, 0.005)
		}
		trial.Nodes = append(trial.Nodes, &scene.Node{Sprites: s, Material: &scene.Material{Colour: mgl32.Vec3{1, 1, 1}}})
		frame := func() {
			trial.Camera.Eye[0] += 0.001
			if err := r.Render(b.Context(), img, &trial.Scene, trial.Options); err != nil {
				b.Fatal(err)
			}
		}
		for frame(); b.Loop(); {
			frame()
		}
	})
}
