package lower

import (
	"go/ast"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// longBody is the number of vector operations that are worth a jump when no lane needs them.
const longBody = 48

// Lanes are some of a vector's lanes, with what their variables hold.
type lanes struct {
	mask *ir.Value
	vars []*ir.Value // by slot
}

// A state is the running lanes, and for each target the lanes that wait there.
type state struct {
	lanes
	waiting []lanes
}

// An edge is an open block, and the state at its end.
type edge struct {
	block *ir.Block
	state
}

// A target is where break, continue or return goes.
type target struct {
	kind  targetKind
	label string
	arms  int
	edges []edge
}

type targetKind int

const (
	afterCall targetKind = iota
	afterLoop
	afterSwitch
	afterBody
)

func (s state) clone() state {
	s.vars, s.waiting = slices.Clone(s.vars), slices.Clone(s.waiting)
	for i := range s.waiting {
		s.waiting[i].vars = slices.Clone(s.waiting[i].vars)
	}
	return s
}

// cells lists every value that s holds.
func (s *state) cells() []**ir.Value {
	var cells []**ir.Value
	add := func(l *lanes) {
		cells = append(cells, &l.mask)
		for i := range l.vars {
			cells = append(cells, &l.vars[i])
		}
	}
	add(&s.lanes)
	for i := range s.waiting {
		add(&s.waiting[i])
	}
	return cells
}

// running reports whether any lane can be here.
func (c *compiler) running() bool { return c.Block != nil && !c.mask.Is(0) }

// leave returns the way on from here, if there is one, for a later join.
func (c *compiler) leave() []edge {
	if c.Block == nil {
		return nil
	}
	e := edge{c.Block, c.state.clone()}
	c.Block = nil
	return []edge{e}
}

// branch carries on where a uniform condition holds, and returns the other way.
func (c *compiler) branch(cond *ir.Value) []edge {
	yes, no := c.Branch(cond)
	c.Block = no
	other := c.leave()
	if no == nil {
		c.Block = yes
	} else {
		c.Enter(yes)
	}
	return other
}

// join carries on from all the edges at once.
func (c *compiler) join(edges []edge) {
	if len(edges) == 0 {
		c.Block = nil
		return
	}
	c.state = edges[0].clone()
	if len(edges) == 1 {
		c.Enter(edges[0].block)
		return
	}
	block := &ir.Block{}
	cells := make([][]**ir.Value, len(edges))
	for e := range edges {
		cells[e] = edges[e].cells()
	}
	for i, cell := range c.cells() {
		args, kind, differ := make([]*ir.Value, len(edges)), (*cell).Attrs, false
		for e := range edges {
			args[e] = *cells[e][i]
			if args[e] != *cell {
				kind, differ = c.widen(c.widen(kind, *cell), args[e]), true
			}
		}
		if differ {
			for e := range edges {
				c.Enter(edges[e].block)
				args[e] = c.As(kind.Class, args[e])
			}
			*cell = c.New(block, kind, args...)
			block.Phis = append(block.Phis, *cell)
		}
	}
	for _, e := range edges {
		c.End(e.block, block)
	}
	c.Enter(block)
}

// widen returns the attributes of a phi that can hold both a value of this kind and v.
func (c *compiler) widen(kind ir.Attrs, v *ir.Value) ir.Attrs {
	if v.Op == ir.Local || v.Class == ir.Pointer && !v.Uniform {
		c.reject("a pointer to a local variable or to a varying element cannot change in a branch or loop")
	}
	phi := ir.Attrs{Op: ir.Phi, Class: max(kind.Class, v.Class), Uniform: kind.Uniform && v.Uniform}
	if v.Class == ir.Pointer && (kind.Region == v.Region || v.Op == ir.Const) {
		phi.Region = kind.Region
	}
	return phi
}

// blend returns variables that are yes where cond holds, and no elsewhere.
// Those that all lanes share keep their latest values.
func (c *compiler) blend(cond *ir.Value, yes, no []*ir.Value) []*ir.Value {
	vars := slices.Clone(c.vars[:len(yes)])
	for i := range vars {
		if c.shared(i) {
			continue
		}
		if yes[i] != no[i] && yes[i].Class == ir.Pointer && cond.Op != ir.Const {
			c.reject("a pointer or slice cannot depend on a varying condition")
		}
		vars[i] = c.Select(cond, yes[i], no[i])
	}
	return vars
}

// choose lowers an if statement on a value.
func (c *compiler) choose(cond *ir.Value, yes, no ast.Node, then, otherwise func()) {
	if cond.Uniform {
		other := c.branch(cond)
		ends := c.from(c.leave(), then)
		c.join(append(ends, c.from(other, otherwise)...))
		return
	}
	before := lanes{c.mask, slices.Clone(c.vars)}
	arm := func(cond *ir.Value, node ast.Node, body func()) (end lanes, whole bool) {
		mask := c.Logic(ir.And, before.mask, cond)
		c.mask, c.vars = mask, c.blend(c.Bool(true), before.vars, before.vars)
		c.arms++
		c.guard(node, body)
		c.arms--
		return c.lanes, c.mask == mask
	}
	a, wholeA := arm(cond, yes, then)
	b, wholeB := arm(c.Not(cond), no, otherwise)
	if a.mask.Is(0) || b.mask.Is(0) {
		cond = c.Bool(b.mask.Is(0))
	}
	c.vars, c.mask = c.blend(cond, a.vars, b.vars), before.mask
	if !wholeA || !wholeB {
		c.mask = c.Logic(ir.Or, a.mask, b.mask)
	}
}

// from runs body after the edges, and returns the way on.
func (c *compiler) from(edges []edge, body func()) []edge {
	if c.join(edges); c.Block != nil && body != nil {
		body()
	}
	return c.leave()
}

// guard runs body under a mask that may be empty. It jumps round a body that is long, or unsafe then.
func (c *compiler) guard(node ast.Node, body func()) {
	if body == nil {
		return
	}
	if !c.costly[node] {
		undo, weight := c.mark(), c.Weight
		if body(); c.Weight-weight < longBody {
			return
		}
		undo()
		c.costly[node] = true
	}
	c.ifActive(body)
}

// ifActive runs body unless the mask is empty.
func (c *compiler) ifActive(body func()) {
	weight := c.Weight
	skipped := c.branch(c.Any(c.mask))
	ends := c.from(c.leave(), body)
	if len(skipped) > 0 {
		c.Weight = min(c.Weight, weight+(c.Weight-weight)%ir.Hazard) // the hazards are now guarded
		if len(ends) == 0 || ends[0].mask.Is(0) {
			skipped[0].mask = c.Bool(false)
		}
	}
	c.join(append(ends, skipped...))
}

// within runs body, which may exit to its own end.
func (c *compiler) within(kind targetKind, label string, body func()) {
	entered, n := c.state.clone(), len(c.targets)
	c.targets = append(c.targets, target{kind: kind, label: label, arms: c.arms})
	c.waiting = append(c.waiting, lanes{c.Bool(false), slices.Clone(c.vars)})
	body()
	if c.Block != nil {
		c.jump(n)
	}
	edges := c.targets[n].edges
	c.targets = c.targets[:n]
	if c.join(edges); c.Block == nil {
		c.state = entered
		return
	}
	arrived := c.waiting[n]
	c.waiting = c.waiting[:n]
	if c.mask.Is(0) {
		c.vars = c.blend(c.Bool(true), arrived.vars, arrived.vars)
	} else {
		c.vars = c.blend(arrived.mask, arrived.vars, c.vars)
	}
	if slices.EqualFunc(c.waiting, entered.waiting, func(a, b lanes) bool { return a.mask == b.mask }) {
		c.mask = entered.mask
	} else {
		c.mask = c.Logic(ir.Or, c.mask, arrived.mask)
	}
}

// jump really goes to target n.
func (c *compiler) jump(n int) {
	e := c.leave()[0]
	e.vars, e.waiting = e.vars[:len(e.waiting[n].vars)], e.waiting[:n+1]
	c.targets[n].edges = append(slices.Clip(c.targets[n].edges), e)
}

// exit sends the running lanes to target n: by a jump if that strands no others, or else to wait there.
func (c *compiler) exit(n int) {
	if c.loop != nil && n <= c.loop.exit {
		c.exitLanes(n)
		return
	}
	if c.arms == c.targets[n].arms && !slices.ContainsFunc(c.waiting[n+1:], func(l lanes) bool { return !l.mask.Is(0) }) {
		c.jump(n)
		return
	}
	w, cond := c.waiting[n], c.mask
	if w.mask.Is(0) {
		cond = c.Bool(true)
	}
	c.waiting[n] = lanes{c.Logic(ir.Or, w.mask, c.mask), c.blend(cond, c.vars[:len(w.vars)], w.vars)}
	c.mask = c.Bool(false)
}

// repeat makes a loop of body. It assumes that nothing changes, and starts again until
// each value that does has a phi that is wide enough.
func (c *compiler) repeat(laneLoop bool, body func()) {
	kinds := map[int]ir.Attrs{}
	for undo := c.mark(); ; undo() {
		header := &ir.Block{LaneLoop: laneLoop}
		var start []*ir.Value
		for i, cell := range c.cells() {
			if kind, ok := kinds[i]; ok {
				*cell = c.New(header, kind, c.As(kind.Class, *cell))
				header.Phis = append(header.Phis, *cell)
			}
			start = append(start, *cell)
		}
		c.End(c.Block, header)
		c.Enter(header)
		c.Weight += ir.Hazard
		if body(); c.Block == nil {
			return
		}
		settled := true
		for i, cell := range c.cells() {
			kind, isPhi := kinds[i]
			if !isPhi && *cell == start[i] {
				continue
			}
			if kinds[i] = c.widen(c.widen(start[i].Attrs, start[i]), *cell); kinds[i] != kind {
				settled = false
			} else {
				start[i].Args = append(start[i].Args, c.As(kind.Class, *cell))
			}
		}
		if settled {
			header.Latch = c.Block
			c.End(c.Block, header)
			c.Block = nil
			return
		}
	}
}
