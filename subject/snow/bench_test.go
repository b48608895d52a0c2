package snow_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/yunzi3d/yunzi"
)

// BenchmarkFilm draws every frame of the default film at 1280 × 720, from bare ground, and reports the mean.
func BenchmarkFilm(b *testing.B) {
	const fps = 30
	for _, flakes := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("flakes=", flakes), func(b *testing.B) {
			b.ReportAllocs()
			img, frames := image.NewRGBA(image.Rect(0, 0, 1280, 720)), 0
			for b.Loop() {
				shot := open(b, yunzi.Args{"flakes": fmt.Sprint(flakes)}, nil)
				for n := range int(fps * shot.Duration()) {
					if err := shot.Draw(b.Context(), img, float64(n)/fps); err != nil {
						b.Fatal(err)
					}
					frames++
				}
				shot.Close()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(frames), "ms/frame")
		})
	}
}

// BenchmarkMoment opens the default snow and draws one picture at 1280 × 720, as the command does for a still.
func BenchmarkMoment(b *testing.B) {
	img := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	for _, c := range []struct {
		name   string
		params yunzi.Args
		share  float64 // of the film
	}{
		{"start", nil, 0}, {"end", nil, 1}, {"draft", yunzi.Args{"cells": "32"}, 1},
		{"blizzard", yunzi.Args{"preset": "blizzard"}, 1}, {"month", yunzi.Args{"hours": "720", "rate": "0.1"}, 1},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				shot := open(b, c.params, nil)
				if err := shot.Draw(b.Context(), img, c.share*shot.Duration()); err != nil {
					b.Fatal(err)
				}
				shot.Close()
			}
		})
	}
}
