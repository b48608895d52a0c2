//go:build noopengl || !(linux || darwin || windows) || !(amd64 || arm64)

package main

import (
	"errors"

	"github.com/yunzi3d/yunzi/render"
)

// openRenderer returns nil, for the CPU's renderer, which is the only one in this build.
func openRenderer(choice string, _ workload) (render.Renderer, error) {
	if choice == "opengl" {
		return nil, errors.New("this build has no OpenGL renderer: use --renderer cpu, or build without -tags noopengl, " +
			"for Linux, macOS or Windows on amd64 or arm64")
	}
	return nil, nil
}
