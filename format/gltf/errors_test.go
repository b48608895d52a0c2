package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/scene"
)

// chain is nodes that each have the next as a child, so many times over. The last has the mesh.
func chain(length, times int) string {
	var nodes strings.Builder
	for i := range length {
		fmt.Fprintf(&nodes, `{"children":[%d%s]},`, i+1, strings.Repeat(fmt.Sprint(",", i+1), times-1))
	}
	return glb(`"nodes":[`+nodes.String()+`{"mesh":0}]`, triangle)
}

func positions(accessor string) string {
	return glb(`"accessors":[{"type":"VEC3","componentType":5126,`+accessor+`}]`, triangle, []uint8{3})
}

// vastPicture is a PNG that claims 20,000 pixels a side.
func vastPicture() string {
	file := []byte(red["a.png"])
	binary.BigEndian.PutUint64(file[16:], 20_000<<32|20_000)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(file)
}

func pictureAt(uri string) string { return dressed(baseTexture, `,"images":[{"uri":"`+uri+`"}]`) }

// faults are models, and what their errors must say.
var faults = [][2]string{
	{"", "empty"},
	{"solid cube", "not a glTF file"},
	{`{"name":"package"}`, "no asset.version"},
	{"{\n\"asset\":{\"version\":\"2.0\"},\n]", "line 2: invalid character ','"},
	{`{"asset":{"version":"1.0"},"meshes":{"a":{}}}`, "export the model as glTF 2.0"},
	{"glTF\x01\x00\x00\x00\x0c\x00\x00\x00", "export the model as glTF 2.0"},
	{withBuffer("a.bin", 0)[:60], "cut off"},
	{withBuffer("short.bin", 0), `"short.bin") is cut off: it has 4 of its 36 bytes`},
	{withBuffer("absent.bin", 0), `"absent.bin": file does not exist`},
	{withBuffer("data:;base64,!!!!", 0), "data URI is damaged"},
	{withBuffer("../secret.bin", 0), "outside the folder"},
	{withBuffer("%2E%2E%2Fsecret.bin", 0), "outside the folder"},
	{withBuffer("/secret.bin", 0), "outside the folder"},
	{withBuffer("https://models.invalid/a.bin", 0), "nothing is fetched"},
	{pictureAt("../secret.png"), "outside the folder"},
	{pictureAt("vast.png"), "20000 × 20000 is past the limit of 16384"},
	{pictureAt("short.bin"), "not a PNG"},
	{glb(`"extensionsRequired":["KHR_draco_mesh_compression"]`), "KHR_draco_mesh_compression"},
	{glb(`"extensionsRequired":["EXT_meshopt_compression"]`), "EXT_meshopt_compression"},
	{glb(`"extensionsRequired":["ACME_holograms"]`), "ACME_holograms"},
	{glb(one(`"attributes":{"POSITION":0},"indices":1`), triangle, []uint8{0, 1, 3}), "index 3, at place 2, is out of range for 3 vertices"},
	{glb(one(`"attributes":{"POSITION":7}`), triangle), "accessor 7 is out of range"},
	{glb(one(`"attributes":{"POSITION":0},"material":0`), triangle), "material 0 is out of range"},
	{glb(one(`"attributes":{"POSITION":0,"NORMAL":1}`), triangle, strip), "NORMAL: accessor 1 has 4 elements where 3"},
	{glb(one(`"attributes":{"POSITION":0},"mode":7`), triangle), "7 is not a mode"},
	{glb(`"nodes":[{"mesh":-1}]`, triangle), `"/nodes/0/mesh" must be a whole number from 0`},
	{glb(`"nodes":[{},{"translation":[1,2]}]`, triangle), `"/nodes/1/translation" must be a list of 3 numbers`},
	{glb(`"nodes":[{"scale":[1,2,1e99]}]`, triangle), `"/nodes/0/scale/2" must be a finite number`},
	{glb(`"materials":[{"emissiveFactor":"red"}]`, triangle), `"/materials/0/emissiveFactor" must be a list of 3 numbers`},
	{`{"meshes":{"a":{}},"asset":{"version":"1.0"}}`, "export the model as glTF 2.0"},
	{glb(`"nodes":[{"children":[1]}]`, triangle), "node 1 is out of range"},
	{glb(`"scene":2,"scenes":[{}]`, triangle), "scene 2 is out of range"},
	{glb(`"nodes":[{"children":[0]}]`, triangle), "cycle"},
	{glb(`"nodes":[{"mesh":0},{"children":[2]},{"children":[1]}]`, triangle), "cycle"},
	{glb(`"nodes":[{"scale":[1e30,1,1],"children":[1]},{"scale":[1e30,1,1]}]`, triangle), "node 1: its transform is not finite"},
	{glb(``, []vec3{{}, {float32(math.NaN())}, {}}), "element 1 has NaN"},
	{glb(``, uvs), `"VEC2" where VEC3`},
	{positions(`"bufferView":0,"count":6`), "end at byte 72 of a view of 36"},
	{positions(`"bufferView":0,"count":3,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}`), "sparse index 3 is out of range"},
	{positions(`"bufferView":0,"count":12000000000`), "4000000000 triangles are more than the limit"},
	{positions(`"bufferView":0,"count":120000000`), "out of range"},
	{positions(`"count":120000000`), "cannot hold"},
	{glb(`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}],
		"accessors":[{"bufferView":0,"count":3,"type":"VEC3","componentType":5126},{"count":40000000,"type":"VEC3","componentType":5126}]`, triangle), "cannot hold"},
	{chain(2000, 2), "more than the limit"},
	{chain(maxDepth+1, 1), "nested past the limit"},
}

