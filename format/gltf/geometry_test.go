package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

const quarterTurnZ = `[0,0,0.70710678,0.70710678]`

var strip = []vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}

// shapes are models, and the corners of their triangles in world space.
var shapes = map[string]struct {
	file string
	want []vec3
}{
	"no indices":     {glb(``, triangle), triangle},
	"8-bit indices":  {glb(one(`"attributes":{"POSITION":0},"indices":1`), strip, []uint8{3, 2, 1}), []vec3{strip[3], strip[2], strip[1]}},
	"16-bit indices": {glb(one(`"attributes":{"POSITION":0},"indices":1`), strip, []uint16{0, 1, 2}), triangle},
	"32-bit indices": {glb(one(`"attributes":{"POSITION":0},"indices":1`), strip, []uint32{0, 1, 2, 3}), triangle},
	"strip":          {glb(one(`"attributes":{"POSITION":0},"mode":5`), strip), []vec3{strip[0], strip[1], strip[2], strip[1], strip[3], strip[2]}},
	"fan": {
		glb(one(`"attributes":{"POSITION":0},"mode":6,"indices":1`), strip, []uint8{0, 1, 3, 2}),
		[]vec3{strip[1], strip[3], strip[0], strip[3], strip[2], strip[0]},
	},
	"interleaved": {
		glb(`"bufferViews":[{"byteLength":60,"byteStride":20}],"accessors":[{"bufferView":0,"byteOffset":8,"count":3,"type":"VEC3","componentType":5126}]`,
			[]float32{9, 9, 0, 0, 0, 9, 9, 1, 0, 0, 9, 9, 0, 1, 0}), triangle,
	},
	"sparse": {
		glb(`"accessors":[{"bufferView":0,"count":3,"type":"VEC3","componentType":5126,
			"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":2}}}]`, triangle, []uint16{1}, []vec3{{7, 8, 9}}),
		[]vec3{{}, {7, 8, 9}, {0, 1, 0}},
	},
	"sparse over zeros": {
		glb(`"accessors":[{"count":3,"type":"VEC3","componentType":5126,
			"sparse":{"count":2,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":1,"byteOffset":12}}}]`, []uint8{1, 2}, triangle), triangle,
	},
	"normalised bytes": {
		glb(`"extensionsRequired":["KHR_mesh_quantization"]`, [][3]int8{{-128, -127, 0}, {127, 0, 0}, {0, 64, 0}}),
		[]vec3{{-1, -1, 0}, {1, 0, 0}, {0, 64.0 / 127, 0}},
	},
	"normalised shorts": {glb(``, [][3]uint16{{}, {65535, 0, 0}, {0, 13107, 0}}), []vec3{{}, {1, 0, 0}, {0, 0.2, 0}}},
	"padded whole shorts": {
		glb(`"bufferViews":[{"byteLength":24,"byteStride":8}],"accessors":[{"bufferView":0,"count":3.0,"type":"VEC3","componentType":5122}]`,
			[]int16{0, 0, 0, 9, -300, 0, 0, 9, 0, 2, 0, 9}), []vec3{{}, {-300, 0, 0}, {0, 2, 0}},
	},
	"scale, then rotation, then translation, then the parent": {
		glb(`"nodes":[{"children":[1],"matrix":[2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,5,1]},
			{"mesh":0,"translation":[10,0,0],"rotation":`+quarterTurnZ+`,"scale":[3,1,1]}]`, triangle),
		[]vec3{{20, 0, 5}, {20, 6, 5}, {18, 0, 5}},
	},
	"the default scene alone": {
		glb(`"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}],"nodes":[{"mesh":0,"translation":[9,9,9]},{"mesh":0}]`, triangle), triangle,
	},
	"meshes with no nodes": {glb(`"nodes":[]`, triangle), triangle},
	"instances, inside their node": {
		glb(`"nodes":[{"mesh":0,"translation":[0,0,1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1,"ROTATION":2,"SCALE":3}}}}]`,
			triangle, []vec3{{}, {5, 0, 0}}, [][4]int16{{0, 0, 0, 32767}, {0, 0, 23170, 23170}}, []vec3{{1, 1, 1}, {2, 1, 1}}),
		[]vec3{{0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {5, 0, 1}, {5, 2, 1}, {4, 0, 1}},
	},
	"morphed by the node's weights, or else the mesh's": {
		glb(`"nodes":[{"mesh":0},{"mesh":0,"weights":[0,1]}],
			"meshes":[{"weights":[0.5,0],"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0},{"POSITION":1}]}]}]`,
			triangle, []vec3{{0, 0, 1}, {}, {}}),
		[]vec3{{}, {1.5, 0, 0}, {0, 1.5, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
	},
	"skinned, without the node's own transform": {
		glb(one(`"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}`)+`,"skins":[{"joints":[1,2],"inverseBindMatrices":3}],
			"nodes":[{"mesh":0,"skin":0,"translation":[99,0,0]},{"children":[2],"translation":[0,0,1]},{"translation":[0,0,3]}]`,
			triangle, [][4]uint8{{0, 1}, {0, 1}, {0, 1}}, []vec4{{1}, {0, 1}, {0.5, 0.5}}, []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(0, 0, -1)}),
		[]vec3{{0, 0, 1}, {1, 0, 3}, {0, 1, 2}},
	},
}

func TestShapes(t *testing.T) {
	for name, c := range shapes {
		t.Run(name, func(t *testing.T) { alike(t, corners(read.Must(t, c.file, nil)), c.want) })
	}
}

// withBuffer is a .gltf of one triangle, whose positions lie at the given offset.
func withBuffer(uri string, offset int) string {
	return fmt.Sprintf("{\n\"asset\": {\"version\": \"2.0\"},\n%s,\n\"buffers\": [{\"uri\": %q, \"byteLength\": %d}],\n"+
		`"bufferViews": [{"byteOffset": %d, "byteLength": 36}], "accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126}]}`,
		one(`"attributes":{"POSITION":0}`), uri, offset+36, offset)
}

func TestWaysToStoreTheNumbers(t *testing.T) {
	data := string(must(binary.Append(nil, binary.LittleEndian, triangle)))
	embed := func(data string) string {
		return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(data))
	}
	long := withBuffer(embed(strings.Repeat("\xff", 10_000)+data), 10_000)
	files := modeltest.Files{"é #1/a b.bin": data, "50%20.bin": data}
	for name, file := range map[string]string{
		"data URI": withBuffer(embed(data), 0), "long data URI": long, "escaped slashes": strings.ReplaceAll(long, "/", `\/`),
		"escaped name": withBuffer("%C3%A9%20%231/a%20b.bin", 0), "name as it is": withBuffer("50%20.bin", 0),
		"Windows name": withBuffer(`.\É #1\A B.BIN`, 0), "byte order mark and CR LF": "\uFEFF" + strings.ReplaceAll(long, "\n", "\r\n"),
		"GLB": glb(``, triangle), "padded GLB": glb(``, triangle) + "\x00\x00\x00\x00",
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(file), iotest.HalfReader(strings.NewReader(file))} {
				s, warnings, err := read.Try(r, files)
				if err != nil || warnings != "" {
					t.Fatal(err, warnings)
				}
				alike(t, corners(s), triangle)
			}
		})
	}
}

