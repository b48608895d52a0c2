package film

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// runCoder writes DEFLATE (RFC 1951) whose only matches are runs of one byte, like zlib's Z_RLE.
// A filtered picture seldom holds longer repeats, and the search for them is most of flate's time.
type runCoder struct {
	runs   []run
	counts [symbols]uint32
}

// run is some bytes that equal the one before them.
type run struct{ start, length int }

const (
	endOfBlock   = 256
	symbols      = 286 // bytes, endOfBlock and lengths
	longestMatch = 258
	longestCode  = 14 // so that four fit in a word, after the bits of an unfinished byte
)

// appendBlock appends data as blocks that end on a whole byte. Data must not be empty.
func (c *runCoder) appendBlock(dst, data []byte, final bool) []byte {
	c.findRuns(data)
	var codes [symbols]code
	huffman(codes[:], c.counts[:], longestCode)
	const header, perMatch = 512, 6 // bounds, in bytes and in bits
	size := 0
	for symbol, n := range c.counts {
		size += int(n) * (int(codes[symbol].length) + perMatch*min(1, symbol>>8))
	}
	dst = slices.Grow(dst, header+size/8)
	w := bitWriter{out: dst[:cap(dst)], at: len(dst)}
	w.header(&codes)
	at := 0
	for _, r := range c.runs {
		w.literals(&codes, data[at:r.start])
		symbol, extra := lengthSymbol(r.length)
		w.write(codes[symbol])
		w.write(code{extra.bits, extra.length + 1}) // and the code of distance 1, which is a zero
		at = r.start + r.length
	}
	w.literals(&codes, data[at:])
	w.write(codes[endOfBlock])
	stored := code{length: 3} // an empty one, which is padded
	if final {
		stored.bits = 1
	}
	w.write(stored)
	return append(w.out[:w.at+int(w.held+7)/8], 0, 0, 0xFF, 0xFF)
}

// findRuns lists the runs and counts the symbols. It looks a word at a time, and so misses some
// short runs, which would save little.
func (c *runCoder) findRuns(data []byte) {
	const shortest = 3
	order := binary.LittleEndian
	c.runs, c.counts = c.runs[:0], [symbols]uint32{endOfBlock: 1}
	var tallies [4][256]uint32 // apart, so that one count does not wait for the last
	tallies[0][data[0]]++
	at, counted := 1, 1 // literals have been counted since there
	for at+8 <= len(data) {
		word := order.Uint64(data[at:])
		if word != uint64(data[at-1])*lowBits {
			tallies[0][byte(word)]++
			tallies[1][byte(word>>8)]++
			tallies[2][byte(word>>16)]++
			tallies[3][byte(word>>24)]++
			tallies[0][byte(word>>32)]++
			tallies[1][byte(word>>40)]++
			tallies[2][byte(word>>48)]++
			tallies[3][byte(word>>56)]++
			at += 8
			continue
		}
		start := at
		for rest := data[at:]; len(rest) >= 8; rest, at = rest[8:], at+8 {
			if differ := order.Uint64(rest) ^ word; differ != 0 {
				at += bits.TrailingZeros64(differ) / 8
				break
			}
		}
		if start-counted >= 8 && start > 8 { // the run may begin in the word before
			back := bits.LeadingZeros64(order.Uint64(data[start-9:])^word) / 8
			start -= back
			tallies[0][byte(word)] -= uint32(back)
		}
		for start < at {
			length := at - start
			if length > longestMatch {
				length = min(longestMatch, length-shortest)
			}
			symbol, _ := lengthSymbol(length)
			c.counts[symbol]++
			c.runs = append(c.runs, run{start, length})
			start += length
		}
		counted = at
	}
	for _, b := range data[at:] {
		tallies[0][b]++
	}
	for b := range 256 {
		c.counts[b] = tallies[0][b] + tallies[1][b] + tallies[2][b] + tallies[3][b]
	}
}

// lengthSymbol returns the symbol for a match of 3 to 258 bytes, and the bits that follow it.
func lengthSymbol(length int) (symbol int, extra code) {
	if length == longestMatch {
		return symbols - 1, code{}
	}
	over := length - 3
	width := max(0, bits.Len(uint(over))-3)
	return endOfBlock + 1 + 4*width + over>>width, code{uint16(over & (1<<width - 1)), uint8(width)}
}
