package cpu

import (
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/render"
)

// steepest is the slope, from facing the camera, up to which a surface's samples in a pixel are shaded as one.
const steepest = 6

func (s *state) drawPicture() {
	s.begin(s.plan.View(), forPicture, s.plan.Samples)
	s.pass.marks = append(s.pass.marks, make([]bins, max(len(s.plan.Runs)-len(s.pass.marks), 0))...)
	s.plan.Crew.Run(len(s.plan.Runs), s.jobs.binMarks)
	s.plan.Crew.Run(s.pass.tiles(), s.jobs.picture)
}

func (s *state) pictureTile(i, tile int) {
	if s.stopped() {
		return
	}
	w := s.worker(i)
	w.moveTo(tile)
	t, f, c := &w.tile, &w.fragments, &s.pass.Camera
	if w.blank(tile) {
		b := &s.surfaces.backdrop
		pixel := raster.Encode(b.Colour.RGB(), b.Colour.A, b.Opaque)
		row := w.patch[:t.Width]
		for x := range row {
			row[x] = pixel
		}
		for y := range t.Height {
			copy(w.from(0, y), frame.Recast[byte](row))
		}
		return
	}
	w.rasterise(s.pass.solid.of(tile))
	w.drawLayers(tile)

	f.MergeScale, f.MergeBias = steepest*c.Spread, steepest*c.Pixel/(c.Far-c.Near)
	if mode := render.Mode(s.plan.Lighting.Explainer.Mode); s.plan.Shading == render.Flat || mode == render.Corners || mode == render.Zebra {
		f.MergeScale, f.MergeBias = 0, 0
	}
	for y := int32(0); y < t.Height; y += raster.PatchSide {
		for x := int32(0); x < t.Width; x += raster.PatchSide {
			w.finishPatch(x, y)
		}
	}
}

// finishPatch shades a patch of the tile, and writes its pixels.
func (w *worker) finishPatch(x, y int32) {
	t, block := &w.tile, y/4*raster.BlocksAcross+x/4
	width, height := min(t.Width-x, raster.PatchSide), min(t.Height-y, raster.PatchSide)
	whole := width*height == raster.PatchPixels && w.dst.Stride%4 == 0
	if w.output = (raster.Output{Pixels: w.patch[:], Stride: raster.PatchSide}); whole {
		w.output = raster.Output{Pixels: frame.Recast[uint32](w.from(x, y)), Stride: int32(w.dst.Stride / 4)}
	}
	raster.Expect(&w.output)
	w.clear = w.undarkened(x, y, width, height)
	raster.Collect(t, &w.fragments, block)
	w.shadeFragments(colours)
	raster.Resolve(t, &w.fragments, w.layers.veil, &w.surfaces.backdrop, &w.output, block)
	for row := int32(0); row < height && !whole; row++ {
		copy(w.from(x, y+row), frame.Recast[byte](w.patch[row*raster.PatchSide:][:width]))
	}
}

// blank reports whether a tile shows nothing but a plain backdrop.
func (w *worker) blank(tile int) bool {
	p := &w.pass
	for run := range w.plan.Runs {
		if len(p.marks[run].of(tile)) > 0 {
			return false
		}
	}
	if len(p.sheer.of(tile)) > 0 || w.surfaces.backdrop.Pictured {
		return false
	}
	for _, at := range p.solid.of(tile) {
		if !w.surfaceOf(&p.entries[at]).vanishes {
			return false
		}
	}
	return len(p.solid.of(tile)) == 0 || w.undarkened(0, 0, w.tile.Width, w.tile.Height)
}

// from returns the picture from a pixel of the tile on.
func (w *worker) from(x, y int32) []byte {
	return w.dst.Pix[int(w.tile.Y+y)*w.dst.Stride+4*int(w.tile.X+x):]
}
