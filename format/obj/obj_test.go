package obj_test

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/format/obj"
	"github.com/yunzi3d/yunzi/scene"
)

var read = modeltest.Reader(obj.Read)

const (
	corners  = "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n"
	lists    = corners + "vt 0 0\nvt 1 0.25 0\nvn 0 3 4\n"
	textured = "mtllib a.mtl\nusemtl m\n" + lists + "f 1/1 2/2 3/1\n"

	// roof is two faces that meet at about 11°.
	roof = "v 0 0 0\nv 0 1 0\nv 1 0 -.1\nv -1 0 -.1\n%s\nf 1 3 2\n%s\nf 1 2 4\n"
)

func ExampleRead() {
	folder := fstest.MapFS{"paint.mtl": {Data: []byte("newmtl red\nKd 0.8 0 0")}}
	model := "mtllib paint.mtl\nusemtl red\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4"
	s, err := obj.Read(context.Background(), strings.NewReader(model), format.Options{Files: folder})
	if err != nil {
		panic(err)
	}
	fmt.Println(s.Measure().Triangles, s.Nodes[0].Material.Colour)
	// Output: 2 [0.8 0 0]
}

func TestEditorsChangeNothing(t *testing.T) {
	read.IgnoresEditors(t, "# a comment \\\n"+lists+"s 1\nf 1/1/1 2/2/1 \\\n3/1/1 4/2/1\n")
}

func TestEveryFormOfCorner(t *testing.T) {
	for plain, others := range map[string][]string{
		"f 1 2 3 4":           {"f -4 -3 -2 -1", "f 1// 2// 3// 4//", "f 1/0/0 2/0/0 3/0/0 4/0/0", "f 1 2\\\n3 \\ \r\n 4#done", "f +1 02 3/ 4 # done"},
		"f 1/1 2/2 3/1":       {"f 1/-2 2/-1 3/1/"},
		"f 1//1 2//1 3//1":    {"f -4//-1 2//1 3/0/1"},
		"f 1/1/1 2/2/1 3/1/1": {"f -4/-2/-1 -3/-1/-1 -2/-2/-1"},
	} {
		want := read.Must(t, lists+plain, nil)
		for _, other := range others {
			if !reflect.DeepEqual(read.Must(t, lists+other, nil), want) {
				t.Errorf("%q differs from %q", other, plain)
			}
		}
		if !reflect.DeepEqual(read.Must(t, plain+"\n"+lists, nil), want) {
			t.Errorf("%q differs before its vertices", plain)
		}
	}
	m := read.Must(t, lists+"f 1/1/1 2/2/1 3/1/1\nf 1 3 4", nil).Nodes[0].Mesh
	if v := m.Indices[1]; m.UVs[v] != (mgl32.Vec2{1, 0.75}) || m.Normals[v] != (mgl32.Vec3{0, 0.6, 0.8}) || m.Normals[m.Indices[3]] != (mgl32.Vec3{0, 0, 1}) {
		t.Errorf("%+v", m)
	}
}

func TestSmoothing(t *testing.T) {
	for between, smooth := range map[[2]string]bool{
		{"", ""}: true, {"s 1", ""}: true, {"g a", "g b"}: true, {"s off", ""}: false, {"s 0", ""}: false, {"s 1", "s 2"}: false,
	} {
		m := read.Must(t, fmt.Sprintf(roof, between[0], between[1]), nil).Nodes[0].Mesh
		if n := m.Normals[m.Indices[0]]; (n[2] > 0.9999) != smooth {
			t.Errorf("%q: the ridge's normal is %v", between, n)
		}
	}
}

func TestVertexColoursPointsAndLines(t *testing.T) {
	for _, red := range []string{"1 0 0", "255 0 0", "1 0 0 1"} {
		n := read.Must(t, "v 0 0 0 1\nv 1 0 0 "+red+"\nv 0 1 0\nf 1 2 3", nil).Nodes[0]
		if want := []mgl32.Vec4{{1, 1, 1, 1}, {1, 0, 0, 1}, {1, 1, 1, 1}}; !reflect.DeepEqual(n.Mesh.Colours, want) || n.Material.Colour != want[0].Vec3() {
			t.Errorf("%s gives %v", red, n.Mesh.Colours)
		}
	}
	if len(read.Must(t, corners, nil).Nodes[0].Points.Centres) != 4 || len(read.Must(t, corners+"l 1 2 -1", nil).Nodes[0].Lines.Ends) != 4 {
		t.Error("points or lines were lost")
	}
}

