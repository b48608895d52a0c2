package goban_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/yunzi3d/yunzi"
)

// fullGame opens a 19 × 19 game with the default look, at the default 1280 × 720.
func fullGame(b *testing.B, params yunzi.Args) *yunzi.Shot {
	shot, err := yunzi.Open(b.Context(), "testdata/full.sgf", yunzi.Options{Params: params})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(shot.Close)
	return shot
}

func BenchmarkFullBoard(b *testing.B) {
	for _, set := range []string{"yunzi", "shell"} {
		b.Run(set, func(b *testing.B) {
			shot := fullGame(b, yunzi.Args{"set": set})
			for b.Loop() {
				timings, _, err := shot.Bench(b.Context(), 60)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(1000/timings.Median, "frames/s")
			}
		})
	}
}

func BenchmarkGIFOf250Moves(b *testing.B) {
	name := filepath.Join(b.TempDir(), "game.gif")
	for b.Loop() {
		if err := fullGame(b, yunzi.Args{"move": "250"}).Save(b.Context(), name); err != nil {
			b.Fatal(err)
		}
	}
	file, err := os.Stat(name)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(file.Size())/1e6, "MB")
}
