package cover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// The snow beyond the border is square rings, ever further apart.
const (
	ringSide = 20 // vertices along each side
	rings    = 26

	// Horizon is how far the last ring lies from the middle, in sides of the ground.
	Horizon = 80
)

// drawBeyond carries the snow on from the border to the horizon, at the depth of open ground.
func (d *Drawing) drawBeyond(lift float32) {
	k, m := &d.skin, &d.Beyond
	if d.border == nil {
		d.layOut()
	}
	open, inner := float32(k.shown.open), len(d.border)
	veil := mgl32.Vec4{1, 1, 1, k.groundVeil(open)}
	for v := inner; v < len(m.Positions); v++ {
		m.Positions[v][1], m.Colours[v] = lift+open+k.swell(open)*d.lumps[v-inner], veil
	}
	for v, s := range d.border {
		m.Positions[v], m.Normals[v], m.Colours[v] = k.points[s], d.Deep.Normals[s], d.Thin.Colours[s]
		if k.sites[s].base > 0 { // the subject reaches the border
			m.Positions[v][1] = open
		}
	}
	const around = 4 * ringSide
	ring := m.Positions[inner:]
	for v := range ring {
		at, row := v%around, v-v%around
		along := lane.V(ring[row+(at+1)%around]).Sub(lane.V(ring[row+(at+around-1)%around]))
		out := lane.V(ring[min(row+around, len(ring)-around)+at]).Sub(lane.V(ring[max(row-around, 0)+at]))
		m.Normals[inner+v] = unit(out.Unit().Cross(along.Unit()))
	}
}

func (d *Drawing) layOut() {
	k, m := &d.skin, &d.Beyond
	nx, nz := k.axes[0].count(), k.axes[1].count()
	var starts [5]int
	i, j := int32(0), nz-1
	for way := range 4 {
		for range [...]int32{nx, nz}[way&1] - 1 {
			d.border = append(d.border, k.first[k.column(i, j)])
			m.Positions = append(m.Positions, mgl32.Vec3{k.axes[0].at[i], 0, k.axes[1].at[j]})
			i, j = i+strides[way][0], j+strides[way][1]
		}
		starts[way+1] = len(d.border)
	}

	side := float32(k.Area)
	half, gap := side/2, side/30
	for ring := range rings {
		if half += gap; ring == rings-1 {
			half = Horizon * side
		}
		x, z := -half, half
		for v := range 4 * ringSide {
			m.Positions = append(m.Positions, mgl32.Vec3{x, 0, z})
			d.lumps = append(d.lumps, k.lump(x, z, 0.7*lane.Max(gap, 2*half/ringSide)))
			x += float32(strides[v/ringSide][0]) * 2 * half / ringSide
			z += float32(strides[v/ringSide][1]) * 2 * half / ringSide
		}
		gap = half * (0.09 + 0.0006*float32(ring*ring))
	}
	for _, p := range m.Positions {
		m.UVs = append(m.UVs, mgl32.Vec2{p[0], p[2]})
	}
	m.Normals, m.Colours = make([]mgl32.Vec3, len(m.Positions)), make([]mgl32.Vec4, len(m.Positions))

	inner, around := len(d.border), 4*ringSide
	for way := range 4 { // zip the border to the first ring
		ahead := func(v int) float32 {
			return m.Positions[v][0]*float32(strides[way][0]) + m.Positions[v][2]*float32(strides[way][1])
		}
		for a, b := starts[way], way*ringSide; a < starts[way+1] || b < (way+1)*ringSide; {
			in, out, nextIn, nextOut := a%inner, inner+b%around, (a+1)%inner, inner+(b+1)%around
			if b == (way+1)*ringSide || a < starts[way+1] && ahead(nextIn) < ahead(nextOut) {
				m.Indices, a = append(m.Indices, uint32(in), uint32(out), uint32(nextIn)), a+1
			} else {
				m.Indices, b = append(m.Indices, uint32(in), uint32(out), uint32(nextOut)), b+1
			}
		}
	}
	for v := range (rings - 1) * around {
		a, b := uint32(inner+v), uint32(inner+v-v%around+(v+1)%around)
		m.Indices = append(m.Indices, a, a+uint32(around), b+uint32(around), a, b+uint32(around), b)
	}
}
