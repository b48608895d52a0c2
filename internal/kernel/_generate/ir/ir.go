// Package ir is the generator's intermediate form: values that are assigned once, in basic blocks.
// A value is 32 untyped bits for each lane; its operation says how to read them.
package ir

import "slices"

// MaxWidth is the most lanes that a vector has.
const MaxWidth = 16

// A Target says what an instruction set can do.
type Target struct {
	Width         int    // lanes in a vector
	Doubled       bool   // for now, each vector stands for two of half the width
	AVX512        bool   // mask registers, masked operations, broadcast operands, compress and scatter
	X86           bool   // operands in memory, indexed addresses and gathers
	LacksCompares []Cond // these are made as the opposite condition, negated
}

// An Operand says where an instruction can take an argument from.
type Operand uint8

// The kinds of operand. An instruction has at most one in memory.
const (
	InRegister Operand = iota
	InEither
	InMemory
	Immediate
)

// A Class is the kind of register that holds a value.
type Class uint8

// The classes. Where two meet, the value takes the later one.
const (
	Void    Class = iota
	Flag          // 0 or 1 in a general register
	Int           // the low half of a general register
	Pointer       // a whole general register
	Mask          // a bool for each lane
	Vector
)

// An Op is an operation. The comments give the arguments.
type Op uint8

// The operations.
const (
	Const   Op = iota
	Param      // number Imm
	Phi        // one for each predecessor
	Scratch    // the address of 64 spare bytes

	Add
	Sub
	Mul
	And
	Or
	Xor
	AndNot // a &^ b
	Shl    // a, count; or a alone, by Imm
	Shr
	Sar
	Min
	Max
	UMin
	UMax
	Div
	UDiv
	Dot16

	FAdd
	FSub
	FMul
	FDiv
	FMin
	FMax
	FMA  // a×b + c
	FMS  // a×b − c
	FNMA // c − a×b
	Sqrt
	Rcp
	Rsqrt // to 11 bits
	Floor
	Round
	Trunc
	ToFloat

	Not
	Compare // a Cond b
	Select  // condition, yes, no
	Any     // mask
	All     // mask
	Bits    // mask: one bit for each lane
	Count   // bits: how many are set
	Splat   // Int to Vector, or Flag to Mask
	First   // vector: lane 0
	Lane    // vector: lane Imm, zero-extended

	Swap      // vector: lanes Imm apart change places
	ZipLow    // a, b: in each 16 bytes, the low elements of Size bytes, alternately
	ZipHigh   // the same for the high elements
	Evens     // a, b: in each 16 bytes, lanes 0 and 2 of a, then of b
	Odds      // the same for lanes 1 and 3
	Join      // vector, part: the first 16 bytes of part replace the 16 at Part
	Compress  // vector, mask
	Expand    // vector, mask
	Shuffling // bits: the argument of Permute that compresses, or expands if Imm is 1
	Permute   // vector, shuffling

	Scale   // index × Imm, in 64 bits; an Int is signed unless Size is 8
	Offset  // pointer + Imm
	Element // pointer + index × Imm, which is 1, 2, 4 or 8

	// These have an address, Args[0] + Imm.
	Load        // Size bytes, to every lane if the class is Vector
	LoadVector  // address [, mask]
	LoadPart    // address [, vector]: Size bytes go to Part
	Gather      // address, indices [, mask], with Stride
	Store       // address, value of Size bytes
	StoreVector // address, vector [, mask]
	StorePart   // address, vector: the 16 bytes at Part
	Scatter     // address, indices, vector [, mask], with Stride
	Prefetch

	// These never reach a back end.
	Rounded // a product that may not be fused
	Spread  // pointer, indices: an address for each lane, with Stride
	Local   // the address of variable Imm
	Touch   // pointer: the source has shown it to be valid
	InRange // index: the source has shown it to be below Imm
	Unknown
)

// A Cond is a comparison. Each stands beside its opposite.
type Cond uint8

// The comparisons: signed, unsigned, then float.
const (
	Eq Cond = iota
	Ne
	Lt
	Ge
	Gt
	Le
	ULt
	UGe
	UGt
	ULe
	FEq
	FNe
	FLt
	FNotLt
	FGt
	FNotGt
	FLe
	FNotLe
	FGe
	FNotGe
)

// Opposite returns the condition that holds where c does not.
func (c Cond) Opposite() Cond { return c ^ 1 }

// Mirror returns the condition for the arguments in the other order.
func (c Cond) Mirror() Cond {
	return [...]Cond{Eq, Ne, Gt, Le, Lt, Ge, UGt, ULe, ULt, UGe, FEq, FNe, FGt, FNotGt, FLt, FNotLt, FGe, FNotGe, FLe, FNotLe}[c]
}

