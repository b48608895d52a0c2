package text

import (
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

var tens = [16]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// leadingDigits returns the value and count of the digits with which eight bytes begin.
func leadingDigits(word uint64) (value int64, count int) {
	word ^= '0' * eachByte
	count = bits.TrailingZeros64((word+0x76*eachByte|word)&(0x80*eachByte)) >> 3
	word = (word << uint(64-8*count) * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF) * (100<<16 + 1) >> 16
	return int64((word & 0x0000FFFF0000FFFF) * (10000<<32 + 1) >> 32), count
}

// Digits reads a whole number with an optional sign, from exactly here.
func (s *Scanner) Digits() (int64, bool) {
	lines, at := s.lines, s.at
	sign := lines[at]
	if sign == '-' || sign == '+' {
		at++
	}
	start := at
	n, count := leadingDigits(peek(lines, at))
	for at += count; lines[at]-'0' <= 9; at++ {
		n = n*10 + int64(lines[at]-'0')
	}
	if at == start || at-start > 18 {
		return 0, false
	}
	if s.at = at; sign == '-' {
		n = -n
	}
	return n, true
}

// Numbers appends the line's words for as long as they are numbers. Whole ones are exact,
// even if they are written as 3.0, and the rest are the nearest float32.
func (s *Scanner) Numbers(list []float64) []float64 {
	for s.More() {
		start := s.at
		if n, count := leadingDigits(peek(s.lines, start)); count > 0 && s.lines[start+count] <= ' ' {
			list, s.at = append(list, float64(n)), start+count
			continue
		}
		x, ok := s.Float()
		if !ok {
			break
		}
		value := float64(x)
		if value >= 1<<24 { // where float32 begins to skip whole numbers
			if exact, err := strconv.ParseFloat(string(s.lines[start:s.at]), 64); err == nil && float32(exact) == x {
				value = exact
			}
		}
		list = append(list, value)
	}
	return list
}

var tenths = [...]float64{
	1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16, 1e-17, 1e-18,
	1e-19, 1e-20, 1e-21, 1e-22, 1e-23, 1e-24, 1e-25, 1e-26, 1e-27, 1e-28, 1e-29, 1e-30, 1e-31, 1e-32, 1e-33, 1e-34, 1e-35, 1e-36,
}

// Float reads the next word as the nearest float32, which may be infinite or NaN.
// If it is not a number, the scanner stays before it.
func (s *Scanner) Float() (float32, bool) {
	lines, at := s.lines, s.at
	if lines[at] == ' ' {
		at++
	}
	if lines[at]-'-' > '9'-'-' { // neither a sign, a point nor a digit
		if !s.More() {
			return 0, false
		}
		at = s.at
	}
	var sign uint32
	if lines[at] == '-' {
		sign = 1
	}
	at += int(sign)
	var mantissa int64
	start, places := at, 0
	for ; lines[at]-'0' <= 9; at++ {
		mantissa = mantissa*10 + int64(lines[at]-'0')
	}
	digits := at - start
	if lines[at] == '.' {
		start = at + 1
		fraction, count := leadingDigits(peek(lines, start))
		mantissa = mantissa*tens[count&15] + fraction
		for at = start + count; lines[at]-'0' <= 9; at++ {
			mantissa = mantissa*10 + int64(lines[at]-'0')
		}
		places = at - start
		digits += places
	}
	if lines[at]|0x20 == 'e' && (lines[at+1] == '-' || lines[at+1] == '+') && lines[at+2]-'0' <= 9 {
		direction, exponent := int(lines[at+1])-',', 0 // the comma lies between + and −
		for at += 2; lines[at]-'0' <= 9 && exponent < 1000; at++ {
			exponent = exponent*10 + int(lines[at]-'0')
		}
		places += direction * exponent
	}
	if lines[at] > ' ' || digits == 0 || digits > 18 || uint(places) >= uint(len(tenths)) {
		return s.unusualFloat()
	}
	// x is within two units in the last place, which matters only beside a tie between two float32s.
	x := float64(mantissa) * tenths[places]
	if (math.Float64bits(x)-(1<<28-4))&(1<<29-1) <= 8 {
		return s.unusualFloat()
	}
	s.at = at
	return math.Float32frombits(math.Float32bits(float32(x)) | sign<<31), true
}

// unusualFloat also takes the decimal comma of an exporter that followed its user's
// locale, and the ways in which C libraries print NaN: -nan(ind), 1.#QNAN and so on.
func (s *Scanner) unusualFloat() (float32, bool) {
	word := string(s.Word())
	start := s.at - len(word)
	if strings.Contains(word, "1.#") || strings.HasPrefix(strings.ToLower(strings.TrimLeft(word, "+-")), "nan") {
		return float32(math.NaN()), true
	}
	if cut := strings.IndexByte(word, '#'); cut >= 0 && s.wavefront {
		word, s.at = word[:cut], start+cut
	}
	x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 32)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		s.at = start
		return 0, false
	}
	return float32(x), true
}

// Floats fills values from the line for as long as it has numbers, and returns their count.
func (s *Scanner) Floats(values []float32) int {
	for i := range values {
		x, ok := s.Float()
		if !ok {
			return i
		}
		values[i] = x
	}
	return len(values)
}