func TestLibrariesAndNamesAsTheyAreTyped(t *testing.T) {
	files := modeltest.Files{
		"My Paint.mtl": "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0\n", "b.mtl": "\uFEFFNEWMTL blue\r\n\tKD 0 0 1",
		"lib/c.mtl": "newmtl wood\nKd 0 0 0\nmap_Kd .\\Maps\\Old Oak.PNG", "lib/maps/old oak.png": modeltest.PNG(9, 9, 9, 255),
	}
	model := "mtllib my paint.MTL b.mtl\nmtllib \"lib\\c.mtl\"\n" + lists
	for _, name := range []string{"Material #2", "Material #1", "Blue # the sea", "wood", "Material #2"} {
		model += "usemtl " + name + "\nf 1 2 3\n"
	}
	var got []mgl32.Vec3
	s := read.Must(t, model, files)
	for _, n := range s.Nodes {
		got = append(got, n.Material.Colour)
	}
	if !reflect.DeepEqual(got, []mgl32.Vec3{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {1, 1, 1}}) || s.Nodes[3].Material.ColourMap.Texture == nil {
		t.Errorf("colours %v", got)
	}
}

// targa is 1 × 2 pixels, run-length coded from the bottom: blue under red.
const targa = "\x00\x00\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x02\x00\x18\x00" + "\x80\xff\x00\x00" + "\x00\x00\x00\xff"

func pictures(library string) modeltest.Files {
	return modeltest.Files{
		"a.mtl": "newmtl m\n" + library, "1 paint.png": modeltest.PNG(200, 100, 50, 255), "a.tga": targa,
		"mask.png": modeltest.PNG(0, 0, 0, 255, 255, 255, 255, 255), "normals.png": modeltest.PNG(128, 128, 255, 255),
		"ramp.png": modeltest.PNG(0, 0, 0, 255, 60, 60, 60, 255, 120, 120, 120, 255),
	}
}

func TestMaterialsBecomeMetallicRoughness(t *testing.T) {
	at := func(m scene.Map, u, v float32) color.NRGBA {
		c, _ := color.NRGBAModel.Convert(m.Texel(mgl32.Vec2{u, v})).(color.NRGBA)
		return c
	}
	type material = *scene.Material
	for library, right := range map[string]func(material) bool{
		"Ns 30\nKs 1 1 1":             func(m material) bool { return m.Roughness == 0.5 && m.Metallic == 0 },
		"Ns 400\nKs 0":                func(m material) bool { return m.Roughness == 0.9 },
		"Ns 9\nPr .2\nPm 1\nKe 2":     func(m material) bool { return m.Roughness == 0.2 && m.Metallic == 1 && m.Emissive[1] == 2 },
		"illum 3\nKd 0\nKs .9 .8 0":   func(m material) bool { return m.Metallic == 1 && m.Colour[1] == 0.8 },
		"d -halo .25":                 func(m material) bool { return m.Alpha == scene.Blend && m.Transparency == 0.75 },
		"Tr .25":                      func(m material) bool { return m.Alpha == scene.Blend && m.Transparency == 0.25 },
		"Tr 1":                        func(m material) bool { return m.Alpha == scene.Opaque },
		"map_Kd C:\\Users\\me\\a.tga": func(m material) bool { return at(m.ColourMap, 0, 0) == color.NRGBA{255, 0, 0, 255} },
		"map_Kd -blendu on -s 2 4 -o .5 .25 0 -mm 0 1 -clamp on 1 paint.png": func(m material) bool {
			return m.ColourMap.Transform.Apply(mgl32.Vec2{1, 1}) == mgl32.Vec2{2.5, 0.75} && m.ColourMap.Texture.WrapV == scene.Clamp
		},
		"map_Kd 1 paint.png\nmap_d mask.png": func(m material) bool {
			return m.Alpha == scene.Mask && at(m.ColourMap, 0.1, 0) == color.NRGBA{200, 100, 50, 0} && at(m.ColourMap, 0.9, 0).A == 255
		},
		"map_Pr ramp.png\nmap_Pm -imfchan r 1 paint.png": func(m material) bool {
			return m.Metallic == 1 && m.Roughness == 1 && at(m.MetallicRoughnessMap, 0.5, 0) == color.NRGBA{255, 60, 200, 255}
		},
		"map_Bump -bm 2 normals.png": func(m material) bool { return m.NormalScale == 2 && at(m.NormalMap, 0, 0).B == 255 },
		"bump ramp.png":              func(m material) bool { return at(m.NormalMap, 0.5, 0).R < 100 && at(m.NormalMap, 0.5, 0).G == 128 },
	} {
		if m := read.Must(t, textured, pictures(library)).Nodes[0].Material; !right(m) {
			t.Errorf("%q gives %+v", library, m)
		}
	}
}

