// Package x86 prints AVX2 and AVX-512 code. Both also use FMA, BMI and POPCNT.
package x86

import (
	"fmt"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/asm"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/regalloc"
)

// Assembly functions may change R14 and X15, which the compiler's wrapper restores. BP stays for profilers.
var general = [...]string{"AX", "CX", "DX", "BX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"}

const (
	frame       = 13 // R15
	scratch     = "AX"
	maskScratch = "K7"
)

type printer struct {
	*asm.File
	target ir.Target
	f      *ir.Func
	pinned map[int]string // the registers of the pointer parameters
	step   regalloc.Step
}

// AVX512 returns the back end for 16 lanes.
func AVX512(file *asm.File) asm.Backend {
	return &printer{File: file, target: ir.Target{Width: 16, AVX512: true, X86: true}}
}

// AVX2 returns the back end for 8 lanes.
func AVX2(file *asm.File) asm.Backend {
	lacks := []ir.Cond{ir.Ne, ir.Ge, ir.Le, ir.ULt, ir.UGt}
	return &printer{File: file, target: ir.Target{Width: 8, X86: true, LacksCompares: lacks}}
}

func (p *printer) Target() ir.Target { return p.target }

func (p *printer) Frame() int { return frame }

func (p *printer) Registers(file regalloc.File) (free []int, spare int) {
	from, to := 1, frame
	switch file {
	case regalloc.Vectors:
		from, to = 0, 2*p.target.Width-1
		spare = to
	case regalloc.Masks:
		to, spare = 7, 7
	}
	for n := from; n < to; n++ {
		free = append(free, n)
	}
	return free, spare
}

func (p *printer) WritesEarly(v *ir.Value) bool { return v.Op == ir.Gather }

func (p *printer) Operand(user *ir.Value, i int) ir.Operand {
	arg, last := user.Args[i], i == len(user.Args)-1
	if arg.Class < ir.Mask {
		return scalarOperand(user, i)
	}
	broadcast := arg.Op == ir.Load && (arg.Free || p.target.AVX512)
	switch {
	case user.Op == ir.Lane:
		return ir.InMemory
	case user.Op == ir.Select && i == 2 && arg.Is(0):
		return ir.Immediate
	case arg.Class == ir.Mask && (p.target.AVX512 || arg.Op == ir.Const), broadcast && (!p.target.AVX512 || user.Op == ir.Dot16):
		return ir.InRegister
	case user.Op == ir.AndNot:
		last = i == 0
	case user.Op == ir.Compare && !p.target.AVX512 && user.Cond < ir.FEq:
		last = user.Cond == ir.Eq || user.Cond == ir.Gt && i == 1 || user.Cond == ir.Lt && i == 0
	case user.Op == ir.Compare, user.Commutes(), user.Op >= ir.FMA && user.Op <= ir.FNMA:
		last = true
	case user.Op == ir.Select, user.Op >= ir.ZipLow && user.Op <= ir.Odds && !p.target.AVX512:
		last = i == 1
	case user.Op == ir.Permute:
		last = i == 0
	case user.Op >= ir.Shl && user.Op <= ir.Sar:
		last = i == 1
	case user.Op > ir.ToFloat || user.Op < ir.Add:
		last = false
	}
	if last {
		return ir.InEither
	}
	return ir.InRegister
}

func scalarOperand(user *ir.Value, i int) ir.Operand {
	arg := user.Args[i]
	switch user.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor, ir.Compare, ir.Store:
		if i == 1 && arg.Op == ir.Const {
			return ir.Immediate
		}
		if i == 0 || user.Op == ir.Store {
			return ir.InRegister
		}
	case ir.Scale, ir.Splat:
	default:
		return ir.InRegister
	}
	if arg.Op == ir.Const || arg.Class == ir.Flag || arg.Op == ir.Load && arg.Size < 4 {
		return ir.InRegister
	}
	return ir.InEither
}

func (p *printer) Enter(f *ir.Func, program regalloc.Program) {
	p.f, p.pinned = f, map[int]string{}
	p.Line("LEAQ", "63(SP)", general[frame])
	p.Line("ANDQ", "$-64", general[frame])
	for i, param := range f.Params {
		if place, ok := program.Pinned[param.Value]; ok {
			p.Line("MOVQ", asm.Param(f, i), p.name(place))
			p.pinned[i] = p.name(place)
		}
	}
}

