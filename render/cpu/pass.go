package cpu

import (
	"math/bits"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/scene"
)

// purpose is what a pass is for, which decides what it draws.
type purpose uint8

const (
	forPicture purpose = iota
	forContact
	forShadow
)

// pass is one view of the scene, with what each of its tiles may show.
type pass struct {
	frame.View
	purpose      purpose
	samples      int32
	bits         int32 // of a subpixel
	across, down int   // tiles

	placed     []raster.Placed // by instance
	entries    []entry
	firstEntry []int // by draw

	order        []frame.Keyed
	sorter       frame.Sorter
	solid, sheer bins   // of entries, near to far
	marks        []bins // of the plan's marks, for each of its runs
}

// entry is a chunk of an instance.
type entry struct {
	instance, chunk int32
	nearest         float32 // depth; 0 if it does not show
	area
}

// area is a rectangle of pixels, with its right and bottom inside it.
type area struct{ left, top, right, bottom int16 }

func (s *state) surfaceOf(e *entry) *surface {
	return &s.surfaces.list[s.plan.Instances[e.instance].Draw]
}

func (p *pass) tiles() int { return p.across * p.down }

// begin starts a pass, and finds what may show in each tile.
func (s *state) begin(view frame.View, why purpose, samples int) {
	p := &s.pass
	p.View, p.purpose, p.samples = view, why, int32(samples)
	p.across, p.down = spread.Pieces(view.Width, raster.TileWidth), spread.Pieces(view.Height, raster.TileHeight)
	// As fine as leaves the whole picture inside raster.Guard.
	p.bits = int32(min(19-bits.Len(uint(max(view.Width, view.Height)-1)), 8))

	total := 0
	p.firstEntry = frame.Resized(p.firstEntry, len(s.surfaces.list))
	for i := range s.surfaces.list {
		p.firstEntry[i] = total
		if surface := &s.surfaces.list[i]; p.draws(surface.Draw) {
			total += int(surface.Count) * len(surface.geometry.chunks)
		}
	}
	p.entries, p.placed = frame.Resized(p.entries, total), frame.Resized(p.placed, len(s.plan.Instances))
	s.plan.Crew.Run(spread.Pieces(len(s.plan.Instances), instancesAtOnce), s.jobs.project)
	s.bin(&p.solid, false)
	s.bin(&p.sheer, true)
}

func (p *pass) draws(d *frame.Draw) bool {
	return p.purpose == forPicture || p.purpose == forContact && d.Touches || p.purpose == forShadow && d.Casts
}

func (s *state) projectInstances(_, piece int) {
	p, c := &s.pass, &s.pass.Camera
	subpixels := float32(int32(1) << p.bits)
	window := raster.Extent{Left: -c.CentreX * subpixels, Top: -c.CentreY * subpixels}
	window.Right, window.Bottom = window.Left+float32(p.Width<<p.bits-1), window.Top+float32(p.Height<<p.bits-1)
	pixel := func(subpixel float32) int16 { return int16(int32(subpixel) >> p.bits) }
	floor := p.Floor()

	for i, to := spread.Piece(piece, len(s.plan.Instances), instancesAtOnce); i < to; i++ {
		instance := &s.plan.Instances[i]
		surface, placed := &s.surfaces.list[instance.Draw], &p.placed[i]
		if !p.draws(surface.Draw) {
			continue
		}
		inverse := &s.surfaces.placements[i]
		p.place(placed, instance, &frame.Affine{inverse.X, inverse.Y, inverse.Z})
		if surface.TwoSided || surface.Spheres != nil || p.purpose == forShadow {
			placed.Front = 0
		}
		if surface.Spheres != nil {
			placed.Scale = instance.World.Scales().X
		}
		chunks := surface.geometry.chunks
		entries := p.entries[p.firstEntry[instance.Draw]+(i-int(surface.First))*len(chunks):]
		for k := range chunks {
			e := placed.Extent(chunks[k].centre, chunks[k].half, window)
			entries[k] = entry{}
			if instance.Hand != 0 && e.Left <= e.Right && e.Top <= e.Bottom && e.Nearest > floor {
				entries[k] = entry{int32(i), int32(k), e.Nearest, area{
					pixel(e.Left - window.Left), pixel(e.Top - window.Top), pixel(e.Right - window.Left), pixel(e.Bottom - window.Top),
				}}
			}
		}
	}
}

