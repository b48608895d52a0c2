package mesh

import (
	"hash/maphash"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Welder numbers positions as they arrive, giving identical ones the same number.
// The zero value is ready to use.
type Welder struct {
	Positions []mgl32.Vec3 // the distinct positions, in order of arrival

	// A slot is 0, or a position's number + 1 in the bits of len(slots)-1 and more of its
	// hash above them, so that a probe rarely has to fetch a position that does not match.
	slots  []uint32
	seed   [2]uint64 // random, so that no file can be made to collide; results do not depend on it
	warmed uint32
}

// Reserve makes room for n distinct positions in all.
func (w *Welder) Reserve(n int) {
	if n > cap(w.Positions) {
		w.Positions = append(make([]mgl32.Vec3, 0, n), w.Positions...)
	}
	w.reserveSlots(n)
}

func (w *Welder) reserveSlots(n int) {
	if n+n/2 < len(w.slots) {
		return
	}
	w.seed = [2]uint64{rand.Uint64(), rand.Uint64()}
	w.slots = zeros[uint32](1 << bits.Len(uint(n+n/2)))
	mask := uint32(len(w.slots) - 1)
	for i := range w.Positions {
		h := w.hash(&w.Positions[i])
		at := h & mask
		for w.slots[at] != 0 {
			at = (at + 1) & mask
		}
		w.slots[at] = h&^mask | uint32(i+1)
	}
}

// zeros is make, for memory that will be read before it is written. A fresh page that is
// read first faults twice, and the second time interrupts the other cores.
func zeros[T any](n int) []T {
	values := make([]T, n)
	clear(values)
	return values
}

func (w *Welder) hash(p *mgl32.Vec3) uint32 {
	// Adding zero turns −0 into 0.
	xy := uint64(math.Float32bits(p[0]+0))<<32 | uint64(math.Float32bits(p[1]+0))
	hi, lo := bits.Mul64(xy^w.seed[0], uint64(math.Float32bits(p[2]+0))^w.seed[1])
	return uint32((hi ^ lo) * 0x9e3779b97f4a7c15 >> 32)
}

// weldBatch is how many positions are looked up together.
const weldBatch = 128

// Append appends the number of each position to numbers.
func (w *Welder) Append(numbers []uint32, positions []mgl32.Vec3) []uint32 {
	for batch := range slices.Chunk(positions, weldBatch) {
		w.reserveSlots(len(w.Positions) + len(batch))
		numbers = w.lookUp(numbers, batch, false)
	}
	return numbers
}

// lookUp appends the place of each position in w.Positions. If that already
// lists them all, in the order of numbers, the place is where each first occurs.
func (w *Welder) lookUp(numbers []uint32, batch []mgl32.Vec3, listed bool) []uint32 {
	var hashes [weldBatch]uint32
	slots, mask := w.slots, uint32(len(w.slots)-1)
	for i := range batch {
		hashes[i] = w.hash(&batch[i])
	}
	// These loads do not wait for each other, so their cache misses overlap.
	var warmed uint32
	for _, h := range hashes[:len(batch)] {
		warmed += slots[h&mask]
	}
	w.warmed = warmed
	for i := range batch {
		p, h := &batch[i], hashes[i]
		for at := h & mask; ; at = (at + 1) & mask {
			slot := slots[at]
			if slot == 0 {
				place := len(numbers)
				if !listed {
					place, w.Positions = len(w.Positions), append(w.Positions, *p)
				}
				slot = h&^mask | uint32(place+1)
				slots[at] = slot
			} else if (slot^h)&^mask != 0 || !identical(&w.Positions[slot&mask-1], p) {
				continue
			}
			numbers = append(numbers, slot&mask-1)
			break
		}
	}
	return numbers
}

// identical is ==, but also holds for the same NaN, which would otherwise pile up in one slot.
func identical(p, q *mgl32.Vec3) bool {
	return math.Float32bits(p[0]+0) == math.Float32bits(q[0]+0) &&
		math.Float32bits(p[1]+0) == math.Float32bits(q[1]+0) &&
		math.Float32bits(p[2]+0) == math.Float32bits(q[2]+0)
}

// sites numbers the distinct positions, and returns each vertex's number and their count.
func sites(positions []mgl32.Vec3) (site []uint32, count int) {
	var w Welder
	w.reserveSlots(len(positions))
	w.Positions, site = positions, make([]uint32, 0, len(positions))
	for batch := range slices.Chunk(positions, weldBatch) {
		site = w.lookUp(site, batch, true)
	}
	for v, first := range site {
		if int(first) == v {
			site[v] = uint32(count)
			count++
		} else {
			site[v] = site[first]
		}
	}
	return site, count
}

// Weld merges the vertices that agree exactly in every attribute, and drops those that no
// triangle uses. The rest keep their order, and so do the triangles.
func (m *Mesh) Weld() { m.weld() }

// weld also returns the sites of the vertices that remain.
func (m *Mesh) weld() (site []uint32, count int) {
	site, count = sites(m.Positions)
	const unused = math.MaxUint32
	target := make([]uint32, len(m.Positions))
	for _, v := range m.Indices {
		target[v] = 1
	}
	twins := newTwinFinder(m, site, count)
	kept := uint32(0)
	for v, used := range target {
		if used == 0 {
			target[v] = unused
		} else if u := twins.find(uint32(v)); int(u) != v {
			target[v] = target[u]
		} else {
			target[v] = kept
			kept++
		}
	}
	m.Revision++
	if int(kept) == len(m.Positions) {
		return site, count
	}
	for i, v := range m.Indices {
		m.Indices[i] = target[v]
	}
	sources := target[:0]
	for v, to := range target {
		if int(to) == len(sources) {
			sources = append(sources, uint32(v))
		}
	}
	m.takeVertices(m, sources)
	return gather(site, sources), count
}

// twinFinder knows the distinct vertices that it has been given at each site.
type twinFinder struct {
	*Mesh
	site []uint32

	// The first few at a site form a chain, whose links are a vertex + 1. Those past
	// them, as at a pole, are kept by their hash.
	first, next []uint32
	others      map[uint64]uint32
	seed        maphash.Seed
}

func newTwinFinder(m *Mesh, site []uint32, count int) *twinFinder {
	if count == len(site) {
		return nil
	}
	return &twinFinder{m, site, make([]uint32, count), make([]uint32, len(site)), map[uint64]uint32{}, maphash.MakeSeed()}
}

// find returns an earlier vertex that agrees with v in every attribute, or else v.
func (f *twinFinder) find(v uint32) uint32 {
	if f == nil { // no two share a position
		return v
	}
	const longestChain = 16
	link := &f.first[f.site[v]]
	for range longestChain {
		if *link == 0 {
			*link = v + 1
			return v
		}
		u := *link - 1
		if f.agree(u, v) {
			return u
		}
		link = &f.next[u]
	}
	key := maphash.Comparable(f.seed, f.attributes(v, f.site))
	if u, ok := f.others[key]; ok && f.site[u] == f.site[v] && f.agree(u, v) {
		return u
	}
	f.others[key] = v
	return v
}

// agree compares all but the positions of two vertices.
func (m *Mesh) agree(u, v uint32) bool {
	return same(m.Normals, u, v) && same(m.UVs, u, v) && same(m.Colours, u, v) && same(m.UVs2, u, v) && same(m.Tangents, u, v)
}

func same[T comparable](values []T, u, v uint32) bool {
	return len(values) == 0 || values[u] == values[v]
}

type attributes struct {
	site            uint32
	normal          mgl32.Vec3
	uv, uv2         mgl32.Vec2
	tangent, colour mgl32.Vec4
}

func (m *Mesh) attributes(v uint32, site []uint32) attributes {
	return attributes{site[v], orZero(m.Normals, v), orZero(m.UVs, v), orZero(m.UVs2, v), orZero(m.Tangents, v), orZero(m.Colours, v)}
}

func orZero[T any](values []T, i uint32) (value T) {
	if len(values) > 0 {
		value = values[i]
	}
	return value
}
