package shape

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/scene"
)

// Football is a truncated icosahedron about the origin, flat or blown up into a ball.
// Its texture coordinates are the unfolded net.
type Football struct {
	Radius  float64 // to the corners of the flat solid, and to the tops of inflated panels; 0 is 0.11, size 5
	T       float64 // the fraction of each edge that is cut off, 0.01 to 0.49; 0 is ⅓, which makes regular hexagons
	Inflate float64 // 0 leaves the panels flat, and 1 moves every point onto the sphere
	Level   int     // how many times each panel's fan of triangles is split in four, unless it is flat
	Seam    float64 // the depth of the grooves between panels, up to a tenth of Radius
	Limits  scene.Limits
}

// FootballTables are the flat solid's vertices, and its faces with their vertices counter-clockwise.
// Pentagon k has vertices 5k to 5k + 4.
type FootballTables struct {
	Vertices  [60]mgl64.Vec3
	Pentagons [12][5]int
	Hexagons  [20][6]int
}

// Panel is one face of the unfolded net.
type Panel struct {
	Vertices []int
	Corners  []mgl64.Vec2 // texture coordinates, 0 to 1 across the whole net
}

// Net is the flat solid cut open and laid out, in one piece.
type Net struct {
	Panels        []Panel // the 12 pentagons, then the 20 hexagons
	Width, Height float64 // metres
}

func (f Football) checked() (Football, error) {
	f.Radius, f.T = cmp.Or(f.Radius, 0.11), cmp.Or(f.T, 1.0/3)
	if err := firstError(withinLength("radius", f.Radius, shortest, longest), within("t", f.T, 0.01, 0.49),
		within("inflate", f.Inflate, 0, 1), withinLength("seam", f.Seam, 0, f.Radius/10)); err != nil {
		return f, err
	}
	most := mostTriangles(f.Limits)
	if f.flat() {
		return f, fits(116, f.Limits, "a flat football")
	}
	if err := within("level", float64(f.Level), 0, math.Floor(math.Log2(most/180)/2)); err != nil {
		return f, fmt.Errorf("%w, to stay within %.0f triangles", err, most)
	}
	return f, nil
}

func (f Football) flat() bool { return f.Inflate == 0 && f.Seam == 0 }

// Tables returns the vertices and faces of the flat solid.
func (f Football) Tables() (FootballTables, error) {
	f, err := f.checked()
	if err != nil {
		return FootballTables{}, err
	}
	return f.tables(), nil
}

func (f Football) tables() (t FootballTables) {
	corners, faces := Icosahedron.solid()
	// after[k][n] is the neighbour of corner k that follows n, counter-clockwise.
	var after, cut [12][12]int
	var first [12]int
	for _, face := range faces {
		for i, k := range face {
			first[k], after[k][face[(i+1)%3]] = face[(i+1)%3], face[(i+2)%3]
		}
	}
	for k, corner := range corners {
		for i, n := 0, first[k]; i < 5; i, n = i+1, after[k][n] {
			cut[k][n], t.Pentagons[k][i] = 5*k+i, 5*k+i
			t.Vertices[5*k+i] = corner.Mul(1 - f.T).Add(corners[n].Mul(f.T)).Normalize().Mul(f.Radius)
		}
	}
	for h, face := range faces {
		for i, k := range face {
			n := face[(i+1)%3]
			t.Hexagons[h][2*i], t.Hexagons[h][2*i+1] = cut[k][n], cut[n][k]
		}
	}
	return t
}

// Net returns the unfolded net.
func (f Football) Net() (Net, error) {
	f, err := f.checked()
	if err != nil {
		return Net{}, err
	}
	return f.net(f.tables()), nil
}

// net lays the hexagons out as the icosahedron's strip of triangles. That leaves a hexagonal hole at
// each corner, with the same side as the pentagon, which therefore fits it whatever T is.
func (f Football) net(t FootballTables) Net {
	panels := make([]Panel, 32)
	for h := range t.Hexagons {
		x, rise := float64(h/4), math.Sqrt(3)/2
		triangle := [4][3]mgl64.Vec2{
			{{x + 0.5, 2 * rise}, {x, rise}, {x + 1, rise}}, {{x, rise}, {x + 0.5, 0}, {x + 1, rise}},
			{{x + 1, rise}, {x + 0.5, 0}, {x + 1.5, 0}}, {{x + 0.5, 0}, {x + 1, -rise}, {x + 1.5, 0}},
		}[h%4]
		hexagon := Panel{Vertices: t.Hexagons[h][:]}
		for i, from := range triangle {
			side := triangle[(i+1)%3].Sub(from)
			hexagon.Corners = append(hexagon.Corners, from.Add(side.Mul(f.T)), from.Add(side.Mul(1-f.T)))
		}
		panels[12+h] = hexagon
	}
	// The two polar pentagons hang from the middle column of hexagons, and the others from the middle band.
	hang := func(h, edge int) {
		k := t.Hexagons[h][edge] / 5
		panels[k] = hangPentagon(t.Pentagons[k][:], panels[12+h], edge)
	}
	for column := range 5 {
		hang(4*column+1, 1)
		hang(4*column+2, 5)
	}
	hang(8, 5)
	hang(11, 1)

	low, high := panels[0].Corners[0], panels[0].Corners[0]
	for _, p := range panels {
		for _, c := range p.Corners {
			low, high = mgl64.Vec2{min(low[0], c[0]), min(low[1], c[1])}, mgl64.Vec2{max(high[0], c[0]), max(high[1], c[1])}
		}
	}
	size := high.Sub(low)
	for _, p := range panels {
		for i, c := range p.Corners {
			p.Corners[i] = mgl64.Vec2{(c[0] - low[0]) / size[0], (high[1] - c[1]) / size[1]}
		}
	}
	metres := t.Vertices[0].Sub(t.Vertices[1]).Len() / f.T
	return Net{panels, size[0] * metres, size[1] * metres}
}

// hangPentagon lays a pentagon against the hexagon's edge from corner i to the next.
func hangPentagon(vertices []int, hexagon Panel, i int) Panel {
	next := (i + 1) % 6
	p := Panel{vertices, make([]mgl64.Vec2, 5)}
	start := slices.Index(vertices, hexagon.Vertices[next])
	at, side := hexagon.Corners[next], hexagon.Corners[i].Sub(hexagon.Corners[next])
	for step := range 5 {
		p.Corners[(start+step)%5] = at
		at, side = at.Add(side), mgl64.Rotate2D(2*math.Pi/5).Mul2x1(side)
	}
	return p
}
