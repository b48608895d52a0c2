package snow_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/yunzi3d/yunzi"
)

func open(t testing.TB, params, view yunzi.Args) *yunzi.Shot {
	t.Helper()
	shot, err := yunzi.Open(t.Context(), "snow", yunzi.Options{Params: params, View: view})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(shot.Close)
	return shot
}

// BenchmarkFilm draws every frame of the default film at 1280 × 720, from bare ground, and reports the mean.
func BenchmarkFilm(b *testing.B) {
	const fps = 30
	for _, flakes := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("flakes=", flakes), func(b *testing.B) {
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
