package modeltest_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/gltf"
	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/format/obj"
	"github.com/yunzi3d/yunzi/format/ply"
	"github.com/yunzi3d/yunzi/format/stl"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

var formats = map[string]struct {
	read  modeltest.Reader
	write func(context.Context, io.Writer, *scene.Scene, format.WriteOptions) error
}{
	".glb": {gltf.Read, gltf.WriteBinary}, ".gltf": {gltf.Read, gltf.Write},
	".obj": {obj.Read, obj.Write}, ".stl": {stl.Read, stl.Write}, ".ply": {ply.Read, ply.Write},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t testing.TB, path string) *scene.Scene {
	t.Helper()
	file := must(os.Open(path))
	defer file.Close()
	s, err := formats[filepath.Ext(path)].read(t.Context(), file, format.Options{Files: os.DirFS(filepath.Dir(path))})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func save(t testing.TB, s *scene.Scene, name string) string {
	t.Helper()
	folder := t.TempDir()
	create := func(name string) (io.Writer, error) {
		file, err := os.Create(filepath.Join(folder, name))
		t.Cleanup(func() { file.Close() })
		return file, err
	}
	ext := filepath.Ext(name)
	if err := formats[ext].write(t.Context(), must(create(name)), s, format.WriteOptions{Name: strings.TrimSuffix(name, ext), Create: create}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, name)
}

// ring is a closed torus of 2n² triangles, with seams in its UVs.
func ring(n int) *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range n + 1 {
		for j := range n + 1 {
			su, cu := math.Sincos(2 * math.Pi * float64(i%n) / float64(n))
			sv, cv := math.Sincos(2 * math.Pi * float64(j%n) / float64(n))
			m.Positions = append(m.Positions, mgl32.Vec3{float32((2 + cv) * cu), float32((2 + cv) * su), float32(sv)})
			m.UVs = append(m.UVs, mgl32.Vec2{float32(i) / float32(n), float32(j) / float32(n)})
			if at, row := uint32(i*(n+1)+j), uint32(n+1); i < n && j < n {
				m.Indices = append(m.Indices, at, at+row, at+row+1, at, at+row+1, at+1)
			}
		}
	}
	m.ComputeNormals(180)
	return m
}

// rings has instances, one of them mirrored, a texture, names that mean harm, and scenery.
func rings() *scene.Scene {
	picture := &image.NRGBA{Pix: []uint8{255, 0, 0, 255, 0, 0, 255, 0}, Stride: 4, Rect: image.Rect(0, 0, 1, 2)}
	use := scene.Map{Texture: &scene.Texture{Image: picture}, Transform: scene.UVTransform{0.5, 0, 0.25, 0, 1, 0}}
	paint := &scene.Material{
		Name: "paint\nnewmtl other\\", Colour: mgl32.Vec3{1, 0.5, 0.25}, Roughness: 0.3, Metallic: 0.7,
		Alpha: scene.Mask, Cutoff: 0.5, ColourMap: use, MetallicRoughnessMap: scene.Map{Texture: use.Texture},
	}
	return &scene.Scene{Nodes: []*scene.Node{
		{Name: "ring\rf 1 2 3\n#", Mesh: ring(16), Material: paint, Transform: mgl32.Translate3D(0, 10, 0), Instances: []scene.Instance{
			{UV: scene.UVTransform{1, 0, 0, 0, 0.5, 0}},
			{Transform: mgl32.Translate3D(9, 0, 0).Mul4(mgl32.Scale3D(-1, 1, 2)), Colour: mgl32.Vec4{0.5, 1, 1, 1}},
		}},
		{Mesh: ring(4), Scenery: true},
	}}
}

func TestUnitsAndAxes(t *testing.T) {
	metres := mesh.Box{Min: mgl32.Vec3{-3, 7, -2}, Max: mgl32.Vec3{12, 13, 2}}
	for _, c := range []struct {
		ext           string
		unitless, zUp bool
		want          mesh.Box
	}{
		{".obj", false, false, metres}, {".ply", false, false, metres}, {".stl", true, false, metres}, {".obj", true, true, metres},
		{".stl", false, false, mesh.Box{Min: mgl32.Vec3{-3000, -2000, 7000}, Max: mgl32.Vec3{12000, 2000, 13000}}},
		{".ply", false, true, mesh.Box{Min: mgl32.Vec3{-3, -2, -13}, Max: mgl32.Vec3{12, 2, -7}}},
	} {
		s := rings()
		s.Unitless, s.ZUp = c.unitless, c.zUp
		again := load(t, save(t, s, "rings"+c.ext))
		if m := again.Measure(); again.Bounds() != c.want || m.Triangles != 1024 || !m.Closed || !m.Oriented || m.Volume <= 0 {
			t.Errorf("%+v: %+v in %v", c, m, again.Bounds())
		}
	}
}

func TestMaterialsAndNamesSurvive(t *testing.T) {
	s := rings()
	ray := mesh.Ray{Origin: mgl32.Vec3{1.1, 11.7, 9}, Direction: mgl32.Vec3{0, 0, -1}}
	before, _ := s.Pick(ray)
	for _, ext := range []string{".obj", ".ply"} {
		after, ok := load(t, save(t, s, "-my #1 rings"+ext)).Pick(ray)
		if !ok || after.Normal.Sub(before.Normal).Len() > 1e-6 {
			t.Fatalf("%s: %+v, want %+v", ext, after, before)
		}
		got, want := after.Node.Material.ColourMap, before.Node.Material.ColourMap
		if got.Transform.Apply(after.UV).Sub(want.Transform.Apply(before.UV)).Len() > 1e-6 || got.Texel(after.UV) != want.Texel(before.UV) {
			t.Errorf("%s: the texture moved to %v", ext, after.UV)
		}
	}
	second := load(t, save(t, s, "rings.obj")).Nodes[1]
	m := second.Material
	if second.Name != "ring_f_1_2_3___2" || m.Name != "paint_newmtl_other__2" || m.Colour != (mgl32.Vec3{0.5, 0.5, 0.25}) ||
		m.Roughness != 0.3 || m.Metallic != 0.7 || m.Alpha != scene.Mask || m.MetallicRoughnessMap.Transform != (scene.UVTransform{2, 0, -0.5, 0, 1, 0}) {
		t.Errorf("%q: %+v", second.Name, m)
	}
	for _, c := range load(t, save(t, s, "rings.ply")).Nodes[0].Mesh.Colours[289:] {
		if c.Sub(mgl32.Vec4{0.5, 0.5, 0.25, 1}).Len() > 0.01 {
			t.Fatalf("vertex colour %v", c)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestLimitsFailuresAndCancelling(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for ext, f := range formats {
		var file bytes.Buffer
		must(0, f.write(t.Context(), &file, rings(), format.WriteOptions{}))
		data := file.Bytes()
		for limit, fits := range map[int]bool{1024: true, 1023: false} {
			if _, err := f.read(t.Context(), bytes.NewReader(data), format.Options{Limits: scene.Limits{Triangles: limit}}); (err == nil) != fits {
				t.Errorf("%s with a limit of %d: %v", ext, limit, err)
			}
		}
		_, err := f.read(cancelled, bytes.NewReader(data), format.Options{})
		if !errors.Is(err, context.Canceled) || !errors.Is(f.write(cancelled, io.Discard, rings(), format.WriteOptions{}), context.Canceled) {
			t.Errorf("%s goes on when cancelled", ext)
		}
		if !errors.Is(f.write(t.Context(), fullDisk{}, rings(), format.WriteOptions{}), io.ErrShortWrite) {
			t.Errorf("%s hides a failed write", ext)
		}
	}
}
