// Glsl translates the functions of a kernel package that are marked "//kernel:glsl", with all that
// they call and the types that they use, to GLSL 3.30.
//
//	glsl PACKAGE-DIR OUTPUT-FILE
//
// lane.Vec becomes vec3, and the method M of T becomes T_M. Unexported names gain an underscore.
// Several results become out parameters, and a pointer becomes an inout parameter if it is written
// through. Slices stand for memory, which GLSL reads through samplers: they are left out of structs
// and parameter lists, and a function marked "//kernel:intrinsic" is only declared. A field with the
// tag glsl:"-" is left out too, which suits a table, since GLSL copies the structs that it passes.
package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"os"
	"strings"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: glsl PACKAGE-DIR OUTPUT-FILE")
	}
	p, err := source.Load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	text, err := translate(p, p.Marked("//kernel:glsl"))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[2], []byte(text), 0o644); err != nil { //nolint:gosec // source code is public
		log.Fatal(err)
	}
}

// unit is a GLSL file in the making. Each declaration is added after those that it needs.
type unit struct {
	*source.Package
	text       strings.Builder
	structs    map[*types.Named]string
	signatures map[*types.Func]*signature // nil while one is being translated
	owners     map[string]types.Object    // of the global names
}

// refusal is the panic that ends a translation.
type refusal struct{ error }

func translate(p *source.Package, roots []*source.Func) (text string, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = r.error
		default:
			panic(r)
		}
	}()
	u := &unit{Package: p, structs: map[*types.Named]string{}, signatures: map[*types.Func]*signature{}, owners: map[string]types.Object{}}
	fmt.Fprintf(&u.text, "// Code generated from package %s by internal/kernel/_generate/glsl. DO NOT EDIT.\n", p.Types.Name())
	for _, root := range roots {
		u.function(root.Decl, root.Object)
	}
	return u.text.String(), nil
}

func (u *unit) refuse(at ast.Node, format string, args ...any) {
	panic(refusal{fmt.Errorf("%s: %s", u.Fset.Position(at.Pos()), fmt.Sprintf(format, args...))})
}

// global claims a name at the top level.
func (u *unit) global(at ast.Node, object types.Object, name string) string {
	if other := u.owners[name]; other != nil {
		u.refuse(at, "%v and %v would both be %s in GLSL", object, other, name)
	}
	u.owners[name] = object
	return name
}

// safe keeps a name clear of GLSL's own, which all begin in lower case.
func safe(name string) string {
	if ast.IsExported(name) {
		return name
	}
	return name + "_"
}
