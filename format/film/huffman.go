package film

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// code is some bits, of which the lowest is written first.
type code struct {
	bits   uint16
	length uint8
}

// huffman gives a canonical code to each symbol that has a count. There must be two or more.
func huffman(codes []code, counts []uint32, longest uint8) {
	leaves := make([]uint64, 0, symbols) // a count, and then a symbol
	for symbol, n := range counts {
		if n > 0 {
			leaves = append(leaves, uint64(n)<<16|uint64(symbol))
		}
	}
	slices.Sort(leaves)
	n := len(leaves)
	var weights [2 * symbols]uint64
	var parents, depths [2 * symbols]int
	// Raising the least counts makes the tree shallower.
	for least := uint64(1); least == 1 || slices.Max(depths[:n]) > int(longest); least *= 2 {
		for i, leaf := range leaves {
			weights[i] = max(leaf>>16, least)
		}
		leaf, inner := 0, n // both queues are in order of weight (van Leeuwen 1976)
		for made := n; made < 2*n-1; made++ {
			weights[made] = 0
			for range 2 {
				next := &inner
				if leaf < n && (inner == made || weights[leaf] <= weights[inner]) {
					next = &leaf
				}
				weights[made] += weights[*next]
				parents[*next] = made
				*next++
			}
		}
		for i := 2*n - 3; i >= 0; i-- {
			depths[i] = depths[parents[i]] + 1
		}
	}
	var next [longestCode + 1]uint16 // for each length, counted from the word's top bit
	for i, leaf := range leaves {
		codes[uint16(leaf)].length = uint8(depths[i])
		for longer := depths[i] + 1; longer <= longestCode; longer++ {
			next[longer] += 1 << (16 - depths[i])
		}
	}
	for symbol, c := range codes {
		if c.length > 0 {
			codes[symbol].bits = bits.Reverse16(next[c.length])
			next[c.length] += 1 << (16 - c.length)
		}
	}
}

// bitWriter fills out, which must have a word to spare.
type bitWriter struct {
	out     []byte
	at      int
	pending uint64
	held    uint8 // bits in pending, fewer than 8
}

func (w *bitWriter) write(c code) {
	w.pending |= uint64(c.bits) << (w.held & 63)
	w.held += c.length
	binary.LittleEndian.PutUint64(w.out[w.at:], w.pending)
	w.at, w.pending, w.held = w.at+int(w.held/8), w.pending>>(w.held&56), w.held%8
}

func (w *bitWriter) literals(codes *[symbols]code, data []byte) {
	out, at, pending, held := w.out, w.at, w.pending, w.held
	for ; len(data) >= 4; data = data[4:] {
		a, b, c, d := codes[data[0]], codes[data[1]], codes[data[2]], codes[data[3]]
		first, second := uint64(a.bits)|uint64(b.bits)<<(a.length&63), uint64(c.bits)|uint64(d.bits)<<(c.length&63)
		pending |= (first | second<<((a.length+b.length)&63)) << (held & 63)
		held += a.length + b.length + c.length + d.length
		binary.LittleEndian.PutUint64(out[at:at+8], pending)
		at, pending, held = at+int(held/8), pending>>(held&56), held%8
	}
	w.at, w.pending, w.held = at, pending, held
	for _, b := range data {
		w.write(codes[b])
	}
}

// header begins a block with codes of its own, and two distance codes of one bit.
func (w *bitWriter) header(codes *[symbols]code) {
	const dynamic, longestLengthCode = 2 << 1, 7
	all := append(append(make([]code, 0, symbols+2), codes[:]...), code{length: 1}, code{length: 1})
	var counts [19]uint32
	for _, c := range all {
		counts[c.length]++
	}
	var lengthCodes [len(counts)]code
	huffman(lengthCodes[:], counts[:], longestLengthCode)
	for _, field := range [...]code{{dynamic, 3}, {symbols - 257, 5}, {2 - 1, 5}, {uint16(len(counts) - 4), 4}} {
		w.write(field)
	}
	for _, length := range [...]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15} {
		w.write(code{uint16(lengthCodes[length].length), 3})
	}
	for _, c := range all {
		w.write(lengthCodes[c.length])
	}
}
