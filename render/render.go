// Package render declares what a renderer does. render/cpu and render/opengl implement it.
package render

import (
	"context"
	"image"

	"github.com/yunzi3d/yunzi/scene"
)

// Renderer draws scenes. It keeps what it prepared for the meshes, textures and shadows of
// recent frames, so use one for a whole film. Calls from several goroutines take turns.
type Renderer interface {
	// Render fills dst with the scene as its camera sees it, in premultiplied sRGB.
	Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o Options) error

	// Describe returns "cpu" or "opengl", and the instruction set or the driver's name.
	Describe() (name, device string)

	// Close frees what the renderer holds.
	Close() error
}

// Options say how to draw. The zero value gives a smooth, anti-aliased picture with shadows.
type Options struct {
	Samples   int // for each pixel: 1, 4 or 16; 0 is 4
	Threads   int // 0 is all cores
	Mode      Mode
	Shading   Shading
	NoShadows bool // also turns off the darkening where things touch
}

// Mode is what the surfaces show. All but Fill are display values, which skip light and tone mapping.
type Mode uint8

// The modes.
const (
	Fill    Mode = iota // lit materials
	Normals             // the normal in world space, as a colour
	UV                  // a chequer of texture coordinates
	Depth               // near is light, far is dark
	Zebra               // reflected stripes, which kink where curvature jumps
	Facing              // fronts blue, backs red
	Corners             // each triangle's corners red, green and blue
)

// Shading is where light is worked out.
type Shading uint8

// The shadings.
const (
	Smooth Shading = iota // at each pixel, from interpolated normals (Phong)
	Vertex                // at each vertex (Gouraud)
	Flat                  // with one normal for each face
)
