// Package neon prints arm64 code. Go's assembler lacks most vector arithmetic, so that is encoded here.
package neon

import (
	"fmt"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/asm"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/regalloc"
)

const width = 4

// The registers that hold no value. R18 is the platform's, and those from R27 on are Go's.
const (
	scratch, scratch2 = "R0", "R1"
	platform          = 18
	frame             = 25
	pool              = "R26"
	spare, spare2     = 31, 30 // vectors
)

type printer struct {
	*asm.File
	f      *ir.Func
	pinned map[*ir.Value]regalloc.Place
	step   regalloc.Step
}

// New returns the back end.
func New(file *asm.File) asm.Backend { return &printer{File: file} }

func (p *printer) Target() ir.Target {
	return ir.Target{Width: width, LacksCompares: []ir.Cond{ir.Ne, ir.FNe, ir.FNotLt, ir.FNotGt, ir.FNotLe, ir.FNotGe}}
}

func (p *printer) Frame() int { return frame }

func (p *printer) Registers(file regalloc.File) (free []int, unused int) {
	if file == regalloc.Vectors {
		for n := range spare2 {
			free = append(free, n)
		}
		return free, spare
	}
	for n := 2; n < frame; n++ {
		if n != platform {
			free = append(free, n)
		}
	}
	return free, 0
}

func (p *printer) WritesEarly(*ir.Value) bool { return false }

func (p *printer) Operand(user *ir.Value, i int) ir.Operand {
	arg := user.Args[i]
	takesNumber := slices.Contains([]ir.Op{ir.Add, ir.And, ir.Or, ir.Xor, ir.Compare}, user.Op)
	if takesNumber && i == 1 && arg.Op == ir.Const && arg.Class < ir.Mask || user.Op == ir.Select && i == 2 && arg.Class == ir.Vector && arg.Is(0) {
		return ir.Immediate
	}
	return ir.InRegister
}

func (p *printer) Enter(f *ir.Func, program regalloc.Program) {
	p.f, p.pinned = f, program.Pinned
	p.Line("ADD", immediate(8+63), "RSP", general(frame)) // past the return address
	p.Line("AND", "$-64", general(frame))
	p.Line("MOVD", "$"+p.Pool+"<>(SB)", pool)
	for i, param := range f.Params {
		if place, ok := p.pinned[param.Value]; ok {
			p.Line("MOVD", asm.Param(f, i), general(place.N))
		}
	}
}

func (p *printer) Return() { p.Line("RET") }

func immediate(n int) string { return fmt.Sprint("$", n) }

func general(n int) string { return fmt.Sprint("R", n) }

func float(n int) string { return fmt.Sprint("F", n) }

func lane(register, i int) string { return fmt.Sprintf("V%d.S[%d]", register, i) }

// number returns the register that holds an argument.
func (p *printer) number(v *ir.Value) int {
	if place, ok := p.pinned[v]; ok {
		return place.N
	}
	return p.step.Args[v].N
}

// text spells a scalar argument.
func (p *printer) text(v *ir.Value) string {
	if v.Op == ir.Const && p.step.Args[v].Kind == regalloc.Home {
		return immediate(int(int32(v.Lanes[0])))
	}
	return general(p.number(v))
}

// name spells a register or a slot, for a move.
func name(place regalloc.Place) string {
	switch {
	case place.Kind == regalloc.Slot:
		return fmt.Sprintf("%d(%s)", place.N, general(frame))
	case place.File == regalloc.Vectors:
		return float(place.N)
	}
	return general(place.N)
}

func (p *printer) Move(s regalloc.Step) {
	p.step = regalloc.Step{}
	switch v := s.Value; {
	case s.From.Kind == regalloc.Home && v.Loads():
		p.load(v, s.To.N)
	case s.From.Kind == regalloc.Home && s.To.File == regalloc.General:
		p.Line("MOVD", immediate(int(v.Lanes[0])), name(s.To))
	case s.From.Kind == regalloc.Home && v.Is(0):
		p.vector(eor, s.To.N, s.To.N, s.To.N)
	case s.From.Kind == regalloc.Home && v.Class == ir.Mask:
		p.vector(cmeq, s.To.N, s.To.N, s.To.N)
	case s.From.Kind == regalloc.Home:
		p.constant(s.To.N, v.Lanes[:width]...)
	case s.To.File == regalloc.General:
		p.Line("MOVD", name(s.From), name(s.To))
	case s.From.Kind == regalloc.Register && s.To.Kind == regalloc.Register:
		p.copy(s.To.N, s.From.N)
	default:
		p.Line("FMOVQ", name(s.From), name(s.To))
	}
}

func (p *printer) constant(to int, words ...uint32) {
	p.Line("FMOVQ", fmt.Sprintf("%d(%s)", p.Constant(words...), pool), float(to))
}

func (p *printer) Compute(s regalloc.Step) {
	p.step = s
	switch v := s.Value; {
	case v.Loads():
		p.load(v, s.To.N)
	case v.Stores():
		p.store(v)
	case v.Class < ir.Mask:
		p.scalar(v, general(s.To.N))
	default:
		p.lanes(v, s.To.N)
	}
}
