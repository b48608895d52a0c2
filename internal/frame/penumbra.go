package frame

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
)

const side, margin = shade.PenumbraSide, shade.PenumbraMargin

// Penumbra makes the grid that gives the key light's shadow its width.
type Penumbra struct {
	shade.Penumbra

	camera     shade.Camera
	cell       int // texels
	count, sum [side * side]float32
}

// Cell returns the side of a cell, in the texels of a shadow map.
func Cell(shadow *View) int {
	return spread.Pieces(max(shadow.Width, shadow.Height), shade.PenumbraCells)
}

// Start empties the grid, for the plan's key light.
func (p *Penumbra) Start(plan *Plan) {
	shadow := &plan.Shadows[plan.Lights[plan.Contact.Key].FirstView]
	p.camera, p.cell, p.Cells = shadow.Camera, Cell(shadow), Resized(p.Cells, 2*side*side)
	p.Tangent, p.PerTexel = plan.Contact.Tangent, 1/float32(p.cell)
	clear(p.count[:])
	clear(p.sum[:])
}

// Add counts texels of a cell for which shade.Outline holds, with the sum of their distances.
// Different rows may be added at once.
func (p *Penumbra) Add(column, row int, count, distances float32) {
	at := (margin+row)*side + margin + column
	p.count[at] += count
	p.sum[at] += distances - count*p.camera.Near
}

// Finish works out Cells.
func (p *Penumbra) Finish() {
	p.measureFreedom()
	for i := range p.count { // where there is no outline, edges are sharp
		p.count[i] += 1e-20
		p.sum[i] += 1e-20 * (p.camera.Far - p.camera.Near)
	}
	for _, grid := range [...]*[side * side]float32{&p.count, &p.sum} {
		for k := range side {
			smear(grid[k*side:], 1)
		}
		for k := range side {
			smear(grid[k:], side)
		}
	}
	for i, count := range p.count {
		p.Cells[2*i] = p.camera.Near + p.sum[i]/count
	}
}

// measureFreedom gives each cell a least distance to an outline, in texels, by a chamfer pass each way.
func (p *Penumbra) measureFreedom() {
	const straight, diagonal = 1, 1.35
	far := func(i int) *float32 { return &p.Cells[2*i+1] }
	for i, count := range p.count {
		if *far(i) = side; count > 0 {
			*far(i) = 0
		}
	}
	for _, way := range [...]int{1, -1} {
		for n := side + 1; n < side*side-side-1; n++ {
			i := n
			if way < 0 {
				i = side*side - 1 - n
			}
			beside := lane.Min(*far(i - way), *far(i - way*side)) + straight
			across := lane.Min(*far(i - way*side - 1), *far(i - way*side + 1)) + diagonal
			*far(i) = lane.Min(*far(i), lane.Min(beside, across))
		}
	}
	for i := range p.count {
		// An outline lies anywhere in its cell, and a look-up anywhere between cells.
		*far(i) = (0.92**far(i) - 1.5) * float32(p.cell)
	}
}

// smear blurs a row or a column of the grid with weights that fall by half for each cell,
// so that the nearest outlines count most however far away they are.
func smear(line []float32, step int) {
	for k := 1; k < side; k++ {
		line[k*step] += 0.5 * line[(k-1)*step]
	}
	for k := side - 2; k >= 0; k-- {
		line[k*step] += 0.5 * line[(k+1)*step]
	}
}
