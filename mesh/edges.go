package mesh

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// Edges returns two vertices for each edge, leaving out the diagonals of polygons.
// An edge appears once, however many faces or copies of its vertices there are.
func (m *Mesh) Edges() []uint32 {
	site, count := sites(m.Positions)
	vertex := make([]uint32, count)
	for _, v := range m.Indices {
		vertex[site[v]] = v
	}
	edges := newBuckets(count, func(add func(key, value uint32)) {
		for t := range m.Triangles() {
			diagonals := orZero(m.Diagonals, uint32(t))
			for k := range 3 {
				if a, b := site[m.Indices[3*t+k]], site[m.Indices[3*t+(k+1)%3]]; a != b && diagonals>>k&1 == 0 {
					add(min(a, b), max(a, b))
				}
			}
		}
	})
	return slices.Concat(spread.Blocks(count, 1<<14, func(from, to int) (ends []uint32) {
		for a := from; a < to; a++ {
			far := edges.of(a)
			slices.Sort(far)
			for _, b := range slices.Compact(far) {
				ends = append(ends, vertex[a], vertex[b])
			}
		}
		return ends
	})...)
}

// edgeCensus counts undirected edges by how they are used.
type edgeCensus struct {
	edges    int
	crowded  int      // used more than twice
	clashing int      // used twice in the same direction
	rim      []uint32 // the start and end of each that is used once
}

// countEdges takes a census of the directed edges that list gives, between sites below count.
func countEdges(count int, list func(edge func(from, to uint32))) (total edgeCensus) {
	edges := newBuckets(count, func(add func(key, value uint32)) {
		list(func(from, to uint32) {
			if from < to {
				add(from, to<<1)
			} else {
				add(to, from<<1|1)
			}
		})
	})
	for _, c := range spread.Blocks(count, 1<<14, func(from, to int) (c edgeCensus) {
		for a := from; a < to; a++ {
			c.add(uint32(a), edges.of(a))
		}
		return c
	}) {
		total.edges += c.edges
		total.crowded += c.crowded
		total.clashing += c.clashing
		total.rim = append(total.rim, c.rim...)
	}
	return total
}

// add counts the edges at site a, each given as the far site << 1 | whether it points to a.
func (c *edgeCensus) add(a uint32, far []uint32) {
	slices.Sort(far)
	for len(far) > 0 {
		b, uses := far[0]>>1, 1
		for uses < len(far) && far[uses]>>1 == b {
			uses++
		}
		c.edges++
		switch {
		case uses > 2:
			c.crowded++
		case uses == 2 && far[0] == far[1]:
			c.clashing++
		case uses == 1 && far[0]&1 == 0:
			c.rim = append(c.rim, a, b)
		case uses == 1:
			c.rim = append(c.rim, b, a)
		}
		far = far[uses:]
	}
}
