package gltf

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

func (d *reader) addCamera(n *node, world mgl32.Mat4) error {
	if n.Camera == nil {
		return nil
	}
	c, err := item(d.Cameras, *n.Camera, "camera")
	if err != nil || d.scene.Camera != nil {
		return err
	}
	forward, aimed := mesh.Unit(world.Col(2).Vec3().Mul(-1))
	up, upright := mesh.Unit(world.Col(1).Vec3())
	// Target holds the direction until focusCamera knows the distance.
	out := &scene.Camera{Eye: world.Col(3).Vec3(), Target: forward, Up: up}
	var l *lens
	switch p, o := c.Perspective, c.Orthographic; {
	case c.Type != "orthographic" && p != nil && p.YFOV > 0 && p.YFOV < math.Pi:
		l, out.FOV = p, mgl32.RadToDeg(p.YFOV)
	case o != nil && o.YMag != 0 && mgl32.Abs(o.YMag) < math.MaxFloat32/2:
		l, out.Height = o, 2*mgl32.Abs(o.YMag)
	}
	if l == nil || !aimed || !upright || l.ZNear < 0 || l.ZFar != 0 && l.ZFar <= l.ZNear {
		d.options.Warnf("camera %d sees nothing, and is left out", *n.Camera)
		return nil
	}
	out.Near, out.Far = l.ZNear, l.ZFar
	d.scene.Camera = out
	return nil
}

// focusCamera puts the camera's target at the depth of the scene's middle, for views to turn about.
func (d *reader) focusCamera() {
	c := d.scene.Camera
	if c == nil {
		return
	}
	forward := c.Target
	distance := max(c.Eye.Len()/16, c.Near, 1e-3) // any nearer, and rounding would turn the camera
	if box := d.scene.Bounds(); !box.Empty() {
		distance = max(distance, box.Centre().Sub(c.Eye).Dot(forward), box.Size().Len()/8)
	}
	c.Target = c.Eye.Add(forward.Mul(distance))
	if !isFinite(c.Target[:]) {
		d.options.Warnf("the camera is too far from the model, and is left out")
		d.scene.Camera = nil
	}
}

func (d *reader) addLight(n *node, world mgl32.Mat4) error {
	if n.Extensions.Punctual.Light == nil {
		return nil
	}
	l, err := item(d.Extensions.Punctual.Lights, *n.Extensions.Punctual.Light, "light")
	if err != nil {
		return err
	}
	direction, aimed := mesh.Unit(world.Col(2).Vec3().Mul(-1))
	out := scene.Light{
		Colour: or(l.Colour, mgl32.Vec3{1, 1, 1}), Intensity: max(0, or(l.Intensity, 1)),
		Direction: direction, Position: world.Col(3).Vec3(), Range: max(0, l.Range),
	}
	switch l.Type {
	case "directional":
		out.Kind, out.Position, out.Range = scene.Directional, mgl32.Vec3{}, 0
	case "point":
		out.Kind, out.Direction, aimed = scene.Point, mgl32.Vec3{}, true
	case "spot":
		out.Kind = scene.Spot
		out.OuterCone = mgl32.Clamp(mgl32.RadToDeg(or(l.Spot.Outer, math.Pi/4)), 0, 90)
		out.InnerCone = mgl32.Clamp(mgl32.RadToDeg(l.Spot.Inner), 0, out.OuterCone)
	default:
		return fmt.Errorf("a light is directional, point or spot, not %.20q", l.Type)
	}
	if aimed {
		d.scene.Lights = append(d.scene.Lights, out)
	}
	return nil
}
