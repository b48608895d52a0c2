package opengl

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
)

// The uniform blocks. Their GLSL is declared from these types, under the same names.
const (
	passBinding = iota
	drawBinding
	lightsBinding
)

type passBlock struct {
	projection [4]mgl32.Vec4 // columns, for an offset from the eye
	window     mgl32.Vec4    // the viewport's corner in the picture, and 2 over its size
	jitter     mgl32.Vec4    // pixels by which the samples are moved, and the viewport's corner in the framebuffer
	scene      shade.Lighting
	depthFloor float32

	contact    shade.Contact
	taps       [len(shade.Contact{}.Taps)]shade.Look
	penumbra   shade.Penumbra
	shadowMaps [6 * frame.ShadowedLights]shade.Distances // Stride is a map's corner in the atlas, as x | y<<16

	backdrop, backdropMap mgl32.Vec4 // its colour, or else its picture's U, V, StepU and StepV
	usualRange            mgl32.Vec4 // the near and far distances of the caller's projection
}

type drawBlock struct {
	material      shade.Material
	mapTransforms [2 * mapCount]mgl32.Vec4 // two rows for each map
	cells         float32                  // along a side of a sprite atlas

	// These count vectors of four floats, and serve shaders that fetch their own vertices.
	vertexSize, colourAt, tangentAt, uv2At int32
	vertexCount, firstInstance             int32
}

var (
	passLayout  = sync.OnceValue(gl.NewLayout[passBlock])
	drawLayout  = sync.OnceValue(gl.NewLayout[drawBlock])
	lightLayout = sync.OnceValue(gl.NewLayout[shade.Light])
)

// look sets the viewport and the uniforms for drawing a part of a view, whose corner goes to a place in the framebuffer.
func (e *engine) look(view *frame.View, part image.Rectangle, at image.Point, jitter mgl32.Vec2) {
	e.Viewport(int32(at.X), int32(at.Y), int32(part.Dx()), int32(part.Dy()))
	p, c := &e.pass, &view.Camera
	p.scene.Camera, p.depthFloor, p.jitter = *c, view.Floor(), jitter.Vec4(float32(at.X), float32(at.Y))
	p.window = mgl32.Vec4{float32(part.Min.X), float32(part.Min.Y), 2 / float32(part.Dx()), 2 / float32(part.Dy())}

	row := func(axis lane.Vec, offset float32) mgl32.Vec4 { return mgl32.Vec4{axis.X, axis.Y, axis.Z, offset} }
	z, w := row(lane.Vec{}, c.Near), row(c.Forward, 0)
	if c.Spread == 0 {
		z, w = row(c.Forward.Scale(-1), c.Far).Mul(1/(c.Far-c.Near)), row(lane.Vec{}, 1)
	}
	x := row(c.Right, 0).Mul(p.window[2] / c.Footprint(1)).Add(w.Mul((c.CentreX-p.window[0]-jitter[0])*p.window[2] - 1))
	y := row(c.Down, 0).Mul(p.window[3] / c.Footprint(1)).Add(w.Mul((c.CentreY-p.window[1]-jitter[1])*p.window[3] - 1))
	p.projection[0], p.projection[1], p.projection[2], p.projection[3] = mgl32.Mat4FromRows(x, y, z, w).Cols()
	e.sendPass()
}

func (e *engine) sendPass() {
	s := &e.blocks[passBinding]
	s.words = passLayout().Append(s.words, &e.pass)
	s.send(e)
	e.BindBufferBase(gl.UniformBuffer, passBinding, s.buffer)
}

// addDrawBlock appends to the frame's draw blocks, and returns where in bytes.
func (e *engine) addDrawBlock(block *drawBlock) int {
	s := &e.blocks[drawBinding]
	for 4*len(s.words)%e.blockStep != 0 {
		s.words = append(s.words, 0)
	}
	at := 4 * len(s.words)
	s.words = drawLayout().Append(s.words, block)
	return at
}

func (e *engine) bindDrawBlock(at int) {
	e.BindBufferRange(gl.UniformBuffer, drawBinding, e.blocks[drawBinding].buffer, at, drawLayout().Size)
}

// prepareLights sends the lights and the environment, and works out the variant that they need.
func (e *engine) prepareLights() {
	p, s := &e.plan, &e.blocks[lightsBinding]
	e.pass = passBlock{scene: p.Lighting}
	e.lit = variant{Lights: int32(len(p.Lights)), Key: int32(p.Contact.Key + 1), Surrounded: p.Environment != nil}
	if !e.within(len(p.Lights), e.blockBytes/lightLayout().Size, "lights") {
		return
	}
	for i := range p.Lights {
		l := &p.Lights[i]
		s.words = lightLayout().Append(s.words, &l.Light)
		if i < frame.ShadowedLights {
			e.lit.Placed[i], e.lit.Shadowed[i] = l.Placed, l.Shadowed && l.Views > 0
			e.lit.FirstView[i], e.lit.Views[i] = int32(l.FirstView*min(l.Views, 1)), int32(l.Views)
		}
	}
	if len(p.Lights) > 0 {
		s.send(e)
		e.BindBufferBase(gl.UniformBuffer, lightsBinding, s.buffer)
	}
	if p.Environment != nil {
		e.bindTexture(radianceUnit, gl.Texture2DArray, e.radianceOf(p.Environment))
	}
}