// Attrs is all that tells apart two values with the same arguments.
type Attrs struct {
	Op      Op
	Class   Class
	Uniform bool // every lane is the same
	Cond    Cond
	Imm     int
	Size    int // bytes; for Spread and Gather, those known to exist at each lane's address
	Part    int // in units of Size, or of 16 bytes for Join
	Stride  int
	Region  string // the memory that a pointer or an access reaches; empty if it could be any
	Epoch   int    // differs between loads that a store may divide; 0 if the kernel never writes Region
	Lanes   [MaxWidth]uint32
}

// A Value is an operation and its result.
type Value struct {
	Attrs
	ID     int
	Args   []*Value
	Block  *Block
	Free   bool // in no block's list: it can be had anywhere by one instruction
	Folded bool // in no block's list: it is part of its one user's instruction
}

// Is reports whether v is the constant with these bits in every lane.
func (v *Value) Is(bits uint32) bool { return v.Op == Const && v.Uniform && v.Lanes[0] == bits }

// Constant returns the value of a uniform constant.
func (v *Value) Constant() (n int, ok bool) {
	return int(int32(v.Lanes[0])), v.Op == Const && v.Uniform
}

// Loads reports whether v reads memory.
func (v *Value) Loads() bool { return Load <= v.Op && v.Op <= Gather }

// Stores reports whether v is kept for its effect.
func (v *Value) Stores() bool { return Store <= v.Op && v.Op <= Prefetch }

// pinnedParams is the number of leading parameters that keep a register if they are pointers.
const pinnedParams = 4

// Pinned reports whether v has a register to itself for the whole function.
func (v *Value) Pinned() bool {
	return v.Op == Scratch || v.Op == Param && v.Class == Pointer && v.Imm < pinnedParams
}

// Commutes reports whether v's two arguments may change places.
func (v *Value) Commutes() bool {
	switch v.Op {
	case Add, Mul, And, Or, Xor, Min, Max, UMin, UMax, Dot16, FAdd, FMul:
		return true
	}
	return false
}

// Leaves visits the arguments of v, and in place of those that are folded, theirs.
func (v *Value) Leaves(visit func(user *Value, i int)) {
	for i, a := range v.Args {
		if a.Folded {
			a.Leaves(visit)
		} else {
			visit(v, i)
		}
	}
}

// ReadsFolded reports whether a load is folded into v, which then has no room for another memory operand.
func (v *Value) ReadsFolded() bool {
	return slices.ContainsFunc(v.Args, func(a *Value) bool { return a.Folded && (a.Loads() || a.ReadsFolded()) })
}

// A Block runs its values, then goes to Succs[0] if Cond is nil or true, and otherwise to Succs[1].
// With no successors it returns. The successors of a branch have no other predecessor.
type Block struct {
	Index        int // in Func.Blocks
	Phis, Values []*Value
	Cond         *Value
	Preds, Succs []*Block
	Dominator    *Block
	Latch        *Block // of a loop's header: the loop is the blocks from here to there
	LaneLoop     bool
	depth        int
}

// Dominates reports whether every way to other passes through b.
func (b *Block) Dominates(other *Block) bool {
	for other.depth > b.depth {
		other = other.Dominator
	}
	return other == b
}

// Holds reports whether b heads a loop that other is in.
func (b *Block) Holds(other *Block) bool {
	return b.Latch != nil && b.Index <= other.Index && other.Index <= b.Latch.Index
}

// A Func is one kernel for one target.
type Func struct {
	Target
	Name    string
	Params  []Parameter
	ArgSize int
	Blocks  []*Block // each after its predecessors, but for a loop's latch
	values  int
}

// A Parameter is an argument in the caller's frame.
type Parameter struct {
	Name   string
	Offset int
	Value  *Value
}

// New returns a value that no block lists yet.
func (f *Func) New(block *Block, attrs Attrs, args ...*Value) *Value {
	f.values++
	return &Value{Attrs: attrs, ID: f.values, Args: args, Block: block}
}

// EachUse visits every place that refers to a value, with the block in which it is needed.
func (f *Func) EachUse(visit func(use **Value, in *Block)) {
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for i := range phi.Args {
				visit(&phi.Args[i], b.Preds[i])
			}
		}
		for _, v := range b.Values {
			for i := range v.Args {
				visit(&v.Args[i], b)
			}
		}
		if b.Cond != nil {
			visit(&b.Cond, b)
		}
	}
}
