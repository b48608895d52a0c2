package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// The stages in this file read what few meshes have, from a batch that is Detailed.

func (b *Batch) mix(i int32, values []shade.Colour) shade.Colour {
	tri := b.corners(i)
	v0, v1, v2 := values[tri.A], values[tri.B], values[tri.C]
	w1, w2 := b.Weights.U[i], b.Weights.V[i]
	rgb := v0.RGB().Scale(1-w1-w2).Along(v1.RGB(), w1).Along(v2.RGB(), w2)
	return shade.Colour{R: rgb.X, G: rgb.Y, B: rgb.Z, A: v0.A*(1-w1-w2) + v1.A*w1 + v2.A*w2}
}

func (b *Batch) corners(i int32) raster.Triangle {
	return raster.Triangle{A: b.Corners[0][i], B: b.Corners[1][i], C: b.Corners[2][i]}
}

// side returns −1 where the back of a two-sided surface shows, and otherwise 1.
func (b *Batch) side(d *Draw, i int32) float32 {
	if d.TwoSided {
		return b.Side[i]
	}
	return 1
}

// vertexColours multiplies the base colour by the mesh's.
//
//kernel:vector
func vertexColours(b *Batch, d *Draw) {
	for i := range lane.Each(b.N) {
		c := b.mix(i, d.Colours)
		b.Colour.set(i, b.Colour.at(i).Mul(Vec{X: lane.Saturate(c.R), Y: lane.Saturate(c.G), Z: lane.Saturate(c.B)}))
		b.Alpha[i] *= c.A // the product is limited later
	}
}

// secondUVs sets UV[1].
//
//kernel:vector
func secondUVs(b *Batch, d *Draw) {
	for i := range lane.Each(b.N) {
		u0, v0 := lane.Load2(d.UVs2, 2*b.Corners[0][i])
		u1, v1 := lane.Load2(d.UVs2, 2*b.Corners[1][i])
		u2, v2 := lane.Load2(d.UVs2, 2*b.Corners[2][i])
		b.UV[1].set(i, b.Weights.at(i).Transformed([6]float32{u1 - u0, u2 - u0, u0, v1 - v0, v2 - v0, v0}))
	}
}

// bump turns the normal by the Texel of a normal map, in the mesh's tangents or else along the map's coordinates.
// The batch need be Detailed only for tangents, or for two sides.
//
//kernel:vector
//kernel:double
func bump(b *Batch, d *Draw, m *Map) {
	for i := range lane.Each(b.N) {
		normal, side := b.Normal.at(i), b.side(d, i)
		var tangent, bitangent Vec
		if int32(len(d.Tangents)) > 0 {
			t, place := b.mix(i, d.Tangents), b.Placements[b.Instance[i]]
			mirror := place.X.Axis.Unit().Dot(place.Y.Axis.Unit().Cross(place.Z.Axis.Unit()))
			tangent = place.tangent(t.RGB()).Unit()
			bitangent = normal.Cross(tangent).Scale(t.A * mirror * side)
		} else {
			tangent, bitangent = b.Camera.Tangents(normal, b.View.at(i), m.coordinates(b, i))
		}
		b.Normal.set(i, shade.Bumped(normal, tangent.Scale(side), bitangent.Scale(side), b.Texel.at(i), d.Material.NormalScale))
	}
}

// corner moves each fragment to one corner of its triangle, for lighting at vertices.
//
//kernel:vector
func corner(b *Batch, d *Draw, which int32) {
	for i := range lane.Each(b.N) {
		tri, place := b.corners(i), b.Placements[b.Instance[i]]
		index := tri.A
		switch which {
		case 1:
			index = tri.B
		case 2:
			index = tri.C
		}
		p := place.tangent(d.Geometry.Position(index).Sub(place.point(b.Camera.Eye))).Add(b.Camera.Eye)
		if !d.Flat {
			b.Normal.set(i, place.turn(d.normal(index)).Unit().Scale(b.side(d, i)))
		}
		b.Position.set(i, p)
		if b.Camera.Spread > 0 {
			b.View.set(i, b.Camera.Eye.Sub(p).Unit())
		}
	}
}

// weigh adds the Light at one corner to Sum, and leaves the sum so far in Light.
//
//kernel:vector
func weigh(b *Batch, which int32) {
	for i := range lane.Each(b.N) {
		sum, weight := Vec{}, 1-b.Weights.U[i]-b.Weights.V[i]
		switch which {
		case 1:
			sum, weight = b.Sum.at(i), b.Weights.U[i]
		case 2:
			sum, weight = b.Sum.at(i), b.Weights.V[i]
		}
		sum = sum.Along(b.Light.at(i), weight)
		b.Sum.set(i, sum)
		b.Light.set(i, sum)
	}
}

// curvature sets Lit to the angle through which the normal turns in a pixel.
//
//kernel:vector
func curvature(b *Batch, d *Draw) {
	for i := range lane.Each(b.N) {
		tri := b.corners(i)
		n1, n2, w := Vec{}, Vec{}, b.Weights.at(i)
		if !d.Flat {
			n1, n2 = d.normal(tri.B).Sub(d.normal(tri.A)), d.normal(tri.C).Sub(d.normal(tri.A))
		}
		along, down := n1.Scale(w.UX).Along(n2, w.VX), n1.Scale(w.UY).Along(n2, w.VY)
		b.Lit[i] = lane.Sqrt(lane.Max(along.Dot(along), down.Dot(down)))
	}
}
