package gltf

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"reflect"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/film"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// materialKey is all that makes one glTF material differ from another.
type materialKey struct {
	scene.Material
	tint mgl32.Vec4
	sets [5]whole // of texture coordinates, for each map
}

// addMaterial needs a mesh that wears the material only to say how thick it is.
func (e *writer) addMaterial(m materialKey, wearer *mesh.Mesh) whole {
	if known, ok := e.materialOf[m]; ok {
		return known
	}
	out := material{Name: m.Name, DoubleSided: m.DoubleSided}
	colour := m.Colour.Vec4(1 - m.Transparency)
	for k := range colour {
		colour[k] = model.Clamp(colour[k] * m.tint[k])
	}
	switch m.Alpha {
	case scene.Opaque:
		colour[3] = 1
	case scene.Mask:
		out.AlphaMode, out.AlphaCutoff = "MASK", new(max(0, m.Cutoff))
	case scene.Blend:
		out.AlphaMode = "BLEND"
	}
	out.PBR.Colour, out.PBR.Metallic, out.PBR.Roughness = new(rgba(colour)), new(model.Clamp(m.Metallic)), new(model.Clamp(m.Roughness))
	for k, use := range maps(&m.Material) {
		if use.Texture != nil {
			*out.uses()[k] = e.addUse(use, m.sets[k])
		}
	}
	if out.NormalMap != nil {
		out.NormalMap.Scale = new(m.NormalScale)
	}
	if out.OcclusionMap != nil {
		out.OcclusionMap.Strength = new(model.Clamp(m.OcclusionStrength))
	}
	if m.Kind == scene.Lit {
		e.addEmission(&out, m.Emissive)
		e.addTranslucency(&out, &m.Material, wearer)
	} else {
		out.Extensions.Unlit = &struct{}{}
		e.use("KHR_materials_unlit")
	}
	i := push(&e.Materials, out)
	e.materialOf[m] = i
	return i
}

func (e *writer) addEmission(out *material, emissive mgl32.Vec3) {
	if strength := largest(emissive); strength > 1 {
		emissive, out.Extensions.Emissive.Strength = emissive.Mul(1/strength), &strength
		e.use("KHR_materials_emissive_strength")
	}
	out.Emissive = rgb(clampColour(emissive.Vec4(1)).Vec3())
}

func (e *writer) addTranslucency(out *material, m *scene.Material, wearer *mesh.Mesh) {
	if m.Translucency <= 0 {
		return
	}
	out.Extensions.DiffuseTransmission.Factor = model.Clamp(m.Translucency)
	e.use("KHR_materials_diffuse_transmission")
	size := wearer.Bounds().Size()
	if strongest, thickness := largest(m.Absorption), min(size[0], size[1], size[2]); strongest > 0 && thickness > 0 {
		var left mgl32.Vec3
		for k, absorption := range m.Absorption {
			left[k] = model.Clamp(math32.Exp(-absorption / strongest))
		}
		out.Extensions.Volume = &volume{Thickness: thickness, Distance: 1 / strongest, Colour: &left}
		e.use("KHR_materials_volume")
	}
}

func (e *writer) addUse(m *scene.Map, set whole) *textureUse {
	use := &textureUse{Index: e.addTexture(m.Texture), TexCoord: set}
	if use.Extensions.Transform, _ = asExtension(m.Transform); use.Extensions.Transform != nil {
		e.use("KHR_texture_transform")
	}
	return use
}

// asExtension returns t as KHR_texture_transform, or nil for the identity. It fails if t shears.
func asExtension(t scene.UVTransform) (*textureTransform, bool) {
	if t = t.OrIdentity(); t == (scene.UVTransform{}).OrIdentity() {
		return nil, true
	}
	angle := math.Atan2(float64(-t[3]), float64(t[0]))
	sin, cos := float32(math.Sin(angle)), float32(math.Cos(angle))
	scale := mgl32.Vec2{cos*t[0] - sin*t[3], sin*t[1] + cos*t[4]}
	if shear := cos*t[1] - sin*t[4]; !(mgl32.Abs(shear) <= 1e-5*mgl32.Abs(scale[1])) {
		return nil, false
	}
	return &textureTransform{Offset: mgl32.Vec2{t[2], t[5]}, Rotation: float32(angle), Scale: &scale}, true
}

func (e *writer) addTexture(t *scene.Texture) whole {
	if known, ok := e.textureOf[t]; ok {
		return known
	}
	wraps := map[scene.Wrap]whole{scene.Repeat: wrapRepeat, scene.Clamp: wrapClamp, scene.Mirror: wrapMirror}
	s := sampler{MagFilter: filterLinear, MinFilter: filterTrilinear, WrapS: wraps[t.WrapU], WrapT: wraps[t.WrapV]}
	if t.Nearest {
		s.MagFilter = filterNearest
	}
	if t.NoMipmaps {
		s.MinFilter = s.MagFilter
	}
	source, known := whole(0), false
	canBeKey := reflect.ValueOf(t.Image).Comparable()
	if canBeKey {
		source, known = e.imageOf[t.Image]
	}
	if !known {
		source = push(&e.Images, imageFile{Name: t.Name})
		e.pictures = append(e.pictures, t.Image)
	}
	if canBeKey {
		e.imageOf[t.Image] = source
	}
	e.textureOf[t] = push(&e.Textures, texture{Name: t.Name, Source: &source, Sampler: new(push(&e.Samplers, s))})
	return e.textureOf[t]
}

// eachPNG encodes the pictures one after another, each on all cores.
func (e *writer) eachPNG(store func(i int, png []byte) error) error {
	for i, img := range e.pictures {
		var png bytes.Buffer
		if err := cmp.Or(film.EncodePNG(&png, img, film.Options{}), e.ctx.Err()); err != nil {
			return fmt.Errorf("texture %q: %w", e.Images[i].Name, err)
		}
		if err := store(i, png.Bytes()); err != nil {
			return err
		}
	}
	return nil
}
