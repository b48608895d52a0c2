package cover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/mesh"
)

// Solid returns the cover that Seek chose as a closed mesh, or nil if there is no snow.
func (c *Cover) Solid() *mesh.Mesh {
	k := &skin{Cover: c, closed: true}
	if k.build(0); len(k.faces) == 0 {
		return nil
	}
	m := &mesh.Mesh{Positions: k.points, Normals: k.normals(nil), Indices: append(k.faces, k.skirts...)}

	// The bottom has the faces of the top, at each site's base and each rim's heel.
	top, sites := uint32(len(k.points)), uint32(len(k.sites))
	for _, at := range k.sites {
		m.Positions = append(m.Positions, mgl32.Vec3{k.axes[0].at[at.i], at.base, k.axes[1].at[at.j]})
	}
	k.separate(m.Positions)
	for n := range k.rims {
		m.Positions = append(m.Positions, m.Positions[k.point(int32(n), heel)])
	}
	for len(m.Normals) < len(m.Positions) {
		m.Normals = append(m.Normals, mgl32.Vec3{0, -1, 0})
	}
	for i := range k.faces {
		v := k.faces[i-i%3+2-i%3]
		if v >= sites {
			v = sites + (v-sites)/3
		}
		m.Indices = append(m.Indices, top+v)
	}
	m.Weld()
	return m
}

// separate moves apart points that coincide, as where two banks meet, or snow lies on both sides of
// a sheet. Programs that join a mesh by position would otherwise find four faces at an edge.
// points are those of the top, and then one for each site's base.
func (k *skin) separate(points []mgl32.Vec3) {
	taken := map[mgl32.Vec3]bool{}
	claim := func(p *mgl32.Vec3) {
		for taken[*p] {
			p[1] += 2e-6 * (p[1] + k.size)
		}
		taken[*p] = true
	}
	for _, s := range k.wet {
		if !k.sites[s].plain {
			claim(&points[len(k.points)+int(s)])
			claim(&points[s])
		}
	}
	for v := len(k.sites); v < len(k.points); v++ {
		claim(&points[v])
	}
}

// normals fills dst with a smooth normal for each point.
func (k *skin) normals(dst []mgl32.Vec3) []mgl32.Vec3 {
	dst = resized(dst, len(k.points))
	clear(dst)
	for _, faces := range [...][]uint32{k.faces, k.skirts} {
		for ; len(faces) > 2; faces = faces[3:] {
			a := lane.V(k.points[faces[0]])
			n := lane.V(k.points[faces[1]]).Sub(a).Cross(lane.V(k.points[faces[2]]).Sub(a))
			for _, v := range faces[:3] {
				sum := &dst[v]
				sum[0], sum[1], sum[2] = sum[0]+n.X, sum[1]+n.Y, sum[2]+n.Z
			}
		}
	}
	for v, sum := range dst {
		dst[v] = unit(lane.V(sum).Scale(1 / (k.cell * k.cell)))
	}
	// Faces beside a rim come in all sizes, so their normals are shared along it.
	for range 2 {
		k.moved = k.moved[:0]
		for n, r := range k.rims {
			for which := range int32(3) {
				sum := lane.V(dst[k.point(int32(n), which)])
				if r.kind == brink {
					sum = sum.Add(lane.V(dst[k.point(r.prev, which)])).Add(lane.V(dst[k.point(r.next, which)]))
				} else if which == shoulder {
					sum = lane.V(dst[r.site])
				}
				k.moved = append(k.moved, sum)
			}
		}
		for _, s := range k.near {
			sum := lane.V(dst[s]).Scale(2)
			for _, to := range k.sides[4*s : 4*s+4] {
				if to < 0 {
					to = int32(k.point(^to, shoulder))
				}
				sum = sum.Add(lane.V(dst[to]))
			}
			k.moved = append(k.moved, sum)
		}
		for v := range 3 * len(k.rims) {
			dst[len(k.sites)+v] = unit(k.moved[v])
		}
		for n, s := range k.near {
			dst[s] = unit(k.moved[3*len(k.rims)+n])
		}
	}
	return dst
}

// unit returns v at length 1, or straight up if it has none.
func unit(v lane.Vec) mgl32.Vec3 {
	if v.Dot(v) < 1e-30 {
		return mgl32.Vec3{0, 1, 0}
	}
	return array(v.Unit())
}

// resized returns a slice of length n, with room to grow if it is new.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
