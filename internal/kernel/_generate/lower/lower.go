// Package lower turns a kernel's syntax into the intermediate form for one target. It runs the source
// symbolically: calls are inlined, structs are split, and varying branches become masks.
package lower

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

type compiler struct {
	*ir.Builder
	pkg    *source.Package
	costly map[ast.Node]bool // varying code that is worth a jump round it
	context
}

// A context is all that is put back when some source has to be lowered again.
type context struct {
	state
	frame   *frame
	targets []target
	arms    int // varying branches that we are inside
	loop    *laneLoop
	uses    map[int]use
	at      ast.Node
}

// A frame is one inlined call.
type frame struct {
	*source.Func
	caller   *frame
	site     ast.Node
	slots    map[types.Object]int
	typeArgs map[*types.TypeParam]types.Type
	results  int // the first result's slot
	exit     int // the target of return
}

// A rejection says why source is outside the language.
type rejection struct {
	error
	unroll bool // it would do with a loop unrolled
}

// Kernel compiles an entry.
func Kernel(pkg *source.Package, entry *source.Func, target ir.Target) (*ir.Func, error) {
	// Loads are cheaper from memory that is never written, which the first run finds out.
	written, costly := map[string]bool{}, map[ast.Node]bool{}
	for {
		before := len(written)
		c := &compiler{Builder: ir.NewBuilder(&ir.Func{Target: target}, &ir.Block{}, written), pkg: pkg, costly: costly}
		if why := attempt[rejection](func() { c.entry(entry) }); why != nil {
			return nil, why.error
		}
		if len(written) == before {
			return c.Func, nil
		}
	}
}

func (c *compiler) entry(entry *source.Func) {
	c.mask, c.at = c.Bool(true), entry.Decl
	signature := entry.Object.Signature()
	if entry.Object.Exported() || signature.Recv() != nil || signature.Results().Len() > 0 || signature.TypeParams() != nil {
		c.reject("an entry must be a plain unexported function with no results")
	}
	var args []*ir.Value
	for v := range signature.Params().Variables() {
		size := c.sizeOf(v.Type())
		attrs := ir.Attrs{Op: ir.Param, Class: ir.Int, Uniform: true, Imm: len(args), Size: size}
		if p, ok := v.Type().Underlying().(*types.Pointer); ok {
			attrs.Class, attrs.Region = ir.Pointer, p.Elem().String()
		} else if is(v.Type(), types.IsBoolean) {
			attrs.Class = ir.Flag
		} else if size != 4 || !is(v.Type(), types.IsNumeric) {
			c.reject("parameter %s must be a pointer, int32, uint32, float32 or bool", v.Name())
		}
		if v.Name() == "" || v.Name() == "_" {
			c.reject("an entry's parameters need names")
		}
		offset := (c.ArgSize + size - 1) / size * size
		args = append(args, c.Emit(attrs))
		c.Params = append(c.Params, ir.Parameter{Name: v.Name(), Offset: offset, Value: args[len(args)-1]})
		c.ArgSize = offset + size
	}
	c.inline(entry.Object, nil, args)
	if c.Block != nil {
		c.End(c.Block)
	}
}

func (c *compiler) rejection(format string, args ...any) rejection {
	text := fmt.Sprintf("%s: %s", c.pkg.Fset.Position(c.at.Pos()), fmt.Sprintf(format, args...))
	for f := c.frame; f != nil && f.caller != nil; f = f.caller {
		text += fmt.Sprintf("\n\tin %s, called at %s", f.Object.Name(), c.pkg.Fset.Position(f.site.Pos()))
	}
	return rejection{error: errors.New(text)}
}

func (c *compiler) reject(format string, args ...any) { panic(c.rejection(format, args...)) }

// mark returns a function that goes back to this point.
func (c *compiler) mark() (undo func()) {
	saved, unbuild := c.clone(), c.Mark()
	return func() {
		c.context = saved.clone()
		unbuild()
	}
}

func (x context) clone() context {
	x.state, x.targets, x.uses = x.state.clone(), slices.Clone(x.targets), maps.Clone(x.uses)
	return x
}

// attempt runs body, and returns the panic of type T that stopped it, if one did.
func attempt[T any](body func()) (caught *T) {
	defer func() {
		if r := recover(); r != nil {
			t, ok := r.(T)
			if !ok {
				panic(r)
			}
			caught = &t
		}
	}()
	body()
	return nil
}
