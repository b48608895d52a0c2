// Package stone is the subject that shows one Go stone.
package stone

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/figure"
	"github.com/yunzi3d/yunzi/subject/internal/mineral"
)

// Definition declares the stone.
var Definition = &subject.Definition{
	Name:    "stone",
	Summary: "A Go stone: a flat-based Yunzi or a Japanese lens",
	Params: []subject.Param{
		{Name: "colour", Kind: subject.Colour, Choices: []string{"black", "white"}, Help: "black or white picks the real material, and any other colour dyes it; clamshell is white and the rest black by default"},
		{Name: "material", Kind: subject.Choice, Choices: []string{"yunzi", "slate", "clamshell", "shell", "glass"}, Help: "by default Yunzi, but slate or clamshell for a double profile"},
		{Name: "profile", Kind: subject.Choice, Choices: []string{"single", "double"}, Default: "single", Help: "a flat base, or two domes"},
		{Name: "backlit", Kind: subject.Bool, Default: "false", Help: "hold the stone up to a lamp in a dark room"},
		figure.Length("a", "9.5mm", 0.001, 0.02, "radius of the flat base"),
		{Name: "b", Kind: subject.Length, Default: "13mm", Max: math.Inf(1), Slider: subject.Slider{Max: 0.04}, Help: "distance from the dome's centre up to the base"},
		figure.Length("c", "1.5mm", 0.0001, 0.005, "radius of the rim"),
		figure.Length("diameter", "", 0.015, 0.03, "width, in place of a and b"),
		figure.Length("thickness", "", 0.003, 0.014, "height, in place of a and b"),
		{Name: "size", Kind: subject.Integer, Min: 25, Max: 40, Help: "Japanese size number, in place of thickness; 32 for a double profile"},
		{Name: "blend", Default: "0", Max: 1, Help: "from the exact arcs to continuous curvature, which has no light band"},
		figure.Detail("segments", "192", 3, 512, "steps round the circle"),
		figure.Detail("rings", "96", 3, 256, "steps along the profile"),
		{Name: "texture", Kind: subject.Picture, Help: "cover the stone with this picture"},
		{Name: "mapping", Kind: subject.Choice, Choices: []string{"polar", "wrap"}, Default: "polar", Help: "the picture's centre on the apex, or the picture once round"},
		{Name: "seed", Kind: subject.Integer, Default: "1", Max: math.MaxInt32, Slider: subject.Slider{Max: 100}, Help: "picks the lines of clamshell and the grain of slate"},
	},
	Open: open,
}

func open(_ context.Context, r subject.Request) (subject.Subject, error) {
	kind, dyed := kindOf(r.Values)
	s, err := outline(r.Values, kind)
	if err != nil {
		return nil, err
	}
	s.Blend, s.Segments, s.Rings, s.Limits = r.Float("blend"), r.Int("segments"), r.Int("rings"), r.Opener.Limits
	if r.String("mapping") == "wrap" {
		s.Mapping = shape.Wrap
	}
	m, err := s.Mesh()
	if err != nil {
		return nil, err
	}
	material, err := materialOf(r, kind, dyed, float32(s.Width()))
	if err != nil {
		return nil, err
	}
	f := figure.New(nil, func() (subject.Facts, error) { return describe(s, shape.Evenness(m)) },
		&scene.Node{Name: "stone", Mesh: m, Material: material})
	switch {
	case r.Bool("backlit"):
		f.View = againstLamp()
	case r.Given("texture"): // seen from higher up, and with no glare across the picture
		f.View.View = seenFrom("48")
	default:
		f.View = onTable(kind)
	}
	return f, nil
}

// kindOf returns the material, and whether the user's colour is not its own.
func kindOf(v subject.Values) (kind mineral.Kind, dyed bool) {
	colour, material := v.String("colour"), v.String("material")
	light := colour != "" && colour != "black" || v.Given("texture")
	pick := func(black, white mineral.Kind) (mineral.Kind, bool) {
		if light {
			return white, colour != "" && colour != "white"
		}
		return black, false
	}
	switch {
	case material == "slate":
		return mineral.Slate, colour != "" && colour != "black"
	case material == "clamshell" || material == "shell":
		return mineral.Shell, colour != "" && colour != "white"
	case material == "glass":
		return pick(mineral.BlackGlass, mineral.WhiteGlass)
	case material == "" && v.String("profile") == "double":
		return pick(mineral.Slate, mineral.Shell)
	}
	return pick(mineral.BlackYunzi, mineral.WhiteYunzi)
}

