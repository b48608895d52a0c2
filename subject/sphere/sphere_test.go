package sphere_test

import (
	"testing"

	"github.com/yunzi3d/yunzi/subject/internal/figure/figuretest"
	"github.com/yunzi3d/yunzi/subject/sphere"
)

func TestParametersChooseTheMethod(t *testing.T) {
	for line, want := range map[string]int{
		"": 20480, "step=5": 5040, "method=latlong segments=10 rings=4": 60, "segments=10": 80, "rings=3": 24,
		"base=tetrahedron level=3": 256, "method=subdivide level=0": 20, "frequency=3": 180, "base=octahedron frequency=3": 72,
		"divisions=3": 108, "method=cube divisions=2 level=1": 48, "method=subdivide tolerance=0.003": 1280,
	} {
		s, _ := figuretest.Open(t, sphere.Definition, line)
		if got := s.Measure(); got.Triangles != want || !got.Closed {
			t.Errorf("%s: got %+v, want %d triangles", line, got, want)
		}
	}
}

func TestFactsAreOfTheSphereThatWasAskedFor(t *testing.T) {
	_, facts := figuretest.Open(t, sphere.Definition, "method=latlong step=5 radius=2")
	figuretest.Near(t, "error", facts.Get("greatest_error").(float64), 2*0.001901, 5e-4)
	figuretest.Near(t, "evenness", facts.Get("evenness").(float64), 11.48, 5e-4)
	_, facts = figuretest.Open(t, sphere.Definition, "radius=10 tolerance=1cm")
	figuretest.Near(t, "error", facts.Get("greatest_error").(float64), 0.009, 0.11)
}

func TestImpossibleSpheres(t *testing.T) {
	figuretest.Refused(t, sphere.Definition, map[string]string{
		"radius=-1": "above 0 m", "level=20": "from 0 to 10", "frequency=1e9": "from 1 to 1581", "step=0.001": "the limit is",
		"tolerance=1e-12": "from 0.001 mm to 1 m", "tolerance=0.01 level=2": "cannot go with tolerance", "step=5 rings=3": "cannot go with step",
	})
}
