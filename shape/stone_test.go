package shape_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/shape"
)

func TestStoneMatchesItsTable(t *testing.T) {
	for _, row := range []struct{ a, b, c, width, height, area, volume float64 }{
		{2, 1, 0.8, 5.6, 2.490725, 67.78070, 43.05666},
		{9.5, 13, 1.5, 22, 5.834936, 903.3706, 1528.511},
		{3, 4, 0.1, 6.2, 1.180354, 65.65670, 20.61192},
	} {
		s := shape.Stone{A: row.a, B: row.b, C: row.c, Segments: 400, Rings: 200}
		area, volume := s.ClosedForms()
		near(t, "closed area", area, row.area, row.area*1e-6)
		near(t, "closed volume", volume, row.volume, row.volume*1e-6)
		m := build(t, s)
		got, box := solid(t, m, 2), m.Bounds()
		near(t, "width", float64(box.Size()[0]), row.width, 2e-6)
		near(t, "height", float64(box.Max[1]), row.height, 2e-6)
		near(t, "bottom", float64(box.Min[1]), 0, 0)
		near(t, "area", got.Area, row.area, row.area*1e-4)
		near(t, "volume", got.Volume, row.volume, row.volume*1e-4)
		normalsFollowFaces(t, m, 3)
	}
}

func anyStone(t *rapid.T) shape.Stone {
	a := logRange(t, "a", 1e-3, 1e3)
	return shape.Stone{A: a, B: a * (logRange(t, "b", 0.01, 30) - 0.01), C: a * logRange(t, "c", 0.005, 20),
		Double: rapid.Bool().Draw(t, "double"), Mapping: shape.Mapping(rapid.IntRange(0, 1).Draw(t, "mapping"))}
}

func TestEveryStoneIsSolidAndTrueToSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyStone(t)
		s.Segments, s.Rings = rapid.IntRange(3, 40).Draw(t, "segments"), rapid.IntRange(3, 60).Draw(t, "rings")
		s.Blend = float64(rapid.IntRange(0, 10).Draw(t, "blend")) / 10
		m := build(t, s)
		near(t, "triangles", float64(solid(t, m, 2).Triangles), float64(2*s.Segments*(s.Rings-1)), 0)
		box := m.Bounds()
		near(t, "bottom", float64(box.Min[1]), 0, 0)
		near(t, "height", float64(box.Max[1]), s.Height(), s.Height()*1e-6)
		if s.Rings > 3 {
			near(t, "half width", float64(-box.Min[2]), s.Width()/2, s.Width()*1e-6)
		}
	})
}

func TestStoneConvergesToItsClosedForms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyStone(t)
		area, volume := s.ClosedForms()
		var short [2][2]float64
		for i, n := range []int{24, 72} {
			s.Segments, s.Rings = n, n
			got := mesh.Measure(build(t, s))
			short[i] = [2]float64{1 - got.Area/area, 1 - got.Volume/volume}
		}
		// Three times the steps leave about a ninth of the error.
		near(t, "area's convergence", short[0][0]/short[1][0], 10, 3)
		near(t, "volume's convergence", short[0][1]/short[1][1], 10, 3)
	})
}

func TestStoneLiesOnItsThreePieces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyStone(t)
		s.Double = false
		profile, err := s.Profile()
		if err != nil {
			t.Fatal(err)
		}
		radius, angle := s.Dome()
		for _, p := range profile {
			r, y := s.A+s.C*p.Normal[0], s.C+s.C*p.Normal[1]
			if p.Normal[1] > math.Cos(angle) {
				r, y = radius*p.Normal[0], radius*p.Normal[1]-s.B
			} else if p.Normal[1] == -1 {
				r = min(p.At[0], s.A)
			}
			near(t, "distance", math.Hypot(p.At[0]-r, p.At[1]-y), 0, s.Width()*1e-7)
		}
	})
}

func TestStoneBySize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		diameter := logRange(t, "diameter", 1e-3, 10)
		thickness := diameter * logRange(t, "thickness", 0.0101, 0.989)
		for _, sized := range []func(_, _, _ float64) (shape.Stone, error){shape.SingleStone, shape.DoubleStone} {
			s, err := sized(diameter, thickness, 0)
			if err != nil {
				t.Fatal(err)
			}
			s.Segments, s.Rings, s.Blend = 8, 20, 1
			m := build(t, s)
			solid(t, m, 2)
			near(t, "diameter", float64(m.Bounds().Size()[0]), diameter, diameter*1e-6)
			near(t, "thickness", float64(m.Bounds().Size()[1]), thickness, thickness*1e-6)
		}
	})
}

func TestBlendMakesCurvatureContinuous(t *testing.T) {
	// A jump stays as large however fine the steps; a continuous change shrinks with them.
	greatestJump := func(s shape.Stone) (jump float64) {
		p, err := s.Profile()
		if err != nil {
			t.Fatal(err)
		}
		curvature := func(i int) float64 { return p[i+1].Normal.Sub(p[i].Normal).Len() / p[i+1].At.Sub(p[i].At).Len() }
		for i := range len(p) - 2 {
			jump = max(jump, math.Abs(curvature(i+1)-curvature(i)))
		}
		return jump * s.C
	}
	for _, double := range []bool{false, true} {
		s := shape.Stone{A: 9.5, B: 13, C: 1.5, Double: double, Rings: 20000}
		near(t, "jump of the exact arcs", greatestJump(s), 0.96, 0.05)
		for _, s.Blend = range []float64{0.2, 1} {
			near(t, "jump with blend", greatestJump(s), 0, 0.01)
		}
		s.Rings = 200
		normalsFollowFaces(t, build(t, s), 3)
	}
}

func TestPolarMappingGrowsWithArcLengthAndHasNoSeam(t *testing.T) {
	s := shape.Stone{A: 2, B: 1, C: 0.8, Segments: 12, Rings: 300}
	radius, angle := s.Dome()
	whole := radius*angle + s.C*(math.Pi-angle) + s.A
	m := build(t, s)
	near(t, "vertices", float64(len(m.Positions)), 1+12*300, 0)
	for i, p := range m.Positions {
		u, v, r := float64(m.UVs[i][0])-0.5, float64(m.UVs[i][1])-0.5, math.Hypot(float64(p[0]), float64(p[2]))
		switch {
		case p[1] == 0:
			near(t, "radius on the base", math.Hypot(u, v), 0.5*(1-r/whole), 1e-4)
		case float64(m.Normals[i][1]) > math.Cos(angle):
			near(t, "radius on the dome", math.Hypot(u, v), 0.5*radius*math.Asin(r/radius)/whole, 1e-4)
		}
		near(t, "bearing", u*float64(p[0])+v*float64(p[2]), r*math.Hypot(u, v), 1e-5)
	}
}

func TestGreatestErrorOfANearlyRoundStoneIsTheSpheres(t *testing.T) {
	s := shape.Stone{A: 1e-4, B: 1, C: 1, Segments: 20, Rings: 16}
	m := build(t, s)
	for i := range m.Positions {
		m.Positions[i][1]--
	}
	got, err := s.GreatestError()
	if err != nil {
		t.Fatal(err)
	}
	near(t, "error", got, shape.SphereError(m, 1), 2e-4)
}
