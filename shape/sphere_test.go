package shape_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

func TestSphereMatchesItsTable(t *testing.T) {
	for _, row := range []struct {
		shape.Sphere
		triangles, volume, err, evenness float64
	}{
		{shape.Sphere{Method: shape.LatLong, Rings: 36}, 5040, 4.175516, 0.001901, 11.48},
		{shape.Sphere{Method: shape.Subdivide, Base: shape.Tetrahedron, Level: 3}, 256, 3.926030, 0.057191, 5.79},
		{shape.Sphere{Method: shape.Subdivide, Base: shape.Octahedron, Level: 3}, 512, 4.091601, 0.015268, 2.05},
		{shape.Sphere{Method: shape.Subdivide, Level: 3}, 1280, 4.152741, 0.004528, 1.29},
		{shape.Sphere{Method: shape.Subdivide, Level: 5}, 20480, 4.186525, 0.000285, 1.30},
	} {
		m := build(t, row.Sphere)
		got := solid(t, m, 2)
		near(t, "triangles", float64(got.Triangles), row.triangles, 0)
		near(t, "volume", got.Volume, row.volume, 1e-6)
		near(t, "error", shape.SphereError(m, 1), row.err, 1e-6)
		near(t, "evenness", shape.Evenness(m), row.evenness, 0.005)
	}
}

func anySphere(t *rapid.T, least int) shape.Sphere {
	n := rapid.IntRange(least, 20).Draw(t, "detail")
	return shape.Sphere{
		Method: shape.Method(rapid.IntRange(0, 3).Draw(t, "method")), Base: shape.Base(rapid.IntRange(0, 2).Draw(t, "base")),
		Radius: logRange(t, "radius", 1e-6, 1e6), Frequency: n, Divisions: n, Level: (n + 2) / 5, Rings: n + 1,
		Segments: rapid.IntRange(2+least, 40).Draw(t, "segments"),
	}
}

func TestEverySphereIsSolid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySphere(t, 1)
		m := build(t, s)
		solid(t, m, 2)
		for i, p := range m.Positions {
			near(t, "distance from the normal's tip", float64(p.Mul(float32(1/s.Radius)).Sub(m.Normals[i]).Len()), 0, 1e-6)
		}
	})
}

func TestSpheresConverge(t *testing.T) {
	for method := range shape.Cube + 1 {
		got := mesh.Measure(build(t, shape.Sphere{Method: method, Radius: 2, Level: 5}))
		near(t, "area", got.Area/(16*math.Pi), 1, 1e-3)
		near(t, "volume", got.Volume/(32*math.Pi/3), 1, 1.1e-3)
	}
}

func TestSphereTexturesHaveNoSmearedSeamOrShearedPole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySphere(t, 8)
		if s.Base == shape.Tetrahedron {
			s.Frequency += s.Frequency % 2 // odd ones have no vertex at the poles
		}
		m := build(t, s)
		poles := 0
		for at, i := range m.Indices {
			uv, n := m.UVs[i], m.Normals[i]
			next, previous := m.UVs[m.Indices[at-at%3+(at+1)%3]], m.UVs[m.Indices[at-at%3+(at+2)%3]]
			near(t, "step in u", float64(next[0]-uv[0]), 0, 0.4)
			near(t, "latitude", math.Cos(math.Pi*float64(uv[1])), float64(n[1]), 1e-3)
			if n[0] == 0 && n[2] == 0 {
				poles++
				near(t, "u at a pole", float64(uv[0]), float64(next[0]+previous[0])/2, 1e-6)
				continue
			}
			near(t, "longitude", math.Remainder(float64(uv[0])-0.5-math.Atan2(float64(n[0]), float64(n[2]))/(2*math.Pi), 1), 0, 1e-6)
		}
		if poles < 6 {
			t.Fatalf("%d triangles touch a pole", poles)
		}
	})
}

func TestToleranceHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		asked := anySphere(t, 1)
		tolerance := asked.Radius * logRange(t, "tolerance", 1e-3, 1)
		s, err := asked.Within(tolerance)
		if err != nil {
			t.Fatal(err)
		}
		m := build(t, s)
		near(t, "error", shape.SphereError(m, asked.Radius), 0, tolerance)

		fewest, err := shape.FewestWithin(asked.Radius, tolerance, scene.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		best := build(t, fewest)
		near(t, "error of the fewest", shape.SphereError(best, asked.Radius), 0, tolerance)
		if best.Triangles() > m.Triangles() {
			t.Fatalf("the fewest is %d triangles, but %d will do", best.Triangles(), m.Triangles())
		}
	})
}

func TestAThousandthTakesHalfOfThreeJS(t *testing.T) {
	s, err := shape.FewestWithin(1, 0.001, scene.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	m := build(t, s)
	if m.Triangles() > 3240 {
		t.Errorf("%d triangles", m.Triangles())
	}
	// Sampled, so as not to rest on SphereError.
	for i := range m.Triangles() {
		a, b, c := m.Corners(i)
		for u := range 7 {
			for v := range 7 - u {
				p := a.Mul(float32(u) / 6).Add(b.Mul(float32(v) / 6)).Add(c.Mul(float32(6-u-v) / 6))
				near(t, "radius", float64(p.Len()), 1, 0.001)
			}
		}
	}
}
