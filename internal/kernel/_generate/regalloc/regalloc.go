// Package regalloc gives each value a register where it is needed. It walks the blocks in order,
// and when registers run out it evicts the value whose next use is furthest off.
package regalloc

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// A File is a set of like registers.
type File uint8

// The files. Masks live in vector registers, except on AVX-512.
const (
	General File = iota
	Vectors
	Masks
)

// A Machine describes a target's registers and instructions.
type Machine interface {
	// Registers returns those of a file that may be given out, and one more for moves and back ends.
	Registers(File) (free []int, scratch int)
	// Frame returns the register that points at the spill area.
	Frame() int
	// Operand tells where user can take argument i from.
	Operand(user *ir.Value, i int) ir.Operand
	// WritesEarly reports whether v's result must not share a register with an argument.
	WritesEarly(v *ir.Value) bool
}

// A Kind is a kind of place.
type Kind uint8

// The kinds. A free value that is in no register is at Home.
const (
	Home Kind = iota
	Register
	Slot
)

// A Place is where a value is.
type Place struct {
	Kind Kind
	File File
	N    int // a register's number, or a slot's offset in the spill area
}

// A Step computes a value, or moves it.
type Step struct {
	Value    *ir.Value
	Move     bool
	To, From Place
	Args     map[*ir.Value]Place
}

// A Program is a function with its registers.
type Program struct {
	Steps     [][]Step            // by block; a branch's last step is its condition
	Pinned    map[*ir.Value]Place // the pointer parameters
	FrameSize int
}

// ScratchSize is the number of bytes at the start of the spill area that hold no value.
const ScratchSize = 64

// A state says what is in the registers, and what has been spilled.
type state struct {
	regs  map[*ir.Value]Place
	saved map[*ir.Value]bool
}

func (s state) clone() state { return state{maps.Clone(s.regs), maps.Clone(s.saved)} }

type allocator struct {
	Program
	Machine
	*liveness
	state
	f           *ir.Func
	files       [3][]int
	slots       slots
	entry, exit map[*ir.Block]state
	latches     map[*ir.Block]state // by header: the state at its latch in the previous pass
	last        map[*ir.Value]Place // where each value was last held
	phiOf       map[*ir.Value]*ir.Value
	block       *ir.Block
	position    int
}

// Allocate runs a few passes, since what a loop should hold at its start is known only at its end.
func Allocate(f *ir.Func, m Machine) Program {
	a := &allocator{Machine: m, f: f, liveness: analyse(f, m), phiOf: map[*ir.Value]*ir.Value{}}
	a.Pinned = map[*ir.Value]Place{}
	for file := range a.files {
		a.files[file], _ = m.Registers(File(file))
	}
	for _, p := range f.Params {
		if p.Value.Pinned() {
			n := len(a.files[General]) - 1
			a.Pinned[p.Value], a.files[General] = Place{Register, General, a.files[General][n]}, a.files[General][:n]
		}
	}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for _, arg := range phi.Args {
				if other := a.phiOf[arg]; other == nil || other.Block.Latch == nil || phi.Block.Holds(arg.Block) {
					a.phiOf[arg] = phi // a loop's phi counts for most
				}
			}
		}
	}
	for range 3 {
		a.pass()
	}
	a.FrameSize = a.slots.size
	return a.Program
}

func (a *allocator) pass() {
	a.Steps, a.slots = make([][]Step, len(a.f.Blocks)), newSlots()
	a.entry, a.exit, a.last = map[*ir.Block]state{}, map[*ir.Block]state{}, map[*ir.Value]Place{}
	for _, b := range a.f.Blocks {
		a.block, a.position = b, 0
		a.enter(b)
		a.entry[b] = a.clone()
		for i, v := range b.Values {
			a.position = i
			a.compute(v)
		}
		if a.position = len(b.Values); b.Cond != nil {
			a.compute(branch(b))
		}
		a.exit[b] = a.state
	}
	a.latches = map[*ir.Block]state{}
	for _, b := range a.f.Blocks {
		if len(b.Succs) == 1 {
			a.connect(b, b.Succs[0])
		}
		if b.Latch != nil {
			a.latches[b] = a.exit[b.Latch]
		}
	}
}

// branch returns the value that stands for a block's test.
func branch(b *ir.Block) *ir.Value { return &ir.Value{Args: []*ir.Value{b.Cond}} }

func (a *allocator) fileOf(v *ir.Value) File {
	switch {
	case v.Class == ir.Mask && a.f.AVX512:
		return Masks
	case v.Class >= ir.Mask:
		return Vectors
	}
	return General
}

func (a *allocator) emit(s Step) { a.Steps[a.block.Index] = append(a.Steps[a.block.Index], s) }

// place returns where v is best found in s.
func (a *allocator) place(s state, v *ir.Value) Place {
	switch p, held := s.regs[v]; {
	case held:
		return p
	case v.Op == ir.Scratch:
		return Place{Register, General, a.Frame()}
	case v.Pinned():
		return a.Pinned[v]
	case v.Free:
		return Place{File: a.fileOf(v)}
	}
	return a.slot(v)
}

func (a *allocator) slot(v *ir.Value) Place {
	size := 8
	if a.fileOf(v) == Vectors {
		size = 4 * a.f.Width
	}
	return Place{Slot, a.fileOf(v), a.slots.offset(v, size, a.spans[v])}
}

