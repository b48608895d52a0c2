// Package cover lays snow on the ground and on a subject, and makes meshes of it.
//
// A grid of columns stands on the ground. Each gap in a column, from a surface up to the next,
// is a site with a depth of snow, and gates join it to the sites beside it. The cover advances
// in fixed steps, so a moment is the same however it is reached.
package cover

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Options say where snow can lie, and how finely that is worked out.
type Options struct {
	Area   float64 // the side of the ground, in metres
	Cells  int     // across the subject; 0 suits it
	Repose float64 // degrees

	// Landings, if above 0, is the number of flakes that bring each step's snow, one at a time.
	Landings int
	Seed     uint32
	Limits   scene.Limits
}

// Step is what the weather does in one step.
type Step struct {
	Mass   float64    // of frozen water that falls, in kg/m²
	Depth  float64    // that it has when fresh, in metres
	Slant  [2]float32 // how far it moves along x and z for each metre that it falls
	Melt   float64    // kg/m², from any snow that has as much
	Settle float64    // the share of the way to settledDensity
	Scour  float64    // the share of exposed snow that the wind lifts; it blows along Slant
}

// settledDensity is what old snow tends to, in kg/m³.
const settledDensity = 250

// Totals describe the whole cover. Masses are in kg, and depths in metres.
type Totals struct {
	Fallen, Lying, Melted, Lost float64
	MeanDepth, MaxDepth         float64
}

// state is the cover between two steps.
type state struct {
	depth   []float32
	density float64 // of all of it
	open    float64 // the depth on ground that is far from anything

	fallen, melted, lost float64
}

func (s *state) copyFrom(from *state) {
	depth := append(s.depth[:0], from.depth...)
	*s = *from
	s.depth = depth
}

// Cover is the snow on one subject through one spell of weather.
type Cover struct {
	*field
	Options
	steps []Step

	state       // after done steps
	done        int
	before      state // a step earlier, if hasBefore
	hasBefore   bool
	checkpoints []state // at the start of each block of steps that has been reached
	block       int     // steps that share one exposure

	shown state // at the place that Seek chose

	exposure
	slider
	links  []link
	change []float32
}

// New returns bare ground, with the subject on it as it stands in s.
func New(ctx context.Context, s *scene.Scene, steps []Step, o Options) (*Cover, error) {
	box, most := s.Bounds(), o.Limits.OrDefaults().Triangles
	g := newGrid(s, box, o)
	if triangles := 2 * int64(g.axes[0].count()) * int64(g.axes[1].count()); triangles > int64(most) {
		return nil, fmt.Errorf("the snow's %d triangles are more than the limit of %d; use fewer cells", triangles, most)
	}
	sections, err := cut(ctx, g, s, o.Repose, most)
	if err != nil {
		return nil, err
	}
	c := &Cover{field: newField(sections, max(box.Max[1], 0)+g.cell, o.Repose), Options: o}
	n := len(c.sites)
	c.change, c.share, c.lee = make([]float32, n), make([]float32, n), make([]float32, n)
	c.loose, c.marks, c.links = make([]float32, n), make([]uint8, n), make([]link, n)
	c.spilt, c.apron, c.sees = make([]float32, n), make([]float32, n), make([]float32, n)
	c.Restart(steps)
	return c, nil
}

// Restart clears the ground, and changes the weather.
func (c *Cover) Restart(steps []Step) {
	const leastBlock, mostBlocks = 8, 48
	c.steps, c.block = steps, max(leastBlock, len(steps)/mostBlocks+1)
	c.checkpoints = []state{{depth: make([]float32, len(c.sites)), density: settledDensity}}
	c.restore(0)
	c.shown.copyFrom(&c.state)
}

func newGrid(s *scene.Scene, box mesh.Box, o Options) *grid {
	const usual, finest = 100, 256
	half := o.Area / 2
	low, high := [2]float64{-half, -half}, [2]float64{half, half}
	if !box.Empty() && o.Landings == 0 {
		for k := range 2 {
			low[k], high[k] = max(-half, float64(box.Min[2*k])), min(half, float64(box.Max[2*k]))
		}
	}
	x, z := high[0]-low[0], high[1]-low[1]
	size := max(math.Sqrt(max(x*z, 0)), x/2, z/2, o.Area/1e4)
	if !box.Empty() {
		size = max(size, min(0.4*float64(box.Max[1]), o.Area))
	}
	cell := size / float64(cmp.Or(o.Cells, usual))
	switch {
	case o.Cells == 0 && o.Landings > 0:
		cell = size / 160
	case o.Cells == 0:
		cell = max(min(cell, partWidth(s)/8), size/finest)
	}
	g := &grid{cell: float32(cell), size: float32(size)}
	for k := range g.axes {
		g.axes[k] = newAxis(half, min(low[k], 0)-6*cell, max(high[k], 0)+6*cell, cell)
	}
	return g
}

