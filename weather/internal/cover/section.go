package cover

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// piece is where a face crosses the upright strip between two neighbouring columns.
// t runs from 0 at the first column to 1 at the second, and t0 ≤ t1.
type piece struct {
	t0, y0, t1, y1 float32
	steep          bool // too steep to hold snow
}

func (p *piece) at(t float32) float32 { return p.y0 + (p.y1-p.y0)*(t-p.t0)/max(p.t1-p.t0, 1e-12) }

// hit is where a column passes through a face.
type hit struct {
	y     float32
	steep bool
}

// sections are a subject cut along every line of the grid. Faces count from both sides,
// so that open shells and inside-out models need no repair.
type sections struct {
	*grid
	strips [2][][]piece // for each column, towards its neighbour along x, and along z
	hits   [][]hit      // for each column
	flat   float32      // the least cosine of a face that holds snow
	pieces int
}

func cut(ctx context.Context, g *grid, s *scene.Scene, repose float64, most int) (*sections, error) {
	c := &sections{grid: g, hits: make([][]hit, g.columns()), flat: float32(math.Cos(repose * math.Pi / 180))}
	c.strips = [2][][]piece{make([][]piece, g.columns()), make([][]piece, g.columns())}
	var placed []mgl32.Vec3
	add := func(m *mesh.Mesh, world mgl32.Mat4) {
		placed = placed[:0]
		for _, p := range m.Positions {
			placed = append(placed, mgl32.Vec3{
				world[0]*p[0] + world[4]*p[1] + world[8]*p[2] + world[12],
				world[1]*p[0] + world[5]*p[1] + world[9]*p[2] + world[13],
				world[2]*p[0] + world[6]*p[1] + world[10]*p[2] + world[14],
			})
		}
		for i := 0; i+2 < len(m.Indices) && c.pieces <= most; i += 3 {
			c.triangle(&placed[m.Indices[i]], &placed[m.Indices[i+1]], &placed[m.Indices[i+2]])
		}
	}
	s.WalkSubject(func(n *scene.Node, world mgl32.Mat4) {
		for i := 0; n.Mesh != nil && i < len(n.Placings()) && ctx.Err() == nil; i++ {
			if m := world.Mul4(n.Placings()[i].Matrix()); n.Billboard {
				c.ball(m.Col(3).Vec3(), n.Mesh.Bounds().Size()[0]/2*m.Col(0).Len())
			} else {
				add(n.Mesh, m)
			}
		}
		c.balls(n.Spheres, world, most)
		if n.Points != nil {
			c.balls(&n.Points.Spheres, world, most)
		}
	})
	if c.pieces > most {
		return nil, fmt.Errorf("the snow's grid cuts the subject into more than %d pieces; use fewer cells", most)
	}
	return c, ctx.Err()
}

func (c *sections) triangle(a, b, d *mgl32.Vec3) {
	steep, known := false, false
	for along := range 2 {
		u, v := 2*along, 2-2*along // the coordinates along the lines, and across them
		lines := &c.axes[1-along]
		low, mid, high := a, b, d
		if low[v] > mid[v] {
			low, mid = mid, low
		}
		if mid[v] > high[v] {
			mid, high = high, mid
		}
		if low[v] > mid[v] {
			low, mid = mid, low
		}
		if !(high[v] > low[v]) {
			continue
		}
		for line := lines.from(low[v]); line <= lines.last && lines.at[line] < high[v]; line++ {
			if !known {
				normal, ok := mesh.Unit(b.Sub(*a).Cross(d.Sub(*a)))
				if !ok {
					return
				}
				steep, known = math32.Abs(normal[1]) < c.flat, true
			}
			// Both faces at an edge work its crossing out from the same end, so no column slips between them.
			cross := func(p, q *mgl32.Vec3) (float32, float32) {
				t := (lines.at[line] - p[v]) / (q[v] - p[v])
				return p[u] + (q[u]-p[u])*t, p[1] + (q[1]-p[1])*t
			}
			u0, y0 := cross(low, high)
			p, q := low, mid
			if lines.at[line] >= mid[v] {
				p, q = mid, high
			}
			u1, y1 := cross(p, q)
			c.segment(along, line, u0, y0, u1, y1, steep)
		}
	}
}

func (c *sections) balls(s *scene.Spheres, world mgl32.Mat4, most int) {
	for i := 0; s != nil && len(s.Radii) > 0 && i < len(s.Centres) && c.pieces <= most; i++ {
		c.ball(mgl32.TransformCoordinate(s.Centres[i], world), s.Radii[min(i, len(s.Radii)-1)]*world.Col(0).Len())
	}
}

