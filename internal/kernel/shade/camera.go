// Package shade holds the formulas of shading, each written once. The CPU renderer's
// kernels inline them, and the OpenGL renderer has them translated to GLSL.
//
// Positions are in world space, lengths in metres, and colours in linear light.
package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Vec is a point, a direction or a colour.
type Vec = lane.Vec

// Camera maps between pixels and rays, for the viewer or for a light. Pixel (0, 0)
// covers 0 to 1 on both axes, at the top left. A distance is measured along Forward.
type Camera struct {
	Eye, Right, Down, Forward Vec

	CentreX, CentreY float32 // half the picture's size
	Spread           float32 // a pixel's side for each metre of distance; 0 if orthographic
	Pixel            float32 // a pixel's side at distance 0; 0 in perspective
	Near, Far        float32
}

// Nowhere is the distance of an empty pixel. Its square is still finite.
const Nowhere = 1e18

// Ray returns the ray through a place in the picture, so that origin + distance × direction is the point at that distance.
//
//kernel:glsl
func (c *Camera) Ray(x, y float32) (origin, direction Vec) {
	across := c.Right.Scale(x-c.CentreX).Along(c.Down, y-c.CentreY)
	return c.Eye.Along(across, c.Pixel), c.Forward.Along(across, c.Spread)
}

// Footprint returns the side of a pixel at a distance.
//
//kernel:glsl
func (c *Camera) Footprint(distance float32) float32 { return c.Pixel + c.Spread*distance }

// Local returns a direction's parts along Right, Down and Forward.
//
//kernel:glsl
func (c *Camera) Local(v Vec) Vec {
	return Vec{X: v.Dot(c.Right), Y: v.Dot(c.Down), Z: v.Dot(c.Forward)}
}

// Project returns the place in the picture and the distance of p.
//
//kernel:glsl
func (c *Camera) Project(p Vec) (x, y, distance float32) {
	v := c.Local(p.Sub(c.Eye))
	scale := 1 / c.Footprint(v.Z)
	return c.CentreX + v.X*scale, c.CentreY + v.Y*scale, v.Z
}

// Depth returns what a depth buffer holds for a distance: 1 at Near, falling with
// distance, and linear across a flat surface's picture.
//
//kernel:glsl
func (c *Camera) Depth(distance float32) float32 {
	if c.Spread > 0 {
		return c.Near / distance
	}
	return (c.Far - distance) / (c.Far - c.Near)
}

// Distance is the inverse of Depth.
//
//kernel:glsl
func (c *Camera) Distance(depth float32) float32 {
	if c.Spread > 0 {
		return c.Near / depth
	}
	return c.Far - depth*(c.Far-c.Near)
}

// Tangents returns the directions on a surface in which u rises and v falls, from their change across the picture.
//
//kernel:glsl
func (c *Camera) Tangents(normal, view Vec, uv Coordinates) (tangent, bitangent Vec) {
	// Steps across the picture, carried along the view onto the surface.
	nv := lane.Max(normal.Dot(view), 0.01)
	along, down := c.Right.Scale(nv).Along(view, -normal.Dot(c.Right)), c.Down.Scale(nv).Along(view, -normal.Dot(c.Down))
	hand := withSign(1, uv.UX*uv.VY-uv.UY*uv.VX)
	return along.Scale(uv.VY*hand).Along(down, -uv.VX*hand).Unit(), along.Scale(uv.UY*hand).Along(down, -uv.UX*hand).Unit()
}
