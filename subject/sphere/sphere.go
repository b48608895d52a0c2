// Package sphere is the subject that shows the ways to make a sphere of triangles.
package sphere

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/figure"
)

// The names, in the order of shape's constants.
var (
	methods = []string{"geodesic", "subdivide", "latlong", "cube"}
	bases   = []string{"icosahedron", "octahedron", "tetrahedron"}
)

// details are the parameters that set each method's detail.
var details = [...][]string{
	shape.Geodesic: {"frequency"}, shape.Subdivide: {"level"}, shape.LatLong: {"step", "segments", "rings"}, shape.Cube: {"divisions"},
}

// Definition declares the sphere.
var Definition = &subject.Definition{
	Name:    "sphere",
	Summary: "A sphere of triangles, by four methods or to a tolerance",
	Params: []subject.Param{
		{Name: "method", Kind: subject.Choice, Choices: methods, Help: "by default the one whose parameters are given, or geodesic"},
		figure.Length("radius", "1", 0.1, 2, "radius"),
		{Name: "tolerance", Kind: subject.Length, Max: math.Inf(1), AboveMin: true, Slider: subject.Slider{Min: 1e-5, Max: 0.2, Log: true},
			Help: "take the fewest triangles that stay within this distance of the sphere"},
		figure.Detail("frequency", "32", 1, 128, "geodesic: parts of each edge"),
		{Name: "base", Kind: subject.Choice, Choices: bases, Default: "icosahedron", Help: "subdivide and geodesic: the solid to start from"},
		figure.Detail("level", "5", 0, 7, "subdivide: times that each triangle is split in four"),
		{Name: "step", Kind: subject.Angle, Default: "2.5", Min: 0.001, Max: 120, Slider: subject.Slider{Min: 1, Max: 90, Log: true},
			Help: "latlong: angle between parallels and between meridians"},
		figure.Detail("segments", "", 3, 256, "latlong: meridians, in place of step"),
		figure.Detail("rings", "", 2, 128, "latlong: bands from pole to pole, in place of step"),
		figure.Detail("divisions", "40", 1, 128, "cube: squares along each edge"),
		{Name: "texture", Kind: subject.Picture, Help: "an equirectangular picture, such as a map of the world"},
	},
	Open: open,
}

func open(_ context.Context, r subject.Request) (subject.Subject, error) {
	s, err := choose(r)
	if err != nil {
		return nil, err
	}
	m, err := s.Mesh()
	if err != nil {
		return nil, err
	}
	material := &scene.Material{Name: "enamel", Colour: mgl32.Vec3{0.52, 0.06, 0.028}, Roughness: 0.2}
	if r.Given("texture") {
		picture, err := r.Picture("texture")
		if err != nil {
			return nil, err
		}
		picture.WrapV = scene.Clamp // or each pole would take on the other's colour
		material = &scene.Material{Name: picture.Name, Colour: mgl32.Vec3{1, 1, 1}, Roughness: 0.5, ColourMap: scene.Map{Texture: picture}}
	}
	radius := r.Float("radius")
	return figure.New(nil, func() (subject.Facts, error) {
		return subject.Facts{
			figure.Fact("greatest_error", shape.SphereError(m, radius)), figure.Fact("evenness", shape.Evenness(m)),
			figure.Fact("sphere", append(recipe(s), figure.Fact("vertex_radius", s.Radius),
				figure.Fact("exact_area", 4*math.Pi*radius*radius), figure.Fact("exact_volume", 4*math.Pi*radius*radius*radius/3))),
		}, nil
	}, &scene.Node{Name: "sphere", Mesh: m, Material: material}), nil
}

// methodOf returns the method that is named or implied, if there is one.
func methodOf(v subject.Values) (method shape.Method, asked bool) {
	if v.Given("method") {
		return shape.Method(slices.Index(methods, v.String("method"))), true
	}
	for method, names := range details {
		if figure.FirstGiven(v, names...) != "" {
			return shape.Method(method), true
		}
	}
	if v.Given("base") {
		return shape.Subdivide, true
	}
	return shape.Geodesic, false
}

func choose(r subject.Request) (shape.Sphere, error) {
	method, asked := methodOf(r.Values)
	chosen := "method=" + methods[method]
	if by := figure.FirstGiven(r.Values, details[method]...); by != "" && !r.Given("method") {
		chosen += ", which " + by + " chooses,"
	}
	for other, names := range details {
		if name := figure.FirstGiven(r.Values, names...); name != "" && shape.Method(other) != method {
			r.Opener.Warnf("sphere: %s belongs to method=%s, so %s ignores it", name, methods[other], chosen)
		}
	}
	if r.Given("base") && method != shape.Geodesic && method != shape.Subdivide {
		r.Opener.Warnf("sphere: base belongs to method=subdivide and method=geodesic, so %s ignores it", chosen)
	}
	s := shape.Sphere{
		Method: method, Radius: r.Float("radius"), Base: shape.Base(slices.Index(bases, r.String("base"))),
		Frequency: r.Int("frequency"), Level: r.Int("level"), Divisions: r.Int("divisions"), Limits: r.Opener.Limits,
		Segments: int(math.Round(360 / r.Float("step"))), Rings: int(math.Round(180 / r.Float("step"))),
	}
	if name := figure.FirstGiven(r.Values, "segments", "rings"); name != "" {
		if r.Given("step") {
			return s, r.Errorf(name, "cannot go with step: give either step, or segments and rings")
		}
		s.Segments, s.Rings = cmp.Or(r.Int("segments"), 2*r.Int("rings")), cmp.Or(r.Int("rings"), max(2, r.Int("segments")/2))
	}
	switch detail := figure.FirstGiven(r.Values, details[method]...); {
	case !r.Given("tolerance"):
		return s, nil
	case detail != "":
		return s, r.Errorf(detail, "cannot go with tolerance, which chooses it")
	case asked:
		return s.Within(r.Float("tolerance"))
	}
	return shape.FewestWithin(s.Radius, r.Float("tolerance"), s.Limits)
}

// recipe returns the parameters that make s, which a tolerance may have chosen.
func recipe(s shape.Sphere) subject.Facts {
	method, base := figure.Fact("method", methods[s.Method]), figure.Fact("base", bases[s.Base])
	switch s.Method {
	case shape.Subdivide:
		return subject.Facts{method, base, figure.Fact("level", s.Level)}
	case shape.LatLong:
		return subject.Facts{method, figure.Fact("segments", s.Segments), figure.Fact("rings", s.Rings)}
	case shape.Cube:
		return subject.Facts{method, figure.Fact("divisions", s.Divisions)}
	}
	return subject.Facts{method, base, figure.Fact("frequency", s.Frequency)}
}
