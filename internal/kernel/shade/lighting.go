package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// SpriteLights is the number of a scene's lights, from the first, that fall on sprites.
const SpriteLights = 4

// Lighting is what all the surfaces of a frame share.
type Lighting struct {
	Camera      Camera
	Ambient     float32
	Environment Environment
	Fog         Fog
	Explainer   Explainer

	Lights     [SpriteLights]Light
	LightCount int32
}

// OnSprite returns the colour of a white sprite at p. Sprites take no shadows.
//
//kernel:glsl
func (l *Lighting) OnSprite(p, normal Vec) Vec {
	sum := lane.Splat(l.Ambient)
	if l.Environment.Present {
		sum = sum.Add(l.Environment.Diffuse(Vec{Y: 1}))
	}
	for n := range l.LightCount {
		toLight, lux := l.Lights[n].Incident(p)
		sum = sum.Along(lux, SpriteLight(normal, toLight))
	}
	return sum
}
