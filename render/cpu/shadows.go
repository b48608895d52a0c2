package cpu

import (
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// shadows keeps the lights' maps while the lights and the casters stand still.
type shadows struct {
	maps     []shade.Distances
	penumbra frame.Penumbra
	stamp    uint64
	target   *shade.Distances // of the depth pass that is running
}

func (s *state) drawShadows() {
	plan, sh := &s.plan, &s.shadows
	if len(plan.Shadows) == 0 || plan.ShadowStamp == sh.stamp {
		return
	}
	sh.maps = append(sh.maps, make([]shade.Distances, max(len(plan.Shadows)-len(sh.maps), 0))...)
	for i, view := range plan.Shadows {
		s.drawDistances(&sh.maps[i], view, forShadow, 0)
	}
	if plan.Contact.Key >= 0 {
		view := plan.Lights[plan.Contact.Key].FirstView
		sh.target = &sh.maps[view]
		sh.penumbra.Start(plan)
		plan.Crew.Run(spread.Pieces(plan.Shadows[view].Height-1, frame.Cell(&plan.Shadows[view])), s.jobs.outlines)
		sh.penumbra.Finish()
	}
	if sh.stamp = plan.ShadowStamp; s.stopped() {
		sh.stamp = 0
	}
}

// drawDistances runs a pass that finds only the distance at each pixel. At least margin pixels after each row are Nowhere.
func (s *state) drawDistances(d *shade.Distances, view frame.View, why purpose, margin int) {
	s.begin(view, why, 1)
	stride := s.pass.across*raster.TileWidth + (spread.Pieces(margin, lane.Count)|1)*lane.Count // odd, to keep a column off one set of the cache
	*d = shade.Distances{
		Camera: view.Camera, Width: float32(view.Width), Height: float32(view.Height), Stride: int32(stride),
		Bits: frame.Resized(d.Bits, stride*s.pass.down*raster.TileHeight),
	}
	s.shadows.target = d
	s.plan.Crew.Run(s.pass.tiles(), s.jobs.depth)
}

func (s *state) depthTile(worker, tile int) {
	if s.stopped() {
		return
	}
	w := s.worker(worker)
	w.moveTo(tile)
	w.rasterise(s.pass.solid.of(tile))
	d, t := s.shadows.target, &w.tile
	raster.StoreDistances(t, d)
	for y := t.Y; y < t.Y+t.Height && tile%s.pass.across == s.pass.across-1; y++ {
		for at := y*d.Stride + t.X + raster.TileWidth; at < (y+1)*d.Stride; at++ {
			d.Bits[at] = lane.Bits(shade.Nowhere)
		}
	}
}

// findOutlines fills a row of the penumbra's cells.
func (s *state) findOutlines(worker, row int) {
	o, m := &s.worker(worker).outlines, s.shadows.target
	width, height := int(m.Width), int(m.Height)
	cell := frame.Cell(&frame.View{Width: width, Height: height})
	o.Count, o.Sum = frame.Resized(o.Count, width+lane.Count), frame.Resized(o.Sum, width+lane.Count)
	from, to := spread.Piece(row, height-1, cell)
	fragment.FindOutlines(m, o, int32(max(from, 1)), int32(to))
	for x := 1; x < width-1; x++ {
		if o.Count[x] > 0 {
			s.shadows.penumbra.Add(x/cell, row, o.Count[x], o.Sum[x])
		}
	}
}
