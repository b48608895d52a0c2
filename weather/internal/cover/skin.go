package cover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/weather/internal/pattern"
)

// skin is the upper surface of the snow. Each site with snow is a vertex. On each of its four sides
// it is either joined to one other site, or ends in a rim, which stands where the subject's own edge
// is and not on the grid. Joins are mutual, so the faces between them always make a manifold.
type skin struct {
	*Cover
	closed bool // it will be given a bottom, and must keep within the ground

	lumps []float32 // for each site: the share of the swell by which it is raised

	depths []float32
	points []mgl32.Vec3 // the sites, then three for each rim
	sides  []int32      // four for each site with snow: the site that it joins, or ^rim
	rims   []rim
	wet    []int32 // the sites with snow

	faces  []uint32 // of the top
	skirts []uint32 // from each rim's shoulder down to its foot

	softening
	rounding
}

// rim is the end of the snow on one side of a site.
type rim struct {
	site       int32
	kind       rimKind
	prev, next int32 // along the edge, with the snow on the left
}

type rimKind uint8

const (
	buried rimKind = iota // it runs on into the subject, or into deeper snow
	fading                // it thins out to nothing
	brink                 // it stands at an edge, and is rounded
	border                // of the ground
)

// The points of a rim.
const (
	shoulder = iota
	belly
	heel
)

func (k *skin) point(r int32, which int32) uint32 { return uint32(int32(len(k.sites)) + 3*r + which) }

// trace is the least depth that counts as snow, in metres.
const trace = 2e-5

// build finds the surface of the cover that Seek chose. lift raises it clear of what it lies on.
func (k *skin) build(lift float32) {
	if k.lumps == nil {
		k.findLumps()
		k.findSoft()
		k.sides = make([]int32, 4*len(k.sites))
	}
	k.depths = append(k.depths[:0], k.shown.depth...)
	if !k.closed && k.Landings == 0 {
		k.soften()
	}
	k.blunt()
	open := float32(k.shown.open)
	k.points, k.wet, k.rims = k.points[:0], k.wet[:0], k.rims[:0]
	for s, depth := range k.depths {
		at := &k.sites[s]
		y := at.base
		if depth > trace {
			k.wet = append(k.wet, int32(s))
			y = lane.Min(y+lift+depth+k.swell(lane.Min(open, 2*depth))*k.lumps[s], at.ceiling)
			y = lane.Max(y, at.base*(1+1e-6)+trace)
		}
		k.points = append(k.points, mgl32.Vec3{k.axes[0].at[at.i], y, k.axes[1].at[at.j]})
	}
	for _, s := range k.wet {
		for side := 4 * s; side < 4*s+4; side++ {
			k.sides[side] = k.partner(side)
		}
	}
	for _, s := range k.wet {
		for way := range int32(4) {
			if to := k.sides[4*s+way]; to < 0 || k.sides[4*to+(way^2)] != s {
				k.addRim(s, way)
			}
		}
	}
	k.faces, k.skirts = k.faces[:0], k.skirts[:0]
	for _, s := range k.wet {
		k.addFaces(s)
	}
	for n, r := range k.rims {
		if r.next != r.prev { // two rims alone make a slit with no width
			k.addSkirt(int32(n), r.next)
		}
	}
	k.round()
}

// swell returns the scale of the lumps on snow of some depth. They grow with it, up to a size that suits their width.
func (c *Cover) swell(depth float32) float32 { return depth / (1 + depth/(20*c.cell)) }

func (k *skin) findLumps() {
	k.lumps = make([]float32, len(k.sites))
	for s, at := range k.sites {
		width := lane.Max(k.axes[0].width(at.i), k.axes[1].width(at.j))
		k.lumps[s] = k.lump(k.axes[0].at[at.i], k.axes[1].at[at.j], width)
	}
}

// lump returns the unevenness at a place, without what is too fine for vertices so far apart.
func (c *Cover) lump(x, z, apart float32) float32 {
	var sum float32
	wave := 3.3 * c.cell
	for octave := range uint32(6) {
		if weight := lane.Saturate(wave/apart/1.5 - 1); weight > 0 {
			sum += weight * [...]float32{0.008, 0.016, 0.034, 0.07, 0.12, 0.2}[octave] * pattern.Noise(x/wave, z/wave, c.Seed+octave)
		}
		x, z, wave = 0.8*x-0.6*z, 0.6*x+0.8*z, wave*2.1
	}
	return 1.5 * sum
}

// partner returns the site whose snow continues the snow on one side of a site, or −1.
func (k *skin) partner(side int32) int32 {
	s, best := side>>2, int32(-1)
	y := k.points[s][1]
	for g := &k.gates[side]; g.to >= 0; g = &k.gates[g.next] {
		if k.depths[g.to] > trace && k.joins(g, &k.sites[s], &k.sites[g.to], y, k.points[g.to][1]) {
			best = g.to
		}
		if g.next == 0 {
			break
		}
	}
	return best
}

