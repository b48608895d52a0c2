package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// surround starts Light with the ambient term and the environment. If the batch is occluded, Open dims them.
//
//kernel:vector
func surround(b *Batch, d *Draw, ambient float32, occluded bool) {
	e := d.Environment
	if !occluded {
		for i := range lane.Each(b.N) {
			b.Open[i] = 1
		}
	}
	if !e.Present {
		for i := range lane.Each(b.N) {
			b.Light.set(i, b.Colour.at(i).Scale(ambient*b.Open[i]))
		}
		return
	}
	for i := range lane.Each(b.N) {
		b.Light.X[i], b.Light.Y[i] = e.Mirrored(b.surface(d, i))
	}
	for i := range lane.Each(b.N) {
		b.Light.set(i, e.Blurred(b.Light.X[i], b.Light.Y[i], b.surface(d, i).Roughness))
	}
	for i := range lane.Each(b.N) {
		b.Light.set(i, e.Lit(b.surface(d, i), b.Light.at(i), b.Open[i]).Along(b.Colour.at(i), ambient*b.Open[i]))
	}
}

// Shining is one light's turn at a batch.
type Shining struct {
	Light    *shade.Light
	Shadowed bool
	Lit      *Values // the share of it that arrives, if it is shadowed

	First   bool // it starts the batch's Light, with the ambient term
	Ambient float32
}

func (s *Shining) arriving(b *Batch, i int32) (toLight, lux Vec) {
	toLight, lux = s.Light.Incident(b.Position.at(i))
	if s.Shadowed {
		lux = lux.Scale(s.Lit[i])
	}
	return toLight, lux
}

// shine adds a light.
//
//kernel:vector
//kernel:double
func shine(b *Batch, d *Draw, s *Shining) {
	if d.Mapped || s.Light.Placed {
		for i := range lane.Each(b.N) {
			toLight, lux := s.Light.Incident(b.Position.at(i))
			s.add(b, i, b.surface(d, i), toLight, lux)
		}
		return
	}
	for i := range lane.Each(b.N) { // what depends on the material alone is then worked out once
		s.add(b, i, b.plain(d, i), s.Light.Towards, s.Light.Colour)
	}
}

func (s *Shining) add(b *Batch, i int32, surface shade.Surface, toLight, lux Vec) {
	light := shade.Reflected(surface, toLight, s.Light.Widening).Mul(lux)
	if s.Shadowed {
		light = light.Scale(s.Lit[i])
	}
	if s.First {
		b.Light.set(i, light.Along(b.Colour.at(i), s.Ambient))
	} else {
		b.Light.set(i, light.Add(b.Light.at(i)))
	}
}

// sparkle adds a light's glints.
//
//kernel:vector
//kernel:double
func sparkle(b *Batch, d *Draw, s *Shining) {
	for i := range lane.Each(b.N) {
		toLight, lux := s.arriving(b, i)
		glint := shade.Glint(b.surface(d, i), b.Position.at(i), toLight, b.Camera.Footprint(b.Distance[i]))
		b.Light.set(i, b.Light.at(i).Along(lux, glint*d.Material.Sparkle))
	}
}

// transmit adds the light that comes through the body, as far as one of its shadow maps reaches.
//
//kernel:vector
func transmit(b *Batch, d *Draw, light *shade.Light, shadow *shade.Distances) {
	for i := range lane.Each(b.N) {
		s, p := b.surface(d, i), b.Position.at(i)
		toLight, lux := light.Incident(p)
		through := shade.Transmitted(&d.Material, s, toLight, shadow.Path(p, s.Normal, b.Camera.Footprint(b.Distance[i])))
		if shadow.Covers(p) {
			b.Light.set(i, b.Light.at(i).Add(through.Mul(lux)))
		}
	}
}

