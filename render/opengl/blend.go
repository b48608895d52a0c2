package opengl

import (
	"math"
	"slices"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// blender sorts all the blended triangles, sprites and lines of a frame into one list of indices.
type blender struct {
	layers     []drawing // a set of marks has one too, with no Draw
	primitives []primitive
	keys       []frame.Keyed
	starts     []int // the first primitive of each run of marks
	grid       grid
	slicer     slicer
	batchers   []batcher // one for each worker

	elements, marks spool
	array           uint32
}

// primitive is a triangle or a mark. Marks come first, in the order of their buffer, and need no indices.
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
	b.layers, b.primitives, b.keys, b.starts = b.layers[:0], b.primitives[:0], b.keys[:0], b.starts[:0]
	b.grid = gridFor(e.plan.Width, e.plan.Height)
	e.addMarks()
	for _, key := range e.order {
		if d := &e.drawings[key.Index()]; d.Alpha == scene.Blend {
			e.addTriangles(d)
		}
	}
	e.blocks[drawBinding].send(e)
	if len(b.keys) == 0 || e.err != nil {
		return
	}
	crew, room := &e.plan.Crew, 3 // indices for each primitive
	if len(b.starts) > 0 {
		room = 6
	}
	b.slicer.slice(crew, b.keys)
	b.batchers = frame.Resized(b.batchers, crew.Size())
	refill(e, &b.elements, room*len(b.slicer.keys), func(indices []uint32) {
		crew.Run(len(b.slicer.slabs), func(worker, i int) {
			s := &b.slicer.slabs[i]
			s.batches = b.batchers[worker].group(s.batches[:0], b.slicer.keys[s.first:s.end], b.primitives)
			b.listIndices(s, indices, room*s.first)
		})
	})
	if b.array == 0 {
		b.array = gl.New(e.GenVertexArrays)
		e.bindArray(b.array)
		e.BindBuffer(gl.ElementArrayBuffer, b.elements.buffer)
	}
}

// grow makes room for more primitives, and returns the number of the first.
func (b *blender) grow(more int) int {
	n := len(b.keys)
	b.keys, b.primitives = slices.Grow(b.keys, more)[:n+more], slices.Grow(b.primitives, more)[:n+more]
	return n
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
	for i := range p.Runs {
		b.starts = append(b.starts, b.grow(p.Runs[i].Count))
	}
	refill(e, &b.marks, len(b.keys), func(sent []raster.Mark) {
		p.Crew.Run(len(p.Runs), func(_, i int) {
			marks := p.Marks[p.Runs[i].First:][:p.Runs[i].Count]
			copy(sent[b.starts[i]:], marks)
			for k := range marks {
				m, n := &marks[k], b.starts[i]+k
				b.primitives[n] = primitive{layer: m.Set, box: b.grid.box(m.Min&0xffff, m.Min>>16, m.Max&0xffff, m.Max>>16)}
				b.keys[n] = frame.NearFirst(m.Middle, n)
			}
		})
	})
}

func (e *engine) addTriangles(d *drawing) {
	b, m, instances := &e.blender, d.Mesh, d.shown.plain+d.shown.mirrored
	if !e.within(len(m.Positions), e.bufferTexels/int(d.geometry.size), "vertices in a blended mesh") ||
		!e.within(d.shown.first+instances, e.bufferTexels/instanceSize, "instances") ||
		!e.within(instances*len(m.Positions), math.MaxInt32, "vertices in the instances of a blended mesh") ||
		!e.within(len(b.keys)+instances*m.Triangles(), math.MaxInt32/6, "blended triangles") {
		return
	}
	const atOnce = 4096
	layer, count := int32(len(b.layers)), instances*m.Triangles()
	first := b.grow(count)
	b.layers = append(b.layers, *d)
	e.plan.Crew.Run(spread.Pieces(count, atOnce), func(_, piece int) {
		for from, to := spread.Piece(piece, count, atOnce); from < to; {
			instance, triangle := from/m.Triangles(), from%m.Triangles()
			n := min(to-from, m.Triangles()-triangle)
			e.projectTriangles(layer, instance, m.Indices[3*triangle:][:3*n], first+from)
			from += n
		}
	})
}

