package obj

import (
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/format/internal/text"
	"github.com/yunzi3d/yunzi/scene"
)

// library holds the materials of all a model's MTL files. Textures are read only for those in use.
type library struct {
	ctx      context.Context
	options  format.Options
	pictures model.Pictures
	textures map[textureKey]*scene.Texture
	derived  map[derivedKey]derivedPicture

	tried, loaded map[string]bool // mtllib statements, and files
	missing       bool
	exact, folded map[string]*definition
	used          map[string]*scene.Material
}

// definition is one newmtl, with its statements under their keywords in lower case.
type definition struct {
	name, folder string
	numbers      map[string]mgl32.Vec3
	maps         map[string]mapStatement
	made         *scene.Material
}

func newLibrary(ctx context.Context, o format.Options) *library {
	return &library{
		ctx: ctx, options: o, pictures: model.Pictures{Options: o},
		textures: map[textureKey]*scene.Texture{}, derived: map[derivedKey]derivedPicture{},
		tried: map[string]bool{}, loaded: map[string]bool{},
		exact: map[string]*definition{}, folded: map[string]*definition{}, used: map[string]*scene.Material{},
	}
}

func withoutComment(name string) string {
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "\t#", " #"), " #")
	return strings.TrimSpace(name)
}

// load reads the files of an mtllib statement. Spaces may separate names or lie within them.
func (l *library) load(statement string) error {
	if statement == "" || l.tried[statement] {
		return nil
	}
	l.tried[statement] = true
	names := []string{statement}
	if _, err := model.TryFind(l.options, statement); err != nil {
		names = l.splitNames(withoutComment(statement))
	}
	for _, name := range names {
		found, err := model.Find(l.options, "material library", name)
		if err != nil {
			return err
		}
		if l.missing = l.missing || found == ""; found != "" && !l.loaded[found] {
			l.loaded[found] = true
			if err := l.read(found); err != nil {
				l.options.Warnf("material library %q: %v", name, err)
			}
		}
	}
	return l.ctx.Err()
}

// splitNames ends a name at each word that ends in .mtl, or that is itself a file.
func (l *library) splitNames(statement string) (names []string) {
	var words []string
	for word := range strings.FieldsSeq(statement) {
		words = append(words, word)
		ends := strings.EqualFold(path.Ext(strings.Trim(word, `"`)), ".mtl")
		if !ends && len(words) == 1 {
			_, err := l.options.Find(word)
			ends = err == nil
		}
		if ends {
			names, words = append(names, strings.Join(words, " ")), nil
		}
	}
	if len(words) > 0 {
		names = append(names, strings.Join(words, " "))
	}
	return names
}

func (l *library) read(name string) error {
	file, err := l.options.Files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := text.NewFile(text.Decode(file))
	lines.Wavefront = true
	var d *definition
	var warned bool
	return lines.Scan(l.ctx, func(s *text.Scanner) error {
		switch keyword := string(s.Keyword()); {
		case keyword == "newmtl":
			if len(l.exact) >= l.options.Limits.Nodes {
				return s.Errorf("there are more materials than the limit of %d", l.options.Limits.Nodes)
			}
			d = l.define(s.Rest(), path.Dir(name))
		case d == nil:
		case slices.Contains([]string{"kd", "ks", "ke", "ns", "d", "tr", "illum", "pr", "pm"}, keyword):
			if value, ok := readValue(s); ok {
				d.numbers[keyword] = value
			} else if !warned {
				l.options.Warnf("material library %q: %v", name, s.Expected("a number after "+keyword))
				warned = true
			}
		case keyword == "bump" || keyword == "norm" || strings.HasPrefix(keyword, "map_"):
			if statement := parseMap(s.Rest()); statement.file != "" {
				d.maps[strings.TrimPrefix(keyword, "map_")] = statement
			}
		}
		return nil
	})
}

// define starts a material. The first with a name counts, as libraries are searched in order.
func (l *library) define(name, folder string) *definition {
	d := &definition{name: name, folder: folder, numbers: map[string]mgl32.Vec3{}, maps: map[string]mapStatement{}}
	if l.exact[name] == nil {
		l.exact[name] = d
	}
	for _, key := range []string{fold(name), fold(withoutComment(name))} {
		if l.folded[key] == nil {
			l.folded[key] = d
		}
	}
	return d
}

