package opengl

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// contact holds the passes that find the darkening where things touch, and the key light's soft shadow.
type contact struct {
	depths target
	shades [2]target

	heights     target // the ground's two views, one below the other
	heightBits  []uint32
	ground      frame.Ground
	sky         uint32 // the texture of ground.Open
	groundStamp uint64 // of the plan that sky shows, or 0
}

func (c *contact) free(e *engine) {
	for _, t := range [...]*target{&c.depths, &c.shades[0], &c.shades[1], &c.heights} {
		t.free(e)
	}
	gl.Delete(e.DeleteTextures, &c.sky)
}

func (e *engine) drawContact() {
	c := &e.plan.Contact
	size := whole(&c.View).Size()
	if !c.Present || !e.within(max(size.X, size.Y), e.textureSide, "pixels along the picture of contact shadows") {
		return
	}
	if c.Ground.Present {
		if c.Ground.Stamp != e.groundStamp {
			e.drawGround()
		}
		e.bindTexture(skyUnit, gl.Texture2D, e.sky)
	}
	e.pass.contact = shade.Contact{View: distances(&c.View), Scale: c.Scale, Ground: c.Ground.Ground}
	e.pass.taps = c.Taps
	e.into(&e.depths, format{size: size, depth: true})
	e.look(&c.View, whole(&c.View), image.Point{}, mgl32.Vec2{})
	e.clearDepth(c.View.Floor())
	e.BindBuffer(gl.ArrayBuffer, e.shown.buffer)
	for _, key := range e.order {
		if d := &e.drawings[key.Index()]; d.Touches {
			e.drawWhole(d, d.depthOnly(&c.View.Camera), d.shown, !d.TwoSided)
		}
	}
	e.bindTexture(contactDepthsUnit, gl.Texture2D, e.depths.depth)
	along := variant{vertex: "cover.vert", fragment: "blur.frag"}
	down := along
	down.Down = true
	for i, v := range [...]variant{e.keyed("probe.frag"), along, down} {
		e.into(&e.shades[i%2], format{size: size, colour: gl.RGBA32F})
		e.cover(v)
		e.bindTexture(contactShadesUnit, gl.Texture2D, e.shades[i%2].colour)
	}
}

// drawGround finds how much sky the ground sees, from the heights of what stands over it.
func (e *engine) drawGround() {
	const side, cells = shade.GroundSide, shade.GroundSide * shade.GroundSide
	plan := &e.plan.Contact.Ground
	e.groundStamp = 0
	e.into(&e.heights, format{size: image.Pt(side, 2*side), depth: true})
	e.clearDepth(0)
	e.drawCasters(plan.Views[:], func(n int) image.Point { return image.Pt(0, n*side) })
	if e.err != nil {
		return
	}
	e.heightBits = frame.Resized(e.heightBits, 2*cells)
	e.ReadPixels(0, 0, side, 2*side, gl.DepthComponent, gl.Float, gl.Pointer(e.heightBits))
	var views [2]shade.Distances
	for n := range views {
		views[n] = shade.Distances{Stride: side, Bits: e.heightBits[n*cells:][:cells]}
		for i, depth := range views[n].Bits {
			if views[n].Bits[i] = lane.Bits(shade.Nowhere); depth != 0 {
				views[n].Bits[i] = lane.Bits(plan.Views[n].Camera.Distance(lane.FromBits(depth)))
			}
		}
	}
	e.ground.Build(&e.plan, &views)
	e.editTexture(gl.Texture2D, &e.sky)
	e.TexImage2D(gl.Texture2D, 0, gl.R32F, side, side, 0, gl.Red, gl.Float, gl.Pointer(e.ground.Open))
	e.setSampling(gl.Texture2D, gl.Linear, gl.Linear, scene.Clamp, scene.Clamp)
	e.groundStamp = plan.Stamp
}
