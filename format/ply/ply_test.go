package ply_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/format/ply"
)

var read = modeltest.Reader(ply.Read)

const (
	start    = "ply\nformat ascii 1.0\n"
	xyz      = "property float x\nproperty float y\nproperty float z\n"
	vertices = start + "element vertex 4\n" + xyz
	square   = "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
	oneFace  = "element face 1\nproperty list uchar int vertex_indices\n"

	// awkward has faces first, an element and properties to pass over, and its own order and types.
	awkward = `ply
format ascii 1.0
made by hand
element face 1
property uint8 flags
property list uint16 int16 vertex_index
element note 1
property list int float64 words
element vertex 3
property uchar blue
property float64 y
property float32 t
property uchar red
property short x
property list uchar uint links
property float z
property uchar green
property float s
end_header
10 3 0 1 2
2 0.5 0.5
0 0 0.25 255 -2 0 1.5 128 0.5
0 0 0 0 2 1 7 1.5 0 0
0 3 0 0 2 0 1.5 0 0
`
)

func ExampleRead() {
	s, err := ply.Read(context.Background(), strings.NewReader(`ply
		format ascii 1.0
		element vertex 2
		property float x
		property float y
		property float z
		end_header
		0 0 0
		1 2 3`), format.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(len(s.Nodes[0].Points.Centres), "points up to", s.Bounds().Max)
	// Output: 2 points up to [1 2 3]
}

func awkwardBinary(order binary.ByteOrder, name, lineEnd string) string {
	header := awkward[:strings.Index(awkward, "10 3")]
	b := []byte(strings.NewReplacer("ascii", name, "\n", lineEnd).Replace(header))
	for _, value := range []any{
		uint8('\n'), uint16(3), []int16{0, 1, 2}, int32(2), []float64{0.5, 0.5},
		uint8(0), 0.0, float32(0.25), uint8(255), int16(-2), uint8(0), float32(1.5), uint8(128), float32(0.5),
		uint8(0), 0.0, float32(0), uint8(0), int16(2), uint8(1), uint32(7), float32(1.5), uint8(0), float32(0),
		uint8(0), 3.0, float32(0), uint8(0), int16(2), uint8(0), float32(1.5), uint8(0), float32(0),
	} {
		b, _ = binary.Append(b, order, value)
	}
	return string(b)
}

func TestEveryEncodingGivesTheSameMesh(t *testing.T) {
	want := read.Must(t, awkward, nil)
	m := want.Nodes[0].Mesh
	if m.Positions[0] != (mgl32.Vec3{-2, 0, 1.5}) || m.UVs[0] != (mgl32.Vec2{0.5, 0.75}) || want.Measure().Area != 6 ||
		m.Colours[0].Sub(mgl32.Vec4{1, 0.21586, 0, 1}).Len() > 1e-5 {
		t.Errorf("%+v", m)
	}
	read.IgnoresEditors(t, awkward)
	for name, order := range map[string]binary.ByteOrder{"binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			if !reflect.DeepEqual(read.Must(t, awkwardBinary(order, name, lineEnd), nil), want) {
				t.Errorf("%s with %q: another scene", name, lineEnd)
			}
		}
	}
}

const faceAttributes = vertices + "comment TextureFile a.png\ncomment TextureFile My B.png\nelement face 2\n" +
	"property list uchar int vertex_indices\nproperty list uchar float texcoord\nproperty int texnumber\n" +
	"property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n" +
	square + "3 0 1 2 6 0 0 1 0 1 1 0 255 0 0 0\n3 0 2 3 6 .5 1 1 1 0 1 1 0 0 255 0\n"

func TestFacesBringColoursAndTextures(t *testing.T) {
	s := read.Must(t, faceAttributes, modeltest.Files{"a.png": modeltest.PNG(1, 2, 3, 255), "my b.png": modeltest.PNG(4, 5, 6, 255)})
	second := s.Nodes[1]
	if second.Material.ColourMap.Texture.Name != "My B.png" || second.Mesh.UVs[0] != (mgl32.Vec2{0.5, 0}) ||
		second.Mesh.Colours[0] != (mgl32.Vec4{0, 0, 1, 1}) || s.Nodes[0].Mesh.Colours[0] != (mgl32.Vec4{1, 0, 0, 1}) {
		t.Errorf("%+v", second.Mesh)
	}
}

const strips = vertices + "element tristrips 1\nproperty list int int vertex_indices\n" + square + "8 0 1 3 2 -1 0 1 2\n"

func TestStripsKeepTheirWinding(t *testing.T) {
	m := read.Must(t, strips, nil).Nodes[0].Mesh
	if m.Triangles() != 3 || m.FaceNormal(0) != m.FaceNormal(1) || m.FaceNormal(0) != m.FaceNormal(2) {
		t.Errorf("%+v", m)
	}
}

func TestPointsSuitTheirSpacing(t *testing.T) {
	const side, spacing = 150, 0.02
	var file strings.Builder
	fmt.Fprintf(&file, "%selement vertex %d\n%selement face 0\nend_header\nnan nan nan\n900 900 900\n", start, side*side+2, xyz)
	for i := range side * side {
		fmt.Fprintf(&file, "%g 1 %g\n", float64(i%side)*spacing, float64(i/side)*spacing)
	}
	points := read.Must(t, file.String(), nil).Nodes[0].Points
	if len(points.Centres) != side*side+1 || math.Abs(float64(points.Radii[0])/spacing-math.Sqrt2/2) > 0.02 {
		t.Errorf("%d points of radius %v", len(points.Centres), points.Radii)
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	file := awkwardBinary(binary.LittleEndian, "binary_little_endian", "\n")
	read.Refuses(t, map[string]string{
		"": "not a PLY file", vertices: "no end_header", file[:len(file)-3]: "vertex 3 of 3: the file ends here",
		strings.Replace(file, "face 1", "face 4000000000", 1):        "claims 4000000000",
		strings.Replace(file, "vertex 3", "vertex 4000000000", 1):    "claims 4000000000",
		strings.Replace(awkward, "float z", "real z", 1):             `line 16: "real" is not a type`,
		vertices + oneFace + square + "3 0 1 4\n":                    "face 1 of 1: it names vertex 4",
		vertices + oneFace + square + "3 0 1\n":                      "line 14: expected a whole number",
		vertices + oneFace + square + "4000000000 0 1 2\n":           "cannot have 4000000000 entries",
		vertices + "element face 1\nproperty int n\n" + square + "1": "no list called vertex_indices",
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{awkward, awkwardBinary(binary.BigEndian, "binary_big_endian", "\r\n"), faceAttributes, strips, vertices + square} {
		f.Add([]byte(seed))
	}
	files := modeltest.Files{"a.png": modeltest.PNG(1, 2, 3, 255)}
	f.Fuzz(func(t *testing.T, data []byte) { read.Survives(t, data, files) })
}
