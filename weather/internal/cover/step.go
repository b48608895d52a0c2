package cover

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// advance takes one step.
func (c *Cover) advance(step *Step) {
	if c.done%c.block == 0 {
		c.expose(c.steps[c.done:min(c.done+c.block, len(c.steps))])
	}
	c.settle(step)
	if step.Scour > 0 {
		c.drift(float32(step.Scour))
	}
	if step.Mass > 0 {
		c.deposit(step)
	}
	if moved := step.Depth + step.Scour*c.open; moved > 0 && c.Landings == 0 {
		c.creep(float32(moved))
	}
	c.slide()
	if step.Melt > 0 {
		c.melt(step.Melt)
		c.slide()
	}
}

func (c *Cover) settle(step *Step) {
	if c.density >= settledDensity {
		return
	}
	denser := c.density + (settledDensity-c.density)*step.Settle
	shrink := c.density / denser
	for s := range c.depth {
		c.depth[s] *= float32(shrink)
	}
	c.density, c.open = denser, c.open*shrink
}

func (c *Cover) melt(mass float64) {
	thaw, gone := float32(mass/c.density), 0.0
	for s, d := range c.depth {
		c.depth[s] = max(d-thaw, 0)
		gone += float64((d - c.depth[s]) * c.sites[s].area)
	}
	c.melted += gone * c.density
	c.open = max(c.open-float64(thaw), 0)
}

func (c *Cover) deposit(step *Step) {
	ground := c.Area * c.Area
	old, fresh := c.volume(c.depth), step.Depth*ground
	c.density = (c.density*old + step.Mass*ground) / (old + fresh)
	c.fallen += step.Mass * ground
	c.open += step.Depth
	share := c.share
	if c.Landings > 0 {
		share = c.land()
	}
	for s, part := range share {
		c.heap(int32(s), part*float32(fresh))
	}
}

// land returns each site's share of a step's snow by the classic method: each flake raises the
// four corners of its cell, the nearer ones more.
func (c *Cover) land() []float32 {
	if c.landed == nil {
		c.landed = make([]float32, c.columns())
	}
	clear(c.landed)
	nx, nz := c.axes[0].count(), c.axes[1].count()
	key := lane.Hash(c.Seed ^ lane.Hash(uint32(c.done)))
	for n := range uint32(c.Landings) {
		x, z := lane.Unit(lane.Hash(key+2*n))*float32(nx)+0.5, lane.Unit(lane.Hash(key+2*n+1))*float32(nz)+0.5
		i, j := int32(x), int32(z)
		x, z = x-float32(i), z-float32(j)
		i0, i1, j0, j1 := max(i-1, 0), min(i, nx-1), max(j-1, 0), min(j, nz-1)
		c.landed[c.column(i0, j0)] += (1 - x) * (1 - z)
		c.landed[c.column(i1, j0)] += x * (1 - z)
		c.landed[c.column(i0, j1)] += (1 - x) * z
		c.landed[c.column(i1, j1)] += x * z
	}
	for s, part := range c.share {
		c.change[s] = part * c.landed[c.column(c.sites[s].i, c.sites[s].j)]
	}
	if !normalise(c.change) {
		return c.share
	}
	return c.change
}

// normalise scales shares to add up to 1, and reports whether there are any.
func normalise(shares []float32) bool {
	sum := 0.0
	for _, share := range shares {
		sum += float64(share)
	}
	for s := 0; s < len(shares) && sum > 0; s++ {
		shares[s] = float32(float64(shares[s]) / sum)
	}
	return sum > 0
}

// pour adds a volume to a site, and returns what does not fit under its ceiling.
func (c *Cover) pour(s int32, volume float32) (left float32) {
	at := &c.sites[s]
	c.depth[s] += volume * at.perArea
	if room := at.ceiling - at.base; c.depth[s] > room {
		left, c.depth[s] = (c.depth[s]-room)*at.area, room
	}
	return left
}

// heap adds a volume to a site. What does not fit lies on the surfaces above.
func (c *Cover) heap(s int32, volume float32) {
	for ; volume > 0; s++ {
		volume = c.pour(s, volume)
	}
}

// drift lifts exposed snow. The lee of the subject traps some of it, and the rest blows over the border.
func (c *Cover) drift(scour float32) {
	const trapping = 6 // how much more a lee catches than its share of the ground
	var lifted, trap float64
	for s, lee := range c.lee {
		area := c.sites[s].area
		if lee < 0 {
			gone := c.depth[s] * scour * -lee
			c.depth[s] -= gone
			lifted += float64(gone * area)
		} else {
			trap += float64(lee * area)
		}
	}
	caught := lifted * trapping * trap / (trapping*trap + c.Area*c.Area)
	for s, lee := range c.lee {
		if lee > 0 {
			c.heap(int32(s), float32(caught/trap)*lee*c.sites[s].area)
		}
	}
	c.lost += (lifted - caught) * c.density
	c.open *= 1 - float64(scour)
}
