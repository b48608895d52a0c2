package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// GroupSize is the most fragments that share one round of setting up triangles.
const GroupSize = 1024

// Plane is a value that is linear across the picture, in pixels from the middle of the tile.
type Plane struct{ At, X, Y, Extra float32 }

func (p Plane) at(x, y float32) float32 { return p.At + p.X*x + p.Y*y }

// Facet is a triangle's attributes as planes. In perspective, each is multiplied by depth, which makes it linear.
type Facet struct {
	NormalX, NormalY, NormalZ Plane
	Tint                      shade.Colour
	Depth                     Plane // Extra is the farthest corner's
	U, V                      Plane
	_                         Plane
}

// Detail is the weights of a facet's second and third corners. The Extras are the bits of its instance and its signed triangle.
type Detail struct{ Second, Third Plane }

// Group is fragments of one mesh and material, with the triangles that they show. Setting up a triangle
// once costs less than reading its vertices for each pixel, since vector code gathers slowly.
type Group struct {
	Facets  [GroupSize]Facet // each at the place of one of its fragments, its leader
	Details [GroupSize]Detail
	Leader  [GroupSize + lane.Count]int32 // of each fragment
	Leaders [GroupSize + 2*lane.Count]int32
	IDs     [GroupSize + 2*lane.Count]uint32 // of the leaders

	// A batch of the leaders' triangles.
	Instance, Triangle  Indices
	Corners             [3]Indices
	Second, Third, Both Vecs // the planes of two corners' weights, and of the sum of all three
	Side, Farthest      Values
	Depths              Vecs // the corners' Z
	Normals             [3]Vecs

	N      int32
	ID     []uint32 // padded with copies of the last
	Claims []int32  // room for each primitive of each visit
	Views  []raster.Placed

	// Subpixels from the picture's centre to the tile's, and for a pixel.
	X, Y, Subpixels float32
}

func claimOf(id uint32) int32 {
	return raster.VisitOf(id)*raster.ClusterSize + int32(id&(raster.ClusterSize-1))
}

// setUp works out the facets of a group. Working from the mesh needs nothing kept from rasterising,
// and no special case for clipped triangles.
//
// Here and elsewhere there are many short loops, because a processor overlaps the turns of those and not of a long one.
//
//kernel:vector
func setUp(g *Group, b *Batch, d *Draw) {
	n := g.elect()
	for first := int32(0); first < n; first += BatchSize {
		g.setUpBatch(b, d, first, min(n-first, BatchSize))
	}
}

// elect gives each triangle one leader, whichever fragment claims it last, and returns the number of leaders.
func (g *Group) elect() int32 {
	id, differ, k := g.ID[0], uint32(0), int32(0)
	for i := range lane.Each(g.N) {
		differ |= g.ID[i] ^ id
		g.Leader[i] = 0
	}
	if differ == 0 {
		g.Leaders[0], g.IDs[0], k = 0, id, 1
	} else {
		for i := range lane.Each(g.N) {
			g.Claims[claimOf(g.ID[i])] = i
		}
		for i := range lane.Each(g.N) {
			id := g.ID[i]
			leader := g.Claims[claimOf(id)]
			if g.Leader[i] = leader; leader == i {
				g.Leaders[k], g.IDs[k] = i, id
				k++
			}
		}
	}
	leader, last := g.Leaders[k-1], g.IDs[k-1]
	for i := range lane.Each(lane.Count) {
		g.Leaders[k+i], g.IDs[k+i] = leader, last
	}
	return k
}

// plane returns the plane of an attribute, from its values at the corners.
func (g *Group) plane(i int32, first, second, third float32) Plane {
	p := g.Both.at(i).Scale(first).Along(g.Second.at(i), second-first).Along(g.Third.at(i), third-first)
	return Plane{At: p.Z, X: p.X, Y: p.Y}
}

func (g *Group) setUpBatch(b *Batch, d *Draw, first, n int32) {
	for i := range lane.Each(n) {
		g.Instance[i], g.Triangle[i] = b.identify(g.IDs[first+i])
	}
	for i := range lane.Each(n) {
		t := d.Geometry.Triangles[g.Triangle[i]]
		g.Corners[0][i], g.Corners[1][i], g.Corners[2][i] = t.A, t.B, t.C
	}
	for corner := range int32(3) {
		for i := range lane.Each(n) {
			g.Normals[corner].set(i, d.Geometry.Position(g.Corners[corner][i]))
		}
	}
	for i := range lane.Each(n) {
		if instance := g.Instance[lane.First(i)]; lane.All(g.Instance[i] == instance) {
			g.project(b, d, i, instance)
		} else {
			g.project(b, d, i, g.Instance[i])
		}
	}
	for i := range lane.Each(n) {
		g.weigh(b, i)
	}
	if d.Ranged {
		for i := range lane.Each(n) {
			z := g.Depths.at(i)
			depth := g.plane(i, z.X, z.Y, z.Z)
			depth.Extra = g.Farthest[i]
			g.Facets[g.Leaders[first+i]].Depth = depth
		}
	}
	if d.Normals {
		g.setUpNormals(b, d, first, n)
	}
	if d.Textured {
		for i := range lane.Each(n) {
			u0, v0 := lane.Load2(d.UVs, 2*g.Corners[0][i])
			u1, v1 := lane.Load2(d.UVs, 2*g.Corners[1][i])
			u2, v2 := lane.Load2(d.UVs, 2*g.Corners[2][i])
			if d.Shifted {
				s := b.Shifts[g.Instance[i]]
				u0, v0 = s.apply(u0, v0)
				u1, v1 = s.apply(u1, v1)
				u2, v2 = s.apply(u2, v2)
			}
			g.Facets[g.Leaders[first+i]].U, g.Facets[g.Leaders[first+i]].V = g.plane(i, u0, u1, u2), g.plane(i, v0, v1, v2)
		}
	}
	if d.Tinted {
		for i := range lane.Each(n) {
			g.Facets[g.Leaders[first+i]].Tint = b.Placements[g.Instance[i]].Tint
		}
	}
	if d.Detailed {
		for i := range lane.Each(n) {
			second, third := g.plane(i, 0, 1, 0), g.plane(i, 0, 0, 1)
			second.Extra, third.Extra = lane.FromBits(uint32(g.Instance[i])), lane.FromBits(uint32(g.Triangle[i])|lane.Bits(g.Side[i])&(1<<31))
			g.Details[g.Leaders[first+i]].Second, g.Details[g.Leaders[first+i]].Third = second, third
		}
	}
}

