// Package environment prepares the light that comes from all round, in the form that both
// renderers look up: a polynomial for matt surfaces, and blurred maps for glossy ones.
package environment

import (
	"sync"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/scene"
)

const (
	// Levels is the number of maps in Radiance. Level k suits the perceptual roughness k/(Levels−1).
	Levels = 6
	// Side is the width and height of each map, in texels.
	Side = 128
)

// Texel is linear radiance. A is 1, and pads it to the size of one vector load.
type Texel struct{ R, G, B, A float32 }

// Map is a prepared environment. It is read-only.
type Map struct {
	// Irradiance holds c0 to c8, where irradiance/π at the unit normal (x, y, z) is
	// c0 + c1·x + c2·y + c3·z + c4·xy + c5·yz + c6·xz + c7·(x² − z²) + c8·y².
	Irradiance [9]lane.Vec

	// Radiance is Levels octahedral maps, one after another, each blurred with a GGX lobe.
	// With s = |x|+|y|+|z|, a direction lies at (u, v) = (x/s, z/s) if y ≥ 0, and otherwise at
	// ((1−|z|/s)·sign x, (1−|x|/s)·sign z). Column c is at u = −1 + 2c/(Side−1), and rows likewise
	// for v. The borders thus lie on the seam, and bilinear look-ups need no wrapping.
	Radiance []Texel
}

var builtIn [scene.Panorama]struct {
	once sync.Once
	m    *Map
}

// For returns e prepared, without its Strength and Yaw, or nil if e gives no light.
// A built-in is prepared once in a process. A panorama is prepared on every call, which takes
// a few tenths of a second, so callers keep the result by its Picture and that picture's Revision.
func For(e scene.Environment) *Map {
	switch e.Kind {
	case scene.Studio, scene.Sky, scene.Overcast:
		b := &builtIn[e.Kind]
		b.once.Do(func() { b.m = load(e.Kind).expand() })
		return b.m
	case scene.Panorama:
		if e.Picture != nil && e.Picture.Image != nil && !e.Picture.Image.Bounds().Empty() {
			return prefilter(panorama(e.Picture.Image), coarse).expand()
		}
	}
	return nil
}

// direction returns the point of the octahedron |x|+|y|+|z| = 1 that lies at (u, v).
func direction(u, v float32) lane.Vec {
	y := 1 - lane.Abs(u) - lane.Abs(v)
	if y < 0 {
		u, v = withSign(1-lane.Abs(v), u), withSign(1-lane.Abs(u), v)
	}
	return lane.Vec{X: u, Y: y, Z: v}
}

func withSign(size, sign float32) float32 {
	if sign < 0 {
		return -size
	}
	return size
}

// texelDirection returns the unit direction of a texel in a map of the given side.
func texelDirection(column, row, side int) lane.Vec {
	last := float32(side - 1)
	return direction(float32(2*column-side+1)/last, float32(2*row-side+1)/last).Unit()
}
