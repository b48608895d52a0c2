package stage

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// extent is the room that a subject takes, upright, over its whole film.
type extent struct {
	up     mgl32.Vec3   // the option for which it was measured
	box    mesh.Box     // what is framed
	floor  float32      // the height of the lowest point
	points []mgl64.Vec3 // a few thousand that have much the same hull, from the centre of box
}

// moments is the number of times at which a moving subject is measured.
const moments = 9

func measure(ctx context.Context, s subject.Subject, hints subject.Hints, up mgl32.Vec3) (*extent, error) {
	duration, _ := subject.Timing(s)
	count := moments
	if duration == 0 || hints.Frame != nil {
		count = 1
	}
	var points []mgl32.Vec3
	var turn mgl32.Mat4
	for i := range count {
		own, err := s.Scene(ctx, duration*float64(i)/(moments-1))
		if err != nil {
			return nil, err
		}
		turn = view.Upright(own, up)
		points = append(points, outline(own, turn)...)
	}
	e := &extent{up: up, floor: boxOf(points).Min[1]}
	if hints.Frame != nil {
		points = corners(hints.Frame.Transform(turn))
	}
	points = thin(points, nil)
	e.box = boxOf(points)
	if e.box.Empty() || e.box.Min == e.box.Max { // nothing to see, but the camera must stand somewhere
		centre := e.box.Centre()
		e.box = mesh.Box{Min: centre.Sub(mgl32.Vec3{1, 1, 1}), Max: centre.Add(mgl32.Vec3{1, 1, 1})}
		points = corners(e.box)
	}
	e.floor = min(e.floor, e.box.Max[1])
	for _, p := range points {
		e.points = append(e.points, wide(p).Sub(wide(e.box.Centre())))
	}
	return e, nil
}

// size returns the length of the box's diagonal.
func (e *extent) size() float32 { return float32(wide(e.box.Size()).Len()) }

// outline returns points that have much the same hull as the scene, after turn.
func outline(s *scene.Scene, turn mgl32.Mat4) []mgl32.Vec3 {
	const budget = 1 << 18 // points that are kept before they are thinned
	var points []mgl32.Vec3
	add := func(m mgl32.Mat4, local []mgl32.Vec3) {
		for _, p := range local {
			points = append(points, place(&m, p))
		}
		if len(points) > budget {
			points = thin(points, nil)
		}
	}
	hulls := map[*mesh.Mesh][]mgl32.Vec3{}
	spent := 0
	s.Walk(func(n *scene.Node, world mgl32.Mat4) bool {
		if n.Scenery {
			return false
		}
		world = turn.Mul4(world)
		if n.Mesh != nil {
			hull, known := hulls[n.Mesh]
			if !known {
				hull = hullOf(n.Mesh)
				hulls[n.Mesh] = hull
			}
			// Among many copies each is small, and its box will do.
			if spent += len(hull) * len(n.Placings()); spent > budget && (known || len(n.Placings()) > 1) {
				hull = corners(boxOf(hull))
				hulls[n.Mesh] = hull
			}
			if n.Billboard {
				hull = ball(mgl32.Vec3{}, reach(hull), nil)
			}
			for i := range n.Placings() {
				add(world.Mul4(n.Placings()[i].Matrix()), hull)
			}
		}
		if n.Spheres != nil {
			add(world, balls(n.Spheres))
		}
		if n.Points != nil {
			add(world, balls(&n.Points.Spheres))
		}
		if n.Lines != nil {
			add(world, thin(n.Lines.Ends, nil))
		}
		if sprites := n.Sprites; sprites != nil {
			for i := range sprites.X {
				add(world, []mgl32.Vec3{{sprites.X[i], sprites.Y[i], sprites.Z[i]}})
			}
		}
		return true
	})
	return thin(points, nil)
}

