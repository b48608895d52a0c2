package stone_test

import (
	"testing"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/figure/figuretest"
	"github.com/yunzi3d/yunzi/subject/stone"
)

func TestSizes(t *testing.T) {
	for line, want := range map[string][2]float64{
		"":                                    {0.022, 0.005834936},
		"a=2 b=1 c=0.8":                       {5.6, 2.490725},
		"a=2 b=1 c=0.8 blend=1":               {5.6, 2.490725},
		"diameter=23mm thickness=7mm c=2mm":   {0.023, 0.007},
		"diameter=44mm":                       {0.044, 0.012},
		"profile=double":                      {0.0222, 0.0088},
		"profile=double colour=white size=25": {0.0219, 0.007},
		"profile=double size=33":              {0.0222, 0.00915},
		"profile=double size=40":              {0.0222, 0.0113},
	} {
		s, _ := figuretest.Open(t, stone.Definition, line)
		figuretest.Near(t, line+": width", s.Bounds().Size()[0], want[0], 1e-6)
		figuretest.Near(t, line+": height", s.Bounds().Max[1], want[1], 1e-6)
	}
}

func TestDefaultDetailIsCloseToTheClosedForms(t *testing.T) {
	s, facts := figuretest.Open(t, stone.Definition, "a=3 b=4 c=0.1")
	figuretest.Near(t, "exact volume", facts.Get("stone").(subject.Facts).Get("exact_volume").(float64), 20.61192, 1e-6)
	figuretest.Near(t, "volume", s.Measure().Volume, 20.61192, 5e-4)
	figuretest.Near(t, "area", s.Measure().Area, 65.65670, 5e-4)
}

func TestColourPicksTheMaterial(t *testing.T) {
	for line, want := range map[string]string{
		"": "black Yunzi", "colour=black": "black Yunzi", "color=White": "white Yunzi", "colour=red": "white Yunzi",
		"profile=double": "slate", "profile=double colour=white": "clamshell", "profile=double material=yunzi": "black Yunzi",
		"material=shell": "clamshell", "material=glass colour=white": "white glass",
	} {
		if s, _ := figuretest.Open(t, stone.Definition, line); s.Nodes[0].Material.Name != want {
			t.Errorf("%s: got %s, want %s", line, s.Nodes[0].Material.Name, want)
		}
	}
}

func TestImpossibleStones(t *testing.T) {
	figuretest.Refused(t, stone.Definition, map[string]string{
		"a=-1":                   "above 0 m",
		"thickness=30mm":         "from 0.22 mm to 21.78 mm",
		"thickness=6mm c=4mm":    "c is 4 mm, but must be from 0.03 mm to 2.97 mm",
		"a=1 diameter=2":         "either a, b and c, or diameter and thickness",
		"size=30 thickness=8mm":  "cannot go with thickness",
		"segments=1e6 rings=1e6": "the limit is 50000000",
	})
}
