package weather

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/weather/internal/pattern"
)

// The view for which the sky is composed, in degrees: the horizon is a little under a third of the way down.
const (
	Yaw         = 20
	Pitch       = 11
	FieldOfView = 40
)

// palette is the light of one kind of sky. Colours are linear; the fog's and the sky's are as they show.
type palette struct {
	sun, ambient     lane.Vec
	fog, open, cloud lane.Vec
}

func rgb(r, g, b float32) lane.Vec { return lane.Vec{X: r, Y: g, Z: b} }

var (
	clearDay = palette{rgb(3.3, 2.7, 1.9), rgb(0.62, 0.82, 1.25), rgb(0.56, 0.66, 0.82), rgb(0.13, 0.3, 0.68), rgb(0.85, 0.85, 0.88)}
	snowyDay = palette{rgb(3.7, 2.85, 1.65), rgb(0.56, 0.78, 1.1), rgb(0.36, 0.46, 0.61), rgb(0.2, 0.3, 0.47), rgb(0.09, 0.15, 0.28)}
	greyDay  = palette{rgb(1.45, 1.38, 1.25), rgb(0.82, 0.92, 1.1), rgb(0.36, 0.41, 0.5), rgb(0.36, 0.4, 0.47), rgb(0.15, 0.18, 0.24)}
	stormDay = palette{rgb(1.1, 1.1, 1.15), rgb(0.36, 0.42, 0.54), rgb(0.045, 0.06, 0.09), rgb(0.06, 0.08, 0.12), rgb(0.008, 0.012, 0.024)}
	night    = palette{rgb(0.42, 0.55, 0.85), rgb(0.15, 0.2, 0.36), rgb(0.016, 0.025, 0.058), rgb(0.004, 0.008, 0.026), rgb(0.018, 0.025, 0.05)}
	flashing = palette{rgb(0, 0, 0), rgb(0.2, 0.24, 0.36), rgb(0.03, 0.04, 0.075), rgb(0.2, 0.23, 0.38), rgb(0.006, 0.01, 0.022)}
)

// along returns a·p + b·q.
func (p palette) along(a float64, q palette, b float64) palette {
	sum := func(u, v lane.Vec) lane.Vec { return u.Scale(float32(a)).Along(v, float32(b)) }
	return palette{sum(p.sun, q.sun), sum(p.ambient, q.ambient), sum(p.fog, q.fog), sum(p.open, q.open), sum(p.cloud, q.cloud)}
}

func (p palette) towards(q palette, share float64) palette {
	share = clamp(share, 0, 1)
	return p.along(1-share, q, share)
}

// dullness is how far cloud has put out the sun, from 0 to 1.
func dullness(c *Conditions) float64 { return clamp((c.Cloud-0.8)/0.2, 0, 1) }

func paletteOf(c *Conditions, flash float64) palette {
	storm := max(c.Lightning/6, (c.Rain+c.Hail)/25)
	p := clearDay.towards(snowyDay, (c.Cloud-0.3)/0.5).towards(greyDay, dullness(c)).towards(stormDay, storm)
	dusk := float32(4 * c.Night * (1 - c.Night))
	p.sun, p.fog = p.sun.Mul(rgb(1+0.3*dusk, 1-0.2*dusk, 1-0.5*dusk)), p.fog.Mul(rgb(1+0.35*dusk, 1-0.05*dusk, 1-0.1*dusk))
	return p.towards(night, c.Night*(2-c.Night)).along(1, flashing, flash)
}

// sky is the light, the fog and the backdrop.
type sky struct {
	picture *image.NRGBA
	painted painting
	stamp   uint64

	haze lane.Vec // the colour of the user's backdrop at the horizon

	woods  *scene.Node // or nil
	bolt   scene.Node
	struck flash
}

// painting is all that the picture of the sky depends on.
type painting struct {
	palette
	cover, clarity float32
	shift          [2]float32
}

