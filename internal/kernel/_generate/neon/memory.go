package neon

import (
	"fmt"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// The moves, by size.
var (
	loads       = map[int]string{1: "MOVBU", 2: "MOVHU", 4: "MOVWU", 8: "MOVD"}
	stores      = map[int]string{1: "MOVB", 2: "MOVH", 4: "MOVW"}
	vectorMoves = map[int]string{4: "FMOVS", 8: "FMOVD", 16: "FMOVQ"}
)

// address spells the memory that v reads or writes.
func (p *printer) address(v *ir.Value) string { return fmt.Sprintf("%d(%s)", v.Imm, p.text(v.Args[0])) }

// bare spells the memory so many bytes past v's, for an instruction that takes no offset.
func (p *printer) bare(v *ir.Value, bytes int) string {
	if v.Imm+bytes == 0 {
		return "(" + p.text(v.Args[0]) + ")"
	}
	p.Line("ADD", immediate(v.Imm+bytes), p.text(v.Args[0]), scratch2)
	return "(" + scratch2 + ")"
}

func (p *printer) load(v *ir.Value, to int) {
	switch {
	case v.Op == ir.Load && v.Class == ir.Vector:
		p.Line("VLD1R", p.bare(v, 0), fmt.Sprintf("[V%d.S4]", to))
	case v.Op == ir.Load:
		p.Line(loads[v.Size], p.address(v), general(to))
	case v.Op == ir.LoadPart && v.Part == 0:
		p.Line(vectorMoves[v.Size], p.address(v), float(to))
	case v.Op == ir.LoadPart:
		p.copy(to, p.number(v.Args[1]))
		p.Line("VLD1", p.bare(v, 0), fmt.Sprintf("V%d.%s[%d]", to, map[int]string{4: "S", 8: "D"}[v.Size], v.Part))
	case len(v.Args) == 1:
		p.Line("FMOVQ", p.address(v), float(to))
	default:
		p.masked(v.Args[1],
			func() { p.Line("FMOVQ", p.address(v), float(spare)) },
			func() { p.vector(eor, spare, spare, spare) },
			func(i int) { p.Line("VLD1", p.bare(v, 4*i), lane(spare, i)) })
		p.copy(to, spare)
	}
}

func (p *printer) store(v *ir.Value) {
	if v.Op == ir.Prefetch {
		p.Line("PRFM", p.bare(v, 0), "PLDL1KEEP")
		return
	}
	from := p.number(v.Args[1])
	whole := func() { p.Line("FMOVQ", float(from), p.address(v)) }
	switch {
	case v.Op == ir.Store && v.Args[1].Class == ir.Vector:
		p.Line("FMOVS", float(from), p.address(v))
	case v.Op == ir.Store:
		p.Line(stores[v.Size], general(from), p.address(v))
	case len(v.Args) == 2:
		whole()
	default:
		p.masked(v.Args[2], whole, func() {}, func(i int) { p.Line("VST1", lane(from, i), p.bare(v, 4*i)) })
	}
}

// masked prints whole for a full mask. Otherwise it prints first, then one for each active lane.
func (p *printer) masked(mask *ir.Value, whole, first func(), one func(i int)) {
	some, done := p.NewLabel(), p.NewLabel()
	p.across(uminv, p.number(mask), scratch)
	p.Line("CBZW", scratch, some)
	whole()
	p.Line("JMP", done)
	p.Label(some)
	first()
	for i := range width {
		next := p.NewLabel()
		p.Line("VMOV", lane(p.number(mask), i), scratch)
		p.Line("CBZW", scratch, next)
		one(i)
		p.Label(next)
	}
	p.Label(done)
}
