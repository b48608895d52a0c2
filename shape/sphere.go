package shape

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Method is a way to cover a sphere with triangles.
type Method uint8

// The methods.
const (
	Geodesic  Method = iota // Base with each edge in Frequency parts, evenly spaced
	Subdivide               // Base with each triangle split in four and pushed out, Level times
	LatLong                 // Segments meridians and Rings bands, with fans at the poles
	Cube                    // six warped grids of Divisions × Divisions squares
)

// Sphere is a sphere about the origin, with texture coordinates for an equirectangular picture
// whose middle faces +Z. Along the seam u passes 1, so the texture must repeat in u.
type Sphere struct {
	Method Method
	Radius float64 // of the vertices; 0 is 1

	Base      Base // for Geodesic and Subdivide
	Frequency int  // 0 is 32
	Level     int
	Segments  int // 0 is twice Rings
	Rings     int // 0 is 64
	Divisions int // 0 is 40

	Limits scene.Limits
}

func (s Sphere) withDefaults() Sphere {
	s.Radius, s.Frequency, s.Divisions = cmp.Or(s.Radius, 1), cmp.Or(s.Frequency, 32), cmp.Or(s.Divisions, 40)
	s.Rings = cmp.Or(s.Rings, 64)
	s.Segments = cmp.Or(s.Segments, 2*s.Rings)
	return s
}

// triangles returns the size of the mesh, or why it cannot be built.
func (s Sphere) triangles() (float64, error) {
	if s.Base > Tetrahedron {
		return 0, fmt.Errorf("base %d is unknown", s.Base)
	}
	faces, most := float64(s.Base.faces()), mostTriangles(s.Limits)
	var count float64
	var err error
	switch s.Method {
	case Geodesic:
		count = faces * float64(s.Frequency) * float64(s.Frequency)
		err = within("frequency", float64(s.Frequency), 1, math.Floor(math.Sqrt(most/faces)))
	case Subdivide:
		count = faces * math.Pow(4, float64(s.Level))
		err = within("level", float64(s.Level), 0, math.Floor(math.Log2(most/faces)/2))
	case Cube:
		count = 12 * float64(s.Divisions) * float64(s.Divisions)
		err = within("divisions", float64(s.Divisions), 1, math.Floor(math.Sqrt(most/12)))
	case LatLong:
		count = 2 * float64(s.Segments) * float64(s.Rings-1)
		err = firstError(atLeast("rings", s.Rings, 2), atLeast("segments", s.Segments, 3),
			fits(count, s.Limits, "%d segments and %d rings", s.Segments, s.Rings))
		return count, err
	default:
		return 0, fmt.Errorf("method %d is unknown", s.Method)
	}
	if err != nil && count > most {
		err = fmt.Errorf("%w, to stay within %.0f triangles", err, most)
	}
	return count, err
}

// Mesh builds the sphere.
func (s Sphere) Mesh() (*mesh.Mesh, error) { return fresh(s.Into) }

// Into builds the sphere over an old mesh, as [Lathe.Into] does.
func (s Sphere) Into(m *mesh.Mesh) error {
	s = s.withDefaults()
	triangles, err := s.triangles()
	if err := firstError(err, withinLength("radius", s.Radius, shortest, longest)); err != nil {
		return err
	}
	if s.Method == LatLong {
		return Lathe{Profile: semicircle(s.Radius, s.Rings), Segments: s.Segments, Mapping: Wrap, Limits: s.Limits}.Into(m)
	}
	g := newGlobe(m, s.Radius, int(triangles))
	switch s.Method {
	case Cube:
		g.addCube(s.Divisions)
	case Subdivide:
		g.addPolyhedron(s.Base, 1<<s.Level, byMidpoints)
	default:
		g.addPolyhedron(s.Base, s.Frequency, evenly(s.Base, s.Frequency))
	}
	g.cutSeam()
	return nil
}

func semicircle(radius float64, rings int) Profile {
	profile := make(Profile, rings+1)
	for i := range rings/2 + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(rings))
		if 2*i == rings {
			cos = 0
		}
		north, south := mgl64.Vec2{sin, cos}, mgl64.Vec2{sin, -cos}
		profile[i], profile[rings-i] = Point{north.Mul(radius), north}, Point{south.Mul(radius), south}
	}
	return profile
}

