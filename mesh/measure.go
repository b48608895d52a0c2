package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// Measures describe a surface, in which identical positions count as one vertex.
// A triangle with two corners in one place has no part in Closed, Oriented or Euler.
type Measures struct {
	Triangles  int
	Degenerate int // triangles with no area
	Area       float64
	Volume     float64 // negative if the faces point inwards; for an open surface, of its cone to the origin

	Closed   bool // there are faces, and exactly two meet at every edge
	Oriented bool // neighbouring faces agree on which side is the front
	Euler    int  // vertices − edges + faces: 2 for a ball, 0 for a ring

	OpenEdges        int // with one face
	NonManifoldEdges int // with more than two
}

// Measure returns the measures of m.
func Measure(m *Mesh) Measures {
	var a Assembly
	a.Add(m, mgl32.Ident4())
	return a.Measure()
}

// Assembly measures placed meshes as one surface. Those whose open edges meet are joined there,
// as are the parts of a model with several materials; solids that only touch stay apart.
// The zero value is empty.
type Assembly struct {
	surveys map[*Mesh]*survey
	sum     Measures
	faces   int
	clashes int

	seams       Welder
	seamEdges   []uint32 // pairs of the seams' positions
	rimVertices int      // before they were joined
	placed      []mgl32.Vec3
	numbers     []uint32
}

// Add places m by an affine transform. Each distinct mesh is examined only once.
func (a *Assembly) Add(m *Mesh, transform mgl32.Mat4) {
	s := a.surveys[m]
	if s == nil {
		if a.surveys == nil {
			a.surveys = map[*Mesh]*survey{}
		}
		s = newSurvey(m)
		a.surveys[m] = s
	}
	place := toAffine(&transform)
	forNormals, determinant := place.forNormals(), place.determinant()
	if place.keepsAngles() {
		a.sum.Area += s.area * (place.x.dot(place.x) + place.y.dot(place.y) + place.z.dot(place.z)) / 3
	} else {
		a.sum.Area += integrate(m, s.apex, &forNormals).area
	}
	a.sum.Volume += math.Abs(determinant)*s.volume + place.point(s.apex).dot(forNormals.direction(s.opening))/3
	a.sum.Triangles += m.Triangles()
	a.sum.Degenerate += s.degenerate
	a.sum.Euler += s.vertices - s.edges + s.faces
	a.sum.NonManifoldEdges += s.crowded
	a.faces += s.faces
	a.clashes += s.clashing

	a.placed = a.placed[:0]
	for i := range s.rimPositions {
		a.placed = append(a.placed, place.point(wide(&s.rimPositions[i])).narrow())
	}
	a.numbers = a.seams.Append(a.numbers[:0], a.placed)
	a.rimVertices += len(a.placed)
	for i := 0; i < len(s.rim); i += 2 {
		from, to := a.numbers[s.rim[i]], a.numbers[s.rim[i+1]]
		if determinant < 0 {
			from, to = to, from
		}
		a.seamEdges = append(a.seamEdges, from, to)
	}
}

// Measure returns the measures of all that was added.
func (a *Assembly) Measure() Measures {
	seams := countEdges(len(a.seams.Positions), func(edge func(from, to uint32)) {
		for i := 0; i < len(a.seamEdges); i += 2 {
			edge(a.seamEdges[i], a.seamEdges[i+1])
		}
	})
	m := a.sum
	m.Euler += (len(a.seamEdges)/2 - seams.edges) - (a.rimVertices - len(a.seams.Positions))
	m.OpenEdges = len(seams.rim) / 2
	m.NonManifoldEdges += seams.crowded
	m.Closed = a.faces > 0 && m.OpenEdges == 0 && m.NonManifoldEdges == 0
	m.Oriented = a.clashes+seams.clashing == 0
	return m
}

// survey is what is known of a mesh before it is placed.
type survey struct {
	integrals
	edgeCensus      // its rim counts in rimPositions
	rimPositions    []mgl32.Vec3
	apex            vector // a point on the mesh, so that the volume keeps its digits far from the origin
	vertices, faces int
}

func newSurvey(m *Mesh) *survey {
	s := &survey{}
	if m.Triangles() == 0 {
		return s
	}
	s.apex = wide(&m.Positions[m.Indices[0]])
	s.integrals = integrate(m, s.apex, nil)
	site, count := sites(m.Positions)
	vertex := make([]uint32, count) // one of those that faces use at each site + 1
	s.edgeCensus = countEdges(count, func(edge func(from, to uint32)) {
		s.faces = 0
		for t := range m.Triangles() {
			v := m.Indices[3*t : 3*t+3]
			if a, b, c := site[v[0]], site[v[1]], site[v[2]]; a != b && b != c && c != a {
				s.faces++
				vertex[a], vertex[b], vertex[c] = v[0]+1, v[1]+1, v[2]+1
				edge(a, b)
				edge(b, c)
				edge(c, a)
			}
		}
	})
	for _, v := range vertex {
		s.vertices += int(min(v, 1))
	}
	if len(s.rim) == 0 && s.clashing == 0 && s.crowded == 0 {
		s.opening = vector{} // only rounding
	}
	ends := make([]mgl32.Vec3, len(s.rim))
	for i, at := range s.rim {
		ends[i] = m.Positions[vertex[at]-1]
	}
	var rim Welder
	s.rim = rim.Append(s.rim[:0], ends)
	s.rimPositions = rim.Positions
	return s
}

type integrals struct {
	area, volume float64
	opening      vector // the sum of the faces' area vectors
	degenerate   int
}

// integrate sums over the faces, with the volume of their cones to apex.
// If stretch is not nil, it transforms the area vectors.
func integrate(m *Mesh, apex vector, stretch *affine) (total integrals) {
	for _, part := range spread.Blocks(m.Triangles(), 1<<15, func(from, to int) (sum integrals) {
		for t := from; t < to; t++ {
			a, b, c := m.wideCorners(t)
			n := b.sub(a).cross(c.sub(a))
			if stretch != nil {
				n = stretch.direction(n)
			}
			twice := n.length()
			if !(twice > 0) {
				sum.degenerate++
				continue
			}
			sum.area += twice
			sum.volume += a.sub(apex).dot(n)
			sum.opening = sum.opening.add(n)
		}
		return sum
	}) {
		total.area += part.area / 2
		total.volume += part.volume / 6
		total.opening = total.opening.add(part.opening.scale(0.5))
		total.degenerate += part.degenerate
	}
	return total
}
