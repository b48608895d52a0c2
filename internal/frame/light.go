package frame

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi/internal/environment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/scene"
)

// Light is a light that gives any light, with its views in Plan.Shadows.
type Light struct {
	shade.Light
	FirstView, Views int  // a light has views if it is Shadowed, or if it shines through something
	Shadowed         bool // its views darken what they do not see
	source           int
}

func (p *Plan) light(s *scene.Scene) {
	l := &p.Lighting
	l.Ambient, l.Fog = s.Ambient, shade.Fog{Colour: lane.V(s.Fog.Colour), Density: s.Fog.Density}
	p.surround(&s.Environment)
	p.Lights, l.LightCount = p.Lights[:0], 0
	for i := range s.Lights {
		light := shading(&s.Lights[i])
		if light.Colour == (lane.Vec{}) || !finite(light.Colour.Add(light.Towards).Add(light.Position)) {
			continue
		}
		p.Lights = append(p.Lights, Light{Light: light, source: i})
		if l.LightCount < shade.SpriteLights {
			l.Lights[l.LightCount] = light
			l.LightCount++
		}
	}
}

func shading(from *scene.Light) shade.Light {
	l := shade.Light{
		Colour: lane.V(from.Colour).Scale(from.Intensity), Towards: lane.V(from.Direction).Unit().Scale(-1),
		Position: lane.V(from.Position), Placed: from.Kind != scene.Directional, ConeOffset: 1,
	}
	width := tangent(lane.Clamp(from.Softness, 0, 45)) / 3 // a half-vector turns half as far, and GGX has long tails
	l.Widening = width * width
	if from.Range > 0 {
		l.InverseRange2 = 1 / (from.Range * from.Range)
	}
	if from.Kind == scene.Spot {
		inner, outer := lane.Cos(from.InnerCone/360), lane.Cos(from.OuterCone/360)
		l.ConeScale = 1 / max(inner-outer, 0.001)
		l.ConeOffset = -outer * l.ConeScale
	}
	if from.Kind != scene.Point && l.Towards == (lane.Vec{}) {
		l.Colour = lane.Vec{}
	}
	return l
}

func (p *Plan) surround(from *scene.Environment) {
	if from.Kind == scene.Panorama && HasPicture(from.Picture) {
		kept, stale := p.panoramas.Get(from.Picture, from.Picture.Revision, PictureBytes(from.Picture.Image))
		if stale {
			*kept = environment.For(*from)
		}
		p.Environment = *kept
	} else {
		p.Environment = environment.For(*from)
	}
	e := &p.Lighting.Environment
	if *e = (shade.Environment{}); p.Environment == nil {
		return
	}
	sin, cos := math.Sincos(float64(mgl32.DegToRad(from.Yaw)))
	*e = shade.Environment{
		Present: true, Strength: lane.V(from.Strength), Cos: float32(cos), Sin: float32(sin),
		Side: environment.Side, TopLevel: environment.Levels - 1,
	}
	if e.Strength == (lane.Vec{}) {
		e.Strength = lane.Splat(1)
	}
	for i, c := range p.Environment.Irradiance {
		e.Irradiance[i] = c.Mul(e.Strength)
	}
}

// Backdrop is what lies behind everything.
type Backdrop struct {
	Colour shade.Colour // premultiplied

	// Picture, unless nil, replaces Colour. The place (x, y) in the frame shows it at (U + x·StepU, V + y·StepV).
	Picture            image.Image
	Revision           uint64
	U, V, StepU, StepV float32
}

func backdrop(from *scene.Background, size image.Point) Backdrop {
	if from.Picture == nil || from.Picture.Bounds().Empty() {
		c, alpha := from.Colour, float64(from.Colour.A)/255
		r, g, b := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.LinearRgb()
		return Backdrop{Colour: shade.Colour{R: float32(r * alpha), G: float32(g * alpha), B: float32(b * alpha), A: float32(alpha)}}
	}
	width, height := float32(from.Picture.Bounds().Dx()), float32(from.Picture.Bounds().Dy())
	texels := min(width/float32(size.X), height/float32(size.Y)) // for each pixel
	b := Backdrop{Picture: from.Picture, Revision: from.Revision, StepU: texels / width, StepV: texels / height}
	b.U, b.V = (1-b.StepU*float32(size.X))/2, (1-b.StepV*float32(size.Y))/2
	return b
}
