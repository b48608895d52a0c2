package cpu

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/scene"
)

// handling is what happens to triangles once they are set up.
type handling uint8

const (
	stamped handling = iota // into the tile
	cutOut                  // likewise, but for their holes
	layered                 // kept to be sorted and blended
)

// rasterise finds what each sample of the tile sees, of all that is not blended.
func (w *worker) rasterise(entries []int32) {
	raster.Erase(&w.tile)
	w.visits, w.packets = w.visits[:1], 0
	for n, at := range entries {
		e, how := &w.pass.entries[at], stamped
		if w.surfaceOf(e).Alpha != scene.Opaque {
			how = cutOut
		}
		if w.visitChunk(e, how); n%256 == 255 && w.stopped() {
			break
		}
	}
	w.flush()
}

// hidden reports whether the tile hides all of rect up to a depth.
func (w *worker) hidden(rect int32, nearest float32) bool {
	raster.Peek(&w.tile, rect, nearest)
	return !w.tile.Found
}

func (w *worker) visitChunk(e *entry, how handling) {
	t := &w.tile
	if w.hidden(raster.Rect(max(int32(e.left)-t.X, 0), max(int32(e.top)-t.Y, 0),
		min(int32(e.right)-t.X, t.Width-1), min(int32(e.bottom)-t.Y, t.Height-1)), e.nearest) {
		return
	}
	if how != w.queued {
		w.flush()
		w.queued = how
	}
	draw, placed := w.plan.Instances[e.instance].Draw, &w.pass.placed[e.instance]
	g := w.surfaces.list[draw].geometry
	raster.CullClusters(t, placed, &g.Geometry, g.chunks[e.chunk].first, g.chunks[e.chunk].n)
	if len(w.visits)+int(t.Seen.N) > raster.MaxVisits {
		w.makeRoom()
	}
	for k := range t.Seen.N {
		if w.hidden(t.Seen.Rect[k], t.Seen.Nearest[k]) {
			continue
		}
		first, count, before := t.Seen.First[k], t.Seen.Count[k], t.Queue.N
		id := uint32(e.instance)*37<<raster.SurfaceShift | uint32(len(w.visits))<<raster.VisitShift
		w.visits = append(w.visits, raster.Visit{Instance: e.instance, First: first, Draw: draw})
		if g.Balls != nil {
			raster.StampBalls(t, placed, &g.Geometry, first, count, id)
			continue
		}
		raster.Project(t, placed, &g.Geometry, first, count, id)
		switch {
		case t.Large.N > 0:
			w.drawLarge(placed.Front)
		case t.Queue.N == before:
			w.visits = w.visits[:len(w.visits)-1]
		}
		if t.Queue.N >= raster.QueueSize {
			w.flush()
		}
	}
}

// flush empties the queue of small triangles.
func (w *worker) flush() {
	t := &w.tile
	n := t.Queue.N
	if n == 0 {
		return
	}
	raster.SetUp(t, w.packets, w.queued != stamped)
	t.Queue.N = 0
	if w.queued == layered {
		w.keep(n)
		return
	}
	end := (n + lane.Count - 1) / lane.Count
	for t.Next = 0; t.Next < end; {
		raster.SpreadSmall(t, end)
		if w.queued == stamped {
			raster.StampSmall(t)
		} else {
			w.stampCutOuts()
		}
	}
}

// drawLarge draws the triangles that were not small.
func (w *worker) drawLarge(front int32) {
	t := &w.tile
	n := setUpLarge(t, t.Packets[w.packets:], front)
	if w.queued == layered {
		w.keep(n)
		return
	}
	// From near to far, so that what one hides of the next is not drawn.
	order := w.large[:n]
	for i := range order {
		order[i] = frame.NearFirst(t.Packets[int(w.packets)+i/lane.Count].Middle[i%lane.Count], i)
	}
	slices.Sort(order)
	t.Order = t.Order[:n]
	for i, k := range order {
		t.Order[i] = int32(k.Index())
	}
	for t.Next = 0; t.Next < n; {
		raster.SpreadEach(t, n, w.queued == stamped)
		if w.queued == stamped {
			raster.StampWide(t)
		} else {
			w.stampCutOuts()
		}
	}
}

func (w *worker) stampCutOuts() {
	raster.Cover(&w.tile, &w.fragments)
	w.shadeFragments(holes)
	raster.CutOut(&w.tile, &w.fragments)
}

// makeRoom drops the visits that no sample sees. A tile has fewer samples than there are numbers for visits.
func (w *worker) makeRoom() {
	if w.flush(); w.queued == layered {
		w.blendLayers()
	}
	w.spare = frame.Resized(w.spare, len(w.visits))
	clear(w.spare)
	for _, id := range w.tile.ID {
		w.spare[raster.VisitOf(id)] = 1
	}
	kept := int32(1)
	for old := 1; old < len(w.visits); old++ {
		if w.spare[old] != 0 {
			w.visits[kept], w.spare[old] = w.visits[old], kept-int32(old)
			kept++
		}
	}
	w.visits, w.spare[0] = w.visits[:kept], 0
	for i, id := range w.tile.ID {
		w.tile.ID[i] += uint32(w.spare[raster.VisitOf(id)]) << raster.VisitShift
	}
}
