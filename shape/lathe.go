package shape

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Mapping is the way that a picture lies on a turned shape.
type Mapping uint8

const (
	// Polar puts the picture's centre on the top, upright as seen from above, and its radius grows
	// with the distance along the profile to 0.5 at the bottom. There is no seam, and no pinch on top.
	Polar Mapping = iota
	// Wrap runs the picture from top to bottom and once round, with its middle towards +Z.
	Wrap
)

// Lathe is a profile turned about the Y axis.
type Lathe struct {
	Profile  Profile
	Segments int // steps round the axis, at least 3; 0 is 64
	Mapping  Mapping
	Limits   scene.Limits
}

// Mesh builds the surface. Points on the axis become fans, so no triangle is degenerate.
func (l Lathe) Mesh() (*mesh.Mesh, error) {
	segments := cmp.Or(l.Segments, 64)
	if err := firstError(atLeast("segments", segments, 3), l.Profile.check("the profile", 0)); err != nil {
		return nil, err
	}
	profile := l.Profile.clockwise()
	perSegment := profile.trianglesPerSegment()
	if perSegment == 0 {
		return nil, errors.New("the profile lies on the axis, so it makes no surface")
	}
	if err := fits(fmt.Sprintf("%d segments", segments), float64(segments)*float64(perSegment), l.Limits); err != nil {
		return nil, err
	}

	columns := segments
	if l.Mapping == Wrap {
		columns++ // the seam
	}
	m := newGrid(len(profile)*columns, segments*perSegment)
	edges, middles := spokes(segments, columns, 0), spokes(segments, columns, 0.5)
	for i, along := range profile.fractions() {
		row := edges
		if profile[i].At[0] == 0 {
			row = middles // each triangle of a fan has its own tip, so that the picture is not sheared
		}
		turnRow(m, i*columns, row, profile[i], float32(along), l.Mapping)
	}
	for i := range len(profile) - 1 {
		m.Indices = appendBand(m.Indices, profile, i, columns, 0, segments)
	}
	if top := profile[0]; l.Mapping == Polar && top.At[0] == 0 && top.Normal[0] == 0 {
		shareApex(m, uint32(columns))
	}
	return m, nil
}

func newGrid(vertices, triangles int) *mesh.Mesh {
	return &mesh.Mesh{
		Positions: make([]mgl32.Vec3, vertices),
		Normals:   make([]mgl32.Vec3, vertices),
		UVs:       make([]mgl32.Vec2, vertices),
		Indices:   make([]uint32, 0, 3*triangles),
	}
}

// spoke is a direction from the axis, and the fraction of a turn from −Z at which it lies.
type spoke struct{ x, z, turn float32 }

func spokes(segments, columns int, offset float64) []spoke {
	row := make([]spoke, columns)
	for j := range row {
		sin, cos := math.Sincos(2 * math.Pi * (float64(j%segments) + offset) / float64(segments))
		// Adding and taking away 4 rounds the sine of π to the 0 that it is.
		row[j] = spoke{float32(4 - sin - 4), float32(4 - cos - 4), float32((float64(j) + offset) / float64(segments))}
	}
	return row
}

// turnRow writes the vertices that one point of the profile makes.
func turnRow(m *mesh.Mesh, first int, row []spoke, p Point, along float32, mapping Mapping) {
	r, y := float32(p.At[0]), float32(p.At[1])+0
	out, up := float32(p.Normal[0]), float32(p.Normal[1])
	positions, normals, uvs := m.Positions[first:][:len(row)], m.Normals[first:][:len(row)], m.UVs[first:][:len(row)]
	for j, s := range row {
		// Fields are set one by one: Go copies an array literal through the stack, which stalls.
		position, normal, uv := &positions[j], &normals[j], &uvs[j]
		position[0], position[1], position[2] = r*s.x+0, y, r*s.z+0
		normal[0], normal[1], normal[2] = out*s.x, up, out*s.z
		if mapping == Wrap {
			uv[0], uv[1] = s.turn, along
		} else {
			uv[0], uv[1] = 0.5+0.5*along*s.x, 0.5+0.5*along*s.z
		}
	}
}

// appendBand appends the triangles between rows i and i+1 of a grid, for the columns from first up
// to end. A row on the axis holds the tip of each column's one triangle.
func appendBand(indices []uint32, p Profile, i, columns, first, end int) []uint32 {
	count := p.triangles(i)
	if count == 0 {
		return indices
	}
	start := len(indices)
	indices = indices[:start+3*count*(end-first)]
	out := indices[start:]
	upper, lower, pointed := uint32(i*columns), uint32((i+1)*columns), p[i].At[0] == 0
	for j := uint32(first); j < uint32(end); j++ {
		next := j + 1
		if next == uint32(columns) {
			next = 0
		}
		switch {
		case count == 2:
			q := (*[6]uint32)(out)
			q[0], q[1], q[2], q[3], q[4], q[5] = upper+j, lower+j, lower+next, upper+j, lower+next, upper+next
		case pointed:
			out[0], out[1], out[2] = upper+j, lower+j, lower+next
		default:
			out[0], out[1], out[2] = upper+j, lower+j, upper+next
		}
		out = out[3*count:]
	}
	return indices
}

// shareApex replaces the first row, whose vertices are all alike, by one vertex.
func shareApex(m *mesh.Mesh, columns uint32) {
	spare := columns - 1
	m.Positions, m.Normals, m.UVs = m.Positions[spare:], m.Normals[spare:], m.UVs[spare:]
	for at, i := range m.Indices {
		m.Indices[at] = max(i, spare) - spare
	}
}
