// Package asm writes a file of Go assembly. It lays out blocks and constants; a back end prints instructions.
package asm

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/optimise"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/regalloc"
)

// A Backend prints one instruction set's code to a File.
type Backend interface {
	regalloc.Machine
	Target() ir.Target
	Enter(f *ir.Func, p regalloc.Program)
	Move(s regalloc.Step)
	Compute(s regalloc.Step)
	// Branch jumps to label if the step's argument is as wanted.
	Branch(s regalloc.Step, wanted bool, label string)
	Return()
}

// A File is assembly text, and the read-only pool of its constants.
type File struct {
	Pool    string // the pool's symbol
	text    bytes.Buffer
	words   []uint32
	offsets map[string]int
	labels  int
}

// Line prints an instruction.
func (f *File) Line(mnemonic string, operands ...string) {
	f.text.WriteString(strings.TrimRight("\t"+mnemonic+" "+strings.Join(operands, ", "), " ") + "\n")
}

// ParamName returns what assembly calls a parameter, whose own name may be a register's, as g is.
func ParamName(name string) string { return name + "Arg" }

// Param spells a function's parameter.
func Param(f *ir.Func, i int) string {
	return fmt.Sprintf("%s+%d(FP)", ParamName(f.Params[i].Name), f.Params[i].Offset)
}

// NewLabel returns a label for a jump inside one operation.
func (f *File) NewLabel() string {
	f.labels++
	return fmt.Sprint("l", f.labels)
}

// Label places a label.
func (f *File) Label(name string) { f.text.WriteString(name + ":\n") }

// Constant returns the offset of some words in the pool, aligned to their size or to a cache line.
func (f *File) Constant(words ...uint32) int {
	key := fmt.Sprint(words)
	if _, ok := f.offsets[key]; !ok {
		for len(f.words)%min(len(words), ir.MaxWidth) != 0 {
			f.words = append(f.words, 0)
		}
		if f.offsets == nil {
			f.offsets = map[string]int{}
		}
		f.offsets[key], f.words = 4*len(f.words), append(f.words, words...)
	}
	return f.offsets[key]
}

// Shufflings returns, for each mask of so many lanes in turn, the lane that each lane takes
// its value from, to compress or to expand.
func Shufflings(width int, expand bool) []byte {
	table := make([]byte, width<<width)
	for mask := range 1 << width {
		rank := 0
		for lane := range width {
			if mask>>lane&1 == 0 {
				continue
			}
			if expand {
				table[mask*width+lane] = byte(rank)
			} else {
				table[mask*width+rank] = byte(lane)
			}
			rank++
		}
	}
	return table
}

// Bytes returns the offset of a table in the pool.
func (f *File) Bytes(table []byte) int {
	words := make([]uint32, len(table)/4)
	for i, b := range table {
		words[i/4] |= uint32(b) << (i % 4 * 8)
	}
	return f.Constant(words...)
}

// Function optimises a kernel, allocates its registers and prints it.
func (f *File) Function(fn *ir.Func, b Backend) {
	vectors, _ := b.Registers(regalloc.Vectors)
	optimise.Run(fn, len(vectors), b.Operand)
	p := regalloc.Allocate(fn, b)
	const slack = 64 // for aligning the spill area
	fmt.Fprintf(&f.text, "\nTEXT ·%s(SB), 0, $%d-%d\n", fn.Name, p.FrameSize+slack, fn.ArgSize)
	b.Enter(fn, p)

	// An empty block that only goes forward, or back from a latch, is jumped through.
	through := func(block *ir.Block) *ir.Block {
		for len(p.Steps[block.Index]) == 0 && len(block.Succs) == 1 && block.Latch == nil {
			block = block.Succs[0]
		}
		return block
	}
	blocks := slices.DeleteFunc(slices.Clone(fn.Blocks), func(block *ir.Block) bool { return block.Index > 0 && through(block) != block })
	label := func(block *ir.Block) string { return fmt.Sprint("b", slices.Index(blocks, block)) }
	for i, block := range blocks {
		if block.Latch != nil {
			f.Line("PCALIGN", "$32")
		}
		if i > 0 {
			f.Label(label(block))
		}
		steps := p.Steps[block.Index]
		for _, s := range steps {
			if s.Move {
				b.Move(s)
			} else if s.Value.ID != 0 {
				b.Compute(s)
			}
		}
		if len(block.Succs) == 0 {
			b.Return()
			continue
		}
		follows := func(next *ir.Block) bool { return i+1 < len(blocks) && blocks[i+1] == next }
		yes, no := through(block.Succs[0]), through(block.Succs[len(block.Succs)-1])
		if yes != no && follows(yes) {
			b.Branch(steps[len(steps)-1], false, label(no))
			continue
		} else if yes != no {
			b.Branch(steps[len(steps)-1], true, label(yes))
		}
		if !follows(no) {
			f.Line("JMP", label(no))
		}
	}
}

// String returns the functions, then the pool.
func (f *File) String() string {
	var data strings.Builder
	words := append(slices.Clone(f.words), make([]uint32, ir.MaxWidth-len(f.words)%ir.MaxWidth)...)
	for i := 0; i < len(words); i += 2 {
		if words[i]|words[i+1] != 0 {
			fmt.Fprintf(&data, "DATA %s<>+%d(SB)/8, $0x%08x%08x\n", f.Pool, 4*i, words[i+1], words[i])
		}
	}
	return fmt.Sprintf("#include \"textflag.h\"\n%s\n%sGLOBL %s<>(SB), RODATA|NOPTR, $%d\n", &f.text, &data, f.Pool, 4*len(words))
}
