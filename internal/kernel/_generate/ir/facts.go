package ir

import (
	"math"
	"slices"
)

// Greatest returns a bound on v, read as unsigned.
func Greatest(v *Value) uint32 {
	switch {
	case v.Op == Const:
		return slices.Max(v.Lanes[:])
	case v.Op == And || v.Op == UMin:
		return min(Greatest(v.Args[0]), Greatest(v.Args[1]))
	case v.Op == Shr && len(v.Args) == 1:
		return Greatest(v.Args[0]) >> v.Imm
	case v.Op == Count:
		return MaxWidth
	case v.Op == Load && v.Size < 4:
		return 1<<(8*v.Size) - 1
	}
	return math.MaxUint32
}

// search reports whether found holds for v or for something that it is computed from, short of a load.
func search(v *Value, found func(*Value) bool, seen map[*Value]bool) bool {
	if seen[v] || v.Loads() {
		return false
	}
	seen[v] = true
	return found(v) || slices.ContainsFunc(v.Args, func(a *Value) bool { return search(a, found, seen) })
}

// bounding reports whether a mask may be what keeps an access inside its slice:
// it comes from the lanes' numbers or from a uniform condition, and not just from what they loaded.
func bounding(mask *Value) bool {
	return search(mask, func(v *Value) bool {
		return v.Op == Const && !v.Uniform || v.Class == Mask && v.Op != Const && (v.Uniform || v.Op == Phi)
	}, map[*Value]bool{})
}

// Within returns a uniform index into an array of some length. Where it may be run for no lane, and the source
// has not yet shown it to be in range, it is limited, which is cheaper than a jump.
func (b *Builder) Within(i *Value, length int, mask *Value) *Value {
	if Greatest(i) < uint32(length) {
		return i
	}
	i = b.As(Int, i)
	proof := Attrs{Op: InRange, Imm: length}
	if active, known := b.Decided(b.Any(mask)); active && known {
		b.Emit(proof, i)
	} else if b.find(proof, i) == nil {
		return b.Op(UMin, i, b.Int(length-1))
	}
	return i
}
