package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// A laneLoop is the "for i := range lane.Each(n)" being lowered.
type laneLoop struct {
	outer int // variables in slots below this are declared outside it
	exit  int // the target of break
	arms  int
	roles map[int]role
}

// A role is how a lane loop assigns a variable from outside.
type role struct {
	kind roleKind
	op   ir.Op // of a reduction
}

type roleKind int

const (
	readOnly  roleKind = iota
	undecided          // assigned, in a way that the next attempt will show
	uniform            // set to uniform values
	counter            // of a compaction
	reduction          // each lane has its own, until the loop ends
)

// A use is what has been done so far with a counter or a reduction.
type use struct {
	rank *ir.Value // a counter's value in each lane, within the block that steps it
	step ast.Stmt  // its ++
	read ast.Node  // a read that no assignment has yet followed
}

// again restarts a lane loop with what has been learnt about its variables.
type again struct{}

func (c *compiler) learn(slot int, r role) {
	c.loop.roles[slot] = r
	panic(again{})
}

// shared reports whether all lanes have one copy of a variable, which masks do not divide.
func (c *compiler) shared(slot int) bool {
	return c.loop != nil && slot < c.loop.outer && c.loop.roles[slot].kind != reduction && c.loop.roles[slot].kind != undecided
}

func (c *compiler) laneLoop(s *ast.RangeStmt, label string, n *ir.Value) {
	if c.loop != nil {
		c.reject("lane loops cannot nest")
	}
	roles := map[int]role{}
	for undo := c.mark(); attempt[again](func() { c.tryLanes(s, label, n, roles) }) != nil; {
		undo()
	}
}

func (c *compiler) tryLanes(s *ast.RangeStmt, label string, n *ir.Value, roles map[int]role) {
	before, slots := slices.Clone(c.vars), slices.Sorted(maps.Keys(roles))
	for _, slot := range slots {
		if r := roles[slot]; r.kind == undecided || r.kind == reduction {
			start, class := c.vars[slot], ir.Vector
			if start.Class == ir.Flag || start.Class == ir.Mask {
				class = ir.Mask
			} else if r.op == ir.Add || r.op == ir.FAdd || r.op == ir.Xor {
				start = c.Int(0)
			}
			c.vars[slot] = c.Emit(ir.Attrs{Op: ir.Unknown, Class: class, Imm: slot}, c.As(class, start))
		}
	}
	l := c.counted(label, ir.Lt, n, c.Width, func(first *ir.Value) {
		c.bind(s.Key, c.Op(ir.Add, first, c.Iota()))
		c.block(s.Body.List)
		c.checkReads()
	})
	l.lanes = true
	c.loop, c.uses = &laneLoop{outer: len(c.vars), exit: len(c.targets), arms: c.arms, roles: roles}, map[int]use{}
	if count, constant := n.Constant(); constant && count <= ir.MaxWidth {
		c.unrolled(l)
	} else {
		c.rolled(l)
	}
	c.loop, c.uses = nil, nil
	for _, slot := range slots {
		switch r := roles[slot]; {
		case r.kind != reduction || c.Block == nil:
		case c.vars[slot].Class == ir.Mask && r.op == ir.Or:
			c.vars[slot] = c.Any(c.vars[slot])
		case c.vars[slot].Class == ir.Mask:
			c.vars[slot] = c.All(c.vars[slot])
		case r.op == ir.Add || r.op == ir.FAdd || r.op == ir.Xor:
			c.vars[slot] = c.Op(r.op, c.Rounded(before[slot]), c.Reduce(r.op, c.vars[slot]))
		default:
			c.vars[slot] = c.Reduce(r.op, c.vars[slot])
		}
	}
}

// exitLanes leaves the lane loop for target n, if any lane is still running.
func (c *compiler) exitLanes(n int) {
	if c.arms > c.loop.arms {
		c.reject("a lane loop can be left only under uniform conditions: use lane.Any")
	}
	for _, r := range c.loop.roles {
		if r.kind == reduction && n < c.loop.exit && n > 0 {
			c.reject("a lane loop with a reduction can be left only by break")
		}
	}
	c.ifActive(func() {
		c.mask = c.Bool(true)
		c.jump(n)
	})
}

// read returns a variable's value.
func (c *compiler) read(slot int) *ir.Value {
	if c.loop == nil {
		return c.vars[slot]
	}
	switch c.loop.roles[slot].kind {
	case counter:
		u := c.uses[slot]
		if u.rank == nil {
			c.reject("a counter can be read only in the block that steps it, before the ++")
		}
		u.read = c.at
		c.uses[slot] = u
		return u.rank
	case reduction:
		if c.uses[slot].read != nil {
			c.checkReads()
		}
		c.uses[slot] = use{read: c.at}
	}
	return c.vars[slot]
}

