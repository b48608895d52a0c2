package regalloc

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// enter chooses what the registers hold at the start of b.
func (a *allocator) enter(b *ir.Block) {
	a.state = state{map[*ir.Value]Place{}, map[*ir.Value]bool{}}
	if len(b.Preds) == 0 {
		return
	}
	before := b.Preds
	if b.Latch != nil {
		before = before[:1]
	}
	// The predecessor that has spilled least is usually the short way, and is given no moves.
	model := slices.MaxFunc(before, func(p, q *ir.Block) int { return cmp.Compare(a.unspilled(p, b), a.unspilled(q, b)) })
	latch, learnt := a.latches[b]
	for v := range a.in[b] {
		p, held := a.exit[model].regs[v]
		saved, everywhere := true, true
		for _, pred := range before {
			_, there := a.exit[pred].regs[v]
			saved, everywhere = saved && a.exit[pred].saved[v], everywhere && there
		}
		if learnt {
			_, kept := latch.regs[v]
			held, saved = held && kept, saved || latch.saved[v]
		}
		if held = held && (everywhere || !v.Free && !a.exit[model].saved[v]); held {
			a.regs[v] = p
		}
		if !v.Free && (saved || !held) {
			a.saved[v] = true
		}
	}
	a.placePhis(b, model)
	for _, v := range sorted(latch.regs) {
		d, live := a.in[b][v]
		if _, held := a.regs[v]; live && !held && d < loopExit && len(a.spare(a.fileOf(v))) > 0 {
			a.take(v, nil, nil)
		}
	}
}

func (a *allocator) unspilled(pred, b *ir.Block) (n int) {
	for v := range a.in[b] {
		if !v.Free && !a.exit[pred].saved[v] {
			n++
		}
	}
	return n
}

// placePhis gives registers to the phis that are needed sooner than what is held. The rest arrive in memory.
func (a *allocator) placePhis(b, model *ir.Block) {
	wishes := func(phi *ir.Value) []Place {
		places := []Place{a.exit[model].regs[phi.Args[slices.Index(b.Preds, model)]]}
		for _, arg := range phi.Args {
			places = append(places, a.last[arg])
		}
		return places
	}
	var waiting []*ir.Value
	for _, phi := range b.Phis {
		if slices.Contains(a.spare(a.fileOf(phi)), wishes(phi)[0]) {
			a.take(phi, nil, wishes(phi))
		} else {
			waiting = append(waiting, phi)
		}
	}
	slices.SortStableFunc(waiting, func(p, q *ir.Value) int { return cmp.Compare(a.distance(p), a.distance(q)) })
	for _, phi := range waiting {
		if file := a.fileOf(phi); len(a.spare(file)) == 0 {
			victim := a.furthest(file, nil)
			if !victim.Free && a.distance(victim) <= a.distance(phi) {
				a.saved[phi] = true
				continue
			}
			delete(a.regs, victim)
			a.saved[victim] = !victim.Free
		}
		a.take(phi, nil, wishes(phi))
	}
}

// connect adds to the end of from the moves that make the state that to expects.
func (a *allocator) connect(from, to *ir.Block) {
	have, want := a.exit[from], a.entry[to]
	sources := map[*ir.Value]*ir.Value{}
	for v := range maps.Keys(a.in[to]) {
		sources[v] = v
	}
	for _, phi := range to.Phis {
		sources[phi] = phi.Args[slices.Index(to.Preds, from)]
	}
	var moves []Step
	for _, v := range sorted(sources) {
		source := sources[v]
		if p, held := want.regs[v]; held {
			moves = append(moves, Step{Value: source, Move: true, From: a.place(have, source), To: p})
		}
		if want.saved[v] && (source != v || !have.saved[v]) {
			moves = append(moves, Step{Value: source, Move: true, From: a.place(have, source), To: a.slot(v)})
		}
	}
	a.block = from
	for file := range File(len(a.files)) {
		a.shuffle(slices.DeleteFunc(slices.Clone(moves), func(m Step) bool { return m.To.File != file || m.From == m.To }), file)
	}
}

// shuffle orders moves that are meant to happen at once.
func (a *allocator) shuffle(moves []Step, file File) {
	_, n := a.Registers(file)
	scratch := Place{Register, file, n}
	indirect := func(m Step) bool { return m.From.Kind != Register && m.To.Kind != Register }
	emit := func(m Step) {
		if indirect(m) {
			a.emit(Step{Value: m.Value, Move: true, From: m.From, To: scratch})
			m.From = scratch
		}
		a.emit(m)
	}
	for len(moves) > 0 {
		i := slices.IndexFunc(moves, func(m Step) bool {
			return !slices.ContainsFunc(moves, func(other Step) bool { return other.From == m.To })
		})
		if i >= 0 {
			emit(moves[i])
			moves = slices.Delete(moves, i, i+1)
			continue
		}
		aside := scratch
		if slices.ContainsFunc(moves, indirect) {
			aside = Place{Slot, file, spareSlot}
		}
		emit(Step{Value: moves[0].Value, Move: true, From: moves[0].From, To: aside})
		moves[0].From = aside
	}
}