func (p *printer) Return() {
	p.Line("VZEROUPPER")
	p.Line("RET")
}

func immediate(n int) string { return fmt.Sprint("$", n) }

func (p *printer) vector(n int) string {
	if p.target.AVX512 {
		return fmt.Sprint("Z", n)
	}
	return fmt.Sprint("Y", n)
}

// spare returns the vector register that holds no value.
func (p *printer) spare() string { return p.vector(2*p.target.Width - 1) }

// low returns the first 16 bytes of a vector register.
func low(register string) string { return "X" + register[1:] }

// name spells a register or a slot.
func (p *printer) name(place regalloc.Place) string {
	switch {
	case place.Kind == regalloc.Slot:
		return fmt.Sprintf("%d(%s)", place.N, general[frame])
	case place.File == regalloc.Vectors:
		return p.vector(place.N)
	case place.File == regalloc.Masks:
		return fmt.Sprint("K", place.N)
	}
	return general[place.N]
}

func (p *printer) pool(words ...uint32) string {
	return fmt.Sprintf("%s<>+%d(SB)", p.Pool, p.Constant(words...))
}

// An operand is an argument as an instruction spells it.
type operand struct {
	text      string
	memory    bool
	broadcast bool // 4 bytes of memory, for every lane
}

func (p *printer) operand(v *ir.Value) operand {
	place := p.step.Args[v]
	switch {
	case place.Kind != regalloc.Home:
		return operand{text: p.name(place), memory: place.Kind == regalloc.Slot}
	case v.Op != ir.Const:
		return operand{p.address(v), true, v.Op == ir.Load && v.Class == ir.Vector}
	case v.Class < ir.Mask:
		return operand{text: immediate(int(int32(v.Lanes[0])))}
	case v.Uniform && p.target.AVX512:
		return operand{p.pool(v.Lanes[0]), true, true}
	}
	return operand{text: p.pool(v.Lanes[:p.target.Width]...), memory: true}
}

func (p *printer) text(v *ir.Value) string { return p.operand(v).text }

// address spells the memory that v reads or writes.
func (p *printer) address(v *ir.Value) string {
	switch base := v.Args[0]; {
	case base.Op == ir.Param && base.Pinned():
		return fmt.Sprintf("%d(%s)", v.Imm, p.pinned[base.Imm])
	case base.Folded:
		return fmt.Sprint(v.Imm, p.indexed(base))
	}
	return fmt.Sprintf("%d(%s)", v.Imm, p.text(v.Args[0]))
}

func (p *printer) indexed(element *ir.Value) string {
	return fmt.Sprintf("(%s)(%s*%d)", p.text(element.Args[0]), p.text(element.Args[1]), element.Imm)
}

func (p *printer) Move(s regalloc.Step) {
	v, to := s.Value, p.name(s.To)
	p.step = regalloc.Step{}
	switch {
	case s.From.Kind == regalloc.Home && v.Loads():
		p.load(v, to)
	case s.From.Kind == regalloc.Home:
		p.constant(v, s.To)
	case s.To.File == regalloc.Vectors:
		p.Line("VMOVAPS", p.name(s.From), to)
	case s.To.File == regalloc.Masks:
		p.Line("KMOVW", p.name(s.From), to)
	default:
		p.Line("MOVQ", p.name(s.From), to)
	}
}

func (p *printer) constant(v *ir.Value, place regalloc.Place) {
	switch to := p.name(place); {
	case place.File == regalloc.General:
		p.Line("MOVL", p.text(v), to)
	case place.File == regalloc.Masks:
		p.Line([]string{"KXORW", "KXNORW"}[v.Lanes[0]], "K0", "K0", to)
	case v.Is(0):
		p.Line("VXORPS", low(to), low(to), low(to))
	case v.Class == ir.Mask:
		p.Line("VPCMPEQD", to, to, to)
	case v.Uniform:
		p.Line("VBROADCASTSS", p.pool(v.Lanes[0]), to)
	default:
		p.Line("VMOVUPS", p.text(v), to)
	}
}

func (p *printer) Compute(s regalloc.Step) {
	p.step = s
	switch v, to := s.Value, p.name(s.To); {
	case v.Loads():
		p.load(v, to)
	case v.Stores():
		p.store(v)
	case v.Class < ir.Mask:
		p.scalar(v, to)
	case v.Class == ir.Mask:
		p.mask(v, to)
	default:
		p.lanes(v, to)
	}
}
