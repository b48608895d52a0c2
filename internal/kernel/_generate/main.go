// Command _generate compiles the kernels of the packages in the given directories to assembly.
// docs/kernels.md describes their language.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/asm"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/lower"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/neon"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/x86"
)

// A path is one of lane's vector paths.
type path struct {
	name, arch string
	backend    func(*asm.File) asm.Backend
}

var paths = []path{{"AVX512", "amd64", x86.AVX512}, {"AVX2", "amd64", x86.AVX2}, {"NEON", "arm64", neon.New}}

func main() {
	for _, dir := range os.Args[1:] {
		if err := write(dir); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

func write(dir string) error {
	pkg, err := source.Load(dir)
	if err != nil {
		return err
	}
	files, err := generate(pkg)
	if err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns a package's generated files, by name.
func generate(pkg *source.Package) (map[string][]byte, error) {
	entries := pkg.Marked("//kernel:vector")
	files, names := map[string][]byte{}, map[string][]string{}
	for _, p := range paths {
		text, err := compile(pkg, entries, p)
		if err != nil {
			return nil, err
		}
		files[fmt.Sprintf("generated_%s_%s.s", strings.ToLower(p.name), p.arch)] = []byte(header("!purego") + text)
		names[p.arch] = append(names[p.arch], p.name)
	}
	var err error
	for arch := range names {
		if files["generated_"+arch+".go"], err = dispatchers(pkg, entries, "!purego", names[arch]); err != nil {
			return nil, err
		}
	}
	files["generated.go"], err = dispatchers(pkg, entries, "purego || !(amd64 || arm64)", nil)
	return files, err
}

func compile(pkg *source.Package, entries []*source.Func, p path) (string, error) {
	file := &asm.File{Pool: "pool"}
	backend := p.backend(file)
	for _, entry := range entries {
		target := backend.Target()
		if target.Width < ir.MaxWidth && entry.Has("//kernel:double") {
			target.Width, target.Doubled = 2*target.Width, true
		}
		f, err := lower.Kernel(pkg, entry, target)
		if err != nil {
			return "", err
		}
		f.Name = entry.Object.Name() + p.name
		file.Function(f, backend)
	}
	return file.String(), nil
}
