package mesh_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
)

func Example() {
	pyramid := &mesh.Mesh{Positions: []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 3, 0}}}
	for _, face := range [][]uint32{{0, 1, 2, 3}, {1, 0, 4}, {2, 1, 4}, {3, 2, 4}, {0, 3, 4}} {
		pyramid.Triangulate(face)
	}
	pyramid.ComputeNormals(mesh.DefaultCrease)
	m := mesh.Measure(pyramid)
	fmt.Println(m.Triangles, "triangles,", len(pyramid.Edges())/2, "edges, volume", m.Volume, "closed", m.Closed)
	// Output: 6 triangles, 8 edges, volume 4 closed true
}

// cube fills 0..1 on each axis.
func cube() *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range 8 {
		m.Positions = append(m.Positions, mgl32.Vec3{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)})
	}
	for _, face := range [][]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		m.Triangulate(face)
	}
	return m
}

// torus has radii 2 and 1 about the Z axis, n × n quadrilaterals, and seams in its UVs.
func torus(n int) *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range n + 1 {
		for j := range n + 1 {
			su, cu := math.Sincos(2 * math.Pi * float64(i%n) / float64(n))
			sv, cv := math.Sincos(2 * math.Pi * float64(j%n) / float64(n))
			m.Positions = append(m.Positions, mgl32.Vec3{float32((2 + cv) * cu), float32((2 + cv) * su), float32(sv)})
			m.UVs = append(m.UVs, mgl32.Vec2{float32(i), float32(j)})
		}
	}
	for i := range n {
		for j := range n {
			at, row := uint32(i*(n+1)+j), uint32(n+1)
			m.Triangulate([]uint32{at, at + row, at + row + 1, at + 1})
		}
	}
	return m
}

// soup gives each corner a vertex of its own.
func soup(m *mesh.Mesh) *mesh.Mesh {
	s := &mesh.Mesh{Diagonals: m.Diagonals}
	for i, v := range m.Indices {
		s.Positions, s.Indices = append(s.Positions, m.Positions[v]), append(s.Indices, uint32(i))
	}
	return s
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*max(1, math.Abs(b)) }

func TestMeasuresMatchClosedForms(t *testing.T) {
	want := mesh.Measures{Triangles: 12, Area: 6, Volume: 1, Closed: true, Oriented: true, Euler: 2}
	far := soup(cube())
	far.Transform(mgl32.Translate3D(1e6, -2e6, 3e6))
	for name, m := range map[string]*mesh.Mesh{"cube": cube(), "soup": soup(cube()), "far": far} {
		if got := mesh.Measure(m); got != want {
			t.Errorf("%s: %+v", name, got)
		}
	}
	got := mesh.Measure(torus(200))
	if !got.Closed || got.Euler != 0 || !near(got.Area, 8*math.Pi*math.Pi, 1e-3) || !near(got.Volume, 4*math.Pi*math.Pi, 1e-3) {
		t.Errorf("torus: %+v", got)
	}
}

func TestMeasureFindsFaults(t *testing.T) {
	open, turned, finned, collapsed, inverted := cube(), cube(), cube(), cube(), cube()
	open.Indices = open.Indices[6:]
	turned.Indices[0], turned.Indices[1] = turned.Indices[1], turned.Indices[0]
	finned.Indices = append(finned.Indices, 0, 1, 7)
	collapsed.Indices = append(collapsed.Indices, 0, 0, 7)
	inverted.Flip()
	if m := mesh.Measure(open); m.Closed || m.OpenEdges != 4 || m.Euler != 1 || !m.Oriented {
		t.Errorf("open: %+v", m)
	}
	if m := mesh.Measure(turned); !m.Closed || m.Oriented {
		t.Errorf("turned: %+v", m)
	}
	if m := mesh.Measure(finned); m.Closed || m.NonManifoldEdges == 0 {
		t.Errorf("finned: %+v", m)
	}
	if m := mesh.Measure(collapsed); !m.Closed || m.Degenerate != 1 || m.Euler != 2 {
		t.Errorf("collapsed: %+v", m)
	}
	if m := mesh.Measure(inverted); m.Volume != -1 {
		t.Errorf("inverted: %+v", m)
	}
	if mesh.Measure(&mesh.Mesh{}).Closed {
		t.Error("nothing is closed")
	}
}

func TestPartsMeasureAsTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := torus(6)
		part := rapid.SliceOfN(rapid.Uint32Max(3), 72, 72).Draw(t, "part")
		scale := rapid.SliceOfN(rapid.SampledFrom([]float32{-2, -1, 0.5, 1, 3}), 3, 3).Draw(t, "scale")
		place := mgl32.Translate3D(5, 6, 7).Mul4(mgl32.HomogRotate3DY(1)).Mul4(mgl32.Scale3D(scale[0], scale[1], scale[2]))
		var a mesh.Assembly
		for _, piece := range whole.Split(part, 4) {
			a.Add(piece, place)
		}
		whole.Transform(place)
		got, want := a.Measure(), mesh.Measure(whole)
		if !near(got.Area, want.Area, 1e-5) || !near(got.Volume, want.Volume, 1e-5) || want.Volume <= 0 {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		if !got.Closed || !got.Oriented || got.Euler != 0 || got.Triangles != 72 {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestWeldMergesOnlyWhatAgrees(t *testing.T) {
	m := soup(cube())
	m.Positions[0][0] = float32(math.Copysign(0, -1))
	m.Positions = append(m.Positions, mgl32.Vec3{9, 9, 9})
	if m.Weld(); len(m.Positions) != 8 || mesh.Measure(m).Volume != 1 {
		t.Errorf("cube has %d vertices", len(m.Positions))
	}
	seamed := torus(8)
	if seamed.Weld(); len(seamed.Positions) != 81 {
		t.Errorf("torus has %d vertices", len(seamed.Positions))
	}
}

func TestWeldSortsOutACrowdedPole(t *testing.T) {
	m := &mesh.Mesh{}
	for i := range 300 {
		m.Positions, m.UVs, m.Indices = append(m.Positions, mgl32.Vec3{}), append(m.UVs, mgl32.Vec2{float32(i % 50)}), append(m.Indices, uint32(i))
	}
	if m.Weld(); len(m.Positions) != 50 {
		t.Fatalf("%d vertices", len(m.Positions))
	}
	for i, v := range m.Indices {
		if m.UVs[v][0] != float32(i%50) {
			t.Fatalf("corner %d has %v", i, m.UVs[v])
		}
	}
}

func TestHardEdgesStayHard(t *testing.T) {
	for _, scale := range []float32{1e-25, 1, 1e25} {
		m := soup(cube())
		m.Transform(mgl32.Scale3D(scale, scale, scale))
		if m.ComputeNormals(mesh.DefaultCrease); len(m.Positions) != 24 || m.Validate() != nil {
			t.Fatalf("scale %g: %d vertices", scale, len(m.Positions))
		}
		for corner, v := range m.Indices {
			if m.Normals[v] != m.FaceNormal(corner/3) {
				t.Fatalf("scale %g: corner %d has normal %v", scale, corner, m.Normals[v])
			}
		}
	}
}

func TestCurvesAreSmoothAcrossSeams(t *testing.T) {
	m := torus(32)
	if m.ComputeNormals(mesh.DefaultCrease); len(m.Positions) != 33*33 {
		t.Fatalf("%d vertices", len(m.Positions))
	}
	for v, p := range m.Positions {
		if want := p.Sub(p.Vec2().Normalize().Mul(2).Vec3(0)); m.Normals[v].Sub(want).Len() > 0.01 {
			t.Fatalf("at %v the normal is %v, not %v", p, m.Normals[v], want)
		}
	}
}

func TestSmoothingGroupsOverruleTheAngle(t *testing.T) {
	for want, groups := range map[int][]uint32{
		8:  {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
		12: {2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
	} {
		m := cube()
		if m.ComputeGroupNormals(mesh.DefaultCrease, groups); len(m.Positions) != want {
			t.Errorf("groups %v give %d vertices, not %d", groups, len(m.Positions), want)
		}
	}
	flat := torus(32)
	if flat.ComputeNormals(0); len(flat.Positions) != 4*32*32 {
		t.Errorf("flat quadrilaterals have %d vertices", len(flat.Positions))
	}
}

func TestNormalsKeepAnyMeshAndAreUnit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := cube()
		m.Positions, m.Diagonals = append(m.Positions, m.Positions...), nil
		m.Indices = rapid.SliceOfN(rapid.Uint32Max(15), 60, 60).Draw(t, "indices")
		before := soup(m).Positions
		m.ComputeNormals(rapid.Float32Range(0, 180).Draw(t, "crease"))
		if m.Validate() != nil || !reflect.DeepEqual(soup(m).Positions, before) {
			t.Fatal("the triangles changed")
		}
		for _, n := range m.Normals {
			if !near(float64(n.Len()), 1, 1e-6) {
				t.Fatalf("normal %v", n)
			}
		}
	})
}

func TestThreadCountChangesNothing(t *testing.T) {
	run := func(threads int) (*mesh.Mesh, mesh.Measures, []uint32) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		m := torus(200)
		m.ComputeNormals(1.7)
		return m, mesh.Measure(m), m.Edges()
	}
	m1, measures1, edges1 := run(1)
	m5, measures5, edges5 := run(5)
	if !reflect.DeepEqual(m1, m5) || measures1 != measures5 || !reflect.DeepEqual(edges1, edges5) {
		t.Error("one thread and five disagree")
	}
}

