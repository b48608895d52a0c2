package corpus

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

func (q Quad) sum() float32 { return q.R + 2*q.G + 4*q.B + 8*q.A }

func (m Mode) stride() int32 { return int32(m&31) + 4 }

func weigh(v lane.Vec) float32 { return v.Dot(lane.Vec{X: 1, Y: 2, Z: 4}) }

//kernel:vector
func gathers(j *Job, n int32) {
	for i := range lane.Each(n) {
		at := index(j.I[i])
		v := j.Vertices[at]
		j.Floats[0][i] = weigh(v.Position.Cross(v.Normal)) + v.UV[0] + v.Colour.sum()
		j.Ints[0][i] = v.IDs[3] + j.Vertices[at].IDs[j.J[i]&3] + j.Vertices[at].IDs[j.Mode&3] + j.Table[at&15] + j.Odd[i].ID
		j.Floats[1][i] = j.Quads[at].sum() + j.Quads[i+1].sum() + weigh(j.Points[at]) + j.Odd[at].sum() + j.Matrix[at&3][i&3]
		j.Floats[2][i] = j.A[at] + j.Points[i].Y + j.Quads[index(at+1)].B + j.B[2*(i&63)+1]
		a, b := lane.Load2(j.A, at>>1)
		c, d, e, f := lane.Load4(j.B, at>>1)
		g, h := lane.Load2(j.Table[:], int32(j.Mode&7))
		j.Floats[3][i] = Quad{c, d, e, f}.sum() + a - 2*b + float32((g^h)&7)
		if wild := j.I[i] >> (j.J[i] & 31); uint32(wild) < Size-4 {
			p := &j.Odd[wild]
			a, b := lane.Load2(j.B, wild)
			j.Floats[4][i] = j.A[wild] + p.G + float32(p.ID&7) + weigh(j.Points[wild]) + a*b
		}
	}
}

//kernel:vector
func scatters(j *Job, n int32) {
	for i := range lane.Each(n) {
		at, a := index(j.I[i])&63, j.A[i]
		j.Floats[0][at] = a
		j.OutOdd[at] = Odd{Quad{a, j.B[i], 3, a + 1}, i}
		j.OutQuads[i] = Quad{a, a * 2, j.B[i], j.Scale}
	}
	for i := range lane.Each(n) {
		if wild := j.I[i] >> (j.J[i] & 31); uint32(wild) < 64 {
			j.Ints[0][wild] = i
			j.OutQuads[wild] = j.Quads[i]
			j.OutOdd[wild+64].B = j.A[i]
		}
	}
}

// tails reads and writes exactly n elements.
//
//kernel:vector
func tails(j *Job, n int32) {
	for i := range lane.Each(n) {
		if i < n {
			j.Floats[0][i] = j.A[i] + j.Quads[i].sum()
			j.OutQuads[i] = Quad{R: j.A[i]}
		}
	}
}

func deepen(depth []float32, at int32, z float32) bool {
	nearer := z < depth[at]
	if nearer {
		depth[at] = z
	}
	return nearer
}

// blocks is shaped like a rasteriser.
//
//kernel:vector
func blocks(j *Job, n int32) {
	depth := j.Floats[0][16:]
	for item := range n >> 2 {
		p := &j.Packets[item&7]
		base, hit := p.First&7*lane.Count, false
		lane.Prefetch(j.Packets, item+1000)
		for i := range lane.Each(lane.Count) {
			x, y := float32(i&3), float32(i>>2)
			z := p.Rows[0][i] + p.Rows[item&1][item&15]*x + p.Rows[2][0]*y
			for sample := range j.Mode&3 + 1 {
				if lane.Any(deepen(depth, base+i, z-float32(sample))) {
					hit = true
				}
			}
			p.Rows[3][i] = depth[base+i]
			lane.StoreQuads(j.Words, item&7*4, 36, i, uint32(i+item))
			lane.StoreQuads(j.Floats[1], item&7*4, 40, i, lane.LoadQuads(j.A, item&15, j.Mode.stride(), i)+z)
		}
		j.Ints[0][item] = number(hit)
	}
}

// chains gathers by indices that it has just loaded, some of which it then overwrites.
//
//kernel:vector
func chains(j *Job, n int32) {
	for i := range lane.Each(n) {
		j.Ints[0][i], j.Ints[1][i] = index(j.I[i]), index(j.J[i])
	}
	for i := range lane.Each(n) {
		first, second := j.Ints[0][i], j.Ints[1][i]
		j.Floats[0][i] = j.Odd[first].sum() + j.A[first]
		j.Ints[0][i], j.Ints[1][i] = 0, first
		j.Floats[1][i] = j.Quads[second].sum()
	}
}
