package impostors_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/chewxy/math32"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/impostors"
	"github.com/yunzi3d/yunzi/subject/internal/figure/figuretest"
)

// shoot gives every style the same camera, which would otherwise fit each one's own outline.
func shoot(t testing.TB, params, view string) *yunzi.Shot {
	t.Helper()
	o := yunzi.Options{View: figuretest.Args(view)}
	s, err := o.Opener().Open(t.Context(), "impostors", figuretest.Args(params))
	if err != nil {
		t.Fatal(err)
	}
	content, err := s.Scene(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	box := content.Bounds()
	for k := range 3 {
		box.Min[k], box.Max[k] = math32.Round(10*box.Min[k])/10, math32.Round(10*box.Max[k])/10
	}
	shot, err := yunzi.New(t.Context(), subject.Framed(s, box), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(shot.Close)
	return shot
}

func picture(t testing.TB, params, view string) *image.RGBA {
	t.Helper()
	img, err := shoot(t, params, view).Image(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// decibels returns the peak signal-to-noise ratio of two pictures' colours.
func decibels(a, b *image.RGBA) float64 {
	sum := 0.0
	for i := range a.Pix {
		difference := float64(a.Pix[i]) - float64(b.Pix[i])
		sum += difference * difference
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix)*3/4)/sum)
}

func TestExactMatchesAFineMeshInColourAndDepth(t *testing.T) {
	for _, params := range []string{"count=1 colour=orange", "count=12 radius=0.2"} { // the twelve cut one another
		for _, view := range []string{"", "mode=depth yaw=0 pitch=0", "mode=normals", "ortho=true", "fov=100 zoom=1.15 pan=0.3,0.2"} {
			view += " size=160x160"
			if got := decibels(picture(t, params, view), picture(t, params+" style=mesh frequency=40", view)); got < 40 {
				t.Errorf("%s %s: %.1f dB", params, view, got)
			}
		}
	}
}

func TestFlatValuesReachThePictureAsTheyAre(t *testing.T) {
	for _, size := range []string{"200x200", "16x16"} {
		img := picture(t, "style=flat count=1 colour=#ff8000 segments=128", "ortho=true yaw=0 pitch=0 samples=16 background=transparent size="+size)
		area, middle := 0.0, float64(img.Rect.Dx())/2
		for alpha := range slices.Chunk(img.Pix, 4) {
			area += float64(alpha[3]) / 255
		}
		for y := range img.Rect.Dy() {
			for x := range img.Rect.Dx() {
				c := img.RGBAAt(x, y)
				want := float64(c.A) / 255 * max(0, 1-math.Hypot(float64(x)+0.5-middle, float64(y)+0.5-middle)/math.Sqrt(area/math.Pi))
				if math.Abs(float64(c.R)-255*want) > 3 || math.Abs(float64(c.G)-128*want) > 3 || c.B != 0 {
					t.Fatalf("%s: pixel %d, %d is %v, want %.2f of the colour", size, x, y, c, want)
				}
			}
		}
	}
}

func TestBeadsStayApartAndColoured(t *testing.T) {
	for _, line := range []string{"count=2", "count=40", "count=501", "count=1500"} {
		s, _ := figuretest.Open(t, impostors.Definition, line)
		beads := s.Nodes[0].Spheres
		if len(beads.Colours) != len(beads.Centres) || beads.Colours[0] == beads.Colours[len(beads.Colours)/2] {
			t.Errorf("%s: no rainbow", line)
		}
		for i, a := range beads.Centres {
			for _, b := range beads.Centres[max(0, i-len(beads.Centres)*9/10):i] { // the rope's ends meet as they may
				if a.Sub(b).Len() < 1.25*beads.Radii[0] {
					t.Fatalf("%s: %v is deep in %v", line, a, b)
				}
			}
		}
	}
}

func TestImpossibleImpostors(t *testing.T) {
	figuretest.Refused(t, impostors.Definition, map[string]string{
		"count=1e9": "1 to 20000000", "count=0": "1 or more", "style=flat count=3e6": "1 to 2500000", "segments=19": "20 or more",
	})
}

// BenchmarkBesideMeshes draws 100,000 beads exactly, then as ever finer meshes, and reports how
// many times as long each takes and how alike the pictures are.
func BenchmarkBesideMeshes(b *testing.B) {
	const params, view = "count=100000", "size=1920x1080"
	timed := func(b *testing.B, params string) (milliseconds float64, last *image.RGBA) {
		timings, last, err := shoot(b, params, view).Bench(b.Context(), 3)
		if err != nil {
			b.Fatal(err)
		}
		return timings.Median, last
	}
	for _, frequency := range []string{"2", "3", "4"} {
		b.Run("frequency="+frequency, func(b *testing.B) {
			for b.Loop() {
				exact, want := timed(b, params)
				meshes, got := timed(b, params+" style=mesh frequency="+frequency)
				b.ReportMetric(exact, "exact-ms")
				b.ReportMetric(meshes, "mesh-ms")
				b.ReportMetric(meshes/exact, "×")
				b.ReportMetric(decibels(want, got), "dB")
			}
		})
	}
}