func fold(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// readValue reads one number, which stands for three alike, or three.
func readValue(s *text.Scanner) (value mgl32.Vec3, ok bool) {
	if s.More() && s.Take('-') { // "d -halo 0.5", or a number below 0
		if string(s.Keyword()) != "halo" {
			return value, true
		}
	}
	n := s.Floats(value[:])
	if n < 3 {
		value = mgl32.Vec3{value[0], value[0], value[0]}
	}
	return value, n > 0 && value.Mul(0) == mgl32.Vec3{}
}

// material returns the material that usemtl names, or nil.
func (l *library) material(name string) (*scene.Material, error) {
	if material, ok := l.used[name]; ok {
		return material, nil
	}
	for _, d := range []*definition{l.exact[name], l.folded[fold(name)], l.folded[fold(withoutComment(name))]} {
		if d == nil {
			continue
		}
		if d.made == nil {
			d.made = d.material()
			if err := l.addMaps(d); err != nil {
				return nil, fmt.Errorf("material %q: %w", name, err)
			}
		}
		l.used[name] = d.made
		return d.made, l.ctx.Err()
	}
	if l.used[name] = nil; name != "" && name != "(null)" && !l.missing {
		l.options.Warnf("material %.80q is in no material library", name)
	}
	return nil, nil
}

// material maps Phong's terms to metallic-roughness. Colours are taken as linear, as Blender writes them.
func (d *definition) material() *scene.Material {
	m := scene.DefaultMaterial()
	m.Name = displayName(d.name)
	value := func(key string) (float32, bool) {
		v, ok := d.numbers[key]
		return max(v[0], v[1], v[2]), ok
	}
	if kd, ok := d.numbers["kd"]; ok {
		m.Colour = clampColour(kd)
	}
	for k, e := range d.numbers["ke"] {
		m.Emissive[k] = max(e, 0)
	}
	if exponent, ok := value("ns"); ok {
		m.Roughness = roughnessOf(exponent)
	}
	diffuse, _ := value("kd")
	specular, hasSpecular := value("ks")
	illum, hasIllum := value("illum")
	_, textured := d.maps["kd"]
	_, saysMetal := value("pm")
	switch {
	case hasSpecular && specular <= 0, hasIllum && illum < 2:
		m.Roughness = max(m.Roughness, 0.9) // no highlight
	case (illum == 3 || illum == 5) && specular >= 0.5 && diffuse < 0.1 && !textured && !saysMetal:
		m.Metallic, m.Colour = 1, clampColour(d.numbers["ks"]) // a mirror
	}
	if roughness, ok := value("pr"); ok {
		m.Roughness = model.Clamp(roughness)
	}
	if metallic, ok := value("pm"); ok {
		m.Metallic = model.Clamp(metallic)
	}
	if opacity, ok := value("d"); ok {
		m.Transparency = 1 - model.Clamp(opacity)
	} else if clearness, _ := value("tr"); clearness < 1 { // some exporters write Tr 1 for opaque
		m.Transparency = model.Clamp(clearness)
	}
	if m.Transparency > 0 {
		m.Alpha = scene.Blend
	}
	return &m
}

// roughnessOf matches a Phong lobe's width: α² = 2 / (exponent + 2), with α = roughness² (Walter et al. 2007).
func roughnessOf(exponent float32) float32 {
	return float32(math.Pow(2/(float64(max(exponent, 0))+2), 0.25))
}

func exponentOf(roughness float32) float32 {
	return float32(min(max(2/math.Pow(float64(roughness), 4)-2, 0), 1000))
}

func clampColour(c mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{model.Clamp(c[0]), model.Clamp(c[1]), model.Clamp(c[2])}
}

// mapStatement is a texture's file and options.
type mapStatement struct {
	file          string
	offset, scale mgl32.Vec2
	bump          float32
	clamp         bool
	channel       string
}

func parseMap(rest string) mapStatement {
	s := mapStatement{scale: mgl32.Vec2{1, 1}, bump: 1}
	peek := func() string { // never the last word, which is the file
		if end := strings.IndexAny(rest, " \t"); end >= 0 {
			return strings.ToLower(rest[:end])
		}
		return ""
	}
	word := func() string {
		first := peek()
		if first != "" {
			rest = strings.TrimLeft(rest[strings.IndexAny(rest, " \t"):], " \t")
		}
		return first
	}
	numbers := func(most int, into ...*float32) {
		for i := range most {
			x, err := strconv.ParseFloat(peek(), 32)
			if err != nil || x*0 != 0 {
				return
			}
			if word(); i < len(into) {
				*into[i] = float32(x)
			}
		}
	}
	for strings.HasPrefix(peek(), "-") {
		switch word() {
		case "-o":
			numbers(3, &s.offset[0], &s.offset[1])
		case "-s":
			numbers(3, &s.scale[0], &s.scale[1])
		case "-bm":
			numbers(1, &s.bump)
		case "-clamp":
			s.clamp = word() == "on"
		case "-imfchan":
			s.channel = word()
		case "-blendu", "-blendv", "-cc", "-type", "-colorspace", "-texres", "-boost":
			word()
		case "-mm":
			numbers(2)
		default:
			numbers(3)
		}
	}
	s.file = rest
	return s
}
