package opengl

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// shadows holds the lights' views of the casters.
type shadows struct {
	atlas target // of all the lights' views
	stamp uint64 // of the plan that the atlas shows, or 0

	outlines target
	sums     []mgl32.Vec2
	penumbra *frame.Penumbra
	cells    uint32 // its texture
}

func (s *shadows) free(e *engine) {
	s.atlas.free(e)
	s.outlines.free(e)
	gl.Delete(e.DeleteTextures, &s.cells)
}

func distances(v *frame.View) shade.Distances {
	return shade.Distances{Camera: v.Camera, Width: float32(v.Width), Height: float32(v.Height)}
}

func whole(v *frame.View) image.Rectangle { return image.Rect(0, 0, v.Width, v.Height) }

// shelve lays the shadow maps out in rows, and returns the size of the atlas.
func (e *engine) shelve() (size image.Point) {
	width := 0
	for _, v := range e.plan.Shadows {
		width = max(width, min(4*v.Width, e.textureSide))
	}
	var at image.Point
	for i := range e.plan.Shadows {
		v := &e.plan.Shadows[i]
		if at.X > 0 && at.X+v.Width > width {
			at = image.Pt(0, size.Y)
		}
		e.pass.shadowMaps[i] = distances(v)
		e.pass.shadowMaps[i].Stride = int32(at.X | at.Y<<16)
		at.X += v.Width
		size = image.Pt(max(size.X, at.X), max(size.Y, at.Y+v.Height))
	}
	return size
}

// drawShadows draws the lights' views, unless they stand from an earlier frame.
func (e *engine) drawShadows() {
	p := &e.plan
	if len(p.Shadows) == 0 {
		return
	}
	size := e.shelve()
	if !e.within(max(size.X, size.Y), e.textureSide, "texels along the shadow maps") {
		return
	}
	if e.stamp != p.ShadowStamp {
		e.stamp = 0
		e.drawAtlas(size)
	}
	e.bindTexture(atlasUnit, gl.Texture2D, e.atlas.depth)
	if p.Contact.Key >= 0 {
		if e.stamp == 0 {
			e.findPenumbra()
		}
		e.pass.penumbra = e.penumbra.Penumbra
		e.bindTexture(penumbraUnit, gl.Texture2D, e.cells)
	}
	if e.err == nil {
		e.stamp = p.ShadowStamp
	}
}

func (e *engine) drawAtlas(size image.Point) {
	// A fitted map changes its size as the casters move, so the atlas keeps some room.
	const step = 256
	roomy := func(n int) int { return min(spread.Pieces(n, step)*step, e.textureSide) }
	e.into(&e.atlas, format{size: image.Pt(roomy(size.X), roomy(size.Y)), depth: true})
	e.clearDepth(0)
	e.drawCasters(e.plan.Shadows, func(n int) image.Point {
		corner := int(e.pass.shadowMaps[n].Stride)
		return image.Pt(corner&0xffff, corner>>16)
	})
}

// drawCasters draws the casters' depths in each view, at that view's corner of the framebuffer.
func (e *engine) drawCasters(views []frame.View, corner func(n int) image.Point) {
	for i := range e.drawings {
		if d := &e.drawings[i]; d.Casts {
			e.scratch.keys = frame.Resized(e.scratch.keys, int(d.Count))
			for n := range e.scratch.keys {
				e.scratch.keys[n] = frame.Key(0, n)
			}
			d.casting = place(&e.casting, e.plan.InstancesOf(d.Draw), e.scratch.keys)
		}
	}
	e.casting.send(e)
	for n := range views {
		view := &views[n]
		e.look(view, whole(view), corner(n), mgl32.Vec2{})
		e.BindBuffer(gl.ArrayBuffer, e.casting.buffer)
		for i := range e.drawings {
			d := &e.drawings[i]
			e.drawWhole(d, d.depthOnly(&view.Camera), d.casting, false)
		}
	}
}

// keyed returns a covering pass that may read the key light's map.
func (e *engine) keyed(fragment string) variant {
	v := variant{vertex: "cover.vert", fragment: fragment, Key: e.lit.Key}
	if v.Key > 0 {
		v.FirstView[v.Key-1] = e.lit.FirstView[v.Key-1]
	}
	return v
}

// findPenumbra finds the outlines in the key light's map. Only their sums for each cell come back.
func (e *engine) findPenumbra() {
	const side = shade.PenumbraCells
	if e.penumbra == nil {
		e.penumbra, e.sums = new(frame.Penumbra), make([]mgl32.Vec2, side*side)
	}
	e.penumbra.Start(&e.plan)
	e.pass.penumbra = e.penumbra.Penumbra
	e.sendPass()
	e.into(&e.outlines, format{size: image.Pt(side, side), colour: gl.RG32F})
	e.Viewport(0, 0, side, side)
	e.cover(e.keyed("outlines.frag"))
	e.ReadPixels(0, 0, side, side, gl.RG, gl.Float, gl.Pointer(e.sums))
	for i, sum := range e.sums {
		e.penumbra.Add(i%side, i/side, sum[0], sum[1])
	}
	e.penumbra.Finish()
	e.editTexture(gl.Texture2D, &e.cells)
	e.TexImage2D(gl.Texture2D, 0, gl.RG32F, shade.PenumbraSide, shade.PenumbraSide, 0, gl.RG, gl.Float, gl.Pointer(e.penumbra.Cells))
	e.setSampling(gl.Texture2D, gl.Linear, gl.Linear, scene.Clamp, scene.Clamp)
}
