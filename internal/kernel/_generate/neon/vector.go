package neon

import (
	"fmt"
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/asm"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

var (
	vectorOps = map[ir.Op]instruction{
		ir.Add: add, ir.Sub: sub, ir.Mul: mul, ir.And: and, ir.Or: orr, ir.Xor: eor, ir.AndNot: bic, ir.Not: mvn,
		ir.Min: smin, ir.Max: smax, ir.UMin: umin, ir.UMax: umax,
		ir.FAdd: fadd, ir.FSub: fsub, ir.FMul: fmul, ir.FDiv: fdiv, ir.FMin: fminnm, ir.FMax: fmaxnm, ir.Sqrt: fsqrt,
		ir.Floor: frintm, ir.Round: fcvtns, ir.Trunc: fcvtzs, ir.ToFloat: scvtf,
		ir.Evens: uzp1, ir.Odds: uzp2, ir.Permute: tbl,
	}
	// The other comparisons are these, mirrored.
	compares = map[ir.Cond]instruction{
		ir.Eq: cmeq, ir.Gt: cmgt, ir.Ge: cmge, ir.UGt: cmhi, ir.UGe: cmhs, ir.FEq: fcmeq, ir.FGt: fcmgt, ir.FGe: fcmge,
	}
)

// lanes prints an operation whose result is a vector or a mask.
func (p *printer) lanes(v *ir.Value, to int) {
	var args []int
	for _, a := range v.Args {
		args = append(args, p.number(a))
	}
	x, y := args[0], args[len(args)-1]
	switch v.Op {
	case ir.Shl, ir.Shr, ir.Sar:
		p.shift(v, to, x, y)
	case ir.Dot16:
		p.vector(smull, spare, x, y)
		p.vector(smull2, spare2, x, y)
		p.vector(addp, to, spare, spare2)
	case ir.FMA, ir.FMS, ir.FNMA:
		p.fused(v.Op, to, args[0], args[1], args[2])
	case ir.FMin, ir.FMax:
		p.extreme(v, to, x, y)
	case ir.Rcp: // the estimates have only 8 bits
		p.vector(frecpe, spare, x)
		p.vector(frecps, spare2, spare, x)
		p.vector(fmul, to, spare, spare2)
	case ir.Rsqrt:
		p.vector(frsqrte, spare, x)
		p.vector(fmul, spare2, spare, spare)
		p.vector(frsqrts, spare2, spare2, x)
		p.vector(fmul, to, spare, spare2)
	case ir.Compare:
		p.compare(v.Cond, to, x, y)
	case ir.Select:
		if v.Args[2].Is(0) {
			p.vector(and, to, args[0], args[1])
		} else {
			p.choose(to, args[0], args[1], args[2])
		}
	case ir.Splat:
		from := general(x)
		if v.Class == ir.Mask {
			p.Line("NEGW", from, scratch)
			from = scratch
		}
		p.Line("VDUP", from, fmt.Sprintf("V%d.S4", to))
	case ir.Swap:
		if v.Imm == 1 {
			p.vector(rev64, to, x)
		} else {
			p.vector(ext8, to, x, x)
		}
	case ir.ZipLow:
		p.vector(zip1[v.Size], to, x, y)
	case ir.ZipHigh:
		p.vector(zip2[v.Size], to, x, y)
	case ir.Shuffling:
		var table []byte
		for _, from := range asm.Shufflings(width, v.Imm == 1) {
			table = append(table, 4*from, 4*from+1, 4*from+2, 4*from+3)
		}
		p.Line("ADD", general(x)+"<<4", pool, scratch)
		p.Line("FMOVQ", fmt.Sprintf("%d(%s)", p.Bytes(table), scratch), float(to))
	default:
		p.vector(vectorOps[v.Op], append([]int{to}, args...)...)
	}
}

func (p *printer) shift(v *ir.Value, to, x, count int) {
	switch {
	case len(v.Args) == 1:
		p.vector(map[ir.Op]func(int) instruction{ir.Shl: shl, ir.Shr: ushr, ir.Sar: sshr}[v.Op](v.Imm), to, x)
	case v.Op == ir.Shl:
		p.vector(ushl, to, x, count)
	default:
		p.vector(neg, spare, count)
		p.vector(map[ir.Op]instruction{ir.Shr: ushl, ir.Sar: sshl}[v.Op], to, x, spare)
	}
}

// fused prints x×y and z combined. The instructions add to their result.
func (p *printer) fused(op ir.Op, to, x, y, z int) {
	sum := to
	if (to == x || to == y) && (to != z || op == ir.FMS) {
		sum = spare
	}
	if op == ir.FMS {
		p.vector(fneg, sum, z)
	} else {
		p.copy(sum, z)
	}
	if op == ir.FNMA {
		p.vector(fmls, sum, x, y)
	} else {
		p.vector(fmla, sum, x, y)
	}
	p.copy(to, sum)
}

// extreme prints lane.Min or lane.Max. One instruction does, if y is a number and x is no signalling NaN.
func (p *printer) extreme(v *ir.Value, to, x, y int) {
	bounded := func(v *ir.Value) bool {
		bound := v.Args[1]
		return bound.Op == ir.Const && bound.Uniform && !math.IsNaN(float64(math.Float32frombits(bound.Lanes[0])))
	}
	from := v.Args[0]
	quiet := ir.FAdd <= from.Op && from.Op <= ir.Floor && (from.Op != ir.FMin && from.Op != ir.FMax || bounded(from))
	if quiet && bounded(v) {
		p.vector(vectorOps[v.Op], to, x, y)
		return
	}
	p.compare(map[ir.Op]ir.Cond{ir.FMin: ir.FLt, ir.FMax: ir.FGt}[v.Op], spare, x, y)
	p.choose(to, spare, x, y)
}

func (p *printer) compare(cond ir.Cond, to, x, y int) {
	if _, ok := compares[cond]; !ok {
		cond, x, y = cond.Mirror(), y, x
	}
	p.vector(compares[cond], to, x, y)
}

func (p *printer) choose(to, mask, yes, no int) {
	switch to {
	case no:
		p.vector(bit, to, yes, mask)
	case yes:
		p.vector(bif, to, no, mask)
	default:
		p.copy(to, mask)
		p.vector(bsl, to, yes, no)
	}
}
