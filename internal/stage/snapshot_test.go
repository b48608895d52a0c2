package stage

import (
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// The test changes every field that it can reach, so a field that is added to a scene must be added to a snapshot.
func TestASnapshotSeesEveryChange(t *testing.T) {
	texture := func() scene.Map { return scene.Map{Texture: new(scene.Texture)} }
	s := &scene.Scene{
		Camera: new(scene.Camera), Lights: make([]scene.Light, 1),
		Environment: scene.Environment{Picture: new(scene.Texture)},
		Background:  scene.Background{Picture: new(image.RGBA)},
		Nodes: []*scene.Node{{Transform: mgl32.Ident4(), Children: []*scene.Node{{
			Transform: mgl32.Ident4(), Mesh: new(mesh.Mesh), Instances: make([]scene.Instance, 2), Spheres: new(scene.Spheres), Points: new(scene.Points),
			Lines:    &scene.Lines{Ends: make([]mgl32.Vec3, 2), Colours: make([]mgl32.Vec4, 1)},
			Material: &scene.Material{ColourMap: texture(), MetallicRoughnessMap: texture(), NormalMap: texture(), OcclusionMap: texture(), EmissiveMap: texture()},
		}}}},
	}
	var snapshot Snapshot
	if !snapshot.Changed(s) || snapshot.Changed(s) {
		t.Fatal("only the first of two equal scenes is a change")
	}
	changes := 0
	eachValue(reflect.ValueOf(s), "", func(path string, v reflect.Value) {
		unseen := path == ".Unitless" || path == ".ZUp" // which the stage has applied
		revised := strings.Contains(path, ".Texture.") || strings.Contains(path, ".Picture.") || strings.Contains(path, ".Mesh.")
		if unseen || revised && !strings.HasSuffix(path, ".Revision") {
			return
		}
		switch {
		case v.CanFloat():
			v.SetFloat(v.Float() + 0.5)
		case v.CanUint():
			v.SetUint(v.Uint() + 1)
		case v.CanInt():
			v.SetInt(v.Int() + 1)
		case v.Kind() == reflect.Bool:
			v.SetBool(true)
		default:
			return
		}
		if changes++; !snapshot.Changed(s) || snapshot.Changed(s) {
			t.Errorf("%s is not one change", path)
		}
	})
	s.Nodes[0].Sprites = &scene.Sprites{X: make([]float32, 1)}
	if changes < 150 || !snapshot.Changed(s) || !snapshot.Changed(s) {
		t.Errorf("after %d changes, sprites are taken to stand still", changes)
	}
}

// eachValue visits the numbers, strings and switches that can be set from v.
func eachValue(v reflect.Value, path string, visit func(path string, v reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachValue(v.Elem(), path, visit)
	case reflect.Struct:
		for field, value := range v.Fields() {
			eachValue(value, path+"."+field.Name, visit)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			eachValue(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
		}
	default:
		if v.CanSet() {
			visit(path, v)
		}
	}
}
