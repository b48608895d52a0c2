package x86

import (
	"fmt"
	"math/bits"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/asm"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/regalloc"
)

var (
	scalarOps = map[ir.Op]string{
		ir.Add: "ADDL", ir.Sub: "SUBL", ir.Mul: "IMULL", ir.And: "ANDL", ir.Or: "ORL", ir.Xor: "XORL",
		ir.Shl: "SHL", ir.Shr: "SHR", ir.Sar: "SAR",
	}
	conditions = [...]string{"EQ", "NE", "LT", "GE", "GT", "LE", "CS", "CC", "HI", "LS"}
)

func (p *printer) copy(from, to string) {
	if from != to {
		p.Line("MOVQ", from, to)
	}
}

// scalar prints an operation whose result is in a general register.
func (p *printer) scalar(v *ir.Value, to string) {
	arg := func(i int) string { return p.text(v.Args[i]) }
	switch v.Op {
	case ir.Param:
		p.Line(loads[v.Size], asm.Param(p.f, v.Imm), to)
	case ir.Shl, ir.Shr, ir.Sar:
		if len(v.Args) == 2 {
			p.Line(scalarOps[v.Op]+"XL", arg(1), arg(0), to)
			break
		}
		p.copy(arg(0), to)
		p.Line(scalarOps[v.Op]+"L", immediate(v.Imm), to)
	case ir.AndNot:
		p.Line("ANDNL", arg(0), arg(1), to)
	case ir.Not:
		p.copy(arg(0), to)
		p.Line("XORL", "$1", to)
	case ir.Div, ir.UDiv:
		p.divide(v, to)
	case ir.Compare, ir.Any, ir.All:
		p.Line("SET"+conditions[p.test(v)], scratch)
		p.Line("MOVBLZX", "AL", to)
	case ir.Select:
		cond, yes, no := p.condition(v.Args[0]), arg(1), arg(2)
		if yes == to {
			cond, yes, no = cond.Opposite(), no, yes
		}
		p.copy(no, to)
		p.Line("CMOVQ"+conditions[cond], yes, to)
	case ir.Bits:
		p.Line(p.either("KMOVW", "VMOVMSKPS"), arg(0), to)
	case ir.Count:
		p.Line("POPCNTL", arg(0), to)
	case ir.First:
		p.Line("VMOVD", low(arg(0)), to)
	case ir.Lane:
		switch place := p.step.Args[v.Args[0]]; {
		case place.Kind == regalloc.Slot:
			place.N += 4 * v.Imm
			p.Line("MOVL", p.name(place), to)
		case v.Args[0].Op == ir.Const:
			p.Line("MOVL", p.pool(v.Args[0].Lanes[v.Imm]), to)
		case v.Args[0].Op == ir.LoadVector:
			part := *v.Args[0]
			part.Imm += 4 * v.Imm
			p.Line("MOVL", p.address(&part), to)
		default: // a broadcast
			p.Line("MOVL", arg(0), to)
		}
	case ir.Scale:
		p.scale(v, to)
	case ir.Offset:
		p.Line("LEAQ", p.address(v), to)
	case ir.Element:
		p.Line("LEAQ", p.indexed(v), to)
	default:
		p.arithmetic(v, to)
	}
}

func (p *printer) arithmetic(v *ir.Value, to string) {
	x, y := p.text(v.Args[0]), p.operand(v.Args[1])
	n, constant := v.Args[1].Constant()
	switch {
	case v.Op == ir.Mul && constant:
		p.Line("IMUL3L", immediate(n), x, to)
	case x == to:
		p.Line(scalarOps[v.Op], y.text, to)
	case v.Op == ir.Add && constant:
		p.Line("LEAL", fmt.Sprintf("%d(%s)", n, x), to)
	case v.Op == ir.Add && !y.memory:
		p.Line("LEAL", fmt.Sprintf("(%s)(%s*1)", x, y.text), to)
	case v.Commutes():
		if y.text != to {
			p.Line("MOVL", y.text, to)
		}
		p.Line(scalarOps[v.Op], x, to)
	default:
		p.Line("MOVL", x, scratch)
		p.Line(scalarOps[v.Op], y.text, scratch)
		p.Line("MOVL", scratch, to)
	}
}

func (p *printer) scale(v *ir.Value, to string) {
	from := p.operand(v.Args[0])
	if v.Args[0].Class == ir.Int && (v.Size != 8 || from.memory) {
		p.Line("MOVLQSX", from.text, to)
		from.text = to
	}
	switch {
	case v.Imm&(v.Imm-1) != 0:
		p.Line("IMUL3Q", immediate(v.Imm), from.text, to)
	case v.Imm > 1:
		p.copy(from.text, to)
		p.Line("SHLQ", immediate(bits.TrailingZeros(uint(v.Imm))), to)
	}
}

// divide borrows DX. A signed division is made in 64 bits, where the least int32 over −1 does not trap.
func (p *printer) divide(v *ir.Value, to string) {
	divisor, saved := fmt.Sprintf("0(%s)", general[frame]), fmt.Sprintf("8(%s)", general[frame])
	widen := map[ir.Op]string{ir.Div: "MOVLQSX", ir.UDiv: "MOVL"}[v.Op]
	p.Line(widen, p.text(v.Args[1]), scratch)
	p.Line("MOVQ", scratch, divisor)
	p.Line(widen, p.text(v.Args[0]), scratch)
	p.Line("MOVQ", "DX", saved)
	p.Line("CQO")
	p.Line("IDIVQ", divisor)
	p.Line("MOVQ", saved, "DX")
	p.Line("MOVL", scratch, to)
}

// condition sets the processor's flags, and returns the condition on them that means that v is true.
func (p *printer) condition(v *ir.Value) ir.Cond {
	if v.Folded {
		return p.test(v)
	}
	p.Line("TESTL", p.text(v), p.text(v))
	return ir.Ne
}

func (p *printer) test(v *ir.Value) ir.Cond {
	x := v.Args[0]
	switch {
	case v.Op == ir.Compare && x.Folded && x.Op == ir.And:
		p.Line("TESTL", p.text(x.Args[1]), p.text(x.Args[0]))
	case v.Op == ir.Compare && x.Class == ir.Pointer:
		p.Line("CMPQ", p.text(x), p.text(v.Args[1]))
	case v.Op == ir.Compare:
		p.Line("CMPL", p.text(x), p.text(v.Args[1]))
	case v.Op == ir.Any:
		p.Line(p.either("KORTESTW", "VTESTPS"), p.text(x), p.text(x))
		return ir.Ne
	case p.target.AVX512:
		p.Line("KORTESTW", p.text(x), p.text(x))
		return ir.ULt
	default:
		p.Line("VMOVMSKPS", p.text(x), scratch)
		p.Line("CMPL", scratch, "$255")
		return ir.Eq
	}
	return v.Cond
}

func (p *printer) Branch(s regalloc.Step, wanted bool, label string) {
	p.step = s
	cond := p.condition(s.Value.Args[0])
	if !wanted {
		cond = cond.Opposite()
	}
	p.Line("J"+conditions[cond], label)
}