// partWidth returns the width of a subject's small parts, such as the stones on a board, if it has many.
func partWidth(s *scene.Scene) float64 {
	const many, enough = 24, 4096
	var widths []float32
	s.WalkSubject(func(n *scene.Node, world mgl32.Mat4) {
		if n.Mesh == nil || len(n.Instances) < 2 {
			return
		}
		box := n.Mesh.Bounds()
		for _, instance := range n.Instances[:min(len(n.Instances), enough)] {
			size := box.Transform(world.Mul4(instance.Matrix())).Size()
			widths = append(widths, min(size[0], size[2]))
		}
	})
	if len(widths) < many {
		return math.Inf(1)
	}
	slices.Sort(widths)
	return float64(widths[len(widths)/2])
}

// Cell returns the side of the finest cells, in metres.
func (c *Cover) Cell() float32 { return c.cell }

// Seek shows the cover after a number of steps, which need not be whole.
func (c *Cover) Seek(ctx context.Context, place float64) error {
	place = min(max(place, 0), float64(len(c.steps)))
	next := int(math.Ceil(place))
	if nearest := min(max(next-1, 0)/c.block, len(c.checkpoints)-1); next < c.done || nearest*c.block > c.done || !c.hasBefore {
		c.restore(nearest)
	}
	for c.done < next {
		if err := ctx.Err(); err != nil {
			return err
		}
		if c.hasBefore = c.done == next-1; c.hasBefore {
			c.before.copyFrom(&c.state)
		}
		c.advance(&c.steps[c.done])
		if c.done++; c.done == len(c.checkpoints)*c.block {
			c.checkpoints = append(c.checkpoints, state{})
			c.checkpoints[len(c.checkpoints)-1].copyFrom(&c.state)
		}
	}
	c.shown.copyFrom(&c.state)
	if back := float64(next) - place; back > 0 {
		c.mixShown(&c.before, back)
	}
	return nil
}

func (c *Cover) restore(checkpoint int) {
	c.copyFrom(&c.checkpoints[checkpoint])
	c.done, c.hasBefore = checkpoint*c.block, false
}

func (c *Cover) mixShown(other *state, share float64) {
	s := &c.shown
	mix := func(a, b float64) float64 { return a + (b-a)*share }
	lying := mix(s.density*c.volume(s.depth), other.density*c.volume(other.depth))
	for i, d := range other.depth {
		s.depth[i] += (d - s.depth[i]) * float32(share)
	}
	if volume := c.volume(s.depth); volume > 0 {
		s.density = lying / volume
	}
	s.open, s.fallen, s.melted, s.lost = mix(s.open, other.open), mix(s.fallen, other.fallen), mix(s.melted, other.melted), mix(s.lost, other.lost)
}

func (f *field) volume(depth []float32) (sum float64) {
	for s, d := range depth {
		sum += float64(d * f.sites[s].area)
	}
	return sum
}

// Totals measures the cover that Seek chose.
func (c *Cover) Totals() Totals {
	s := &c.shown
	volume := c.volume(s.depth)
	return Totals{
		Fallen: s.fallen, Lying: s.density * volume, Melted: s.melted, Lost: s.lost,
		MeanDepth: volume / (c.Area * c.Area), MaxDepth: float64(slices.Max(s.depth)),
	}
}

// OpenDepth returns the depth on ground that is far from anything.
func (c *Cover) OpenDepth() float64 { return c.shown.open }

// Depth returns the depth of the snow on the highest surface that is not above a point.
func (c *Cover) Depth(p mgl32.Vec3) float32 {
	column := c.column(c.axes[0].find(p[0]), c.axes[1].find(p[2]))
	for s := c.first[column+1] - 1; s >= c.first[column]; s-- {
		if c.sites[s].base <= p[1]+c.cell/2 {
			return c.shown.depth[s]
		}
	}
	return 0
}
