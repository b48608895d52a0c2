package scene

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Light is a punctual light in world space, as in glTF's KHR_lights_punctual.
type Light struct {
	Kind      LightKind
	Colour    mgl32.Vec3 // linear
	Intensity float32    // lux if directional, else candela; a white surface under π lux shows as 1
	Direction mgl32.Vec3 // the way that a directional or spot light shines
	Position  mgl32.Vec3 // of a point or spot light
	Range     float32    // where a point or spot light ends; 0 is never

	InnerCone, OuterCone float32 // a spot light's half angles, in degrees

	// Softness is the light's angular radius in degrees, which widens the edges of its shadows.
	Softness float32
	NoShadow bool
}

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light.
const (
	Directional LightKind = iota
	Point
	Spot
)

// Environment is the light that comes from all round. The zero value is none.
type Environment struct {
	Kind     EnvironmentKind
	Picture  *Texture   // equirectangular, for Panorama
	Strength mgl32.Vec3 // multiplies each channel; the zero value is 1
	Yaw      float32    // degrees about +Y
}

// EnvironmentKind says where an environment comes from.
type EnvironmentKind uint8

// The kinds of environment.
const (
	NoEnvironment EnvironmentKind = iota
	Studio                        // soft boxes in a grey room
	Sky                           // a clear day, without the sun
	Overcast                      // an even cloud over pale ground
	Panorama
)

// Fog leaves exp(−Density × distance) of a surface's light, and fills the rest with Colour.
// That happens after tone mapping, so Colour matches a background of the same colour.
type Fog struct {
	Colour  mgl32.Vec3 // linear
	Density float32    // 1/m; 0 is no fog
}

// Background is what shows where nothing is drawn. The zero value is transparent.
type Background struct {
	Colour color.NRGBA

	// Picture replaces Colour. It is scaled to cover the frame, without distortion.
	// Renderers cache it by its identity and Revision.
	Picture  image.Image
	Revision uint64
}
