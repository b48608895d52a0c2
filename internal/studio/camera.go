package studio

import (
	"context"
	"image"
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/view"
)

// lens is a side's renderer. It notes where the key light stood, and can be capped to
// stage a frame without drawing it.
type lens struct {
	render.Renderer
	shared bool
	capped bool
	light  view.Bearing
}

// newLens draws with the given renderer, or with nil has its own, whose caches no other tab disturbs.
func newLens(shared render.Renderer) lens {
	if shared != nil {
		return lens{Renderer: shared, shared: true}
	}
	return lens{Renderer: cpu.New()}
}

func (l *lens) Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) error {
	if l.capped {
		return nil
	}
	for _, light := range s.Lights {
		if light.Kind == scene.Directional {
			l.light = view.BearingOf(&scene.Camera{Target: light.Direction})
			break
		}
	}
	return l.Renderer.Render(ctx, dst, s, o)
}

func (l *lens) release() {
	if !l.shared {
		_ = l.Close() // the CPU renderer holds only memory
	}
}

// camera is where a gesture starts from.
type camera struct {
	Yaw   float64    `json:"yaw"`
	Pitch float64    `json:"pitch"`
	Light [2]float64 `json:"light"`
	framing

	// Steady, with fit=sphere, gives this same picture. Orbiting from there keeps its distance,
	// where a tight fit would swell and shrink. It is nil if the camera is steady already.
	Steady *framing `json:"steady"`
}

type framing struct {
	Zoom float64    `json:"zoom"`
	Pan  [2]float64 `json:"pan"`
}

func describeCamera(s *side, steady *framing) camera {
	o := &s.shot.View
	return camera{o.Yaw, o.Pitch, [2]float64{s.lens.light.Yaw, s.lens.light.Pitch}, framing{o.Zoom, o.Pan}, steady}
}

// steadying finds a camera's Steady, and remembers what for.
type steadying struct {
	shot  *yunzi.Shot
	view  yunzi.Args
	pane  image.Point
	found *framing
}

func (st *steadying) update(ctx context.Context, s *side, pane image.Point) {
	options := maps.Clone(s.view)
	delete(options, "time") // the framing holds for the whole film
	if st.shot == s.shot && st.pane == pane && maps.Equal(st.view, options) {
		return
	}
	*st = steadying{shot: s.shot, view: options, pane: pane}
	own := s.shot.View
	if s.view["fit"] != "" || own.Fit == view.Sphere {
		return
	}
	s.lens.capped = true
	defer func() { s.lens.capped, s.shot.View = false, own }()
	stage := func(o view.Options) (scene.Camera, bool) {
		s.shot.View = o
		if !s.draw(ctx, pane, 1) {
			return scene.Camera{}, false
		}
		return s.shot.Camera()
	}
	round := own
	round.Fit = view.Sphere
	from, ok1 := stage(round)
	to, ok2 := stage(own)
	if !ok1 || !ok2 {
		st.shot = nil // try again
		return
	}
	if from == to { // a subject's own camera has no fit
		return
	}
	right, up, _ := to.Axes()
	shift, height := from.Target.Sub(to.Target), seenHeight(to)
	f := framing{own.Zoom * seenHeight(from) / height, [2]float64{
		own.Pan[0]*seenHeight(from)/height + float64(shift.Dot(right))/height,
		own.Pan[1]*seenHeight(from)/height + float64(shift.Dot(up))/height,
	}}
	if sum := f.Zoom + f.Pan[0] + f.Pan[1]; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
		st.found = &f
	}
}

// seenHeight returns how much a camera sees from top to bottom, at its target.
func seenHeight(c scene.Camera) float64 {
	if c.Height > 0 {
		return float64(c.Height)
	}
	return 2 * float64(c.Target.Sub(c.Eye).Len()) * math.Tan(float64(mgl32.DegToRad(c.FieldOfView()))/2)
}
