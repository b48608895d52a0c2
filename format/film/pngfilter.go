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
	filter := byte(filterUp)
	if !bytes.Equal(x[:length], up[:length]) {
		filter = chooseFilter(x[:length], left, up, corner)
	}
	dst[0], dst = filter, dst[1:]
	order := binary.LittleEndian
	for i := 0; i < length; i += 8 {
		a, b := order.Uint64(left[i:]), order.Uint64(up[i:])
		var predicted uint64
		switch filter {
		case filterSub:
			predicted = a
		case filterUp:
			predicted = b
		case filterAverage:
			predicted = a&b + (a^b)&^lowBits>>1
		case filterPaeth:
			predicted = paeth(a, b, order.Uint64(corner[i:]))
		}
		order.PutUint64(dst[i:], subtract(order.Uint64(x[i:]), predicted))
	}
}

// chooseFilter picks the least sum of residuals, as the PNG standard suggests, from a sample of the row.
func chooseFilter(x, left, up, corner []byte) byte {
	const step = 56 // a seventh of the bytes, and of each channel alike
	order := binary.LittleEndian
	var cost [5]uint64
	for i := 0; i+8 <= len(x); i += step {
		v, a, b := order.Uint64(x[i:]), order.Uint64(left[i:]), order.Uint64(up[i:])
		cost[filterNone] += magnitude(v)
		cost[filterSub] += magnitude(subtract(v, a))
		cost[filterUp] += magnitude(subtract(v, b))
		cost[filterAverage] += magnitude(subtract(v, a&b+(a^b)&^lowBits>>1))
		cost[filterPaeth] += magnitude(subtract(v, paeth(a, b, order.Uint64(corner[i:]))))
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
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// subtract returns a − b in each byte, modulo 256.
func subtract(a, b uint64) uint64 { return ((a | highBits) - b&^highBits) ^ (a^^b)&highBits }

// fill turns each byte's high bit into 0xFF.
func fill(x uint64) uint64 { return (x & highBits >> 7) * 0xFF }

// less returns 0xFF in each byte where a < b.
func less(a, b uint64) uint64 { return fill(^a&b | ^(a^b)&^((a|highBits)-b&^highBits)) }

// pick returns a's bytes where the mask is set, and b's elsewhere.
func pick(mask, a, b uint64) uint64 { return b ^ (a^b)&mask }

// magnitude returns the sum of the bytes' sizes as signed numbers.
func magnitude(x uint64) uint64 {
	const evenBytes = 0x00FF00FF00FF00FF
	negative := fill(x)
	x = x ^ negative + negative&lowBits
	return (x&evenBytes + x>>8&evenBytes) * 0x0001000100010001 >> 48
}

// paeth returns, of the left, upper and corner bytes, the one nearest to a + b − c.
// With a and b in order, that is the greater if c is within the lowest third of the span
// between them or below it, the lesser if c is within the highest third or above, and else c.
func paeth(a, b, c uint64) uint64 {
	if b == c {
		return a
	}
	swap := less(b, a)
	low, high := pick(swap, b, a), pick(swap, a, b)
	c = pick(less(c, low), low, c)
	c = pick(less(high, c), high, c)
	below, beyond := c-low, high-c
	predicted := pick(less(below&^lowBits>>1, beyond), c, low)
	return pick(less(beyond&^lowBits>>1, below), predicted, high)
}
