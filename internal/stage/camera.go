package stage

import (
	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/view"
)

// orbit returns a scene's own camera, upright, and carried round the subject by as much as the
// options differ from it. If they do not, it sees exactly what it did.
func orbit(own *scene.Camera, turn mgl32.Mat4, centre mgl32.Vec3, o *view.Options, moreYaw float64) scene.Camera {
	c := *own
	_, up, _ := own.Axes()
	c.Eye, c.Target, c.Up = place(&turn, c.Eye), place(&turn, c.Target), place(&turn, up)
	_, _, forward := c.Axes()
	if depth := centre.Sub(c.Eye).Dot(forward); depth > 0 && c.Near < depth {
		if c.Near == 0 && c.Height == 0 {
			c.Near = c.Target.Sub(c.Eye).Len() / 1000 // as it was before Target moved
		}
		c.Target = c.Eye.Add(forward.Mul(depth))
	}

	from := view.BearingOf(own)
	if yaw, pitch := float32(o.Yaw+moreYaw-from.Yaw), float32(o.Pitch-from.Pitch); yaw != 0 || pitch != 0 {
		level, _, _ := axes(view.BearingOf(&c).Yaw, 0)
		spin := mgl32.QuatRotate(mgl32.DegToRad(yaw), mgl32.Vec3{0, 1, 0}).Mul(mgl32.QuatRotate(-mgl32.DegToRad(pitch), narrow(level)))
		c.Eye, c.Up = c.Target.Add(spin.Rotate(c.Eye.Sub(c.Target))), spin.Rotate(c.Up)
	}
	c.FOV = float32(o.FOV)
	if !o.Ortho {
		c.Height = 0
	} else if c.Height == 0 {
		c.Height = viewHeight(&c)
	}
	return c
}

// viewHeight returns how much a camera sees from top to bottom, at its target.
func viewHeight(c *scene.Camera) float32 {
	if c.Height > 0 {
		return c.Height
	}
	return 2 * c.Target.Sub(c.Eye).Len() * math32.Tan(mgl32.DegToRad(c.FieldOfView())/2)
}

// adjust zooms and pans.
func adjust(c *scene.Camera, o *view.Options) {
	switch zoom := float32(o.Zoom); {
	case zoom == 1 || zoom <= 0:
	case c.Height > 0:
		c.Height /= zoom
	default:
		c.Eye = c.Target.Add(c.Eye.Sub(c.Target).Mul(1 / zoom))
		c.Near, c.Far = c.Near/max(zoom, 1), c.Far/min(zoom, 1)
	}
	if o.Pan != [2]float64{} {
		right, up, _ := c.Axes()
		shift := right.Mul(float32(o.Pan[0])).Add(up.Mul(float32(o.Pan[1]))).Mul(viewHeight(c))
		c.Eye, c.Target = c.Eye.Sub(shift), c.Target.Sub(shift)
	}
}
