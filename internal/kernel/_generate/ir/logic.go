package ir

import (
	"math"
	"slices"
)

// Compare returns a Flag if it can be had from general registers, and otherwise a Mask.
func (b *Builder) Compare(cond Cond, x, y *Value) *Value {
	if x.Op == Const && y.Op != Const {
		return b.Compare(cond.Mirror(), y, x)
	}
	if cond >= FEq || !x.Uniform || !y.Uniform {
		if n, ok := y.Constant(); ok && (cond == Ge && n > math.MinInt32 || cond == Le && n < math.MaxInt32) {
			if cond == Ge {
				return b.Compare(Gt, x, b.Int(n-1))
			}
			return b.Compare(Lt, x, b.Int(n+1))
		}
		if slices.Contains(b.LacksCompares, cond) {
			return b.Not(b.Compare(cond.Opposite(), x, y))
		}
		return b.lanewise(Attrs{Op: Compare, Class: Mask, Cond: cond}, Vector, x, y)
	}
	if x.Op == Const {
		u, v := x.Lanes[0], y.Lanes[0]
		holds := [...]bool{u == v, int32(u) < int32(v), int32(u) > int32(v), u < v, u > v}[cond/2]
		return b.Bool(holds == (cond%2 == 0))
	}
	return b.lanewise(Attrs{Op: Compare, Class: Flag, Cond: cond}, scalarOf(x), x, y)
}

func scalarOf(v *Value) Class {
	if v.Class == Pointer {
		return Pointer
	}
	return Int
}

// Not negates a bool.
func (b *Builder) Not(x *Value) *Value {
	switch {
	case x.Op == Const:
		return b.Bool(x.Is(0))
	case x.Op == Not:
		return x.Args[0]
	case x.Op == Compare && (x.Class == Flag || !slices.Contains(b.LacksCompares, x.Cond.Opposite())):
		attrs := x.Attrs
		attrs.Cond = x.Cond.Opposite()
		return b.Emit(attrs, x.Args...)
	}
	return b.lanewise(Attrs{Op: Not, Class: x.Class}, x.Class, x)
}

// Logic applies And, Or or Xor to bools.
func (b *Builder) Logic(op Op, x, y *Value) *Value {
	if x.Op == Const || op == And && x.Op == Not && y.Op != Const {
		x, y = y, x
	}
	switch {
	case op == And && y.Is(1), op != And && y.Is(0), op != Xor && x == y:
		return x
	case op == Xor && y.Is(1):
		return b.Not(x)
	case y.Op == Const:
		return y
	case op == And && y.Op == And && slices.Contains(y.Args, x):
		return y
	case op == And && x.Op == And && slices.Contains(x.Args, y):
		return x
	case op != Xor && x.Op == Not && y.Op == Not:
		return b.Not(b.Logic(And+Or-op, x.Args[0], y.Args[0]))
	case op == And && y.Op == Not:
		op, y = AndNot, y.Args[0]
	}
	class := max(x.Class, y.Class)
	return b.lanewise(Attrs{Op: op, Class: class}, class, x, y)
}

// Select returns yes in the lanes where cond holds, and no in the others.
func (b *Builder) Select(cond, yes, no *Value) *Value {
	switch {
	case cond.Is(1), yes == no:
		return yes
	case cond.Is(0):
		return no
	case cond.Op == Not:
		return b.Select(cond.Args[0], no, yes)
	case yes.Class == Flag || yes.Class == Mask:
		switch {
		case yes.Is(1):
			return b.Logic(Or, cond, no)
		case no.Is(1):
			return b.Logic(Or, b.Not(cond), yes)
		}
		return b.Logic(Or, b.Logic(And, cond, yes), b.Logic(And, b.Not(cond), no))
	case cond.Class == Flag && yes.Class != Vector && no.Class != Vector:
		return b.Emit(Attrs{Op: Select, Class: yes.Class, Uniform: true}, cond, yes, no)
	}
	if yes.Is(0) && !b.AVX512 {
		return b.Emit(Attrs{Op: AndNot, Class: Vector, Uniform: cond.Uniform && no.Uniform}, b.As(Vector, no), b.As(Mask, cond))
	}
	attrs := Attrs{Op: Select, Class: Vector, Uniform: cond.Uniform && yes.Uniform && no.Uniform}
	return b.Emit(attrs, b.As(Mask, cond), b.As(Vector, yes), b.As(Vector, no))
}

// Any returns a Flag for whether x holds in some lane.
func (b *Builder) Any(x *Value) *Value { return b.across(Any, All, x) }

// All returns a Flag for whether x holds in every lane.
func (b *Builder) All(x *Value) *Value { return b.across(All, Any, x) }

func (b *Builder) across(op, dual Op, x *Value) *Value {
	switch {
	case x.Class == Flag:
		return x
	case x.Op == Const:
		return b.Bool(x.Is(1))
	case x.Op == Splat:
		return x.Args[0]
	case x.Op == Not:
		return b.Not(b.across(dual, op, x.Args[0]))
	}
	return b.Emit(Attrs{Op: op, Class: Flag, Uniform: true}, x)
}

func (b *Builder) bits(mask *Value) *Value {
	if mask.Op == Not {
		return b.Op(Xor, b.bits(mask.Args[0]), b.Int(1<<b.Width-1))
	}
	return b.Emit(Attrs{Op: Bits, Class: Int, Uniform: true}, b.As(Mask, mask))
}

// Count returns how many lanes are active.
func (b *Builder) Count(mask *Value) *Value {
	if mask.Is(1) {
		return b.Int(b.Width)
	}
	if mask = b.As(Mask, mask); !b.Doubled {
		mask = b.bits(mask)
	}
	return b.Emit(Attrs{Op: Count, Class: Int, Uniform: true}, mask)
}

// Rank returns, in each active lane, the number of active lanes before it.
func (b *Builder) Rank(mask *Value) *Value { return b.pack(Expand, b.Iota(), mask) }

// pack applies Compress or Expand, which leave any bits in the lanes that they do not fill.
func (b *Builder) pack(op Op, v, mask *Value) *Value {
	switch {
	case mask.Is(1) || v.Uniform:
		return v
	case b.AVX512 || b.Doubled:
		return b.Emit(Attrs{Op: op, Class: Vector}, v, b.As(Mask, mask))
	}
	shuffling := b.Emit(Attrs{Op: Shuffling, Class: Vector, Imm: int(op - Compress)}, b.bits(mask))
	if v == b.Iota() && b.X86 { // where a shuffling holds the numbers of lanes, not of bytes
		return shuffling
	}
	return b.Emit(Attrs{Op: Permute, Class: Vector}, v, shuffling)
}
