package cover

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// mobility is the square of the length over which a cover is smooth, in depths.
const mobility = 0.9

// packed is the depth at which snow creeps most, as a share of the subject's size.
// Deeper snow keeps its shape, so a mound shows what it has buried.
const packed = 0.17

// perched is how much more snow creeps on the subject, where it makes domes and not cones.
const perched = 2.2

// link is a site's place in a line of joined sites along one axis.
type link struct {
	next    int32   // the site after it
	conduct float32 // the volume that flows there for each metre of difference; 0 ends the line

	value, share float32 // as the line is solved, its value is value + share × the next site's
	pull, load   float32 // from the site before it
}

// creep rounds the snow off as it gathers: flakes roll a little way downhill, and further on deep snow.
func (c *Cover) creep(gathered float32) {
	for k := range 2 {
		c.diffuse([...]int32{east, south}[(k+c.done)&1], mobility*gathered, nil)

		// Each flow is limited to what its site holds by then, so no snow is made or lost.
		for s := len(c.links) - 1; s >= 0; s-- {
			if l := &c.links[s]; l.conduct > 0 {
				if l.conduct *= l.value - c.links[l.next].value; l.conduct < 0 {
					c.move(l.next, int32(s), -l.conduct)
				}
			}
		}
		for s := range c.links {
			if l := &c.links[s]; l.conduct > 0 {
				c.move(int32(s), l.next, l.conduct)
			}
		}
	}
}

// diffuse spreads values along one axis of the snow's surface, and leaves the result in links.
// The step is implicit, so a fine grid needs no more of them. With no values it spreads the
// levels themselves, at a rate that grows with the depth until the snow is packed.
func (c *Cover) diffuse(way int32, rate float32, values []float32) {
	links, sites, depths, across := c.links, c.sites[:len(c.links)], c.depth[:len(c.links)], &c.axes[1-way&1]
	packing := 1 / (packed * packed * c.size * c.size)
	for s := range links {
		here, l, depth := &sites[s], &links[s], depths[s]
		level, conduct := here.base+depth, float32(0)
		if g := c.gateAt(4*int32(s)+way, level+c.lip); g.to >= 0 && links[g.to].pull == 0 {
			there, other := &sites[g.to], depths[g.to]
			if beside := there.base + other; c.joins(g, here, there, level, beside) {
				if depth = 0.5 * (depth + other); values == nil {
					depth /= 1 + depth*depth*packing
					if here.base > 0 {
						depth *= perched
					}
				} else {
					depth = 1
				}
				l.next, conduct = g.to, rate*depth*across.width([...]int32{here.j, here.i}[way&1])/g.span
			}
		}
		if values != nil {
			level = values[s]
		}
		per := 1 / (here.area + l.pull + conduct)
		value, share := (here.area*level+l.load)*per, conduct*per
		if conduct > 0 {
			links[l.next].pull, links[l.next].load = share*(here.area+l.pull), conduct*value
		}
		l.conduct, l.value, l.share, l.pull, l.load = conduct, value, share, 0, 0
	}
	for s := len(links) - 1; s >= 0; s-- {
		if l := &links[s]; l.conduct > 0 {
			l.value += l.share * links[l.next].value
		}
	}
}

func (c *Cover) move(from, to int32, volume float32) {
	a, b := &c.sites[from], &c.sites[to]
	volume = lane.Min(volume, lane.Min(c.depth[from]*a.area, (b.ceiling-b.base-c.depth[to])*b.area))
	c.depth[from] = lane.Max(c.depth[from]-volume*a.perArea, 0)
	c.depth[to] += volume * b.perArea
}

// joins reports whether snow at two levels makes one surface across a gate.
func (f *field) joins(g *gate, here, there *site, level, beside float32) bool {
	return level <= there.ceiling && beside <= here.ceiling &&
		(g.smooth() || level+(beside-level)*g.at >= g.sill && lane.Abs(beside-level) < 1.5*f.slope*g.span+f.lip/2)
}
