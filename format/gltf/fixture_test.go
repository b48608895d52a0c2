package gltf

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/scene"
)

var read = modeltest.Reader(Read)

type (
	vec2 = mgl32.Vec2
	vec3 = mgl32.Vec3
	vec4 = mgl32.Vec4
)

var (
	triangle = []vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	uvs      = []vec2{{0, 0}, {1, 0}, {0, 1}}
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// glb builds a model from the properties of a JSON object. Array i becomes buffer view i and
// accessor i, whose types follow Go's; vectors of 8- and 16-bit integers are normalised. What the properties
// leave out has a default: one node, with one mesh, whose positions are the first array.
func glb(properties string, arrays ...any) string {
	components := map[reflect.Kind]int{
		reflect.Int8: 5120, reflect.Uint8: 5121, reflect.Int16: 5122, reflect.Uint16: 5123, reflect.Uint32: 5125, reflect.Float32: 5126,
	}
	var data []byte
	var views, accessors []any
	for i, array := range arrays {
		views = append(views, map[string]int{"byteOffset": len(data), "byteLength": binary.Size(array)})
		data = must(binary.Append(data, binary.LittleEndian, array))
		data = append(data, make([]byte, -len(data)&3)...)
		kind, element := "SCALAR", reflect.TypeOf(array).Elem()
		if element.Kind() == reflect.Array {
			kind, element = map[int]string{2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[element.Len()], element.Elem()
		}
		accessors = append(accessors, map[string]any{
			"bufferView": i, "count": reflect.ValueOf(array).Len(), "type": kind,
			"componentType": components[element.Kind()], "normalized": kind != "SCALAR" && element.Size() < 4,
		})
	}
	all := map[string]any{"bufferViews": views, "accessors": accessors, "buffers": []any{map[string]int{"byteLength": len(data)}}}
	must(0, json.Unmarshal([]byte(`{"asset":{"version":"2.0"}, "nodes":[{"mesh":0}], `+one(`"attributes":{"POSITION":0}`)+`}`), &all))
	must(0, json.Unmarshal([]byte("{"+properties+"}"), &all))
	return pack(must(json.Marshal(all)), data)
}

func pack(text, data []byte) string {
	length := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	text = append(slices.Clip(text), "   "[:-len(text)&3]...)
	return fmt.Sprintf("glTF\x02\x00\x00\x00%s%sJSON%s%sBIN\x00%s", length(28+len(text)+len(data)), length(len(text)), text, length(len(data)), data)
}

// unpack returns the chunks of a GLB that has two.
func unpack(file string) (text, data []byte) {
	end := 20 + binary.LittleEndian.Uint32([]byte(file[12:]))
	return []byte(file[20:end]), []byte(file[end+8:])
}

// one is the property for a single mesh of one primitive.
func one(primitive string) string { return `"meshes":[{"primitives":[{` + primitive + `}]}]` }

// dressed is a triangle with three sets of texture coordinates, in a material whose texture 0 is a.png.
func dressed(material, properties string) string {
	return glb(one(`"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":1,"TEXCOORD_2":2},"material":0`)+
		`,"materials":[{`+material+`}],"textures":[{"source":0}],"images":[{"uri":"a.png"}]`+properties,
		triangle, uvs, []vec2{{5, 5}, {6, 5}, {5, 6}})
}

var red = modeltest.Files{"a.png": modeltest.PNG(255, 0, 0, 255)}

// corners returns every triangle's corners in world space.
func corners(s *scene.Scene) (out []vec3) {
	s.WalkSubject(func(n *scene.Node, world mgl32.Mat4) {
		for _, instance := range n.Placings() {
			for k := 0; n.Mesh != nil && k < len(n.Mesh.Indices); k++ {
				out = append(out, mgl32.TransformCoordinate(n.Mesh.Positions[n.Mesh.Indices[k]], world.Mul4(instance.Matrix())))
			}
		}
	})
	return out
}

// alike fails unless two values are deeply equal, but for the rounding of their numbers.
func alike[T any](t testing.TB, got, want T) {
	t.Helper()
	if !near(reflect.ValueOf(got), reflect.ValueOf(want)) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func near(a, b reflect.Value) bool {
	all := func(n int, part func(reflect.Value, int) reflect.Value) bool {
		for i := range n {
			if !near(part(a, i), part(b, i)) {
				return false
			}
		}
		return true
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		x, y := a.Float(), b.Float()
		return max(x-y, y-x) <= 3e-5*max(1, y, -y)
	case reflect.Slice, reflect.Array:
		return a.Len() == b.Len() && all(a.Len(), reflect.Value.Index)
	case reflect.Struct:
		return all(a.NumField(), reflect.Value.Field)
	case reflect.Pointer:
		return a.IsNil() == b.IsNil() && (a.IsNil() || near(a.Elem(), b.Elem()))
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}
