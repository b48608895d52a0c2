package opengl

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// target is a framebuffer with its textures.
type target struct {
	format                     format
	framebuffer, colour, depth uint32
}

type format struct {
	size                image.Point
	colour              uint32 // 0 for none
	depth, multisampled bool
}

func (f *format) kind() uint32 {
	if f.multisampled {
		return gl.Texture2DMultisample
	}
	return gl.Texture2D
}

func (t *target) free(e *engine) {
	for unit, texture := range e.bound.textures { // its names will be given out again
		if texture == t.colour || texture == t.depth {
			e.bound.textures[unit] = 0
		}
	}
	gl.Delete(e.DeleteFramebuffers, &t.framebuffer)
	gl.Delete(e.DeleteTextures, &t.colour)
	gl.Delete(e.DeleteTextures, &t.depth)
	t.format = format{}
}

// into binds a target for drawing and reading, and makes it anew unless it has the format.
func (e *engine) into(t *target, f format) {
	e.Switch(gl.DepthTest, f.depth)
	e.Switch(gl.FramebufferSRGB, f.colour == gl.SRGB8Alpha8)
	if t.format == f {
		e.BindFramebuffer(gl.Framebuffer, t.framebuffer)
		return
	}
	t.free(e)
	t.framebuffer = gl.New(e.GenFramebuffers)
	e.BindFramebuffer(gl.Framebuffer, t.framebuffer)
	attach := func(texture *uint32, attachment, internal, channels uint32) {
		e.editTexture(f.kind(), texture)
		if f.multisampled {
			e.TexImage2DMultisample(f.kind(), 4, internal, int32(f.size.X), int32(f.size.Y), true)
		} else {
			e.TexImage2D(f.kind(), 0, internal, int32(f.size.X), int32(f.size.Y), 0, channels, gl.Float, nil)
			e.setSampling(f.kind(), gl.Nearest, gl.Nearest, scene.Clamp, scene.Clamp)
		}
		e.FramebufferTexture2D(gl.Framebuffer, attachment, f.kind(), *texture, 0)
	}
	if f.depth {
		attach(&t.depth, gl.DepthAttachment, gl.DepthComponent32F, gl.DepthComponent)
	}
	if f.colour != 0 {
		attach(&t.colour, gl.ColorAttachment0, f.colour, gl.RGBA)
	} else {
		e.DrawBuffer(gl.None)
		e.ReadBuffer(gl.None)
	}
	if status := e.CheckFramebufferStatus(gl.Framebuffer); status != gl.FramebufferComplete {
		e.fail(fmt.Errorf("the OpenGL driver cannot draw %d × %d pixels (status %#x); the CPU renderer can", f.size.X, f.size.Y, status))
		return
	}
	t.format = f
}

func (e *engine) clearDepth(floor float32) { e.ClearBufferfv(gl.Depth, 0, &[4]float32{floor}) }

// targets are where a tile is drawn, summed and encoded.
type targets struct {
	drawn, summed, encoded target

	wanted format // of drawn
	final  bool   // drawn holds the picture's own bytes, on its backdrop
}

func (t *targets) free(e *engine) {
	t.drawn.free(e)
	t.summed.free(e)
	t.encoded.free(e)
}

func (e *engine) prepareTargets(read bool) {
	p, b := &e.plan, &e.plan.Backdrop
	e.wanted = format{size: image.Pt(min(p.Width, e.tileSide), min(p.Height, e.tileSide)), colour: gl.SRGB8Alpha8, depth: true, multisampled: p.Samples == 4}
	if len(e.keys) > 0 { // in 8 bits, faint layers would round to nothing
		e.wanted.colour = gl.RGBA16F
	}
	catches := slices.ContainsFunc(p.Draws, func(d frame.Draw) bool { return d.Material.Kind == scene.ShadowCatcher })
	e.final = read && p.Samples == 1 && e.wanted.colour == gl.SRGB8Alpha8 && b.Colour.A == 1 && !catches
	e.pass.backdrop = mgl32.Vec4{b.Colour.R, b.Colour.G, b.Colour.B, b.Colour.A}
	e.pass.backdropMap = mgl32.Vec4{b.U, b.V, b.StepU, b.StepV}
}

