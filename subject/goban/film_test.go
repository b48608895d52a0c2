package goban_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/yunzi3d/yunzi"
)

// fullGame opens a 19 × 19 game with the default look, at the default 1280 × 720.
func fullGame(t testing.TB, params yunzi.Args) *yunzi.Shot {
	shot, err := yunzi.Open(t.Context(), "testdata/full.sgf", yunzi.Options{Params: params})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(shot.Close)
	return shot
}

// A GIF holds what changes, so it stays small only while the shadows far from a move keep still.
func TestAMoveChangesLittleOfThePicture(t *testing.T) {
	shot := fullGame(t, yunzi.Args{"from": "29", "pace": "1"})
	var pictures [2]*image.RGBA
	for i, time := range [...]float64{0.99, 1} { // the stone is highest as it appears
		pictures[i] = image.NewRGBA(image.Rect(0, 0, 1280, 720))
		if err := shot.Draw(t.Context(), pictures[i], time); err != nil {
			t.Fatal(err)
		}
	}
	changed := 0
	for i := 1; i < len(pictures[0].Pix); i += 4 {
		if pictures[0].Pix[i] != pictures[1].Pix[i] {
			changed++
		}
	}
	if changed < 500 || changed > 15_000 {
		t.Errorf("%d pixels changed", changed)
	}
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
