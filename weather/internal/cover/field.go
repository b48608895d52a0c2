package cover

import (
	"cmp"
	"math"
	"slices"

	"github.com/chewxy/math32"

	"github.com/yunzi3d/yunzi/internal/groups"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// grid is the columns that stand on the ground.
type grid struct {
	axes [2]axis // x and z
	cell float32 // over the subject
	size float32 // of the subject, roughly
}

func (g *grid) columns() int32 { return g.axes[0].count() * g.axes[1].count() }

func (g *grid) column(i, j int32) int32 { return j*g.axes[0].count() + i }

// The ways from a column to its neighbours, in turn about +Y. way^2 is the opposite, and way&1 the axis.
const (
	east = iota
	north
	west
	south
)

var strides = [4][2]int32{east: {1, 0}, north: {0, -1}, west: {-1, 0}, south: {0, 1}}

const sky = math.MaxFloat32

// site is a place where snow can lie: a column's gap between one surface and the next above.
type site struct {
	base, ceiling float32
	area, perArea float32
	i, j          int32
	steep         bool
	plain         bool // it is ground that lies clear of the subject
}

// gate is an opening from a site to one in the next column.
type gate struct {
	to   int32   // −1 if there is none
	next int32   // a higher gate on the same side, or 0
	sill float32 // what snow must pass over; −sky where one gentle surface joins the sites
	at   float32 // the share of the way at which the sill stands
	lip  float32 // how high snow clings above the sill; above 0 only where the site's surface ends at a brink
	span float32 // between the columns
}

func (g *gate) smooth() bool { return g.sill == -sky }

// field is the sites that the sky can reach, and the gates between them.
type field struct {
	*grid
	sites  []site
	first  []int32 // each column's lowest site; the others follow
	gates  []gate  // four for each site, and then the higher ones
	strips [2][][]piece
	top    float32 // of the subject
	slope  float32 // the tangent of the angle of repose
	lip    float32

	skyline []float32 // for the cone of paths that is being followed
}

// lipCells is the height of the rounded edge that snow keeps at a brink.
const lipCells = 3

func newField(c *sections, top float32, repose float64) *field {
	f := &field{grid: c.grid, strips: c.strips, top: top, slope: float32(math.Tan(repose * math.Pi / 180)), lip: lipCells * c.cell}
	f.findSites(c.hits)
	f.keepReached(f.findPassages())
	return f
}

func (f *field) findSites(hits [][]hit) {
	f.sites = make([]site, 0, f.columns()*5/4)
	for j := range f.axes[1].count() {
		for i := range f.axes[0].count() {
			f.first = append(f.first, int32(len(f.sites)))
			column := hits[f.column(i, j)]
			slices.SortFunc(column, func(a, b hit) int { return cmp.Compare(a.y, b.y) })
			s := site{area: f.axes[0].width(i) * f.axes[1].width(j), i: i, j: j}
			s.perArea = 1 / s.area
			s.plain = i < f.axes[0].first || i > f.axes[0].last || j < f.axes[1].first || j > f.axes[1].last
			for _, h := range column {
				if s.ceiling = h.y; s.ceiling-s.base > f.cell/4 {
					f.sites = append(f.sites, s)
				}
				s.base, s.steep = max(h.y, 0), h.steep
			}
			s.ceiling = sky
			f.sites = append(f.sites, s)
		}
	}
	f.first = append(f.first, int32(len(f.sites)))
}

// passage is a gate and its reverse. It leads east or south from a to b.
type passage struct {
	a, b, way  int32
	sill, at   float32
	lipA, lipB float32
	span       float32
}

func (f *field) findPassages() []passage {
	passages := make([]passage, 0, 2*len(f.sites))
	for column := range f.columns() {
		i, j := column%f.axes[0].count(), column/f.axes[0].count()
		for _, way := range [...]int32{east, south} {
			along, k := &f.axes[way&1], [...]int32{i, j}[way&1]
			if k+1 == along.count() {
				continue
			}
			between, next := strip(f.strips[way&1][column]), f.column(i+strides[way][0], j+strides[way][1])
			between.sort()
			for a, b := f.first[column], f.first[next]; a < f.first[column+1] && b < f.first[next+1]; {
				p := passage{a: a, b: b, way: way, span: along.at[k+1] - along.at[k]}
				if f.survey(&p, between) {
					passages = append(passages, p)
				}
				if f.sites[a].ceiling < f.sites[b].ceiling {
					a++
				} else {
					b++
				}
			}
		}
	}
	return passages
}

// survey finds what lies between two sites, and reports whether there is an opening.
func (f *field) survey(p *passage, between strip) bool {
	a, b := &f.sites[p.a], &f.sites[p.b]
	slot, slack := f.cell/16, f.cell/4
	high, end := a, float32(0)
	if b.base > a.base {
		high, end = b, 1
	}
	if high.base+slot > min(a.ceiling, b.ceiling) {
		return false
	}
	p.sill = between.clear(high.base, slot)
	switch rise := math32.Abs(a.base - b.base); {
	case p.sill+slot > min(a.ceiling, b.ceiling):
		return false
	case p.sill > high.base+slack: // a wall that is thinner than a cell
		p.at = 0.5
	case !a.steep && !b.steep && rise < slack:
		p.sill = -sky
	case high.steep:
		p.sill, p.at = high.base, end
	default:
		way, y := between.follow(end, high.base, f.slope*p.span/8+slot)
		p.sill, p.at = y, math32.Abs(end-min(way, 1))
		if way >= 1 && math32.Abs(y-min(a.base, b.base)) < slack {
			p.sill = -sky
		} else {
			p.lipA, p.lipB = f.lip*(1-end), f.lip*end
		}
	}
	return true
}

// keepReached drops the sites that are sealed inside solids, and makes the gates of the rest.
func (f *field) keepReached(passages []passage) {
	joined := groups.New(len(f.sites))
	for _, p := range passages {
		joined.Join(p.a, p.b)
	}
	outside := joined.Least(int32(len(f.sites) - 1)) // the open sites all join, over the top of the subject
	number, kept := make([]int32, len(f.sites)), int32(0)
	for column := range f.columns() {
		from, to := f.first[column], f.first[column+1]
		f.first[column] = kept
		for s := from; s < to; s++ {
			if number[s] = -1; joined.Least(s) == outside {
				number[s], f.sites[kept] = kept, f.sites[s]
				kept++
			}
		}
	}
	f.sites, f.first[f.columns()] = f.sites[:kept], kept

	f.gates = make([]gate, 4*kept, 4*kept+kept/8)
	for g := range f.gates {
		f.gates[g].to = -1
	}
	for _, p := range passages {
		if a, b := number[p.a], number[p.b]; a >= 0 {
			f.addGate(4*a+p.way, gate{to: b, sill: p.sill, at: p.at, lip: p.lipA, span: p.span})
			f.addGate(4*b+(p.way^2), gate{to: a, sill: p.sill, at: 1 - p.at, lip: p.lipB, span: p.span})
		}
	}
}

func (f *field) addGate(side int32, g gate) {
	if f.gates[side].to < 0 {
		f.gates[side] = g
		return
	}
	for f.gates[side].next != 0 {
		side = f.gates[side].next
	}
	f.gates[side].next = int32(len(f.gates))
	f.gates = append(f.gates, g)
}

// gateAt returns the highest gate on one side of a site whose sill is below y, or else the lowest.
func (f *field) gateAt(side int32, y float32) *gate {
	g := &f.gates[side]
	for g.next != 0 && f.gates[g.next].sill < y {
		g = &f.gates[g.next]
	}
	return g
}

// siteAt returns the site of a column whose gap holds height y, or −1.
func (f *field) siteAt(i, j int32, y float32) int32 {
	column := f.column(i, j)
	for s := f.first[column]; s < f.first[column+1]; s++ {
		if f.sites[s].base <= y && y <= f.sites[s].ceiling {
			return s
		}
	}
	return -1
}

// fly follows a straight path from height y over site s. It goes up if rise is 1 and down if it is −1,
// and moves by slant for each metre of that. It returns the last site that it was over, the height
// there, and whether it met the subject or the ground.
func (f *field) fly(s int32, y float32, slant [2]float32, rise float32) (last int32, height float32, stopped bool) {
	here := &f.sites[s]
	start := [2]float32{f.axes[0].at[here.i], f.axes[1].at[here.j]}
	per := [2]float32{1 / slant[0], 1 / slant[1]}
	for {
		way, t := int32(-1), float32(sky)
		for k, i := range [...]int32{here.i, here.j} {
			a := &f.axes[k]
			switch {
			case slant[k] > 0 && i > a.last && rise > 0, slant[k] < 0 && i < a.first && rise > 0:
				return s, y, false // past the subject
			case slant[k] > 0 && (a.edge[i+1]-start[k])*per[k] < t:
				way, t = [...]int32{east, south}[k], (a.edge[i+1]-start[k])*per[k]
			case slant[k] < 0 && (a.edge[i]-start[k])*per[k] < t:
				way, t = [...]int32{west, north}[k], (a.edge[i]-start[k])*per[k]
			}
		}
		height = y + rise*t
		switch {
		case rise > 0 && height >= lane.Min(here.ceiling, f.skyline[f.column(here.i, here.j)]):
			return s, height, here.ceiling != sky
		case rise < 0 && height <= here.base:
			return s, here.base, true
		}
		g := f.gateAt(4*s+way, height)
		if g.to < 0 {
			i := [...]int32{here.i, here.j}[way&1] + strides[way][way&1]
			return s, height, i >= 0 && i < f.axes[way&1].count()
		}
		there := &f.sites[g.to]
		if height < g.sill || height > there.ceiling || height < there.base-g.span/2 {
			return s, height, true
		}
		s, here = g.to, there
	}
}
