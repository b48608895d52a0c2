package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
)

// globe gathers a sphere from patches, and lays an equirectangular picture on it.
type globe struct {
	*mesh.Mesh
	radius float64
	border map[[3]int]uint32 // the vertices that patches have in common
}

func newGlobe(m *mesh.Mesh, radius float64, triangles int) *globe {
	room := triangles/2 + 6*int(math.Sqrt(float64(triangles))) + 32 // with the seam's and the poles' copies
	resize(m, room, triangles)
	m.Positions, m.Normals, m.UVs, m.Indices = m.Positions[:0], m.Normals[:0], m.UVs[:0], m.Indices[:0]
	return &globe{m, radius, make(map[[3]int]uint32, 7*int(math.Sqrt(float64(triangles))))}
}

// add appends the vertex in a unit direction.
func (g *globe) add(d *mgl64.Vec3) uint32 {
	x, y, z := d[0], d[1], d[2]
	across := math.Sqrt(x*x + z*z)
	if across < 1e-12 {
		x, z, across = 0, 0, 0
	}
	id := len(g.Positions)
	g.Positions, g.Normals, g.UVs = append(g.Positions, mgl32.Vec3{}), append(g.Normals, mgl32.Vec3{}), append(g.UVs, mgl32.Vec2{})
	position, normal, uv := &g.Positions[id], &g.Normals[id], &g.UVs[id]
	position[0], position[1], position[2] = float32(x*g.radius)+0, float32(y*g.radius)+0, float32(z*g.radius)+0
	normal[0], normal[1], normal[2] = float32(x), float32(y), float32(z)
	uv[0], uv[1] = float32(0.5+0.5*halfTurns(x, z)), float32(halfTurns(across, y))
	return uint32(id)
}

// halfTurns is math.Atan2(y, x)/π to a float32's precision (Abramowitz and Stegun, 4.4.49).
// That function would take half of the time to build a sphere.
func halfTurns(y, x float64) float64 {
	small, large := math.Abs(y), math.Abs(x)
	steep := small > large
	if steep {
		small, large = large, small
	}
	t := small / (large + 1e-300)
	s := t * t
	s2 := s * s
	low := 1 - 0.3333314528*s + s2*(0.1999355085-0.1420889944*s)
	high := 0.1065626393 - 0.0752896400*s + s2*(0.0429096138-0.0161657367*s+0.0028662257*s2)
	angle := t * (1 / math.Pi) * (low + s2*s2*high)
	if steep {
		angle = 0.5 - angle
	}
	if x < 0 {
		angle = 1 - angle
	}
	return math.Copysign(angle, y)
}

// shared is add for a vertex that another patch may already have added under the same name.
func (g *globe) shared(name [3]int, d *mgl64.Vec3) uint32 {
	id, ok := g.border[name]
	if !ok {
		id = g.add(d)
		g.border[name] = id
	}
	return id
}

func (g *globe) copyWithU(id uint32, u float32) uint32 {
	g.Positions, g.Normals = append(g.Positions, g.Positions[id]), append(g.Normals, g.Normals[id])
	g.UVs = append(g.UVs, mgl32.Vec2{u, g.UVs[id][1]})
	return uint32(len(g.Positions) - 1)
}

// cutSeam splits vertices so that no triangle runs back across the whole picture, and so that each
// triangle at a pole points straight up the picture.
func (g *globe) cutSeam() {
	wrapped := map[uint32]uint32{}
	claimed := map[uint32]bool{}
	for t := 0; t < len(g.Indices); t += 3 {
		corners := (*[3]uint32)(g.Indices[t:])
		if a, b, c := &g.UVs[corners[0]], &g.UVs[corners[1]], &g.UVs[corners[2]]; ordinary(a, b) && ordinary(b, c) && ordinary(c, a) {
			continue
		}
		pole, low, high := -1, float32(2), float32(-1)
		for k, id := range corners {
			uv := &g.UVs[id]
			if uv[1] == 0 || uv[1] == 1 {
				pole = k
				continue
			}
			if uv[0] < low {
				low = uv[0]
			}
			if uv[0] > high {
				high = uv[0]
			}
		}
		if high-low > 0.5 {
			for k, id := range corners {
				if u := g.UVs[id][0]; k != pole && u < 0.5 {
					if wrapped[id] == 0 {
						wrapped[id] = g.copyWithU(id, u+1)
					}
					corners[k] = wrapped[id]
				}
			}
		}
		if pole >= 0 {
			id, u := corners[pole], (g.UVs[corners[(pole+1)%3]][0]+g.UVs[corners[(pole+2)%3]][0])/2
			if claimed[id] {
				corners[pole] = g.copyWithU(id, u)
			} else {
				g.UVs[id][0], claimed[id] = u, true
			}
		}
	}
}

// ordinary reports whether an edge keeps to one side of the seam, and does not start at a pole.
func ordinary(from, to *mgl32.Vec2) bool {
	across := to[0] - from[0]
	return across*across <= 0.25 && from[1] > 0 && from[1] < 1
}
