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

// Indices has an index for each fragment.
type Indices [BatchSize + lane.Count]int32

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

// turn takes a normal to world space, at another length.
func (p Placement) turn(n Vec) Vec {
	return p.X.Axis.Scale(n.X).Along(p.Y.Axis, n.Y).Along(p.Z.Axis, n.Z)
}

// tangent takes a direction to world space. One axis is made of unit length first, to keep products in range.
func (p Placement) tangent(v Vec) Vec {
	x, y, z := p.X.Axis.Unit(), p.Y.Axis, p.Z.Axis
	v.X *= lane.Rsqrt(p.X.Axis.Dot(p.X.Axis))
	across := y.Cross(z)
	return across.Scale(v.X).Along(z.Cross(x), v.Y).Along(x.Cross(y), v.Z).Scale(1 / x.Dot(across))
}

// UVTransform is an instance's scene.UVTransform, padded for loading.
type UVTransform struct{ A, B, C, D, E, F, _, _ float32 }

func (t UVTransform) apply(u, v float32) (float32, float32) {
	return t.A*u + t.B*v + t.C, t.D*u + t.E*v + t.F
}

// Draw is a mesh or a set of spheres with its material, and what the stages must work out for it.
type Draw struct {
	Geometry    *raster.Geometry
	Material    shade.Material
	Environment *shade.Environment

	// For each vertex, or empty. Spheres have only Colours.
	VertexNormals     []float32 // three each, padded by one
	UVs, UVs2         []float32
	Colours, Tangents []shade.Colour

	Normals  bool // Normal and View
	Flat     bool // from the face
	TwoSided bool
	Placed   bool // Position
	Ranged   bool // Distance, which Placed, Textured and Detailed need
	Textured bool // UV[0]
	Shifted  bool // by each instance's transform
	Tinted   bool // some instance has a colour
	Detailed bool // Weights, Side, Instance and Corners
	Mapped   bool // Metallic and Roughness are in the batch
}

func (d *Draw) normal(vertex int32) Vec { return raster.VecAt(d.VertexNormals, vertex) }

// Batch is the fragments that are being shaded, padded with copies of the last.
type Batch struct {
	Colour, Normal, View, Light, Position Vecs
	Across, Down, Alpha, Distance         Values
	UV                                    [2]UVs
	Open, Key, Lit                        Values // Key is the key light's Lit
	Metallic, Roughness                   Values
	Emissive, Texel, Sum                  Vecs

	Weights  UVs    // of the second and third corners, as U and V
	Side     Values // 1 on a front, and −1 on a back
	Instance Indices
	Corners  [3]Indices // the triangle's vertices; a sphere's number is in the first

	Doubtful Indices // fragments that need a second look

	Taps  [2]Taps // of a map's finer and coarser level
	Blend Values  // the coarser one's weight

	N     int32
	ID    []uint32
	Where []int32
	X, Y  float32 // the middle of the tile, in the picture

	Camera     shade.Camera
	Visits     []raster.Visit
	Placements []Placement
	Shifts     []UVTransform
	Results    []shade.Colour
}

// place sets where each fragment's centre lies from the middle of the tile.
func (b *Batch) place() {
	for i := range lane.Each(b.N) {
		where := b.Where[i]
		b.Across[i] = float32(where&(raster.TileWidth-1)) - (raster.TileWidth-1)/2.0
		b.Down[i] = float32(where&(raster.TilePixels-raster.TileWidth))*(1.0/raster.TileWidth) - (raster.TileHeight-1)/2.0
	}
}

func (b *Batch) offset(i int32) (x, y float32) { return b.Across[i], b.Down[i] }

func (b *Batch) pixel(i int32) (x, y float32) {
	x, y = b.offset(i)
	return b.X + x, b.Y + y
}

// plain returns the surface of a draw that is not Mapped.
func (b *Batch) plain(d *Draw, i int32) shade.Surface {
	return shade.Surface{
		Colour: b.Colour.at(i), Normal: b.Normal.at(i), View: b.View.at(i),
		Metallic: d.Material.Metallic, Roughness: d.Material.Roughness,
	}
}

func (b *Batch) surface(d *Draw, i int32) shade.Surface {
	s := b.plain(d, i)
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
