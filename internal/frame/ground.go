package frame

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// Ground works out how much of the sky each cell of the ground sees.
type Ground struct {
	Open []float32 // for shade.Ground

	sky *fragment.Sky
	row spread.Job
}

// Build fills Open from the distances in the plan's two views of the ground.
func (g *Ground) Build(plan *Plan, views *[2]shade.Distances) {
	const side, reach = shade.GroundSide, fragment.SkyReach
	if g.sky == nil {
		g.start()
	}
	perCell := plan.Contact.Ground.PerCell
	for y := range side {
		for x := range side {
			at, from := (reach+y)*fragment.SkyStride+reach+x, y*int(views[0].Stride)+x
			low, high := lane.FromBits(views[0].Bits[from])*perCell, -lane.FromBits(views[1].Bits[from])*perCell
			if g.sky.Low[at], g.sky.High[at] = 0, 0; high > 0 && low <= high+1 {
				low = min(max(low, 0), high)
				g.sky.Low[at], g.sky.High[at] = low*low, high*high
			}
		}
	}
	plan.Crew.Run(side, g.row)

	// What a cell's few rays miss or hit by chance is blurred away, and the grid fades out at its border.
	for range 2 {
		for k := range side {
			soften(g.Open[k*side:], 1)
		}
		for k := range side {
			soften(g.Open[k:], side)
		}
	}
	fade := func(k int) float32 { return lane.Smooth(float32(min(k, side-1-k)) / (0.07 * side)) }
	for i, hidden := range g.Open {
		const faint = 0.04 // the least that shows, so that most of the ground is left as it is
		hidden = max(hidden-faint, 0) / (1 - faint)
		g.Open[i] = 1 - hidden*hidden/(hidden+0.05)*1.05*fade(i%side)*fade(i/side)
	}
}

func (g *Ground) start() {
	g.sky = new(fragment.Sky)
	g.Open, g.row = g.sky.Hidden[:], func(_, row int) { fragment.Overhead(g.sky, int32(row)) }
	for i := range g.sky.Steps {
		direction, step := i/fragment.SkySteps, float64(i%fragment.SkySteps)
		out := func(step float64) float64 { // in cells, with each direction at its own pace
			share := max(step+math.Mod(0.618*float64(direction), 1)-1, 0) / fragment.SkySteps
			return (fragment.SkyReach - 1) * share * (0.2 + 0.8*share)
		}
		sin, cos := math.Sincos(2 * math.Pi * (float64(direction) + 0.5) / fragment.SkyDirections)
		inner, outer := out(step), out(step+1)+0.01
		middle := (inner + outer) / 2
		g.sky.Steps[i] = fragment.SkyStep{
			Offset: int32(math.Round(middle*sin)*fragment.SkyStride + math.Round(middle*cos)),
			Inner:  float32(inner*inner) + 1e-6, Outer: float32(outer * outer),
		}
	}
}

func soften(line []float32, step int) {
	before := line[0]
	for k := range shade.GroundSide - 1 {
		before, line[k*step] = line[k*step], 0.5*line[k*step]+0.25*(before+line[(k+1)*step])
	}
}
