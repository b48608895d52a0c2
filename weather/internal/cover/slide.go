package cover

import (
	"math"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// slider is the working memory of slide.
type slider struct {
	loose  []float32 // volume that has been cut from each site, and not yet passed on
	marks  []uint8
	queue  []int32
	cutOff []uint64 // level<<32 | site
	throws uint32
}

const (
	queued = 1 << iota
	cutting
)

// slack is how far snow may stand above the angle of repose, in cells.
const slack = 0.01

// slide moves snow down until none is steeper than the angle of repose. Each round cuts every slope
// back to that angle, from its foot upwards, and then carries what was cut down to the foot.
func (c *Cover) slide() {
	c.throws = lane.Hash(c.Seed + uint32(c.done))
	for s, d := range c.depth {
		if d > 0 && c.maySlide(int32(s), c.sites[s].base+d) {
			c.enqueue(int32(s))
		}
	}
	for len(c.queue) > 0 {
		c.cutBack()
		slices.Sort(c.cutOff)
		for _, key := range slices.Backward(c.cutOff) {
			c.passOn(int32(uint32(key)))
		}
	}
}

// maySlide is a quick test that most sites fail.
func (c *Cover) maySlide(s int32, level float32) bool {
	for _, g := range c.gates[4*s : 4*s+4] {
		if g.to >= 0 && (g.next != 0 || level-c.sites[g.to].base-c.depth[g.to] > 0.7*c.slope*g.span) {
			return true
		}
	}
	return false
}

func (c *Cover) enqueue(s int32) {
	if c.marks[s]&queued == 0 {
		c.marks[s] |= queued
		c.queue = append(c.queue, s)
	}
}

// foot is what a slope stands on, to one side of a site.
type foot struct {
	to       int32 // −1 if snow cannot go that way
	y, reach float32
}

func (c *Cover) footOf(side int32, level float32) foot {
	g := c.gateAt(side, level)
	if g.to < 0 {
		return foot{-1, sky, 1}
	}
	there := &c.sites[g.to]
	if c.depth[g.to] >= there.ceiling-there.base {
		return foot{-1, sky, 1}
	}
	f := foot{g.to, there.base + c.depth[g.to], g.span}
	if g.at > 0 || g.lip > 0 {
		if reach := lane.Max(g.at, 0.02) * g.span; g.sill+g.lip+c.slope*reach > f.y+c.slope*f.reach {
			f.y, f.reach = g.sill+g.lip, reach
		}
	}
	return f
}

// limit returns the highest level that a site can hold. It solves |∇level| = slope from the lower side
// along each axis, so that heaps come out round and not square.
func (c *Cover) limit(s int32, level float32) float32 {
	var low [2]foot
	for k := range int32(2) {
		a, b := c.footOf(4*s+k, level), c.footOf(4*s+k+2, level)
		if low[k] = a; b.y+c.slope*b.reach < a.y+c.slope*a.reach {
			low[k] = b
		}
	}
	a, b := low[0], low[1]
	if alone := lane.Min(a.y+c.slope*a.reach, b.y+c.slope*b.reach); alone <= lane.Max(a.y, b.y) {
		return alone
	}
	p, q, gap := a.reach*a.reach, b.reach*b.reach, b.y-a.y
	return a.y + (p*gap+a.reach*b.reach*lane.Sqrt(lane.Max(c.slope*c.slope*(p+q)-gap*gap, 0)))/(p+q)
}

func (c *Cover) cutBack() {
	c.cutOff = c.cutOff[:0]
	for head := 0; head < len(c.queue); head++ {
		s := c.queue[head]
		c.marks[s] &^= queued
		here, depth := &c.sites[s], c.depth[s]
		if depth == 0 {
			continue
		}
		holds := c.limit(s, here.base+depth) - here.base
		if depth <= holds+slack*c.cell+1e-6*(here.base+depth) {
			continue
		}
		c.depth[s] = lane.Max(holds, 0)
		c.loose[s] += (depth - c.depth[s]) * here.area
		if c.marks[s]&cutting == 0 {
			c.marks[s] |= cutting
			c.cutOff = append(c.cutOff, uint64(s))
		}
		for side := 4 * s; side < 4*s+4; side++ {
			for g := &c.gates[side]; g.to >= 0; g = &c.gates[g.next] {
				if c.depth[g.to] > 0 && c.sites[g.to].base+c.depth[g.to] > here.base+c.depth[s] {
					c.enqueue(g.to)
				}
				if g.next == 0 {
					break
				}
				c.enqueue(s) // it may now stand at a lower gate
			}
		}
	}
	c.queue = c.queue[:0]
	for n, s := range c.cutOff {
		c.cutOff[n] |= uint64(math.Float32bits(c.sites[s].base+c.depth[s])) << 32
	}
}

// passOn shares a site's loose snow among its lower neighbours, the steeper ways taking more.
func (c *Cover) passOn(s int32) {
	volume, level := c.loose[s], c.sites[s].base+c.depth[s]
	c.loose[s], c.marks[s] = 0, c.marks[s]&^cutting
	var feet [4]foot
	var pull [4]float32
	var sum float32
	for way := range int32(4) {
		if feet[way] = c.footOf(4*s+way, level+slack*c.cell); feet[way].y < level {
			pull[way] = (level - feet[way].y) / feet[way].reach
			sum += pull[way]
		}
	}
	if sum == 0 { // what has already slid now holds it up
		c.keep(s, volume)
		return
	}
	for way, f := range feet {
		if pull[way] == 0 {
			continue
		}
		part := volume * pull[way] / sum
		if there := &c.sites[f.to]; level-there.base-c.depth[f.to] > 6*c.cell && !there.steep {
			part = c.throw(f.to, lane.Min(level, there.ceiling), part)
		}
		c.keep(s, c.give(f.to, part))
	}
}

// keep returns a volume to the site that it was cut from.
func (c *Cover) keep(s int32, volume float32) {
	for ; volume > 0; s++ {
		volume = c.pour(s, volume)
		c.enqueue(s)
	}
}

// give adds a volume to a site, and returns what does not fit.
func (c *Cover) give(s int32, volume float32) (left float32) {
	if c.marks[s]&cutting != 0 {
		c.loose[s] += volume
		return 0
	}
	c.enqueue(s)
	return c.pour(s, volume)
}

// throw scatters snow that drops from height y over a site, and returns what found no room.
func (c *Cover) throw(s int32, y, volume float32) (left float32) {
	const parts, scatter = 3, 0.11
	fall := y - c.sites[s].base - c.depth[s]
	widest := scatter * fall / (y - c.sites[s].base)
	for range parts {
		c.throws++
		h := lane.Hash(c.throws)
		angle, reach := lane.Unit(h), widest*lane.Sqrt(lane.Unit(lane.Hash(h)))
		to, _, _ := c.fly(s, y, [2]float32{reach * lane.Cos(angle), reach * lane.Sin(angle)}, -1)
		if c.sites[to].base+c.depth[to] > y-fall/2 {
			to = s
		}
		left += c.give(to, volume/parts)
	}
	return left
}