// drawTile takes a round for each of 16 samples, since drivers that offer so many do not agree on their places.
func (e *engine) drawTile(tile image.Rectangle) {
	if e.plan.Samples < 16 {
		e.drawRound(tile, mgl32.Vec2{})
		return
	}
	for i, place := range frame.Patterns[16] {
		e.drawRound(tile, mgl32.Vec2{float32(place[0] - 8), float32(place[1] - 8)}.Mul(1.0/16))
		e.into(&e.summed, format{size: e.wanted.size, colour: gl.RGBA16F})
		e.SwitchBlend(i > 0)
		e.BlendFuncSeparate(gl.One, gl.One, gl.One, gl.One)
		e.bindTexture(drawnUnit, gl.Texture2D, e.drawn.colour)
		e.cover(variant{vertex: "cover.vert", fragment: "resolve.frag", Rounds: 16})
		e.SwitchBlend(false)
	}
}

func (e *engine) drawRound(tile image.Rectangle, jitter mgl32.Vec2) {
	view := e.plan.View()
	e.into(&e.drawn, e.wanted)
	e.look(&view, tile, image.Point{}, jitter)
	e.clearDepth(view.Floor())
	var empty [4]float32
	if e.final {
		empty = e.pass.backdrop
	}
	e.ClearBufferfv(gl.Color, 0, &empty)
	e.drawOpaque()
	e.drawBlended()
}

// resolve encodes the tile into the viewport.
func (e *engine) resolve(flipped bool) {
	from := &e.drawn
	if e.plan.Samples == 16 {
		from = &e.summed
	}
	b := &e.plan.Backdrop
	if b.Picture != nil {
		e.bindTexture(colourMap, gl.Texture2D, e.backdropOf(b))
	}
	e.Disable(gl.FramebufferSRGB)
	e.bindTexture(drawnUnit, from.format.kind(), from.colour)
	e.cover(variant{vertex: "cover.vert", fragment: "resolve.frag", Multisampled: from.format.multisampled, Uvs: b.Picture != nil, Flipped: flipped})
}

// finishForReading leaves the tile's bytes in the read framebuffer.
func (e *engine) finishForReading() {
	if e.final {
		e.Disable(gl.FramebufferSRGB)
		return
	}
	e.into(&e.encoded, format{size: e.wanted.size, colour: gl.RGBA8})
	e.resolve(false)
}

// finishInto puts the tile over what the caller's framebuffer holds.
func (e *engine) finishInto(to *Target, tile image.Rectangle, camera *scene.Camera) {
	e.BindFramebuffer(gl.DrawFramebuffer, to.Framebuffer)
	e.Viewport(int32(to.Viewport.Min.X+tile.Min.X), int32(to.Viewport.Max.Y-tile.Max.Y), int32(tile.Dx()), int32(tile.Dy()))
	e.Disable(gl.DepthTest)
	e.SwitchBlend(true)
	e.BlendFuncSeparate(gl.One, gl.OneMinusSrcAlpha, gl.One, gl.OneMinusSrcAlpha)
	e.resolve(true)
	e.SwitchBlend(false)
	if !to.Depth {
		return
	}
	e.pass.usualRange = mgl32.Vec4{camera.Near, camera.Far}
	e.sendPass()
	e.Enable(gl.DepthTest)
	e.DepthFunc(gl.Always)
	e.ColorMaski(0, false, false, false, false)
	e.bindTexture(drawnUnit, e.wanted.kind(), e.drawn.depth)
	e.cover(variant{vertex: "cover.vert", fragment: "depth.frag", Multisampled: e.wanted.multisampled, Perspective: camera.Height <= 0})
	e.ColorMaski(0, true, true, true, true)
	e.DepthFunc(gl.Greater)
}
