package optimise

import (
	"cmp"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// A graph says which of a block's values must come before which.
type graph struct {
	values  []*ir.Value
	before  map[*ir.Value][]*ir.Value
	users   map[*ir.Value][]*ir.Value // in the block, each once
	escapes map[*ir.Value]bool        // it is used elsewhere, or by the block's branch
}

// schedule orders each block so that it needs few registers. It leaves latency to the processor,
// whose window is longer than 16 registers could cover. If steady, it moves only loads and scalar work.
func schedule(f *ir.Func, registers int, steady bool) {
	escapes := map[*ir.Value]bool{}
	for _, b := range f.Blocks {
		escapes[b.Cond] = true
		for _, v := range slices.Concat(b.Phis, b.Values) {
			for _, a := range v.Args {
				escapes[a] = escapes[a] || a.Block != b || v.Op == ir.Phi
			}
		}
	}
	for _, b := range f.Blocks {
		g := newGraph(b, escapes)
		early := func(v *ir.Value) bool { return !onDemand(v) }
		late := func(v *ir.Value) bool { return v.Stores() || escapes[v] && early(v) }
		orders := [][]*ir.Value{g.order(early, false)}
		if !steady {
			orders = append(orders, g.order(early, true), g.order(late, true), g.order(late, false))
		}
		b.Values = slices.MinFunc(orders, func(x, y []*ir.Value) int {
			return cmp.Compare(g.spills(x, registers), g.spills(y, registers))
		})
	}
}

func newGraph(b *ir.Block, escapes map[*ir.Value]bool) *graph {
	g := &graph{b.Values, map[*ir.Value][]*ir.Value{}, map[*ir.Value][]*ir.Value{}, escapes}
	var accesses []*ir.Value
	for _, v := range b.Values {
		if v.Stores() || v.Loads() {
			for _, earlier := range accesses {
				if conflict(earlier, v) {
					g.before[v] = append(g.before[v], earlier)
				}
			}
			accesses = append(accesses, v)
		}
		var args []*ir.Value
		for _, a := range v.Args {
			if a.Block == b && !a.Free && a.Op != ir.Phi && !slices.Contains(args, a) {
				args, g.users[a] = append(args, a), append(g.users[a], v)
			}
		}
		// What can be had on demand comes last, so that it holds a register for least time.
		demand := map[bool]int{true: 1}
		slices.SortStableFunc(args, func(x, y *ir.Value) int { return demand[onDemand(x)] - demand[onDemand(y)] })
		g.before[v] = append(g.before[v], args...)
	}
	return g
}

// conflict reports whether two accesses must keep their order.
func conflict(a, b *ir.Value) bool {
	if !a.Stores() {
		a, b = b, a
	}
	// A part of an element is filed under just one of its fields.
	anywhere := func(v *ir.Value) bool { return v.Region == "" || v.Op == ir.LoadPart || v.Op == ir.StorePart }
	return a.Stores() && (b.Stores() || b.Loads() && b.Epoch != 0) && (a.Region == b.Region || anywhere(a) || anywhere(b))
}

// onDemand reports whether v frees no vector register, so that nothing is gained by having it early.
func onDemand(v *ir.Value) bool {
	return !v.Stores() && (v.Op == ir.Lane || !slices.ContainsFunc(v.Args, occupies))
}

func occupies(v *ir.Value) bool { return v.Class >= ir.Mask && !v.Free }

// order lists the roots in turn, each after what it needs. If eager, a value that
// is the last to use some vector goes as soon as it can.
func (g *graph) order(root func(*ir.Value) bool, eager bool) []*ir.Value {
	var list []*ir.Value
	done := map[*ir.Value]bool{}
	var ready func(v *ir.Value) bool
	ready = func(v *ir.Value) bool {
		return !slices.ContainsFunc(g.before[v], func(a *ir.Value) bool { return !done[a] && (!onDemand(a) || !ready(a)) })
	}
	var place func(v *ir.Value)
	finish := func(a *ir.Value) {
		left := slices.DeleteFunc(slices.Clone(g.users[a]), func(u *ir.Value) bool { return done[u] })
		if len(left) == 1 && done[a] && !onDemand(left[0]) && occupies(a) && !g.escapes[a] && ready(left[0]) {
			place(left[0])
		}
	}
	place = func(v *ir.Value) {
		for _, a := range g.before[v] {
			if !done[a] {
				place(a)
			}
		}
		if done[v] {
			return
		}
		list, done[v] = append(list, v), true
		if eager && !onDemand(v) {
			finish(v)
			for _, a := range v.Args {
				finish(a)
			}
			for _, u := range g.users[v] {
				for _, a := range u.Args {
					finish(a)
				}
			}
		}
	}
	for _, v := range g.values {
		if root(v) {
			place(v)
		}
	}
	for _, v := range g.values {
		place(v)
	}
	return list
}

// spills estimates how many vectors an order sends to memory.
func (g *graph) spills(order []*ir.Value, registers int) (n int) {
	last := map[*ir.Value]int{}
	for i, v := range order {
		for _, a := range v.Args {
			last[a] = i
		}
	}
	var live []int // when each held value is last needed
	for i, v := range order {
		live = slices.DeleteFunc(live, func(end int) bool { return end <= i })
		if g.escapes[v] {
			last[v] = len(order)
		}
		if occupies(v) {
			live = append(live, last[v])
		}
		if len(live) > registers {
			slices.Sort(live)
			live, n = live[:registers], n+1
		}
	}
	return n
}
