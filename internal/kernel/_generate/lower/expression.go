package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

func (c *compiler) value(e ast.Expr) *ir.Value { return c.values(e)[0] }

func (c *compiler) list(list []ast.Expr) []*ir.Value {
	var values []*ir.Value
	for _, e := range list {
		values = append(values, c.values(e)...)
	}
	return values
}

// values returns the scalars of an expression, and drops the temporaries that they do not point to.
func (c *compiler) values(e ast.Expr) []*ir.Value {
	n := len(c.vars)
	values := c.evaluate(ast.Unparen(e))
	if !slices.ContainsFunc(values, func(v *ir.Value) bool { return v.Op == ir.Local && v.Imm >= n }) {
		c.vars = c.vars[:n]
	}
	return values
}

func (c *compiler) evaluate(e ast.Expr) []*ir.Value {
	c.at = e
	if tv := c.frame.Info.Types[e]; tv.Value != nil {
		return []*ir.Value{c.constant(tv.Value, c.typeOf(e))}
	} else if tv.IsNil() {
		c.reject("nil can only be compared with")
	}
	switch e := e.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		p := c.address(e)
		c.at = e
		return c.load(p, c.typeOf(e))
	case *ast.CallExpr:
		return c.call(e)
	case *ast.CompositeLit:
		return c.literal(e)
	case *ast.SliceExpr:
		return c.slice(e)
	case *ast.UnaryExpr:
		return []*ir.Value{c.unary(e)}
	case *ast.BinaryExpr:
		x := c.value(e.X)
		if e.Op == token.LAND || e.Op == token.LOR {
			return []*ir.Value{c.shortCircuit(e.Op, x, e.Y)}
		}
		y := c.Constant(ir.Pointer, 0)
		if !c.frame.Info.Types[e.Y].IsNil() {
			y = c.value(e.Y)
		}
		c.at = e
		return []*ir.Value{c.binary(e.Op, c.typeOf(e.X), x, y)}
	}
	c.reject("this expression is not in the kernel language")
	return nil
}

func (c *compiler) constant(v constant.Value, t types.Type) *ir.Value {
	if is(t, types.IsFloat) && is(t, types.IsUntyped) { // as a shift's count
		t = types.Typ[types.Int]
	}
	switch c.leaves(t)[0].class {
	case ir.Flag:
		return c.Bool(constant.BoolVal(v))
	case ir.Vector:
		x, _ := constant.Float32Val(v)
		return c.Float(x)
	}
	n, _ := constant.Int64Val(constant.ToInt(v))
	return c.Int(int(n))
}

func (c *compiler) literal(e *ast.CompositeLit) []*ir.Value {
	t := c.typeOf(e)
	values, next := c.zero(t), 0
	for _, element := range e.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		if keyed {
			element = pair.Value
		}
		switch u := t.Underlying().(type) {
		case *types.Struct:
			if keyed {
				copy(values[c.keySlot(t, pair.Key.(*ast.Ident)):], c.values(element))
			} else {
				copy(values[c.fieldSlot(u, next):], c.values(element))
			}
		case *types.Array:
			if keyed {
				next, _ = c.value(pair.Key).Constant()
			}
			copy(values[next*len(c.leaves(u.Elem())):], c.values(element))
		default:
			c.reject("a literal must be a struct or an array")
		}
		next++
	}
	return values
}

func (c *compiler) slice(e *ast.SliceExpr) []*ir.Value {
	over, low := c.sequence(e.X), c.Int(0)
	if e.Low != nil {
		low = c.value(e.Low)
	}
	if e.High != nil {
		over.length = c.value(e.High)
	}
	if c.at = e; over.start.Op == ir.Local || !low.Uniform {
		c.reject("only memory can be sliced, from a uniform index")
	}
	return []*ir.Value{c.Index(over.start, low, c.sizeOf(over.element)), c.Op(ir.Sub, over.length, low)}
}

func (c *compiler) unary(e *ast.UnaryExpr) *ir.Value {
	if e.Op == token.AND {
		return c.address(e.X)
	}
	x, t := c.value(e.X), c.typeOf(e)
	switch {
	case e.Op == token.NOT:
		return c.Not(x)
	case e.Op == token.XOR:
		return c.binary(token.XOR, t, x, c.Int(-1))
	case e.Op == token.SUB && is(t, types.IsFloat):
		return c.Op(ir.Xor, x, c.Constant(ir.Vector, 1<<31))
	case e.Op == token.SUB:
		return c.binary(token.SUB, t, c.Int(0), x)
	}
	return x
}

