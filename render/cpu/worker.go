package cpu

import (
	"unsafe"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// worker draws one tile at a time. It writes nothing else but that tile's part of a picture.
type worker struct {
	tile  raster.Tile
	_     [(64 - unsafe.Sizeof(raster.Tile{})%64) % 64]byte // keeps the batch on cache lines
	batch fragment.Batch

	*state
	group     *fragment.Group
	first     int32 // the batch's place in the group
	fragments raster.Fragments
	visits    []raster.Visit
	spare     []int32 // for renumbering visits

	queued  handling // of the triangles in the queue
	packets int32    // in use by blended triangles
	large   [sparePackets * lane.Count]frame.Keyed
	layers  layers
	output  raster.Output
	patch   [raster.PatchPixels]uint32 // the output, where the picture ends inside a patch

	outlines fragment.Outlines
	rows     contactRows
	area     fragment.Area
	clear    bool // nothing darkens the patch that is being shaded
}

func newWorker(s *state) *worker {
	const most = raster.FirstSlot + (raster.MaxItems+1)*lane.Count
	w := &worker{state: s, visits: make([]raster.Visit, 1, 1024)}
	w.fragments = raster.Fragments{
		ID: make([]uint32, most), Where: make([]int32, most), Colours: make([]shade.Colour, most), Draws: make([]int32, most),
		PickedID: make([]uint32, most), PickedWhere: make([]int32, most),
		Slots: make([]int32, 16*raster.PatchPixels), Stamps: make([]int32, most),
	}
	w.batch.Results, w.group = w.fragments.Colours, new(fragment.Group)
	w.tile.Packets, w.tile.Order = make([]raster.Packet, sparePackets), make([]int32, 0, sparePackets*lane.Count)
	return w
}

func (w *worker) setSamples(samples int32) {
	t, p := &w.tile, &w.tile.Pattern
	p.Samples, p.First, p.Last = samples, 15, 0
	for s, place := range frame.Patterns[samples] {
		p.First, p.Last = min(p.First, place[0], place[1]), max(p.Last, place[0], place[1])
		for i := range int32(lane.Count) {
			x, y := i&3*16+place[0], i>>2*16+place[1]
			p.At[s][i], p.X[s][i], p.Y[s][i] = x|y<<16, float32(x)/16, float32(y)/16
		}
	}
	n := int(samples) * raster.TilePixels
	t.Depth, t.ID = frame.Resized(t.Depth, n), frame.Resized(t.ID, n)
}

// moveTo turns the worker to a tile of the pass.
func (w *worker) moveTo(tile int) {
	t, p := &w.tile, &w.pass
	if t.Samples != p.samples {
		w.setSamples(p.samples)
	}
	t.X, t.Y = int32(tile%p.across*raster.TileWidth), int32(tile/p.across*raster.TileHeight)
	t.Width, t.Height = min(int32(p.Width)-t.X, raster.TileWidth), min(int32(p.Height)-t.Y, raster.TileHeight)
	t.Camera, t.Bits, t.Floor = p.Camera, p.bits, p.Floor()
	subpixels := float32(int32(1) << p.bits)
	t.Left, t.Top = t.X<<p.bits-int32(p.Camera.CentreX*subpixels), t.Y<<p.bits-int32(p.Camera.CentreY*subpixels)

	b := &w.batch
	b.Camera, b.X, b.Y = p.Camera, float32(t.X+raster.TileWidth/2), float32(t.Y+raster.TileHeight/2)
	b.Placements, b.Shifts = w.surfaces.placements, w.surfaces.shifts
	g := w.group
	g.X, g.Y, g.Subpixels, g.Views = (b.X-p.Camera.CentreX)*subpixels, (b.Y-p.Camera.CentreY)*subpixels, subpixels, p.placed
}