// shadow sets Lit where a shadow map reaches.
//
//kernel:vector
func shadow(b *Batch, m *shade.Distances) {
	for i := range lane.Each(b.N) {
		p := b.Position.at(i)
		covers := m.Covers(p)
		if lane.Any(covers) {
			lit := m.Lit(p, b.Normal.at(i), b.Camera.Footprint(b.Distance[i]))
			if covers {
				b.Lit[i] = lit
			}
		}
	}
}

// catchSurround starts a shadow catcher: Light.X sums the luminance that it gets, and Light.Y what it would get unshadowed.
//
//kernel:vector
func catchSurround(b *Batch, scene *shade.Lighting, occluded bool) {
	for i := range lane.Each(b.N) {
		all, open := scene.Ambient, float32(1)
		if scene.Environment.Present {
			all += shade.Luminance(scene.Environment.Diffuse(b.Normal.at(i)))
		}
		if occluded {
			open = b.Open[i]
		}
		b.Light.X[i], b.Light.Y[i] = all*open, all
	}
}

// catchLight adds a light to a shadow catcher's sums.
//
//kernel:vector
func catchLight(b *Batch, s *Shining) {
	for i := range lane.Each(b.N) {
		toLight, lux := s.Light.Incident(b.Position.at(i))
		all, lit := shade.Matt(b.Normal.at(i), toLight, lux), float32(1)
		if s.Shadowed {
			lit = s.Lit[i]
		}
		b.Light.X[i] += all * lit
		b.Light.Y[i] += all
	}
}

func (b *Batch) result(i int32, c Vec, alpha float32) {
	b.Results[b.Where[i]>>raster.PixelBits] = shade.Colour{R: c.X, G: c.Y, B: c.Z, A: alpha}
}

// finishCatcher writes a shadow catcher's results.
//
//kernel:vector
func finishCatcher(b *Batch, scene *shade.Lighting) {
	for i := range lane.Each(b.N) {
		b.result(i, Vec{}, shade.Caught(b.Light.X[i], b.Light.Y[i])*scene.Fog.Clear(b.Distance[i]))
	}
}

// finishCutOut writes results whose alpha is 1 where the surface is, and 0 in its holes.
//
//kernel:vector
func finishCutOut(b *Batch, cutoff float32) {
	for i := range lane.Each(b.N) {
		alpha := float32(0)
		if b.Alpha[i] >= cutoff {
			alpha = 1
		}
		b.result(i, Vec{}, alpha)
	}
}

// Finishing says how a batch becomes its results.
type Finishing struct {
	Source       *Vecs
	Glow         Vec
	GlowMapped   bool // Emissive is in the batch
	Toned, Sheer bool
}

// finish adds what glows, tone maps, fogs, and writes the results.
//
//kernel:vector
//kernel:double
func finish(b *Batch, scene *shade.Lighting, f *Finishing) {
	for i := range lane.Each(b.N) {
		c, alpha := f.Source.at(i), float32(1)
		if f.Toned {
			glow := f.Glow
			if f.GlowMapped {
				glow = b.Emissive.at(i)
			}
			c = scene.Fog.Over(shade.Neutral(c.Add(glow)), b.Distance[i])
		}
		c = Vec{X: lane.Saturate(c.X), Y: lane.Saturate(c.Y), Z: lane.Saturate(c.Z)}
		if f.Sheer {
			alpha = lane.Saturate(b.Alpha[i])
			c = c.Scale(alpha)
		}
		b.result(i, c, alpha)
	}
}

// explain replaces the colour by that of a mode that explains. Lit holds the curvature.
//
//kernel:vector
func explain(b *Batch, d *Draw, scene *shade.Lighting) {
	for i := range lane.Each(b.N) {
		w1, w2 := b.Weights.U[i], b.Weights.V[i]
		b.Colour.set(i, scene.Explainer.Colour(shade.Explained{
			Normal: b.Normal.at(i), View: b.View.at(i), UV: b.UV[0].at(i), Corners: Vec{X: 1 - w1 - w2, Y: w1, Z: w2},
			Distance: b.Distance[i], Back: b.side(d, i) < 0, Turn: b.Lit[i],
		}))
	}
}