// place works out how the pass's camera sees an instance.
func (p *pass) place(out *raster.Placed, in *frame.Instance, inverse *frame.Affine) {
	c, subpixels := &p.Camera, float32(int32(1)<<p.bits)
	out.X, out.Y = in.World.Along(c.Right.Scale(subpixels), c.Eye), in.World.Along(c.Down.Scale(subpixels), c.Eye)
	distance := in.World.Along(c.Forward, c.Eye)
	out.Distance, out.Front = distance, -in.Hand
	out.W = raster.Row{Axis: distance.Axis.Scale(c.Spread), Offset: c.Footprint(distance.Offset)}
	if c.Spread > 0 {
		out.Z, out.Eye, out.EyeW = raster.Row{Offset: c.Near * c.Spread}, inverse.Point(c.Eye), 1
		return
	}
	k := c.Pixel / (c.Far - c.Near)
	out.Z = raster.Row{Axis: distance.Axis.Scale(-k), Offset: (c.Far - distance.Offset) * k}
	out.Eye, out.EyeW = inverse.Direction(c.Forward).Unit().Scale(-1), 0
}

// bin sorts into tiles the entries that are blended, or those that are not.
func (s *state) bin(b *bins, blended bool) {
	p := &s.pass
	p.order = p.order[:0]
	for i := range s.surfaces.list {
		surface := &s.surfaces.list[i]
		if !p.draws(surface.Draw) || blended != (surface.Alpha == scene.Blend && p.purpose == forPicture) {
			continue
		}
		nearest := float32(1)
		if surface.Material.Kind == scene.ShadowCatcher { // it reaches up to the camera, but lies under everything
			nearest = 0
		}
		for k := range int(surface.Count) * len(surface.geometry.chunks) {
			if at := p.firstEntry[i] + k; p.entries[at].nearest > 0 {
				p.order = append(p.order, frame.NearFirst(min(p.entries[at].nearest, nearest), at))
			}
		}
	}
	p.sorter.Sort(p.order)
	b.fill(p, len(p.order), func(i int) (int32, area) {
		at := p.order[i].Index()
		return int32(at), p.entries[at].area
	})
}

func (s *state) binMarks(_, i int) {
	run := &s.plan.Runs[i]
	s.pass.marks[i].fill(&s.pass, run.Count, func(k int) (int32, area) {
		m := &s.plan.Marks[run.First+k]
		return int32(run.First + k), area{int16(m.Min), int16(m.Min >> 16), int16(m.Max), int16(m.Max >> 16)}
	})
}

// bins lists, for each tile, the things that may touch it.
type bins struct {
	starts []int32
	things []int32
}

func (b *bins) of(tile int) []int32 { return b.things[b.starts[tile]:b.starts[tile+1]] }

// fill sorts n things into tiles, and keeps their order.
func (b *bins) fill(p *pass, n int, thing func(i int) (number int32, covers area)) {
	b.starts = frame.Resized(b.starts, p.tiles()+2)
	clear(b.starts)
	counts := b.starts[2:]
	for i := range n {
		_, a := thing(i)
		for y := int(a.top) / raster.TileHeight; y <= int(a.bottom)/raster.TileHeight; y++ {
			for x := int(a.left) / raster.TileWidth; x <= int(a.right)/raster.TileWidth; x++ {
				counts[y*p.across+x]++
			}
		}
	}
	for tile := range counts {
		counts[tile] += b.starts[tile+1]
	}
	total := int(counts[len(counts)-1])
	if total > cap(b.things) { // the next frame may need a little more
		b.things = make([]int32, total+total/4+lane.Count)
	}
	b.things = b.things[:total]
	next := b.starts[1:]
	for i := range n {
		number, a := thing(i)
		for y := int(a.top) / raster.TileHeight; y <= int(a.bottom)/raster.TileHeight; y++ {
			for x := int(a.left) / raster.TileWidth; x <= int(a.right)/raster.TileWidth; x++ {
				b.things[next[y*p.across+x]] = number
				next[y*p.across+x]++
			}
		}
	}
}
