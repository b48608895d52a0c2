package ir

import "slices"

// stretch is how many operations of one half run before the other has its turn.
const stretch = 5

// A halver rewrites a function on vectors of half the width.
type halver struct {
	*Builder
	halves map[*Value][2]*Value // a scalar is both its own halves
}

// Halve makes each vector of a doubled function into two of the target's. They share scalar work and branches,
// and one can run while the other waits.
func (f *Func) Halve() {
	f.Width, f.Doubled = f.Width/2, false
	h := halver{NewBuilder(f, f.Blocks[0], nil), map[*Value][2]*Value{}}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			if h.halves[phi] = [2]*Value{phi, phi}; !phi.Uniform {
				h.halves[phi] = [2]*Value{phi, f.New(b, phi.Attrs)}
			}
		}
		values := b.Values
		b.Values = nil
		h.Enter(b)
		var pending []*Value // whose second halves are still to come
		flush := func() {
			for _, v := range pending {
				h.halves[v] = [2]*Value{h.of(v, 0), h.half(v, 1)}
			}
			pending = nil
		}
		for _, v := range values {
			if v.Class >= Mask && v.Op != Swap || v.Uniform && !slices.ContainsFunc(v.Args, func(a *Value) bool { return a.Class >= Mask }) {
				h.halves[v], pending = [2]*Value{h.half(v, 0)}, append(pending, v)
			} else {
				flush()
				h.whole(v)
			}
			if len(pending) >= stretch {
				flush()
			}
		}
		if flush(); b.Cond != nil {
			b.Cond = h.of(b.Cond, 0)
		}
	}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			if second := h.of(phi, 1); second != phi {
				second.Args, b.Phis = h.args(phi, 1), append(b.Phis, second)
			}
			phi.Args = h.args(phi, 0)
		}
	}
}

func (h halver) of(v *Value, half int) *Value {
	switch {
	case v.Op == Const:
		return h.table(v.Class, func(i int) uint32 { return v.Lanes[half*h.Width+i] })
	case v.Op == LoadVector && v.Free:
		return h.half(v, half)
	case v.Free:
		return v
	}
	return h.halves[v][half]
}

func (h halver) args(v *Value, half int) []*Value {
	var args []*Value
	for _, a := range v.Args {
		args = append(args, h.of(a, half))
	}
	return args
}

// half emits one half of a value whose lanes depend on no later lanes.
func (h halver) half(v *Value, half int) *Value {
	attrs, args := v.Attrs, h.args(v, half)
	switch v.Op {
	case Param:
		if half == 1 {
			return h.of(v, 0)
		}
	case LoadVector, StoreVector:
		attrs.Imm += half * 4 * h.Width
		if v.Op == StoreVector && v.Args[1].Op == Compress && half == 1 {
			attrs.Imm, args[0] = v.Imm, h.after(v, v.Args[1].Args[1])
		}
	case LoadPart:
		owner := v.Part * 4 / h.Width
		if attrs.Part %= h.Width / 4; half != owner {
			return args[len(args)-1] // which means nothing until the half's first part has been loaded
		} else if attrs.Part == 0 {
			args = args[:1]
		}
	case Compress:
		return h.pack(Compress, args[0], args[1])
	case Expand:
		from := v.Args[0]
		switch {
		case half == 0:
		case from.Op == Const: // the lanes' numbers
			return h.Op(Add, h.Rank(args[1]), h.Count(h.of(v.Args[1], 0)))
		default:
			args[0] = h.Emit(from.Attrs, h.after(from, v.Args[1]))
		}
		return h.pack(Expand, args[0], args[1])
	}
	return h.Emit(attrs, args...)
}

// after returns the address of an access, moved past the active lanes of a mask's first half.
func (h halver) after(access, mask *Value) *Value {
	return h.element(h.of(access.Args[0], 0), h.Count(h.of(mask, 0)), 4)
}

// whole emits a store, or an operation across lanes.
func (h halver) whole(v *Value) {
	attrs, low, high := v.Attrs, h.args(v, 0), h.args(v, 1)
	var result *Value
	switch v.Op {
	case StoreVector:
		h.half(v, 0)
		h.half(v, 1)
	case StorePart:
		attrs.Part %= h.Width / 4
		h.Emit(attrs, h.args(v, v.Part*4/h.Width)...)
	case Swap:
		if h.halves[v] = [2]*Value{high[0], low[0]}; v.Imm < h.Width {
			h.halves[v] = [2]*Value{h.half(v, 0), h.half(v, 1)}
		}
		return
	case Any:
		result = h.Any(h.Logic(Or, low[0], high[0]))
	case All:
		result = h.All(h.Logic(And, low[0], high[0]))
	case Bits:
		result = h.Op(Or, h.bits(low[0]), h.Op(Shl, h.bits(high[0]), h.Int(h.Width)))
	case Count:
		result = h.Op(Add, h.Count(low[0]), h.Count(high[0]))
	case Lane:
		result = h.lane(v.Class, h.of(v.Args[0], v.Imm/h.Width), v.Imm%h.Width)
	default:
		result = h.Emit(attrs, low...)
	}
	h.halves[v] = [2]*Value{result, result}
}
