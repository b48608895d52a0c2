package mesh

import (
	"math"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// DefaultCrease is a crease angle, in degrees, that keeps 45° chamfers hard and smooths
// a cylinder of ten sides or more.
const DefaultCrease = 40

// Smoothing groups with a meaning of their own. Faces in any other group are smooth
// across the edges that they share, at any angle.
const (
	CreaseGroup uint32 = 0              // smooth up to the crease angle
	FlatGroup   uint32 = math.MaxUint32 // each polygon is flat
)

// ComputeNormals replaces the normals. An edge whose faces differ by more than crease degrees
// stays hard; all others are smooth, even across a seam in the texture coordinates. 0 makes each
// polygon flat and 180 all smooth. The mesh is welded, and then vertices are split along hard
// edges, so their numbers change; triangles keep their order.
func (m *Mesh) ComputeNormals(crease float32) { m.ComputeGroupNormals(crease, nil) }

// ComputeGroupNormals is ComputeNormals with a smoothing group for each triangle.
// Edges between two groups are hard. With no groups, all triangles are in CreaseGroup.
func (m *Mesh) ComputeGroupNormals(crease float32, groups []uint32) {
	m.Normals = nil
	site, count := m.weld()
	m.smooth(crease, groups, site, count).splitCreases()
}

// smooth gives each site one normal, and changes nothing else.
func (m *Mesh) smooth(crease float32, groups, site []uint32, count int) *smoother {
	angle := float64(min(max(crease, 0), 180)) * math.Pi / 180
	s := smoother{Mesh: m, groups: groups, cosCrease: min(math.Cos(angle), coplanar), cosHalf: min(math.Cos(angle/2), coplanar)}
	s.site, s.normals, s.creased = site, zeros[mgl32.Vec3](count), make([]bool, count)
	if groups != nil {
		s.siteGroup = make([]uint32, count)
	}

	// Each worker owns a range of sites and reads every triangle, so sums keep their order.
	workers := min(runtime.GOMAXPROCS(0), 8, 1+m.Triangles()>>14)
	spread.Each(workers, func(w int) {
		from, to := uint32(count/workers*w), uint32(count/workers*(w+1))
		if w == workers-1 {
			to = uint32(count)
		}
		s.average(from, to)
		s.findCreases(from, to)
	})
	if m.Normals = s.normals; !isIdentity(site, count) {
		m.Normals = gather(s.normals, site)
	}
	return &s
}

func isIdentity(numbers []uint32, count int) bool {
	for i, n := range numbers {
		if int(n) != i {
			return false
		}
	}
	return len(numbers) == count
}

// coplanar is the cosine above which two faces count as one plane: about a quarter of a degree.
const coplanar = 1 - 1e-5

// smoother works on sites, which are distinct positions. Most have one normal, found
// without any adjacency; only those that may lie on a crease have their faces looked at in turn.
type smoother struct {
	*Mesh
	groups             []uint32
	cosCrease, cosHalf float64

	site      []uint32 // for each vertex
	normals   []mgl32.Vec3
	creased   []bool
	siteGroup []uint32 // the group of one of the faces at each site
}

// average gives each site in from..to the mean of its faces' normals. They are weighted by angle,
// so that the way a polygon was cut does not show, and by area, so that a wide flat face stays
// flat beside a narrow fillet.
func (s *smoother) average(from, to uint32) {
	for t := range s.Triangles() {
		v := s.Indices[3*t : 3*t+3]
		at := [3]uint32{s.site[v[0]], s.site[v[1]], s.site[v[2]]}
		if min(at[0]-from, at[1]-from, at[2]-from) >= to-from {
			continue
		}
		a, b, c := wide(&s.Positions[v[0]]), wide(&s.Positions[v[1]]), wide(&s.Positions[v[2]])
		ab, ac := b.sub(a), c.sub(a)
		n := ab.cross(ac)
		sine, cosine := n.length(), ab.dot(ac)
		if !(sine > 0) {
			continue
		}
		angleA, angleB := cornerAngle(sine, cosine), cornerAngle(sine, ab.dot(ab)-cosine)
		angles := [3]float64{angleA, angleB, math.Pi - angleA - angleB}
		for k := range 3 {
			if at[k]-from < to-from {
				sum, w := &s.normals[at[k]], n.scale(angles[k])
				sum[0], sum[1], sum[2] = sum[0]+float32(w.x), sum[1]+float32(w.y), sum[2]+float32(w.z)
				if s.groups != nil {
					s.siteGroup[at[k]] = s.groups[t]
				}
			}
		}
	}
	for i := from; i < to; i++ {
		n := wide(&s.normals[i]).unit()
		s.normals[i], s.creased[i] = n.narrow(), n == vector{}
	}
}

// cornerAngle is atan2 for a positive sine, within 0.002 and with no branch.
func cornerAngle(sine, cosine float64) float64 {
	r := cosine / (sine + math.Sqrt(sine*sine+cosine*cosine)) // tan(π/4 − half the angle)
	return math.Pi/2 - r*(1.990708+r*r*(-0.577358+r*r*0.157446))
}

// findCreases marks the sites in from..to that have a face more than half the crease angle from
// their mean. At the others, no two faces can be a whole crease angle apart.
func (s *smoother) findCreases(from, to uint32) {
	for t := range s.Triangles() {
		v := s.Indices[3*t : 3*t+3]
		at := [3]uint32{s.site[v[0]], s.site[v[1]], s.site[v[2]]}
		if min(at[0]-from, at[1]-from, at[2]-from) >= to-from {
			continue
		}
		a := wide(&s.Positions[v[0]])
		n := wide(&s.Positions[v[1]]).sub(a).cross(wide(&s.Positions[v[2]]).sub(a))
		least, group := s.cosHalf, orZero(s.groups, uint32(t))
		if group == FlatGroup {
			least = coplanar
		}
		least *= n.length()
		for k := range 3 {
			if i := at[k]; i-from < to-from && (wide(&s.normals[i]).dot(n) < least || s.groups != nil && s.siteGroup[i] != group) {
				s.creased[i] = true
			}
		}
	}
}
