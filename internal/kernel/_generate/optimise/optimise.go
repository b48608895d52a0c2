// Package optimise improves a whole function, and shapes it for its target's instructions.
package optimise

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// Run applies every pass. operand tells where the target can take each argument from.
func Run(f *ir.Func, operand func(user *ir.Value, i int) ir.Operand) {
	prune(f)
	groupGathers(f)
	forward(f)
	prune(f)
	hoist(f)
	sink(f)
	prune(f)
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

// loops returns the header of each block's innermost loop.
func loops(f *ir.Func) map[*ir.Block]*ir.Block {
	headers := map[*ir.Block]*ir.Block{}
	for _, header := range f.Blocks {
		if header.Latch != nil {
			for _, b := range f.Blocks[header.Index : header.Latch.Index+1] {
				headers[b] = header
			}
		}
	}
	return headers
}

// hoist moves work that is the same in every turn out of loops.
func hoist(f *ir.Func) {
	for _, header := range slices.Backward(f.Blocks) {
		if header.Latch == nil {
			continue
		}
		before, mayHaveLeft := header.Preds[0], false
		inside := func(v *ir.Value) bool { return header.Holds(v.Block) }
		for _, b := range f.Blocks[header.Index : header.Latch.Index+1] {
			everyTurn := b.Dominates(header.Latch)
			b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool {
				certain := everyTurn && !mayHaveLeft
				switch {
				case v.Stores(), v.Class == ir.Flag && v.Op != ir.Load, slices.ContainsFunc(v.Args, inside),
					v.Loads() && !(certain && (v.Epoch == 0 || header.LaneLoop && v.Op == ir.Load)),
					(v.Op == ir.Div || v.Op == ir.UDiv) && !certain,
					!everyTurn && !header.LaneLoop:
					return false
				}
				v.Block, before.Values = before, append(before.Values, v)
				return true
			})
			mayHaveLeft = mayHaveLeft || slices.ContainsFunc(b.Succs, func(s *ir.Block) bool { return !header.Holds(s) })
		}
	}
}

// sink repeats each uniform load of unchanging memory where it is used, which is cheaper than a spill.
func sink(f *ir.Func) {
	loop := loops(f)
	for _, b := range f.Blocks {
		var values []*ir.Value
		copies := map[*ir.Value]*ir.Value{}
		var bring func(args []*ir.Value)
		bring = func(args []*ir.Value) {
			for i, a := range args {
				if a.Op != ir.Load || a.Epoch != 0 || a.Free || loop[a.Block] != loop[b] {
					continue
				}
				if copies[a] == nil || f.AVX512 && a.Class == ir.Vector { // which becomes a broadcast operand
					copies[a] = f.New(b, a.Attrs, slices.Clone(a.Args)...)
					bring(copies[a].Args)
					values = append(values, copies[a])
				}
				args[i] = copies[a]
			}
		}
		for _, v := range b.Values {
			if v.Op != ir.Load || v.Epoch != 0 {
				bring(v.Args)
			}
			values = append(values, v)
		}
		b.Values = values
	}
}
