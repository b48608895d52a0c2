// Package stage turns a subject and its view options into the scene that a renderer draws.
// It stands the subject upright, frames and lights it, and adds the ground and the overlays.
// The subject's own scene is never changed.
package stage

import (
	"context"
	"image"

	"github.com/yunzi3d/yunzi/internal/label"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// Stage stages one subject. Its scene is reused, so a steady frame allocates nothing.
type Stage struct {
	Subject subject.Subject
	Hints   subject.Hints
	Limits  scene.Limits

	extent  *extent // nil until it is needed
	framing framing

	scene   scene.Scene
	camera  scene.Camera
	upright scene.Node
	ground  ground
	marks   marks
}

// Frame says which picture is wanted.
type Frame struct {
	Size      image.Point
	Time      float64
	Turntable bool
	Turn      float64 // degrees that the turntable has turned
	Nudge     float64 // degrees of yaw for the camera alone
	Captioned bool    // a caption will cover the bottom
}

// Reframe forgets the subject's extent, so that the next frame measures it again.
func (st *Stage) Reframe() { st.extent = nil }

// Scene returns the scene to draw, which holds until the next call.
func (st *Stage) Scene(ctx context.Context, o *view.Options, f Frame) (*scene.Scene, error) {
	if st.extent == nil || st.extent.up != o.Up {
		e, err := measure(ctx, st.Subject, st.Hints, o.Up)
		if err != nil {
			return nil, err
		}
		st.extent, st.framing = e, framing{}
	}
	own, err := st.Subject.Scene(ctx, f.Time)
	if err != nil {
		return nil, err
	}
	s := &st.scene
	*s = scene.Scene{Nodes: s.Nodes[:0], Lights: s.Lights[:0], Camera: &st.camera, Fog: own.Fog, Unitless: own.Unitless}
	turn := view.Upright(own, o.Up)
	st.upright = scene.Node{Transform: turn, Children: own.Nodes}
	s.Nodes = append(s.Nodes, &st.upright)

	if own.Camera != nil && o.OwnCamera {
		st.camera = orbit(own.Camera, turn, st.extent.box.Centre(), o, f.Turn+f.Nudge)
	} else {
		st.camera = st.framing.camera(st.extent, st.window(o, f), o.Yaw+f.Turn+f.Nudge, o.Pitch)
	}
	adjust(&st.camera, o)
	light(s, own, &st.Hints, turn, o, f.Turn)

	if o.Skeleton|o.Overlay != 0 {
		if err := st.marks.add(s, o, st.extent, turn, f.Size, st.Limits); err != nil {
			return nil, err
		}
	}
	if o.Ground && o.Shadows && o.Mode == render.Fill && o.Skeleton == 0 {
		s.Nodes = append(s.Nodes, st.ground.under(st.extent))
	}
	return s, nil
}

// The share of the picture's width or height that stays clear on each side of the subject.
const (
	margin     = 0.105 // holds the shadow of a ball
	axesMargin = 0.17
)

func (st *Stage) window(o *view.Options, f Frame) window {
	width, height := float64(f.Size.X), float64(f.Size.Y)
	border, bar := margin, 0.0
	if o.Overlay&view.Axes != 0 {
		border = axesMargin
	} else if st.Hints.Tight {
		border = 0
	}
	if f.Captioned {
		bar = min(float64(label.CaptionHeight(f.Size, st.Hints.CaptionLines)), height/2)
	}
	w := window{
		side: (1 - 2*border) * width / height, top: 1 - 2*border, bottom: 1 - 2*border - 2*bar/height,
		fit: o.Fit, fov: o.FOV, ortho: o.Ortho,
	}
	if f.Turntable {
		w.fit = max(w.fit, view.Turn)
	}
	return w
}
