package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

func (b *body) statements(list []ast.Stmt) {
	for _, s := range list {
		b.statement(s)
	}
}

// block writes "head { … }".
func (b *body) block(head string, inside func()) {
	b.line("%s", strings.TrimSpace(head+" {"))
	b.depth++
	inside()
	b.depth--
	b.line("}")
}

func (b *body) statement(s ast.Stmt) {
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		b.statements(s.List) // local names are unique, so scopes need not be kept
	case *ast.ExprStmt:
		b.line("%s;", b.expression(s.X))
	case *ast.IncDecStmt:
		b.write(s.X)
		b.line("%s%s;", b.expression(s.X), s.Tok)
	case *ast.AssignStmt:
		b.assignment(s)
	case *ast.DeclStmt:
		b.declaration(s.Decl.(*ast.GenDecl))
	case *ast.ReturnStmt:
		b.leave(s)
	case *ast.IfStmt:
		b.statement(s.Init)
		b.block("if ("+b.bare(s.Cond)+")", func() { b.statement(s.Body) })
		if s.Else != nil {
			b.block("else", func() { b.statement(s.Else) })
		}
	case *ast.SwitchStmt:
		b.choice(s)
	case *ast.ForStmt:
		b.statement(s.Init)
		var condition string
		if s.Cond != nil {
			condition = b.bare(s.Cond)
		}
		b.loop(fmt.Sprintf("for (; %s; %s)", condition, b.step(s.Post)), func() { b.statement(s.Body) })
	case *ast.RangeStmt:
		b.each(s)
	case *ast.BranchStmt:
		if s.Label != nil || s.Tok != token.CONTINUE && (s.Tok != token.BREAK || !b.breaks[len(b.breaks)-1]) {
			b.refuse(s, "only a loop's own break and continue are translated")
		}
		b.line("%s;", s.Tok)
	default:
		b.refuse(s, "this statement is not translated to GLSL")
	}
}

func (b *body) loop(head string, inside func()) {
	b.breaks = append(b.breaks, true)
	b.block(head, inside)
	b.breaks = b.breaks[:len(b.breaks)-1]
}

// step returns a for loop's last clause.
func (b *body) step(s ast.Stmt) string {
	before := len(b.lines)
	b.statement(s)
	if len(b.lines) > before+1 {
		b.refuse(s, "a loop's step must set one variable")
	}
	text := strings.Trim(strings.Join(b.lines[before:], ""), "\t;\n")
	b.lines = b.lines[:before]
	return text
}

func (b *body) each(s *ast.RangeStmt) {
	t := pointee(b.TypeOf(s.X))
	kind, limit, elements := "int", "", ""
	if array, ok := t.Underlying().(*types.Array); ok {
		limit = fmt.Sprint(array.Len())
		if s.Value != nil {
			elements = b.temporary(s, t, b.bare(s.X))
		}
	} else if kind, limit = b.typeName(s, t), b.bare(s.X); b.Types[s.X].Value == nil {
		limit = b.temporary(s, t, limit)
	}
	i := b.fresh("i")
	b.loop(fmt.Sprintf("for (%[1]s %[2]s = %[1]s(0); %[2]s < %[3]s; %[2]s++)", kind, i, limit), func() {
		if s.Key != nil {
			b.store(s.Key, i)
		}
		if s.Value != nil {
			b.store(s.Value, elements+"["+i+"]")
		}
		b.statement(s.Body)
	})
}

