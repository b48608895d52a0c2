package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

func (c *compiler) callee(e *ast.CallExpr) types.Object { return typeutil.Callee(c.frame.Info, e) }

// intrinsic returns the name of a function of package lane, or else "".
func intrinsic(object types.Object) string {
	if f, ok := object.(*types.Func); ok && f.Pkg() != nil && f.Pkg().Path() == source.LanePath && f.Signature().Recv() == nil {
		return f.Name()
	}
	return ""
}

func (c *compiler) call(e *ast.CallExpr) []*ir.Value {
	if c.frame.Info.Types[e.Fun].IsType() {
		return c.convert(e.Args[0], c.typeOf(e))
	}
	switch object := c.callee(e).(type) {
	case *types.Builtin:
		return []*ir.Value{c.builtin(object.Name(), e)}
	case *types.Func:
		var args []*ir.Value
		typeArgs := c.concreteList(c.frame.Info.Instances[calledName(e.Fun)].TypeArgs)
		if object.Signature().Recv() != nil {
			var receiverArgs []types.Type
			object, receiverArgs, args = c.receiver(uninstantiated(e.Fun).(*ast.SelectorExpr))
			typeArgs = append(receiverArgs, typeArgs...)
		}
		args = append(args, c.list(e.Args)...)
		c.at = e
		if results, ok := c.intrinsic(intrinsic(object), typeArgs, args); ok {
			return results
		}
		return c.inline(object, typeArgs, args)
	}
	c.reject("only declared functions and methods can be called")
	return nil
}

// uninstantiated returns a function without the type arguments that follow it.
func uninstantiated(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return ast.Unparen(e.X)
	case *ast.IndexListExpr:
		return ast.Unparen(e.X)
	}
	return ast.Unparen(e)
}

