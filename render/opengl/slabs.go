package opengl

import (
	"math"
	"math/bits"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// absent is the key of a primitive that does not show.
const absent = ^frame.Keyed(0)

const (
	slabSize   = 1 << 14 // keys that a slab aims at, so that it is sorted within a core's cache
	mostSlabs  = 255
	depthBins  = 1 << 12
	keysAtOnce = 1 << 15
)

// slicer cuts what is blended into slabs of depth, which can then be sorted and batched on all cores.
type slicer struct {
	keys  []frame.Keyed
	slabs []slab // the farthest first

	nearest, shift uint32 // take a key to its bin
	slabOf         [depthBins]uint8
	places         [][mostSlabs + 1]uint32 // for each piece of the list, where its next key of each slab goes
}

// slab is the keys from first to end−1.
type slab struct {
	first, end int
	batches    []batch
}

func (s *slicer) bin(k frame.Keyed) uint32 {
	return min((max(uint32(k>>32), s.nearest)-s.nearest)>>(s.shift&31), depthBins-1)
}

// slice deals out the keys that are not absent. Within a slab they keep their order.
func (s *slicer) slice(crew *spread.Crew, list []frame.Keyed) {
	s.slabs = frame.Resized(s.slabs, s.survey(list))
	s.places = frame.Resized(s.places, spread.Pieces(len(list), keysAtOnce))
	piece := func(i int) ([]frame.Keyed, *[mostSlabs + 1]uint32) {
		from, to := spread.Piece(i, len(list), keysAtOnce)
		return list[from:to], &s.places[i]
	}
	crew.Run(len(s.places), func(_, i int) {
		keys, counts := piece(i)
		clear(counts[:])
		for _, k := range keys {
			if k != absent {
				counts[s.slabOf[s.bin(k)]]++
			}
		}
	})
	total := uint32(0)
	for n := range s.slabs {
		s.slabs[n].first = int(total)
		for i := range s.places {
			s.places[i][n], total = total, total+s.places[i][n]
		}
		s.slabs[n].end = int(total)
	}
	s.keys = frame.Resized(s.keys, int(total))
	crew.Run(len(s.places), func(_, i int) {
		keys, places := piece(i)
		for _, k := range keys {
			if k != absent {
				place := &places[s.slabOf[s.bin(k)]]
				s.keys[*place] = k
				*place++
			}
		}
	})
}

// survey places the slabs' borders by a sample of the keys, and returns the number of slabs.
func (s *slicer) survey(list []frame.Keyed) int {
	slabs := min(spread.Pieces(len(list), slabSize), mostSlabs)
	step := len(list)/(64*slabs+1) | 1
	nearest, farthest, sampled := uint32(math.MaxUint32), uint32(0), 0
	for i := 0; i < len(list); i += step {
		if k := list[i]; k != absent {
			nearest, farthest, sampled = min(nearest, uint32(k>>32)), max(farthest, uint32(k>>32)), sampled+1
		}
	}
	s.nearest, s.shift = nearest, uint32(bits.Len32((farthest-nearest)/depthBins))
	var counts [depthBins]uint16
	for i := 0; i < len(list); i += step {
		if k := list[i]; k != absent {
			counts[s.bin(k)]++
		}
	}
	for bin, behind := depthBins-1, 0; bin >= 0; bin-- {
		s.slabOf[bin] = uint8(behind * slabs / (sampled + 1))
		behind += int(counts[bin])
	}
	return slabs
}
