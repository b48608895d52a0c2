package weather

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

var snowing = Conditions{Snow: 2, Temperature: -4, Wind: 0.3, From: 270, Gusts: 0.6, Cloud: 0.8}

func teapot(b *testing.B) *scene.Scene {
	m, err := shape.Teapot{Height: 0.125, Segments: 144}.Mesh()
	if err != nil {
		b.Fatal(err)
	}
	return &scene.Scene{Nodes: []*scene.Node{{Mesh: m}}}
}

// BenchmarkCover takes the usual snow on the teapot from bare ground to its last picture.
// The second grid has ten times the cells of the first.
func BenchmarkCover(b *testing.B) {
	on := teapot(b)
	for _, cells := range []int{100, 316} {
		b.Run(fmt.Sprint("cells=", cells), func(b *testing.B) {
			for b.Loop() {
				if _, err := open(b, on, Steady(snowing, 0.75, 12), Options{Cells: cells, Flakes: -1}).Scene(b.Context(), 12); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkStep moves the flakes on by a frame. It reports their memory, and the ratio to the time of copying that.
func BenchmarkStep(b *testing.B) {
	for _, flakes := range []int{100_000, 1_000_000, 10_000_000} {
		b.Run(fmt.Sprint("flakes=", flakes), func(b *testing.B) {
			w := open(b, teapot(b), Steady(snowing, 1, 12), Options{Flakes: flakes})
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			f, err := w.newFall()
			if err != nil {
				b.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			from, to := make([]byte, after.TotalAlloc-before.TotalAlloc), make([]byte, after.TotalAlloc-before.TotalAlloc)
			for i := range from { // pages that were never written are all the same one
				from[i], to[i] = 1, 2
			}
			t, nodes := 0.0, f.place(nil, 0, &snowing, &w.air, w.cover)
			for b.Loop() {
				t += 1.0 / 30
				nodes = f.place(nodes[:0], t, &snowing, &w.air, w.cover)
			}
			start := time.Now()
			for range b.N {
				copy(to, from)
			}
			copying := time.Since(start)
			b.ReportMetric(float64(len(from))/float64(flakes), "B/flake")
			b.ReportMetric(float64(b.Elapsed())/float64(copying), "copies")
		})
	}
}
