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
	if s.blank(tile) {
		b := &s.surfaces.backdrop
		pixel := raster.Encode(b.Colour.RGB(), b.Colour.A, b.Opaque)
		row := w.output.Pixels[:raster.TileWidth]
		for x := range row {
			row[x] = pixel
		}
		for y := range t.Height {
			w.writeRow(y, row)
		}
		return
	}
	w.rasterise(s.pass.solid.of(tile))
	w.drawLayers(tile)

	f.MergeScale, f.MergeBias = steepest*c.Spread, steepest*c.Pixel/(c.Far-c.Near)
	if s.plan.Shading == render.Flat || render.Mode(s.plan.Lighting.Explainer.Mode) == render.Corners {
		f.MergeScale, f.MergeBias = 0, 0
	}
	const stripRows = raster.StripPixels / raster.TileWidth
	for top, block := int32(0), int32(0); top < t.Height; top, block = top+stripRows, block+raster.StripBlocks {
		raster.Collect(t, f, block)
		w.shadeFragments((*worker).colour)
		raster.Resolve(t, f, w.layers.veil, &s.surfaces.backdrop, &w.output, block)
		for y := range min(stripRows, t.Height-top) {
			w.writeRow(top+y, w.output.Pixels[y*raster.TileWidth:])
		}
	}
}

// blank reports whether a tile shows nothing but a plain backdrop.
func (s *state) blank(tile int) bool {
	for run := range s.plan.Runs {
		if len(s.pass.marks[run].of(tile)) > 0 {
			return false
		}
	}
	return len(s.pass.solid.of(tile)) == 0 && len(s.pass.sheer.of(tile)) == 0 && !s.surfaces.backdrop.Pictured
}

func (w *worker) writeRow(y int32, pixels []uint32) {
	t, dst := &w.tile, w.dst
	copy(dst.Pix[int(t.Y+y)*dst.Stride+4*int(t.X):], frame.Recast[byte](pixels[:t.Width]))
}
