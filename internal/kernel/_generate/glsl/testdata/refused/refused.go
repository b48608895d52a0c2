// Package refused has functions that GLSL cannot express.
package refused

type pair struct{ a, b float32 }

var table = [2]float32{1, 2}

//kernel:glsl
func Recursive(n int32) int32 { return Recursive(n - 1) }

//kernel:glsl
func Memory(s []float32) float32 { return s[0] }

//kernel:glsl
func Alias(p pair) float32 {
	q := &p
	q.a = 1
	return p.a
}

//kernel:glsl
func Double(x float64) float64 { return x }

//kernel:glsl
func Global() float32 { return table[0] }

//kernel:glsl
func Break(n int32) {
	for range n {
		switch n {
		case 1:
			break
		}
	}
}
