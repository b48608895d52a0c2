package frame

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// View is a camera and the size of its picture. The camera's centre need not be the picture's.
type View struct {
	Camera        shade.Camera
	Width, Height int
}

// View returns the frame's own view.
func (p *Plan) View() View { return View{p.Lighting.Camera, p.Width, p.Height} }

// Floor returns the depth at and below which nothing shows.
func (v *View) Floor() float32 { return max(v.Camera.Depth(v.Camera.Far), 0) }

// looking returns a camera with its place and axes.
func looking(c *scene.Camera) shade.Camera {
	right, up, forward := c.Axes()
	return shade.Camera{Eye: lane.V(c.Eye), Right: lane.V(right), Down: lane.V(up).Scale(-1), Forward: lane.V(forward)}
}

func tangent(degrees float32) float32 { return float32(math.Tan(float64(mgl32.DegToRad(degrees)))) }

// aim sets the camera, and places the instances.
func (p *Plan) aim(from *scene.Camera) error {
	c := &p.Lighting.Camera
	*c = looking(from)
	c.CentreX, c.CentreY = float32(p.Width)/2, float32(p.Height)/2
	fov := from.FieldOfView()
	switch {
	case !finite(c.Eye) || !finite(c.Right):
		return errors.New("the camera's eye, target and up must be finite, with the eye apart from the target")
	case !(from.Height > 0) && !(fov > 0 && fov < 180):
		return errors.New("the camera's field of view must lie between 0 and 180 degrees")
	case !finite(lane.Vec{X: from.Near, Y: from.Height}) || from.Far != 0 && !(from.Far > from.Near):
		return errors.New("the camera's near distance and height must be finite, and its far distance beyond the near one")
	}
	p.Crew.Run(spread.Pieces(len(p.Instances), instancesAtOnce), p.place)

	if from.Height > 0 {
		c.Pixel, c.Near, c.Far = from.Height/float32(p.Height), from.Near, from.Far
		p.fitDistances(c, from.Near == 0 && from.Far == 0)
	} else {
		c.Spread = tangent(fov/2) / c.CentreY
		c.Near = cmp.Or(max(from.Near, 0), from.Target.Sub(from.Eye).Len()/1000)
		c.Far = cmp.Or(from.Far, float32(math.Inf(1)))
	}

	p.Lighting.Explainer = shade.Explainer{Mode: int32(p.mode), Up: lane.Vec{Y: 1}}
	if p.mode == render.Depth {
		subject := p.span(c.Eye, c.Forward, func(d *Draw, i *Instance) bool { return d.Explained && !i.Scenery })
		p.Lighting.Explainer.Near, p.Lighting.Explainer.Far = max(subject.low, c.Near), max(subject.high, subject.low+1e-9)
	}
	return nil
}

// fitDistances brings an orthographic camera's range round what there is, so that depth keeps its digits.
func (p *Plan) fitDistances(c *shade.Camera, behindToo bool) {
	all := p.span(c.Eye, c.Forward, func(*Draw, *Instance) bool { return true })
	for i := range p.Sets {
		set := &p.Sets[i]
		row := (*Affine)(&set.Look.World).Along(c.Forward, c.Eye)
		if set.Lines != nil {
			for _, end := range set.Lines.Ends {
				all.add(row.Apply(lane.V(end)), 0)
			}
			continue
		}
		for i, x := range set.Sprites.X {
			all.add(row.Apply(lane.Vec{X: x, Y: set.Sprites.Y[i], Z: set.Sprites.Z[i]}), 0)
		}
	}
	if all.empty() {
		all = interval{}
	}
	// Lines are drawn a little nearer than they are, and need room.
	slack := 0.02*(lane.Abs(all.low)+lane.Abs(all.high)) + 64*c.Pixel
	if behindToo || c.Near < all.low-slack {
		c.Near = all.low - slack
	}
	if c.Far == 0 || c.Far > all.high+slack {
		c.Far = all.high + slack
	}
	c.Far = max(c.Far, c.Near+slack)
}
