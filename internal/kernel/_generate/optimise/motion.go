package optimise

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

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
				steady := v.Epoch == 0 || header.LaneLoop && v.Op == ir.Load // of a load: no turn changes what it reads
				switch {
				case v.Stores(), v.Class == ir.Flag && v.Op != ir.Load, slices.ContainsFunc(v.Args, inside),
					v.Loads() && (!certain || !steady),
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

// repeatLoads repeats each uniform load of unchanging memory where it is used, which is cheaper than a spill.
func repeatLoads(f *ir.Func) {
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

// sink moves work into the branch that needs it, and loads down to their users.
func sink(f *ir.Func) {
	loop := loops(f)
	needed := map[*ir.Value]*ir.Block{} // the last block that dominates all the uses
	need := func(v *ir.Value, in *ir.Block) {
		for needed[v] != nil && !in.Dominates(needed[v]) {
			in = in.Dominator
		}
		needed[v] = in
	}
	for _, b := range f.Blocks {
		need(b.Cond, b)
		for _, phi := range b.Phis {
			for i, a := range phi.Args {
				need(a, b.Preds[i])
			}
		}
	}
	for _, b := range slices.Backward(f.Blocks) {
		for i := len(b.Values) - 1; i >= 0; i-- {
			v := b.Values[i]
			for to := needed[v]; to != nil && to != b; to = to.Dominator {
				worthwhile := v.Loads() && onDemand(v) || v.Class == ir.Pointer && v.Op != ir.Lane || v.Op == ir.Splat || skipped(f, b, to)
				if loop[to] == loop[b] && len(to.Values) > 0 && worthwhile && !overwritten(f, v, b.Values[i:], to) {
					b.Values, to.Values, v.Block = slices.Delete(b.Values, i, i+1), slices.Insert(to.Values, 0, v), to
					break
				}
			}
			for _, a := range v.Args {
				need(a, v.Block)
			}
		}
	}
}

// skipped reports whether some way on from one block goes past a later one.
func skipped(f *ir.Func, from, to *ir.Block) bool {
	return slices.ContainsFunc(f.Blocks[from.Index:to.Index], func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Succs, func(s *ir.Block) bool { return s.Index > to.Index })
	})
}

// overwritten reports whether v may load something else after the rest of its block, at the start of a later one.
func overwritten(f *ir.Func, v *ir.Value, rest []*ir.Value, to *ir.Block) bool {
	writes := func(values []*ir.Value) bool {
		return slices.ContainsFunc(values, func(other *ir.Value) bool { return conflict(other, v) })
	}
	return v.Loads() && (writes(rest) || slices.ContainsFunc(f.Blocks[v.Block.Index+1:to.Index], func(b *ir.Block) bool { return writes(b.Values) }))
}

// broadcastEarly fills a vector before a loop with each uniform that it reads through a parameter.
// Without AVX-512, a whole vector in memory is cheaper to use.
func broadcastEarly(f *ir.Func) {
	for i := 0; i < len(f.Blocks); i++ {
		header := f.Blocks[i]
		if header.Latch == nil {
			continue
		}
		before, copies := header.Preds[0], map[*ir.Value]*ir.Value{}
		for i = header.Index; i < header.Latch.Index+1; i++ {
			for _, v := range f.Blocks[i].Values {
				for k, a := range v.Args {
					if !a.Free || a.Op != ir.Load || a.Class != ir.Vector {
						continue
					}
					if copies[a] == nil {
						copies[a] = f.New(before, a.Attrs, a.Args...)
						before.Values = append(before.Values, copies[a])
					}
					v.Args[k] = copies[a]
				}
			}
		}
		i--
	}
}
