// Package fragment holds the CPU renderer's shading kernels. Each is one stage over a batch of
// fragments of one mesh and material, so that a plain material pays for nothing else.
package fragment

//go:generate go -C ../_generate run . ../fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// Vec is a point, a direction or a colour.
type Vec = lane.Vec

// BatchSize is the most fragments in a batch. The values that a plain material needs then fit the first cache.
const BatchSize = 256

// Values has a number for each fragment. The padding keeps the arrays off each other's cache sets.
type Values [BatchSize + lane.Count]float32

// Vecs has a vector for each fragment.
type Vecs struct{ X, Y, Z Values }

func (v *Vecs) at(i int32) Vec { return Vec{X: v.X[i], Y: v.Y[i], Z: v.Z[i]} }

func (v *Vecs) set(i int32, to Vec) { v.X[i], v.Y[i], v.Z[i] = to.X, to.Y, to.Z }

// UVs has texture coordinates for each fragment.
type UVs struct{ U, V, UX, VX, UY, VY Values }

func (v *UVs) at(i int32) shade.Coordinates {
	return shade.Coordinates{U: v.U[i], V: v.V[i], UX: v.UX[i], VX: v.VX[i], UY: v.UY[i], VY: v.VY[i]}
}

func (v *UVs) set(i int32, c shade.Coordinates) {
	v.U[i], v.V[i], v.UX[i], v.VX[i], v.UY[i], v.VY[i] = c.U, c.V, c.UX, c.VX, c.UY, c.VY
}

// Placement is what shading needs of an instance.
type Placement struct {
	X, Y, Z raster.Row // from world space to the instance's
	Tint    shade.Colour
}

func (p Placement) point(v Vec) Vec { return Vec{X: p.X.Apply(v), Y: p.Y.Apply(v), Z: p.Z.Apply(v)} }

func (p Placement) direction(v Vec) Vec {
	return Vec{X: p.X.Axis.Dot(v), Y: p.Y.Axis.Dot(v), Z: p.Z.Axis.Dot(v)}
}

// normal takes a normal to world space.
func (p Placement) normal(n Vec) Vec {
	return p.X.Axis.Scale(n.X).Along(p.Y.Axis, n.Y).Along(p.Z.Axis, n.Z).Unit()
}

// tangent takes a direction to world space. One axis is made of unit length first, to keep products in range.
func (p Placement) tangent(v Vec) Vec {
	x, y, z := p.X.Axis.Unit(), p.Y.Axis, p.Z.Axis
	v.X *= lane.Rsqrt(p.X.Axis.Dot(p.X.Axis))
	across := y.Cross(z)
	return across.Scale(v.X).Along(z.Cross(x), v.Y).Along(x.Cross(y), v.Z).Scale(1 / x.Dot(across))
}

// Shift is an instance's scene.UVTransform, padded for loading.
type Shift struct{ A, B, C, D, E, F, _, _ float32 }

// Draw is a mesh or a set of spheres with its material, and what the stages must work out for it.
type Draw struct {
	Geometry *raster.Geometry
	Material shade.Material

	Colours  []shade.Colour // for each vertex or sphere
	Tangents []shade.Colour
	UVs2     []float32

	Normals  bool // Normal, View and Position
	Flat     bool // from the face
	TwoSided bool
	Textured bool // UV[0]
	Shifted  bool // by the instance's transform
	Weighted bool // Weights, Primitive, Instance and Back
	Mapped   bool // Metallic and Roughness are in the batch
}

// Batch is the fragments that are being shaded, padded with copies of the last.
type Batch struct {
	Colour, Normal, View, Light, Position Vecs
	Alpha, Distance                       Values
	UV                                    [2]UVs
	Open, Key, Lit                        Values // Key is the key light's Lit
	Metallic, Roughness                   Values
	Emissive, Texel, Sum                  Vecs

	Weights                   UVs // of the second and third corners, as U and V
	Primitive, Instance, Back [BatchSize + lane.Count]int32

	N     int32
	ID    []uint32
	Where []int32
	X, Y  float32 // the centre of the tile's first pixel

	Camera     shade.Camera
	Visits     []raster.Visit
	Placements []Placement
	Shifts     []Shift
	Results    []shade.Colour
}

func (b *Batch) pixel(i int32) (x, y float32) {
	where := b.Where[i]
	return b.X + float32(where&(raster.TileWidth-1)), b.Y + float32(where&(raster.TilePixels-raster.TileWidth))*(1.0/raster.TileWidth)
}

func (b *Batch) surface(d *Draw, i int32) shade.Surface {
	s := shade.Surface{
		Colour: b.Colour.at(i), Normal: b.Normal.at(i), View: b.View.at(i),
		Metallic: d.Material.Metallic, Roughness: d.Material.Roughness,
	}
	if d.Mapped {
		s.Metallic, s.Roughness = b.Metallic[i], b.Roughness[i]
	}
	return s
}

// fill sets every fragment's value.
//
//kernel:vector
func fill(b *Batch, values *Values, to float32) {
	for i := range lane.Each(b.N) {
		values[i] = to
	}
}
