package gltf

import (
	"bytes"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

func written(t *testing.T, s *scene.Scene) string {
	t.Helper()
	var file strings.Builder
	if err := WriteBinary(t.Context(), &file, s, format.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func sheet() *mesh.Mesh { return &mesh.Mesh{Positions: triangle, UVs: uvs, Indices: []uint32{0, 1, 2}} }

func alone(n scene.Node) *scene.Scene { return &scene.Scene{Nodes: []*scene.Node{&n}} }

func TestWhatWasReadSurvivesWriting(t *testing.T) {
	for name, c := range shapes {
		t.Run(name, func(t *testing.T) {
			alike(t, corners(read.Must(t, written(t, read.Must(t, c.file, nil)), nil)), c.want)
		})
	}
	for material := range looks {
		s := read.Must(t, dressed(material, ""), red)
		if s.Nodes[0].Material.Translucency > 0 {
			s.Nodes[0].Mesh.Positions[0][2] = 1 // a sheet has no volume
		}
		alike(t, read.Must(t, written(t, s), nil).Nodes[0].Material, s.Nodes[0].Material)
	}
	s := read.Must(t, everyMap, red)
	alike(t, read.Must(t, written(t, s), nil).Nodes[0].Material, s.Nodes[0].Material)
	s = read.Must(t, studio, nil)
	again := read.Must(t, written(t, s), nil)
	alike(t, again.Camera, s.Camera)
	alike(t, again.Lights, s.Lights)
}

// scattered has instances that shear, mirror and flatten.
func scattered() *scene.Scene {
	random := rand.New(rand.NewPCG(1, 2))
	instances := make([]scene.Instance, 300)
	for i := range instances {
		m := mgl32.Ident4()
		for k := range 16 {
			if k%4 < 3 {
				m[k] = float32(random.IntN(5) - 2)
			}
		}
		instances[i].Transform = m
	}
	solid := &mesh.Mesh{Positions: []vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Indices: []uint32{0, 1, 2}}
	return alone(scene.Node{Mesh: solid, Instances: instances})
}

func crowd() *scene.Scene {
	instances := make([]scene.Instance, manyInstances+1)
	for i := range instances {
		instances[i] = scene.Instance{Transform: mgl32.Translate3D(float32(i), 0, 0).Mul4(mgl32.HomogRotate3DY(float32(i))), Colour: vec4{float32(i % 2), 1, 1, 1}}
	}
	return alone(scene.Node{Mesh: sheet(), Instances: instances})
}

func TestAnyAffineTransformSurvives(t *testing.T) {
	s := scattered()
	alike(t, corners(read.Must(t, written(t, s), nil)), corners(s))
}

func TestManyInstancesStayInstances(t *testing.T) {
	s := crowd()
	if got := read.Must(t, written(t, s), nil).Nodes[0].Children[0].Instances; len(got) != len(s.Nodes[0].Instances) {
		t.Fatal(len(got))
	} else {
		alike(t, got[:99], s.Nodes[0].Instances[:99])
	}
}

// varied has what glTF cannot say directly: a tint and a sheared texture for an instance, and a normal map with no normals.
func varied() *scene.Scene {
	use := scene.Map{Texture: &scene.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}}
	return &scene.Scene{ZUp: true, Nodes: []*scene.Node{
		{Name: `"</script>`, Mesh: sheet(), Material: &scene.Material{Colour: vec3{1, 0.5, 1}, ColourMap: use, NormalMap: use}, Instances: []scene.Instance{
			{}, {Colour: vec4{0.5, 0.5, 1, 1}, UV: scene.UVTransform{1, 2, 0, 0, 1, 3}},
		}},
		{Points: &scene.Points{Centres: triangle}, Lines: &scene.Lines{Ends: strip, Colours: []vec4{{1, 0, 0, 1}, {0, 0, 1, 1}}}},
		{Mesh: sheet(), Scenery: true},
	}}
}

func TestInstancesKeepTheirLooksAndZUpIsTurnedUpright(t *testing.T) {
	s := read.Must(t, written(t, varied()), nil)
	alike(t, corners(s), slices.Repeat([]vec3{{}, {1, 0, 0}, {0, 0, -1}}, 2))
	sheets, particles := s.Nodes[0].Children[0], s.Nodes[0].Children[1]
	second := sheets.Children[1]
	alike(t, sheets.Name, `"</script>`)
	alike(t, second.Material.Colour, vec3{0.5, 0.25, 1})
	alike(t, second.Mesh.UVs, []vec2{{0, 3}, {1, 3}, {2, 4}})
	alike(t, sheets.Children[0].Mesh.Tangents[0], vec4{1, 0, 0, -1}) // v runs up this sheet, so a picture's top is down
	alike(t, particles.Points.Centres, triangle)
	alike(t, particles.Children[0].Lines, &scene.Lines{Ends: strip, Colours: varied().Nodes[1].Lines.Colours, Width: 1.5})
}

func TestCompanionsHavePlainNamesOrAreEmbedded(t *testing.T) {
	s, buffers := read.Must(t, everyMap, red), map[string]*bytes.Buffer{}
	for _, create := range []func(string) (io.Writer, error){nil, func(name string) (io.Writer, error) {
		buffers[name] = new(bytes.Buffer)
		return buffers[name], nil
	}} {
		var file strings.Builder
		must(0, Write(t.Context(), &file, s, format.WriteOptions{Name: "a:50% #é", Create: create}))
		files := modeltest.Files{}
		for name, data := range buffers {
			files[name] = data.String()
		}
		alike(t, read.Must(t, file.String(), files).Nodes[0].Material, s.Nodes[0].Material)
		if create != nil && (len(files) != 2 || !strings.Contains(file.String(), `"a_50___é_`)) {
			t.Errorf("%d companions in %s", len(files), &file)
		}
	}
}

func TestWhatCannotBeWrittenIsAnError(t *testing.T) {
	for cause, n := range map[string]scene.Node{
		"exact spheres":  {Spheres: &scene.Spheres{Centres: triangle}},
		"out of range":   {Mesh: &mesh.Mesh{Positions: triangle, Indices: []uint32{0, 1, 3}}},
		"not a finite":   {Mesh: &mesh.Mesh{Positions: []vec3{{float32(math.Inf(1))}}, Indices: []uint32{0, 0, 0}}},
		"its transform ": {Mesh: sheet(), Transform: mgl32.Scale3D(float32(math.NaN()), 1, 1)},
	} {
		if err := WriteBinary(t.Context(), io.Discard, alone(n), format.WriteOptions{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", cause, err)
		}
	}
}

func TestTheValidatorAcceptsUnusualScenes(t *testing.T) {
	var names []string
	for name, s := range map[string]*scene.Scene{
		"empty": {}, "scattered": scattered(), "crowd": crowd(), "varied": varied(), "maps": read.Must(t, everyMap, red), "studio": read.Must(t, studio, nil),
		"orthographic": {Camera: &scene.Camera{Eye: vec3{0, 5, 0}, Height: 2}},
	} {
		names = append(names, filepath.Join(t.TempDir(), name+".glb"))
		must(0, os.WriteFile(names[len(names)-1], []byte(written(t, s)), 0o600))
	}
	modeltest.Validate(t, names...)
}
