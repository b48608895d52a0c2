// Package view declares the options that say how a subject is seen: the picture, the camera,
// the light, the surroundings and the film. Flags, scene files and the studio all come from
// [Params]; a program can also set the fields of [Options].
package view

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Options are the view options, with defaults filled in. Get them from a [Parser], and
// then change what you like. Where a pointer is nil, the scene or the default look decides.
type Options struct {
	Size    image.Point
	Samples int // for each pixel: 1, 4 or 16

	// Yaw and Pitch place the camera round the subject, in degrees: at 0 and 0 it looks from +Z.
	// With OwnCamera they and FOV start as that camera's.
	Yaw, Pitch float64
	Zoom       float64    // 2 is half as far away
	Pan        [2]float64 // moves the subject right and up, in picture heights
	FOV        float64    // vertical, in degrees
	Ortho      bool
	Fit        Fit
	OwnCamera  bool       // use the scene's camera, if it has one
	Up         mgl32.Vec3 // the subject's axis that points up; the zero value is the scene's own

	Mode     render.Mode
	Shading  render.Shading
	Skeleton Marks // drawn in place of the surfaces: Wire or Points
	Overlay  Marks // drawn on them

	Light         *Bearing   // of the key light, which by default stands to the camera's left
	LightColour   mgl32.Vec3 // linear; multiplies every light
	LightStrength float64    // likewise
	Shadows       bool
	Ground        bool
	Environment   *scene.Environment
	Ambient       float64 // added to the scene's own
	Background    *scene.Background
	Caption       bool // show the subject's caption, if it has one

	Time      *float64 // the moment of a still picture, or the start of a film
	Seconds   float64  // the length of a film; 0 is the subject's own, or one turn
	FPS       float64  // 0 suits the format
	Turntable *bool    // by default a film turns only what does not move

	values subject.Values
	keyed  []*option
}

// Bearing is a direction in degrees, measured as the camera's Yaw and Pitch are.
type Bearing struct{ Yaw, Pitch float64 }

// Fit says for which directions the framing holds.
type Fit uint8

// The fits.
const (
	Tight  Fit = iota // this direction alone
	Turn              // any yaw
	Sphere            // any yaw and pitch
)

// Marks is a set of the lines that explain a mesh.
type Marks uint8

// The marks.
const (
	Wire Marks = 1 << iota
	Points
	Normals
	Axes
)

// Backdrop is the colour of the default background. White and black stand out from it by
// their lightness, and greys by their hue.
var Backdrop = color.NRGBA{0xae, 0xb9, 0xc5, 0xff}

// Seek sets each option that has keyframes to its value at time t.
func (o *Options) Seek(t float64) {
	for _, opt := range o.keyed {
		opt.set(o, o.values.At(t), opt.Name)
	}
}

// LastKey returns the time of the last keyframe of any option, or 0.
func (o *Options) LastKey() float64 { return o.values.LastKey() }

// Upright returns the rotation that takes up to +Y. With the zero value, up is the scene's own.
func Upright(s *scene.Scene, up mgl32.Vec3) mgl32.Mat4 {
	if up == (mgl32.Vec3{}) {
		if !s.ZUp {
			return mgl32.Ident4()
		}
		up = mgl32.Vec3{0, 0, 1}
	}
	up = up.Normalize()
	right := mgl32.Vec3{1, 0, 0}
	if mgl32.Abs(up[0]) > 0.9 {
		right = mgl32.Vec3{0, -up[0], 0}
	}
	front := right.Cross(up).Normalize()
	return mgl32.Mat3FromRows(up.Cross(front), up, front).Mat4()
}
