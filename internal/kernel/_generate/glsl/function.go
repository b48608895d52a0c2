package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

// signature is what a caller must know of a translated function.
type signature struct {
	name   string
	writes []bool // for each parameter, the receiver first
}

// body is a function in the making.
type body struct {
	*unit
	*types.Info
	lines   []string
	depth   int
	names   map[types.Object]string
	uses    map[string]int // of each local name
	written map[types.Object]bool
	aliases map[types.Object]bool // local pointers, which become copies
	results []*types.Var
	breaks  []bool // for each enclosing loop or switch, whether it is a loop
}

func parameters(f *types.Func) []*types.Var {
	all := slices.Collect(f.Signature().Params().Variables())
	if receiver := f.Signature().Recv(); receiver != nil {
		return slices.Insert(all, 0, receiver)
	}
	return all
}

func isIntrinsic(f *source.Func) bool {
	return f.Decl.Doc != nil && slices.ContainsFunc(f.Decl.Doc.List, func(c *ast.Comment) bool { return c.Text == "//kernel:intrinsic" })
}

// function translates a function, unless that has been done.
func (u *unit) function(at ast.Node, object *types.Func) *signature {
	if s, seen := u.signatures[object]; seen {
		if s == nil {
			u.refuse(at, "%s calls itself, which GLSL forbids", object.Name())
		}
		return s
	}
	u.signatures[object] = nil
	f, err := u.Func(object)
	if err != nil {
		u.refuse(at, "%v", err)
	}
	b := &body{
		unit: u, Info: f.Info, depth: 1, results: slices.Collect(object.Signature().Results().Variables()),
		names: map[types.Object]string{}, uses: map[string]int{}, written: map[types.Object]bool{}, aliases: map[types.Object]bool{},
	}
	for _, p := range parameters(object) {
		b.declare(p)
	}
	for _, r := range b.results {
		switch name := b.declare(r); {
		case r.Name() == "":
		case len(b.results) == 1:
			b.line("%s %s = %s;", u.typeName(f.Decl, r.Type()), name, u.zero(f.Decl, r.Type()))
		default:
			b.line("%s = %s;", name, u.zero(f.Decl, r.Type()))
		}
	}
	if !isIntrinsic(f) {
		b.statements(f.Decl.Body.List)
	}

	s := &signature{name: safe(object.Name())}
	if receiver := object.Signature().Recv(); receiver != nil {
		s.name = pointee(receiver.Type()).(*types.Named).Obj().Name() + "_" + object.Name()
	}
	u.global(f.Decl, object, s.name)
	var list []string
	for _, p := range parameters(object) {
		writes := isPointer(p.Type()) && b.written[p]
		s.writes = append(s.writes, writes)
		if !isMemory(p.Type()) {
			list = append(list, map[bool]string{true: "inout "}[writes]+u.typeName(f.Decl, p.Type())+" "+b.names[p])
		}
	}
	result := "void"
	for _, r := range b.results {
		if len(b.results) == 1 {
			result = u.typeName(f.Decl, r.Type())
		} else {
			list = append(list, "out "+u.typeName(f.Decl, r.Type())+" "+b.names[r])
		}
	}
	ending := ";"
	if !isIntrinsic(f) {
		ending = " {\n" + strings.Join(b.lines, "") + "}"
	}
	fmt.Fprintf(&u.text, "\n%s %s(%s)%s\n", result, s.name, strings.Join(list, ", "), ending)
	u.signatures[object] = s
	return s
}

func (b *body) line(format string, args ...any) {
	b.lines = append(b.lines, strings.Repeat("\t", b.depth)+fmt.Sprintf(format, args...)+"\n")
}

// fresh returns a local name that no other variable of the function has, and no global can.
func (b *body) fresh(name string) string {
	if name = strings.Trim(name, "_"); name == "" {
		name = "r"
	}
	b.uses[name]++
	return fmt.Sprintf("%s_%d", name, b.uses[name])
}

func (b *body) declare(object types.Object) string {
	b.names[object] = b.fresh(object.Name())
	return b.names[object]
}

// temporary holds a value under a new name.
func (b *body) temporary(at ast.Node, t types.Type, value string) string {
	name := b.fresh("t")
	if value != "" {
		value = " = " + value
	}
	b.line("%s %s%s;", b.typeName(at, t), name, value)
	return name
}

// write notes that the variable at the root of e changes.
func (b *body) write(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if b.aliases[b.ObjectOf(e)] {
			b.refuse(e, "%s is a local pointer, which GLSL can only read through", e.Name)
		}
		b.written[b.ObjectOf(e)] = true
	case *ast.SelectorExpr:
		b.write(e.X)
	case *ast.IndexExpr:
		b.write(e.X)
	case *ast.StarExpr:
		b.write(e.X)
	case *ast.UnaryExpr:
		b.write(e.X)
	}
}