// hullOf thins the vertices that triangles use, on all cores.
func hullOf(m *mesh.Mesh) []mgl32.Vec3 {
	used := make([]bool, len(m.Positions))
	for _, i := range m.Indices {
		if int(i) < len(used) {
			used[i] = true
		}
	}
	parts := spread.Blocks(len(used), 1<<17, func(from, to int) []mgl32.Vec3 { return thin(m.Positions[from:to], used[from:to]) })
	if len(parts) == 1 {
		return parts[0]
	}
	return thin(slices.Concat(parts...), nil)
}

// thin keeps the highest and lowest finite point in each column of a grid, and the furthest along
// each axis. The hull then lies within a column's width of the true one. With wanted, it looks
// only at those points.
func thin(points []mgl32.Vec3, wanted []bool) []mgl32.Vec3 {
	const side = 48
	var kept []mgl32.Vec3
	var least, most [3]mgl32.Vec3
	count := 0
	for i, p := range points {
		if wanted != nil && !wanted[i] || !finite(p) {
			continue
		}
		if len(points) <= side*side {
			kept = append(kept, p)
		}
		for k := range p {
			if p[k] < least[k][k] || count == 0 {
				least[k] = p
			}
			if p[k] > most[k][k] || count == 0 {
				most[k] = p
			}
		}
		count++
	}
	if count == len(kept) {
		return kept
	}
	type column struct {
		low, high mgl32.Vec3
		filled    bool
	}
	grid := make([]column, side*side)
	x0, z0 := least[0][0], least[2][2]
	perX, perZ := side/max(most[0][0]-x0, 1e-30), side/max(most[2][2]-z0, 1e-30)
	for i, p := range points {
		if wanted != nil && !wanted[i] || !finite(p) {
			continue
		}
		switch c := &grid[min(uint((p[0]-x0)*perX), side-1)*side+min(uint((p[2]-z0)*perZ), side-1)]; {
		case !c.filled:
			*c = column{p, p, true}
		case p[1] < c.low[1]:
			c.low = p
		case p[1] > c.high[1]:
			c.high = p
		}
	}
	kept = append(least[:], most[:]...)
	for _, c := range grid {
		if c.filled {
			kept = append(kept, c.low, c.high)
		}
	}
	return kept
}

// balls returns points on the outermost spheres.
func balls(s *scene.Spheres) (points []mgl32.Vec3) {
	if len(s.Radii) == len(s.Centres) && len(s.Centres) <= 1000 {
		for i, centre := range s.Centres {
			points = ball(centre, s.Radii[i], points)
		}
		return points
	}
	var radius float32
	for _, r := range s.Radii {
		radius = max(radius, r)
	}
	for _, centre := range thin(s.Centres, nil) {
		points = ball(centre, radius, points)
	}
	return points
}

// ball appends 26 points that are spread over a sphere.
func ball(centre mgl32.Vec3, radius float32, points []mgl32.Vec3) []mgl32.Vec3 {
	for i := range 27 {
		if out := (mgl32.Vec3{float32(i%3 - 1), float32(i/3%3 - 1), float32(i/9 - 1)}); out.Len() > 0 {
			points = append(points, centre.Add(out.Mul(radius/out.Len())))
		}
	}
	return points
}

func reach(points []mgl32.Vec3) (radius float32) {
	for _, p := range points {
		radius = max(radius, p.Len())
	}
	return radius
}

func boxOf(points []mgl32.Vec3) mesh.Box {
	box := mesh.EmptyBox()
	for _, p := range points {
		box.Add(p)
	}
	return box
}

func corners(b mesh.Box) (points []mgl32.Vec3) {
	ends := [2]mgl32.Vec3{b.Min, b.Max}
	for i := 0; i < 8 && !b.Empty(); i++ {
		points = append(points, mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	return points
}

func finite(p mgl32.Vec3) bool { return !math.IsNaN(float64(p[0]*0 + p[1]*0 + p[2]*0)) }

// place applies an affine transform.
func place(m *mgl32.Mat4, p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
