package x86

import (
	"fmt"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/asm"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

var (
	vectorOps = map[ir.Op]string{
		ir.Add: "VPADDD", ir.Sub: "VPSUBD", ir.Mul: "VPMULLD", ir.Dot16: "VPMADDWD",
		ir.And: "VANDPS", ir.Or: "VORPS", ir.Xor: "VXORPS", ir.AndNot: "VANDNPS",
		ir.Shl: "VPSLL", ir.Shr: "VPSRL", ir.Sar: "VPSRA",
		ir.Min: "VPMINSD", ir.Max: "VPMAXSD", ir.UMin: "VPMINUD", ir.UMax: "VPMAXUD",
		ir.FAdd: "VADDPS", ir.FSub: "VSUBPS", ir.FMul: "VMULPS", ir.FDiv: "VDIVPS", ir.FMin: "VMINPS", ir.FMax: "VMAXPS",
		ir.FMA: "VFMADD", ir.FMS: "VFMSUB", ir.FNMA: "VFNMADD",
		ir.Sqrt: "VSQRTPS", ir.Round: "VCVTPS2DQ", ir.Trunc: "VCVTTPS2DQ", ir.ToFloat: "VCVTDQ2PS",
		ir.Rcp: "VRCP", ir.Rsqrt: "VRSQRT", ir.ZipLow: "VUNPCKL", ir.ZipHigh: "VUNPCKH",
	}
	maskOps = map[ir.Op]string{ir.And: "KANDW", ir.Or: "KORW", ir.Xor: "KXORW", ir.AndNot: "KANDNW"}
	// predicates holds each condition's immediate, for VPCMP[U]D and VCMPPS.
	predicates = [...]int{0, 4, 1, 5, 6, 2, 1, 5, 6, 2, 0x00, 0x04, 0x11, 0x15, 0x1e, 0x1a, 0x12, 0x16, 0x1d, 0x19}
)

func (p *printer) either(avx512, avx2 string) string {
	if p.target.AVX512 {
		return avx512
	}
	return avx2
}

// A destination is a register, of which a mask may pick the lanes to write and zero the others.
type destination struct {
	register, mask string
	zeroing        bool
}

// instruction prints one whose operands are in Go's order, the last source first.
func (p *printer) instruction(mnemonic string, to destination, sources ...operand) {
	var texts []string
	for _, s := range sources {
		if texts = append(texts, s.text); s.broadcast {
			mnemonic += ".BCST"
		}
	}
	if to.zeroing {
		mnemonic += ".Z"
	}
	if to.mask != "" {
		texts = append(texts, to.mask)
	}
	p.Line(mnemonic, append(texts, to.register)...)
}

func literal(n int) operand { return operand{text: immediate(n)} }

func (p *printer) fetch(from operand, to string) {
	if from.broadcast {
		p.Line("VBROADCASTSS", from.text, to)
	} else if from.text != to {
		p.Line("VMOVUPS", from.text, to)
	}
}

// lanes prints an operation whose result is a vector.
func (p *printer) lanes(v *ir.Value, to string) {
	arg := func(i int) string { return p.text(v.Args[i]) }
	switch v.Op {
	case ir.Select:
		p.choose(v, to)
	case ir.Splat:
		from := p.operand(v.Args[0])
		if !from.memory && !p.target.AVX512 {
			p.Line("VMOVD", from.text, low(to))
			from.text = low(to)
		}
		p.Line("VPBROADCASTD", from.text, to)
	case ir.Swap:
		switch {
		case v.Imm < 4:
			p.Line("VPSHUFD", []string{1: "$0xb1", 2: "$0x4e"}[v.Imm], arg(0), to)
		case p.target.AVX512:
			p.Line("VSHUFF32X4", []string{4: "$0xb1", 8: "$0x4e"}[v.Imm], arg(0), arg(0), to)
		default:
			p.Line("VPERM2F128", "$1", arg(0), arg(0), to)
		}
	case ir.ZipLow, ir.ZipHigh:
		p.Line(vectorOps[v.Op]+map[int]string{4: "PS", 8: "PD"}[v.Size], arg(1), arg(0), to)
	case ir.Evens, ir.Odds:
		p.Line("VSHUFPS", []string{"$0x88", "$0xdd"}[v.Op-ir.Evens], arg(1), arg(0), to)
	case ir.Join:
		p.Line(p.either("VINSERTF32X4", "VINSERTF128"), immediate(v.Part), low(arg(1)), arg(0), to)
	case ir.Compress, ir.Expand:
		p.Line([]string{"VCOMPRESSPS.Z", "VEXPANDPS.Z"}[v.Op-ir.Compress], arg(0), arg(1), to)
	case ir.Shuffling:
		p.Line("LEAQ", fmt.Sprintf("%s<>+%d(SB)", p.Pool, p.Bytes(asm.Shufflings(p.target.Width, v.Imm == 1))), scratch)
		p.Line("VPMOVZXBD", fmt.Sprintf("(%s)(%s*8)", scratch, arg(0)), to)
	case ir.Permute:
		p.Line("VPERMPS", arg(0), arg(1), to)
	default:
		p.calculate(v, destination{register: to})
	}
}

// calculate prints an operation from Add to ToFloat.
func (p *printer) calculate(v *ir.Value, to destination) {
	var args []operand
	for _, a := range v.Args {
		arg := p.operand(a)
		if v.Op == ir.Dot16 && arg.broadcast { // which that instruction cannot do
			arg = operand{text: p.pool(a.Lanes[:]...), memory: true}
		}
		args = append(args, arg)
	}
	mnemonic := vectorOps[v.Op]
	switch v.Op {
	case ir.FMA, ir.FMS, ir.FNMA:
		p.fused(mnemonic, to, args[0], args[1], args[2])
		return
	case ir.Shl, ir.Shr, ir.Sar:
		if len(args) == 2 {
			mnemonic += "V"
		} else {
			args = append(args, literal(v.Imm))
		}
		mnemonic += "D"
	case ir.Floor:
		mnemonic, args = p.either("VRNDSCALEPS", "VROUNDPS"), append(args, literal(9))
	case ir.Rcp, ir.Rsqrt:
		mnemonic += p.either("14PS", "PS")
	}
	if v.Op != ir.AndNot && (!v.Commutes() || !args[0].memory) {
		slices.Reverse(args)
	}
	p.instruction(mnemonic, to, args...)
}

// fused prints x×y and z combined, in the form that overwrites the one that is in the destination.
func (p *printer) fused(mnemonic string, to destination, x, y, z operand) {
	if y.text == to.register || x.memory {
		x, y = y, x
	}
	if x.text != to.register && z.text != to.register {
		if y.memory {
			p.fetch(y, to.register)
			x, y = operand{text: to.register}, x
		} else {
			p.fetch(z, to.register)
			z = operand{text: to.register}
		}
	}
	switch {
	case z.text == to.register:
		p.instruction(mnemonic+"231PS", to, y, x)
	case y.memory:
		p.instruction(mnemonic+"132PS", to, y, z)
	default:
		p.instruction(mnemonic+"213PS", to, z, y)
	}
}

func (p *printer) choose(v *ir.Value, to string) {
	mask, inner, zero := p.text(v.Args[0]), v.Args[1], v.Args[2].Is(0)
	no := ""
	if !zero {
		no = p.text(v.Args[2])
	}
	var yes operand
	if inner.Folded && !inner.Loads() {
		// A masked FMA keeps, in the other lanes, whichever argument it overwrites.
		isFused := inner.Op >= ir.FMA && inner.Op <= ir.FNMA
		keeps := slices.Contains(inner.Args, v.Args[2])
		if zero || no == to && (keeps || !isFused) {
			p.calculate(inner, destination{to, mask, zero})
			return
		}
		yes.text = p.spare()
		p.calculate(inner, destination{register: yes.text})
	} else {
		yes = p.operand(inner)
	}
	switch {
	case zero && yes.broadcast:
		p.Line("VBROADCASTSS.Z", yes.text, mask, to)
	case zero && p.target.AVX512:
		p.Line("VMOVUPS.Z", yes.text, mask, to)
	case p.target.AVX512:
		p.instruction("VBLENDMPS", destination{register: to, mask: mask}, yes, operand{text: no})
	case zero:
		p.Line("VANDPS", yes.text, mask, to)
	default:
		p.Line("VBLENDVPS", mask, yes.text, no, to)
	}
}

// mask prints an operation whose result is a mask.
func (p *printer) mask(v *ir.Value, to string) {
	arg := func(i int) string { return p.text(v.Args[i]) }
	switch {
	case v.Op == ir.Compare:
		p.compare(v, destination{register: to})
	case v.Op == ir.Splat:
		p.Line("MOVL", arg(0), scratch)
		p.Line("NEGL", scratch)
		if p.target.AVX512 {
			p.Line("KMOVW", scratch, to)
			break
		}
		p.Line("VMOVD", scratch, low(to))
		p.Line("VPBROADCASTD", low(to), to)
	case v.Op == ir.Not && p.target.AVX512:
		p.Line("KNOTW", arg(0), to)
	case v.Op == ir.Not:
		p.Line("VXORPS", p.pool(slices.Repeat([]uint32{1<<32 - 1}, p.target.Width)...), arg(0), to)
	case !p.target.AVX512:
		p.calculate(v, destination{register: to})
	case v.Args[1].Folded:
		p.compare(v.Args[1], destination{register: to, mask: arg(0)})
	default:
		p.Line(maskOps[v.Op], arg(0), arg(1), to)
	}
}

func (p *printer) compare(v *ir.Value, to destination) {
	cond, x, y := v.Cond, p.operand(v.Args[0]), p.operand(v.Args[1])
	if x.memory || cond == ir.Lt && !p.target.AVX512 {
		cond, x, y = cond.Mirror(), y, x
	}
	switch {
	case cond >= ir.FEq:
		p.instruction("VCMPPS", to, literal(predicates[cond]), y, x)
	case p.target.AVX512 && cond >= ir.ULt:
		p.instruction("VPCMPUD", to, literal(predicates[cond]), y, x)
	case p.target.AVX512:
		p.instruction("VPCMPD", to, literal(predicates[cond]), y, x)
	case cond == ir.Eq:
		p.instruction("VPCMPEQD", to, y, x)
	case cond == ir.Gt:
		p.instruction("VPCMPGTD", to, y, x)
	default:
		p.Line(map[ir.Cond]string{ir.ULe: "VPMINUD", ir.UGe: "VPMAXUD"}[cond], y.text, x.text, p.spare())
		p.Line("VPCMPEQD", p.spare(), x.text, to.register)
	}
}
