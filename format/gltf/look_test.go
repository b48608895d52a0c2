package gltf

import (
	"encoding/base64"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/scene"
)

// looks are materials, and how each differs from glTF's default one.
var looks = map[string]func(m *scene.Material){
	``: func(*scene.Material) {},
	`"pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,0.4],"metallicFactor":0,"roughnessFactor":0.25},"doubleSided":true`: func(m *scene.Material) {
		m.Colour, m.Metallic, m.Roughness, m.DoubleSided = vec3{0.1, 0.2, 0.3}, 0, 0.25, true
	},
	`"alphaMode":"MASK"`:                 func(m *scene.Material) { m.Alpha, m.Cutoff = scene.Mask, 0.5 },
	`"alphaMode":"MASK","alphaCutoff":0`: func(m *scene.Material) { m.Alpha = scene.Mask },
	`"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.4]}`: func(m *scene.Material) {
		m.Alpha, m.Transparency = scene.Blend, 0.6
	},
	`"name":"Gr` + "\xfc" + `n","alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[0,1,0]},"emissiveFactor":[1,0,0,1]`: func(m *scene.Material) {
		m.Name, m.Alpha, m.Colour, m.Emissive = "Gr\uFFFDn", scene.Blend, vec3{0, 1, 0}, vec3{1, 0, 0}
	},
	`"emissiveFactor":[1,0.5,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}}`: func(m *scene.Material) {
		m.Emissive = vec3{4, 2, 0}
	},
	`"emissiveFactor":[1,1,1],"normalTexture":{"index":0},"extensions":{"KHR_materials_unlit":{}}`: func(m *scene.Material) { m.Kind = scene.Unlit },
	`"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[1,0,0,1],"specularFactor":[0,0,0],"glossinessFactor":0.75}}`: func(m *scene.Material) {
		m.Colour, m.Metallic, m.Roughness = vec3{1, 0, 0}, 0, 0.25
	},
	`"pbrMetallicRoughness":{"metallicFactor":0},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1},
		"KHR_materials_volume":{"thicknessFactor":1,"attenuationDistance":0.5,"attenuationColor":[1,0.36787944,1]}}`: func(m *scene.Material) {
		m.Metallic, m.Translucency, m.Absorption = 0, 1, vec3{0, 2, 0}
	},
}

func TestMaterials(t *testing.T) {
	for material, change := range looks {
		want := &scene.Material{Colour: vec3{1, 1, 1}, Metallic: 1, Roughness: 1, NormalScale: 1, OcclusionStrength: 1}
		change(want)
		alike(t, read.Must(t, dressed(material, ""), red).Nodes[0].Material, want)
	}
}

const baseTexture = `"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}`

var everyMap = dressed(`"pbrMetallicRoughness":{"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":1}},
	"normalTexture":{"index":2,"scale":0.5},"occlusionTexture":{"index":3,"strength":0.25,"texCoord":2},
	"emissiveTexture":{"index":4,"extensions":{"KHR_texture_transform":{"offset":[0,1],"rotation":1.57079633,"scale":[0.5,0.25]}}}`,
	`,"textures":[{"source":0},{"source":0,"sampler":0},{"source":0,"sampler":1},{"source":0,"name":"dirt"},{"source":1,"name":"glow"}],
	"samplers":[{"wrapS":33071,"wrapT":33648,"minFilter":9987},{"magFilter":9728,"minFilter":9729}],"images":[{"uri":"a.png"},{"uri":"./a.png"}]`)

func TestMapsAndSamplers(t *testing.T) {
	n := read.Must(t, everyMap, red).Nodes[0]
	m, img := n.Material, n.Material.ColourMap.Texture.Image
	for k, want := range []scene.Texture{{}, {WrapU: scene.Clamp, WrapV: scene.Mirror}, {Nearest: true, NoMipmaps: true}, {Name: "dirt"}, {Name: "glow"}} {
		want.Image = img // one file is decoded once
		if use := maps(m)[k]; *use.Texture != want || use.SecondUVs != (k == 3) {
			t.Errorf("map %d: %+v, %+v", k, use, use.Texture)
		}
	}
	alike(t, vec2{m.NormalScale, m.OcclusionStrength}, vec2{0.5, 0.25})
	alike(t, n.Mesh.UVs2[0], vec2{5, 5})
	// As in the extension's example, a quarter turn from (0, 1) covers the picture's bottom left corner.
	alike(t, m.EmissiveMap.Transform.Apply(vec2{1, 0}), vec2{0, 0.5})
	alike(t, m.EmissiveMap.Transform.Apply(vec2{0, 1}), vec2{0.25, 1})
}

