package obj

import (
	"cmp"
	"image"
	"image/color"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/scene"
)

type textureKey struct {
	image image.Image
	clamp bool
}

// loadedMap is a map statement with its picture, which is nil if there is none.
type loadedMap struct {
	mapStatement
	image image.Image
}

// derivedKey names a picture that is made from others, so that materials can share it.
type derivedKey struct {
	purpose string
	a, b    loadedMap
}

type derivedPicture struct {
	image image.Image
	alpha scene.AlphaMode
}

func (l *library) derive(key derivedKey, create func() derivedPicture) derivedPicture {
	if _, ok := l.derived[key]; !ok {
		l.derived[key] = create()
	}
	return l.derived[key]
}

// loadMap looks for a picture beside its library, and then beside the model.
func (l *library) loadMap(d *definition, key string) (loadedMap, error) {
	s, ok := d.maps[key]
	if !ok {
		return loadedMap{}, nil
	}
	spellings := []string{s.file, withoutComment(s.file)}
	if here := path.Clean(l.options.Dir); d.folder != here {
		beside := l.options
		beside.Dir = d.folder
		if found, err := model.TryFind(beside, spellings...); err == nil {
			spellings = []string{strings.Repeat("../", len(strings.Split(path.Join("root", here), "/"))-1) + found}
		}
	}
	img, err := l.pictures.Load(spellings...)
	if img == nil {
		return loadedMap{}, err
	}
	return loadedMap{s, img}, nil
}

// use returns img as a map with the options of a statement.
func (l *library) use(s loadedMap, img image.Image) scene.Map {
	key := textureKey{img, s.clamp}
	if l.textures[key] == nil {
		l.textures[key] = &scene.Texture{Name: displayName(s.file), Image: img}
		if s.clamp {
			l.textures[key].WrapU, l.textures[key].WrapV = scene.Clamp, scene.Clamp
		}
	}
	m := scene.Map{Texture: l.textures[key]}
	if s.scale != (mgl32.Vec2{1, 1}) || s.offset != (mgl32.Vec2{}) {
		m.Transform = scene.UVTransform{s.scale[0], 0, s.offset[0], 0, s.scale[1], 1 - s.scale[1] - s.offset[1]}
	}
	return m
}

func (l *library) addMaps(d *definition) error {
	maps := map[string]loadedMap{}
	for _, key := range []string{"kd", "d", "ke", "pr", "pm", "norm", "kn", "bump"} {
		var err error
		if maps[key], err = l.loadMap(d, key); err != nil {
			return err
		}
	}
	m, white := d.made, mgl32.Vec3{1, 1, 1}
	if _, textured := d.maps["kd"]; textured && m.Colour == (mgl32.Vec3{}) {
		m.Colour = scene.DefaultMaterial().Colour // Maya writes Kd 0 0 0 where a texture takes its place
	}
	if kd := maps["kd"]; kd.image != nil {
		if m.ColourMap = l.use(kd, kd.image); d.numbers["kd"] == (mgl32.Vec3{}) {
			m.Colour = white
		}
	}
	if kd, alpha := maps["kd"], maps["d"]; alpha.image != nil {
		merged := l.derive(derivedKey{"alpha", kd, alpha}, func() derivedPicture { return withAlpha(kd, alpha) })
		m.ColourMap, m.Alpha, m.Cutoff = l.use(cmp.Or(kd, alpha), merged.image), max(m.Alpha, merged.alpha), 0.5
	}
	if ke := maps["ke"]; ke.image != nil {
		m.EmissiveMap, m.Emissive = l.use(ke, ke.image), cmp.Or(m.Emissive, white)
	}
	if pr, pm := maps["pr"], maps["pm"]; pr.image != nil || pm.image != nil {
		packed := l.derive(derivedKey{"pack", pr, pm}, func() derivedPicture { return derivedPicture{image: pack(pr, pm)} })
		m.MetallicRoughnessMap = l.use(cmp.Or(pr, pm), packed.image)
		if pr.image != nil {
			m.Roughness = cmp.Or(model.Clamp(d.numbers["pr"][0]), 1)
		}
		if pm.image != nil {
			m.Metallic = cmp.Or(model.Clamp(d.numbers["pm"][0]), 1)
		}
	}
	if bump := cmp.Or(maps["norm"], maps["kn"], maps["bump"]); bump.image != nil {
		normals := l.derive(derivedKey{purpose: "bump", a: bump}, func() derivedPicture { return derivedPicture{image: normalMap(bump)} })
		m.NormalMap, m.NormalScale = l.use(bump, normals.image), bump.bump
	}
	return nil
}

