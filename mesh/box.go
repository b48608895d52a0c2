package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is an axis-aligned bounding box.
type Box struct{ Min, Max mgl32.Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Empty reports whether the box holds nothing.
func (b Box) Empty() bool { return b.Min[0] > b.Max[0] }

// Add grows the box to hold p. A NaN coordinate is ignored.
func (b *Box) Add(p mgl32.Vec3) {
	for k, x := range p {
		if x < b.Min[k] {
			b.Min[k] = x
		}
		if x > b.Max[k] {
			b.Max[k] = x
		}
	}
}

// Union returns the box that holds both b and c.
func (b Box) Union(c Box) Box {
	if !c.Empty() {
		b.Add(c.Min)
		b.Add(c.Max)
	}
	return b
}

// Centre returns the middle of the box.
func (b Box) Centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the lengths of the sides.
func (b Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Transform returns the box round b after the affine transform m.
func (b Box) Transform(m mgl32.Mat4) Box {
	if b.Empty() {
		return b
	}
	centre := m.Mul4x1(b.Centre().Vec4(1)).Vec3()
	half := m.Mat3().Abs().Mul3x1(b.Size().Mul(0.5))
	return Box{centre.Sub(half), centre.Add(half)}
}
