package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

// native are the functions of package lane that GLSL has already. The rest are translated.
var native = map[string]string{
	"Any": "%s", "All": "%s", "First": "%s",
	"Abs": "abs(%s)", "Sqrt": "sqrt(%s)", "Rcp": "(1.0 / %s)", "Rsqrt": "inversesqrt(%s)", "RoughRsqrt": "inversesqrt(%s)",
	"Floor": "floor(%s)", "Round": "int(roundEven(%s))", "Min": "min(%s, %s)", "Max": "max(%s, %s)",
	"Bits": "floatBitsToUint(%s)", "FromBits": "uintBitsToFloat(%s)",
	"Exp2": "exp2(clamp(%s, -126.0, 126.0))", "Log2": "log2(%s)", "Sin": "sin(6.28318531 * fract(%s))",
	"Splat": "vec3(%s)", "Add": "(%s + %s)", "Sub": "(%s - %s)", "Mul": "(%s * %s)", "Scale": "(%s * %s)",
	"Along": "(%s + %s * %s)", "Dot": "dot(%s, %s)", "Cross": "cross(%s, %s)",
}

// expression returns e in a form that binds tighter than any operator, since Go's order differs from GLSL's.
func (b *body) expression(e ast.Expr) string {
	e = ast.Unparen(e)
	if _, binary := e.(*ast.BinaryExpr); binary && b.Types[e].Value == nil {
		return "(" + b.bare(e) + ")"
	}
	return b.bare(e)
}

// bare returns e for a place where no operator is beside it.
func (b *body) bare(e ast.Expr) string {
	if known := b.Types[e]; known.Value != nil {
		return b.literal(e, known.Value, known.Type)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return b.bare(e.X)
	case *ast.StarExpr:
		return b.expression(e.X)
	case *ast.Ident:
		if name, ok := b.names[b.ObjectOf(e)]; ok {
			return name
		}
		b.refuse(e, "%s is neither a local variable nor a constant", e.Name)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return b.expression(e.X)
		}
		return "(" + strings.Replace(e.Op.String(), "^", "~", 1) + b.expression(e.X) + ")"
	case *ast.BinaryExpr:
		return b.binary(e)
	case *ast.SelectorExpr:
		if selection := b.Selections[e]; selection != nil && selection.Kind() == types.FieldVal {
			return b.field(e, selection.Index())
		}
	case *ast.IndexExpr:
		if isMemory(b.TypeOf(e.X)) {
			b.refuse(e, "only a function marked //kernel:intrinsic may read memory")
		}
		return b.expression(e.X) + "[" + b.bare(e.Index) + "]"
	case *ast.CompositeLit:
		return b.composite(e)
	case *ast.CallExpr:
		return b.call(e, nil)
	}
	b.refuse(e, "this expression is not translated to GLSL")
	return ""
}

func (b *body) binary(e *ast.BinaryExpr) string {
	x, y := b.expression(e.X), b.expression(e.Y)
	switch {
	case e.Op == token.MUL && y == "inversesqrt("+x+")": // the CPU's short cut to a root is a detour here
		return "sqrt(" + x + ")"
	case e.Op == token.AND_NOT:
		return x + " & ~" + y
	case e.Op == token.REM && b.typeName(e, b.TypeOf(e)) == "int": // GLSL's is undefined below zero
		return fmt.Sprintf("%[1]s - %[1]s / %[2]s * %[2]s", x, y)
	}
	return x + " " + e.Op.String() + " " + y
}

// field follows a path of field numbers from e.X, which is longer than one through embedded structs.
func (b *body) field(e *ast.SelectorExpr, path []int) string {
	text, t := b.expression(e.X), b.TypeOf(e.X)
	for _, i := range path {
		s := pointee(t).Underlying().(*types.Struct)
		f := s.Field(i)
		switch {
		case !slices.Contains(fields(s), f):
			b.refuse(e, "only a function marked //kernel:intrinsic may follow %s", f.Name())
		case isVec(t):
			text += "." + strings.ToLower(f.Name())
		default:
			text += "." + safe(f.Name())
		}
		t = f.Type()
	}
	return text
}

func (b *body) composite(e *ast.CompositeLit) string {
	t := b.TypeOf(e)
	given := map[string]string{}
	for i, element := range e.Elts {
		key := strconv.Itoa(i)
		s, isStruct := t.Underlying().(*types.Struct)
		switch pair, keyed := element.(*ast.KeyValueExpr); {
		case keyed && !isStruct:
			b.refuse(pair, "an array's elements must be listed in order")
		case keyed:
			key, element = fieldPath(t, b.ObjectOf(pair.Key.(*ast.Ident))), pair.Value
		case isStruct:
			key = s.Field(i).Name()
		}
		given[key] = b.bare(element)
	}
	return b.construct(e, t, given)
}

// fieldPath names a field of t, after the embedded structs that promote it, with dots between.
func fieldPath(t types.Type, field types.Object) string {
	_, path, _ := types.LookupFieldOrMethod(t, false, field.Pkg(), field.Name())
	var names []string
	for _, i := range path {
		f := t.Underlying().(*types.Struct).Field(i)
		names, t = append(names, f.Name()), f.Type()
	}
	return strings.Join(names, ".")
}

// call translates a call or a conversion. results name the variables for a function that has several.
func (b *body) call(e *ast.CallExpr, results []string) string {
	if b.Types[e.Fun].IsType() {
		return b.typeName(e, b.TypeOf(e)) + "(" + b.bare(e.Args[0]) + ")"
	}
	var texts []string
	for _, a := range e.Args {
		if texts = append(texts, ""); !isMemory(b.TypeOf(a)) {
			if _, several := b.TypeOf(a).(*types.Tuple); several {
				b.refuse(a, "give these results names before passing them on")
			}
			texts[len(texts)-1] = b.expression(a)
		}
	}
	switch callee := typeutil.Callee(b.Info, e).(type) {
	case *types.Builtin:
		if name := callee.Name(); name == "min" || name == "max" {
			for _, next := range texts[1:] {
				texts[0] = name + "(" + texts[0] + ", " + next + ")"
			}
			return texts[0]
		}
	case *types.Func:
		arguments := e.Args
		if callee.Signature().Recv() != nil {
			method := ast.Unparen(e.Fun).(*ast.SelectorExpr)
			path := b.Selections[method].Index()
			arguments = append([]ast.Expr{method.X}, arguments...)
			texts = slices.Insert(texts, 0, b.field(method, path[:len(path)-1]))
		}
		if format, ok := native[callee.Name()]; ok && callee.Pkg().Path() == source.LanePath {
			for _, text := range texts {
				format = strings.Replace(format, "%s", text, 1)
			}
			return format
		}
		s := b.function(e, callee)
		for i, writes := range s.writes {
			if writes {
				b.write(arguments[i])
			}
		}
		texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
		return s.name + "(" + strings.Join(append(texts, results...), ", ") + ")"
	}
	b.refuse(e, "this call is not translated to GLSL")
	return ""
}
