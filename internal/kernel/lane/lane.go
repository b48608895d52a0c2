// Package lane holds what kernels may call besides each other. Each function here is
// the portable meaning of an operation that the generator emits as vector instructions.
// docs/kernels.md describes the language.
package lane

import "math"

// Count is the widest vector. Lane loops run a multiple of it.
const Count = 16

// Each marks a lane loop, "for i := range lane.Each(n)". It returns n rounded up to a multiple
// of Count, so the arrays that the loop reads and writes must be padded.
func Each(n int32) int32 { return (n + Count - 1) &^ (Count - 1) }

// Any reports whether c holds in some active lane. The result is uniform, so a branch on it is a jump.
// A kernel's result must not depend on which lanes share a vector.
func Any(c bool) bool { return c }

// All reports whether c holds in every active lane.
func All(c bool) bool { return c }

// First returns the x of the vector's first lane, as a uniform value.
func First[T int32 | uint32 | float32](x T) T { return x }

// Abs returns |x|.
func Abs(x float32) float32 { return FromBits(Bits(x) &^ (1 << 31)) }

// Sqrt returns √x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Rcp returns 1/x to 11 bits or better. Division is exact.
func Rcp(x float32) float32 { return 1 / x }

// Rsqrt returns 1/√x to 21 bits or better, for a finite x above 1e-37.
func Rsqrt(x float32) float32 { return 1 / Sqrt(x) }

// RoughRsqrt returns 1/√x to 11 bits or better, for a finite x above 1e-37.
func RoughRsqrt(x float32) float32 { return 1 / Sqrt(x) }

// Floor rounds down.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Round returns the nearest integer, with ties to even, for |x| < 2³¹.
func Round(x float32) int32 { return int32(math.RoundToEven(float64(x))) }

// Min returns a if a < b and otherwise b, so a NaN in a gives b.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns a if a > b and otherwise b, so a NaN in a gives b.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Bits returns the bits of x.
func Bits(x float32) uint32 { return math.Float32bits(x) }

// FromBits returns the float with the bits b.
func FromBits(b uint32) float32 { return math.Float32frombits(b) }

// Dot16 reads a and b as pairs of int16, and returns their dot product.
func Dot16(a, b int32) int32 { return int32(int16(a))*int32(int16(b)) + (a>>16)*(b>>16) }

// Load2 returns s[i] and s[i+1], with one load for each lane.
func Load2[T int32 | uint32 | float32](s []T, i int32) (a, b T) { return s[i], s[i+1] }

// Load4 returns s[i] to s[i+3], with one load for each lane.
func Load4[T int32 | uint32 | float32](s []T, i int32) (a, b, c, d T) {
	return s[i], s[i+1], s[i+2], s[i+3]
}

// StoreQuads stores lane i of a lane loop in rows of four: s[at + i/4×stride + i%4] = x.
// at and stride are uniform, i is the loop's index, and every lane is active.
func StoreQuads[T int32 | uint32 | float32](s []T, at, stride, i int32, x T) {
	s[at+i>>2*stride+i&3] = x
}

// LoadQuads returns what StoreQuads would have stored.
func LoadQuads[T int32 | uint32 | float32](s []T, at, stride, i int32) T {
	return s[at+i>>2*stride+i&3]
}

// Prefetch hints that s[i] will soon be read. i is uniform, and may be out of range.
func Prefetch[T any]([]T, int32) {}
