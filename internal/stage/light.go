package stage

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/view"
)

// The default key light stands high to the camera's left.
const (
	keyYaw       = -55 // degrees from the camera's
	keyPitch     = 50
	keyIntensity = 2.0 // lux
	keySoftness  = 7   // degrees
)

// light gives s the lights and surroundings of own, with the options and the default look.
// What the default look adds follows the camera, so that every side of a subject is lit as well.
func light(s, own *scene.Scene, turn mgl32.Mat4, o *view.Options, turned float64) {
	for _, l := range own.Lights {
		l.Position, l.Direction = place(&turn, l.Position), place(&turn, l.Direction)
		s.Lights = append(s.Lights, l)
	}
	if o.Light != nil || len(s.Lights) == 0 {
		key := slices.IndexFunc(s.Lights, func(l scene.Light) bool { return l.Kind == scene.Directional })
		if key < 0 {
			key = len(s.Lights)
			s.Lights = append(s.Lights, scene.Light{Colour: mgl32.Vec3{1, 1, 1}, Intensity: keyIntensity, Softness: keySoftness})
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
	default:
		s.Environment = scene.Environment{Kind: scene.Studio}
	}
	if s.Environment == (scene.Environment{Kind: scene.Studio}) {
		s.Environment.Yaw = float32(o.Yaw + turned)
	}
	switch {
	case o.Background != nil:
		s.Background = *o.Background
	case own.Background.Picture != nil || own.Background.Colour.A != 0:
		s.Background = own.Background
	default:
		s.Background = scene.Background{Colour: view.Backdrop}
	}
}
