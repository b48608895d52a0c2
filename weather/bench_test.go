package weather

import (
	"fmt"
	"testing"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

var snowing = Conditions{Snow: 2, Temperature: -4, Wind: 0.3, From: 270, Gusts: 0.6, Cloud: 0.8}

func teapot(t testing.TB) *scene.Scene {
	m, err := shape.Teapot{Height: 0.125, Segments: 144}.Mesh()
	if err != nil {
		t.Fatal(err)
	}
	return &scene.Scene{Nodes: []*scene.Node{{Mesh: m}}}
}

func open(t testing.TB, on *scene.Scene, spell Spell, o Options) *World {
	t.Helper()
	w, err := New(t.Context(), on, spell, o)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// BenchmarkCover takes the usual snow on the teapot from bare ground to its last picture.
// The second grid has ten times the cells of the first.
func BenchmarkCover(b *testing.B) {
	on := teapot(b)
	for _, cells := range []int{100, 316} {
		b.Run(fmt.Sprint("cells=", cells), func(b *testing.B) {
			for b.Loop() {
				if _, err := open(b, on, Steady(snowing, 1.5, 12), Options{Cells: cells, Flakes: -1}).Scene(b.Context(), 12); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
