package opengl

import (
	"context"
	"fmt"
	"image"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// engine draws frames in one context. Pictures are drawn upside down, so that gl_FragCoord,
// the samples' pattern and the rows that are read back all count from the top, as the CPU's do.
type engine struct {
	*gl.Functions
	limits
	plan frame.Plan
	err  error // the frame's first failure

	kept
	bound    bindings
	pass     passBlock
	lit      variant // the frame's lights
	drawings []drawing
	order    []frame.Keyed // the drawings, nearest first
	sorter   frame.Sorter
	scratch  scratch
}

// kept is all that lives in the context. The zero value holds nothing.
type kept struct {
	programs map[variant]uint32
	bare     uint32 // a vertex array with no attributes
	blocks   [gl.Blocks]stream

	store
	shown, casting stream // instances
	shadows
	contact
	blender
	targets
}

// limits are the driver's.
type limits struct {
	textureSide, tileSide int
	bufferTexels          int
	blockBytes, blockStep int
}

// largestTile keeps the samples of a huge picture within a GPU's memory.
const largestTile = 4096

func newEngine(f *gl.Functions) *engine {
	get := func(name uint32) int { return int(f.Integer(name)) }
	var viewport [2]int32
	f.GetIntegerv(gl.MaxViewportDims, &viewport[0])
	side := min(get(gl.MaxTextureSize), int(viewport[0]), int(viewport[1]))
	return &engine{Functions: f, limits: limits{
		textureSide: side, tileSide: min(side, largestTile), bufferTexels: get(gl.MaxTextureBufferSize),
		blockBytes: get(gl.MaxUniformBlockSize), blockStep: get(gl.UniformBufferOffsetAlignment),
	}}
}

func (e *engine) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// within fails the frame unless an amount is within a limit of the driver's.
func (e *engine) within(amount, limit int, what string) bool {
	if amount > limit {
		e.fail(fmt.Errorf("%s: %d is past the OpenGL driver's limit of %d; the CPU renderer has no such limit", what, amount, limit))
	}
	return amount <= limit
}

// draw draws a frame, and calls finish for each tile. If it is to be read, a tile may be drawn in its final form.
func (e *engine) draw(ctx context.Context, s *scene.Scene, size image.Point, o render.Options, read bool, finish func(tile image.Rectangle)) error {
	if e.err = ctx.Err(); e.err == nil {
		e.err = e.plan.Build(s, size, o)
	}
	if e.err != nil {
		return e.err
	}
	defer e.sweepStore()
	e.begin()
	for _, step := range [...]func(){e.prepareLights, e.prepareDrawings, e.prepareBlending, e.drawShadows, e.drawContact} {
		step()
		if e.fail(ctx.Err()); e.err != nil {
			return e.err
		}
	}
	e.prepareTargets(read)
	for y := 0; y < size.Y; y += e.tileSide {
		for x := 0; x < size.X && e.err == nil; x += e.tileSide {
			tile := image.Rect(x, y, min(x+e.tileSide, size.X), min(y+e.tileSide, size.Y))
			e.drawTile(tile)
			if e.fail(ctx.Err()); e.err == nil {
				finish(tile)
			}
		}
	}
	return e.err
}

// begin sets the state that holds for a whole frame.
func (e *engine) begin() {
	if e.programs == nil {
		e.programs, e.bare = map[variant]uint32{}, gl.New(e.GenVertexArrays)
		e.startStore()
	}
	e.bound = bindings{}
	if e.ClipControl != nil {
		e.ClipControl(gl.LowerLeft, gl.ZeroToOne)
	}
	e.Disable(gl.Dither)
	e.DepthFunc(gl.Greater)
}

// forget deletes all that the engine made. It can go on drawing afterwards.
func (e *engine) forget() {
	for _, program := range e.programs {
		e.DeleteProgram(program)
	}
	gl.Delete(e.DeleteVertexArrays, &e.bare)
	for i := range e.blocks {
		e.blocks[i].free(e)
	}
	e.shown.free(e)
	e.casting.free(e)
	e.store.free(e)
	e.shadows.free(e)
	e.contact.free(e)
	e.blender.free(e)
	e.targets.free(e)
	e.kept = kept{}
}

// bindings remembers what the frame has set, since each call into the driver costs about a microsecond.
type bindings struct {
	program, array uint32
	textures       [units]uint32
	front          uint32 // the winding
	culling        bool
	set            bool // culling is known
}

// The texture units. The first are a material's maps.
const (
	atlasUnit = mapCount + iota
	contactDepthsUnit
	contactShadesUnit
	penumbraUnit
	skyUnit
	radianceUnit
	verticesUnit
	instancesUnit
	marksUnit
	drawnUnit
	uploadUnit
	units
)

const _ uint = gl.Units - units // a Painter must restore each one

func (e *engine) bindTexture(unit int, target, texture uint32) {
	if e.bound.textures[unit] != texture {
		e.bound.textures[unit] = texture
		e.ActiveTexture(gl.Texture0 + uint32(unit))
		e.BindTexture(target, texture)
	}
}

// editTexture binds a texture, which it makes if need be, for the calls that change it.
func (e *engine) editTexture(target uint32, texture *uint32) {
	if *texture == 0 {
		*texture = gl.New(e.GenTextures)
	}
	e.ActiveTexture(gl.Texture0 + uploadUnit)
	e.BindTexture(target, *texture)
}

func (e *engine) bindArray(array uint32) {
	if e.bound.array != array {
		e.bound.array = array
		e.BindVertexArray(array)
	}
}

// face says whether back faces are left out, and whether the instances are mirrored.
func (e *engine) face(culling, mirrored bool) {
	front := uint32(gl.CW) // as the picture is upside down
	if mirrored {
		front = gl.CCW
	}
	if front != e.bound.front {
		e.FrontFace(front)
	}
	if culling != e.bound.culling || !e.bound.set {
		e.Switch(gl.CullFace, culling)
	}
	e.bound.front, e.bound.culling, e.bound.set = front, culling, true
}

// cover runs a program once for each pixel of the viewport.
func (e *engine) cover(v variant) {
	e.face(false, false)
	e.bindArray(e.bare)
	if e.use(v) {
		e.DrawArrays(gl.Triangles, 0, 3)
	}
}
