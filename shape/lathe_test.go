package shape_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/shape"
)

func TestLatheHasTheVolumeOfItsFrustaInEitherDirection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points, want := []mgl64.Vec2{{0, 0}}, 0.0
		for i := range rapid.IntRange(1, 8).Draw(t, "points") {
			points = append(points, mgl64.Vec2{logRange(t, "r", 0.1, 10), float64(i)})
		}
		points = append(points, mgl64.Vec2{0, float64(len(points))})
		for i, p := range points[1:] {
			q := points[i]
			want += (p[1] - q[1]) * (p[0]*p[0] + p[0]*q[0] + q[0]*q[0]) / 3
		}
		if rapid.Bool().Draw(t, "reversed") {
			slices.Reverse(points)
		}
		n := rapid.IntRange(3, 30).Draw(t, "segments")
		want *= float64(n) / 2 * math.Sin(2*math.Pi/float64(n))
		m := build(t, shape.Lathe{Profile: shape.Polyline(float64(rapid.IntRange(0, 180).Draw(t, "crease")), points...),
			Segments: n, Mapping: shape.Mapping(rapid.IntRange(0, 1).Draw(t, "mapping"))})
		near(t, "volume", solid(t, m, 2).Volume, want, want*1e-6)
	})
}

func circle(n int, centre mgl64.Vec2, radius float64) (points []mgl64.Vec2) {
	for i := range n + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%n) / float64(n))
		points = append(points, centre.Add(mgl64.Vec2{cos, sin}.Mul(radius)))
	}
	return points
}

func TestTorusByLatheAndBySweep(t *testing.T) {
	var ring shape.Path
	for _, p := range circle(200, mgl64.Vec2{}, 3) {
		ring = append(ring, p.Vec3(0))
	}
	for _, b := range []builder{
		shape.Lathe{Profile: shape.Polyline(30, circle(200, mgl64.Vec2{3, 0}, 1)...), Segments: 200},
		shape.Sweep{Path: ring, Radius: 1, Segments: 200},
	} {
		m := build(t, b)
		got := solid(t, m, 0)
		near(t, "area", got.Area, 12*math.Pi*math.Pi, 0.03)
		near(t, "volume", got.Volume, 6*math.Pi*math.Pi, 0.03)
		normalsFollowFaces(t, m, 2)
	}
}

func TestSweepKeepsSectionTimesLength(t *testing.T) {
	square := shape.Polyline(30, mgl64.Vec2{1, 1}, mgl64.Vec2{-1, 1}, mgl64.Vec2{-1, -1}, mgl64.Vec2{1, -1}, mgl64.Vec2{1, 1})
	rapid.Check(t, func(t *rapid.T) {
		var knots []mgl64.Vec3
		for _, p := range circle(6, mgl64.Vec2{}, 5)[:6] {
			knots = append(knots, p.Vec3(float64(rapid.IntRange(-2, 2).Draw(t, "z"))))
		}
		euler := 2
		if rapid.Bool().Draw(t, "loop") {
			knots, euler = append(knots, knots[0]), 0
		}
		s := shape.Sweep{Path: shape.Spline(20, knots...), Radius: logRange(t, "radius", 0.02, 0.3), Segments: 24}
		section := 12 * math.Sin(math.Pi/12)
		if rapid.Bool().Draw(t, "square") {
			s.Section, section = square, 4
		}
		m := build(t, s)
		near(t, "volume", solid(t, m, euler).Volume/(section*s.Radius*s.Radius*s.Path.Length()), 1, 0.01)
		normalsFollowFaces(t, m, 20)
	})
}

func TestTeapotIsThreeSolidsThatStandOnTheGround(t *testing.T) {
	for _, segments := range []int{12, 13, 47, 96, 200} {
		m := build(t, shape.Teapot{Height: 2, Segments: segments})
		solid(t, m, 6)
		near(t, "bottom", float64(m.Bounds().Min[1]), 0, 0)
		near(t, "top", float64(m.Bounds().Max[1]), 2, 1e-6)
	}
	m := build(t, shape.Teapot{})
	normalsFollowFaces(t, m, 25)
	near(t, "litres", mesh.Measure(m).Volume*1000, 1.15, 0.15)
}

func TestBuildingOverAnOldMeshLeavesNothingOfIt(t *testing.T) {
	old := &mesh.Mesh{}
	rapid.Check(t, func(t *rapid.T) {
		var s rebuilder = anySphere(t, 1)
		if rapid.Bool().Draw(t, "stone") {
			s = anyStone(t)
		}
		old.Colours = make([]mgl32.Vec4, len(old.Positions))
		want := build(t, s)
		want.Revision = old.Revision + 1
		if err := s.Into(old); err != nil || !reflect.DeepEqual(old, want) {
			t.Fatalf("differs from a new mesh (%v)", err)
		}
		if err := (shape.Sphere{Radius: -1}).Into(old); err == nil || !reflect.DeepEqual(old, want) {
			t.Fatalf("an impossible sphere gave %v, and changed the mesh", err)
		}
	})
}

func TestALatheThatIsBuiltOnSeveralCoresIsSolid(t *testing.T) {
	solid(t, build(t, shape.Stone{A: 2, B: 1, C: 0.8, Segments: 400, Rings: 200}), 2)
}
