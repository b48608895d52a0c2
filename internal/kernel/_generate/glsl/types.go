package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"strconv"
	"strings"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return types.Unalias(p.Elem())
	}
	return types.Unalias(t)
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func isVec(t types.Type) bool {
	return types.TypeString(pointee(t), nil) == source.LanePath+".Vec"
}

// isMemory reports whether a parameter of this type is left out.
func isMemory(t types.Type) bool {
	switch t := pointee(t).Underlying().(type) {
	case *types.Slice:
		return true
	case *types.Array:
		return isPointer(t.Elem()) || isMemory(t.Elem())
	}
	return false
}

// fields returns those of a struct's fields that GLSL keeps.
func fields(s *types.Struct) (kept []*types.Var) {
	for i := range s.NumFields() {
		if f := s.Field(i); f.Name() != "_" && s.Tag(i) != `glsl:"-"` && !isMemory(f.Type()) && !isPointer(f.Type()) {
			kept = append(kept, f)
		}
	}
	return kept
}

// typeName returns the GLSL for a type, and declares it if it is new.
func (u *unit) typeName(at ast.Node, t types.Type) string {
	t = pointee(t)
	if isVec(t) {
		return "vec3"
	}
	switch shape := types.Default(t).Underlying().(type) {
	case *types.Basic:
		switch shape.Kind() {
		case types.Bool:
			return "bool"
		case types.Float32:
			return "float"
		case types.Int32, types.Int:
			return "int"
		case types.Uint32, types.Uint:
			return "uint"
		}
	case *types.Array:
		if _, nested := shape.Elem().Underlying().(*types.Array); !nested {
			return fmt.Sprintf("%s[%d]", u.typeName(at, shape.Elem()), shape.Len())
		}
	case *types.Struct:
		if named, ok := t.(*types.Named); ok {
			return u.structName(at, named, shape)
		}
	}
	u.refuse(at, "GLSL 3.30 has no type for %v", t)
	return ""
}

func (u *unit) structName(at ast.Node, named *types.Named, s *types.Struct) string {
	if name, ok := u.structs[named]; ok {
		return name
	}
	var body string
	for _, f := range fields(s) {
		body += fmt.Sprintf("\t%s %s;\n", u.typeName(at, f.Type()), safe(f.Name()))
	}
	if body == "" {
		body = "\tint unused;\n" // GLSL has no empty structs
	}
	name := u.global(at, named.Obj(), safe(named.Obj().Name()))
	u.structs[named] = name
	fmt.Fprintf(&u.text, "\nstruct %s {\n%s};\n", name, body)
	return name
}

// construct returns a value of type t, which is zero but for the given parts. An element's key
// is its number, and a field's its path.
func (u *unit) construct(at ast.Node, t types.Type, given map[string]string) string {
	var parts []string
	add := func(key string, t types.Type) {
		within := map[string]string{}
		for path, text := range given {
			if rest, ok := strings.CutPrefix(path, key+"."); ok {
				within[rest] = text
			}
		}
		text := given[key]
		if len(within) > 0 {
			text = u.construct(at, t, within)
		} else if text == "" {
			text = u.zero(at, t)
		}
		parts = append(parts, text)
	}
	switch shape := t.Underlying().(type) {
	case *types.Array:
		for i := range int(shape.Len()) {
			add(strconv.Itoa(i), shape.Elem())
		}
	case *types.Struct:
		for _, f := range fields(shape) {
			add(f.Name(), f.Type())
		}
	}
	if parts == nil {
		parts = []string{"0"}
	}
	return u.typeName(at, t) + "(" + strings.Join(parts, ", ") + ")"
}

func (u *unit) zero(at ast.Node, t types.Type) string {
	switch name := u.typeName(at, t); name {
	case "bool":
		return "false"
	case "vec3":
		return "vec3(0.0)"
	case "float", "int", "uint":
		return u.literal(at, constant.MakeInt64(0), t)
	}
	return u.construct(at, t, nil)
}

func (u *unit) literal(at ast.Node, value constant.Value, t types.Type) string {
	var text string
	switch u.typeName(at, t) {
	case "float":
		x, _ := constant.Float32Val(constant.ToFloat(value))
		if text = strconv.FormatFloat(float64(x), 'g', -1, 32); !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	case "uint":
		text = constant.ToInt(value).String() + "u"
	case "int":
		text = constant.ToInt(value).String()
	default:
		text = value.String()
	}
	if text[0] == '-' {
		return "(" + text + ")"
	}
	return text
}
