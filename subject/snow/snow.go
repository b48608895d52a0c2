// Package snow is the subject that puts any other subject out in the weather.
// It also opens forecast files. Package weather does the work.
package snow

import (
	"context"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/weather"
)

// Definition declares the subject "snow", which also opens forecasts in CSV and JSON files.
var Definition = &subject.Definition{
	Name:       "snow",
	Summary:    "Snow that falls, lies and buries any subject, with rain, hail, fog and thunder",
	Params:     params,
	Extensions: []string{".csv", ".json"},
	Claims:     isForecast,
	Open:       open,
}

// outdoors is a subject in the weather.
type outdoors struct {
	*weather.World
	source *source
	only   bool

	caption caption
}

func open(ctx context.Context, r subject.Request) (subject.Subject, error) {
	on, err := stand(ctx, r)
	if err != nil {
		return nil, err
	}
	o, err := options(r)
	if err != nil {
		return nil, err
	}
	box := on.Bounds()
	s := &outdoors{only: o.OnlySnow}
	if s.source, err = newSource(r, box); err != nil {
		return nil, err
	}
	if size := box.Size(); !box.Empty() && o.Area > 0 && float64(max(size[0], size[2])) > 1.001*o.Area {
		r.Opener.Warnf("the subject is %.3g m wide, so snow lies only on the part within area=%s", max(size[0], size[2]), r.String("area"))
	}
	s.World, err = weather.New(ctx, on, s.source.spell(), o)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// stand opens the inner subject, and rests it upright on the ground, centred on the origin.
func stand(ctx context.Context, r subject.Request) (*scene.Scene, error) {
	if name, args := r.Inner("on"); name == "none" {
		for key := range args {
			return nil, r.Errorf("on", "has no parameters, such as %s", key)
		}
		return new(scene.Scene), nil
	}
	inner, err := r.OpenInner(ctx, "on", "colour", "texture", "roughness", "metallic")
	if err != nil {
		return nil, err
	}
	_, moment := subject.Timing(inner)
	own, err := inner.Scene(ctx, moment)
	if _, weathered := subject.As[*outdoors](inner); weathered {
		own, err = subject.SolidOf(ctx, inner, moment)
	}
	if err != nil {
		return nil, err
	}
	if err := own.CheckLimits(r.Opener.Limits); err != nil {
		return nil, err
	}
	node := &scene.Node{Name: "subject", Children: own.Nodes, Transform: mgl32.Ident4()}
	if own.ZUp {
		node.Transform = mgl32.Mat3FromRows(mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, -1, 0}).Mat4()
	}
	s := &scene.Scene{Nodes: []*scene.Node{node}}
	box := s.Bounds()
	if box.Empty() {
		return s, nil
	}
	scale := float32(1)
	if r.Given("height") {
		if box.Size()[1] <= 1e-6*box.Size().Len() {
			return nil, r.Errorf("height", "cannot rescale a subject that is flat")
		}
		scale = r.Float32("height") / box.Size()[1]
	}
	centre := box.Centre()
	node.Transform = mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(-centre[0], -box.Min[1], -centre[2])).Mul4(node.Transform)
	return s, nil
}

func options(r subject.Request) (weather.Options, error) {
	o := weather.Options{
		Area: r.Float("area"), Cells: r.Int("cells"), Repose: r.Float("repose"), Flakes: r.Int("flakes"),
		ByFlakes: r.String("deposit") == "flakes", SquareFlakes: r.String("flake") == "square",
		NoFog: !r.Bool("fog"), NoTrees: !r.Bool("trees"), OnlySnow: r.String("only") == "snow",
		Seed: uint32(r.Float("seed")), Limits: r.Opener.Limits,
	}
	if most := o.Limits.OrDefaults().Particles; r.Float("flakes") > float64(most) {
		return o, r.Errorf("flakes", "is more than the limit of %d particles", most)
	}
	if r.Given("flakes") && o.Flakes == 0 {
		o.Flakes = -1
	}
	if r.Given("ground") {
		o.Ground = image.NewUniform(r.SRGB("ground"))
	}
	for _, p := range [...]struct {
		name string
		to   *image.Image
	}{{"flake", &o.Flake}, {"ground", &o.Ground}, {"backdrop", &o.Backdrop}} {
		if r.IsFile(p.name) {
			texture, err := r.Picture(p.name)
			if err != nil {
				return o, err
			}
			*p.to = texture.Image
		}
	}
	return o, nil
}

// Duration is the length of the film.
func (s *outdoors) Duration() float64 { return s.source.seconds }

// Moment is its end.
func (s *outdoors) Moment() float64 { return s.source.seconds }

// Stretch fits the same hours into a film of another length.
func (s *outdoors) Stretch(seconds float64) {
	if s.source.stretch(seconds) {
		_ = s.SetSpell(s.source.spell()) // it differs from a good one only in a length that is above 0
	}
}

// Hints look across the ground from low down, so that the sky shows.
func (s *outdoors) Hints() subject.Hints {
	view := subject.Args{
		"yaw": subject.FormatNumber(weather.Yaw), "pitch": subject.FormatNumber(weather.Pitch),
		"fov": subject.FormatNumber(weather.FieldOfView), "ground": "false",
	}
	frame := s.Frame()
	if size := frame.Size(); s.only || size[1] < 0.25*min(size[0], size[2]) { // a flat subject is seen from above
		view["pitch"] = "34"
	}
	return subject.Hints{View: view, Frame: &frame}
}

// Facts give the snow's mass balance, and the weather at time t under the names of its parameters.
func (s *outdoors) Facts(ctx context.Context, t float64) (subject.Facts, error) {
	b, err := s.Balance(ctx, t)
	if err != nil {
		return nil, err
	}
	c := s.Conditions(t)
	return subject.Facts{
		{Key: "snow", Value: subject.Facts{
			{Key: "fallen_kg", Value: b.Fallen},
			{Key: "lying_kg", Value: b.Lying},
			{Key: "melted_kg", Value: b.Melted},
			{Key: "lost_kg", Value: b.Lost},
			{Key: "mean_depth_m", Value: b.MeanDepth},
			{Key: "max_depth_m", Value: b.MaxDepth},
			{Key: "area_m", Value: s.Area()},
		}},
		{Key: "weather", Value: subject.Facts{
			{Key: "hours", Value: s.source.hours},
			{Key: "rate", Value: c.Snow + c.Rain},
			{Key: "temperature", Value: c.Temperature},
			{Key: "wind", Value: c.Wind},
			{Key: "from", Value: c.From},
			{Key: "gusts", Value: c.Gusts},
			{Key: "hail", Value: c.Hail},
			{Key: "lightning", Value: c.Lightning},
			{Key: "cloud", Value: c.Cloud},
			{Key: "night", Value: c.Night},
			{Key: "visibility", Value: c.Visibility},
		}},
	}, nil
}
