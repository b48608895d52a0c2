package goban

import (
	"math/rand/v2"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/shape"
)

// pose places a stone.
type pose struct {
	at   mgl32.Vec3
	tilt mgl32.Quat
}

// A pile is a map of heights, in square cells about its middle.
const (
	pileCell = 1.5 * mm
	pileSide = 80
)

// pile is the stones that have been dropped so far, as the next one meets them.
type pile struct {
	heights   [pileSide * pileSide]float32
	footprint []column
	source    *rand.Rand
}

// column is the part of a level stone over one cell, measured from the stone's middle.
type column struct {
	offset           int // in heights
	x, z, under, top float32
}

// drop is a place and a tilt for a stone. The tilt is taken as a shear.
type drop struct {
	x, z                   int // in cells
	slopeX, slopeZ, height float32
}

func (d *drop) cell() int { return (d.z+pileSide/2)*pileSide + d.x + pileSide/2 }

// swell is how much thicker a tilted stone is from top to bottom.
func (d *drop) swell() float32 { return 1 + 0.7*(d.slopeX*d.slopeX+d.slopeZ*d.slopeZ) }

// heap drops stones one by one within a radius, so that no two overlap.
func heap(stone *shape.Stone, stones int, radius float32, floor func(r float32) float32) []pose {
	p := pile{footprint: footprint(stone), source: rand.New(rand.NewPCG(5, uint64(stones)))}
	for i := range p.heights {
		x, z := float32(i%pileSide-pileSide/2), float32(i/pileSide-pileSide/2)
		p.heights[i] = floor(pileCell * math32.Sqrt(x*x+z*z))
	}
	poses := make([]pose, stones)
	for n := range poses {
		d := p.settle((radius - float32(stone.Width()/2)) / pileCell)
		for _, c := range p.footprint {
			p.heights[d.cell()+c.offset] = d.height + d.swell()*c.top + d.slopeX*c.x + d.slopeZ*c.z
		}
		tilt := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{-d.slopeX, 1, -d.slopeZ})
		middle := mgl32.Vec3{pileCell * float32(d.x), d.height, pileCell * float32(d.z)}
		poses[n] = pose{middle.Sub(tilt.Rotate(mgl32.Vec3{0, float32(stone.Height() / 2), 0})), tilt}
	}
	return poses
}

// footprint is a little larger than the stone, which allows for the cells and the shear.
func footprint(stone *shape.Stone) (columns []column) {
	const reach, play = 10, 0.05 * mm
	profile, middle := surface(stone), float32(stone.Height()/2)
	for z := -reach; z <= reach; z++ {
		for x := -reach; x <= reach; x++ {
			if r := pileCell * math32.Hypot(float32(x), float32(z)); r < float32(stone.Width()/2)+pileCell/2 {
				under, top := profile(max(0, r-pileCell))
				columns = append(columns, column{z*pileSide + x, pileCell * float32(x), pileCell * float32(z), under - middle - play, top - middle + play})
			}
		}
	}
	return columns
}

// settle tries places within some cells of the middle, then slides and rocks the lowest by ever less.
func (p *pile) settle(reach float32) drop {
	const places, shakes, steepest = 60, 200, 0.5
	const mound = 0.05 * pileCell // a cell further out counts as this much higher, or the pile would be a tower
	best, least := drop{}, math32.Inf(1)
	either := func(size float32) float32 { return size * (2*p.source.Float32() - 1) }
	for try := range places + shakes {
		d := drop{x: int(either(reach + 1)), z: int(either(reach + 1))}
		if try >= places {
			size := 1.1 - float32(try-places)/shakes
			d = drop{best.x + int(either(1+3*size)), best.z + int(either(1+3*size)), best.slopeX + either(0.2*size), best.slopeZ + either(0.2*size), 0}
		}
		out := math32.Sqrt(float32(d.x*d.x + d.z*d.z))
		if out <= reach && d.slopeX*d.slopeX+d.slopeZ*d.slopeZ <= steepest*steepest && p.rest(&d, least-mound*out) {
			best, least = d, d.height+mound*out
		}
	}
	return best
}

// rest sets the height at which a stone touches the pile, unless that is above limit.
func (p *pile) rest(d *drop, limit float32) bool {
	cell, swell := d.cell(), d.swell()
	for i := range p.footprint {
		c := &p.footprint[i]
		need := p.heights[cell+c.offset] - swell*c.under - d.slopeX*c.x - d.slopeZ*c.z
		if need > limit {
			p.footprint[i], p.footprint[i/4] = p.footprint[i/4], *c // the next try is likely to fail here too
			return false
		}
		if need > d.height {
			d.height = need
		}
	}
	return true
}
