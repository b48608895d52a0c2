package gltf

import (
	"cmp"
	"fmt"
	"math"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/scene"
)

// look is a material, and the set of texture coordinates that its maps expect in Mesh.UVs2.
type look struct {
	material  *scene.Material
	secondSet whole
}

func clampColour(c mgl32.Vec4) mgl32.Vec4 {
	return mgl32.Vec4{model.Clamp(c[0]), model.Clamp(c[1]), model.Clamp(c[2]), model.Clamp(c[3])}
}

func largest(v mgl32.Vec3) float32 { return max(v[0], v[1], v[2]) }

// maps lists a material's maps in the order of material.uses.
func maps(m *scene.Material) [5]*scene.Map {
	return [...]*scene.Map{&m.ColourMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap}
}

func (m *material) uses() [5]**textureUse {
	return [...]**textureUse{&m.PBR.ColourMap, &m.PBR.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap}
}

func (d *reader) look(i *whole) (*look, error) {
	if i == nil {
		return &look{}, nil
	}
	if known := d.materialsOf[*i]; known != nil {
		return known, nil
	}
	m, err := item(d.Materials, *i, "material")
	if err != nil {
		return nil, err
	}
	l, err := d.convertMaterial(m)
	if err != nil {
		return nil, fmt.Errorf("material %d: %w", *i, err)
	}
	d.materialsOf[*i] = l
	return l, nil
}

func (d *reader) convertMaterial(m *material) (*look, error) {
	if m.Extensions.SpecularGlossiness != nil && m.PBR == (material{}).PBR {
		m.fromSpecularGlossiness()
	}
	colour := clampColour(mgl32.Vec4(or(m.PBR.Colour, rgba(white))))
	out := &scene.Material{
		Name: m.Name, Colour: colour.Vec3(), DoubleSided: m.DoubleSided,
		Metallic: model.Clamp(or(m.PBR.Metallic, 1)), Roughness: model.Clamp(or(m.PBR.Roughness, 1)),
		NormalScale:       or(or(m.NormalMap, textureUse{}).Scale, 1),
		OcclusionStrength: model.Clamp(or(or(m.OcclusionMap, textureUse{}).Strength, 1)),
	}
	for k, x := range m.Emissive {
		out.Emissive[k] = mgl32.Clamp(x*or(m.Extensions.Emissive.Strength, 1), 0, math.MaxFloat32)
	}
	switch m.AlphaMode {
	case "", "OPAQUE":
	case "MASK":
		out.Alpha, out.Transparency, out.Cutoff = scene.Mask, 1-colour[3], or(m.AlphaCutoff, 0.5)
	case "BLEND":
		out.Alpha, out.Transparency = scene.Blend, 1-colour[3]
	default:
		return nil, fmt.Errorf("alphaMode is OPAQUE, MASK or BLEND, not %.20q", m.AlphaMode)
	}
	if m.Extensions.Unlit != nil {
		out.Kind, out.Emissive = scene.Unlit, mgl32.Vec3{}
	} else {
		m.transmit(out)
	}
	l := &look{material: out}
	for k, use := range m.uses() {
		if *use != nil && (k == 0 || out.Kind == scene.Lit) {
			if err := d.useTexture(*use, maps(out)[k], l); err != nil {
				return nil, err
			}
		}
	}
	return l, nil
}

// fromSpecularGlossiness fills in the nearest metallic-roughness material.
func (m *material) fromSpecularGlossiness() {
	old := m.Extensions.SpecularGlossiness
	colour, specular := mgl32.Vec4(or(old.Diffuse, rgba(white))), or(old.Specular, mgl32.Vec3{1, 1, 1})
	metallic, roughness := float32(0), 1-or(old.Glossiness, 1)
	if old.Map != nil { // the factors are only its upper bounds
		roughness = max(roughness, 0.5)
	} else if largest(specular) > 0.3 && largest(colour.Vec3()) < 0.1 {
		metallic, colour = 1, specular.Vec4(colour[3])
	}
	m.PBR.Colour, m.PBR.ColourMap, m.PBR.Metallic, m.PBR.Roughness = new(rgba(colour)), old.DiffuseMap, &metallic, &roughness
}

// transmit maps the transmission extensions. There is no refraction, so an absorbing
// or frosted solid becomes translucent, and clear glass is blended.
func (m *material) transmit(out *scene.Material) {
	const clearest = 0.75 // leaves enough of the glass to show its highlights
	v := or(m.Extensions.Volume, volume{})
	share := model.Clamp(m.Extensions.Transmission.Factor) * (1 - out.Metallic)
	switch diffuse := model.Clamp(m.Extensions.DiffuseTransmission.Factor); {
	case diffuse > 0:
		out.Translucency = diffuse
	case m.Extensions.Transmission.Map != nil: // most of the surface may be opaque
	case v.Thickness > 0 && (v.Distance > 0 || out.Roughness > 0.5):
		out.Translucency = share
	case share > 0 && out.Alpha != scene.Mask:
		out.Alpha, out.Transparency = scene.Blend, 1-(1-out.Transparency)*(1-clearest*share)
	}
	if out.Translucency > 0 && v.Distance > 0 {
		for k, left := range or(v.Colour, mgl32.Vec3{1, 1, 1}) {
			out.Absorption[k] = min(-math32.Log(mgl32.Clamp(left, 1e-6, 1))/v.Distance, math.MaxFloat32)
		}
	}
}

func (d *reader) useTexture(use *textureUse, out *scene.Map, l *look) error {
	set := use.TexCoord
	if t := use.Extensions.Transform; t != nil {
		set, out.Transform = or(t.TexCoord, set), t.matrix()
	}
	if set > 0 {
		if l.secondSet = cmp.Or(l.secondSet, set); set != l.secondSet {
			d.options.Warnf("texture %d needs a third set of texture coordinates, and is left out", use.Index)
			return nil
		}
		out.SecondUVs = true
	}
	var err error
	out.Texture, err = d.texture(use.Index)
	return err
}

func (t *textureTransform) matrix() scene.UVTransform {
	sin, cos := math.Sincos(float64(t.Rotation))
	s, c, scale := float32(sin), float32(cos), or(t.Scale, mgl32.Vec2{1, 1})
	m := scene.UVTransform{c * scale[0], s * scale[1], t.Offset[0], -s * scale[0], c * scale[1], t.Offset[1]}
	if m == (scene.UVTransform{}) { // which would mean the identity
		m[2] = 1e-20
	}
	return m
}