func TestLongInterleavedAccessors(t *testing.T) {
	var rows []vec4
	var want []vec3
	for i := range 30_000 {
		rows = append(rows, vec4{float32(i), 1, 2, 9})
		want = append(want, rows[i].Vec3())
	}
	s := read.Must(t, glb(`"bufferViews":[{"byteLength":480000,"byteStride":16}],
		"accessors":[{"bufferView":0,"count":30000,"type":"VEC3","componentType":5126}]`, rows), nil)
	alike(t, corners(s), want)
}

func TestVertexAttributes(t *testing.T) {
	s := read.Must(t, glb(`"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"COLOR_0":3}},{"attributes":{"POSITION":0,"COLOR_0":4}}]}]`,
		triangle, []vec3{{0, 0, 2}, {}, {0.6, 0, 0.8}}, [][2]uint8{{}, {255, 0}, {0, 255}},
		[]vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, [][4]uint16{{65535, 0, 0, 13107}, {}, {}}), nil)
	parts := s.Nodes[0].Children
	alike(t, parts[0].Mesh, &mesh.Mesh{
		Positions: triangle, Indices: []uint32{0, 1, 2}, UVs: uvs,
		Normals: []vec3{{0, 0, 1}, {0, 0, 1}, {0.6, 0, 0.8}}, Colours: []vec4{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}},
	})
	// With no normals, faces are flat, as glTF asks.
	alike(t, parts[1].Mesh, &mesh.Mesh{Positions: triangle, Indices: []uint32{0, 1, 2}, Colours: []vec4{{1, 0, 0, 0.2}, {}, {}}})
	alike(t, parts[1].Material.Colour, vec3{1, 1, 1})
}

func TestAMirroredSolidStillFacesOutwards(t *testing.T) {
	s := read.Must(t, glb(one(`"attributes":{"POSITION":0},"indices":1`)+`,"nodes":[{"mesh":0,"scale":[-2,1,1]},{"mesh":0,"translation":[5,0,0]}]`,
		[]vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, []uint8{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}), nil)
	alike(t, s.Measure().Volume, 0.5)
	alike(t, s.Bounds(), mesh.Box{Min: vec3{-2, 0, 0}, Max: vec3{6, 1, 1}})
	if s.Nodes[0].Mesh != s.Nodes[1].Mesh {
		t.Error("the mesh is not shared")
	}
}

func TestPointsAndLines(t *testing.T) {
	inMode := func(mode string) *scene.Node {
		return read.Must(t, glb(one(`"attributes":{"POSITION":0},"mode":`+mode), triangle), nil).Nodes[0]
	}
	a, b, c := triangle[0], triangle[1], triangle[2]
	alike(t, inMode("0").Points.Centres, triangle)
	alike(t, inMode("1").Lines.Ends, []vec3{a, b})
	alike(t, inMode("2").Lines.Ends, []vec3{a, b, b, c, c, a})
	alike(t, inMode("3").Lines.Ends, []vec3{a, b, b, c})
}
