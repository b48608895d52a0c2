package stl_test

import (
	"bytes"
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/format/stl"
)

var read = modeltest.Reader(stl.Read)

const (
	triangle = "solid\n" + facet + "endsolid\n"
	facet    = "facet normal 0 0 -1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2e+000 0\nendloop\nendfacet\n"
)

func ExampleRead() {
	s, err := stl.Read(context.Background(), strings.NewReader(`solid sail
		facet normal 0 0 1  outer loop  vertex 0 0 0  vertex 30 0 0  vertex 0 40 0  endloop  endfacet
		endsolid`), format.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(s.Nodes[0].Name, s.Measure().Area, s.ZUp)
	// Output: sail 600 true
}

func binaryTriangle(t testing.TB) string {
	var file bytes.Buffer
	if err := stl.Write(t.Context(), &file, read.Must(t, triangle, nil), format.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestEditorsChangeNothing(t *testing.T) { read.IgnoresEditors(t, triangle) }

func TestNormalsComeFromTheCorners(t *testing.T) {
	for _, normal := range []string{"0 0 -1", "0 0 0", "-1.#IND00 nan -nan(ind)"} {
		s := read.Must(t, strings.Replace(triangle, "0 0 -1", normal, 1), nil)
		if got := s.Nodes[0].Mesh.Normals[0]; got != (mgl32.Vec3{0, 0, 1}) || !s.ZUp || !s.Unitless {
			t.Errorf("%s gives %v", normal, got)
		}
	}
}

func TestEachSolidIsANode(t *testing.T) {
	s := read.Must(t, "solid left vertex\n"+facet+"endsolid left\nsolid\nendsolid\n\uFEFFSOLID Right\n"+facet+facet+"endsolid", nil)
	if len(s.Nodes) != 2 || s.Nodes[0].Name != "left vertex" || s.Nodes[1].Name != "Right" || s.Nodes[1].Mesh.Triangles() != 2 {
		t.Errorf("%d nodes: %+v", len(s.Nodes), s.Nodes[0])
	}
}

func TestBinaryFilesAsTheyCome(t *testing.T) {
	clean, want := binaryTriangle(t), read.Must(t, triangle, nil)
	for name, data := range map[string]string{
		"plain": clean, "begins with solid": "solid x\n" + clean[8:], "padded": "solid " + clean[6:] + strings.Repeat("\x00", 378),
		"ends in a line end": clean + "\r\n", "uncounted": clean[:80] + "\x00" + clean[81:],
	} {
		if !reflect.DeepEqual(read.Must(t, data, nil), want) {
			t.Errorf("%s: another scene", name)
		}
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	file := binaryTriangle(t)
	read.Refuses(t, map[string]string{
		"": "no triangles", "solid\nendsolid\n": "no triangles", "<html>": "line 1", file[:120]: "cut short",
		file[:80] + "\x00\x28\x6b\xee" + file[84:]:       "claims 4000000000 triangles",
		file[:80] + "\xff\xff\xff\xff":                   "claims 4294967295 triangles",
		strings.Replace(triangle, "1.5", "1.5.1", 1):     `line 5: expected three numbers after vertex, but found "1.5.1"`,
		strings.Replace(triangle, "1.5", "nan", 1):       "finite",
		strings.Replace(triangle, "vertex 0 0 0", "", 1): "three corners",
		triangle[:strings.Index(triangle, "endloop")]:    "cut short",
	})
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(triangle + triangle))
	f.Add([]byte(binaryTriangle(f)))
	f.Fuzz(func(t *testing.T, data []byte) { read.Survives(t, data, nil) })
}
