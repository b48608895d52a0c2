//go:build !noopengl && (linux || darwin || windows) && (amd64 || arm64)

package main

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"sync/atomic"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/render/opengl"
	"github.com/yunzi3d/yunzi/scene"
)

// openRenderer returns the renderer that --renderer asks for, or nil for the CPU's.
func openRenderer(choice string, work workload) (render.Renderer, error) {
	switch choice {
	case "opengl":
		r, err := opengl.Open()
		if err != nil {
			return nil, fmt.Errorf("--renderer opengl: %w", err)
		}
		return r, nil
	case "auto":
		if repaysStart(work, runtime.GOMAXPROCS(0)) && opengl.MayHaveGPU() {
			return ifAccelerated(opengl.Open()), nil
		}
	}
	return nil, nil
}

// repaysStart reports whether the CPU would take over about two seconds, at 40 million pixels a second
// on each core. Starting a driver and compiling shaders can take one.
func repaysStart(work workload, cores int) bool {
	return float64(work.frames)*float64(work.size.X)*float64(work.size.Y) > 80e6*float64(cores)
}

// gpu is what auto needs of opengl.Renderer.
type gpu interface {
	render.Renderer
	Accelerated() bool
	Start(context.Context, *image.RGBA, *scene.Scene, render.Options) (wait func() error, err error)
}

// ifAccelerated returns nil unless a driver started, and on a GPU.
func ifAccelerated(r gpu, err error) render.Renderer {
	if err != nil {
		return nil
	}
	if !r.Accelerated() {
		closeRenderer(r)
		return nil
	}
	return &preferring{gpu: r, spare: cpu.New()}
}

// preferring draws on the GPU until that refuses a frame, as for a scene past its limits, and then on the CPU.
type preferring struct {
	gpu
	spare   render.Renderer
	refused atomic.Bool
}

func (p *preferring) Start(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) (wait func() error, err error) {
	if !p.refused.Load() {
		if wait, err = p.gpu.Start(ctx, dst, s, o); err == nil {
			return wait, nil
		}
	}
	if err = p.spare.Render(ctx, dst, s, o); err == nil { // otherwise the scene was at fault
		p.refused.Store(true)
	}
	return func() error { return nil }, err
}

func (p *preferring) Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) error {
	wait, err := p.Start(ctx, dst, s, o)
	if err != nil {
		return err
	}
	return wait()
}

func (p *preferring) Describe() (name, device string) {
	if p.refused.Load() {
		return p.spare.Describe()
	}
	return p.gpu.Describe()
}
