package shape

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
)

// Meshes builds the two kinds of panel, so that each can have a material. Together they are closed.
// Flat panels keep their polygons in Diagonals, and seams have vertex colours that darken their depths.
func (f Football) Meshes() (pentagons, hexagons *mesh.Mesh, err error) {
	if f, err = f.checked(); err != nil {
		return nil, nil, err
	}
	t := f.tables()
	panels := f.net(t).Panels
	return f.sew(&t, panels[:12]), f.sew(&t, panels[12:]), nil
}

// sew builds panels of one kind.
func (f Football) sew(t *FootballTables, panels []Panel) *mesh.Mesh {
	m := new(mesh.Mesh)
	if f.flat() {
		for _, p := range panels {
			appendPolygon(m, t.corners(p), p.Corners)
		}
		return m
	}
	n, sides := 1<<f.Level, len(panels[0].Vertices)
	vertices, triangles := 1+sides*gridIndex(n, 0), sides*n*n // of each panel
	resize(m, len(panels)*vertices, len(panels)*triangles)
	if f.Seam > 0 {
		m.Colours = make([]mgl32.Vec4, len(m.Positions))
	}
	spread.Each(len(panels), func(i int) {
		newCushion(f, t.corners(panels[i])).fill(m, i*vertices, panels[i])
		fillFan(m.Indices[3*i*triangles:], uint32(i*vertices), sides, n)
	})
	return m
}

func (t *FootballTables) corners(p Panel) []mgl64.Vec3 {
	corners := make([]mgl64.Vec3, len(p.Vertices))
	for i, v := range p.Vertices {
		corners[i] = t.Vertices[v]
	}
	return corners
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

func appendPolygon(m *mesh.Mesh, corners []mgl64.Vec3, uvs []mgl64.Vec2) {
	first, last := uint32(len(m.Positions)), uint32(len(corners)-1)
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
	for i, corner := range corners {
		m.Positions, m.Normals = append(m.Positions, narrow(corner)), append(m.Normals, narrow(normal))
		m.UVs = append(m.UVs, mgl32.Vec2{float32(uvs[i][0]), float32(uvs[i][1])})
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

// between returns the point a fraction t from a to b. Two panels that work from the same end of
// their common edge get the same bits.
func between[V Vector[V]](a, b V, t float64, fromB bool) V {
	if fromB && t > 0 {
		a, b, t = b, a, 1-t
	}
	return a.Add(b.Sub(a).Mul(t))
}
