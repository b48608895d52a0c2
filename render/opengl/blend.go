package opengl

import (
	"math"
	"slices"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// blender sorts all the blended triangles, sprites and lines of a frame into one list of indices.
type blender struct {
	layers     []drawing // a set of marks has one too, with no Draw
	primitives []primitive
	keys       []frame.Keyed
	projected  []lane.Vec // a mesh's vertices, as x, y and distance
	batcher    batcher

	elements, marks stream
	array           uint32
}

// primitive is a triangle, or a mark, whose first index is its number.
type primitive struct {
	indices [3]uint32
	layer   int32
	box     box
}

func (b *blender) free(e *engine) {
	b.elements.free(e)
	b.marks.free(e)
	gl.Delete(e.DeleteVertexArrays, &b.array)
}

// prepareBlending sorts what is blended and sends it, and then the draw blocks, which are complete.
func (e *engine) prepareBlending() {
	b := &e.blender
	clear(b.layers)
	b.layers, b.primitives, b.keys = b.layers[:0], b.primitives[:0], b.keys[:0]
	b.batcher.start(e.plan.Width, e.plan.Height)
	e.addMarks()
	for _, key := range e.order {
		if d := &e.drawings[key.Index()]; d.Alpha == scene.Blend {
			e.addTriangles(d)
		}
	}
	e.blocks[drawBinding].send(e)
	if len(b.primitives) == 0 {
		return
	}
	e.sorter.Sort(b.keys)
	slices.Reverse(b.keys)
	b.listIndices()
	b.elements.send(e)
	if b.array == 0 {
		b.array = gl.New(e.GenVertexArrays)
		e.bindArray(b.array)
		e.BindBuffer(gl.ElementArrayBuffer, b.elements.buffer)
	}
}

func (b *blender) add(p primitive, depth float32) {
	b.keys, b.primitives = append(b.keys, frame.NearFirst(depth, len(b.keys))), append(b.primitives, p)
}

func (e *engine) addMarks() {
	b, p := &e.blender, &e.plan
	const markSize = 4 // vectors
	if len(p.Sets) == 0 || !e.within(len(p.Marks), e.bufferTexels/markSize, "sprites and lines") {
		return
	}
	for i := range p.Sets {
		set := &p.Sets[i]
		layer := drawing{variant: variant{vertex: "marks.vert", fragment: "marks.frag", Lines: set.Lines != nil}}
		if t := set.Material.ColourMap.Texture; set.Sprites != nil && frame.HasPicture(t) {
			layer.maps[colourMap], layer.variant.Maps[colourMap], layer.variant.Uvs = e.textureOf(t, true), 1, true
		}
		e.scratch.block = drawBlock{cells: float32(set.Look.Cells)}
		layer.block = e.addDrawBlock(&e.scratch.block)
		b.layers = append(b.layers, layer)
	}
	if b.marks.buffer == 0 {
		b.marks.buffer = gl.New(e.GenBuffers)
	}
	shown := 0
	for i := range p.Runs {
		shown += p.Runs[i].Count
	}
	e.BindBuffer(gl.ArrayBuffer, b.marks.buffer)
	e.BufferData(gl.ArrayBuffer, shown*markSize*vector, nil, gl.StreamDraw)
	for i := range p.Runs {
		marks := p.Marks[p.Runs[i].First:][:p.Runs[i].Count]
		e.BufferSubData(gl.ArrayBuffer, len(b.primitives)*markSize*vector, len(marks)*markSize*vector, gl.Pointer(marks))
		for k := range marks {
			b.addMark(&marks[k])
		}
	}
}

func (b *blender) addMark(m *raster.Mark) {
	covered := b.batcher.box(m.Min&0xffff, m.Min>>16, m.Max&0xffff, m.Max>>16)
	b.add(primitive{[3]uint32{uint32(len(b.primitives))}, m.Set, covered}, m.Middle)
}

func (e *engine) addTriangles(d *drawing) {
	b, c, m := &e.blender, &e.plan.Lighting.Camera, d.Mesh
	count := d.shown.plain + d.shown.mirrored
	if !e.within(len(m.Positions), e.bufferTexels/int(d.geometry.size), "vertices in a blended mesh") ||
		!e.within(d.shown.first+count, e.bufferTexels/instanceSize, "instances") ||
		!e.within(count*len(m.Positions), math.MaxInt32, "vertices in the instances of a blended mesh") {
		return
	}
	layer := int32(len(b.layers))
	b.layers, b.projected = append(b.layers, *d), frame.Resized(b.projected, len(m.Positions))
	right, bottom := float32(e.plan.Width-1), float32(e.plan.Height-1)
	for n := range count {
		world := (*frame.Affine)(frame.Recast[raster.Row](e.shown.sent[(d.shown.first+n)*instanceSize*4:]))
		for i, position := range m.Positions {
			p := &b.projected[i]
			p.X, p.Y, p.Z = c.Project(world.Point(lane.V(position)))
		}
		base := uint32(n * len(m.Positions))
		for t := range m.Triangles() {
			i, j, k := m.Indices[3*t], m.Indices[3*t+1], m.Indices[3*t+2]
			if n >= d.shown.plain {
				j, k = k, j
			}
			p, q, r := b.projected[i], b.projected[j], b.projected[k]
			x0, y0, x1, y1 := float32(0), float32(0), right, bottom
			if least(p.Z, q.Z, r.Z) > c.Near {
				x0, y0 = lane.Max(least(p.X, q.X, r.X)-0.5, 0), lane.Max(least(p.Y, q.Y, r.Y)-0.5, 0)
				x1, y1 = lane.Min(most(p.X, q.X, r.X)+0.5, right), lane.Min(most(p.Y, q.Y, r.Y)+0.5, bottom)
				if x0 > x1+1 || y0 > y1+1 || !d.TwoSided && (q.X-p.X)*(r.Y-p.Y) > (q.Y-p.Y)*(r.X-p.X) {
					continue
				}
			} else if !(most(p.Z, q.Z, r.Z) > c.Near) {
				continue
			}
			depth := c.Depth(lane.Max((p.Z+q.Z+r.Z)*(1.0/3), c.Near))
			b.add(primitive{[3]uint32{base + i, base + j, base + k}, layer, b.batcher.box(int32(x0), int32(y0), int32(x1), int32(y1))}, depth)
		}
	}
}

func least(a, b, c float32) float32 { return lane.Min(a, lane.Min(b, c)) }
func most(a, b, c float32) float32  { return lane.Max(a, lane.Max(b, c)) }

// listIndices puts the sorted primitives into batches, and writes each batch's indices.
func (b *blender) listIndices() {
	batches := b.batcher.group(b.keys, b.primitives, len(b.layers))
	total := 0
	for i := range batches {
		batch := &batches[i]
		if batch.count *= 3; b.layers[batch.layer].Draw == nil {
			batch.count *= 2
		}
		batch.end, total = total, total+batch.count
	}
	indices := frame.Resized(b.elements.words, total)
	for _, key := range b.keys {
		p, batch := &b.primitives[key.Index()], &batches[key>>32]
		if b.layers[p.layer].Draw != nil {
			*(*[3]uint32)(indices[batch.end:]) = p.indices
			batch.end += 3
		} else {
			i := 4 * p.indices[0]
			*(*[6]uint32)(indices[batch.end:]) = [...]uint32{i, i + 1, i + 2, i + 1, i + 3, i + 2}
			batch.end += 6
		}
	}
	b.elements.words = indices
}

func (e *engine) drawBlended() {
	b := &e.blender
	if len(b.primitives) == 0 {
		return
	}
	e.bindArray(b.array)
	e.SwitchBlend(true)
	e.BlendFuncSeparate(gl.One, gl.OneMinusSrcAlpha, gl.One, gl.OneMinusSrcAlpha)
	e.DepthMask(false)
	for _, batch := range b.batcher.batches {
		layer := &b.layers[batch.layer]
		if layer.Draw == nil {
			e.bindBuffer(marksUnit, &b.marks.texture, gl.RGBA32I, b.marks.buffer)
		} else {
			e.bindBuffer(instancesUnit, &e.shown.texture, gl.RGBA32F, e.shown.buffer)
		}
		e.face(layer.Draw != nil && !layer.TwoSided, false)
		if e.wear(layer, &layer.variant) {
			e.DrawElements(gl.Triangles, int32(batch.count), gl.UnsignedInt, 4*(batch.end-batch.count))
		}
	}
	e.DepthMask(true)
	e.SwitchBlend(false)
}