// paint makes a picture the size of the largest source, pixel by pixel.
func paint(pixel func(x, y int, size image.Point) mgl32.Vec4, sources ...image.Image) *image.NRGBA {
	var size image.Point
	for _, s := range sources {
		if s != nil && s.Bounds().Dx()*s.Bounds().Dy() > size.X*size.Y {
			size = s.Bounds().Size()
		}
	}
	img := image.NewNRGBA(image.Rectangle{Max: size})
	spread.Each(size.Y, func(y int) {
		for x := range size.X {
			c := pixel(x, y, size)
			img.SetNRGBA(x, y, color.NRGBA{model.Byte(c[0]), model.Byte(c[1]), model.Byte(c[2]), model.Byte(c[3])})
		}
	})
	return img
}

// sample returns the pixel of img, stretched to size and repeating, at (x, y). No picture is white.
func sample(img image.Image, x, y int, size image.Point) mgl32.Vec4 {
	if img == nil {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	box := img.Bounds()
	return model.Straight(img.At(box.Min.X+(x+size.X)%size.X*box.Dx()/size.X, box.Min.Y+(y+size.Y)%size.Y*box.Dy()/size.Y))
}

// scalar returns the channel that -imfchan chose, or the brightness.
func (s *loadedMap) scalar(x, y int, size image.Point) float32 {
	c := sample(s.image, x, y, size)
	if k := strings.Index("rgbm", s.channel); k >= 0 && len(s.channel) == 1 {
		return c[k]
	}
	return (c[0] + c[1] + c[2]) / 3
}

// withAlpha puts map_d into the colour map's alpha. Where few pixels are partly clear, it is a cut-out.
func withAlpha(colours, alpha loadedMap) derivedPicture {
	if img, ok := alpha.image.(interface{ Opaque() bool }); ok && alpha.channel == "" && !img.Opaque() {
		alpha.channel = "m"
	} else if alpha.channel == "" && alpha.image == colours.image {
		return derivedPicture{colours.image, scene.Opaque} // an exporter's habit, not a wish to see through dark paint
	}
	img := paint(func(x, y int, size image.Point) mgl32.Vec4 {
		return sample(colours.image, x, y, size).Vec3().Vec4(alpha.scalar(x, y, size))
	}, colours.image, alpha.image)
	var partly, solid int
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] >= 240 {
			solid++
		} else if img.Pix[i] >= 16 {
			partly++
		}
	}
	switch {
	case solid == len(img.Pix)/4:
		return derivedPicture{img, scene.Opaque}
	case 5*partly < solid:
		return derivedPicture{img, scene.Mask}
	}
	return derivedPicture{img, scene.Blend}
}

func pack(roughness, metallic loadedMap) image.Image {
	return paint(func(x, y int, size image.Point) mgl32.Vec4 {
		return mgl32.Vec4{1, roughness.scalar(x, y, size), metallic.scalar(x, y, size), 1}
	}, roughness.image, metallic.image)
}

// normalMap returns a bump map as it is if it holds normals, as Blender's do, and otherwise takes it for heights.
func normalMap(bump loadedMap) image.Image {
	const grid = 16
	var mean mgl32.Vec4
	for i := range grid * grid {
		mean = mean.Add(sample(bump.image, i%grid, i/grid, image.Pt(grid, grid)).Mul(1.0 / (grid * grid)))
	}
	if mean[2] > max(mean[0], mean[1])+0.15 {
		return bump.image
	}
	const relief = 2 // from black to white, in pixels
	return paint(func(x, y int, size image.Point) mgl32.Vec4 {
		right := bump.scalar(x+1, y, size) - bump.scalar(x-1, y, size)
		up := bump.scalar(x, y-1, size) - bump.scalar(x, y+1, size)
		n := mgl32.Vec3{-right * relief / 2, -up * relief / 2, 1}.Normalize()
		return n.Mul(0.5).Add(mgl32.Vec3{0.5, 0.5, 0.5}).Vec4(1)
	}, bump.image)
}
