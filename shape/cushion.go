package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
)

// cushion is a football's panel that is inflated, or rolls down into seams.
type cushion struct {
	Football
	corners   []mgl64.Vec3
	centre    mgl64.Vec3
	frame     [3]mgl64.Vec3 // two axes in the panel's plane, and its normal
	edges     []edgeLine
	clearance float64 // at the centre
}

// edgeLine gives the distance inwards from an edge, at u and v along the frame's axes.
type edgeLine struct{ u, v, atCentre float64 }

func newCushion(f Football, corners []mgl64.Vec3) *cushion {
	c := &cushion{Football: f, corners: corners, centre: mean(corners)}
	first, normal := corners[0].Sub(c.centre).Normalize(), c.centre.Normalize()
	c.frame = [3]mgl64.Vec3{first, normal.Cross(first), normal}
	for i, from := range corners {
		inward := normal.Cross(corners[(i+1)%len(corners)].Sub(from)).Normalize()
		c.edges = append(c.edges, edgeLine{inward.Dot(c.frame[0]), inward.Dot(c.frame[1]), -inward.Dot(from)})
	}
	c.clearance, _, _ = c.toBorder(0, 0)
	return c
}

// toBorder returns a smooth stand-in for the distance to the nearest edge, and its gradient.
func (c *cushion) toBorder(u, v float64) (distance, du, dv float64) {
	sum := 0.0
	for _, e := range c.edges {
		near := 1 / max(e.atCentre+u*e.u+v*e.v, 1e-9*c.Radius)
		sum += near * near
		du, dv = du+e.u*near*near*near, dv+e.v*near*near*near
	}
	distance = 1 / math.Sqrt(sum)
	cubed := distance * distance * distance
	return distance, du * cubed, dv * cubed
}

// setVertex writes the position, normal and colour of the vertex above the point p of the flat panel.
func (c *cushion) setVertex(m *mesh.Mesh, id int, p *mgl64.Vec3, onBorder bool) {
	along := func(axis *mgl64.Vec3) float64 { return p[0]*axis[0] + p[1]*axis[1] + p[2]*axis[2] }
	u, v, length := along(&c.frame[0]), along(&c.frame[1]), math.Sqrt(along(p))
	distance, du, dv := c.toBorder(u, v)
	edge := max(0, 1-distance/c.clearance)
	if onBorder {
		edge = 1
	}
	// The groove is a tight roll at the edge, by the 12th power, and a broad bulge between.
	const roll = 0.6
	edge3 := edge * edge * edge
	edge11 := edge3 * edge3 * edge3 * edge * edge
	reach := lerp(length, c.Radius, c.Inflate) - c.Seam*edge*(roll*edge11+1-roll)
	slope := c.Seam * (12*roll*edge11 + 1 - roll) / c.clearance

	// The normal leans from the radius against the gradient of reach over the sphere of directions.
	riseU, riseV := (1-c.Inflate)*u/length+slope*du, (1-c.Inflate)*v/length+slope*dv
	height, scale := along(&c.frame[2]), reach/(length*length)
	nu, nv, nh := scale*u-riseU, scale*v-riseV, scale*height+(u*riseU+v*riseV)/height
	unit := 1 / math.Sqrt(nu*nu+nv*nv+nh*nh)
	for k := range 3 {
		m.Positions[id][k] = float32(p[k]*reach/length) + 0
		m.Normals[id][k] = float32(unit * (nu*c.frame[0][k] + nv*c.frame[1][k] + nh*c.frame[2][k]))
	}
	if c.Seam > 0 {
		// A groove is too narrow for a renderer's contact darkening to find.
		lit := float32(1 - min(0.85, 60*c.Seam/c.Radius)*edge11*edge11*edge11*edge3)
		m.Colours[id] = mgl32.Vec4{lit, lit, lit, 1}
	}
}

// fill writes the panel's vertices from id on: its centre, then rings that run parallel to its edges.
func (c *cushion) fill(m *mesh.Mesh, id int, p Panel) {
	n, middle := 1<<c.Level, p.Centre()
	c.setVertex(m, id, &c.centre, false)
	m.UVs[id] = mgl32.Vec2{float32(middle[0]), float32(middle[1])}
	for row := 1; row <= n; row++ {
		out := float64(row) / float64(n)
		if c.Seam > 0 { // crowd the rows into the roll
			out *= 1.85 - 0.85*out
		}
		for side := range c.corners {
			next := (side + 1) % len(c.corners)
			from, to := &c.corners[side], &c.corners[next]
			for j := range row {
				id++
				t := float64(j) / float64(row)
				var point mgl64.Vec3
				for k := range point {
					point[k] = lerp(c.centre[k], lerp(from[k], to[k], t), out)
				}
				if row == n {
					point = between(*from, *to, t, p.Vertices[side] > p.Vertices[next])
				}
				c.setVertex(m, id, &point, row == n)
				for k := range middle {
					m.UVs[id][k] = float32(lerp(middle[k], lerp(p.Corners[side][k], p.Corners[next][k], t), out))
				}
			}
		}
	}
}

// fillFan writes the triangles between n rings round the vertex centre.
func fillFan(indices []uint32, centre uint32, sides, n int) {
	indices = indices[:0]
	ids := make([]uint32, gridIndex(n+1, 0))
	for side := range sides {
		ids[0] = centre
		for row := 1; row <= n; row++ {
			for j := range row + 1 {
				ids[gridIndex(row, j)] = centre + uint32(1+sides*gridIndex(row-1, 0)+(side*row+j)%(sides*row))
			}
		}
		indices = appendTriangularGrid(indices, ids, n)
	}
}
