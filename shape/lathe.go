package shape

import (
	"cmp"
	"errors"
	"math"

	"github.com/yunzi3d/yunzi/internal/spread"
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
func (l Lathe) Mesh() (*mesh.Mesh, error) { return fresh(l.Into) }

// Into builds the surface in place of what m holds, in the same memory if that is large enough,
// and raises m's Revision. After an error m is as it was.
func (l Lathe) Into(m *mesh.Mesh) error {
	segments := cmp.Or(l.Segments, 64)
	if err := firstError(atLeast("segments", segments, 3), l.Profile.check("the profile", 0)); err != nil {
		return err
	}
	profile := l.Profile.clockwise()
	before := profile.trianglesBefore()
	perSegment := before[len(profile)-1]
	if perSegment == 0 {
		return errors.New("the profile lies on the axis, so it makes no surface")
	}
	if err := fits(float64(segments)*float64(perSegment), l.Limits, "%d segments", segments); err != nil {
		return err
	}

	columns, spare := segments, 0
	if l.Mapping == Wrap {
		columns++ // the seam
	} else if top := profile[0]; top.At[0] == 0 && top.Normal[0] == 0 {
		spare = columns - 1 // the vertices of the first row are all alike, so one will do
	}
	resize(m, len(profile)*columns-spare, segments*perSegment)
	edges, middles := spokes(segments, columns)
	along, rows := profile.fractions(), max(1, verticesForACore/columns)
	spread.Each((len(profile)+rows-1)/rows, func(block int) {
		for i := block * rows; i < min((block+1)*rows, len(profile)); i++ {
			row, first := edges, i*columns-spare
			if profile[i].At[0] == 0 {
				row = middles // each triangle of a fan has its own tip, so that the picture is not sheared
			}
			turnRow(m, max(first, 0), row[max(-first, 0):], profile[i], float32(along[i]), l.Mapping)
			if i+1 < len(profile) {
				band := m.Indices[3*segments*before[i] : 3*segments*before[i+1]]
				fillBand(band, profile[i:], first, columns, 0)
			}
		}
	})
	return nil
}

// verticesForACore take long enough to repay waking one.
const verticesForACore = 1 << 15

// spoke is a direction from the axis, and the fraction of a turn from −Z at which it lies.
type spoke struct{ x, z, turn float32 }

// spokes returns those at the start of each segment, and those at its middle.
func spokes(segments, columns int) (edges, middles []spoke) {
	edges, middles = make([]spoke, columns), make([]spoke, columns)
	halfSin, halfCos := math.Sincos(math.Pi / float64(segments))
	for j := range edges {
		sin, cos := math.Sincos(2 * math.Pi * float64(j%segments) / float64(segments))
		edges[j] = newSpoke(sin, cos, float64(j)/float64(segments))
		middles[j] = newSpoke(sin*halfCos+cos*halfSin, cos*halfCos-sin*halfSin, (float64(j)+0.5)/float64(segments))
	}
	return edges, middles
}

// newSpoke adds and takes away 4, which rounds the sine of π to the 0 that it is.
func newSpoke(sin, cos, turn float64) spoke {
	return spoke{float32(4 - sin - 4), float32(4 - cos - 4), float32(turn)}
}

// turnRow writes the vertices that one point of the profile makes.
func turnRow(m *mesh.Mesh, first int, row []spoke, p Point, along float32, mapping Mapping) {
	r, y := float32(p.At[0]), float32(p.At[1])+0
	out, up := float32(p.Normal[0]), float32(p.Normal[1])
	positions, normals, uvs := m.Positions[first:][:len(row)], m.Normals[first:][:len(row)], m.UVs[first:][:len(row)]
	// Fields are set one by one: Go copies an array through the stack, which stalls.
	for j := range row {
		s, position, normal := &row[j], &positions[j], &normals[j]
		x, z := s.x, s.z
		position[0], position[1], position[2] = r*x+0, y, r*z+0
		normal[0], normal[1], normal[2] = out*x, up, out*z
		if uv := &uvs[j]; mapping == Wrap {
			uv[0], uv[1] = s.turn, along
		} else {
			uv[0], uv[1] = 0.5+0.5*along*x, 0.5+0.5*along*z
		}
	}
}

// fillBand fills band with the triangles between the rows of a grid that p's first two points make,
// from the given column on. The upper row starts at the vertex first, which is negative if only its
// last vertex exists. A row on the axis holds the tip of each column's one triangle.
func fillBand(band []uint32, p Profile, first, columns, column int) {
	upper, lower := uint32(first+column), uint32(first+columns+column)
	width := 3 * p.triangles(0)
	if width == 0 {
		return
	}
	closes := column+len(band)/width == columns
	for ; width == 6 && len(band) > 6; band, upper, lower = band[6:], upper+1, lower+1 {
		band[0], band[1], band[2], band[3], band[4], band[5] = upper, lower, lower+1, upper, lower+1, upper+1
	}
	for ; len(band) > 0; band, upper, lower = band[width:], upper+1, lower+1 {
		nextUpper, nextLower := upper+1, lower+1
		if closes && len(band) == width {
			nextUpper, nextLower = uint32(first), uint32(first+columns)
		}
		switch {
		case width == 6:
			band[0], band[1], band[2], band[3], band[4], band[5] = upper, lower, nextLower, upper, nextLower, nextUpper
		case first < 0:
			band[0], band[1], band[2] = 0, lower, nextLower
		case p[0].At[0] == 0:
			band[0], band[1], band[2] = upper, lower, nextLower
		default:
			band[0], band[1], band[2] = upper, lower, nextUpper
		}
	}
}
