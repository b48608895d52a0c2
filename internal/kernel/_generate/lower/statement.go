package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// scope runs body and forgets the variables that it declares.
func (c *compiler) scope(body func()) {
	n := len(c.vars)
	body()
	c.vars = c.vars[:min(n, len(c.vars))]
}

func (c *compiler) block(list []ast.Stmt) {
	c.scope(func() {
		c.openCounters(list)
		c.statements(list)
	})
}

func (c *compiler) statements(list []ast.Stmt) {
	for i, s := range list {
		if !c.running() {
			return
		}
		mask := c.mask
		c.statement(s, "")
		if rest := list[i+1:]; c.running() && c.mask != mask && len(rest) > 0 {
			c.guard(rest[0], func() { c.block(rest) })
			return
		}
	}
}

func (c *compiler) statement(s ast.Stmt, label string) {
	if s == nil || !c.running() {
		return
	}
	c.at = s
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		c.block(s.List)
	case *ast.LabeledStmt:
		c.statement(s.Stmt, s.Label.Name)
	case *ast.ExprStmt:
		c.values(s.X)
	case *ast.DeclStmt:
		c.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			c.assignment(s.Lhs, s.Rhs)
		} else {
			c.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, c.value(s.Rhs[0]))
		}
	case *ast.IncDecStmt:
		if s.Tok == token.DEC || !c.count(s.X) {
			one := c.Int(1)
			if is(c.typeOf(s.X), types.IsFloat) {
				one = c.Float(1)
			}
			c.update(s.X, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], one)
		}
	case *ast.IfStmt:
		c.scope(func() { c.ifStatement(s) })
	case *ast.SwitchStmt:
		c.scope(func() { c.switchStatement(s, label) })
	case *ast.ForStmt:
		c.scope(func() { c.forStatement(s, label) })
	case *ast.RangeStmt:
		c.scope(func() { c.rangeStatement(s, label) })
	case *ast.ReturnStmt:
		c.returnStatement(s)
	case *ast.BranchStmt:
		c.exit(c.targetOf(s))
	default:
		c.reject("this statement is not in the kernel language")
	}
}

func (c *compiler) declare(object types.Object, values []*ir.Value) {
	c.frame.slots[object] = len(c.vars)
	c.vars = append(c.vars, values...)
}

func (c *compiler) declaration(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return
	}
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		values := c.list(spec.Values)
		for _, name := range spec.Names {
			object := c.frame.Info.Defs[name]
			own := c.zero(c.concrete(object.Type()))
			values = values[copy(own, values):]
			c.declare(object, own)
		}
	}
}

func (c *compiler) assignment(lhs, rhs []ast.Expr) {
	at := c.at
	places := make([]*ir.Value, len(lhs))
	for i, e := range lhs {
		if name, ok := e.(*ast.Ident); !ok || name.Name != "_" && c.frame.Info.Defs[name] == nil {
			places[i] = c.address(e)
		}
	}
	values := c.list(rhs)
	c.at = at
	for i, e := range lhs {
		var t types.Type
		if len(lhs) == len(rhs) {
			t = c.typeOf(rhs[i])
		} else {
			t = c.typeOf(rhs[0]).(*types.Tuple).At(i).Type()
		}
		n := len(c.leaves(t))
		if places[i] != nil {
			c.store(places[i], t, values[:n])
		} else if object := c.frame.Info.Defs[e.(*ast.Ident)]; object != nil {
			c.declare(object, values[:n])
		}
		values = values[n:]
	}
}

// update lowers "e op= y".
func (c *compiler) update(e ast.Expr, op token.Token, y *ir.Value) {
	p, t := c.address(e), c.typeOf(e)
	if c.loop != nil && p.Op != ir.Local && p.Uniform {
		c.reject("every lane would update the same memory: reduce into a local variable")
	}
	c.store(p, t, []*ir.Value{c.binary(op, t, c.load(p, t)[0], y)})
}

// ifStatement jumps on each uniform term at the start of "a && b && ...", and masks by the rest.
func (c *compiler) ifStatement(s *ast.IfStmt) {
	c.statement(s.Init, "")
	then := func() { c.block(s.Body.List) }
	var otherwise func()
	if s.Else != nil {
		otherwise = func() { c.statement(s.Else, "") }
	}
	var failed []edge
	for terms := conjuncts(s.Cond); c.Block != nil; terms = terms[1:] {
		if len(terms) == 0 {
			then()
			break
		}
		cond := c.value(terms[0])
		if !cond.Uniform {
			for _, term := range terms[1:] {
				cond = c.shortCircuit(token.LAND, cond, term)
			}
			c.choose(cond, s.Body, s.Else, then, otherwise)
			break
		}
		failed = append(failed, c.branch(cond)...)
	}
	ends := c.leave()
	if otherwise != nil {
		failed = c.from(failed, otherwise)
	}
	c.at = s
	c.join(append(ends, failed...))
}

func conjuncts(e ast.Expr) []ast.Expr {
	if and, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && and.Op == token.LAND {
		return append(conjuncts(and.X), conjuncts(and.Y)...)
	}
	return []ast.Expr{e}
}

func (c *compiler) switchStatement(s *ast.SwitchStmt, label string) {
	c.statement(s.Init, "")
	var tag *ir.Value
	if s.Tag != nil {
		tag = c.value(s.Tag)
	}
	var cases []*ast.CaseClause
	var fallback []ast.Stmt
	for _, clause := range s.Body.List {
		if clause := clause.(*ast.CaseClause); clause.List == nil {
			fallback = clause.Body
		} else {
			cases = append(cases, clause)
		}
	}
	var try func(cases []*ast.CaseClause)
	try = func(cases []*ast.CaseClause) {
		if len(cases) == 0 {
			c.block(fallback)
			return
		}
		clause, cond := cases[0], c.Bool(false)
		for _, e := range clause.List {
			if tag == nil {
				cond = c.shortCircuit(token.LOR, cond, e)
			} else {
				cond = c.Logic(ir.Or, cond, c.binary(token.EQL, c.typeOf(s.Tag), tag, c.value(e)))
			}
		}
		c.choose(cond, clause, clause.List[0], func() { c.block(clause.Body) }, func() { try(cases[1:]) })
	}
	c.within(afterSwitch, label, func() { try(cases) })
}

func (c *compiler) returnStatement(s *ast.ReturnStmt) {
	values := c.list(s.Results)
	c.at = s
	if c.loop != nil && c.frame.exit <= c.loop.exit && slices.ContainsFunc(values, func(v *ir.Value) bool { return !v.Uniform }) {
		c.reject("a varying value cannot be returned from a lane loop")
	}
	copy(c.vars[c.frame.results:], values)
	c.exit(c.frame.exit)
}

func (c *compiler) targetOf(s *ast.BranchStmt) int {
	for n, t := range slices.Backward(c.targets) {
		named := s.Label == nil || s.Label.Name == t.label
		if named && (s.Tok == token.CONTINUE && t.kind == afterBody || s.Tok == token.BREAK && (t.kind == afterLoop || t.kind == afterSwitch)) {
			return n
		}
	}
	c.reject("%s is not in the kernel language", s.Tok)
	return 0
}