func (a *allocator) distance(v *ir.Value) int { return a.next(a.block, a.position, v) }

// compute brings v's arguments to hand and finds its result a register.
func (a *allocator) compute(v *ir.Value) {
	var args []*ir.Value
	kinds := map[*ir.Value]ir.Operand{}
	eachLeaf(v, a, func(arg *ir.Value, kind ir.Operand) {
		if _, twice := kinds[arg]; twice {
			kind = ir.InRegister
		} else {
			args = append(args, arg)
		}
		kinds[arg] = kind
	})
	step := Step{Value: v, Args: map[*ir.Value]Place{}}
	memory := a.memoryOperand(v, args, kinds)
	var fetched []*ir.Value
	for _, arg := range args {
		if _, held := a.regs[arg]; kinds[arg] == ir.InMemory {
			a.save(arg)
		} else if !held && arg != memory {
			from := a.place(a.state, arg)
			a.emit(Step{Value: arg, Move: true, From: from, To: a.take(arg, args, nil)})
			fetched = append(fetched, arg)
		}
	}
	v.Leaves(func(user *ir.Value, i int) {
		if arg := user.Args[i]; kinds[arg] == ir.InMemory {
			step.Args[arg] = a.place(state{}, arg)
		} else {
			step.Args[arg] = a.place(a.state, arg)
		}
	})
	a.position++
	if v.Class != ir.Void && a.WritesEarly(v) {
		step.To = a.take(v, args, nil)
	}
	var freed []Place
	for _, arg := range slices.Backward(args) {
		// What was fetched for this use alone can be overwritten, which saves a copy.
		spent := a.distance(arg) == never || slices.Contains(fetched, arg) && a.distance(arg) > soon && !a.roomy(arg)
		if p, held := a.regs[arg]; held && spent {
			delete(a.regs, arg)
			freed = append(freed, p)
		}
	}
	if v.Class != ir.Void && !a.WritesEarly(v) {
		step.To = a.take(v, nil, append(a.phiPlaces(v), freed...))
	}
	a.emit(step)
}

// soon is a distance within which a value is worth keeping in its register.
const soon = 24

// memoryOperand chooses the argument, if any, to use straight from memory.
func (a *allocator) memoryOperand(v *ir.Value, args []*ir.Value, kinds map[*ir.Value]ir.Operand) (choice *ir.Value) {
	if v.ReadsFolded() {
		return nil
	}
	furthest := 0
	for _, arg := range args {
		next := a.next(a.block, a.position+1, arg)
		if _, held := a.regs[arg]; !held && kinds[arg] == ir.InEither && next >= furthest && (next >= loopExit || !a.roomy(arg)) {
			choice, furthest = arg, next
		}
	}
	return choice
}

// roomy reports whether so many of v's registers are spare that it may as well have one.
func (a *allocator) roomy(v *ir.Value) bool {
	file := a.fileOf(v)
	return len(a.spare(file)) > len(a.files[file])/3
}

func (a *allocator) spare(file File) []Place {
	var used uint64
	for _, p := range a.regs {
		if p.File == file {
			used |= 1 << p.N
		}
	}
	var spare []Place
	for _, n := range a.files[file] {
		if used>>n&1 == 0 {
			spare = append(spare, Place{Register, file, n})
		}
	}
	return spare
}

// phiPlaces returns the registers in which v would need no move on its way into a phi.
func (a *allocator) phiPlaces(v *ir.Value) []Place {
	phi := a.phiOf[v]
	if phi == nil {
		return nil
	}
	places := []Place{a.last[phi]}
	for _, other := range phi.Args {
		places = append(places, a.last[other])
	}
	return places
}

// take gives v a register, a wished one if it can, and evicts none of keep.
func (a *allocator) take(v *ir.Value, keep []*ir.Value, wishes []Place) Place {
	file := a.fileOf(v)
	if len(a.spare(file)) == 0 {
		victim := a.furthest(file, keep)
		a.save(victim)
		delete(a.regs, victim)
	}
	spare := a.spare(file)
	p := spare[0]
	wishes = append(wishes, a.last[v])
	if i := slices.IndexFunc(wishes, func(w Place) bool { return slices.Contains(spare, w) }); i >= 0 {
		p = wishes[i]
	}
	a.regs[v], a.last[v] = p, p
	return p
}

// furthest returns the held value that is least missed: one that needs no store counts as further off.
func (a *allocator) furthest(file File, keep []*ir.Value) (victim *ir.Value) {
	best := -1
	for _, v := range sorted(a.regs) {
		score := a.distance(v)
		if v.Free || a.saved[v] {
			score = 2*score + 4
		}
		if a.regs[v].File == file && score > best && !slices.Contains(keep, v) {
			victim, best = v, score
		}
	}
	return victim
}

func (a *allocator) save(v *ir.Value) {
	if !v.Free && !a.saved[v] && a.distance(v) != never {
		a.emit(Step{Value: v, Move: true, From: a.regs[v], To: a.slot(v)})
		a.saved[v] = true
	}
}

// sorted returns a map's values in a repeatable order.
func sorted[T any](m map[*ir.Value]T) []*ir.Value {
	return slices.SortedFunc(maps.Keys(m), func(a, b *ir.Value) int { return cmp.Compare(a.ID, b.ID) })
}
