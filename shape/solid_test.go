package shape_test

import (
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

// TestMain fixes the seed of the property tests, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type builder interface{ Mesh() (*mesh.Mesh, error) }

type rebuilder interface {
	builder
	Into(*mesh.Mesh) error
}

type tester interface {
	Helper()
	Fatalf(string, ...any)
}

func build(t tester, b builder) *mesh.Mesh {
	t.Helper()
	m, err := b.Mesh()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

// solid checks that m is closed, faces outwards and has no degenerate triangle.
func solid(t tester, m *mesh.Mesh, euler int) mesh.Measures {
	t.Helper()
	if err := m.Validate(); err != nil {
		t.Fatalf("%v", err)
	}
	got := mesh.Measure(m)
	if !got.Closed || !got.Oriented || got.Degenerate != 0 || got.Euler != euler || got.Volume <= 0 {
		t.Fatalf("not a solid of Euler number %d: %+v", euler, got)
	}
	for i, n := range m.Normals {
		if unit := math.Abs(float64(n.Len())-1) < 1e-5; !unit {
			t.Fatalf("normal %d is %v", i, n)
		}
	}
	return got
}

// normalsFollowFaces checks that no corner's normal is more than degrees from its face's.
func normalsFollowFaces(t tester, m *mesh.Mesh, degrees float64) {
	t.Helper()
	for at, i := range m.Indices {
		if cos := float64(m.FaceNormal(at / 3).Dot(m.Normals[i])); cos < math.Cos(mgl64.DegToRad(degrees)) {
			t.Fatalf("the normal at %v is %.1f° from its face's", m.Positions[i], mgl64.RadToDeg(math.Acos(cos)))
		}
	}
}

func near(t tester, name string, got, want, tolerance float64) {
	t.Helper()
	if ok := math.Abs(got-want) <= tolerance; !ok {
		t.Fatalf("%s is %.8g, want %.8g ± %.2g", name, got, want, tolerance)
	}
}

func logRange(t *rapid.T, name string, low, high float64) float64 {
	return low * math.Pow(high/low, float64(rapid.IntRange(0, 1000).Draw(t, name))/1000)
}

type pair struct{ shape.Football }

func (p pair) Mesh() (*mesh.Mesh, error) {
	pentagons, hexagons, err := p.Meshes()
	if err == nil {
		pentagons.Append(hexagons)
	}
	return pentagons, err
}

func TestImpossibleValuesAreRefusedWithTheirRange(t *testing.T) {
	line := shape.Path{{0, 0, 0}, {1, 0, 0}}
	cone := shape.Polyline(0, mgl64.Vec2{0, 1}, mgl64.Vec2{1, 0})
	for want, b := range map[string]builder{
		"radius is -1 m, but must be from 1e-09 m": shape.Sphere{Radius: -1},
		"radius is NaN":                               shape.Sphere{Radius: math.NaN()},
		"level is 20, but must be from 0 to 10":       shape.Sphere{Method: shape.Subdivide, Level: 20},
		"frequency is 3, but must be from 1 to 2":     shape.Sphere{Frequency: 3, Limits: scene.Limits{Triangles: 100}},
		"divisions is -1":                             shape.Sphere{Method: shape.Cube, Divisions: -1},
		"but the limit is 50000000":                   shape.Sphere{Method: shape.LatLong, Rings: math.MaxInt32, Segments: math.MaxInt32},
		"c is 0":                                      shape.Stone{A: 1, B: 1},
		"rings is 2, but must be at least 3":          shape.Stone{A: 1, B: 1, C: 1, Rings: 2},
		"100000 segments and 100000 rings would make": shape.Stone{A: 1, B: 1, C: 1, Rings: 1e5, Segments: 1e5},
		"t is 0.6, but must be from 0.01 to 0.49":     pair{shape.Football{T: 0.6}},
		"level is 20, but must be from 0 to 9":        pair{shape.Football{Inflate: 1, Level: 20}},
		"seam is 1 m, but must be from 0 m to 11 mm":  pair{shape.Football{Seam: 1}},
		"segments is 5, but must be from 12":          shape.Teapot{Segments: 5},
		"needs at least two different points":         shape.Lathe{},
		"point 1: the radius is -1":                   shape.Lathe{Profile: shape.Polyline(0, mgl64.Vec2{0, 1}, mgl64.Vec2{-1, 0})},
		"the normal must have length 1":               shape.Lathe{Profile: shape.Profile{{}, {At: mgl64.Vec2{1, 1}}}},
		"lies on the axis":                            shape.Lathe{Profile: shape.Polyline(0, mgl64.Vec2{0, 1}, mgl64.Vec2{0, 0})},
		"segments is 2":                               shape.Lathe{Profile: cone, Segments: 2},
		"radius is 0":                                 shape.Sweep{Path: line},
		"the path needs":                              shape.Sweep{Radius: 1},
		"turns straight back at point 1":              shape.Sweep{Path: append(line, mgl64.Vec3{0.5, 0, 0}), Radius: 1},
		"the path's length is NaN":                    shape.Sweep{Path: append(line, mgl64.Vec3{math.NaN(), 0, 0}), Radius: 1},
		"the section must end where it began":         shape.Sweep{Path: line, Radius: 1, Section: shape.Polyline(0, mgl64.Vec2{1, 0}, mgl64.Vec2{0, 1}, mgl64.Vec2{-1, 0})},
	} {
		if _, err := b.Mesh(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := shape.SingleStone(0.022, 0.03, 0); err == nil || !strings.Contains(err.Error(), "from 0.22 mm to 21.78 mm") {
		t.Errorf("a stone thicker than it is wide: %v", err)
	}
}
