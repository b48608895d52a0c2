// Package source loads and type-checks a package of kernels, with the packages that it calls.
package source

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// LanePath is the import path of the package of intrinsics.
const LanePath = "github.com/yunzi3d/yunzi/internal/kernel/lane"

// A Package is a directory of kernels.
type Package struct {
	Fset  *token.FileSet
	Types *types.Package
	Sizes types.Sizes // of amd64 and arm64, which agree

	funcs  map[*types.Func]*Func
	own    []*Func
	errors []types.Error
}

// A Func is a declared function or method.
type Func struct {
	Object *types.Func
	Decl   *ast.FuncDecl
	Info   *types.Info
}

// Has reports whether f's doc has a directive.
func (f *Func) Has(directive string) bool {
	return f.Decl.Doc != nil && slices.ContainsFunc(f.Decl.Doc.List, func(c *ast.Comment) bool { return c.Text == directive })
}

// Load reads the package in dir. A type error counts only in a function that is asked for,
// since the rest of the package may call what has yet to be generated.
func Load(dir string) (*Package, error) {
	p := &Package{Fset: token.NewFileSet(), Sizes: types.SizesFor("gc", "amd64"), funcs: map[*types.Func]*Func{}}
	roots, err := packages.Load(&packages.Config{
		Mode:       packages.LoadAllSyntax,
		Dir:        dir,
		Fset:       p.Fset,
		BuildFlags: []string{"-tags=purego"},
		Env:        append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0"),
		ParseFile:  parse,
	}, ".")
	if err != nil {
		return nil, err
	}
	root := roots[0]
	for _, e := range root.Errors {
		if e.Kind == packages.ParseError || len(root.Syntax) == 0 {
			return nil, e
		}
	}
	p.Types = root.Types
	for pkg := range packages.Postorder(roots) {
		p.errors = append(p.errors, pkg.TypeErrors...)
		for _, file := range pkg.Syntax {
			for _, d := range file.Decls {
				decl, ok := d.(*ast.FuncDecl)
				if !ok || decl.Body == nil {
					continue
				}
				object, ok := pkg.TypesInfo.Defs[decl.Name].(*types.Func)
				if !ok {
					continue
				}
				p.funcs[object] = &Func{object, decl, pkg.TypesInfo}
				if pkg == root {
					p.own = append(p.own, p.funcs[object])
				}
			}
		}
	}
	slices.SortFunc(p.own, func(a, b *Func) int { return strings.Compare(a.Object.Name(), b.Object.Name()) })
	return p, nil
}

// parse drops the bodies of functions outside the kernels' tree, which are never inlined.
func parse(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
	file, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if file != nil && !strings.Contains(filepath.ToSlash(name), "/internal/kernel/") {
		for _, d := range file.Decls {
			if decl, ok := d.(*ast.FuncDecl); ok {
				decl.Body = nil
			}
		}
	}
	return file, err
}

// Marked returns, by name, the package's functions whose doc has a directive such as "//kernel:vector".
func (p *Package) Marked(directive string) []*Func {
	var marked []*Func
	for _, f := range p.own {
		if f.Has(directive) {
			marked = append(marked, f)
		}
	}
	return marked
}

// Func returns the declaration of a function under internal/kernel, or why it cannot be compiled.
func (p *Package) Func(object *types.Func) (*Func, error) {
	f := p.funcs[object.Origin()]
	if f == nil {
		return nil, fmt.Errorf("%s is not in a kernel package", object.FullName())
	}
	var found []error
	for _, e := range p.errors {
		if f.Decl.Pos() <= e.Pos && e.Pos < f.Decl.End() {
			found = append(found, e)
		}
	}
	return f, errors.Join(found...)
}
