package scene_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

func ExampleScene_Pick() {
	ball := &scene.Node{Name: "ball", Spheres: &scene.Spheres{Centres: []mgl32.Vec3{{0, 0, 0}}, Radii: []float32{1}}}
	s := &scene.Scene{Nodes: []*scene.Node{ball}, Camera: &scene.Camera{Eye: mgl32.Vec3{0, 0, 5}}}
	if hit, ok := s.Pick(s.Camera.Ray(320, 240, 640, 480)); ok {
		fmt.Println(hit.Node.Name, "at", hit.Distance)
	}
	// Output: ball at 4
}

// tetrahedron has volume 1/6, and a far vertex that no face uses.
func tetrahedron() *mesh.Mesh {
	return &mesh.Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {99, 99, 99}},
		Indices:   []uint32{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
	}
}

func card() *mesh.Mesh {
	return &mesh.Mesh{
		Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
		UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

func TestInstancesBoundAndMeasureAsTheirCopies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent := mgl32.HomogRotate3DX(rapid.SampledFrom([]float32{0, 1}).Draw(t, "tilt"))
		node, copies := &scene.Node{Mesh: tetrahedron()}, &mesh.Mesh{}
		for i := range rapid.IntRange(1, 8).Draw(t, "instances") {
			scale := rapid.SampledFrom([]float32{-2, 1, 3}).Draw(t, "scale")
			turn := rapid.SampledFrom([]float32{0, 0.7, 2}).Draw(t, "turn")
			place := mgl32.Translate3D(float32(i)*0.37, 1, 0).Mul4(mgl32.HomogRotate3DY(turn)).Mul4(mgl32.Scale3D(scale, 1, 1))
			node.Instances = append(node.Instances, scene.Instance{Transform: place})
			one := tetrahedron()
			one.Transform(parent.Mul4(place))
			copies.Append(one)
		}
		s := &scene.Scene{Nodes: []*scene.Node{
			{Transform: parent, Children: []*scene.Node{node}},
			{Scenery: true, Children: []*scene.Node{{Mesh: card(), Transform: mgl32.Scale3D(50, 50, 50)}}},
			{Lines: &scene.Lines{Ends: []mgl32.Vec3{{}, {70, 70, 70}}}},
		}}
		if got, want := s.Bounds(), copies.Bounds(); got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len() > 1e-5 {
			t.Fatalf("bounds %v, want %v", got, want)
		}
		got, want := s.Measure(), mesh.Measure(copies)
		if math.Abs(got.Area-want.Area)+math.Abs(got.Volume-want.Volume) > 1e-4 || !got.Closed || got.Euler != 2*len(node.Instances) {
			t.Fatalf("measures %+v, want %+v", got, want)
		}
	})
}

