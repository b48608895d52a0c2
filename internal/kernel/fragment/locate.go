package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// locate interpolates the attributes of a batch, which starts at a fragment of its group.
//
//kernel:vector
func locate(b *Batch, d *Draw, g *Group, first int32) {
	b.place()
	leader, differ := g.Leader[first], int32(0)
	for i := range lane.Each(b.N) {
		differ |= g.Leader[first+i] ^ leader
	}
	if differ == 0 {
		b.interpolate(d, g, first, true)
	} else {
		b.interpolate(d, g, first, false)
	}
}

func (g *Group) leader(first, i int32, shared bool) int32 {
	if shared {
		return g.Leader[first]
	}
	return g.Leader[first+i]
}

// interpolate gathers nothing if the batch's fragments have a shared facet.
func (b *Batch) interpolate(d *Draw, g *Group, first int32, shared bool) {
	if d.Normals {
		for i := range lane.Each(b.N) {
			f := g.Facets[g.leader(first, i, shared)]
			x, y := b.offset(i)
			b.Normal.set(i, Vec{X: f.NormalX.at(x, y), Y: f.NormalY.at(x, y), Z: f.NormalZ.at(x, y)})
		}
	}
	for i := range lane.Each(b.N) {
		tint := shade.Colour{R: 1, G: 1, B: 1, A: 1}
		if d.Tinted {
			tint = g.Facets[g.leader(first, i, shared)].Tint
		}
		b.tint(d, i, tint)
	}
	if !d.Ranged {
		return
	}
	for i := range lane.Each(b.N) {
		leader := g.leader(first, i, shared)
		plane := g.Facets[leader].Depth
		x, y := b.offset(i)
		depth := lane.Clamp(plane.at(x, y), plane.Extra, 1) // a pixel's centre may lie far outside a sliver that covers one of its samples
		w := float32(1)
		if b.Camera.Spread > 0 {
			w = 1 / depth
			b.Distance[i] = b.Camera.Near * w
		} else {
			b.Distance[i], plane = b.Camera.Distance(depth), Plane{}
		}
		if d.Textured {
			b.UV[0].set(i, coordinates(g.Facets[leader].U, g.Facets[leader].V, plane, x, y, w))
		}
		if d.Detailed {
			detail := g.Details[leader]
			weights, signed := coordinates(detail.Second, detail.Third, plane, x, y, w), lane.Bits(detail.Third.Extra)
			weights.U, weights.V = lane.Clamp(weights.U, -2, 3), lane.Clamp(weights.V, -2, 3)
			b.Weights.set(i, weights)
			t := d.Geometry.Triangles[signed&^(1<<31)]
			b.Corners[0][i], b.Corners[1][i], b.Corners[2][i] = t.A, t.B, t.C
			b.Instance[i], b.Side[i] = int32(lane.Bits(detail.Second.Extra)), lane.FromBits(signed&(1<<31)|lane.Bits(1))
		}
	}
}

// coordinates evaluates two planes that are multiplied by depth, whose inverse at (x, y) is w.
func coordinates(pu, pv, depth Plane, x, y, w float32) shade.Coordinates {
	u, v := pu.at(x, y)*w, pv.at(x, y)*w
	return shade.Coordinates{U: u, V: v, UX: (pu.X - u*depth.X) * w, VX: (pv.X - v*depth.X) * w, UY: (pu.Y - u*depth.Y) * w, VY: (pv.Y - v*depth.Y) * w}
}

func (b *Batch) identify(id uint32) (instance, primitive int32) {
	visit := b.Visits[raster.VisitOf(id)]
	return visit.Instance, visit.First + int32(id&(raster.ClusterSize-1))
}

func (b *Batch) tint(d *Draw, i int32, tint shade.Colour) {
	b.Colour.set(i, d.Material.Colour.Mul(tint.RGB()))
	b.Alpha[i] = d.Material.Alpha * tint.A
}

func (b *Batch) ray(i int32) (origin, direction Vec) { return b.Camera.Ray(b.pixel(i)) }

// look brings the normals to unit length, and finds the way to the camera.
//
//kernel:vector
//kernel:double
func look(b *Batch, d *Draw) {
	c := &b.Camera
	origin, middle := c.Ray(b.X, b.Y)
	right, down := c.Right.Scale(c.Spread), c.Down.Scale(c.Spread)
	for i := range lane.Each(b.N) {
		ray := middle.Along(right, b.Across[i]).Along(down, b.Down[i])
		b.View.set(i, ray.Scale(-lane.Rsqrt(ray.Dot(ray))))
		if d.Placed {
			b.Position.set(i, origin.Along(c.Right.Scale(c.Pixel), b.Across[i]).Along(c.Down.Scale(c.Pixel), b.Down[i]).Along(ray, b.Distance[i]))
		}
	}
	for i := range lane.Each(b.N) {
		b.Normal.set(i, b.Normal.at(i).Unit())
	}
}

// locateBalls is Locate for exact spheres.
//
//kernel:vector
func locateBalls(b *Batch, d *Draw) {
	b.place()
	for i := range lane.Each(b.N) {
		b.Instance[i], b.Corners[0][i] = b.identify(b.ID[i])
	}
	for i := range lane.Each(b.N) {
		if instance := b.Instance[i]; lane.All(instance == b.Instance[lane.First(i)]) {
			b.meetBall(d, i, b.Placements[b.Instance[lane.First(i)]])
		} else {
			b.meetBall(d, i, b.Placements[instance])
		}
	}
}

func (b *Batch) meetBall(d *Draw, i int32, place Placement) {
	tint, ball := place.Tint, d.Geometry.Balls[b.Corners[0][i]]
	if int32(len(d.Colours)) > 0 {
		tint = d.Colours[b.Corners[0][i]]
	}
	b.tint(d, i, tint)
	origin, ray := b.ray(i)
	distance, normal, _ := shade.MeetSphere(place.point(origin), place.direction(ray), ball.Centre, ball.Radius)
	b.Distance[i] = distance
	b.Normal.set(i, place.turn(normal))
	if d.Textured || d.Detailed {
		turn := b.Camera.Footprint(distance) * lane.Sqrt(place.X.Axis.Dot(place.X.Axis)) / ball.Radius
		b.UV[0].set(i, shade.SphereUV(normal, turn))
		b.Weights.U[i], b.Weights.V[i], b.Side[i], b.Lit[i] = 1.0/3, 1.0/3, 1, turn
	}
}
