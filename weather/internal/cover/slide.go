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

	// What drops off an edge is powder, and scatters.
	spilling    bool
	spilt       []float32 // depth that has dropped on each site
	pool        float32   // the volume of that
	apron       []float32 // each site's share of the pool
	apronVolume float32   // the pool from which apron was found
}

const (
	queued = 1 << iota
	cutting
	slid // in this step
)

// Snow that slides comes to rest at a share of the slope at which it starts, so most steps leave it alone.
const resting = 0.96

// slack is a height too small to matter, in cells.
const slack = 0.01

// slide moves snow down until none is steeper than the angle of repose.
func (c *Cover) slide() {
	c.spilling = true
	clear(c.marks)
	c.slideAll()
	if c.spilling = false; c.pool > 0 {
		c.scatter()
		c.slideAll()
	}
}

// slideAll works in rounds. Each cuts every slope back to the angle of repose, from its
// foot upwards, and then carries what was cut down to the foot.
func (c *Cover) slideAll() {
	steep := 0.7 * c.slope // along both axes at once, it would be the angle
	for s, depth := range c.depth {
		level := c.sites[s].base + depth
		for _, way := range [...]int{east, south} {
			for g := &c.gates[4*s+way]; g.to >= 0; g = &c.gates[g.next] {
				if drop := level - c.sites[g.to].base - c.depth[g.to]; drop > steep*g.span && depth > 0 {
					c.enqueue(int32(s))
				} else if drop < -steep*g.span && c.depth[g.to] > 0 {
					c.enqueue(g.to)
				}
				if g.next == 0 {
					break
				}
			}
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

// scatter lays the pool on the open snow round where it fell. That pattern changes slowly,
// so it is found once for a block of steps, or when the pool has grown.
func (c *Cover) scatter() {
	if c.pool > 2*c.apronVolume {
		reach := max(0.2*c.top, 2*c.cell)
		copy(c.apron, c.spilt)
		for _, way := range [...]int32{east, south, south, east} {
			c.diffuse(way, reach*reach, c.apron)
			for s := range c.apron {
				c.apron[s] = c.links[s].value
			}
		}
		for s, seen := range c.sees {
			if c.marks[s]&slid != 0 || c.sites[s].steep && c.depth[s] < c.cell { // it would only slide again
				seen = 0
			}
			c.apron[s] = (c.apron[s]*seen + 1e-3*c.spilt[s]) * c.sites[s].area
		}
		normalise(c.apron)
		c.apronVolume = c.pool
	}
	for s, share := range c.apron {
		c.heap(int32(s), share*c.pool)
	}
	c.pool = 0
	clear(c.spilt)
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
	if c.depth[g.to] >= there.ceiling-there.base || level > there.ceiling+2*slack*c.cell { // snow bridges an opening that it has buried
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
	slope := resting * c.slope
	for k := range int32(2) {
		a, b := c.footOf(4*s+k, level), c.footOf(4*s+k+2, level)
		if low[k] = a; b.y+slope*b.reach < a.y+slope*a.reach {
			low[k] = b
		}
	}
	a, b := low[0], low[1]
	if alone := lane.Min(a.y+slope*a.reach, b.y+slope*b.reach); alone <= lane.Max(a.y, b.y) {
		return alone
	}
	p, q, gap := a.reach*a.reach, b.reach*b.reach, b.y-a.y
	return a.y + (p*gap+a.reach*b.reach*lane.Sqrt(lane.Max(slope*slope*(p+q)-gap*gap, 0)))/(p+q)
}

func (c *Cover) cutBack() {
	c.cutOff = c.cutOff[:0]
	margin := (1 - resting) * c.slope * c.cell
	for head := 0; head < len(c.queue); head++ {
		s := c.queue[head]
		c.marks[s] &^= queued
		here, depth := &c.sites[s], c.depth[s]
		if depth == 0 {
			continue
		}
		holds := c.limit(s, here.base+depth) - here.base
		if depth <= holds+margin+1e-6*(here.base+depth) {
			continue
		}
		c.depth[s] = lane.Max(holds, 0)
		c.loose[s] += (depth - c.depth[s]) * here.area
		if c.marks[s]&cutting == 0 {
			c.marks[s] |= cutting | slid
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
		there, under := &c.sites[f.to], c.depth[f.to]
		lands := !there.steep || under > c.cell
		if c.spilling && lands && (c.depth[s] == 0 && c.sites[s].steep || f.y-there.base-under > 3*c.lip) {
			powder := part * lane.Min(3*c.sees[f.to], 1) // what drops into a hollow stays there
			c.spilt[f.to], c.pool, part = c.spilt[f.to]+powder*there.perArea, c.pool+powder, part-powder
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