// project takes a triangle's first corner and its two sides to homogeneous subpixels from the tile's middle.
// Until then, Normals holds the corners; afterwards, its first holds the face's normal if that is needed.
func (g *Group) project(b *Batch, d *Draw, i, instance int32) {
	v := g.Views[instance]
	corner := g.Normals[0].at(i)
	first, second := g.Normals[1].at(i).Sub(corner), g.Normals[2].at(i).Sub(corner)
	x := raster.Row{Axis: v.X.Axis.Along(v.W.Axis, -g.X), Offset: v.X.Offset - v.W.Offset*g.X}
	y := raster.Row{Axis: v.Y.Axis.Along(v.W.Axis, -g.Y), Offset: v.Y.Offset - v.W.Offset*g.Y}
	w, w1, w2 := v.W.Apply(corner), v.W.Axis.Dot(first), v.W.Axis.Dot(second)
	g.Both.set(i, Vec{X: x.Apply(corner), Y: y.Apply(corner), Z: w})
	g.Second.set(i, Vec{X: x.Axis.Dot(first), Y: y.Axis.Dot(first), Z: w1})
	g.Third.set(i, Vec{X: x.Axis.Dot(second), Y: y.Axis.Dot(second), Z: w2})
	if d.Ranged {
		z := lane.Splat(v.Z.Apply(corner)).Add(Vec{Y: v.Z.Axis.Dot(first), Z: v.Z.Axis.Dot(second)})
		g.Depths.set(i, z.Scale(1/b.unit()))
		g.Farthest[i] = lane.Min(z.X, lane.Min(z.Y, z.Z)) / (w + lane.Max(0, lane.Max(w1, w2)))
	}
	if d.Flat || d.TwoSided {
		normal := first.Cross(second)
		g.Normals[0].set(i, normal.Scale(1/lane.Max(normal.Abs().Dot(lane.Splat(1)), 1e-37)))
		g.Side[i] = lane.FromBits(lane.Bits(v.Eye.Along(corner, -v.EyeW).Dot(normal))&(1<<31) | lane.Bits(1))
	}
}

// unit returns the W at which a facet's planes give their attributes as they are.
func (b *Batch) unit() float32 { return b.Camera.Footprint(b.Camera.Near) }

// weigh turns a projected corner and two sides into the planes of the weights (Olano and Greer 1997).
func (g *Group) weigh(b *Batch, i int32) {
	corner, first, second := g.Both.at(i), g.Second.at(i), g.Third.at(i)
	both := first.Cross(second)
	volume := corner.Dot(both)
	least := 1e-37 + 0.01*lane.Abs(corner.Z)*(lane.Abs(both.X)+lane.Abs(both.Y)) // seen exactly edge on, it would be 0
	k := b.unit() / lane.FromBits(lane.Bits(lane.Max(lane.Abs(volume), least))|lane.Bits(volume)&(1<<31))
	scale := Vec{X: k * g.Subpixels, Y: k * g.Subpixels, Z: k}
	g.Both.set(i, both.Mul(scale))
	g.Second.set(i, second.Cross(corner).Mul(scale))
	g.Third.set(i, corner.Cross(first).Mul(scale))
}

func (g *Group) setUpNormals(b *Batch, d *Draw, first, n int32) {
	for corner := int32(2); corner >= 0; corner-- {
		for i := range lane.Each(n) {
			normal := g.Normals[0].at(i)
			if !d.Flat {
				normal = d.normal(g.Corners[corner][i])
			}
			if d.TwoSided {
				normal = normal.Scale(g.Side[i])
			}
			g.Normals[corner].set(i, normal)
		}
	}
	for i := range lane.Each(n) {
		if instance := g.Instance[lane.First(i)]; lane.All(g.Instance[i] == instance) {
			g.turn(i, g.Leaders[first+i], b.Placements[instance])
		} else {
			g.turn(i, g.Leaders[first+i], b.Placements[g.Instance[i]])
		}
	}
}

func (g *Group) turn(i, leader int32, place Placement) {
	n0, n1, n2 := place.turn(g.Normals[0].at(i)), place.turn(g.Normals[1].at(i)), place.turn(g.Normals[2].at(i))
	g.Facets[leader].NormalX = g.plane(i, n0.X, n1.X, n2.X)
	g.Facets[leader].NormalY = g.plane(i, n0.Y, n1.Y, n2.Y)
	g.Facets[leader].NormalZ = g.plane(i, n0.Z, n1.Z, n2.Z)
}