func TestKindsOfPicture(t *testing.T) {
	want := color.NRGBA64{0x1234, 0x1234, 0x1234, 0xFFFF}
	var deep, lossy strings.Builder
	source := &image.Gray16{Pix: []byte{0x12, 0x34}, Stride: 2, Rect: image.Rect(0, 0, 1, 1)}
	must(0, png.Encode(&deep, source))
	must(0, jpeg.Encode(&lossy, source, nil))
	inView := glb(one(`"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0`)+`,"materials":[{`+baseTexture+`}],
		"textures":[{"source":0}],"images":[{"bufferView":2,"mimeType":"image/png"}]`, triangle, uvs, []byte(deep.String()))
	embedded := dressed(baseTexture, `,"images":[{"uri":"data:image/png;base64,`+base64.StdEncoding.EncodeToString([]byte(deep.String()))+`"}]`)
	texel := func(file, companion string) color.NRGBA64 {
		m := read.Must(t, file, modeltest.Files{"a.png": companion}).Nodes[0].Material
		return color.NRGBA64Model.Convert(m.ColourMap.Texel(vec2{})).(color.NRGBA64)
	}
	for _, file := range []string{inView, embedded, dressed(baseTexture, "")} {
		alike(t, texel(file, deep.String()), want)
	}
	alike(t, texel(dressed(baseTexture, ""), lossy.String()).R>>8, 0x12) // whatever its name says
}

func TestAMissingPictureIsAWarning(t *testing.T) {
	s, warnings, err := read.Try(strings.NewReader(dressed(baseTexture, "")), nil)
	if err != nil || !strings.Contains(warnings, "a.png") || s.Nodes[0].Material.ColourMap.Texture != nil {
		t.Error(err, warnings)
	}
}

var studio = glb(`"nodes":[{"mesh":0},{"translation":[10,0,0],"rotation":[0,0.70710678,0,0.70710678],"children":[2,3,4,5]},
	{"camera":0},{"extensions":{"KHR_lights_punctual":{"light":0}}},
	{"translation":[0,2,0],"extensions":{"KHR_lights_punctual":{"light":1}}},{"scale":[3,3,3],"extensions":{"KHR_lights_punctual":{"light":2}}}],
	"cameras":[{"type":"perspective","perspective":{"yfov":0.78539816,"znear":0.1,"zfar":50}}],
	"extensions":{"KHR_lights_punctual":{"lights":[{"type":"directional"},{"type":"point","color":[1,0,0],"intensity":20,"range":7},
	{"type":"spot","spot":{"innerConeAngle":0.17453293}}]}}`, triangle)

func TestCamerasAndLightsAreInWorldSpace(t *testing.T) {
	s := read.Must(t, studio, nil)
	alike(t, s.Camera, &scene.Camera{Eye: vec3{10, 0, 0}, Target: vec3{0.5, 0, 0}, Up: vec3{0, 1, 0}, FOV: 45, Near: 0.1, Far: 50})
	alike(t, s.Lights, []scene.Light{
		{Kind: scene.Directional, Colour: vec3{1, 1, 1}, Intensity: 1, Direction: vec3{-1, 0, 0}},
		{Kind: scene.Point, Colour: vec3{1, 0, 0}, Intensity: 20, Position: vec3{10, 2, 0}, Range: 7},
		{Kind: scene.Spot, Colour: vec3{1, 1, 1}, Intensity: 1, Direction: vec3{-1, 0, 0}, Position: vec3{10, 0, 0}, InnerCone: 10, OuterCone: 45},
	})
	s = read.Must(t, glb(`"nodes":[{"mesh":0},{"camera":0,"translation":[0,0,4]}],
		"cameras":[{"type":"orthographic","orthographic":{"xmag":3,"ymag":1.5,"znear":0,"zfar":9}}]`, triangle), nil)
	alike(t, s.Camera, &scene.Camera{Eye: vec3{0, 0, 4}, Up: vec3{0, 1, 0}, Height: 3, Far: 9})
}
