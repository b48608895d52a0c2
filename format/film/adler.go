package film

import "encoding/binary"

const prime = 65521 // Adler-32's modulus

// adler is adler32.Checksum, a word at a time. The data must be under 256 MB.
func adler(data []byte) uint32 {
	const block = 8 * 8 // bytes, of which the sums below just fit in 16 bits
	low, high := uint64(1), uint64(0)
	for ; len(data) >= block; data = data[block:] {
		var even, odd, before uint64 // sums of four bytes side by side, and of those sums so far
		for words := data[:block]; len(words) >= 8; words = words[8:] {
			word := binary.LittleEndian.Uint64(words)
			before += even + odd
			even += word & evenBytes
			odd += word >> 8 & evenBytes
		}
		high += block*low + 8*(before*lowPairs>>48) + even*0x0008000600040002>>48 + odd*0x0007000500030001>>48
		low += (even + odd) * lowPairs >> 48
	}
	for _, b := range data {
		low += uint64(b)
		high += low
	}
	return uint32(high%prime<<16 | low%prime)
}

// joinAdler returns the Adler-32 of two runs of bytes, from theirs and the second's length.
func joinAdler(first, second uint32, length int) uint32 {
	before := uint64(first&0xFFFF) + prime - 1
	low := (before + uint64(second&0xFFFF)) % prime
	high := (uint64(first>>16) + uint64(second>>16) + before*uint64(length)) % prime
	return uint32(high<<16 | low)
}