func (k *skin) addRim(s, way int32) {
	here, top, along := &k.sites[s], k.points[s], &k.axes[way&1]
	i := [...]int32{here.i, here.j}[way&1]
	step := strides[way][way&1]
	r, low := rim{site: s}, here.base
	var reach float32

	// The surface keeps its slope up to the rim.
	var rise float32
	if back := k.sides[4*s+(way^2)]; back >= 0 {
		rise = (top[1] - k.points[back][1]) / lane.Abs(top[2*(way&1)]-k.points[back][2*(way&1)])
	}
	g := k.gateAt(4*s+way, top[1])
	switch {
	case i+step < 0 || i+step == along.count():
		r.kind, reach = border, lane.Abs(along.edge[i+(step+1)/2]-along.at[i])
	case g.to >= 0 && g.smooth() && k.depths[g.to] <= trace:
		r.kind, reach, low = fading, 0.97*g.span, k.sites[g.to].base
		top[1], rise = lane.Min(top[1], low), 0
	case g.to < 0 || g.smooth() || top[1] <= g.sill || top[1] > k.sites[g.to].ceiling && g.lip == 0 || k.points[g.to][1] > top[1]:
		reach = lane.Abs(along.at[i+step]-along.at[i]) * k.toWall(s, way, top[1])
		rise = lane.Min(rise, 0)
	case here.steep && g.at == 0:
		reach, low = 0.97*g.span, k.sites[g.to].base
		if low < here.base-6*g.span {
			reach, low = 0.3*g.span, here.base-g.span/2
		}
		top[1], rise = low, 0
	default:
		r.kind, reach, low = brink, lane.Clamp(g.at, 0.03, 0.97)*g.span, g.sill
		rise = lane.Min(rise, (low-here.base)/reach)
	}
	top[2*(way&1)] += reach * float32(step)
	top[1] += rise * reach
	thin := 1e-6*top[1] + 2*trace
	if r.kind == brink {
		top[1] = lane.Max(top[1], low+thin)
	}
	foot := mgl32.Vec3{top[0], lane.Min(low, top[1]-thin), top[2]}
	if foot[1] < 0 {
		foot[1], top[1] = 0, lane.Max(top[1], thin)
	}
	k.sides[4*s+way] = ^int32(len(k.rims))
	k.rims = append(k.rims, r)
	k.points = append(k.points, top, top.Add(foot).Mul(0.5), foot)
}

// toWall returns the share of the way to the next column that snow at height y may fill.
// It stops at a thin wall. In a solid it runs on, so that the solid's own face cuts it off.
func (k *skin) toWall(s, way int32, y float32) float32 {
	here := &k.sites[s]
	i, j := here.i+strides[way][0], here.j+strides[way][1]
	if k.siteAt(i, j, y) < 0 && !k.closed {
		return 0.97
	}
	from, end := k.column(here.i, here.j), float32(0)
	if way == west || way == north {
		from, end = k.column(i, j), 1
	}
	return lane.Clamp(strip(k.strips[way&1][from]).wall(end, y)-0.01, 0.03, 0.97)
}

// addFaces makes the polygons that start at a site. Each lies in one square of the grid, and goes
// round it by the joins: all the way, or from one rim to another.
func (k *skin) addFaces(s int32) {
	sides := k.sides[4*s : 4*s+4]
	if a, c := sides[east], sides[north]; a >= 0 && c >= 0 {
		if b := k.sides[4*a+north]; b >= 0 && k.sides[4*b+west] == c {
			// The diagonal follows the contour, so that banks are not notched.
			if p := k.points; k.sites[s].plain || lane.Abs(p[s][1]-p[b][1]) <= lane.Abs(p[a][1]-p[c][1]) {
				k.faces = append(k.faces, uint32(s), uint32(a), uint32(b), uint32(s), uint32(b), uint32(c))
			} else {
				k.faces = append(k.faces, uint32(a), uint32(b), uint32(c), uint32(a), uint32(c), uint32(s))
			}
		}
	}
	for way := range int32(4) {
		first := ^sides[(way+1)&3]
		if first < 0 {
			continue
		}
		// It is a fan from its second site, if it has one, which lies on neither side that has a rim.
		apex, from, turn := s, k.point(first, shoulder), way
		if sides[way] >= 0 {
			apex, turn = sides[way], (way+1)&3
			k.faces = append(k.faces, uint32(apex), from, uint32(s))
		}
		for at, hub := apex, uint32(apex); at >= 0; turn = (turn + 1) & 3 {
			to := k.sides[4*at+turn]
			next := uint32(to)
			if to < 0 {
				next = k.point(^to, shoulder)
				k.rims[^to].next, k.rims[first].prev = first, ^to
				if hub != from {
					k.faces = append(k.faces, hub, next, from)
				}
			} else if turn == (way+3)&3 && hub != from { // it winds on above its start, where an edge of the fan could come twice
				k.faces, hub = append(k.faces, hub, uint32(at), from), from
			}
			if at != apex {
				k.faces = append(k.faces, hub, uint32(at), next)
			}
			at = to
		}
	}
}

// addSkirt hangs faces from the edge that runs from one rim to the next.
func (k *skin) addSkirt(from, to int32) {
	if !k.closed && k.rims[from].kind != brink && k.rims[to].kind != brink {
		return
	}
	for upper := range int32(heel) {
		a, b := k.point(from, upper), k.point(to, upper)
		k.skirts = append(k.skirts, b, a, a+1, b, a+1, b+1)
	}
}
