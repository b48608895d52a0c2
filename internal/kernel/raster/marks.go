package raster

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// Mark is a sprite or a line that has been projected and lit.
type Mark struct {
	X, Y, Depth float32 // a sprite's centre, or a line's start
	Middle      float32 // the depth by which it is sorted

	// A sprite's u is A·x + B·y and its v is C·x + D·y, from its centre.
	// A line goes A, B and C further in x, y and depth, and has the radius D.
	A, B, C, D float32

	Colour   shade.Colour // not premultiplied
	Min, Max int32        // the pixels that it may touch, as x | y<<16
	Cell     int32        // a sprite's pattern
	Set      int32        // the number of its node
}

// Quad is a quarter of a Mark.
type Quad struct{ A, B, C, D float32 }

// Look is how the marks of one node are coloured.
type Look struct {
	Lighting *shade.Lighting
	World    [3]Row
	Scale    float32
	Colour   Vec
	Alpha    float32
	Emissive Vec
	Near     float32
	Lit      bool
	Toned    bool
	Set      int32

	Textured bool
	Texture  *shade.Texture
	Cells    int32
}

// Marking is a run of one node's sprites or lines, and the marks that they become.
type Marking struct {
	N                int32
	X, Y, Z, Size    []float32
	QX, QY, QZ, QW   []float32
	Cell             []int32
	Ends             []float32 // six for each line
	Colours          []shade.Colour
	Width, Thickness float32

	Marks []Quad
	Count int32
}

func (l *Look) place(p Vec) Vec {
	return Vec{X: l.World[0].Apply(p), Y: l.World[1].Apply(p), Z: l.World[2].Apply(p)}
}

func (l *Look) turn(v Vec) Vec {
	return Vec{X: l.World[0].Axis.Dot(v), Y: l.World[1].Axis.Dot(v), Z: l.World[2].Axis.Dot(v)}
}

// fading returns the share that shows of a mark that starts to fade at a distance.
func (l *Look) fading(distance, near float32) float32 {
	if l.Lighting.Camera.Spread == 0 {
		return 1
	}
	return lane.Saturate(2*distance/near - 1)
}

// box returns the pixels of the picture whose centres lie in a box, and whether there are any.
func box(c *shade.Camera, left, top, right, bottom float32) (low, high int32, some bool) {
	left, top = lane.Max(left+0.5, 0), lane.Max(top+0.5, 0)
	right, bottom = lane.Min(right-0.5, 2*c.CentreX-1), lane.Min(bottom-0.5, 2*c.CentreY-1)
	return int32(left) | int32(top)<<16, int32(right) | int32(bottom)<<16, lane.Floor(left) <= right && lane.Floor(top) <= bottom
}

func bitsOf(x int32) float32 { return lane.FromBits(uint32(x)) }

// markSprites projects and lights sprites.
//
//kernel:vector
func markSprites(m *Marking, l *Look) {
	scene, k := l.Lighting, int32(0)
	camera := &scene.Camera
	for i := range lane.Each(m.N) {
		centre, size, cell := Vec{}, float32(0), int32(0)
		var qx, qy, qz, qw float32
		if i < m.N {
			centre, size = Vec{X: m.X[i], Y: m.Y[i], Z: m.Z[i]}, m.Size[i]
			if int32(len(m.QX)) > 0 {
				qx, qy, qz, qw = m.QX[i], m.QY[i], m.QZ[i], m.QW[i]
			}
			if int32(len(m.Cell)) > 0 {
				cell = m.Cell[i]
			}
		}
		centre = l.place(centre)
		right, up := camera.Right.Scale(l.Scale), camera.Down.Scale(-l.Scale)
		if int32(len(m.QX)) > 0 {
			right, up = shade.Turned(qx, qy, qz, qw)
			right, up = l.turn(right), l.turn(up)
		}
		s := camera.ProjectSprite(centre, right.Scale(0.5*size), up.Scale(0.5*size))
		rx, ry := lane.Abs(s.UX)+lane.Abs(s.VX)+0.5, lane.Abs(s.UY)+lane.Abs(s.VY)+0.5
		low, high, shows := box(camera, s.X-rx, s.Y-ry, s.X+rx, s.Y+ry)
		// A sprite is flat in the picture, which is far from true of one that reaches round the eye.
		alpha := s.Alpha * l.Alpha * l.fading(s.Distance, lane.Max(l.Near, 1.5*size*l.Scale))
		shows = shows && s.Distance > camera.Near && alpha > 0 && size > 0
		if !lane.Any(shows) {
			continue
		}
		colour := l.Colour
		if l.Lit {
			colour = colour.Mul(scene.OnSprite(centre, right.Cross(up).Unit())).Add(l.Emissive)
		}
		if l.Toned {
			colour = scene.Fog.Over(shade.Neutral(colour), s.Distance)
		}
		depth, inverse := camera.Depth(s.Distance), 1/(s.UX*s.VY-s.UY*s.VX)
		if shows {
			m.Marks[4*k] = Quad{s.X, s.Y, depth, depth}
			m.Marks[4*k+1] = Quad{s.VY * inverse, -s.VX * inverse, -s.UY * inverse, s.UX * inverse}
			m.Marks[4*k+2] = Quad{colour.X, colour.Y, colour.Z, alpha}
			m.Marks[4*k+3] = Quad{bitsOf(low), bitsOf(high), bitsOf(cell), bitsOf(l.Set)}
			k++
		}
	}
	m.Count = k
}

// markLines projects lines.
//
//kernel:vector
func markLines(m *Marking, l *Look) {
	scene, k := l.Lighting, int32(0)
	for i := range lane.Each(m.N) {
		n := min(i, m.N-1)
		ax, ay, az, bx := lane.Load4(m.Ends, 6*n)
		by, bz := lane.Load2(m.Ends, 6*n+4)
		line := scene.Camera.ProjectLine(l.place(Vec{X: ax, Y: ay, Z: az}), l.place(Vec{X: bx, Y: by, Z: bz}), m.Width, m.Thickness*l.Scale)
		colour, alpha := l.Colour, l.Alpha*line.Alpha*l.fading(line.Distance, l.Near)
		if int32(len(m.Colours)) > 0 {
			tint := m.Colours[n]
			colour, alpha = colour.Mul(tint.RGB()), alpha*tint.A
		}
		if l.Toned {
			colour = scene.Fog.Over(shade.Neutral(colour.Add(l.Emissive)), line.Distance)
		}
		reach := line.Radius + 0.5
		low, high, shows := box(&scene.Camera, line.X+lane.Min(line.DX, 0)-reach, line.Y+lane.Min(line.DY, 0)-reach,
			line.X+lane.Max(line.DX, 0)+reach, line.Y+lane.Max(line.DY, 0)+reach)
		middle := scene.Camera.Depth(line.Distance)
		if i < m.N && shows && alpha > 0 && lane.Abs(line.DX)+lane.Abs(line.DY) < shade.Nowhere {
			m.Marks[4*k] = Quad{line.X, line.Y, line.Depth, middle}
			m.Marks[4*k+1] = Quad{line.DX, line.DY, line.DDepth, line.Radius}
			m.Marks[4*k+2] = Quad{colour.X, colour.Y, colour.Z, alpha}
			m.Marks[4*k+3] = Quad{bitsOf(low), bitsOf(high), 0, bitsOf(l.Set)}
			k++
		}
	}
	m.Count = k
}
