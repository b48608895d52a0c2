package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
)

// Meshes builds the two kinds of panel, so that each can have a material. Together they are closed.
// Flat panels keep their polygons in Diagonals, and seams have vertex colours that darken their depths.
func (f Football) Meshes() (pentagons, hexagons *mesh.Mesh, err error) {
	if f, err = f.checked(); err != nil {
		return nil, nil, err
	}
	t := f.tables()
	pentagons, hexagons = new(mesh.Mesh), new(mesh.Mesh)
	for _, p := range f.net(t).Panels {
		m := hexagons
		if len(p.Vertices) == 5 {
			m = pentagons
		}
		corners := make([]mgl64.Vec3, len(p.Vertices))
		for i, v := range p.Vertices {
			corners[i] = t.Vertices[v]
		}
		if f.flat() {
			appendPolygon(m, corners, p.Corners)
		} else {
			newCushion(f, corners).appendTo(m, p)
		}
	}
	return pentagons, hexagons, nil
}

// Meshes builds the net about the origin in the XY plane, facing +Z.
func (n Net) Meshes() (pentagons, hexagons *mesh.Mesh) {
	pentagons, hexagons = new(mesh.Mesh), new(mesh.Mesh)
	for _, p := range n.Panels {
		corners := make([]mgl64.Vec3, len(p.Corners))
		for i, uv := range p.Corners {
			corners[i] = n.Place(uv)
		}
		if len(corners) == 5 {
			appendPolygon(pentagons, corners, p.Corners)
		} else {
			appendPolygon(hexagons, corners, p.Corners)
		}
	}
	return pentagons, hexagons
}

// Place returns where a texture coordinate lies on the net's meshes.
func (n Net) Place(uv mgl64.Vec2) mgl64.Vec3 {
	return mgl64.Vec3{(uv[0] - 0.5) * n.Width, (0.5 - uv[1]) * n.Height, 0}
}

// Centre returns the texture coordinate of the panel's middle.
func (p Panel) Centre() mgl64.Vec2 { return mean(p.Corners) }

func mean[V Vector[V]](points []V) (sum V) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(points)))
}

func appendVertex(m *mesh.Mesh, position, normal mgl64.Vec3, uv mgl64.Vec2) uint32 {
	m.Positions, m.Normals = append(m.Positions, narrow(position)), append(m.Normals, narrow(normal))
	m.UVs = append(m.UVs, mgl32.Vec2{float32(uv[0]), float32(uv[1])})
	return uint32(len(m.Positions) - 1)
}

func appendPolygon(m *mesh.Mesh, corners []mgl64.Vec3, uvs []mgl64.Vec2) {
	first, last := uint32(len(m.Positions)), uint32(len(corners)-1)
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
	for i, corner := range corners {
		appendVertex(m, corner, normal, uvs[i])
	}
	for i := uint32(1); i < last; i++ {
		m.Indices = append(m.Indices, first, first+i, first+i+1)
		var diagonals uint8
		if i > 1 {
			diagonals |= 1
		}
		if i+1 < last {
			diagonals |= 4
		}
		m.Diagonals = append(m.Diagonals, diagonals)
	}
}

// cushion is a panel that is inflated, or rolls down into seams.
type cushion struct {
	Football
	corners        []mgl64.Vec3
	inward         []mgl64.Vec3 // for each edge, in the panel's plane
	centre, normal mgl64.Vec3
	clearance      float64 // at the centre
}

func newCushion(f Football, corners []mgl64.Vec3) *cushion {
	c := &cushion{Football: f, corners: corners, centre: mean(corners)}
	c.normal = c.centre.Normalize()
	for i, from := range corners {
		c.inward = append(c.inward, c.normal.Cross(corners[(i+1)%len(corners)].Sub(from)).Normalize())
	}
	c.clearance, _ = c.toBorder(c.centre)
	return c
}

// toBorder returns a smooth stand-in for the distance from p to the nearest edge, and its gradient.
func (c *cushion) toBorder(p mgl64.Vec3) (distance float64, gradient mgl64.Vec3) {
	sum := 0.0
	for i, inward := range c.inward {
		near := 1 / max(p.Sub(c.corners[i]).Dot(inward), 1e-9*c.Radius)
		sum += near * near
		gradient = gradient.Add(inward.Mul(near * near * near))
	}
	distance = 1 / math.Sqrt(sum)
	return distance, gradient.Mul(distance * distance * distance)
}

// appendVertex adds the vertex above the point p of the flat panel.
func (c *cushion) appendVertex(m *mesh.Mesh, p mgl64.Vec3, uv mgl64.Vec2, onBorder bool) uint32 {
	// The groove is a tight roll at the edge and a broad bulge between, both level at the centre.
	const roll, tightness = 0.6, 12
	distance, gradient := c.toBorder(p)
	edge := max(0, 1-distance/c.clearance)
	if onBorder {
		edge = 1
	}
	tight := roll * math.Pow(edge, tightness-1)
	depth := c.Seam * edge * (tight + 1 - roll)
	slope := c.Seam * (tightness*tight + 1 - roll) / c.clearance

	length := p.Len()
	out := p.Mul(1 / length)
	reach := lerp(length, c.Radius, c.Inflate) - depth
	along := func(way mgl64.Vec3) mgl64.Vec3 {
		rise := (1-c.Inflate)*way.Dot(out) + slope*way.Dot(gradient)
		return way.Sub(out.Mul(way.Dot(out))).Mul(reach / length).Add(out.Mul(rise))
	}
	if c.Seam > 0 {
		// A groove is too narrow for a renderer's contact darkening to find.
		lit := float32(1 - min(0.85, 60*c.Seam/c.Radius)*math.Pow(edge, 3*tightness))
		m.Colours = append(m.Colours, mgl32.Vec4{lit, lit, lit, 1})
	}
	return appendVertex(m, out.Mul(reach), along(c.inward[0]).Cross(along(c.normal.Cross(c.inward[0]))).Normalize(), uv)
}

// appendTo adds the panel's fan, each triangle of it as a grid whose rows lie along the panel's edge.
func (c *cushion) appendTo(m *mesh.Mesh, p Panel) {
	n, sides, middle := 1<<c.Level, len(c.corners), p.Centre()
	centre := c.appendVertex(m, c.centre, middle, false)
	for row := 1; row <= n; row++ {
		out := float64(row) / float64(n)
		if c.Seam > 0 { // crowd the rows into the roll
			out *= 1.85 - 0.85*out
		}
		for side := range sides {
			next := (side + 1) % sides
			for j := range row {
				t := float64(j) / float64(row)
				point := between(c.corners[side], c.corners[next], t, p.Vertices[side] > p.Vertices[next])
				if row < n {
					point = between(c.centre, point, out, false)
				}
				c.appendVertex(m, point, between(middle, between(p.Corners[side], p.Corners[next], t, false), out, false), row == n)
			}
		}
	}
	ids := make([]uint32, gridIndex(n+1, 0))
	for side := range sides {
		ids[0] = centre
		for row := 1; row <= n; row++ {
			for j := range row + 1 {
				ids[gridIndex(row, j)] = centre + uint32(1+sides*gridIndex(row-1, 0)+(side*row+j)%(sides*row))
			}
		}
		m.Indices = appendTriangularGrid(m.Indices, ids, n)
	}
}

// between returns the point a fraction t from a to b. Two panels that work from the same end of
// their common edge get the same bits.
func between[V Vector[V]](a, b V, t float64, fromB bool) V {
	if fromB && t > 0 {
		a, b, t = b, a, 1-t
	}
	return a.Add(b.Sub(a).Mul(t))
}
