package corpus

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

//kernel:vector
func floats(j *Job, n int32) {
	for i := range lane.Each(n) {
		a, b := j.A[i], j.B[i]
		j.Floats[0][i] = a*b + j.Scale
		j.Floats[1][i] = a*b - a + (b - a*j.Scale)
		j.Floats[2][i] = -a / (lane.Abs(b) + 1)
		j.Floats[3][i] = lane.Sqrt(lane.Abs(a)) + lane.Floor(b)
		wild := lane.FromBits(j.U[i] | uint32(j.I[i]>>31)>>1) // half are NaN
		j.Floats[4][i] = lane.Min(wild, a) + lane.Max(wild, b)
		j.Floats[5][i] = float32(j.I[i])
		j.Floats[6][i] = float32(j.U[i])
		j.Floats[7][i] = float32(float32(j.I[i])*float32(j.J[i])) + float32(j.J[i])*1024 + float32(i&3)
		j.Ints[0][i] = int32(a) + lane.Round(b)<<8
		j.Ints[1][i] = number(wild < a) | number(wild <= a)<<1 | number(wild > a)<<2 | number(wild >= a)<<3 |
			number(wild == wild+0)<<4 | number(wild != b)<<5 | number(!(wild < b))<<6 | number(!(wild >= b))<<7 |
			number(!(wild > b))<<8 | number(!(wild <= b))<<9 | number(1 < a)<<10 | number(a == b)<<11
	}
}

func integerOps(x, y int32) (sums, shifts, tests int32) {
	u, v, count := uint32(x), uint32(y), y&31
	sums = x + y - x*y ^ (x&y | ^x&^y) + -x*8 + x*12 + min(x, y) - max(x, y, 5) + int32(min(u, v)^max(u, v)>>1)
	shifts = x<<count + x>>count + int32(u>>count) + x<<3 + x>>5 + int32(u>>7) + lane.Dot16(x, y) + lane.Dot16(x, 0x30005)
	x, y, u, v = x>>29, y>>29, u&0xc0000000, v&0xc0000000
	for k, c := range [...]bool{x < y, x <= y, x > y, x >= y, x == y, x != y, u < v, u <= v, u > v, u >= v, 1 < x, (x < 0) == (y < 0), (x < 0) != (y < 0)} {
		tests |= number(c) << k
	}
	return sums, shifts, tests + int32(uint8(sums)+200)<<16
}

//kernel:vector
func integers(j *Job, n int32) {
	for i := range lane.Each(n) {
		j.Ints[0][i], j.Ints[1][i], j.Ints[2][i] = integerOps(j.I[i], j.J[i])
		j.Ints[3][i], j.Ints[4][i], j.Ints[5][i] = integerOps(j.I[i], j.J[0])
		j.Words[i] = lane.Hash(j.U[i])
	}
}

//kernel:vector
func scalars(j *Job, n int32) {
	for k := range n {
		x, y := j.I[k], j.J[k]
		j.Ints[0][k], j.Ints[1][k], j.Ints[2][k] = integerOps(x, y)
		y = y>>20 | 1
		j.Ints[3][k] = x/y + x%y*3 + x/7
		j.Words[k] = uint32(x)/uint32(y) + uint32(x)%10
		j.Floats[0][k] = j.A[k]*j.Scale + float32(j.Bytes[k]) + float32(j.Short)
		if j.A[k] < j.B[k] || j.Flag && x > 0 {
			j.Ints[4][k] = int32(j.A[k]) + int32(len(j.Extra.Steps))
		}
		j.Bytes[k] += j.Byte
		j.Found = j.A[k] > 0 != j.Found
	}
	old := j.Counts[0]
	j.Counts[0] = 7
	j.Counts[1] = old + j.Counts[0]
	j.Short++
}

//kernel:vector
func parameters(j *Job, flag bool, x float32, e *Extra, u uint32, n int32) {
	for i := range lane.Each(n) {
		j.Floats[0][i] = j.A[i]*x + e.Offset.Y
		j.Words[i] = j.U[i] ^ u
		j.Ints[0][i] = number(flag != (j.A[i] > x))
	}
}

// crowded has more live values than any target has registers, across branches and a loop.
//
//kernel:vector
func crowded(j *Job, n int32) {
	for i := range lane.Each(n) {
		var v [40]int32
		var m [10]bool
		var s [16]int32
		for k := range v {
			v[k] = j.I[i+int32(k)] ^ int32(k)
		}
		for k := range m {
			m[k] = v[k] > v[k+1]
		}
		for k := range s {
			s[k] = j.Table[k] + j.J[k]
		}
		for turn := range j.Mode & 3 {
			first, held, low := v[0], m[0], s[0]
			for k := range 39 {
				v[k] = v[k+1]
			}
			for k := range 9 {
				m[k] = m[k+1]
			}
			for k := range 15 {
				s[k] = s[k+1]
			}
			v[39], m[9], s[15] = first, held, low
			if turn == 1 {
				for k := range 20 {
					v[k], v[39-k] = v[39-k]+s[k&15], v[k]
				}
			}
		}
		sum := int32(0)
		for k := range v {
			if m[k-k/10*10] {
				sum = sum*3 + v[k] + s[k&15]
			}
		}
		j.Ints[0][i] = sum
	}
}

// approximate applies the functions whose results are not exact.
//
//kernel:vector
func approximate(j *Job, n int32) {
	for i := range lane.Each(n) {
		x, positive := j.A[i], j.B[i]
		j.Floats[0][i], j.Floats[1][i], j.Floats[2][i] = lane.Rcp(positive), lane.Rsqrt(positive), lane.RoughRsqrt(positive)
		j.Floats[3][i], j.Floats[4][i] = lane.Exp2(x), lane.Log2(positive)
		j.Floats[5][i], j.Floats[6][i] = lane.Sin(x), lane.Cos(x)
	}
}

func projected(m *[4][4]float32, p lane.Vec) float32 {
	return m[0][0]*p.X + m[1][0]*p.Y - m[2][0]*p.Z + m[3][0]*(p.X*p.Y-p.Z*p.Z)
}

// shared projects each point by three routes, which must round alike.
//
//kernel:vector
func shared(j *Job, n int32) {
	for i := range lane.Each(n) {
		p := j.Points[i]
		j.Floats[0][i] = projected(&j.Matrix, p)
		j.Floats[3][i] = j.Matrix[0][0] * p.X // another use of one of its products
		j.Floats[1][i] = projected(&j.Matrix, j.Vertices[i].Position)
	}
	for k := range n {
		j.Floats[2][k] = projected(&j.Matrix, j.Points[k])
	}
}