func (c *compiler) checkReads() {
	for _, slot := range slices.Sorted(maps.Keys(c.uses)) {
		if read := c.uses[slot].read; read != nil && c.loop.roles[slot].kind == reduction {
			c.at = read
			c.reject("a reduction can be read only after its lane loop")
		}
	}
}

// write assigns a variable.
func (c *compiler) write(slot int, v *ir.Value) {
	if c.loop == nil || slot >= c.loop.outer {
		c.vars[slot] = v
		return
	}
	old, r := c.vars[slot], c.loop.roles[slot]
	op, reduces := reducing(old, v)
	switch {
	case r.kind == readOnly && old.Class != ir.Pointer:
		c.learn(slot, role{kind: undecided})
	case r.kind == undecided && reduces:
		c.learn(slot, role{reduction, op})
	case r.kind == undecided && v.Uniform:
		c.learn(slot, role{kind: uniform})
	case r.kind == reduction && (reduces && op == r.op || v == old):
		c.vars[slot] = v
		delete(c.uses, slot)
	case r.kind == uniform && v.Uniform:
		active := c.Any(c.mask)
		if holds, known := c.Decided(active); known {
			active = c.Bool(holds)
		}
		c.vars[slot] = c.Select(active, v, old)
	default:
		c.reject("a variable from outside a lane loop can only be a counter (k++), a reduction (+=, |=, min, max) or set to a uniform value")
	}
}

// reducing returns the operation by which v adds something to old, if it does.
func reducing(old, v *ir.Value) (ir.Op, bool) {
	switch v.Op {
	case ir.Add, ir.Or, ir.And, ir.Xor, ir.Min, ir.Max, ir.UMin, ir.UMax, ir.FAdd, ir.FMin, ir.FMax:
		return v.Op, (v.Args[0] == old) != (v.Args[1] == old) && (v.Op != ir.Xor || v.Class != ir.Mask)
	case ir.Sub:
		return ir.Add, v.Args[0] == old
	case ir.AndNot:
		return ir.And, v.Args[0] == old
	case ir.FSub:
		return ir.FAdd, v.Args[0] == old
	case ir.FMA, ir.FNMA:
		return ir.FAdd, v.Args[2] == old
	}
	return 0, false
}

// outerSlot returns the slot of e, if it names a variable from outside the lane loop that is in scope at pos.
func (c *compiler) outerSlot(e ast.Expr, pos token.Pos) (slot int, ok bool) {
	for root := e; c.loop != nil; {
		switch x := ast.Unparen(root).(type) {
		case *ast.SelectorExpr:
			root = x.X
		case *ast.StarExpr:
			root = x.X
		case *ast.Ident:
			if c.frame.Info.Uses[x].Pos() >= pos {
				return 0, false
			}
			p := c.address(e)
			return p.Imm, p.Op == ir.Local && p.Imm < c.loop.outer
		default:
			return 0, false
		}
	}
	return 0, false
}

// openCounters gives each running lane its own value of the counters that the statements step.
func (c *compiler) openCounters(list []ast.Stmt) {
	for _, s := range list {
		s, ok := s.(*ast.IncDecStmt)
		if !ok || s.Tok != token.INC {
			continue
		}
		slot, ok := c.outerSlot(s.X, list[0].Pos())
		if !ok {
			continue
		}
		c.at = s
		switch kind := c.loop.roles[slot].kind; {
		case kind == readOnly && is(c.typeOf(s.X), types.IsInteger):
			c.learn(slot, role{kind: counter})
		case kind != counter:
		case c.uses[slot].step != nil && c.uses[slot].step != s:
			c.reject("a counter can be stepped only once in a block and those inside it")
		case c.uses[slot].read != nil:
			c.reject("no lane may leave a block between reading a counter and its ++")
		default:
			c.uses[slot] = use{rank: c.Op(ir.Add, c.vars[slot], c.Rank(c.mask)), step: s}
		}
	}
}

// count lowers "e++" if e is a counter.
func (c *compiler) count(e ast.Expr) bool {
	slot, ok := c.outerSlot(e, e.Pos())
	if !ok || c.loop.roles[slot].kind != counter {
		return false
	}
	c.vars[slot] = c.Op(ir.Add, c.vars[slot], c.Count(c.mask))
	delete(c.uses, slot)
	return true
}