// projectTriangles fills in the primitives from a number on, for some triangles of one instance.
func (e *engine) projectTriangles(layer int32, instance int, indices []uint32, n int) {
	b, c, d := &e.blender, &e.plan.Lighting.Camera, &e.layers[layer]
	world := (*frame.Affine)(frame.Recast[raster.Row](e.shown.sent[(d.shown.first+instance)*instanceSize*4:]))
	view := frame.Affine{world.Along(c.Right, c.Eye), world.Along(c.Down, c.Eye), world.Along(c.Forward, c.Eye)}
	base, right, bottom := uint32(instance*len(d.Mesh.Positions)), float32(e.plan.Width), float32(e.plan.Height)
	for ; len(indices) > 0; indices, n = indices[3:], n+1 {
		corners := [3]uint32(indices)
		if instance >= d.shown.plain {
			corners[1], corners[2] = corners[2], corners[1]
		}
		var x, y, z [3]float32
		for k, index := range corners {
			p := lane.V(d.Mesh.Positions[index])
			z[k] = view[2].Apply(p)
			scale := 1 / c.Footprint(z[k])
			x[k], y[k], corners[k] = c.CentreX+view[0].Apply(p)*scale, c.CentreY+view[1].Apply(p)*scale, base+index
		}
		x0, y0, x1, y1, shows := float32(0), float32(0), right, bottom, max(z[0], z[1], z[2]) > c.Near
		if min(z[0], z[1], z[2]) > c.Near {
			x0, y0 = max(min(x[0], x[1], x[2])-0.5, 0), max(min(y[0], y[1], y[2])-0.5, 0)
			x1, y1 = min(max(x[0], x[1], x[2])+0.5, right), min(max(y[0], y[1], y[2])+0.5, bottom)
			shows = x0 < x1 && y0 < y1 && (d.TwoSided || (x[1]-x[0])*(y[2]-y[0]) <= (y[1]-y[0])*(x[2]-x[0]))
		}
		if b.keys[n] = absent; shows {
			b.primitives[n] = primitive{corners, layer, b.grid.box(int32(x0), int32(y0), int32(x1), int32(y1))}
			b.keys[n] = frame.NearFirst(c.Depth(lane.Max((z[0]+z[1]+z[2])*(1.0/3), c.Near)), n)
		}
	}
}

// listIndices writes the indices of a slab's batches, from a place on.
func (b *blender) listIndices(s *slab, indices []uint32, at int) {
	for i := range s.batches {
		batch := &s.batches[i]
		if batch.count *= 3; b.layers[batch.layer].Draw == nil {
			batch.count *= 2
		}
		batch.end, at = at, at+batch.count
	}
	for _, key := range b.slicer.keys[s.first:s.end] {
		if batch := &s.batches[key>>32]; b.layers[batch.layer].Draw != nil {
			*(*[3]uint32)(indices[batch.end:]) = b.primitives[key.Index()].indices
			batch.end += 3
		} else {
			i := 4 * uint32(key.Index())
			*(*[6]uint32)(indices[batch.end:]) = [...]uint32{i, i + 1, i + 2, i + 1, i + 3, i + 2}
			batch.end += 6
		}
	}
}

func (e *engine) drawBlended() {
	b := &e.blender
	if len(b.keys) == 0 {
		return
	}
	e.bindArray(b.array)
	e.SwitchBlend(true)
	e.BlendFuncSeparate(gl.One, gl.OneMinusSrcAlpha, gl.One, gl.OneMinusSrcAlpha)
	e.DepthMask(false)
	for _, s := range b.slicer.slabs {
		for _, batch := range s.batches {
			e.drawBatch(batch)
		}
	}
	e.DepthMask(true)
	e.SwitchBlend(false)
}

func (e *engine) drawBatch(b batch) {
	layer := &e.layers[b.layer]
	if layer.Draw == nil {
		e.bindBuffer(marksUnit, &e.marks.texture, gl.RGBA32I, e.marks.buffer)
	} else {
		e.bindBuffer(instancesUnit, &e.shown.texture, gl.RGBA32F, e.shown.buffer)
	}
	e.face(layer.Draw != nil && !layer.TwoSided, false)
	if e.wear(layer, &layer.variant) {
		e.DrawElements(gl.Triangles, int32(b.count), gl.UnsignedInt, 4*(b.end-b.count))
	}
}
