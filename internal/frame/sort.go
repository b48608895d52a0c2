package frame

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// Keyed is an index under a key of 32 bits.
type Keyed uint64

// Key joins a key and an index.
func Key(key uint32, index int) Keyed { return Keyed(key)<<32 | Keyed(uint32(index)) }

// NearFirst returns the key by which a primitive at a depth sorts from near to far.
func NearFirst(depth float32, index int) Keyed { return Key(^lane.Bits(lane.Max(depth, 0)), index) }

// Index returns the index.
func (k Keyed) Index() int { return int(uint32(k)) }

// Sorter sorts lists in time that grows only with their length.
type Sorter struct{ spare []Keyed }

// Sort orders a list by its keys. The list's indices must rise; equal keys keep that order.
func (s *Sorter) Sort(list []Keyed) {
	if len(list) < 48 {
		slices.Sort(list)
		return
	}
	var counts [4][256]uint32
	for _, k := range list {
		counts[0][uint8(k>>32)]++
		counts[1][uint8(k>>40)]++
		counts[2][uint8(k>>48)]++
		counts[3][uint8(k>>56)]++
	}
	s.spare = Resized(s.spare, len(list))
	from, to := list, s.spare
	for digit := range counts {
		places, shift := &counts[digit], uint(32+8*digit)&63
		if int(places[uint8(list[0]>>shift)]) == len(list) {
			continue
		}
		total := uint32(0)
		for i, count := range places {
			places[i], total = total, total+count
		}
		for _, k := range from {
			place := &places[uint8(k>>shift)]
			to[*place] = k
			*place++
		}
		from, to = to, from
	}
	if &from[0] != &list[0] {
		copy(list, from)
	}
}
