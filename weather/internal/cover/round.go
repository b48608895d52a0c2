package cover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// rounding is the working memory of round.
type rounding struct {
	near  []int32 // the sites within a few steps of a brink
	hops  []uint8 // for each site: 0, or its steps from a brink
	moved []lane.Vec
}

const roundedSteps = 3

// round softens the corner that the snow has at each brink, and makes it bulge a little over the edge.
// Neighbours count by their nearness, so the result does not depend on where the edge crosses the grid.
func (k *skin) round() {
	k.findNear()
	for range 4 {
		k.moved = k.moved[:0]
		for _, s := range k.near {
			var around [4]uint32
			for way, to := range k.sides[4*s : 4*s+4] {
				if around[way] = uint32(to); to < 0 {
					around[way] = k.point(^to, shoulder)
				}
			}
			strength := 0.7 * (1 - float32(k.hops[s]-1)/roundedSteps)
			p := k.eased(uint32(s), around, strength)
			p.Y = lane.Clamp(p.Y, k.sites[s].base+k.depths[s]/2, k.sites[s].ceiling)
			k.moved = append(k.moved, p)
		}
		for n, r := range k.rims {
			if own := k.point(int32(n), shoulder); r.kind == brink {
				around := [4]uint32{uint32(r.site), own + heel, k.point(r.prev, shoulder), k.point(r.next, shoulder)}
				k.moved = append(k.moved, k.easedShoulder(own, around))
			}
		}
		moved := k.moved
		for _, s := range k.near {
			k.points[s], moved = array(moved[0]), moved[1:]
		}
		for n, r := range k.rims {
			if r.kind == brink {
				k.points[k.point(int32(n), shoulder)], moved = array(moved[0]), moved[1:]
			}
		}
	}
	for n, r := range k.rims {
		if own := k.point(int32(n), shoulder); r.kind == brink {
			k.points[own+belly] = array(k.bulge(own, r))
		}
	}
}

func array(v lane.Vec) mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

func (k *skin) findNear() {
	if k.hops == nil {
		k.hops = make([]uint8, len(k.sites))
	}
	clear(k.hops)
	k.near = k.near[:0]
	visit := func(s int32, steps uint8) {
		if s >= 0 && k.hops[s] == 0 {
			k.hops[s], k.near = steps, append(k.near, s)
		}
	}
	for _, r := range k.rims {
		if r.kind == brink {
			visit(r.site, 1)
		}
	}
	for n := 0; n < len(k.near); n++ {
		s := k.near[n]
		for way := int32(0); way < 4 && k.hops[s] < roundedSteps; way++ {
			visit(k.sides[4*s+way], k.hops[s]+1)
		}
	}
}

// eased returns a point, moved towards the middle of its neighbours.
func (k *skin) eased(own uint32, around [4]uint32, strength float32) lane.Vec {
	p := lane.V(k.points[own])
	var pull lane.Vec
	var sum float32
	for _, other := range around {
		to := lane.V(k.points[other]).Sub(p)
		weight := lane.Rsqrt(to.Dot(to) + 0.1*k.cell*k.cell)
		pull, sum = pull.Along(to, weight), sum+weight
	}
	return p.Along(pull, strength/sum)
}

// easedShoulder is eased, but keeps a shoulder above its heel.
func (k *skin) easedShoulder(own uint32, around [4]uint32) lane.Vec {
	height := k.points[own][1] - k.points[own+heel][1]
	p := k.eased(own, around, 0.5*lane.Saturate(height/k.cell))
	p.Y = lane.Max(p.Y, k.points[own+heel][1]+0.8*height)
	return p
}

func (k *skin) bulge(own uint32, r rim) lane.Vec {
	top, foot := lane.V(k.points[own]), lane.V(k.points[own+heel])
	along := lane.V(k.points[k.point(r.next, heel)]).Sub(lane.V(k.points[k.point(r.prev, heel)]))
	along = along.Add(lane.V(k.points[k.point(k.rims[r.next].next, heel)]).Sub(lane.V(k.points[k.point(k.rims[r.prev].prev, heel)])))
	out := lane.Vec{X: -along.Z, Z: along.X}.Unit()
	return foot.Mix(top, 0.45).Along(out, 0.3*lane.Min(top.Y-foot.Y, k.lip))
}
