package optimise

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// A folder makes values part of their users' instructions.
type folder struct {
	*ir.Func
	uses    map[*ir.Value]int
	operand func(*ir.Value, int) ir.Operand
}

func fold(f *ir.Func, operand func(*ir.Value, int) ir.Operand) {
	x := folder{f, map[*ir.Value]int{}, operand}
	f.EachUse(func(use **ir.Value, _ *ir.Block) { x.uses[*use]++ })
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			x.operations(v)
		}
		if b.Cond != nil {
			x.condition(&b.Cond, b)
		}
	}
	prune(f)
	if !f.X86 {
		return
	}
	clear(x.uses)
	var count func(v *ir.Value)
	count = func(v *ir.Value) {
		if x.uses[v]++; v.Folded {
			for _, a := range v.Args {
				count(a)
			}
		}
	}
	f.EachUse(func(use **ir.Value, _ *ir.Block) { count(*use) })
	for _, b := range f.Blocks {
		fresh := map[*ir.Value]bool{} // the loads since the last store
		for _, v := range b.Values {
			x.address(v)
			x.load(v, fresh)
			if fresh[v] = true; v.Stores() {
				clear(fresh)
			}
		}
		if b.Cond != nil && b.Cond.Folded {
			x.load(b.Cond, fresh)
		}
	}
	prune(f)
}

// take folds a copy of the value at use. The original dies if that was its last use.
func (x folder) take(use **ir.Value) {
	*use = x.New((*use).Block, (*use).Attrs, slices.Clone((*use).Args)...)
	(*use).Folded = true
}

// sole reports whether v is computed in b, for one user.
func (x folder) sole(v *ir.Value, b *ir.Block) bool { return !v.Free && v.Block == b && x.uses[v] == 1 }

// condition leaves a test's result in the processor's flags.
func (x folder) condition(use **ir.Value, b *ir.Block) {
	switch v := *use; {
	case v.Op == ir.Compare:
		x.take(use)
		if v.Cond <= ir.Ne && v.Args[1].Is(0) && v.Args[0].Op == ir.And && x.uses[v.Args[0]] == 1 {
			x.take(&(*use).Args[0])
		}
	case (v.Op == ir.Any || v.Op == ir.All) && v.Block == b:
		x.take(use)
	}
}

func (x folder) operations(v *ir.Value) {
	switch {
	case v.Op == ir.Select && v.Class != ir.Vector:
		x.condition(&v.Args[0], v.Block)
	case !x.AVX512:
	case v.Op == ir.Select && x.sole(v.Args[1], v.Block) && maskable(v.Args[1]):
		x.take(&v.Args[1])
	case v.Op == ir.And && v.Class == ir.Mask:
		if v.Args[1].Op != ir.Compare || !x.sole(v.Args[1], v.Block) {
			v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
		}
		if v.Args[1].Op == ir.Compare && x.sole(v.Args[1], v.Block) {
			x.take(&v.Args[1])
		}
	}
}

// maskable reports whether v is one AVX-512 instruction that can write just some lanes.
func maskable(v *ir.Value) bool { return v.Op >= ir.Add && v.Op <= ir.ToFloat }

// address lets an access add its own index. An address with several users is worth a register.
func (x folder) address(v *ir.Value) {
	if !v.Loads() && !v.Stores() || v.Op == ir.Gather || v.Op == ir.Scatter {
		return
	}
	if p := v.Args[0]; p.Op == ir.Element && (x.sole(p, v.Block) || p.Args[0].Op == ir.Param && (p.Args[1].Op != ir.Scale || p.Args[1].Imm == 1)) {
		x.take(&v.Args[0])
	}
}

// load makes one of v's arguments a memory operand.
func (x folder) load(v *ir.Value, fresh map[*ir.Value]bool) {
	v.Leaves(func(user *ir.Value, i int) {
		a := user.Args[i]
		whole := a.Op == ir.LoadVector && len(a.Args) == 1 || a.Op == ir.Load && a.Size >= 4 && (a.Class != ir.Vector || x.AVX512)
		if whole && fresh[a] && x.uses[a] == 1 && !v.ReadsFolded() && x.operand(user, i) == ir.InEither {
			x.take(&user.Args[i])
		}
	})
}