func TestFaultsAreNamedBeforeMemoryIsTaken(t *testing.T) {
	files := fstest.MapFS{
		"secret.bin": {Data: make([]byte, 36)}, "secret.png": {Data: []byte(red["a.png"])},
		"model/short.bin": {Data: []byte("four")}, "model/vast.png": {Data: []byte(vastPicture())},
	}
	allowed := format.Options{Files: must(files.Sub("model"))}
	for _, c := range faults {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(t.Context(), strings.NewReader(c[0]), allowed)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c[1]) || taken > 16<<20 {
			t.Errorf("want %q, got %v after taking %d bytes", c[1], err, taken)
		}
	}
	if _, err := Read(t.Context(), strings.NewReader(withBuffer("../secret.bin", 0)), format.Options{Files: files, Dir: "model"}); err != nil {
		t.Errorf("with the folder above allowed: %v", err)
	}
}

func TestAGLBCutAnywhereSaysSo(t *testing.T) {
	file := glb(``, triangle)
	for n := len(glbMagic); n < len(file); n++ {
		read.Refuses(t, map[string]string{file[:n]: "cut off"})
	}
}

func TestLimitsCountEachInstance(t *testing.T) {
	for limit, fits := range map[int]bool{8: true, 7: false} {
		if _, err := Read(t.Context(), strings.NewReader(chain(3, 2)), format.Options{Limits: scene.Limits{Triangles: limit}}); (err == nil) != fits {
			t.Errorf("a limit of %d: %v", limit, err)
		}
	}
}

// FuzzRead changes the two chunks apart, so that the JSON can grow and shrink.
// With no second chunk, the first is the whole file.
func FuzzRead(f *testing.F) {
	seeds := []string{everyMap, studio, chain(3, 2), glb(one(`"attributes":{"POSITION":0,"COLOR_0":0},"mode":0`), triangle)}
	for _, c := range shapes {
		seeds = append(seeds, c.file)
	}
	for material := range looks {
		seeds = append(seeds, dressed(material, ""))
	}
	for _, file := range seeds {
		text, data := unpack(file)
		f.Add(text, data)
	}
	f.Add([]byte(glb(``, triangle)), []byte{})
	f.Add([]byte(withBuffer("data:;base64,"+strings.Repeat("AAAA", 1100), 0)), []byte{})
	f.Fuzz(func(t *testing.T, text, data []byte) {
		if len(data) > 0 {
			text = []byte(pack(text, data))
		}
		s, err := Read(t.Context(), bytes.NewReader(text), format.Options{
			Files: fstest.MapFS{"a.png": {Data: []byte(red["a.png"])}}, Limits: scene.Limits{Triangles: 1000, Particles: 1000, Nodes: 1000, Pixels: 64},
		})
		if err != nil {
			return
		}
		modeltest.FitToDraw(t, s)
		var again bytes.Buffer
		if err := WriteBinary(t.Context(), &again, s, format.WriteOptions{}); err != nil {
			return // huge numbers may overflow on the way
		}
		back, _, err := read.Try(&again, nil)
		if err == nil && back.Count().Triangles != s.Count().Triangles {
			err = errors.New("another number of triangles")
		}
		if err != nil && !strings.Contains(err.Error(), "not finite") {
			t.Fatalf("our own export: %v", err)
		}
	})
}
