package mesh_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
)

func polygon(outline []mgl32.Vec3) *mesh.Mesh {
	m, corners := &mesh.Mesh{Positions: outline}, make([]uint32, len(outline))
	for i := range corners {
		corners[i] = uint32(i)
	}
	m.Triangulate(corners)
	return m
}

// checkCover compares the triangles' area with the shoelace formula's. Any overlap would add to it.
func checkCover(t rapid.TB, outline []mgl32.Vec3) {
	t.Helper()
	var area float64
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		area += (float64(p[0])*float64(q[1]) - float64(p[1])*float64(q[0])) / 2
	}
	m, sides := polygon(outline), 0
	for _, d := range m.Diagonals {
		sides += 3 - bits.OnesCount8(d)
	}
	if got := mesh.Measure(m); got.Triangles != len(outline)-2 || sides != len(outline) || !near(got.Area, math.Abs(area), 1e-9) {
		t.Fatalf("%d corners round %g give %d sides and %+v", len(outline), area, sides, got)
	}
}

func star(n int, random *rand.Rand) (outline []mgl32.Vec3) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		r := 0.1 + random.Float64()
		outline = append(outline, mgl32.Vec3{float32(r * cos), float32(r * sin)})
	}
	return outline
}

func TestConcavePolygonsAreCoveredOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 4; n < 400; n++ {
		outline := star(n, random)
		checkCover(t, outline)
		slices.Reverse(outline)
		checkCover(t, outline)
	}
}

// The outline of a plate with a row of holes, each bridged to the bottom edge, has
// repeated corners and straight runs, as those from CAD programs do.
func TestBridgedHolesStayOpen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var outline []mgl32.Vec3
		add := func(xy ...int) {
			for i := 0; i < len(xy); i += 2 {
				outline = append(outline, mgl32.Vec3{float32(xy[i]), float32(xy[i+1])})
			}
		}
		holes := rapid.IntRange(1, 12).Draw(t, "holes")
		add(0, 0)
		for h := range holes {
			x, y := 4*h+1, rapid.IntRange(1, 3).Draw(t, "y")
			w, top, foot := rapid.IntRange(1, 2).Draw(t, "w"), y+rapid.IntRange(1, 2).Draw(t, "h"), x+rapid.IntRange(-1, 2).Draw(t, "foot")
			add(foot, 0, x, y, x, top, x+w, top, x+w, y, x, y, foot, 0)
		}
		add(4*holes, 0, 4*holes, 6, 2, 6, 0, 6)
		start := rapid.IntRange(0, len(outline)-1).Draw(t, "start")
		checkCover(t, slices.Concat(outline[start:], outline[:start]))
	})
}

func TestAnyOutlineGivesTwoTrianglesFewerThanCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := cube()
		corners := rapid.SliceOfN(rapid.Uint32Max(7), 3, 90).Draw(t, "corners")
		if m.Triangulate(corners); m.Triangles() != 12+len(corners)-2 || m.Validate() != nil {
			t.Fatalf("%d triangles", m.Triangles())
		}
	})
}

func BenchmarkTriangulate(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		random := rand.New(rand.NewPCG(1, 2))
		spiky, tangle, comb := star(n, random), star(n, random), []mgl32.Vec3{{float32(n), -1}, {0, -1}}
		random.Shuffle(n, func(i, j int) { tangle[i], tangle[j] = tangle[j], tangle[i] })
		for i := range n {
			comb = append(comb, mgl32.Vec3{float32(i), float32(i >> 1 & 1 * 100)})
		}
		for name, outline := range map[string][]mgl32.Vec3{"star": spiky, "tangle": tangle, "comb": comb} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				for b.Loop() {
					polygon(outline)
				}
			})
		}
	}
}
