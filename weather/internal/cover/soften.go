package cover

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// softening lists the sites whose snow a picture shows smoother than it is.
type softening struct {
	level []int32 // on one level with all four neighbours
	banks []int32 // within three steps of a steep face
}

func (k *skin) findSoft() {
	steps := make([]uint8, len(k.sites))
	for s, at := range k.sites {
		if !slices.ContainsFunc(k.gates[4*s:4*s+4], func(g gate) bool {
			return !g.smooth() || g.next != 0 || lane.Abs(k.sites[g.to].base-at.base) > k.cell/16
		}) {
			k.level = append(k.level, int32(s))
		}
		if at.steep {
			steps[s], k.banks = 1, append(k.banks, int32(s))
		}
	}
	for n := 0; n < len(k.banks) && steps[k.banks[n]] <= 3; n++ {
		s := k.banks[n]
		for side := 4 * s; side < 4*s+4; side++ {
			if to := k.gateAt(side, sky).to; to >= 0 && steps[to] == 0 {
				steps[to], k.banks = steps[s]+1, append(k.banks, to)
			}
		}
	}
}

// soften evens out shallow snow on level surfaces, so that the edge of a bare patch does not follow the grid.
func (k *skin) soften() {
	for range 3 {
		copy(k.change, k.depths)
		for _, s := range k.level {
			if own := k.change[s]; own < 4*k.cell {
				g := k.gates[4*s : 4*s+4]
				mean := (own + k.change[g[0].to] + k.change[g[1].to] + k.change[g[2].to] + k.change[g[3].to]) / 5
				k.depths[s] = lane.Mix(mean, own, lane.Smooth(own/(4*k.cell)))
			}
		}
	}
}

// blunt lowers the crest of a bank that leans on a steep face, where the grid would give it teeth.
func (k *skin) blunt() {
	for range 8 {
		for _, s := range k.banks {
			here := &k.sites[s]
			if k.depths[s] <= trace {
				continue
			}
			level := here.base + k.depths[s]
			sum, count := level, float32(1)
			for side := 4 * s; side < 4*s+4; side++ {
				if g := k.gateAt(side, level); g.to >= 0 && k.depths[g.to] > trace {
					there := &k.sites[g.to]
					if beside := there.base + k.depths[g.to]; k.joins(g, here, there, level, beside) {
						sum, count = sum+beside, count+1
					}
				}
			}
			least := float32(0)
			if !here.steep {
				least = k.shown.depth[s] * 0.7
			}
			k.depths[s] = lane.Min(k.depths[s], lane.Max(sum/count-here.base, least))
		}
	}
}
