package frame

import (
	"hash/maphash"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/scene"
)

// ShadowedLights is the number of a scene's lights, from the first, that can cast shadows.
const ShadowedLights = 4

func casting(d *Draw, _ *Instance) bool { return d.Casts }

func (p *Plan) planShadows(lights []scene.Light) {
	p.Shadows, p.Contact = p.Shadows[:0], Contact{Key: -1}
	var casts, takes, glows bool
	for i := range p.Draws {
		d := &p.Draws[i]
		lit := d.Material.Kind == scene.Lit && !d.Explained
		casts = casts || d.Casts
		takes = takes || lit || d.Material.Kind == scene.ShadowCatcher
		glows = glows || lit && d.Numbers.Translucency > 0 && d.Casts
	}
	if !casts || !takes || p.noShadows && !glows {
		return
	}
	var origin lane.Vec
	x, y, z := p.span(origin, lane.Vec{X: 1}, casting), p.span(origin, lane.Vec{Y: 1}, casting), p.span(origin, lane.Vec{Z: 1}, casting)
	if x.empty() || y.empty() || z.empty() {
		return
	}
	centre, size := mgl32.Vec3{x.middle(), y.middle(), z.middle()}, mgl32.Vec3{x.length(), y.length(), z.length()}
	radius := max(size.Len()/2, 1e-12)

	// A texel is about a pixel where the casters fill the frame, and a penumbra's cell a whole number of texels.
	const step = 4 * shade.PenumbraCells
	side := min(max((max(p.Width, p.Height)+step/2)/step, 2), 10) * step
	for i := range p.Lights[:min(len(p.Lights), ShadowedLights)] {
		l := &p.Lights[i]
		source := &lights[l.source]
		l.FirstView, l.Shadowed = len(p.Shadows), !p.noShadows && !source.NoShadow
		switch {
		case !l.Shadowed && !glows:
		case l.Placed:
			p.viewFrom(source, source.Position.Sub(centre).Len()+radius, side)
		default:
			p.viewAlong(source.Direction, centre, radius, side)
			if l.Shadowed && source.Softness > 0 && p.Contact.Key < 0 {
				p.Contact.Key, p.Contact.Tangent = i, tangent(min(source.Softness, 45))
			}
		}
		l.Views = len(p.Shadows) - l.FirstView
	}
	casters := p.stampCasters()
	p.ShadowStamp = casters + maphash.Comparable(seed, [...]float32{float32(p.Contact.Key), p.Contact.Tangent})
	for _, v := range p.Shadows {
		p.ShadowStamp = 31*p.ShadowStamp + maphash.Comparable(seed, v)
	}
	if !p.noShadows && min(p.Width, p.Height) >= 4 {
		p.planContact(x, y, z, casters)
	}
}

// viewAlong adds the view of a directional light, fitted to the casters of the shadows that show.
func (p *Plan) viewAlong(direction, centre mgl32.Vec3, radius float32, side int) {
	c := looking(&scene.Camera{Target: direction})
	c.Eye = lane.V(centre)
	x, y, z := p.span(c.Eye, c.Right, casting), p.span(c.Eye, c.Down, casting), p.span(c.Eye, c.Forward, casting)
	x, y = p.crop(&c, x, y)
	const margins = 2 * (shade.ShadowMargin + 1)
	c.Eye = c.Eye.Along(c.Right, x.middle()).Along(c.Down, y.middle())
	c.Pixel = max(x.length(), y.length(), radius/10000) / float32(side-margins)
	c.Near, c.Far = z.low-radius/100, z.high+radius/100
	p.addShadow(c, min(int(x.length()/c.Pixel)+margins+1, side), min(int(y.length()/c.Pixel)+margins+1, side))
}

// viewFrom adds the view of a narrow spot light, or else the six faces of a cube.
func (p *Plan) viewFrom(l *scene.Light, farthest float32, side int) {
	directions, half := []mgl32.Vec3{l.Direction}, tangent(max(l.OuterCone, 1))
	if l.Kind == scene.Point || l.OuterCone > 60 {
		directions, half, side = []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}, 1, side/2
	}
	for _, direction := range directions {
		c := looking(&scene.Camera{Target: direction})
		c.Eye, c.Spread = lane.V(l.Position), half/float32(side/2-shade.ShadowMargin)
		c.Near, c.Far = farthest/2000, 2*farthest
		p.addShadow(c, side, side)
	}
}

func (p *Plan) addShadow(c shade.Camera, width, height int) {
	c.CentreX, c.CentreY = float32(width)/2, float32(height)/2
	p.Shadows = append(p.Shadows, View{c, width, height})
}

var seed = maphash.MakeSeed()

// stampCasters hashes all that decides the casters' outlines.
func (p *Plan) stampCasters() uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for i := range p.Draws {
		d := &p.Draws[i]
		if !d.Casts {
			continue
		}
		maphash.WriteComparable(&h, d.version)
		if m := &d.Material.ColourMap; d.Alpha != scene.Opaque {
			maphash.WriteComparable(&h, d.Numbers)
			maphash.WriteComparable(&h, *m)
			if m.Texture != nil {
				maphash.WriteComparable(&h, m.Texture.Revision)
			}
		}
		_, _ = h.Write(Recast[byte](p.InstancesOf(d)))
	}
	return h.Sum64()
}