func TestBoundsOfParticlesAndBillboards(t *testing.T) {
	balls := scene.Spheres{Centres: []mgl32.Vec3{{1, 0, 0}}, Radii: []float32{1}}
	ball := mesh.Box{Min: mgl32.Vec3{0, -2, -2}, Max: mgl32.Vec3{4, 2, 2}}
	for name, c := range map[string]struct {
		node scene.Node
		want mesh.Box
	}{
		"spheres":   {scene.Node{Spheres: &balls}, ball},
		"billboard": {scene.Node{Mesh: card(), Billboard: true, Instances: []scene.Instance{{Transform: mgl32.Translate3D(1, 0, 0)}}}, ball},
		"points":    {scene.Node{Points: &scene.Points{Spheres: balls}}, mesh.Box{Min: mgl32.Vec3{2, 0, 0}, Max: mgl32.Vec3{2, 0, 0}}},
		"lines":     {scene.Node{Lines: &scene.Lines{Ends: []mgl32.Vec3{{}, {1, 1, 1}}}}, mesh.Box{Max: mgl32.Vec3{2, 2, 2}}},
		"none":      {scene.Node{Mesh: card(), Instances: []scene.Instance{}}, mesh.EmptyBox()},
	} {
		c.node.Transform = mgl32.Scale3D(2, 2, 2)
		if got := (&scene.Scene{Nodes: []*scene.Node{&c.node}}).Bounds(); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestSpheresAreMeasuredExactly(t *testing.T) {
	balls := &scene.Spheres{Centres: make([]mgl32.Vec3, 2), Radii: []float32{0.5, 1}}
	m := (&scene.Scene{Nodes: []*scene.Node{{Spheres: balls, Transform: mgl32.Scale3D(2, 2, 2)}}}).Measure()
	if math.Abs(m.Area-20*math.Pi)+math.Abs(m.Volume-12*math.Pi) > 1e-12 || !m.Closed || m.Euler != 4 || m.Triangles != 0 {
		t.Errorf("%+v", m)
	}
}

func TestLimitsCountInstances(t *testing.T) {
	s := &scene.Scene{Nodes: []*scene.Node{{Mesh: tetrahedron(), Instances: make([]scene.Instance, 3)}}}
	if err := s.CheckLimits(scene.Limits{Triangles: 12}); err != nil || s.Count() != (scene.Counts{Triangles: 12, Nodes: 1}) {
		t.Errorf("%v, %+v", err, s.Count())
	}
	if err := s.CheckLimits(scene.Limits{Triangles: 11}); err == nil || !strings.Contains(err.Error(), "12 triangles") {
		t.Error(err)
	}
}

func TestPickFindsWhatIsSeen(t *testing.T) {
	holed := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	holed.Pix[7] = 255 // the left half is clear
	cutOut := &scene.Material{Alpha: scene.Mask, Cutoff: 0.5, ColourMap: scene.Map{Texture: &scene.Texture{Image: holed}}}
	s := &scene.Scene{Nodes: []*scene.Node{
		{Name: "wall", Mesh: card(), Instances: []scene.Instance{{Transform: mgl32.Translate3D(0, 0, -1)}, {Transform: mgl32.Scale3D(-1, 1, 1)}}},
		{Name: "cut-out", Mesh: card(), Material: cutOut, Transform: mgl32.Translate3D(0, 0, 1)},
		{Name: "turned away", Mesh: card(), Transform: mgl32.Translate3D(0, 0, 2).Mul4(mgl32.HomogRotate3DY(math.Pi))},
	}}
	for _, camera := range []*scene.Camera{{Eye: mgl32.Vec3{0, 0, 4}, Height: 8}, {Eye: mgl32.Vec3{0, 0, 4}, FOV: 90}} {
		hit, _ := s.Pick(camera.Ray(75, 35, 160, 80))
		if hit.Node != s.Nodes[0] || hit.Instance != 1 || hit.Position.Sub(mgl32.Vec3{-0.5, 0.5, 0}).Len() > 1e-5 ||
			hit.UV.Sub(mgl32.Vec2{0.75, 0.25}).Len() > 1e-5 || hit.Normal != (mgl32.Vec3{0, 0, 1}) {
			t.Errorf("through the hole: %+v", hit)
		}
		if hit, _ = s.Pick(camera.Ray(85, 35, 160, 80)); hit.Node != s.Nodes[1] {
			t.Errorf("beside the hole: %+v", hit)
		}
		if hit, ok := s.Pick(camera.Ray(0, 0, 160, 80)); ok {
			t.Errorf("in the corner: %+v", hit)
		}
	}
	s = &scene.Scene{Nodes: []*scene.Node{{Mesh: card(), Billboard: true}}, Camera: &scene.Camera{Eye: mgl32.Vec3{3, 0, 0}}}
	if hit, _ := s.Pick(s.Camera.Ray(45, 45, 100, 100)); hit.Normal.Sub(mgl32.Vec3{1, 0, 0}).Len() > 1e-6 {
		t.Errorf("billboard: %+v", hit)
	}
}
