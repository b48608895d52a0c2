package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// locate finds where each fragment's ray meets its triangle, and interpolates the vertices there.
// Working from the ray needs nothing kept from rasterising, and no special case for clipped triangles.
//
//kernel:vector
func locate(b *Batch, d *Draw) {
	for i := range lane.Each(b.N) {
		id := b.ID[i]
		if lane.All(id == lane.First(id)) {
			visit := b.Visits[raster.VisitOf(lane.First(id))]
			b.meet(d, i, visit.Instance, visit.First+int32(lane.First(id)&(raster.ClusterSize-1)))
			continue
		}
		visit := b.Visits[raster.VisitOf(id)]
		primitive := visit.First + int32(id&(raster.ClusterSize-1))
		if lane.All(visit.Instance == lane.First(visit.Instance)) {
			b.meet(d, i, lane.First(visit.Instance), primitive)
		} else {
			b.meet(d, i, visit.Instance, primitive)
		}
	}
}

func (b *Batch) meet(d *Draw, i, instance, primitive int32) {
	place := b.Placements[instance]
	b.tint(d, i, place.Tint)
	x, y := b.pixel(i)
	worldOrigin, worldRay := b.Camera.Ray(x, y)
	origin, ray := place.point(worldOrigin), place.direction(worldRay)

	tri := d.Geometry.Triangles[primitive]
	v0, v1, v2 := d.Geometry.Vertices[tri.A], d.Geometry.Vertices[tri.B], d.Geometry.Vertices[tri.C]
	e1, e2, from := v1.Position.Sub(v0.Position), v2.Position.Sub(v0.Position), origin.Sub(v0.Position)
	// Dotted with a point's offset from the first corner, these give the other corners' weights.
	to1, to2 := e2.Cross(ray), ray.Cross(e1)
	facing := e1.Dot(to1)
	inverse := 1 / facing
	// A pixel's centre may lie far outside a sliver that covers one of its samples.
	w1, w2 := lane.Clamp(from.Dot(to1)*inverse, -2, 3), lane.Clamp(from.Dot(to2)*inverse, -2, 3)
	distance := lane.Max(e1.Scale(w1).Along(e2, w2).Sub(from).Dot(ray)*(1/ray.Dot(ray)), b.Camera.Near)
	b.Distance[i] = distance

	if d.Normals {
		normal := e1.Cross(e2)
		if !d.Flat {
			normal = v0.Normal.Scale(1-w1-w2).Along(v1.Normal, w1).Along(v2.Normal, w2)
		}
		if d.TwoSided && facing > 0 {
			normal = normal.Scale(-1)
		}
		b.face(i, place.normal(normal), worldOrigin, worldRay, distance)
	}
	if !d.Textured && !d.Weighted {
		return
	}
	step := b.Camera.Footprint(distance) * inverse
	right, down := place.direction(b.Camera.Right), place.direction(b.Camera.Down)
	weights := shade.Coordinates{U: w1, V: w2, UX: right.Dot(to1) * step, VX: right.Dot(to2) * step, UY: down.Dot(to1) * step, VY: down.Dot(to2) * step}
	if d.Textured {
		b.setUV(d, i, instance, weights.Transformed([6]float32{v1.U - v0.U, v2.U - v0.U, v0.U, v1.V - v0.V, v2.V - v0.V, v0.V}))
	}
	if d.Weighted {
		back := int32(0)
		if d.TwoSided && facing > 0 {
			back = 1
		}
		b.Weights.set(i, weights)
		b.Primitive[i], b.Instance[i], b.Back[i] = primitive, instance, back
	}
}

func (b *Batch) tint(d *Draw, i int32, tint shade.Colour) {
	b.Colour.set(i, d.Material.Colour.Mul(tint.RGB()))
	b.Alpha[i] = d.Material.Alpha * tint.A
}

func (b *Batch) face(i int32, normal, origin, ray Vec, distance float32) {
	b.Normal.set(i, normal)
	b.View.set(i, ray.Scale(-lane.Rsqrt(ray.Dot(ray))))
	b.Position.set(i, origin.Along(ray, distance))
}

func (b *Batch) setUV(d *Draw, i, instance int32, uv shade.Coordinates) {
	if d.Shifted {
		s := b.Shifts[instance]
		uv = uv.Transformed([6]float32{s.A, s.B, s.C, s.D, s.E, s.F})
	}
	b.UV[0].set(i, uv)
}

// locateBalls is Locate for exact spheres.
//
//kernel:vector
func locateBalls(b *Batch, d *Draw) {
	for i := range lane.Each(b.N) {
		id := b.ID[i]
		visit := b.Visits[raster.VisitOf(id)]
		primitive := visit.First + int32(id&(raster.ClusterSize-1))
		var place Placement
		if lane.All(visit.Instance == lane.First(visit.Instance)) {
			place = b.Placements[lane.First(visit.Instance)]
		} else {
			place = b.Placements[visit.Instance]
		}
		tint := place.Tint
		if int32(len(d.Colours)) > 0 {
			tint = d.Colours[primitive]
		}
		b.tint(d, i, tint)

		x, y := b.pixel(i)
		origin, ray := b.Camera.Ray(x, y)
		ball := d.Geometry.Balls[primitive]
		distance, normal, _ := shade.MeetSphere(place.point(origin), place.direction(ray), ball.Centre, ball.Radius)
		b.Distance[i] = distance
		b.face(i, place.normal(normal), origin, ray, distance)
		if d.Textured || d.Weighted {
			turn := b.Camera.Footprint(distance) * lane.Sqrt(place.X.Axis.Dot(place.X.Axis)) / ball.Radius
			b.UV[0].set(i, shade.SphereUV(normal, turn))
			b.Weights.set(i, shade.Coordinates{U: 1.0 / 3, V: 1.0 / 3})
			b.Back[i], b.Lit[i] = 0, turn
		}
	}
}
