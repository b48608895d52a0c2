package view

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Parser turns arguments into the Options for one subject. It keeps the pictures that
// it read last, so parsing again after a small change is quick.
type Parser struct {
	Opener *subject.Opener // for pictures and limits
	Hints  subject.Hints
	Camera *scene.Camera // the subject's own, if any

	panorama, backdrop loaded
}

// loaded is a picture that has been read.
type loaded struct {
	name    string
	opener  *subject.Opener
	texture *scene.Texture
}

// Parse lays args over the subject's hints, and those over the defaults.
// A mistake in an option is a [*subject.ParamError].
func (p *Parser) Parse(args subject.Args) (Options, error) {
	params := Params()
	given, err := subject.Parse(params, args)
	if err != nil {
		return Options{}, err
	}
	all := subject.Args{}
	maps.Copy(all, p.Hints.View)
	for name, text := range args {
		all[subject.Canonical(name)] = text
	}
	v, err := subject.Parse(params, all)
	if err != nil {
		return Options{}, err
	}
	o := Options{values: v}
	for i := range options {
		opt := &options[i]
		if opt.set != nil && v.String(opt.Name) != "" {
			opt.set(&o, v, opt.Name)
		}
		if v.Keys(opt.Name) == nil {
			continue
		}
		if slices.Contains([]string{"time", "seconds", "fps"}, opt.Name) {
			return Options{}, v.Errorf(opt.Name, "cannot change during the film")
		}
		o.keyed = append(o.keyed, opt)
	}
	if err := CheckSize(o.Size, p.Opener.Limits); err != nil {
		return Options{}, v.Errorf("size", "%w", err)
	}
	o.steady()
	if p.Camera != nil && o.OwnCamera {
		o.adopt(p.Camera)
	}
	if err := errors.Join(p.environment(&o, given), p.background(&o, given)); err != nil {
		return Options{}, err
	}
	return o, nil
}

// CheckSize reports a picture that is empty or past the limit.
func CheckSize(size image.Point, limits scene.Limits) error {
	if most := limits.OrDefaults().Pixels; min(size.X, size.Y) < 1 || max(size.X, size.Y) > most {
		return fmt.Errorf("a picture must be 1 to %d pixels a side", most)
	}
	return nil
}

// steady picks a fit that holds still while keyframes move the camera.
func (o *Options) steady() {
	switch v := o.values; {
	case v.Given("fit"):
	case v.Keys("pitch") != nil:
		o.Fit = Sphere
	case v.Keys("yaw") != nil:
		o.Fit = Turn
	}
}

// adopt starts from a scene's own camera, wherever an option does not say otherwise.
func (o *Options) adopt(c *scene.Camera) {
	from := BearingOf(c)
	if !o.values.Given("yaw") {
		o.Yaw = from.Yaw
	}
	if !o.values.Given("pitch") {
		o.Pitch = from.Pitch
	}
	if !o.values.Given("fov") {
		o.FOV = float64(c.FieldOfView())
	}
	if !o.values.Given("ortho") {
		o.Ortho = c.Height > 0
	}
}

// BearingOf returns the direction from which a camera looks.
func BearingOf(c *scene.Camera) Bearing {
	back := c.Eye.Sub(c.Target)
	x, y, z := float64(back[0]), float64(back[1]), float64(back[2])
	return Bearing{mgl64.RadToDeg(math.Atan2(x, z)), mgl64.RadToDeg(math.Atan2(y, math.Hypot(x, z)))}
}

func (p *Parser) environment(o *Options, given subject.Values) error {
	const name = "environment"
	if o.values.IsFile(name) {
		texture, err := p.load(&p.panorama, name, o.values, given)
		o.Environment = &scene.Environment{Kind: scene.Panorama, Picture: texture}
		return err
	}
	if kind := slices.Index(lights, o.values.String(name)); kind >= 0 {
		o.Environment = &scene.Environment{Kind: scene.EnvironmentKind(kind)}
	}
	return nil
}

func (p *Parser) background(o *Options, given subject.Values) error {
	const name = "background"
	if o.values.IsFile(name) {
		texture, err := p.load(&p.backdrop, name, o.values, given)
		if err != nil {
			return err
		}
		o.Background = &scene.Background{Picture: texture.Image}
	} else if o.values.Given(name) {
		o.Background = &scene.Background{Colour: o.values.SRGB(name)}
	}
	return nil
}

// load reads an option's picture, through the opener of whoever named it.
func (p *Parser) load(last *loaded, name string, all, given subject.Values) (*scene.Texture, error) {
	opener := p.Opener
	if !given.Given(name) {
		opener = cmp.Or(p.Hints.Opener, opener)
	}
	if file := all.String(name); last.name != file || last.opener != opener {
		texture, err := subject.Request{Values: all, Opener: opener}.Picture(name)
		if err != nil {
			return nil, err
		}
		*last = loaded{file, opener, texture}
	}
	return last.texture, nil
}
