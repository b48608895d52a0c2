package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vector is a struct, unlike mgl64.Vec3, so that the compiler keeps it in registers.
type vector struct{ x, y, z float64 }

func wide(p *mgl32.Vec3) vector { return vector{float64(p[0]), float64(p[1]), float64(p[2])} }

func (a vector) narrow() mgl32.Vec3     { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
func (a vector) add(b vector) vector    { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) sub(b vector) vector    { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) scale(s float64) vector { return vector{a.x * s, a.y * s, a.z * s} }
func (a vector) dot(b vector) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) length() float64        { return math.Sqrt(a.dot(a)) }

func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// unit returns a with length 1, or the zero vector if a has no direction.
func (a vector) unit() vector {
	if l := a.length(); l > 0 && l <= math.MaxFloat64 {
		return a.scale(1 / l)
	}
	return vector{}
}

// Unit returns v with length 1, and false if v is zero or not finite.
func Unit(v mgl32.Vec3) (mgl32.Vec3, bool) {
	w := wide(&v)
	if math.Abs(w.dot(w)-1) < 4e-7 { // as good as float32 gets, so a second pass changes nothing
		return v, true
	}
	w = w.unit()
	return w.narrow(), w != vector{}
}

// FaceNormal returns the unit normal of triangle t, or the zero vector if it has no area.
func (m *Mesh) FaceNormal(t int) mgl32.Vec3 {
	a, b, c := m.wideCorners(t)
	return b.sub(a).cross(c.sub(a)).unit().narrow()
}

func (m *Mesh) wideCorners(t int) (a, b, c vector) {
	i := m.Indices[3*t:]
	return wide(&m.Positions[i[0]]), wide(&m.Positions[i[1]]), wide(&m.Positions[i[2]])
}

// affine holds the columns of a transform.
type affine struct{ x, y, z, shift vector }

func toAffine(m *mgl32.Mat4) affine {
	column := func(k int) vector { return vector{float64(m[k]), float64(m[k+1]), float64(m[k+2])} }
	return affine{column(0), column(4), column(8), column(12)}
}

func (a *affine) direction(v vector) vector {
	return a.x.scale(v.x).add(a.y.scale(v.y)).add(a.z.scale(v.z))
}

func (a *affine) point(p vector) vector { return a.direction(p).add(a.shift) }
func (a *affine) determinant() float64  { return a.x.cross(a.y).dot(a.z) }

// forNormals returns the transform of area vectors: the cofactors, kept outward under mirroring.
func (a *affine) forNormals() affine {
	sign := 1.0
	if a.determinant() < 0 {
		sign = -1
	}
	return affine{x: a.y.cross(a.z).scale(sign), y: a.z.cross(a.x).scale(sign), z: a.x.cross(a.y).scale(sign)}
}

// keepsAngles reports whether a scales all directions alike, within float32's rounding.
func (a *affine) keepsAngles() bool {
	s := a.x.dot(a.x)
	return math.Abs(a.y.dot(a.y)-s)+math.Abs(a.z.dot(a.z)-s)+
		math.Abs(a.x.dot(a.y))+math.Abs(a.y.dot(a.z))+math.Abs(a.z.dot(a.x)) <= 2e-6*s
}
