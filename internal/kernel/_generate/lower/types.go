package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// maxLeaves limits the structs and arrays that are held as values.
const maxLeaves = 1024

// A leaf is one scalar of a type.
type leaf struct {
	class   ir.Class
	offset  int
	size    int
	path    string // the fields that lead to it
	pointee string // the region that a pointer reaches
	fixed   bool   // kernels cannot store it
}

func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func (c *compiler) sizeOf(t types.Type) int { return int(c.pkg.Sizes.Sizeof(t)) }

func (c *compiler) offsetOf(s *types.Struct, field int) int {
	return int(c.pkg.Sizes.Offsetsof(slices.Collect(s.Fields()))[field])
}

func (c *compiler) typeOf(e ast.Expr) types.Type { return c.concrete(c.frame.Info.TypeOf(e)) }

// concrete replaces the current function's type parameters.
func (c *compiler) concrete(t types.Type) types.Type {
	if len(c.frame.typeArgs) == 0 {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return c.frame.typeArgs[t]
	case *types.Pointer:
		return types.NewPointer(c.concrete(t.Elem()))
	case *types.Slice:
		return types.NewSlice(c.concrete(t.Elem()))
	case *types.Array:
		return types.NewArray(c.concrete(t.Elem()), t.Len())
	case *types.Tuple:
		var vars []*types.Var
		for v := range t.Variables() {
			vars = append(vars, types.NewParam(v.Pos(), v.Pkg(), v.Name(), c.concrete(v.Type())))
		}
		return types.NewTuple(vars...)
	case *types.Named:
		if t.TypeArgs() != nil {
			instance, _ := types.Instantiate(nil, t.Origin(), c.concreteList(t.TypeArgs()), false) // cannot fail unvalidated
			return instance
		}
	}
	return t
}

func (c *compiler) concreteList(list *types.TypeList) []types.Type {
	var out []types.Type
	for t := range list.Types() {
		out = append(out, c.concrete(t))
	}
	return out
}

// leaves splits a type into scalars. An int is held in 32 bits.
func (c *compiler) leaves(t types.Type) []leaf {
	var out []leaf
	nest := func(t types.Type, offset int, path string) {
		for _, l := range c.leaves(t) {
			l.offset, l.path = offset+l.offset, path+l.path
			out = append(out, l)
		}
		if len(out) > maxLeaves {
			c.reject("this value is too large to copy: use a pointer")
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return []leaf{{class: ir.Pointer, size: 8, pointee: u.Elem().String(), fixed: true}}
	case *types.Slice:
		return []leaf{{class: ir.Pointer, size: 8, pointee: u.Elem().String(), fixed: true}, {class: ir.Int, offset: 8, size: 4, fixed: true}}
	case *types.Struct:
		for i := range u.NumFields() {
			nest(u.Field(i).Type(), c.offsetOf(u, i), "."+u.Field(i).Name())
		}
		return out
	case *types.Array:
		for i := range int(u.Len()) {
			nest(u.Elem(), i*c.sizeOf(u.Elem()), "")
		}
		return out
	case *types.Basic:
		switch u.Kind() {
		case types.Bool, types.UntypedBool:
			return []leaf{{class: ir.Flag, size: 1}}
		case types.Float32:
			return []leaf{{class: ir.Vector, size: 4}}
		case types.Int32, types.Uint32, types.Uint16, types.Uint8:
			return []leaf{{class: ir.Int, size: c.sizeOf(u)}}
		case types.Int, types.Uint, types.UntypedInt:
			return []leaf{{class: ir.Int, size: 4, fixed: true}}
		}
	}
	c.reject("the type %s is not in the kernel language", t)
	return nil
}

func (c *compiler) zero(t types.Type) []*ir.Value {
	var values []*ir.Value
	for _, l := range c.leaves(t) {
		values = append(values, c.Constant(l.class, 0))
	}
	return values
}

// fieldSlot returns how many scalars come before a field.
func (c *compiler) fieldSlot(s *types.Struct, field int) int {
	n := 0
	for i := range field {
		n += len(c.leaves(s.Field(i).Type()))
	}
	return n
}

// keySlot is fieldSlot for the key of a struct's literal, which may name a field of an embedded struct.
func (c *compiler) keySlot(t types.Type, key *ast.Ident) (slot int) {
	_, path, _ := types.LookupFieldOrMethod(t, true, c.frame.Info.Uses[key].Pkg(), key.Name)
	for _, field := range path {
		s := t.Underlying().(*types.Struct)
		slot, t = slot+c.fieldSlot(s, field), s.Field(field).Type()
	}
	return slot
}