// shortCircuit returns x && e or x || e. Only the lanes that need e evaluate it.
func (c *compiler) shortCircuit(op token.Token, x *ir.Value, e ast.Expr) *ir.Value {
	slot, cond := c.temporary(c.Bool(op == token.LOR)).Imm, x
	if op == token.LOR {
		cond = c.Not(x)
	}
	var y *ir.Value
	c.choose(cond, e, nil, func() {
		y = c.value(e)
		c.vars[slot] = y
	}, nil)
	result := c.vars[slot]
	c.vars = c.vars[:slot]
	if y != nil && y.Block.Dominates(c.Block) { // the plain form, in which a reduction can be recognised
		return c.Logic(map[token.Token]ir.Op{token.LAND: ir.And, token.LOR: ir.Or}[op], x, y)
	}
	return result
}

// The operations and comparisons of each token, for signed, unsigned and float operands.
var (
	operations = map[token.Token][3]ir.Op{
		token.ADD: {ir.Add, ir.Add, ir.FAdd}, token.SUB: {ir.Sub, ir.Sub, ir.FSub},
		token.MUL: {ir.Mul, ir.Mul, ir.FMul}, token.QUO: {ir.Div, ir.UDiv, ir.FDiv},
		token.AND: {ir.And, ir.And}, token.OR: {ir.Or, ir.Or}, token.XOR: {ir.Xor, ir.Xor},
		token.AND_NOT: {ir.AndNot, ir.AndNot}, token.SHL: {ir.Shl, ir.Shl}, token.SHR: {ir.Sar, ir.Shr},
	}
	comparisons = map[token.Token][3]ir.Cond{
		token.EQL: {ir.Eq, ir.Eq, ir.FEq}, token.NEQ: {ir.Ne, ir.Ne, ir.FNe},
		token.LSS: {ir.Lt, ir.ULt, ir.FLt}, token.LEQ: {ir.Le, ir.ULe, ir.FLe},
		token.GTR: {ir.Gt, ir.UGt, ir.FGt}, token.GEQ: {ir.Ge, ir.UGe, ir.FGe},
	}
)

// column returns 0 for a signed type, 1 for an unsigned one and 2 for a float.
func column(t types.Type) int {
	switch {
	case is(t, types.IsFloat):
		return 2
	case is(t, types.IsUnsigned):
		return 1
	}
	return 0
}

func (c *compiler) binary(op token.Token, t types.Type, x, y *ir.Value) *ir.Value {
	conds, compares := comparisons[op]
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		c.reject("structs and arrays cannot be compared")
	}
	switch {
	case x.Class == ir.Pointer && (x.Op == ir.Local || y.Op == ir.Local || !x.Uniform || !y.Uniform):
		c.reject("only uniform pointers to memory can be compared")
	case is(t, types.IsBoolean):
		return c.Logic(ir.Xor, c.Logic(ir.Xor, x, y), c.Bool(op == token.EQL))
	case (op == token.QUO || op == token.REM) && is(t, types.IsInteger) && (!x.Uniform || !y.Uniform):
		c.reject("integer %s needs uniform operands", op)
	case op == token.REM:
		return c.Op(ir.Sub, x, c.Op(ir.Mul, c.binary(token.QUO, t, x, y), y))
	}
	if compares {
		return c.Compare(conds[column(t)], x, y)
	}
	return c.narrow(t, c.Op(operations[op][column(t)], x, y))
}

// narrow drops the bits that a uint8 or uint16 lacks.
func (c *compiler) narrow(t types.Type, v *ir.Value) *ir.Value {
	if size := c.leaves(t)[0].size; size < 4 {
		return c.Op(ir.And, v, c.Int(1<<(8*size)-1))
	}
	return v
}

func (c *compiler) convert(e ast.Expr, to types.Type) []*ir.Value {
	values, from := c.values(e), c.typeOf(e)
	if c.leaves(to); !is(to, types.IsNumeric) {
		if is(to, types.IsBoolean) || types.IdenticalIgnoreTags(from.Underlying(), to.Underlying()) {
			return values
		}
		c.reject("%s cannot be converted to %s in a kernel", from, to)
	}
	x := values[0]
	switch wide := c.leaves(from)[0].size == 4 && c.leaves(to)[0].size == 4; {
	case column(from) == 2 && column(to) == 2:
		x = c.Rounded(x)
	case column(from) == 2 && column(to) == 1 && wide:
		c.reject("convert a float to int32, and that to %s", to)
	case column(from) == 2:
		x = c.narrow(to, c.integer(c.Op(ir.Trunc, x)))
	case column(from) == 1 && column(to) == 2 && wide && (x.Op != ir.Shr || x.Imm == 0):
		high, low := c.Op(ir.Shr, x, c.Int(16)), c.Op(ir.And, x, c.Int(0xffff))
		x = c.Op(ir.FMA, c.Op(ir.ToFloat, high), c.Float(1<<16), c.Op(ir.ToFloat, low))
	case column(to) == 2:
		x = c.Op(ir.ToFloat, x)
	default:
		x = c.narrow(to, x)
	}
	return []*ir.Value{x}
}

// integer moves a uniform result to a general register.
func (c *compiler) integer(v *ir.Value) *ir.Value {
	if v.Uniform {
		return c.As(ir.Int, v)
	}
	return v
}
