package regalloc

import (
	"maps"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// Distances are in instructions.
const (
	loopExit = 1 << 20 // added on leaving a loop
	never    = 1 << 28
)

// A span covers all the places, in layout order, at which a value is live.
type span struct{ from, to int }

type liveness struct {
	uses    map[*ir.Block]map[*ir.Value][]int
	in, out map[*ir.Block]map[*ir.Value]int // the distance to each live value's next use
	spans   map[*ir.Value]span
}

// eachLeaf visits the arguments of v that need a place.
func eachLeaf(v *ir.Value, m Machine, visit func(arg *ir.Value, kind ir.Operand)) {
	v.Leaves(func(user *ir.Value, i int) {
		if kind := m.Operand(user, i); kind != ir.Immediate && !user.Args[i].Pinned() {
			visit(user.Args[i], kind)
		}
	})
}

func analyse(f *ir.Func, m Machine) *liveness {
	l := &liveness{
		uses: map[*ir.Block]map[*ir.Value][]int{}, spans: map[*ir.Value]span{},
		in: map[*ir.Block]map[*ir.Value]int{}, out: map[*ir.Block]map[*ir.Value]int{},
	}
	headers := slices.DeleteFunc(slices.Clone(f.Blocks), func(b *ir.Block) bool { return b.Latch == nil })
	for _, b := range f.Blocks {
		uses, values := map[*ir.Value][]int{}, b.Values
		if b.Cond != nil {
			values = append(slices.Clip(values), branch(b))
		}
		for i, v := range values {
			eachLeaf(v, m, func(arg *ir.Value, _ ir.Operand) { uses[arg] = append(uses[arg], i) })
		}
		l.uses[b] = uses
	}
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(f.Blocks) {
			l.out[b] = l.leaving(b, headers)
			in := map[*ir.Value]int{}
			for v, d := range l.out[b] {
				in[v] = len(b.Values) + 1 + d
			}
			for v, uses := range l.uses[b] {
				in[v] = uses[0]
			}
			maps.DeleteFunc(in, func(v *ir.Value, _ int) bool { return v.Block == b && !v.Free })
			changed = changed || !maps.Equal(in, l.in[b])
			l.in[b] = in
		}
	}
	l.measure(f)
	return l
}

func (l *liveness) leaving(b *ir.Block, headers []*ir.Block) map[*ir.Value]int {
	out := map[*ir.Value]int{}
	for _, s := range b.Succs {
		toll := 0
		if slices.ContainsFunc(headers, func(h *ir.Block) bool { return h.Holds(b) && !h.Holds(s) }) {
			toll = loopExit
		}
		for v, d := range l.in[s] {
			if known, ok := out[v]; !ok || d+toll < known {
				out[v] = d + toll
			}
		}
		for _, phi := range s.Phis {
			if arg := phi.Args[slices.Index(s.Preds, b)]; !arg.Free {
				out[arg] = 0
			}
		}
	}
	return out
}

func (l *liveness) measure(f *ir.Func) {
	cover := func(v *ir.Value, at int) {
		s, ok := l.spans[v]
		if !ok {
			s = span{at, at}
		}
		l.spans[v] = span{min(s.from, at), max(s.to, at)}
	}
	start := 0
	for _, b := range f.Blocks {
		end := start + len(b.Values) + 1
		for _, v := range slices.Concat(b.Phis, slices.Collect(maps.Keys(l.in[b]))) {
			cover(v, start)
		}
		for i, v := range b.Values {
			cover(v, start+i)
		}
		for v, uses := range l.uses[b] {
			cover(v, start+uses[len(uses)-1])
		}
		for v := range l.out[b] {
			cover(v, end)
		}
		for _, s := range b.Succs {
			for _, phi := range s.Phis {
				cover(phi, end)
			}
		}
		start = end + 1
	}
}

// next returns the distance from a position in b to the next use of v.
func (l *liveness) next(b *ir.Block, position int, v *ir.Value) int {
	uses := l.uses[b][v]
	if i, _ := slices.BinarySearch(uses, position); i < len(uses) {
		return uses[i] - position
	}
	if d, live := l.out[b][v]; live {
		return len(b.Values) + 1 - position + d
	}
	return never
}

// slots lays out the spill area. Values that are never live together share a slot.
type slots struct {
	size    int
	offsets map[*ir.Value]int
	all     []slot
}

type slot struct {
	offset, size int
	tenants      []span
}

// spareSlot is where a cycle of moves can be broken.
const spareSlot = ScratchSize

func newSlots() slots { return slots{size: spareSlot + 4*ir.MaxWidth, offsets: map[*ir.Value]int{}} }

func (s *slots) offset(v *ir.Value, size int, live span) int {
	if offset, ok := s.offsets[v]; ok {
		return offset
	}
	overlaps := func(t span) bool { return t.from <= live.to && live.from <= t.to }
	fits := func(x slot) bool { return x.size == size && !slices.ContainsFunc(x.tenants, overlaps) }
	if !slices.ContainsFunc(s.all, fits) {
		for end := s.size + 4*ir.MaxWidth; s.size < end; s.size += size { // a whole cache line, so all stay aligned
			s.all = append(s.all, slot{offset: s.size, size: size})
		}
	}
	x := &s.all[slices.IndexFunc(s.all, fits)]
	x.tenants, s.offsets[v] = append(x.tenants, live), x.offset
	return x.offset
}