// light gives s its lights and surroundings, and the bolt of any lightning.
func (w *World) light(s *scene.Scene, t float64, c *Conditions) palette {
	k := &w.sky
	stroke, brightness := w.air.lightning(t)
	p := paletteOf(c, brightness)
	// Under full cloud the low sun gives way to a broad light from above, which shades the ground under things.
	dull := dullness(c)
	s.Lights = append(s.Lights, scene.Light{Colour: array(p.sun), Intensity: 1, Direction: shining(-66, mix(22, 62, dull)), Softness: float32(mix(6, 22, dull))})
	s.Environment = scene.Environment{Kind: scene.Overcast, Strength: array(p.ambient)}
	if brightness > 0 {
		s.Lights = append(s.Lights, scene.Light{
			Colour: mgl32.Vec3{0.85, 0.87, 1}, Intensity: float32(0.9 * brightness), Direction: shining(180-stroke.bearing*180/math.Pi, 27), NoShadow: true,
		})
		k.strike(&w.air, stroke, w.size, brightness)
		s.Nodes = append(s.Nodes, &k.bolt)
	}

	// True visibility would never show across a table top, so the fog is that of a scene of sceneReach metres.
	const contrast, sceneReach, leastHaze = 3.912, 16, 0.012
	density := leastHaze + contrast/c.visibility()*max(sceneReach, w.size)*0.48
	if w.options.Backdrop != nil {
		p.fog = k.haze
		s.Background = scene.Background{Picture: w.options.Backdrop}
	} else {
		_, carried := w.air.wind(t, c)
		k.paint(p, c, t, carried, float32(math.Exp(-density)))
		s.Background = scene.Background{Picture: k.picture, Revision: k.stamp}
	}
	if k.woods != nil {
		k.woods.Material.Colour, k.woods.Material.Transparency = array(p.fog.Mul(rgb(0.1, 0.17, 0.22))), float32(1-0.8*math.Exp(-2.5*density))
		s.Nodes = append(s.Nodes, k.woods)
	}
	if !w.options.NoFog {
		s.Fog = scene.Fog{Colour: array(p.fog), Density: float32(min(density, 0.3) / max(w.size, smallestScene/3))}
	}
	return p
}

func array(v lane.Vec) mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

// shining returns the direction of a light that stands at a yaw and a pitch, in degrees.
func shining(yaw, pitch float64) mgl32.Vec3 {
	sinYaw, cosYaw := math.Sincos(yaw * math.Pi / 180)
	sinPitch, cosPitch := math.Sincos(pitch * math.Pi / 180)
	return mgl32.Vec3{float32(-sinYaw * cosPitch), float32(-sinPitch), float32(-cosYaw * cosPitch)}
}

const skyWidth, skyHeight, horizonRow = 256, 144, 34

// paint shows a sheet of cloud in perspective. It sinks into the fog at the horizon.
func (k *sky) paint(p palette, c *Conditions, t float64, carried [2]float64, clarity float32) {
	now := painting{palette: p, cover: float32(c.Cloud), clarity: clarity}
	for axis, far := range carried { // the clouds move even in a calm
		now.shift[axis] = float32(math.Mod(-0.1*far-0.8*t, pattern.CloudSide)) + pattern.CloudSide
	}
	if k.picture == nil {
		k.picture = image.NewNRGBA(image.Rect(0, 0, skyWidth, skyHeight))
	} else if now == k.painted {
		return
	}
	rows := horizonRow
	if now.fog != k.painted.fog {
		rows = skyHeight
	}
	k.painted = now
	k.stamp++
	clouds, fog := pattern.Clouds(), display(p.fog)
	for y := range rows {
		up := max(float32(horizonRow-1-y), 0) / horizonRow
		shows, far := lane.Smooth(1.15*up)*clarity, 1/(up+0.55)
		for x := range skyWidth {
			pixel := fog
			if shows > 0 {
				u, v := now.shift[0]+(float32(x)/skyWidth-0.5)*far*110+2*pattern.CloudSide, now.shift[1]+70*far
				thick := bilinear(clouds, u, v) + 2*now.cover - 1.2
				pixel = display(p.fog.Mix(p.open.Mix(p.cloud, lane.Smooth(thick*lane.Mix(1.4, 0.62, now.cover))), shows))
			}
			k.picture.SetNRGBA(x, y, pixel)
		}
	}
}

func bilinear(clouds []float32, u, v float32) float32 {
	const side = pattern.CloudSide
	i, j := int(u), int(v)
	at := func(i, j int) float32 { return clouds[j&(side-1)*side+i&(side-1)] }
	u, v = u-float32(i), v-float32(j)
	return lane.Mix(lane.Mix(at(i, j), at(i+1, j), u), lane.Mix(at(i, j+1), at(i+1, j+1), u), v)
}

func display(c lane.Vec) color.NRGBA {
	return color.NRGBA{uint8(shade.EncodeSRGB(c.X) + 0.5), uint8(shade.EncodeSRGB(c.Y) + 0.5), uint8(shade.EncodeSRGB(c.Z) + 0.5), 255}
}

// hazeOf returns the mean colour of the band of a picture that the ground fades into.
func hazeOf(picture image.Image) (sum lane.Vec) {
	const across, down = 32, 8
	box := picture.Bounds()
	for n := range across * down {
		pixel := picture.At(box.Min.X+n%across*box.Dx()/across, box.Min.Y+(down+n/across)*box.Dy()/(6*down))
		sum = sum.Along(linear(pixel), 1.0/(across*down))
	}
	return sum
}

func linear(c color.Color) lane.Vec {
	opaque, _ := colorful.MakeColor(c)
	r, g, b := opaque.LinearRgb()
	return rgb(float32(r), float32(g), float32(b))
}
