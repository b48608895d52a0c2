package frame

import (
	"unsafe"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/scene"
)

// MarkSet is the sprites or the lines of one node.
type MarkSet struct {
	Sprites  *scene.Sprites
	Lines    *scene.Lines
	Material *scene.Material // never nil
	Look     raster.Look     // without its texture
}

const marksAtOnce = 4096

// MarkRun is a stretch of Plan.Marks that came from one set.
type MarkRun struct {
	First, Count int

	set, from int
	marking   raster.Marking
}

func (p *Plan) addMarks(set MarkSet, count int, world *Affine) {
	n, kind := numbers(set.Material), set.Material.Kind
	set.Look = raster.Look{
		Lighting: &p.Lighting, World: *world, Scale: world.Scales().X, Colour: n.Colour, Emissive: n.Emissive,
		Alpha: lane.Saturate(1 - set.Material.Transparency), Toned: kind != scene.Display, Set: int32(len(p.Sets)),
	}
	if set.Sprites != nil {
		set.Look.Lit, set.Look.Cells = kind == scene.Lit, int32(max(set.Sprites.Cells, 1))
		set.Look.Near = max(set.Sprites.Near, 0)
	} else {
		set.Look.Near = max(set.Lines.Near, 0)
	}
	for piece := range spread.Pieces(count, marksAtOnce) {
		from, to := spread.Piece(piece, count, marksAtOnce)
		p.Runs = append(p.Runs, MarkRun{First: p.markRoom, set: len(p.Sets), from: from, marking: raster.Marking{N: int32(to - from)}})
		p.markRoom += to - from + lane.Count
	}
	p.Sets = append(p.Sets, set)
}

// markRun projects and lights a run's sprites or lines.
func (p *Plan) markRun(_, i int) {
	run := &p.Runs[i]
	set, m := &p.Sets[run.set], &run.marking
	m.Marks = Recast[raster.Quad](p.Marks[run.First:][:m.N+lane.Count])
	if s := set.Sprites; s != nil {
		m.X, m.Y, m.Z, m.Size = s.X[run.from:], s.Y[run.from:], s.Z[run.from:], s.Size[run.from:]
		m.QX, m.QY, m.QZ, m.QW = tail(s.QX, run.from), tail(s.QY, run.from), tail(s.QZ, run.from), tail(s.QW, run.from)
		m.Cell = tail(s.Cell, run.from)
		raster.MarkSprites(m, &set.Look)
	} else {
		l := set.Lines
		m.Ends, m.Colours = Recast[float32](l.Ends[2*run.from:]), Recast[shade.Colour](tail(l.Colours, run.from))
		if m.Width, m.Thickness = l.Width, l.Thickness; l.Width == 0 && l.Thickness == 0 {
			m.Width = 1
		}
		raster.MarkLines(m, &set.Look)
	}
	run.Count = int(m.Count)
}

// tail returns an optional list from an index on.
func tail[T any](s []T, from int) []T { return s[min(from, len(s)):] }

// Recast views a slice's memory as another type. Neither type may hold pointers.
func Recast[To, From any](s []From) []To {
	var to To
	var from From
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(from)/unsafe.Sizeof(to))
}
