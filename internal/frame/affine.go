package frame

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
)

// Affine is the first three rows of a transform.
type Affine [3]raster.Row

func affineOf(m *mgl32.Mat4) Affine {
	if m[15] == 0 {
		return Affine{{Axis: lane.Vec{X: 1}}, {Axis: lane.Vec{Y: 1}}, {Axis: lane.Vec{Z: 1}}}
	}
	var a Affine
	for k := range a {
		a[k] = raster.Row{Axis: lane.Vec{X: m[k], Y: m[4+k], Z: m[8+k]}, Offset: m[12+k]}
	}
	return a
}

// Along returns the row that gives axis · (a·p − origin).
func (a *Affine) Along(axis, origin lane.Vec) raster.Row {
	return raster.Row{
		Axis:   a[0].Axis.Scale(axis.X).Along(a[1].Axis, axis.Y).Along(a[2].Axis, axis.Z),
		Offset: axis.Dot(lane.Vec{X: a[0].Offset, Y: a[1].Offset, Z: a[2].Offset}.Sub(origin)),
	}
}

// times returns the transform that applies b and then a.
func (a *Affine) times(b *Affine) (product Affine) {
	for k := range a {
		product[k] = b.Along(a[k].Axis, lane.Vec{})
		product[k].Offset += a[k].Offset
	}
	return product
}

// Point transforms a point.
func (a *Affine) Point(p lane.Vec) lane.Vec {
	return lane.Vec{X: a[0].Apply(p), Y: a[1].Apply(p), Z: a[2].Apply(p)}
}

// Direction transforms a direction.
func (a *Affine) Direction(v lane.Vec) lane.Vec {
	return lane.Vec{X: a[0].Axis.Dot(v), Y: a[1].Axis.Dot(v), Z: a[2].Axis.Dot(v)}
}

// Scales returns the lengths of the transformed axes.
func (a *Affine) Scales() lane.Vec {
	s := a[0].Axis.Mul(a[0].Axis).Add(a[1].Axis.Mul(a[1].Axis)).Add(a[2].Axis.Mul(a[2].Axis))
	return lane.Vec{X: lane.Sqrt(s.X), Y: lane.Sqrt(s.Y), Z: lane.Sqrt(s.Z)}
}

// Inverse returns the transform that undoes a.
func (a *Affine) Inverse() Affine {
	scale := 1 / a.Scales().X // keeps the determinant in range
	x, y, z := a[0].Axis.Scale(scale), a[1].Axis.Scale(scale), a[2].Axis.Scale(scale)
	c0, c1, c2 := y.Cross(z), z.Cross(x), x.Cross(y)
	scale /= x.Dot(c0)
	inverse := Affine{
		{Axis: lane.Vec{X: c0.X, Y: c1.X, Z: c2.X}.Scale(scale)},
		{Axis: lane.Vec{X: c0.Y, Y: c1.Y, Z: c2.Y}.Scale(scale)},
		{Axis: lane.Vec{X: c0.Z, Y: c1.Z, Z: c2.Z}.Scale(scale)},
	}
	for k := range inverse {
		inverse[k].Offset = -inverse[k].Axis.Dot(a.Point(lane.Vec{}))
	}
	return inverse
}

// handedness returns 1, −1 for a transform that mirrors, or 0 for one that leaves nothing to draw.
// One that flattens space on to a plane is given a little thickness, so that it has an inverse.
func (a *Affine) handedness() int32 {
	s := a.Scales()
	longest := max(s.X, s.Y, s.Z)
	if !(longest > 1e-18 && longest < 1e18 && finite(a.Point(lane.Vec{}))) {
		return 0
	}
	x, y, z := a[0].Axis.Scale(1/longest), a[1].Axis.Scale(1/longest), a[2].Axis.Scale(1/longest)
	c0, c1, c2 := y.Cross(z), z.Cross(x), x.Cross(y)
	const thin = 1e-6
	volume, face := x.Dot(c0), lane.Sqrt(c0.Dot(c0)+c1.Dot(c1)+c2.Dot(c2))
	switch {
	case face < 1e-12:
		return 0
	case lane.Abs(volume) < 0.1*thin*face:
		for k, c := range [...]lane.Vec{c0, c1, c2} {
			a[k].Axis = a[k].Axis.Along(c, thin*longest/face)
		}
	case volume < 0:
		return -1
	}
	return 1
}

func finite(v lane.Vec) bool { return v.Abs().Dot(lane.Splat(1)) < 1e30 }
