package cpu

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
)

const (
	isMark = 1 << 31 // in a layer's index, which is otherwise a triangle of the tile's packets

	// mostPackets keeps a triangle's number within an item. Beyond a million blended triangles
	// in one tile, those of nearer chunks are blended before the rest are looked at.
	mostPackets = 1 << 16
)

// layers is all that is blended in a tile.
type layers struct {
	list   []frame.Keyed
	sorter frame.Sorter
	marks  raster.Marks
	veil   *raster.Veil
}

// drawLayers blends, from near to far, the tile's sprites, lines and blended triangles into its veil.
func (w *worker) drawLayers(tile int) {
	l := &w.layers
	if l.veil == nil {
		l.veil, l.marks.List = new(raster.Veil), make([]raster.Mark, 64)
	}
	l.veil.Used = false
	for _, at := range w.pass.sheer.of(tile) {
		if w.visitChunk(&w.pass.entries[at], layered); w.packets > mostPackets {
			w.flush()
			w.blendLayers()
		}
	}
	w.flush()
	for run := range w.plan.Runs {
		for _, at := range w.pass.marks[run].of(tile) {
			l.list = append(l.list, frame.NearFirst(w.plan.Marks[at].Middle, int(uint32(at)|isMark)))
		}
	}
	w.blendLayers()
}

// keep takes in n triangles that have just been set up.
func (w *worker) keep(n int32) {
	t, first := &w.tile, w.packets*lane.Count
	for i := first; i < first+n; i++ {
		w.layers.list = append(w.layers.list, frame.NearFirst(t.Packets[i/lane.Count].Middle[i%lane.Count], int(i)))
	}
	w.packets += (n + lane.Count - 1) / lane.Count
	need := int(w.packets) + sparePackets
	t.Packets = slices.Grow(t.Packets, max(need-len(t.Packets), 0))[:max(need, len(t.Packets))]
}

func (w *worker) blendLayers() {
	t, l := &w.tile, &w.layers
	if len(l.list) > 0 && !l.veil.Used {
		l.veil.Used, l.veil.Clear = true, frame.Resized(l.veil.Clear, len(t.Depth))
		raster.Unveil(t, l.veil)
	}
	l.sorter.Sort(l.list)
	for rest := l.list; len(rest) > 0 && !w.stopped(); {
		if uint32(rest[0])&isMark != 0 {
			rest = w.paintMarks(rest)
		} else {
			rest = w.blendTriangles(rest)
		}
	}
	l.list, w.packets = l.list[:0], 0
}

// blendTriangles blends the triangles at the head of a list, and returns the rest.
func (w *worker) blendTriangles(list []frame.Keyed) []frame.Keyed {
	t := &w.tile
	for t.Order = t.Order[:0]; len(list) > 0 && uint32(list[0])&isMark == 0; list = list[1:] {
		t.Order = append(t.Order, int32(list[0]))
	}
	end := int32(len(t.Order))
	for t.Next = 0; t.Next < end; {
		raster.SpreadEach(t, end, false)
		raster.Cover(t, &w.fragments)
		w.shadeFragments(colours)
		raster.Blend(t, &w.fragments, w.layers.veil)
	}
	return list
}

// paintMarks paints some marks of one set from the head of a list, and returns the rest.
func (w *worker) paintMarks(list []frame.Keyed) []frame.Keyed {
	marks := &w.layers.marks
	for marks.N = 0; len(list) > 0 && uint32(list[0])&isMark != 0 && int(marks.N) < len(marks.List); list = list[1:] {
		m := &w.plan.Marks[uint32(list[0])&^isMark]
		if marks.N > 0 && m.Set != marks.List[0].Set {
			break
		}
		marks.List[marks.N] = *m
		marks.N++
	}
	if set := &w.plan.Sets[marks.List[0].Set]; set.Sprites != nil {
		raster.PaintSprites(&w.tile, w.layers.veil, marks, &set.Look)
	} else {
		raster.PaintLines(&w.tile, w.layers.veil, marks)
	}
	return list
}
