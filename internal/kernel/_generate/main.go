// Command _generate compiles the kernels of the packages in the given directories to assembly.
// docs/kernels.md describes their language.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

func main() {
	for _, dir := range os.Args[1:] {
		if err := generate(dir); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

func generate(dir string) error {
	pkg, err := source.Load(dir)
	if err != nil {
		return err
	}
	text, err := dispatchers(pkg, pkg.Marked("//kernel:vector"), "", nil)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "generated.go"), text, 0o644)
}