// Within returns s with the least detail that keeps its mesh within tolerance of the sphere of
// s.Radius. The result's Radius is a little larger, so that the error falls half on each side,
// which halves the triangles needed.
func (s Sphere) Within(tolerance float64) (Sphere, error) {
	s = s.withDefaults()
	// Below a millionth, a float32's rounding would take much of the tolerance.
	if err := firstError(withinLength("radius", s.Radius, shortest, longest),
		withinLength("tolerance", tolerance, s.Radius*1e-6*(1-1e-9), s.Radius)); err != nil {
		return s, err
	}
	const rounding = 1.5e-7
	t := tolerance/s.Radius - rounding
	allowed := 2 * t / (1 + t) // below vertices that lie on the sphere

	unit := s
	unit.Radius = 1
	for detail := 1; ; {
		unit.Frequency, unit.Divisions, unit.Level = detail, detail, detail-1
		unit.Rings, unit.Segments = detail+1, 2*(detail+1)
		m, err := unit.Mesh()
		if err != nil {
			return s, fmt.Errorf("tolerance %g is too fine: %w", tolerance, err)
		}
		sag := SphereError(m, 1)
		if sag <= allowed {
			unit.Radius = s.Radius * 2 / (2 - sag)
			return unit, nil
		}
		// The error times the square of the detail only grows, so this never jumps past the answer.
		guess := int(float64(detail) * math.Sqrt(sag/allowed))
		if detail++; s.Method != Subdivide && detail > 8 {
			detail = max(detail, guess)
		}
	}
}

// FewestWithin returns the sphere with the fewest triangles, of any method, that stays within
// tolerance of the radius. See [Sphere.Within].
func FewestWithin(radius, tolerance float64, limits scene.Limits) (Sphere, error) {
	best, err := Sphere{Radius: radius, Limits: limits}.Within(tolerance)
	if err != nil {
		return best, err
	}
	least, _ := best.triangles()
	if least > 2000 { // the icosahedron's frequencies now lie too close for another method to get between
		return best, nil
	}
	for _, s := range []Sphere{{Base: Octahedron}, {Base: Tetrahedron}, {Method: Cube}, {Method: LatLong}} {
		s.Radius, s.Limits = radius, limits
		if s, err = s.Within(tolerance); err == nil {
			if count, _ := s.triangles(); count < least {
				best, least = s, count
			}
		}
	}
	return best, nil
}

// SphereError returns the greatest distance from a mesh to the sphere of that radius about the origin.
func SphereError(m *mesh.Mesh, radius float64) float64 {
	nearest, farthest := math.Inf(1), 0.0 // squared
	for t := range m.Triangles() {
		p, q, r := m.Corners(t)
		a, b, c := widen(p), widen(q), widen(r)
		farthest = max(farthest, a.LenSqr(), b.LenSqr(), c.LenSqr())
		normal := b.Sub(a).Cross(c.Sub(a))
		height := normal.Dot(a)
		if toPlane := height * height / normal.LenSqr(); toPlane < nearest {
			nearest = min(nearest, max(toPlane, beyondEdge(a, b, normal), beyondEdge(b, c, normal), beyondEdge(c, a, normal)))
		}
	}
	return max(radius-math.Sqrt(nearest), math.Sqrt(farthest)-radius)
}

// beyondEdge returns the squared distance from the origin to a triangle's edge if the origin's foot
// on the triangle's plane lies outside that edge, and otherwise 0.
func beyondEdge(a, b, normal mgl64.Vec3) float64 {
	if a.Cross(b).Dot(normal) >= 0 {
		return 0
	}
	edge := b.Sub(a)
	return a.Add(edge.Mul(mgl64.Clamp(-a.Dot(edge)/edge.LenSqr(), 0, 1))).LenSqr()
}

// Evenness returns the area of the largest triangle divided by that of the smallest.
func Evenness(meshes ...*mesh.Mesh) float64 {
	smallest, largest := math.Inf(1), 0.0
	for _, m := range meshes {
		for t := range m.Triangles() {
			a, b, c := m.Corners(t)
			area := widen(b).Sub(widen(a)).Cross(widen(c).Sub(widen(a))).LenSqr()
			smallest, largest = min(smallest, area), max(largest, area)
		}
	}
	return math.Sqrt(largest / smallest)
}
