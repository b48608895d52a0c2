package ir

import "slices"

// Hazard is the weight of work that must not run when no lane is active.
const Hazard = 1 << 16

// A Builder appends to a function. It folds constants, simplifies and shares common values as it goes.
type Builder struct {
	*Func
	Block   *Block          // nil where no control reaches
	Weight  int             // grows by one for each vector operation, and by Hazard
	Written map[string]bool // the regions that the kernel stores to

	entry   *Block
	known   map[key][]*Value
	log     []key
	clock   int
	entered int            // the clock on entering Block
	stored  map[string]int // the clock at each region's last store
}

type key struct {
	Attrs
	args [4]*Value
}

// NewBuilder starts in the given block, which dominates all the others.
func NewBuilder(f *Func, entry *Block, written map[string]bool) *Builder {
	b := &Builder{Func: f, Written: written, entry: entry, known: map[key][]*Value{}, stored: map[string]int{}}
	b.Enter(entry)
	return b
}

// Enter makes block the one that is appended to.
func (b *Builder) Enter(block *Block) {
	b.clock++
	b.Block, b.entered = block, b.clock
}

func keyOf(attrs Attrs, args []*Value) key {
	k := key{Attrs: attrs}
	copy(k.args[:], args)
	return k
}

// find returns an equal value that is at hand, or nil.
func (b *Builder) find(attrs Attrs, args ...*Value) *Value {
	for _, v := range b.known[keyOf(attrs, args)] {
		if v.Free || !v.Stores() && v.Block.Dominates(b.Block) {
			return v
		}
	}
	return nil
}

// Emit appends a value as it is, unless an equal one is at hand.
func (b *Builder) Emit(attrs Attrs, args ...*Value) *Value {
	if v := b.find(attrs, args...); v != nil {
		return v
	}
	k, v := keyOf(attrs, args), b.New(b.Block, attrs, slices.Clone(args)...)
	b.known[k] = append(b.known[k], v)
	if v.Op == Const || v.Op == Local || v.Pinned() || (v.Op == Load || v.Op == LoadVector) && len(args) == 1 && v.Epoch == 0 && args[0].Op == Param && args[0].Pinned() {
		v.Free, v.Block = true, b.entry
		return v
	}
	b.log = append(b.log, k)
	b.Block.Values = append(b.Block.Values, v)
	switch {
	case v.Op == Touch || v.Op == Gather || v.Op == Scatter || v.Op == StorePart || v.Op == Div || v.Op == UDiv:
		b.Weight += Hazard
	case v.Class >= Mask:
		b.Weight++
	}
	return v
}

// Mark returns a function that undoes all that has been built since.
func (b *Builder) Mark() (undo func()) {
	block, before, blocks, logged, weight := b.Block, *b.Block, len(b.Blocks), len(b.log), b.Weight
	return func() {
		for _, k := range b.log[logged:] {
			b.known[k] = b.known[k][:len(b.known[k])-1]
		}
		*block = before
		b.Blocks, b.log, b.Weight = b.Blocks[:blocks], b.log[:logged], weight
		b.Block = block
	}
}

// End closes a block. Blocks are laid out in the order in which they end.
func (b *Builder) End(block *Block, succs ...*Block) {
	block.Index, block.Succs = len(b.Blocks), succs
	b.Blocks = append(b.Blocks, block)
	for _, s := range succs {
		s.Preds = append(s.Preds, block)
		if s.Dominator == nil {
			s.Dominator = block
		}
		for !s.Dominator.Dominates(block) {
			s.Dominator = s.Dominator.Dominator
		}
		s.depth = s.Dominator.depth + 1
	}
}

// Branch ends the block on a uniform condition. A way that cannot be taken is nil.
func (b *Builder) Branch(cond *Value) (yes, no *Block) {
	cond = b.Any(cond)
	if cond.Op == Not {
		no, yes = b.Branch(cond.Args[0])
		return yes, no
	}
	if holds, known := b.Decided(cond); known && holds {
		return b.Block, nil
	} else if known {
		return nil, b.Block
	}
	yes, no = &Block{}, &Block{}
	b.Block.Cond = cond
	b.End(b.Block, yes, no)
	return yes, no
}

// Decided returns a flag's value, if it is constant or an earlier branch has settled it.
func (b *Builder) Decided(cond *Value) (holds, known bool) {
	for at := b.Block; at.Dominator != nil; at = at.Dominator {
		if at.Preds[0].Cond == cond {
			return at.Preds[0].Succs[0] == at, true
		}
	}
	return cond.Is(1), cond.Op == Const
}

// Constant returns the value with the same bits in every lane.
func (b *Builder) Constant(class Class, bits uint32) *Value {
	return b.table(class, func(int) uint32 { return bits })
}

// Int returns a scalar constant.
func (b *Builder) Int(n int) *Value { return b.Constant(Int, uint32(n)) }

// Bool returns a constant flag.
func (b *Builder) Bool(holds bool) *Value {
	if holds {
		return b.Constant(Flag, 1)
	}
	return b.Constant(Flag, 0)
}

// Iota returns each lane's number.
func (b *Builder) Iota() *Value { return b.table(Vector, func(i int) uint32 { return uint32(i) }) }

func (b *Builder) table(class Class, lane func(int) uint32) *Value {
	attrs := Attrs{Op: Const, Class: class, Uniform: true}
	for i := range b.Width {
		attrs.Lanes[i] = lane(i)
		attrs.Uniform = attrs.Uniform && attrs.Lanes[i] == attrs.Lanes[0]
	}
	return b.Emit(attrs)
}

// As moves v to another class of register. Only a uniform value can become an Int.
func (b *Builder) As(class Class, v *Value) *Value {
	switch {
	case v.Class == class:
		return v
	case class == Int:
		return b.First(v)
	case v.Op == Const:
		return b.Constant(class, v.Lanes[0])
	case (v.Op == First || v.Op == Any) && v.Args[0].Uniform:
		return v.Args[0]
	case v.Op == Load && v.Size == 4 && (v.Epoch == 0 || v.Epoch == b.epoch(v.Region)):
		attrs := v.Attrs
		attrs.Class = Vector
		return b.Emit(attrs, v.Args...)
	}
	return b.Emit(Attrs{Op: Splat, Class: class, Uniform: true}, v)
}

// First returns lane 0 as a scalar.
func (b *Builder) First(v *Value) *Value {
	switch {
	case v.Class == Int:
		return v
	case v.Op == Const:
		return b.Constant(Int, v.Lanes[0])
	case v.Op == Splat:
		return v.Args[0]
	}
	if start := b.Start(v, nil); start != nil {
		return start
	}
	return b.Emit(Attrs{Op: First, Class: Int, Uniform: true}, v)
}

// lanewise emits an operation on arguments of one class. It is uniform if they all are.
func (b *Builder) lanewise(attrs Attrs, class Class, args ...*Value) *Value {
	attrs.Uniform = true
	args = slices.Clone(args)
	for i, a := range args {
		args[i] = b.As(class, a)
		attrs.Uniform = attrs.Uniform && a.Uniform
	}
	return b.Emit(attrs, args...)
}
