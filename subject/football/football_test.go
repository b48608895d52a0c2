package football_test

import (
	"testing"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/football"
	"github.com/yunzi3d/yunzi/subject/internal/figure/figuretest"
)

func TestBothKindsOfPanelCloseTheBall(t *testing.T) {
	for _, line := range []string{"", "inflate=0", "inflate=0.5 t=0.2 level=2", "seam=0 level=0", "inflate=0 seam=3mm level=3"} {
		s, _ := figuretest.Open(t, football.Definition, line)
		if got := s.Measure(); !got.Closed || !got.Oriented || got.Euler != 2 || got.Degenerate != 0 {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestNetHasTheAreaOfTheFlatSolid(t *testing.T) {
	flat, facts := figuretest.Open(t, football.Definition, "inflate=0 radius=1")
	net, _ := figuretest.Open(t, football.Definition, "net=true radius=1")
	figuretest.Near(t, "area", net.Measure().Area, flat.Measure().Area, 1e-6)
	for _, edge := range []string{"pentagon_edge", "hexagon_edge"} {
		figuretest.Near(t, edge, facts.Get("football").(subject.Facts).Get(edge).(float64), 0.403548, 1e-6)
	}
}

func TestImpossibleFootballs(t *testing.T) {
	figuretest.Refused(t, football.Definition, map[string]string{"t=0.6": "0.01 to 0.49", "level=20": "from 0 to 9", "seam=1": "from 0 m to 11 mm"})
}
