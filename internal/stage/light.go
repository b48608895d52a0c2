package stage

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// The default key light stands to the camera's left, by the studio's main soft box.
// It is high, so that a shadow stays in the picture, and a little warm against the backdrop.
const (
	keyYaw       = -45 // degrees from the camera's
	keyPitch     = 58
	keyIntensity = 2.25 // lux
	keySoftness  = 8    // degrees

	sunSoftness = 3 // degrees, of a file's own directional light: glTF gives it no size
)

var keyColour = mgl32.Vec3{1, 0.965, 0.91}

// light gives s the lights and surroundings of own, with the options and the default look.
// What the default look adds follows the camera, so that every side of a subject is lit as well.
func light(s, own *scene.Scene, hints *subject.Hints, turn mgl32.Mat4, o *view.Options, turned float64) {
	lights := own.Lights
	if len(lights) == 0 {
		lights = hints.Lights
	}
	for _, l := range lights {
		l.Position, l.Direction = place(&turn, l.Position), place(&turn, l.Direction)
		if l.Kind == scene.Directional && l.Softness == 0 && o.Shadows {
			l.Softness = sunSoftness
		}
		s.Lights = append(s.Lights, l)
	}
	if o.Light != nil || len(s.Lights) == 0 {
		key := slices.IndexFunc(s.Lights, func(l scene.Light) bool { return l.Kind == scene.Directional })
		if key < 0 {
			key = len(s.Lights)
			s.Lights = append(s.Lights, scene.Light{Colour: keyColour, Intensity: keyIntensity, Softness: keySoftness})
		}
		from := view.Bearing{Yaw: o.Yaw + keyYaw, Pitch: keyPitch}
		if o.Pitch < 0 { // come down with the camera, to light the underside
			from.Pitch += 1.2 * o.Pitch
		}
		if o.Light != nil {
			from = *o.Light
		}
		_, _, shines := axes(from.Yaw+turned, from.Pitch)
		s.Lights[key].Direction = narrow(shines)
	}
	for i := range s.Lights {
		l := &s.Lights[i]
		l.Intensity *= float32(o.LightStrength)
		for k := range l.Colour {
			l.Colour[k] *= o.LightColour[k]
		}
	}

	s.Ambient = own.Ambient + float32(o.Ambient)
	switch {
	case o.Environment != nil:
		s.Environment = *o.Environment
	case own.Environment.Kind != scene.NoEnvironment:
		s.Environment = own.Environment
	case hints.Environment.Kind != scene.NoEnvironment:
		s.Environment = hints.Environment
	default:
		s.Environment = scene.Environment{Kind: scene.Studio}
	}
	if s.Environment == (scene.Environment{Kind: scene.Studio}) {
		s.Environment.Yaw = float32(o.Yaw + turned)
	}
	switch {
	case o.Background != nil:
		s.Background = *o.Background
	case o.Mode == render.Depth || o.Mode == render.Zebra: // whose greys would be lost in the backdrop
		s.Background = scene.Background{Colour: color.NRGBA{0x1b, 0x26, 0x36, 0xff}}
	case own.Background.Picture != nil || own.Background.Colour.A != 0:
		s.Background = own.Background
	default:
		s.Background = scene.Background{Colour: view.Backdrop}
	}
}
