package neon

import (
	"fmt"
	"math/bits"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/asm"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/regalloc"
)

var (
	scalarOps = map[ir.Op]string{
		ir.Add: "ADDW", ir.Sub: "SUBW", ir.Mul: "MULW", ir.And: "ANDW", ir.Or: "ORRW", ir.Xor: "EORW", ir.AndNot: "BICW",
		ir.Shl: "LSLW", ir.Shr: "LSRW", ir.Sar: "ASRW", ir.Div: "SDIVW", ir.UDiv: "UDIVW",
	}
	conditions = [...]string{"EQ", "NE", "LT", "GE", "GT", "LE", "LO", "HS", "HI", "LS"}
)

// scalar prints an operation whose result is in a general register.
func (p *printer) scalar(v *ir.Value, to string) {
	arg := func(i int) string { return p.text(v.Args[i]) }
	switch v.Op {
	case ir.Param:
		p.Line(loads[v.Size], asm.Param(p.f, v.Imm), to)
	case ir.Not:
		p.Line("EORW", "$1", arg(0), to)
	case ir.Compare, ir.Any, ir.All:
		p.Line("CSETW", conditions[p.test(v)], to)
	case ir.Select:
		p.Line("CSEL", conditions[p.condition(v.Args[0])], arg(1), arg(2), to)
	case ir.Bits:
		p.constant(spare, 1, 2, 4, 8)
		p.vector(and, spare, spare, p.number(v.Args[0]))
		p.across(addv, spare, to)
	case ir.Count: // from a table of 4 bits for each mask
		p.Line("MOVD", "$0x4332322132212110", scratch)
		p.Line("LSL", "$2", arg(0), to)
		p.Line("LSR", to, scratch, to)
		p.Line("AND", "$7", to)
	case ir.First, ir.Lane:
		p.Line("VMOV", lane(p.number(v.Args[0]), v.Imm), to)
	case ir.Scale:
		p.scale(v, to)
	case ir.Offset:
		p.Line("ADD", immediate(v.Imm), arg(0), to)
	case ir.Element:
		p.Line("ADD", fmt.Sprint(arg(1), "<<", bits.TrailingZeros(uint(v.Imm))), arg(0), to)
	default:
		if len(v.Args) == 1 {
			p.Line(scalarOps[v.Op], immediate(v.Imm), arg(0), to)
		} else {
			p.Line(scalarOps[v.Op], arg(1), arg(0), to)
		}
	}
}

func (p *printer) scale(v *ir.Value, to string) {
	from := p.text(v.Args[0])
	if v.Args[0].Class == ir.Int && v.Size != 8 {
		p.Line("SXTW", from, to)
		from = to
	}
	switch {
	case v.Imm&(v.Imm-1) != 0:
		p.Line("MOVD", immediate(v.Imm), scratch)
		p.Line("MUL", scratch, from, to)
	case v.Imm > 1 || from != to:
		p.Line("LSL", immediate(bits.TrailingZeros(uint(v.Imm))), from, to)
	}
}

// across reduces a vector to a general register.
func (p *printer) across(in instruction, from int, to string) {
	p.vector(in, spare2, from)
	p.Line("FMOVS", float(spare2), to)
}

// condition sets the processor's flags, and returns the condition on them that means that v is true.
func (p *printer) condition(v *ir.Value) ir.Cond {
	if v.Folded {
		return p.test(v)
	}
	p.Line("CMPW", "$0", p.text(v))
	return ir.Ne
}

func (p *printer) test(v *ir.Value) ir.Cond {
	switch x := v.Args[0]; {
	case v.Op != ir.Compare:
		p.across(map[ir.Op]instruction{ir.Any: umaxv, ir.All: uminv}[v.Op], p.number(x), scratch)
		p.Line("CMPW", "$0", scratch)
		return ir.Ne
	case x.Folded:
		p.Line("TSTW", p.text(x.Args[1]), p.text(x.Args[0]))
	case x.Class == ir.Pointer:
		p.Line("CMP", p.text(v.Args[1]), p.text(x))
	default:
		p.Line("CMPW", p.text(v.Args[1]), p.text(x))
	}
	return v.Cond
}

func (p *printer) Branch(s regalloc.Step, wanted bool, label string) {
	p.step = s
	cond := p.condition(s.Value.Args[0])
	if !wanted {
		cond = cond.Opposite()
	}
	p.Line("B"+conditions[cond], label)
}
