package cover

import (
	"github.com/chewxy/math32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// exposure is where the snow of a block of steps arrives.
type exposure struct {
	share  []float32 // of all that falls
	sees   []float32 // the share of the paths from the cloud that reach it
	lee    []float32 // from −1 where the wind scours to 1 where it drops what it carries
	landed []float32 // flakes, for each column
}

// expose works out the exposure for the mean wind of some steps.
func (c *Cover) expose(steps []Step) {
	var falling, blowing [2]float32
	var mass, scour float32
	for _, step := range steps {
		mass, scour = mass+float32(step.Mass), scour+float32(step.Scour)
		for k, slant := range step.Slant {
			falling[k] += slant * float32(step.Mass)
			blowing[k] += slant * float32(step.Scour)
		}
	}
	c.apronVolume = 0
	clear(c.sees)
	if mass > 0 {
		c.findShares([2]float32{falling[0] / mass, falling[1] / mass})
	}
	if scour > 0 {
		c.findLee(blowing)
	}
}

// eachSite runs work on all cores.
func (c *Cover) eachSite(work func(s int32)) {
	const run = 1024
	spread.Each((len(c.sites)+run-1)/run, func(n int) {
		for s := n * run; s < min((n+1)*run, len(c.sites)); s++ {
			work(int32(s))
		}
	})
}

// spiral is spread evenly over the unit disc. Points that are a quarter of it apart lie a quarter turn apart.
var spiral = func() (points [64][2]float32) {
	for n := range points {
		r, turn := lane.Sqrt((float32(n)+0.5)/64), float32(n)*25/64
		points[n] = [2]float32{r * lane.Cos(turn), r * lane.Sin(turn)}
	}
	return points
}()

// seen returns the share of a cone of paths that reach the snow of a site. The paths move by
// slant, give or take scatter, for each metre that they fall.
func (c *Cover) seen(s int32, slant [2]float32, scatter float32, paths int) float32 {
	here := &c.sites[s]
	y := here.base + c.depth[s]
	if y >= here.ceiling {
		return 0
	}
	if y >= c.skyline[c.column(here.i, here.j)] {
		return 1
	}
	for k, i := range [...]int32{here.i, here.j} { // most of the ground is out of the subject's reach
		a, rise := &c.axes[k], c.top-y
		if a.at[i]+max(scatter-slant[k], 0)*rise < a.at[a.first] || a.at[i]-max(scatter+slant[k], 0)*rise > a.at[a.last] {
			return 1
		}
	}
	first, open := lane.Hash(c.Seed^lane.Hash(uint32(s)+uint32(c.done)<<20)), 0
	for n := range paths {
		aim := &spiral[(int(first&63)+n*len(spiral)/paths)&63]
		back := [2]float32{scatter*aim[0] - slant[0], scatter*aim[1] - slant[1]}
		if _, _, stopped := c.fly(s, lane.Min(y+c.cell/2, (y+here.ceiling)/2), back, 1); !stopped {
			open++
		}
	}
	return float32(open) / float32(paths)
}

// findShares gives each site what falls on it, and what slides down the walls that face it.
func (c *Cover) findShares(slant [2]float32) {
	const flutter, gusts = 0.1, 0.3
	scatter := flutter + gusts*math32.Hypot(slant[0], slant[1])
	c.findSkyline(slant, scatter)
	eddies := lane.Min(math32.Hypot(slant[0], slant[1]), 0.5) // bring this share down in the lee, where there is no roof
	c.eachSite(func(s int32) {
		if c.sees[s] = c.seen(s, slant, scatter, 4); c.sites[s].ceiling == sky {
			c.sees[s] = lane.Mix(c.sees[s], 1, eddies)
		}
	})
	c.blur(c.sees, 2)

	walls := c.change
	var direct, caught float64
	for s, seen := range c.sees {
		var facing float32
		if seen > 0 && !c.sites[s].plain {
			facing = c.facing(int32(s), slant)
		}
		c.share[s], walls[s] = seen*lane.Max(c.sites[s].area+lane.Min(facing, 0), 0), seen*lane.Max(facing, 0)
		direct, caught = direct+float64(c.share[s]), caught+float64(walls[s])
	}
	// The walls catch what the sheltered places miss.
	if missed := c.Area*c.Area - direct; caught > 0 && missed > 0 {
		scale := float32(min(missed/caught, 2))
		for s, wall := range walls {
			c.share[s] += scale * wall
		}
	}
	if !normalise(c.share) {
		for column := range c.columns() {
			s := c.first[column+1] - 1
			c.share[s] = c.sites[s].area
		}
		normalise(c.share)
	}
}

// facing returns the ground area whose snow is caught by what rises downwind of a site.
// It is negative on a slope that falls away.
func (c *Cover) facing(s int32, slant [2]float32) (area float32) {
	here := &c.sites[s]
	level, roof := here.base+c.depth[s], lane.Min(here.ceiling, c.top)
	for k, way := range [...]int32{east, south} {
		if slant[k] < 0 {
			way ^= 2
		}
		place := [...]int32{here.i, here.j}
		if next := place[k] + strides[way][k]; next < 0 || next == c.axes[k].count() {
			continue
		}
		wall := lane.Max(roof-level, 0)
		for g := &c.gates[4*s+way]; g.to >= 0; g = &c.gates[g.next] {
			there := &c.sites[g.to]
			from := lane.Max(level, g.sill)
			if g.smooth() {
				from = level + (there.base-here.base)*lane.Saturate(1-2*c.depth[s]/c.top)
			}
			wall -= lane.Max(lane.Min(roof, there.ceiling)-from, 0)
			if g.next == 0 {
				break
			}
		}
		area += wall * lane.Abs(slant[k]) * c.axes[1-k].width(place[1-k])
	}
	return area
}

// findLee looks upwind from each site, low over the ground. A roof keeps drifts out, as it does snow.
func (c *Cover) findLee(wind [2]float32) {
	const reach = 3 // heights of an obstacle
	scale := reach / lane.Max(math32.Hypot(wind[0], wind[1]), 1e-20)
	low := [2]float32{wind[0] * scale, wind[1] * scale}
	c.findSkyline(low, 0.6*reach)
	c.eachSite(func(s int32) {
		open := c.seen(s, low, 0.6*reach, 8)
		if c.lee[s] = 1 - 2*open; c.sites[s].ceiling != sky {
			c.lee[s] = -open
		}
	})
	c.blur(c.lee, 6)
}

// blur averages values over each surface.
func (c *Cover) blur(values []float32, turns int) {
	for range turns {
		copy(c.change, values)
		for s, own := range c.change {
			sum := own
			for _, g := range c.gates[4*s : 4*s+4] {
				if g.smooth() {
					sum += c.change[g.to]
				} else {
					sum += own
				}
			}
			values[s] = sum / 5
		}
	}
}

// Shelter says where falling things end. It is a square picture of the ground, whose texels hold the
// height at which the path that is aimed at them meets the subject.
type Shelter struct {
	Slant   [2]float32
	Corner  [2]float32 // x and z
	Scale   [2]float32 // texels for each metre
	Heights []float32
	Top     float32 // no texel is higher
}

// ShelterSide is the number of texels along the side of a Shelter.
const ShelterSide = 96

// FindShelter fills s for its Slant.
func (c *Cover) FindShelter(s *Shelter) {
	if s.Heights == nil {
		s.Heights = make([]float32, ShelterSide*ShelterSide)
	}
	s.Top = c.top
	var low, high [2]float32
	for k := range c.axes {
		a, shift := &c.axes[k], s.Slant[k]*c.top
		low[k], high[k] = a.edge[a.first], a.edge[a.last+1]
		s.Corner[k], s.Scale[k] = low[k]+min(shift, 0), ShelterSide/(high[k]-low[k]+lane.Abs(shift))
	}
	for n := range s.Heights {
		var aim [2]float32
		enters, leaves := c.top, float32(0) // the heights between which the path is over the subject
		for k, texel := range [...]int{n % ShelterSide, n / ShelterSide} {
			aim[k] = s.Corner[k] + (float32(texel)+0.5)/s.Scale[k]
			if s.Slant[k] != 0 {
				a, b := (aim[k]-low[k])/s.Slant[k], (aim[k]-high[k])/s.Slant[k]
				enters, leaves = min(enters, max(a, b)), max(leaves, min(a, b))
			}
		}
		s.Heights[n] = 0
		if enters <= leaves {
			continue
		}
		if from := c.siteAt(c.axes[0].find(aim[0]-s.Slant[0]*enters), c.axes[1].find(aim[1]-s.Slant[1]*enters), enters); from >= 0 {
			if _, y, stopped := c.fly(from, enters, s.Slant, -1); stopped {
				s.Heights[n] = y
			}
		}
	}
}
