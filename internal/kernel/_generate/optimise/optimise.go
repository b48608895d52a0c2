// Package optimise improves a whole function, and shapes it for its target's instructions.
package optimise

import (
	"math"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// Run applies every pass. The target has so many vector registers, and operand tells where it can take each argument from.
func Run(f *ir.Func, registers int, operand func(user *ir.Value, i int) ir.Operand) {
	prune(f)
	doubled := f.Doubled
	if doubled {
		forward(f)
		prune(f)
		schedule(f, registers/2, false)
		f.Halve()
		prune(f)
	}
	groupGathers(f)
	forward(f)
	prune(f)
	trustIndices(f)
	hoist(f)
	repeatLoads(f)
	prune(f)
	sink(f)
	if !f.AVX512 {
		broadcastEarly(f)
	}
	schedule(f, registers-2, doubled) // constants need some
	fold(f, operand)
}

// prune removes the values that no store or branch needs.
func prune(f *ir.Func) {
	needed := map[*ir.Value]bool{}
	var need func(v *ir.Value)
	need = func(v *ir.Value) {
		if v != nil && !needed[v] {
			needed[v] = true
			for _, a := range v.Args {
				need(a)
			}
		}
	}
	for _, b := range f.Blocks {
		need(b.Cond)
		for _, v := range b.Values {
			if v.Stores() {
				need(v)
			}
		}
	}
	for _, b := range f.Blocks {
		dead := func(v *ir.Value) bool { return !needed[v] }
		b.Phis, b.Values = slices.DeleteFunc(b.Phis, dead), slices.DeleteFunc(b.Values, dead)
	}
}

// forward makes the users of a mere copy use the original.
func forward(f *ir.Func) {
	for changed := true; changed; {
		changed = false
		f.EachUse(func(use **ir.Value, _ *ir.Block) {
			if original := copyOf(*use); original != nil {
				*use, changed = original, true
			}
		})
	}
}

func copyOf(v *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.Rounded, v.Op == ir.Unknown, v.Op == ir.Offset && v.Imm == 0:
		return v.Args[0]
	case v.Op == ir.Phi && !slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return a != v && a != v.Args[0] }):
		return v.Args[0]
	}
	return nil
}

// trustIndices drops the sign extension of indices that are not negative, since a register's high half is zero.
// A sum or product that wraps round is no index.
func trustIndices(f *ir.Func) {
	var natural func(v *ir.Value, assumed map[*ir.Value]bool) bool
	natural = func(v *ir.Value, assumed map[*ir.Value]bool) bool {
		if assumed[v] || ir.Greatest(v) <= math.MaxInt32 {
			return true
		}
		assumed[v] = true
		return (v.Op == ir.Phi || v.Op == ir.Add || v.Op == ir.Mul || v.Op == ir.Shl) &&
			!slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return !natural(a, assumed) })
	}
	f.EachUse(func(use **ir.Value, _ *ir.Block) {
		if v := *use; v.Op == ir.Scale && v.Args[0].Class == ir.Int && natural(v.Args[0], map[*ir.Value]bool{}) {
			if v.Size = 8; v.Imm == 1 {
				*use = v.Args[0]
			}
		}
	})
}
