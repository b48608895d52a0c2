package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

const (
	shortLoop   = 4   // a constant number of turns that is unrolled...
	shortBody   = 100 // ...if each has fewer vector operations than this
	maxUnrolled = 64  // turns, when indexing a local array demands it
)

// A loop is "for ; cond; post { body }".
type loop struct {
	label      string
	cond       func() *ir.Value
	body, post func()
	short      bool
	lanes      bool
}

func (c *compiler) forStatement(s *ast.ForStmt, label string) {
	c.statement(s.Init, "")
	c.iterate(loop{
		label: label,
		cond: func() *ir.Value {
			if s.Cond == nil {
				return c.Bool(true)
			}
			return c.value(s.Cond)
		},
		body: func() { c.block(s.Body.List) },
		post: func() { c.statement(s.Post, "") },
	})
}

func (c *compiler) rangeStatement(s *ast.RangeStmt, label string) {
	if s.Tok == token.ASSIGN {
		c.reject("a range loop must declare its variables")
	}
	if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok && intrinsic(c.callee(call)) == "Each" {
		c.laneLoop(s, label, c.value(call))
		return
	}
	var n *ir.Value
	var over sequence
	less := ir.Lt
	if t := c.typeOf(s.X); is(t, types.IsInteger) {
		if n = c.value(s.X); is(t, types.IsUnsigned) {
			less = ir.ULt
		}
	} else {
		over = c.sequence(s.X)
		n = over.length
	}
	l := c.counted(label, less, n, 1, func(i *ir.Value) {
		c.bind(s.Key, i)
		if s.Value != nil {
			c.bind(s.Value, c.load(c.element(over, i), over.element)...)
		}
		c.block(s.Body.List)
	})
	turns, constant := n.Constant()
	l.short = constant && turns <= shortLoop
	c.iterate(l)
}

func (c *compiler) bind(name ast.Expr, values ...*ir.Value) {
	if name != nil {
		c.declare(c.frame.Info.Defs[name.(*ast.Ident)], values)
	}
}

// counted declares a counter, and returns a loop that takes it from 0 up to n.
func (c *compiler) counted(label string, less ir.Cond, n *ir.Value, step int, body func(i *ir.Value)) loop {
	slot := len(c.vars)
	c.vars = append(c.vars, c.Int(0))
	return loop{
		label: label,
		cond:  func() *ir.Value { return c.Compare(less, c.vars[slot], n) },
		body:  func() { body(c.vars[slot]) },
		post:  func() { c.vars[slot] = c.Op(ir.Add, c.vars[slot], c.Int(step)) },
	}
}

// iterate lowers a loop, unrolled if that is cheap or is the only way.
func (c *compiler) iterate(l loop) {
	undo, weight := c.mark(), c.Weight
	why := attempt[rejection](func() { c.rolled(l) })
	switch {
	case why != nil && !why.unroll:
		panic(*why)
	case why != nil || l.short && (c.Weight-weight)%ir.Hazard < shortBody:
		undo()
		if !c.unrolled(l) {
			panic(*why)
		}
	}
}

func (c *compiler) turn(l loop) {
	c.within(afterBody, l.label, l.body)
	if c.running() {
		l.post()
	}
}

// rolled tests before the loop and at the end of each turn, so that what is hoisted runs only if the body does.
func (c *compiler) rolled(l loop) {
	c.within(afterLoop, l.label, func() {
		exit, mask := len(c.targets)-1, c.mask
		test := func() {
			if c.running() {
				c.choose(l.cond(), nil, nil, nil, func() { c.exit(exit) })
			}
			if c.Block != nil && c.mask != mask {
				if done := c.branch(c.Any(c.mask)); done != nil {
					more := c.leave()
					c.join(done)
					c.mask = c.Bool(false)
					c.jump(exit)
					c.join(more)
				}
			}
		}
		if test(); c.Block != nil {
			c.repeat(l.lanes, func() {
				mask = c.mask
				c.turn(l)
				test()
			})
		}
	})
}

// unrolled reports whether the number of turns is a small constant, and if so lowers each.
func (c *compiler) unrolled(l loop) (ok bool) {
	c.within(afterLoop, l.label, func() {
		mask := c.mask
		for range maxUnrolled + 1 {
			if ok = !c.running() || l.cond().Is(0); ok || !l.cond().Is(1) {
				return
			}
			if c.mask == mask {
				c.turn(l)
				continue
			}
			c.ifActive(func() { c.within(afterBody, l.label, l.body) })
			if c.running() {
				l.post()
			}
		}
	})
	return ok
}