// choice writes a switch as a chain of ifs, since GLSL's takes only integer constants.
func (b *body) choice(s *ast.SwitchStmt) {
	b.statement(s.Init)
	var tag string
	if s.Tag != nil {
		tag = b.temporary(s, b.TypeOf(s.Tag), b.bare(s.Tag)) + " == "
	}
	b.breaks = append(b.breaks, false)
	var otherwise []ast.Stmt
	var prefix string
	for _, clause := range s.Body.List {
		c := clause.(*ast.CaseClause)
		if c.List == nil {
			otherwise = c.Body
			continue
		}
		var tests []string
		for _, e := range c.List {
			tests = append(tests, tag+b.expression(e))
		}
		b.block(prefix+"if ("+strings.Join(tests, " || ")+")", func() { b.statements(c.Body) })
		prefix = "else "
	}
	if otherwise != nil {
		b.block(strings.TrimSpace(prefix), func() { b.statements(otherwise) })
	}
	b.breaks = b.breaks[:len(b.breaks)-1]
}

func (b *body) declaration(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return // constants are folded, and types are declared where they are used
	}
	for _, spec := range d.Specs {
		v := spec.(*ast.ValueSpec)
		values := b.values(v.Values)
		for i, name := range v.Names {
			if values == nil {
				b.store(name, b.zero(name, b.TypeOf(name)))
			} else {
				b.store(name, values[i])
			}
		}
	}
}

func (b *body) assignment(s *ast.AssignStmt) {
	switch s.Tok {
	case token.DEFINE, token.ASSIGN:
		values := b.values(s.Rhs)
		if s.Tok == token.ASSIGN || b.reassigns(s.Lhs) {
			b.hold(s.Rhs, values)
		}
		for i, target := range s.Lhs {
			b.store(target, values[i])
		}
	case token.AND_NOT_ASSIGN:
		b.write(s.Lhs[0])
		b.line("%s &= ~%s;", b.expression(s.Lhs[0]), b.expression(s.Rhs[0]))
	default:
		b.write(s.Lhs[0])
		b.line("%s %s %s;", b.expression(s.Lhs[0]), s.Tok, b.bare(s.Rhs[0]))
	}
}

func (b *body) reassigns(targets []ast.Expr) bool {
	for _, target := range targets {
		if b.Uses[target.(*ast.Ident)] != nil {
			return true
		}
	}
	return false
}

// hold works out all of several values before any is stored, as Go does.
func (b *body) hold(list []ast.Expr, values []string) {
	for i, e := range list {
		if len(list) > 1 && b.Types[e].Value == nil && values[i] != "" {
			values[i] = b.temporary(e, b.TypeOf(e), values[i])
		}
	}
}

// values returns the text of each value in a list, which may be one call with several results.
// Memory has the text "".
func (b *body) values(list []ast.Expr) (texts []string) {
	for _, e := range list {
		switch results, several := b.TypeOf(e).(*types.Tuple); {
		case several:
			for r := range results.Variables() {
				texts = append(texts, b.temporary(e, r.Type(), ""))
			}
			b.line("%s;", b.call(ast.Unparen(e).(*ast.CallExpr), texts))
		case isMemory(b.TypeOf(e)):
			texts = append(texts, "")
		default:
			texts = append(texts, b.bare(e))
		}
	}
	return texts
}

func (b *body) store(target ast.Expr, value string) {
	name, _ := target.(*ast.Ident)
	switch {
	case value == "" || name != nil && name.Name == "_":
	case name != nil && b.Defs[name] != nil:
		object := b.Defs[name]
		b.aliases[object] = isPointer(object.Type())
		b.line("%s %s = %s;", b.typeName(name, object.Type()), b.declare(object), value)
	case isPointer(b.TypeOf(target)):
		b.refuse(target, "GLSL cannot move a pointer")
	default:
		b.write(target)
		b.line("%s = %s;", b.expression(target), value)
	}
}

func (b *body) leave(s *ast.ReturnStmt) {
	values := b.values(s.Results)
	switch {
	case len(b.results) == 1 && values == nil:
		b.line("return %s;", b.names[b.results[0]])
	case len(b.results) == 1:
		b.line("return %s;", values[0])
	default:
		if values != nil && b.results[0].Name() != "" {
			b.hold(s.Results, values)
		}
		for i, value := range values {
			b.line("%s = %s;", b.names[b.results[i]], value)
		}
		b.line("return;")
	}
}
