package optimise

import (
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// groupGathers loads together the fields that a block gathers from the same elements.
func groupGathers(f *ir.Func) {
	builder := ir.NewBuilder(f, f.Blocks[0], map[string]bool{})
	replaced := map[*ir.Value]*ir.Value{}
	for _, b := range f.Blocks {
		values := b.Values
		b.Values = nil
		builder.Enter(b)
		for i, v := range values {
			for k, a := range v.Args {
				if replaced[a] != nil {
					v.Args[k] = replaced[a]
				}
			}
			if v.Op != ir.Gather {
				b.Values = append(b.Values, v)
			} else if replaced[v] == nil {
				loadGroup(builder, siblings(values[i:], replaced), direct(v, b.Values), replaced)
			}
		}
	}
	f.EachUse(func(use **ir.Value, _ *ir.Block) {
		if replaced[*use] != nil {
			*use = replaced[*use]
		}
	})
}

// direct reports whether a gather's indices are still in the memory that they came from, after the values before it.
// Its addresses then need not wait for the vector unit.
func direct(g *ir.Value, before []*ir.Value) bool {
	i := g.Args[1]
	if i.Op != ir.LoadVector || len(i.Args) > 1 || len(g.Args) > 2 {
		return false
	}
	at := slices.Index(before, i)
	return i.Epoch == 0 || at >= 0 && !slices.ContainsFunc(before[at:], func(v *ir.Value) bool { return conflict(v, i) })
}

// siblings returns the first value, and the later gathers from its elements that can be made with it.
func siblings(values []*ir.Value, replaced map[*ir.Value]*ir.Value) []*ir.Value {
	g, stored := values[0], false
	same := func(a, b *ir.Value) bool { return a == b || replaced[a] == b }
	var group []*ir.Value
	for _, v := range values {
		stored = stored || v.Stores()
		if v.Op == ir.Gather && replaced[v] == nil && (v.Epoch == 0 || !stored) &&
			v.Stride == g.Stride && v.Size == g.Size && slices.EqualFunc(v.Args, g.Args, same) {
			group = append(group, v)
		}
	}
	return group
}

func loadGroup(b *ir.Builder, group []*ir.Value, direct bool, replaced map[*ir.Value]*ir.Value) {
	g := group[0]
	if len(group) == 1 && b.AVX512 && (g.Stride == 4 || g.Stride == 8) {
		replaced[g] = b.Flatten(g)
		return
	}
	var offsets []int
	epoch := 0
	for _, v := range group {
		offsets, epoch = append(offsets, v.Imm), max(epoch, v.Epoch)
	}
	if slices.Sort(offsets); epoch != 0 {
		g.Epoch = -g.ID // so that no other group's loads are taken for these
	}
	fields := b.LoadWindows(g, windows(slices.Compact(offsets), g.Size), direct)
	for _, v := range group {
		replaced[v] = fields[v.Imm]
	}
}

// windows covers the fields at ascending offsets, staying inside an element of so many bytes.
func windows(offsets []int, size int) []ir.Window {
	var out []ir.Window
	for len(offsets) > 0 {
		w := ir.Window{Offset: offsets[0], Size: 4}
		switch {
		case size >= 16 && size%16 == 0: // aligned, so as to cross no cache line
			w = ir.Window{Offset: w.Offset &^ 15, Size: 16}
		case size >= 16:
			w = ir.Window{Offset: min(w.Offset, size-16), Size: 16}
		case len(offsets) > 1 && offsets[1] == w.Offset+4:
			w.Size = 8
		}
		out = append(out, w)
		offsets = slices.DeleteFunc(offsets, func(o int) bool { return o < w.Offset+w.Size })
	}
	return out
}
