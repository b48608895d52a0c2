package corpus

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

func (t tally[T]) scaled[U int32 | float32](by U) U { return U(t.sum) * by }

func (q *Quad) red[U int32 | float32]() U { return U(q.R) }

// methods has generic methods, and a literal that names the fields of an embedded struct.
//
//kernel:vector
func methods(j *Job, n int32) {
	for i := range lane.Each(n) {
		odd := Odd{ID: j.I[i], G: j.A[i], R: j.B[i]}
		j.OutOdd[i] = odd
		whole := tally[int32]{sum: j.J[i] & 255}
		j.Floats[0][i] = whole.scaled(j.A[i])
		j.Ints[0][i] = whole.scaled(j.I[i]) + odd.red[int32]()
	}
}