func TestMissingFilesOnlyWarn(t *testing.T) {
	for want, files := range map[string]modeltest.Files{
		"a.mtl": nil, "gone.png": pictures("map_Kd gone.png"), "D:": pictures(`map_Kd D:\work\gone.png`),
		"not a PNG": pictures("map_Kd a.mtl"), `material "m"`: {"a.mtl": ""}, "line 2": pictures("Kd red"),
	} {
		s, warnings, err := read.Try(strings.NewReader(textured), files)
		if err != nil || s.Count().Triangles != 1 || !strings.Contains(warnings, want) || strings.Count(warnings, "\n") != 1 {
			t.Errorf("%s: error %v, warnings %q", want, err, warnings)
		}
	}
}

func TestPathsOutsideAndHugePicturesAreRefused(t *testing.T) {
	for _, name := range []string{"../secret", `maps\..\..\secret`, "/elsewhere/secret"} {
		_, _, library := read.Try(strings.NewReader("mtllib "+name+"\n"+textured), nil)
		_, _, texture := read.Try(strings.NewReader(textured), pictures("map_Kd "+name))
		if !errors.Is(library, format.ErrOutside) || !errors.Is(texture, format.ErrOutside) {
			t.Errorf("%s: %v; %v", name, library, texture)
		}
	}
	files := pictures("map_Kd a.tga")
	files["a.tga"] = targa[:12] + "\xff\xff\xff\xff" + targa[16:]
	if _, _, err := read.Try(strings.NewReader(textured), files); err == nil || !strings.Contains(err.Error(), "past the limit") {
		t.Error(err)
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	read.Refuses(t, map[string]string{
		"": "no vertices", "<html>": `line 1: "<html>"`, "v 1 2": "line 1: expected three numbers", "v 1 2 x": `found "x"`,
		corners + "f 1 2 5": "line 5: there is no vertex 5", corners + "f 0 1 2": "count from 1", corners + "f 1 2 -5": "no vertex -5",
		corners + "f 1 2 4000000000": "no vertex 4000000000", lists + "f 1/3 2/1 3/1": "no texture coordinate 3", corners + "f 1 2 3x": "line 5",
	})
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(textured + "g b\ns 2\nf 1//1 -1//1 2 3 \\\n4 1\nv 1 2 3 1 0 0\nf 5 1 2"))
	f.Add([]byte(corners + "l 1 2 3"))
	files := pictures("Kd 1 0 0")
	f.Fuzz(func(t *testing.T, data []byte) { read.Survives(t, data, files) })
}

func FuzzLibrary(f *testing.F) {
	f.Add("Kd 1 0 0\nNs 9\nd .5\nmap_Kd -s 2 2 -clamp on a.tga\nmap_d mask.png\nbump -bm 2 ramp.png\nmap_Pr a.tga", []byte(targa))
	files := pictures("")
	f.Fuzz(func(t *testing.T, library string, picture []byte) {
		files["a.mtl"], files["a.tga"] = "newmtl m\n"+library, string(picture)
		read.Survives(t, []byte(textured), files)
	})
}
