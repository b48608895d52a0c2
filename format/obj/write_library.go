package obj

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/scene"
)

// libraryWriter gathers an MTL file, and saves each texture as it is first used.
type libraryWriter struct {
	options   format.WriteOptions
	text      []byte
	taken     names
	materials map[scene.Material]string
	pictures  map[pictureKey]string
}

type pictureKey struct {
	texture *scene.Texture
	channel int
	cutoff  float32 // above 0, the channel becomes black or white there
}

const (
	allChannels = iota
	greenChannel
	blueChannel
	alphaChannel
)

func newLibraryWriter(o format.WriteOptions) *libraryWriter {
	return &libraryWriter{
		options: o, text: []byte("# Written by yunzi\n"), taken: names{},
		materials: map[scene.Material]string{}, pictures: map[pictureKey]string{},
	}
}

func (l *libraryWriter) fileName() string { return model.Stem(l.options) + ".mtl" }

func (l *libraryWriter) save() error {
	w, err := l.options.Create(l.fileName())
	if err == nil {
		_, err = w.Write(l.text)
	}
	return err
}

// leadingMap returns the map whose coordinates and transform are baked into the model's one set of them.
func leadingMap(m *scene.Material) scene.Map {
	for _, use := range []scene.Map{m.ColourMap, m.NormalMap, m.MetallicRoughnessMap, m.EmissiveMap} {
		if use.Texture != nil {
			return use
		}
	}
	return scene.Map{}
}

// name returns the name of a material with an instance's tint, and defines it if it is new.
func (l *libraryWriter) name(m scene.Material, tint mgl32.Vec4) (string, error) {
	colour := model.Times(m.Colour.Vec4(1-m.Transparency), tint)
	if m.Alpha != scene.Blend {
		colour[3] = 1
	}
	m.Colour, m.Transparency = colour.Vec3(), 1-colour[3]
	if name, ok := l.materials[m]; ok {
		return name, nil
	}
	name := l.taken.unique(model.Word(m.Name, "material"))
	l.materials[m] = name

	// Phong's terms are for readers that do not know Pr and Pm.
	specular := m.Colour.Mul(m.Metallic).Add(mgl32.Vec3{1, 1, 1}.Mul(0.5 * (1 - m.Metallic) * (1 - m.Roughness)))
	b := fmt.Appendf(l.text, "\nnewmtl %s\nillum 2\n", name)
	b = appendStatement(b, "Kd", m.Colour[:]...)
	b = appendStatement(b, "Ks", specular[:]...)
	b = appendStatement(b, "Ke", m.Emissive[:]...)
	b = appendStatement(b, "Ns", exponentOf(m.Roughness))
	b = appendStatement(b, "d", colour[3])
	b = appendStatement(b, "Pr", m.Roughness)
	l.text = appendStatement(b, "Pm", m.Metallic)
	return name, l.writeMaps(&m)
}

func (l *libraryWriter) writeMaps(m *scene.Material) error {
	lead := leadingMap(m)
	var cutoff float32
	if m.Alpha == scene.Mask {
		cutoff = m.Cutoff
	}
	for _, s := range []struct {
		keyword string
		use     scene.Map
		channel int
		wanted  bool
	}{
		{"map_Kd", m.ColourMap, allChannels, true},
		{"map_d", m.ColourMap, alphaChannel, m.Alpha != scene.Opaque},
		{"map_Ke", m.EmissiveMap, allChannels, m.Emissive != mgl32.Vec3{}},
		{"map_Pr", m.MetallicRoughnessMap, greenChannel, m.Roughness > 0},
		{"map_Pm", m.MetallicRoughnessMap, blueChannel, m.Metallic > 0},
		{fmt.Sprintf("map_Bump -bm %g", m.NormalScale), m.NormalMap, allChannels, true},
	} {
		if !s.wanted || s.use.Texture == nil || s.use.Texture.Image == nil {
			continue
		}
		options, ok := mapOptions(s.use, lead)
		if !ok {
			continue
		}
		key := pictureKey{texture: s.use.Texture, channel: s.channel}
		if s.channel == alphaChannel {
			key.cutoff = cutoff
		}
		file, err := l.picture(key)
		if err != nil {
			return err
		}
		l.text = fmt.Appendf(l.text, "%s%s %s\n", s.keyword, options, file)
	}
	return nil
}

// mapOptions places a map in the coordinates of the leading one. It fails for a
// map that has other coordinates, or is turned against them, which MTL cannot say.
func mapOptions(use, lead scene.Map) (options string, ok bool) {
	if use.Texture.WrapU == scene.Clamp && use.Texture.WrapV == scene.Clamp {
		options = " -clamp on"
	}
	t, baked := use.Transform.OrIdentity(), lead.Transform.OrIdentity()
	if use.SecondUVs != lead.SecondUVs || t == baked {
		return options, use.SecondUVs == lead.SecondUVs
	}
	su, sv := t[0]/cmp.Or(baked[0], 1), t[4]/cmp.Or(baked[4], 1)
	options += fmt.Sprintf(" -s %g %g 1 -o %g %g 0", su, sv, t[2]-su*baked[2], 1-sv-(t[5]-sv*baked[5]))
	return options, t[1] == 0 && t[3] == 0 && baked[1] == 0 && baked[3] == 0
}

func (l *libraryWriter) picture(key pictureKey) (string, error) {
	if name, ok := l.pictures[key]; ok {
		return name, nil
	}
	name := fmt.Sprintf("%s-texture%d.png", model.Stem(l.options), len(l.pictures)+1)
	l.pictures[key] = name
	img := key.texture.Image
	if key.channel != allChannels {
		img = paint(func(x, y int, size image.Point) mgl32.Vec4 {
			value := sample(key.texture.Image, x, y, size)[key.channel]
			if key.cutoff > 0 && value >= key.cutoff {
				value = 1
			} else if key.cutoff > 0 {
				value = 0
			}
			return mgl32.Vec4{value, value, value, 1}
		}, img)
	}
	return name, model.SavePicture(l.options, name, img)
}