func materialOf(r subject.Request, kind mineral.Kind, dyed bool, diameter float32) (*scene.Material, error) {
	m := kind.Material(diameter)
	if dyed {
		m = kind.Dyed(diameter, r.Colour("colour"))
	}
	if !r.Given("texture") {
		kind.Matt(m)
		m.ColourMap.Transform = kind.Instance(uint64(r.Int("seed")), 0).UV
		return m, nil
	}
	picture, err := r.Picture("texture")
	if err != nil {
		return nil, err
	}
	picture.WrapU, picture.WrapV = scene.Clamp, scene.Clamp
	m.ColourMap, m.Translucency = scene.Map{Texture: picture}, 0
	if !dyed {
		m.Colour = mgl32.Vec3{1, 1, 1}
	}
	return m, nil
}

// outline returns the stone that a, b and c, or else a diameter and a thickness, ask for.
func outline(v subject.Values, kind mineral.Kind) (shape.Stone, error) {
	double := v.String("profile") == "double"
	arcs := shape.Stone{A: v.Float("a"), B: v.Float("b"), C: v.Float("c"), Double: double}
	byArcs, bySize := figure.FirstGiven(v, "a", "b"), figure.FirstGiven(v, "diameter", "thickness", "size")
	switch {
	case byArcs != "" && bySize != "":
		return arcs, v.Errorf(bySize, "cannot go with %s: give either a, b and c, or diameter and thickness", byArcs)
	case v.Given("size") && v.Given("thickness"):
		return arcs, v.Errorf("size", "cannot go with thickness, which it stands for")
	case byArcs != "" || bySize == "" && !double:
		return arcs, nil
	}

	diameter, thickness, build := 0.022, 0.006, shape.SingleStone
	if double {
		// Black stones are made wider, because white ones look larger.
		diameter, thickness, build = 0.0222, thicknessOfSize(32), shape.DoubleStone
		if kind.White() {
			diameter = 0.0219
		}
	}
	if v.Given("diameter") {
		diameter, thickness = v.Float("diameter"), thickness*v.Float("diameter")/diameter
	}
	if v.Given("size") {
		thickness = thicknessOfSize(v.Float("size"))
	}
	if v.Given("thickness") {
		thickness = v.Float("thickness")
	}
	if v.Given("c") {
		return build(diameter, thickness, arcs.C)
	}
	return build(diameter, thickness, 0)
}

// thicknessOfSize returns the thickness in metres of a Japanese size from 25 to 40.
func thicknessOfSize(size float64) float64 {
	table := [...]struct{ size, mm float64 }{{25, 7}, {28, 7.5}, {30, 8}, {32, 8.8}, {34, 9.5}, {36, 10.1}, {38, 10.7}, {40, 11.3}}
	i := 1
	for table[i].size < size {
		i++
	}
	below, above := table[i-1], table[i]
	return (below.mm + (above.mm-below.mm)*(size-below.size)/(above.size-below.size)) / 1000
}

func describe(s shape.Stone, evenness float64) (subject.Facts, error) {
	radius, angle := s.Dome()
	own := subject.Facts{
		figure.Fact("a", s.A), figure.Fact("b", s.B), figure.Fact("c", s.C),
		figure.Fact("diameter", s.Width()), figure.Fact("thickness", s.Height()),
		figure.Fact("dome_radius", radius), figure.Fact("dome_degrees", mgl64.RadToDeg(angle)),
	}
	if s.Blend == 0 {
		area, volume := s.ClosedForms()
		own = append(own, figure.Fact("exact_area", area), figure.Fact("exact_volume", volume))
	}
	greatest, err := s.GreatestError()
	return subject.Facts{figure.Fact("greatest_error", greatest), figure.Fact("evenness", evenness), figure.Fact("stone", own)}, err
}
