package shape_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/shape"
)

func TestFlatFootballIsTheArchimedeanSolid(t *testing.T) {
	f := shape.Football{Radius: 1}
	m := build(t, pair{f})
	near(t, "volume", solid(t, m, 2).Volume, 3.633415, 1e-6)
	normalsFollowFaces(t, m, 0.1)
	edges := m.Edges()
	near(t, "edges", float64(len(edges)), 2*90, 0)
	for e := range slices.Chunk(edges, 2) {
		near(t, "edge", float64(m.Positions[e[0]].Sub(m.Positions[e[1]]).Len()), 0.403548, 1e-6)
	}
	tables, _ := f.Tables()
	for k, pentagon := range tables.Pentagons {
		a, b, c := tables.Vertices[5*k], tables.Vertices[5*k+1], tables.Vertices[5*k+2]
		if pentagon != [5]int{5 * k, 5*k + 1, 5*k + 2, 5*k + 3, 5*k + 4} || a.Cross(b).Dot(c) <= 0 {
			t.Errorf("pentagon %d is %v, or clockwise", k, pentagon)
		}
	}
}

func anyFootball(t *rapid.T) shape.Football {
	radius := logRange(t, "radius", 1e-3, 1e3)
	return shape.Football{Radius: radius, T: float64(rapid.IntRange(1, 49).Draw(t, "t")) / 100, Level: rapid.IntRange(0, 3).Draw(t, "level"),
		Inflate: float64(rapid.IntRange(0, 4).Draw(t, "inflate")) / 4, Seam: radius * float64(rapid.IntRange(0, 3).Draw(t, "seam")) / 31}
}

func TestEveryFootballIsSolid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { solid(t, build(t, pair{anyFootball(t)}), 2) })
}

func TestInflatedFootballLiesOnTheSphere(t *testing.T) {
	m := build(t, pair{shape.Football{Inflate: 1, Level: 4}})
	got := solid(t, m, 2)
	near(t, "triangles", float64(got.Triangles), 180*256, 0)
	near(t, "volume", got.Volume/(math.Pi*0.22*0.22*0.22/6), 1, 4e-4)
	for _, p := range m.Positions {
		near(t, "radius", float64(p.Len()), 0.11, 2e-8)
	}
}

func TestSeamsAreAsDeepAsAsked(t *testing.T) {
	m := build(t, pair{shape.Football{Radius: 1, Inflate: 1, Level: 5, Seam: 0.02}})
	low, high := 2.0, 0.0
	for _, p := range m.Positions {
		low, high = min(low, float64(p.Len())), max(high, float64(p.Len()))
	}
	near(t, "bottom of a seam", low, 0.98, 1e-6)
	near(t, "top of a panel", high, 1, 1e-6)
	normalsFollowFaces(t, m, 30)
}

func TestNetKeepsItsShapesAndNeverOverlaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := anyFootball(t)
		tables, _ := f.Tables()
		net, err := f.Net()
		if err != nil {
			t.Fatal(err)
		}
		holds := func(p shape.Panel, point mgl64.Vec3) bool {
			for i, c := range p.Corners {
				from := net.Place(c)
				if net.Place(p.Corners[(i+1)%len(p.Corners)]).Sub(from).Cross(point.Sub(from))[2] < 0 {
					return false
				}
			}
			return true
		}
		for k, p := range net.Panels {
			for i, c := range p.Corners {
				near(t, "u", c[0], 0.5, 0.5)
				near(t, "v", c[1], 0.5, 0.5)
				for j := range i {
					near(t, "distance on the net", net.Place(c).Sub(net.Place(p.Corners[j])).Len(),
						tables.Vertices[p.Vertices[i]].Sub(tables.Vertices[p.Vertices[j]]).Len(), f.Radius*1e-9)
				}
				inside := net.Place(c.Mul(0.999).Add(p.Centre().Mul(0.001)))
				for other, q := range net.Panels {
					if holds(q, inside) != (other == k) {
						t.Fatalf("panel %d overlaps panel %d, or is clockwise", k, other)
					}
				}
			}
		}
	})
}
