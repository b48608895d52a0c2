package weather

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

func open(t testing.TB, on *scene.Scene, spell Spell, o Options) *World {
	t.Helper()
	w, err := New(t.Context(), on, spell, o)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// atEnd returns the balance at the end of a spell, which must add up.
func atEnd(t *testing.T, w *World) Balance {
	t.Helper()
	b, err := w.Balance(t.Context(), math.Inf(1))
	if err != nil || !near(b.Lying+b.Melted+b.Lost, b.Fallen, 1e-4*b.Fallen) {
		t.Fatalf("%+v, %v", b, err)
	}
	return b
}

// shelf is a square metre that floats at a height of 0.7 m, tilted about z.
func shelf(degrees float32) *scene.Scene {
	m := &mesh.Mesh{Positions: []mgl32.Vec3{{-0.5, 0, 0.5}, {0.5, 0, 0.5}, {0.5, 0, -0.5}, {-0.5, 0, -0.5}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
	return &scene.Scene{Nodes: []*scene.Node{{Mesh: m, Transform: mgl32.Translate3D(0, 0.7, 0).Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(degrees)))}}}
}

func depthAt(t *testing.T, w *World, x, y, z float32) float64 {
	t.Helper()
	depth, err := w.Depth(t.Context(), math.Inf(1), mgl32.Vec3{x, y, z})
	if err != nil {
		t.Fatal(err)
	}
	return depth
}

func TestOpenGroundFollowsTheFormulas(t *testing.T) {
	// 4 kg/m² at 67.92 + 51.25·exp(−5/2.59) = 75.36 kg/m³, which settles by under 3% in two hours.
	b := atEnd(t, open(t, nil, Steady(Conditions{Snow: 2, Temperature: -5}, 2, 1), Options{Area: 3, Cells: 8}))
	if fresh := 4 / 75.36; !near(b.Fallen, 36, 1e-9) || b.MeanDepth > fresh || b.MeanDepth < 0.97*fresh || b.Melted+b.Lost != 0 {
		t.Errorf("fresh snow: %+v", b)
	}
	thaw := Spell{Hours: 64, Seconds: 1, At: func(hour float64) Conditions {
		if hour < 16 {
			return Conditions{Snow: 2, Temperature: -5}
		}
		return Conditions{Temperature: 3}
	}}
	if b := atEnd(t, open(t, nil, thaw, Options{Area: 1, Cells: 8})); !near(b.Melted, 3.5*3*2, 1e-3) {
		t.Errorf("two days at 3 °C: %+v", b)
	}
	for wind, drifts := range map[float64]bool{7.6: false, 7.8: true} {
		if b := atEnd(t, open(t, nil, Steady(Conditions{Snow: 2, Temperature: -5, Wind: wind}, 2, 1), Options{Cells: 8})); b.Lost > 0 != drifts {
			t.Errorf("a wind of %g m/s: %+v", wind, b)
		}
	}
}

func TestWhatIsShelteredStaysBare(t *testing.T) {
	c, o := Conditions{Snow: 2, Temperature: -5}, Options{Area: 6, Cells: 32}
	w := open(t, shelf(0), Steady(c, 2, 1), o)
	mean := atEnd(t, w).MeanDepth
	if on, under, beside := depthAt(t, w, 0, 1, 0), depthAt(t, w, 0, 0, 0), depthAt(t, w, 2, 0, 0); !near(on, mean, 0.03*mean) || under > 1e-6 || !near(beside, mean, 0.03*mean) {
		t.Errorf("%g m on a table, %g under it and %g beside it, with a mean of %g", on, under, beside, mean)
	}

	c.Wind, c.From = 2.5, 270 // it moves a metre east as it falls from the table's height
	w = open(t, shelf(0), Steady(c, 2, 1), o)
	if under, downwind := depthAt(t, w, -0.2, 0, 0), depthAt(t, w, 0.9, 0, 0); under < 0.9*mean || downwind > 0.6*mean {
		t.Errorf("in a west wind, %g m under a table and %g to its east, with a mean of %g", under, downwind, mean)
	}
}

func TestSnowSlidesOffWhatIsTooSteep(t *testing.T) {
	for degrees, holds := range map[float32]bool{40: true, 56: false} {
		w := open(t, shelf(degrees), Steady(Conditions{Snow: 2, Temperature: -5}, 1, 1), Options{Area: 4, Cells: 32})
		mean := atEnd(t, w).MeanDepth
		if on, below := depthAt(t, w, 0, 2, 0), depthAt(t, w, -0.42, 0, 0); holds && on < 0.8*mean || !holds && (on > 0 || below < 1.3*mean) {
			t.Errorf("at %g°, %g m on a roof and %g below it, with a mean of %g", degrees, on, below, mean)
		}
	}
}

func TestMeanDepthDoesNotDependOnTheFlakes(t *testing.T) {
	spell := Steady(snowing, 1, 1)
	want := atEnd(t, open(t, shelf(20), spell, Options{Cells: 16})).MeanDepth
	for _, flakes := range []int{-1, 10, 1000, 100_000} {
		for _, classic := range []bool{false, true} {
			if got := atEnd(t, open(t, shelf(20), spell, Options{Cells: 16, Flakes: flakes, ByFlakes: classic})).MeanDepth; !near(got, want, 1e-4*want) {
				t.Errorf("%d flakes, classic %v: %g m, want %g", flakes, classic, got, want)
			}
		}
	}
}

func TestTheNumberOfFlakesStaysConstant(t *testing.T) {
	w := open(t, shelf(0), Steady(Conditions{Snow: 2, Wind: 5, Gusts: 1}, 0.1, 10), Options{Cells: 8, Flakes: 5000})
	for _, seconds := range []float64{0, 0.5, 10, 86400} {
		s, err := w.Scene(t.Context(), seconds)
		if err != nil {
			t.Fatal(err)
		}
		sizes := s.Nodes[slices.IndexFunc(s.Nodes, func(n *scene.Node) bool { return n.Name == "flakes" })].Sprites.Size
		if shown := len(slices.DeleteFunc(slices.Clone(sizes), func(size float32) bool { return size <= 0 })); len(sizes) != 5000 || shown < 4900 {
			t.Errorf("after %g s, %d of %d flakes are in the air", seconds, shown, len(sizes))
		}
	}
}

func TestRealForecasts(t *testing.T) {
	for _, c := range []struct {
		name               string
		water, least, most float64 // mm of it that fell as snow, and the depth at the end
	}{{"ravensburg-2021.csv", 20.02 / 0.7, 0.14, 0.30}, {"new-york-2024.csv", 33.7, 0, 0.2}} {
		file, err := os.Open(testenv.Data(t, "weather/"+c.name))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		f, err := ReadForecast(file, func(message string) { t.Error("warning:", message) })
		if err != nil {
			t.Fatal(err)
		}
		b := atEnd(t, open(t, nil, Spell{Hours: f.Hours(), Seconds: 1, At: f.At}, Options{Area: 1, Cells: 8}))
		if !near(b.Fallen, c.water, 0.01*c.water) || b.MeanDepth < c.least || b.MeanDepth > c.most {
			t.Errorf("%s: %+v, want %g kg, and %g to %g m", c.name, b, c.water, c.least, c.most)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	c := Conditions{Snow: 3, Rain: 1, Hail: 3, Wind: 12, Gusts: 1, Cloud: 0.9, Lightning: 100}
	w, frame := open(t, shelf(10), Steady(c, 1, 12), Options{Cells: 16, Flakes: 20000}), 0.0
	play := func() {
		frame++
		if _, err := w.Scene(t.Context(), frame/30); err != nil {
			t.Fatal(err)
		}
	}
	play()
	if n := testing.AllocsPerRun(360, play); n != 0 { // the mean is rounded down, so buffers may grow now and then
		t.Errorf("%g allocations in a frame", n)
	}
}
