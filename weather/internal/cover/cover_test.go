package cover

import (
	"context"
	"errors"
	"flag"
	"log"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

// TestMain fixes the seed and the number of property tests, unless flags give others.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "50"), flag.Set("rapid.shrinktime", "2s")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

var cube = &mesh.Mesh{
	Positions: []mgl32.Vec3{{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}},
	Indices:   []uint32{0, 3, 2, 0, 2, 1, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 3, 7, 6, 3, 6, 2, 0, 4, 7, 0, 7, 3, 1, 2, 6, 1, 6, 5},
}

func between(t *rapid.T, name string, low, high float32) float32 {
	return low + (high-low)*float32(rapid.IntRange(0, 997).Draw(t, name))/997
}

// anyCover is some steps of any weather, on tilted boxes and balls that cut through each other.
func anyCover(t *rapid.T) *Cover {
	s := new(scene.Scene)
	for range rapid.IntRange(0, 4).Draw(t, "parts") {
		n := &scene.Node{Transform: mgl32.Translate3D(between(t, "x", -0.4, 0.4), between(t, "y", 0, 0.6), between(t, "z", -0.4, 0.4))}
		if rapid.Bool().Draw(t, "ball") {
			n.Spheres = &scene.Spheres{Centres: []mgl32.Vec3{{}}, Radii: []float32{between(t, "radius", 0.05, 0.3)}}
		} else {
			turn := mgl32.HomogRotate3DY(between(t, "yaw", 0, 3)).Mul4(mgl32.HomogRotate3DX(between(t, "tilt", 0, 1.5)))
			n.Mesh, n.Transform = cube, n.Transform.Mul4(turn).Mul4(mgl32.Scale3D(between(t, "width", 0.02, 0.4), between(t, "height", 0.002, 0.2), 0.25))
		}
		s.Nodes = append(s.Nodes, n)
	}
	steps := make([]Step, rapid.IntRange(1, 20).Draw(t, "steps"))
	for i := range steps {
		mass := float64(between(t, "mass", 0.1, 4))
		steps[i] = Step{
			Mass: mass, Depth: mass / float64(between(t, "density", 70, 200)), Slant: [2]float32{between(t, "east", 0, 2), between(t, "south", -0.01, 1)},
			Melt: float64(max(between(t, "melt", -3, 1), 0)), Settle: float64(between(t, "settle", 0, 0.02)), Scour: float64(max(between(t, "scour", -0.1, 0.05), 0)),
		}
	}
	c, err := New(t.Context(), s, steps, Options{
		Area: 2, Cells: rapid.IntRange(8, 20).Draw(t, "cells"), Repose: float64(between(t, "repose", 30, 60)),
		Landings: rapid.SampledFrom([]int{0, 0, 500}).Draw(t, "landings"),
	})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func seek(t rapid.TB, c *Cover, place float64) {
	if err := c.Seek(context.Background(), place); err != nil {
		t.Fatal(err)
	}
}

func TestMassIsConserved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCover(t)
		place, fallen := float64(between(t, "place", 0, float32(len(c.steps)))), 0.0
		for i, step := range c.steps {
			fallen += step.Mass * c.Area * c.Area * min(max(place-float64(i), 0), 1)
		}
		seek(t, c, place)
		b := c.Totals()
		if !(math.Abs(b.Fallen-fallen) <= 1e-9*fallen && math.Abs(b.Lying+b.Melted+b.Lost-fallen) <= 1e-4*fallen) || min(b.Melted, b.Lost, float64(slices.Min(c.shown.depth))) < 0 {
			t.Fatalf("%g kg fell, and the totals are %+v", fallen, b)
		}
	})
}

func TestNoSlopeStaysAboveTheAngleOfRepose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCover(t)
		seek(t, c, float64(len(c.steps)))
		for s, here := range c.sites {
			level := here.base + c.depth[s]
			for _, g := range c.gates[4*s : 4*s+4] {
				if c.depth[s] == 0 || !g.smooth() || g.next != 0 || level > c.sites[g.to].ceiling {
					continue // it is bare, at an edge, or against a wall
				}
				if drop := level - c.sites[g.to].base - c.depth[g.to]; drop > c.slope*g.span+0.02*c.cell {
					t.Fatalf("a slope of %.1f°, where the angle is %.1f°", math.Atan(float64(drop/g.span))*180/math.Pi, c.Repose)
				}
			}
		}
	})
}

func TestAMomentIsTheSameHoweverItIsReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCover(t)
		place := float64(between(t, "place", 0, float32(len(c.steps))))
		seek(t, c, place)
		want, totals := slices.Clone(c.shown.depth), c.Totals()
		for range 3 {
			seek(t, c, float64(between(t, "detour", 0, float32(len(c.steps)))))
		}
		if seek(t, c, place); !slices.Equal(c.shown.depth, want) || c.Totals() != totals {
			t.Fatalf("the totals were %+v, and are now %+v", totals, c.Totals())
		}
	})
}

func TestTheSolidIsClosed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCover(t)
		seek(t, c, float64(len(c.steps)))
		if solid := c.Solid(); solid != nil {
			if m := mesh.Measure(solid); !m.Closed || !m.Oriented || m.Volume <= 0 {
				t.Fatalf("%+v", m)
			}
		}
	})
}

// Settling opens a gap under every overhang, which must not drain the snow that has buried it.
func TestABuriedTeapotMakesAMound(t *testing.T) {
	pot, err := shape.Teapot{Height: 0.125, Segments: 48}.Mesh()
	if err != nil {
		t.Fatal(err)
	}
	steps := slices.Repeat([]Step{{Mass: 0.14, Depth: 0.0017, Settle: 0.0006}}, 64)
	c, err := New(t.Context(), &scene.Scene{Nodes: []*scene.Node{{Mesh: pot}}}, steps, Options{Area: 0.62, Repose: 50})
	if err != nil {
		t.Fatal(err)
	}
	seek(t, c, 64)
	inner := float32(1)
	for z := float32(0.08); z < 0.3; z += 0.02 {
		depth := c.Depth(mgl32.Vec3{0, 1, z})
		if depth > inner+1e-4 {
			t.Fatalf("the snow rises outwards, from %g m to %g at z = %g", inner, depth, z)
		}
		inner = depth
	}
}

func TestTheSkylineChangesNoPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCover(t)
		slant, scatter := [2]float32{between(t, "x", -2, 2), between(t, "z", -2, 2)}, between(t, "scatter", 0.1, 1)
		c.findSkyline(slant, scatter)
		skyline, top := c.skyline, slices.Repeat([]float32{c.top}, len(c.skyline))
		for s := range int32(len(c.sites)) {
			c.skyline = skyline
			got := c.seen(s, slant, scatter, 4)
			if c.skyline = top; got != c.seen(s, slant, scatter, 4) {
				t.Fatalf("site %+v sees %g of the cloud, want %g", c.sites[s], got, c.seen(s, slant, scatter, 4))
			}
		}
	})
}
