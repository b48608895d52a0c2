package main

import (
	"errors"

	"github.com/yunzi3d/yunzi/render"
)

// openRenderer returns the renderer that --renderer asks for, or nil for the CPU's.
func openRenderer(choice string, _ workload) (render.Renderer, error) {
	if choice == "opengl" {
		return nil, errors.New("this build has no OpenGL renderer; use --renderer cpu")
	}
	return nil, nil
}
