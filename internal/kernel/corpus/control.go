package corpus

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

func classify(x, y int32, flag bool) (kind int32, weight float32) {
	if x&3 == 0 {
		return 1, 0.5
	}
	weight = 2
	if flag {
		if y&1 == 0 {
			return
		}
		kind = 7
	} else if y&2 == 0 && x&4 == 0 {
		return 3, weight * 2
	}
	return kind + y&15, weight + 1
}

type tally[T int32 | float32] struct{ sum, last T }

func (t *tally[T]) add(x T) {
	if x < 0 {
		return
	}
	t.sum, t.last = t.sum+x, x
}

func (t tally[T]) total() T { return t.sum*2 + t.last }

func larger[T int32 | float32](a, b T) T {
	if a > b {
		return a
	}
	return b
}

//kernel:vector
func branches(j *Job, n int32) {
	for i := range lane.Each(n) {
		x, y, a := j.I[i], j.J[i], j.A[i]
		j.Ints[0][i], j.Floats[0][i] = classify(x, y, j.Flag)
		v := int32(1)
		if a > 0 {
			if j.Flag {
				v = 2
			} else if j.Mode&1 == 0 {
				v = y
			}
			j.Ints[1][i] = v
		} else if x > 0 || y > 0 && j.Flag {
			v += 10
		}
		switch j.Mode & 3 {
		case 0, 2:
			if y&1 == 0 {
				break
			}
			v *= 3
		default: //nolint:staticcheck // it may stand anywhere
			v--
		case 1:
		}
		switch { //nolint:staticcheck // it may have no tag
		case x&7 == 0:
			continue
		case x&7 == 1:
			v = -v
		}
		if j.Flag && a < 1 && j.Mode > 0 {
			v ^= 0x100
		} else {
			v ^= 0x200
		}
		j.Ints[2][i] = v
		var t tally[float32]
		t.add(a)
		t.add(j.B[i])
		j.Floats[1][i] = larger(t.total(), 3) + float32(larger(x>>28, y>>28))
		if j.None != nil && j.None.Offset.X > a || a > 1000 && j.Empty[0] > 0 {
			j.Floats[2][i] = j.None.Offset.Y
		}
	}
}

func firstAbove(steps []int32, x int32) int32 {
	for k, step := range steps {
		if step&1 == 0 && x&1 == 0 {
			continue
		}
		if step > x {
			return int32(k)
		}
		if k == 5 {
			return -2
		}
	}
	return -1
}

//kernel:vector
func loops(j *Job, n int32) {
	for i := range lane.Each(n) {
		x, steps := j.I[i]&63+1, int32(0)
		for x != 1 {
			if steps++; x&1 == 0 {
				x >>= 1
				continue
			}
			if x = 3*x + 1; x > 200 {
				break
			}
		}
		j.Ints[0][i] = steps<<16 + x
		j.Ints[1][i] = firstAbove(j.Extra.Steps, j.J[i])
		sum := int32(0)
	rows:
		for row := range j.J[i] & 7 {
			for column := int32(0); column < 6; column += 2 {
				if (row+column+x)&7 == 0 {
					continue rows
				}
				if sum > 40 {
					break rows
				}
				sum += row + column
			}
			sum++
		}
		j.Ints[2][i] = sum
		if j.A[i] > 0 {
			for k := range j.Mode & 7 {
				sum += j.Table[k]
			}
			for {
				if sum >>= 3; sum < 9 {
					break
				}
			}
		}
		for k := range int32(3) {
			if j.I[i]>>k&1 == 0 {
				break
			}
			sum += 100
		}
		j.Ints[3][i] = sum
	}
}

func shadeOf(j *Job, id int32) float32 { return j.Quads[id].G + j.Vertices[id].UV[1] }

//kernel:vector
func votes(j *Job, n int32) {
	for i := range lane.Each(n) {
		id := index(j.I[i>>5])
		if i > 100 {
			id = index(j.I[i])
		}
		if lane.All(id == lane.First(id)) {
			j.Floats[0][i] = shadeOf(j, lane.First(id))
		} else {
			j.Floats[0][i] = shadeOf(j, id)
		}
		if rare := j.I[i]&15 == 0; lane.Any(rare) {
			if rare {
				j.Ints[0][i] = j.Extra.Steps[0]
			}
		}
		if j.A[i] > 0 {
			if !lane.All(j.A[i] > 0) || lane.Any(j.A[i] <= 0) {
				j.Ints[1][i] = -1
			}
		}
	}
}

func contains(s []int32, n, mask int32) bool {
	for i := range lane.Each(n) {
		if s[i] < 0 {
			continue
		}
		if lane.Any(s[i]&mask == 0) {
			return true
		}
	}
	return false
}

//kernel:vector
func reductions(j *Job, n int32) {
	low, high, bits, sum, count := j.Table[0], uint32(0), int32(0), j.Table[1], int32(3)
	total, box := j.Scale, lane.Vec{X: 100, Y: -100}
	found, seen, every := false, false, true
	for i := range lane.Each(n) {
		x, a := j.I[i], j.A[i]
		low, high = min(low, x), max(j.U[i], high)
		box.X = lane.Min(box.X, a)
		if x&1 == 0 {
			box.Y = lane.Max(a, box.Y)
			bits |= 1 << (x >> 1 & 31)
			count++
			continue
		}
		sum += x
		sum -= 2
		total += a * j.B[i]
		if lane.Any(x&255 == 1) {
			found = true
		}
		seen = seen || x&255 == 3
		every = every && x&255 != 5
	}
	j.Counts = [8]int32{low, int32(high), bits, sum, count, number(found), number(seen) + 2*number(every), number(contains(j.J, n, 127))}
	j.Sums = [4]float32{total, box.X, box.Y}
	j.Found = false
	for i := range lane.Each(n) {
		if j.J[i]&255 == 0 {
			j.Found = true
		}
	}
	for i := range lane.Each(n) {
		if lane.Any(j.J[i]&255 == 1) {
			return
		}
	}
	j.Sums[3] = 1
}

//kernel:vector
func compactions(j *Job, n int32) {
	kept, others, all := int32(0), int32(2), int32(0)
	for i := range lane.Each(n) {
		if a := j.A[i]; a > j.Scale {
			j.Floats[0][kept] = a
			j.Ints[0][kept] = i
			j.OutQuads[kept] = Quad{a, 1, j.B[i], j.Scale}
			j.Ints[1][i] = kept
			j.Floats[1][i] = j.B[kept]
			if a > 4 {
				j.Ints[4][kept] = 4
			}
			kept++
		}
		j.Ints[2][all] = j.I[i]
		all++
		if j.I[i]&3 == 0 {
			continue
		}
		j.Ints[3][others+1] = j.J[i]
		others++
	}
	for i := range lane.Each(lane.Count) { // what lies past the end is undefined
		j.Floats[0][kept+i], j.Ints[0][kept+i], j.Ints[3][others+1+i] = 0, 0, 0
	}
	j.Counts[0], j.Counts[1], j.Counts[2] = kept, others, all
}