func TestRepairKeepsGoodNormalsAndKnowsSolids(t *testing.T) {
	m := cube()
	m.ComputeNormals(180)
	want := m.Normals[7]
	m.Normals[0], m.Normals[7] = mgl32.Vec3{}, want.Mul(5)
	if !m.RepairNormals(mesh.DefaultCrease, nil) || m.Validate() != nil {
		t.Error("a cube is not solid")
	}
	for v, p := range m.Positions {
		if n := m.Normals[v]; !near(float64(n.Len()), 1, 1e-6) || p == (mgl32.Vec3{1, 1, 1}) && n.Sub(want).Len() > 1e-6 {
			t.Errorf("at %v the normal is %v", p, n)
		}
	}
	open, turned, mixed := cube(), cube(), cube()
	open.Indices, open.Diagonals = open.Indices[3:], nil
	turned.Indices[0], turned.Indices[1] = turned.Indices[1], turned.Indices[0]
	mixed.Flip()
	mixed.Append(torus(9))
	mixed.Positions[1][0] = 0.5 // clear of the torus
	for name, m := range map[string]*mesh.Mesh{"open": open, "turned": turned, "one shell inside out": mixed} {
		if m.RepairNormals(mesh.DefaultCrease, nil) {
			t.Errorf("%s is solid", name)
		}
	}
}

func TestMirroringKeepsFacesOutwardAndEdgesInPlace(t *testing.T) {
	m := cube()
	m.ComputeNormals(mesh.DefaultCrease)
	m.Transform(mgl32.Scale3D(-1, 1, 1))
	edges := m.Edges()
	if mesh.Measure(m).Volume != 1 || len(edges) != 24 || m.Normals[m.Indices[33]] != m.FaceNormal(11) {
		t.Fatalf("%+v with %d ends", mesh.Measure(m), len(edges))
	}
	for i := 0; i < len(edges); i += 2 {
		if m.Positions[edges[i]].Sub(m.Positions[edges[i+1]]).Len() != 1 {
			t.Error("a diagonal is among the edges")
		}
	}
}

func TestAppendFillsMissingAttributes(t *testing.T) {
	m, other := cube(), torus(8)
	other.ComputeNormals(180)
	m.Append(other)
	if err := m.Validate(); err != nil || len(m.UVs) != 24+81 || len(m.Normals) != 24+81 || m.Triangles() != 140 {
		t.Errorf("%v; %d UVs", err, len(m.UVs))
	}
}

func TestNoRaySlipsBetweenTriangles(t *testing.T) {
	m := cube()
	origin := mgl32.Vec3{0.3, 0.4, 0.45}
	for corner := range m.Indices {
		a, b := m.Positions[m.Indices[corner]], m.Positions[m.Indices[corner/3*3+(corner+1)%3]]
		for step := range 10 {
			target := a.Add(b.Sub(a).Mul(float32(step) / 10))
			c, ok := m.Intersect(mesh.Ray{Origin: origin, Direction: target.Sub(origin)}, nil)
			if !ok || !c.Back || !near(float64(c.T), 1, 1e-6) {
				t.Fatalf("towards %v: %+v, %v", target, c, ok)
			}
		}
	}
}

func BenchmarkMillionTriangles(b *testing.B) {
	source := torus(708)
	for name, run := range map[string]func(*mesh.Mesh){
		"Measure": func(m *mesh.Mesh) { mesh.Measure(m) },
		"Edges":   func(m *mesh.Mesh) { m.Edges() },
		"Smooth":  func(m *mesh.Mesh) { m.ComputeNormals(mesh.DefaultCrease) },
		"Flat":    func(m *mesh.Mesh) { m.ComputeNormals(0) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(source.Clone())
			}
		})
	}
}
