package frame

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
)

type interval struct{ low, high float32 }

var nothing = interval{math.MaxFloat32, -math.MaxFloat32}

func (v *interval) add(middle, reach float32) {
	if lane.Abs(middle)+reach < shade.Nowhere {
		v.low, v.high = lane.Min(v.low, middle-reach), lane.Max(v.high, middle+reach)
	}
}

func (v interval) empty() bool     { return v.low > v.high }
func (v interval) length() float32 { return v.high - v.low }
func (v interval) middle() float32 { return (v.low + v.high) / 2 }

// spanning is the question that Plan.span puts to the crew, and each piece's answer.
type spanning struct {
	from, axis lane.Vec
	chosen     func(*Draw, *Instance) bool
	parts      []interval
	task       spread.Task[Plan]
}

const spannedAtOnce = 4096

// span returns how far the chosen instances reach along an axis, from a point.
func (p *Plan) span(from, axis lane.Vec, chosen func(*Draw, *Instance) bool) interval {
	s, all := &p.spanning, nothing
	s.from, s.axis, s.chosen, s.parts = from, axis, chosen, Resized(s.parts, spread.Pieces(len(p.Instances), spannedAtOnce))
	s.task.Run(&p.Crew, p, len(p.Instances), spannedAtOnce, (*Plan).spanPiece)
	for _, part := range s.parts {
		all = interval{min(all.low, part.low), max(all.high, part.high)}
	}
	return all
}

func (p *Plan) spanPiece(_, from, to int) {
	s, v := &p.spanning, nothing
	for n := from; n < to; n++ {
		i := &p.Instances[n]
		if d := &p.Draws[i.Draw]; i.Hand != 0 && s.chosen(d, i) {
			row := i.World.Along(s.axis, s.from)
			v.add(row.Apply(d.Centre), row.Axis.Abs().Dot(d.Half))
		}
	}
	s.parts[from/spannedAtOnce] = v
}
