package lane

// The functions in this file are ordinary kernel code, which the generator inlines.

// Clamp limits x to lo..hi. A NaN gives lo.
func Clamp(x, lo, hi float32) float32 { return Min(Max(x, lo), hi) }

// Saturate limits x to 0..1. A NaN gives 0.
func Saturate(x float32) float32 { return Clamp(x, 0, 1) }

// Mix returns a at t = 0 and b at t = 1.
func Mix(a, b, t float32) float32 { return a + (b-a)*t }

// Smooth rises from 0 at x ≤ 0 to 1 at x ≥ 1, level at both ends.
func Smooth(x float32) float32 {
	x = Saturate(x)
	return x * x * (3 - 2*x)
}

// Exp2 returns 2^x within 4 parts in a million, with x limited to ±126.
func Exp2(x float32) float32 {
	x = Clamp(x, -126, 126)
	whole := Round(x)
	f := x - float32(whole)
	series := 1 + f*(0.69314718+f*(0.24022651+f*(0.05550411+f*(0.00961813+f*0.00133336))))
	return series * FromBits(uint32(whole+127)<<23)
}

// Log2 returns log₂ x within 1e-5, for x > 0.
func Log2(x float32) float32 {
	const rootHalf = 0x3f3504f3 // splitting here leaves the mantissa between √½ and √2
	exponent := int32(Bits(x)-rootHalf) >> 23
	m := FromBits(Bits(x) - uint32(exponent)<<23)
	t := (m - 1) / (m + 1)
	return float32(exponent) + t*(2.88539008+t*t*(0.96179669+t*t*0.57707802))
}

// Sin returns the sine of an angle in turns, within 1e-5.
func Sin(turns float32) float32 {
	x := turns - Floor(turns+0.5)
	x = Max(Min(x, 0.5-x), -0.5-x) * 6.28318531
	s := x * x
	return x * (1 + s*(-1.0/6+s*(1.0/120+s*(-1.0/5040+s*(1.0/362880)))))
}

// Cos returns the cosine of an angle in turns, within 1e-5.
func Cos(turns float32) float32 { return Sin(turns - Floor(turns) + 0.25) }

// Hash scrambles x, so that each bit of the result depends on all of it.
func Hash(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}

// Unit returns the top 24 bits of a hash as a number from 0 up to 1.
func Unit(hash uint32) float32 { return float32(int32(hash>>8)) * (1.0 / (1 << 24)) }
