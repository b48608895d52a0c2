package cpu

import (
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// curve sorts a geometry's primitives along a Morton curve. It deals them into heaps
// by the top byte of their keys, so that each heap is sorted on its own, in cache.
type curve struct {
	of     *geometry
	centre lane.Vec
	scale  float32

	keys    []uint32
	places  [][heaps]int32 // for each piece of the primitives, where its next in each heap goes
	starts  [heaps + 1]int32
	order   []frame.Keyed
	sorters []frame.Sorter // for each worker
	task    spread.Task[curve]
}

const heaps = 256

func (c *curve) sort(g *geometry, n int, crew *spread.Crew) []frame.Keyed {
	// A sample is enough to place the grid, since what lies outside it goes to its border.
	all := emptyBounds()
	for i := 0; i < n; i += 1 + n>>12 + i%3*(n>>13) {
		all.add(g.place(i), 0)
	}
	centre, half := all.box()
	c.of, c.centre, c.scale = g, centre, 511/max(half.X, half.Y, half.Z, 1e-30)
	c.keys, c.order = frame.Resized(c.keys, n), frame.Resized(c.order, n)
	c.places, c.sorters = frame.Resized(c.places, spread.Pieces(n, itemsAtOnce)), frame.Resized(c.sorters, crew.Size())
	clear(c.places)

	c.task.Run(crew, c, n, itemsAtOnce, (*curve).count)
	for heap := range heaps {
		end := c.starts[heap]
		for piece := range c.places {
			c.places[piece][heap], end = end, end+c.places[piece][heap]
		}
		c.starts[heap+1] = end
	}
	c.task.Run(crew, c, n, itemsAtOnce, (*curve).deal)
	c.task.Run(crew, c, heaps, spread.Pieces(heaps, len(c.places)*len(c.places)), (*curve).sortHeaps)
	return c.order
}

func (c *curve) count(_, from, to int) {
	for i := from; i < to; i++ {
		p := c.of.place(i).Sub(c.centre).Scale(c.scale)
		c.keys[i] = (interleaved(p.Y)<<2 | interleaved(p.X)<<1 | interleaved(p.Z)) << 2
		c.places[from/itemsAtOnce][c.keys[i]>>24]++
	}
}

func (c *curve) deal(_, from, to int) {
	for i := from; i < to; i++ {
		place := &c.places[from/itemsAtOnce][c.keys[i]>>24]
		c.order[*place] = frame.Key(c.keys[i], i)
		*place++
	}
}

func (c *curve) sortHeaps(worker, from, to int) {
	for heap := from; heap < to; heap++ {
		c.sorters[worker].Sort(c.order[c.starts[heap]:c.starts[heap+1]])
	}
}

// interleaved returns a coordinate from −512 to 511 as ten bits, three places apart.
func interleaved(x float32) uint32 {
	v := uint32(lane.Clamp(x+512, 0, 1023))
	v = (v | v<<16) & 0x030000ff
	v = (v | v<<8) & 0x0300f00f
	v = (v | v<<4) & 0x030c30c3
	return (v | v<<2) & 0x09249249
}