func (c *sections) ball(centre mgl32.Vec3, radius float32) {
	sides := 4 * int(min(max(2*radius/c.cell, 2), 64))
	for along := range 2 {
		lines, u, v := &c.axes[1-along], centre[2*along], centre[2-2*along]
		for line := lines.from(v - radius); line <= lines.last && lines.at[line] < v+radius; line++ {
			off := lines.at[line] - v
			r := math32.Sqrt(max(radius*radius-off*off, 0))
			u0, y0 := u+r, centre[1]
			for k := 1; k <= sides; k++ {
				sin, cos := math32.Sincos(2 * math.Pi * float32(k%sides) / float32(sides))
				u1, y1 := u+r*cos, centre[1]+r*sin
				c.segment(along, line, u0, y0, u1, y1, math32.Abs((y0+y1)/2-centre[1]) < c.flat*radius)
				u0, y0 = u1, y1
			}
		}
	}
}

// segment shares a face's crossing of one line among the strips and columns of that line.
func (c *sections) segment(along int, line int32, u0, y0, u1, y1 float32, steep bool) {
	if u0 > u1 {
		u0, y0, u1, y1 = u1, y1, u0, y0
	}
	if !(u1 >= u0) {
		return
	}
	a := &c.axes[along]
	whole := piece{t0: u0, y0: y0, t1: u1, y1: y1}
	for i := max(a.from(u0)-1, a.first); i <= a.last && a.at[i] <= u1; i++ {
		column := c.column(i, line)
		if along == 1 {
			column = c.column(line, i)
		}
		start, startY := u0, y0
		if a.at[i] >= u0 && a.at[i] < u1 {
			start, startY = a.at[i], whole.at(a.at[i])
			if along == 0 {
				c.hits[column] = append(c.hits[column], hit{startY, steep})
			}
		}
		if i == a.last || a.at[i+1] < u0 {
			continue
		}
		end, endY := u1, y1
		if a.at[i+1] < u1 {
			end, endY = a.at[i+1], whole.at(a.at[i+1])
		}
		span := a.at[i+1] - a.at[i]
		c.strips[along][column] = append(c.strips[along][column], piece{(start - a.at[i]) / span, startY, (end - a.at[i]) / span, endY, steep})
		c.pieces++
	}
}

// strip is the pieces between two columns, in order of their lowest points.
type strip []piece

func (s strip) sort() {
	slices.SortFunc(s, func(p, q piece) int {
		if min(p.y0, p.y1) < min(q.y0, q.y1) {
			return -1
		}
		if min(p.y0, p.y1) > min(q.y0, q.y1) {
			return 1
		}
		return 0
	})
}

// clear returns the least height, from y up, at which a level slot of the given height crosses the strip.
func (s strip) clear(y, slot float32) float32 {
	for i := range s {
		if p := &s[i]; min(p.y0, p.y1) < y+slot {
			y = max(y, p.y0, p.y1)
		}
	}
	return y
}

// follow walks along a surface that holds snow, from height y at one end of the strip (t is 0 or 1).
// It returns the share of the way that it got, and the height there. step is the most that it may
// rise or fall in an eighth of the way.
func (s strip) follow(t, y, step float32) (way, height float32) {
	reach := func(way float32) (float32, bool) {
		at, best, nearest := math32.Abs(t-way), (*piece)(nil), step
		for i := range s {
			if p := &s[i]; p.t0 <= at && at <= p.t1 && math32.Abs(p.at(at)-y) < nearest {
				best, nearest = p, math32.Abs(p.at(at)-y)
			}
		}
		if best == nil || best.steep {
			return 0, false
		}
		return best.at(at), true
	}
	for stride := float32(1.0 / 8); way < 1 && stride > 0.01; {
		if next, ok := reach(way + stride); ok {
			way, y = way+stride, next
		} else {
			stride /= 2
		}
	}
	return way, y
}

// wall returns the share of the way from one end (t is 0 or 1) at which a level line meets a face.
func (s strip) wall(t, y float32) float32 {
	way := float32(1)
	for i := range s {
		if p := &s[i]; (p.y0 <= y) != (p.y1 <= y) {
			way = min(way, math32.Abs(p.t0+(p.t1-p.t0)*(y-p.y0)/(p.y1-p.y0)-t))
		}
	}
	return way
}
