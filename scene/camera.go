package scene

import "github.com/go-gl/mathgl/mgl32"

// Camera looks from Eye to Target. The picture's shape sets its width, so nothing is distorted.
type Camera struct {
	Eye, Target mgl32.Vec3
	Up          mgl32.Vec3 // the zero value is +Y

	FOV    float32 // vertical field of view in degrees; the zero value is 35
	Height float32 // above 0, the camera is orthographic and sees this many metres from top to bottom

	// Near and Far are the distances between which it sees. With the zero values, a perspective
	// camera sees from a thousandth of the way to Target to infinity, and an orthographic one everything.
	Near, Far float32
}

// Axes returns the unit vectors to the camera's right, to its top, and along its view.
func (c *Camera) Axes() (right, up, forward mgl32.Vec3) {
	forward = c.Target.Sub(c.Eye).Normalize()
	up = c.Up
	if up == (mgl32.Vec3{}) {
		up = mgl32.Vec3{0, 1, 0}
	}
	right = forward.Cross(up.Normalize())
	for _, other := range [...]mgl32.Vec3{{0, 0, -1}, {0, 1, 0}} {
		if right.Len() < 1e-6 { // looking along Up
			right = forward.Cross(other)
		}
	}
	right = right.Normalize()
	return right, right.Cross(forward), forward
}

// FieldOfView returns FOV, with the zero value read as the default.
func (c *Camera) FieldOfView() float32 {
	if c.FOV == 0 {
		return 35
	}
	return c.FOV
}