func calledName(e ast.Expr) *ast.Ident {
	if selector, ok := uninstantiated(e).(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	return uninstantiated(e).(*ast.Ident)
}

// receiver returns the method that e selects, with its receiver's type arguments and value.
func (c *compiler) receiver(e *ast.SelectorExpr) (*types.Func, []types.Type, []*ir.Value) {
	if c.frame.Info.Selections[e].Kind() != types.MethodVal {
		c.reject("a method expression is not in the kernel language")
	}
	object, path, _ := types.LookupFieldOrMethod(c.typeOf(e.X), true, c.frame.Info.Uses[e.Sel].Pkg(), e.Sel.Name)
	method := object.(*types.Func)
	p, t := c.pointee(c.descend(e.X, path[:len(path)-1]))
	var typeArgs []types.Type
	if named, ok := types.Unalias(t).(*types.Named); ok {
		typeArgs = slices.Collect(named.TypeArgs().Types())
	}
	if _, ok := method.Signature().Recv().Type().(*types.Pointer); ok {
		return method, typeArgs, []*ir.Value{p}
	}
	return method, typeArgs, c.load(p, t)
}

func (c *compiler) inline(object *types.Func, typeArgs []types.Type, args []*ir.Value) []*ir.Value {
	declared, err := c.pkg.Func(object)
	if err != nil {
		c.reject("%v", err)
	}
	signature := declared.Object.Signature()
	for f := c.frame; f != nil; f = f.caller {
		if f.Func == declared {
			c.reject("%s is recursive", object.Name())
		}
	}
	if signature.Variadic() {
		c.reject("%s is variadic", object.Name())
	}
	f := &frame{
		Func: declared, caller: c.frame, site: c.at, results: len(c.vars), exit: len(c.targets),
		slots: map[types.Object]int{}, typeArgs: map[*types.TypeParam]types.Type{},
	}
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	for i, p := range slices.AppendSeq(slices.Collect(signature.RecvTypeParams().TypeParams()), signature.TypeParams().TypeParams()) {
		f.typeArgs[p] = typeArgs[i]
	}
	c.frame = f
	for v := range signature.Results().Variables() {
		c.declare(v, c.zero(c.concrete(v.Type())))
	}
	c.within(afterCall, "", func() {
		for _, v := range params {
			n := len(c.leaves(c.concrete(v.Type())))
			c.declare(v, args[:n])
			args = args[n:]
		}
		c.block(declared.Decl.Body.List)
	})
	c.frame, c.at = f.caller, f.site
	results := slices.Clone(c.vars[f.results:])
	switch {
	case c.Block == nil:
		c.reject("%s never returns", object.Name())
	case slices.ContainsFunc(results, func(v *ir.Value) bool { return v.Op == ir.Local && v.Imm >= f.results }):
		c.reject("%s returns a pointer to its own variable", object.Name())
	}
	c.vars = c.vars[:f.results]
	return results
}

func (c *compiler) builtin(name string, e *ast.CallExpr) *ir.Value {
	t := c.typeOf(e)
	switch {
	case name == "len":
		return c.sequence(e.Args[0]).length
	case name != "min" && name != "max":
		c.reject("%s is not in the kernel language", name)
	case is(t, types.IsFloat):
		c.reject("use lane.Min and lane.Max for floats")
	}
	op := map[string][2]ir.Op{"min": {ir.Min, ir.UMin}, "max": {ir.Max, ir.UMax}}[name][column(t)]
	args := c.list(e.Args)
	// Right to left, so that min(m, x, y) has the shape of a reduction.
	for len(args) > 1 {
		n := len(args) - 2
		args = append(args[:n], c.Op(op, args[n], args[n+1]))
	}
	return args[0]
}

var plainIntrinsics = map[string]ir.Op{
	"Sqrt": ir.Sqrt, "Rcp": ir.Rcp, "RoughRsqrt": ir.Rsqrt, "Floor": ir.Floor, "Min": ir.FMin, "Max": ir.FMax,
}

// intrinsic lowers a function of package lane, unless it is ordinary kernel code.
func (c *compiler) intrinsic(name string, typeArgs []types.Type, args []*ir.Value) (results []*ir.Value, ok bool) {
	var v *ir.Value
	switch name {
	case "Any":
		v = c.Any(c.Logic(ir.And, c.mask, args[0]))
	case "All":
		if v = c.All(args[0]); !c.mask.Is(1) {
			v = c.Not(c.Any(c.Logic(ir.And, c.mask, c.Not(args[0]))))
		}
	case "First":
		if v = args[0]; !v.Uniform {
			v = c.First(v)
		}
	case "Bits", "FromBits":
		v = c.Rounded(args[0])
	case "Rsqrt":
		v = c.Rsqrt(args[0])
	case "Round":
		v = c.integer(c.Op(ir.Round, args[0]))
	case "Dot16":
		v = c.integer(c.Op(ir.Dot16, args...))
	case "Load2", "Load4":
		return c.loadRun(sequence{args[0], args[1], typeArgs[0]}, args[2], int64(name[4]-'0')), true
	case "StoreQuads":
		for part, p := range c.quads(args[0], args[2], args[3], args[4]) {
			c.StorePart(p, args[5], part)
		}
		return nil, true
	case "LoadQuads":
		for part, p := range c.quads(args[0], args[2], args[3], args[4]) {
			v = c.LoadPart(p, v, part)
		}
	case "Prefetch":
		if !args[2].Uniform {
			c.reject("lane.Prefetch needs a uniform index")
		}
		c.Prefetch(c.Index(args[0], args[2], c.sizeOf(typeArgs[0])))
		return nil, true
	default:
		op, ok := plainIntrinsics[name]
		if !ok {
			return nil, false
		}
		v = c.Op(op, args...)
	}
	return []*ir.Value{v}, true
}

// loadRun reads n neighbours from index i on.
func (c *compiler) loadRun(over sequence, i *ir.Value, n int64) []*ir.Value {
	p := c.element(over, i)
	if !p.Uniform {
		p = c.Spread(over.start, i, 4, 4*int(n))
	}
	return c.load(p, types.NewArray(over.element, n))
}

// quads returns the address of each four lanes, for lane.LoadQuads and lane.StoreQuads.
func (c *compiler) quads(s, at, stride, i *ir.Value) (rows []*ir.Value) {
	first := c.Start(i, nil)
	if first == nil || !at.Uniform || !stride.Uniform || !c.mask.Is(1) {
		c.reject("quads need the loop's index, a uniform place and stride, and every lane active")
	}
	stride = c.As(ir.Int, stride)
	at = c.Op(ir.Add, c.As(ir.Int, at), c.Op(ir.Mul, stride, c.Op(ir.Sar, first, c.Int(2))))
	for range c.Width / 4 {
		rows, at = append(rows, c.Index(s, at, 4)), c.Op(ir.Add, at, stride)
	}
	return rows
}
