package film

import (
	"bytes"
	"encoding/binary"
)

// margin is the bytes on each side of a row: zeros before it for the pixel to the left of
// the first, and room after it to work a word at a time.
const margin = 8

// PNG's filters.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// filterRow writes a filter's number and the filtered row, and up to a margin more.
// Here and above have their margins.
func filterRow(dst, here, above []byte, length, channels int) {
	x, left, up, corner := here[margin:], here[margin-channels:], above[margin:], above[margin-channels:]
	if bytes.Equal(x[:length], up[:length]) {
		dst[0] = filterUp
		clear(dst[1 : 1+length])
		return
	}
	filter := chooseFilter(x[:length], left, up, corner)
	dst[0], dst = filter, dst[1:]
	order := binary.LittleEndian
	switch filter {
	case filterNone:
		copy(dst, x[:length])
	case filterSub, filterUp:
		if filter == filterSub {
			up = left
		}
		for i := 0; i < length; i += 8 {
			order.PutUint64(dst[i:i+8], subtract(word(x, i), word(up, i)))
		}
	case filterAverage:
		for i := 0; i < length; i += 8 {
			order.PutUint64(dst[i:i+8], subtract(word(x, i), average(word(left, i), word(up, i))))
		}
	case filterPaeth:
		for i := 0; i < length; i += 8 {
			predicted := word(left, i)
			if b, c := word(up, i), word(corner, i); b != c {
				predicted = paeth(predicted, b, c)
			}
			order.PutUint64(dst[i:i+8], subtract(word(x, i), predicted))
		}
	}
}

func word(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8]) }

// chooseFilter picks the least sum of residuals, as the PNG standard suggests, from a sample of the row.
func chooseFilter(x, left, up, corner []byte) byte {
	const step = 104 // a thirteenth of the bytes, and of each channel alike
	var cost [5]uint64
	for i := 0; i+8 <= len(x); i += step {
		v, a, b := word(x, i), word(left, i), word(up, i)
		cost[filterNone] += magnitude(v)
		cost[filterSub] += magnitude(subtract(v, a))
		cost[filterUp] += magnitude(subtract(v, b))
		cost[filterAverage] += magnitude(subtract(v, average(a, b)))
		cost[filterPaeth] += magnitude(subtract(v, paeth(a, b, word(corner, i))))
	}
	best := byte(filterUp)
	for _, filter := range [...]byte{filterSub, filterPaeth, filterAverage, filterNone} {
		if cost[filter] < cost[best] {
			best = filter
		}
	}
	return best
}

// The rest works on eight bytes in one word.
const (
	lowBits   = 0x0101010101010101
	highBits  = 0x8080808080808080
	evenBytes = 0x00FF00FF00FF00FF
	lowPairs  = 0x0001000100010001 // multiplying by it sums four 16-bit numbers into the highest
)

// subtract returns a − b in each byte, modulo 256.
func subtract(a, b uint64) uint64 { return ((a | highBits) - b&^highBits) ^ (a^^b)&highBits }

// average returns (a + b) / 2 in each byte, rounded down.
func average(a, b uint64) uint64 { return a&b + (a^b)&^lowBits>>1 }

// fill turns each byte's high bit into 0xFF.
func fill(x uint64) uint64 { return (x & highBits >> 7) * 0xFF }

// less returns 0xFF in each byte where a < b.
func less(a, b uint64) uint64 { return fill(^a&b | ^(a^b)&^((a|highBits)-b&^highBits)) }

// pick returns a's bytes where the mask is set, and b's elsewhere.
func pick(mask, a, b uint64) uint64 { return b ^ (a^b)&mask }

// magnitude returns the sum of the bytes' sizes as signed numbers.
func magnitude(x uint64) uint64 {
	negative := fill(x)
	x = x ^ negative + negative&lowBits
	return (x&evenBytes + x>>8&evenBytes) * lowPairs >> 48
}

// paeth returns, of the left, upper and corner bytes, the one nearest to a + b − c.
// With a and b in order, that is the greater if c is within the lowest third of the span
// between them or below it, the lesser if c is within the highest third or above, and else c.
func paeth(a, b, c uint64) uint64 {
	swap := less(b, a)
	low, high := pick(swap, b, a), pick(swap, a, b)
	c = pick(less(c, low), low, c)
	c = pick(less(high, c), high, c)
	below, beyond := c-low, high-c
	predicted := pick(less(below&^lowBits>>1, beyond), c, low)
	return pick(less(beyond&^lowBits>>1, below), predicted, high)
}
