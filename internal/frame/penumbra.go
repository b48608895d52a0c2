package frame

import (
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
	crew       *spread.Crew
	parts      spread.Job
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
	if p.crew = &plan.Crew; p.parts == nil {
		p.parts = p.finishPart
	}
	clear(p.count[:])
	clear(p.sum[:])
}

// Add takes the sum of shade.Outline over texels of a cell, and the sum of their distances weighted by it.
// Different rows may be added at once.
func (p *Penumbra) Add(column, row int, count, distances float32) {
	at := (margin+row)*side + margin + column
	p.count[at] += count
	p.sum[at] += distances - count*p.camera.Near
}

// Finish works out Cells.
func (p *Penumbra) Finish() {
	for i, count := range p.count {
		if p.Cells[2*i+1] = side; count > 0 {
			p.Cells[2*i+1] = 0
		}
		// Where there is no outline, edges are sharp.
		p.count[i], p.sum[i] = count+1e-20, p.sum[i]+1e-20*(p.camera.Far-p.camera.Near)
	}
	p.crew.Run(3, p.parts)
	for i, count := range p.count {
		p.Cells[2*i] = p.camera.Near + p.sum[i]/count
	}
}

func (p *Penumbra) finishPart(_, part int) {
	switch part {
	case 0:
		p.measureFreedom()
	case 1:
		smear(&p.count)
	default:
		smear(&p.sum)
	}
}

// measureFreedom gives each cell a least distance to an outline, in texels, by a chamfer pass each way.
func (p *Penumbra) measureFreedom() {
	const straight, diagonal = 1, 1.35
	far := func(i int) *float32 { return &p.Cells[2*i+1] }
	for _, way := range [...]int{1, -1} {
		i, before := side+1, float32(side)
		if way < 0 {
			i = side*side - 1 - i
		}
		for range side*side - 2*side - 2 {
			across := min(*far(i - way*side - 1), *far(i - way*side + 1)) + diagonal
			before = min(before+straight, min(*far(i), *far(i - way*side)+straight, across))
			*far(i), i = before, i+way
		}
	}
	for i := range p.count {
		// An outline lies anywhere in its cell, and a look-up anywhere between cells.
		*far(i) = (0.92**far(i) - 1.5) * float32(p.cell)
	}
}

// smear blurs a grid with weights that fall by half for each cell, so that the nearest outlines count most however far away they are.
func smear(grid *[side * side]float32) {
	for range 2 { // down the columns, whose sums do not wait for each other; then with rows and columns swapped
		for i := side; i < len(grid); i++ {
			grid[i] += 0.5 * grid[i-side]
		}
		for i := len(grid) - side - 1; i >= 0; i-- {
			grid[i] += 0.5 * grid[i+side]
		}
		for y := range side {
			for x := range y {
				grid[y*side+x], grid[x*side+y] = grid[x*side+y], grid[y*side+x]
			}
		}
	}
}
