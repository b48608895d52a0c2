package lower

import (
	"go/ast"
	"go/types"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

func (c *compiler) local(slot int) *ir.Value {
	return c.Emit(ir.Attrs{Op: ir.Local, Class: ir.Pointer, Uniform: true, Imm: slot})
}

// temporary makes a variable that lasts to the end of the scope.
func (c *compiler) temporary(values ...*ir.Value) *ir.Value {
	c.vars = append(c.vars, values...)
	return c.local(len(c.vars) - len(values))
}

// address returns where e is: a variable's slot, or memory. Any other value is put in a temporary.
func (c *compiler) address(e ast.Expr) *ir.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		slot, ok := c.frame.slots[c.frame.Info.Uses[e]]
		if !ok && c.frame.Info.Types[e].Value == nil {
			c.at = e
			c.reject("%s is not a constant, a parameter or a local variable", e.Name)
		} else if ok {
			return c.local(slot)
		}
	case *ast.StarExpr:
		return c.follow(c.value(e.X))
	case *ast.IndexExpr:
		over, i := c.sequence(e.X), c.value(e.Index)
		c.at = e
		return c.element(over, i)
	case *ast.SelectorExpr:
		if c.frame.Info.Selections[e] == nil {
			if c.frame.Info.Types[e].Value != nil {
				break
			}
			return c.address(e.Sel)
		}
		if c.frame.Info.Selections[e].Kind() != types.FieldVal {
			c.reject("a method value is not in the kernel language")
		}
		p, _ := c.descend(e.X, c.frame.Info.Selections[e].Index())
		return p
	}
	return c.temporary(c.values(e)...)
}

// descend returns the address and type of what a path of fields reaches from e.
func (c *compiler) descend(e ast.Expr, path []int) (*ir.Value, types.Type) {
	p, t := c.address(e), c.typeOf(e)
	for _, field := range path {
		p, t = c.pointee(p, t)
		s := t.Underlying().(*types.Struct)
		if t = s.Field(field).Type(); p.Op == ir.Local {
			p = c.local(p.Imm + c.fieldSlot(s, field))
		} else {
			p = c.field(p, c.offsetOf(s, field), "."+s.Field(field).Name())
		}
	}
	return p, t
}

// pointee follows the value at p if it is a pointer.
func (c *compiler) pointee(p *ir.Value, t types.Type) (*ir.Value, types.Type) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return c.follow(c.load(p, t)[0]), pointer.Elem()
	}
	return p, t
}

// follow notes that the source here assumes a pointer not to be nil.
func (c *compiler) follow(p *ir.Value) *ir.Value {
	if p.Op == ir.Phi || p.Op == ir.Offset && p.Imm == 0 && p.Args[0].Op == ir.Load {
		c.Emit(ir.Attrs{Op: ir.Touch}, p)
	}
	return p
}

func (c *compiler) field(p *ir.Value, offset int, path string) *ir.Value {
	if p.Region == "" {
		path = ""
	}
	return c.Offset(p, offset, p.Region+path)
}

// A sequence is an array or a slice.
type sequence struct {
	start, length *ir.Value
	element       types.Type
}

func (c *compiler) sequence(e ast.Expr) sequence {
	p, t := c.pointee(c.address(e), c.typeOf(e))
	switch u := t.Underlying().(type) {
	case *types.Array:
		return sequence{p, c.Int(int(u.Len())), u.Elem()}
	case *types.Slice:
		header := c.load(p, t)
		return sequence{header[0], header[1], u.Elem()}
	}
	c.reject("the type %s is not in the kernel language", t)
	return sequence{}
}

func (c *compiler) element(over sequence, i *ir.Value) *ir.Value {
	n, constant := i.Constant()
	length, fixed := over.length.Constant()
	inside := constant && fixed && 0 <= n && n < length
	if over.start.Op == ir.Local {
		if !inside {
			why := c.rejection("a local array needs a constant index, within its length")
			why.unroll = true
			panic(why)
		}
		return c.local(over.start.Imm + n*len(c.leaves(over.element)))
	}
	if fixed && length > 0 && i.Uniform && !inside {
		i, inside = c.Within(i, length, c.mask), true
	}
	p := c.Index(over.start, i, c.sizeOf(over.element))
	if p.Uniform && !inside {
		c.Emit(ir.Attrs{Op: ir.Touch}, p)
	}
	return p
}

func (c *compiler) load(p *ir.Value, t types.Type) []*ir.Value {
	var values []*ir.Value
	for i, l := range c.leaves(t) {
		if p.Op == ir.Local {
			values = append(values, c.read(p.Imm+i))
			continue
		}
		at := c.field(p, l.offset, l.path)
		switch {
		case !p.Uniform && l.size != 4:
			c.reject("only 32-bit numbers can be loaded by a varying index, and %s has others", t)
		case l.class == ir.Pointer:
			values = append(values, c.LoadPointer(at, l.pointee))
		default:
			values = append(values, c.Load(at, l.class, l.size, c.mask))
		}
	}
	return values
}

func (c *compiler) store(p *ir.Value, t types.Type, values []*ir.Value) {
	if p.Op == ir.Local {
		for i, v := range values {
			c.write(p.Imm+i, v)
		}
		return
	}
	leaves := c.leaves(t)
	for i, l := range leaves {
		switch {
		case l.fixed:
			c.reject("a pointer, slice or int cannot be stored")
		case !p.Uniform && l.size != 4:
			c.reject("only 32-bit numbers can be stored by a varying index, and %s has others", t)
		case p.Uniform && !values[i].Uniform:
			c.reject("a varying value cannot be stored at a uniform address")
		}
	}
	if p.Uniform {
		c.ifActive(func() {
			for i, l := range leaves {
				c.StoreUniform(c.field(p, l.offset, l.path), values[i], l.size)
			}
		})
		return
	}
	for ; len(leaves) >= 4; leaves, values = leaves[4:], values[4:] {
		for _, l := range leaves[:4] {
			c.Wrote(c.field(p, l.offset, l.path).Region)
		}
		c.StoreRows(c.field(p, leaves[0].offset, leaves[0].path), values[:4], c.mask)
	}
	for i, l := range leaves {
		c.Store(c.field(p, l.offset, l.path), values[i], c.mask)
	}
}
