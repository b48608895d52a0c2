//go:build !noopengl && (linux || darwin || windows) && (amd64 || arm64)

package main

import (
	"context"
	"errors"
	"image"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/opengl"
	"github.com/yunzi3d/yunzi/scene"
)

func TestOnlyLongWorkRepaysADriversStart(t *testing.T) {
	hd := image.Pt(1920, 1080)
	if repaysStart(workload{1, image.Pt(3840, 2160)}, 2) || !repaysStart(workload{300, hd}, 4) || repaysStart(workload{300, hd}, 64) {
		t.Error("a still, or a short film on many cores, should take the CPU, and a film on few cores the GPU")
	}
}

// mockGPU draws nothing, and refuses pictures wider than 8 pixels.
type mockGPU struct {
	render.Renderer
	software, closed bool
	frames           int
}

func (m *mockGPU) Accelerated() bool               { return !m.software }
func (m *mockGPU) Describe() (name, device string) { return "opengl", "mock" }
func (m *mockGPU) Close() error                    { m.closed = true; return nil }

func (m *mockGPU) Start(_ context.Context, dst *image.RGBA, s *scene.Scene, _ render.Options) (func() error, error) {
	if dst.Rect.Dx() > 8 || s == nil {
		return nil, errors.New("refused")
	}
	return func() error { m.frames++; return nil }, nil
}

func TestAutoTakesOnlyAWorkingGPU(t *testing.T) {
	software := &mockGPU{software: true}
	if ifAccelerated(software, nil) != nil || !software.closed || ifAccelerated(nil, errors.New("no driver")) != nil {
		t.Error("it took a driver that has no GPU")
	}

	device, s := new(mockGPU), &scene.Scene{Camera: &scene.Camera{Eye: mgl32.Vec3{0, 0, 1}}}
	s.Background.Colour.A = 255
	r := ifAccelerated(device, nil)
	for i, step := range []struct {
		width int
		scene *scene.Scene
		want  string
	}{{8, s, "opengl"}, {8, nil, "opengl"}, {8, s, "opengl"}, {9, s, "cpu"}, {8, s, "cpu"}} {
		img := image.NewRGBA(image.Rect(0, 0, step.width, 1))
		err := r.Render(t.Context(), img, step.scene, render.Options{})
		if name, _ := r.Describe(); name != step.want || (err != nil) != (step.scene == nil) || img.Opaque() != (name == "cpu") {
			t.Errorf("frame %d was drawn by %s: %v", i, name, err)
		}
	}
	if device.frames != 2 {
		t.Errorf("the GPU drew %d frames", device.frames)
	}
}

func TestTheCommandDrawsWithOpenGL(t *testing.T) {
	r, err := opengl.Open()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	_, device := r.Describe()
	closeRenderer(r)
	for want, command := range map[string]string{
		device: "bench sphere --frames 1 --json",
		"":     "render sphere --seconds 0.1 -o film.gif",
	} {
		cmd := exec.CommandContext(t.Context(), "yunzi", strings.Fields(command+" --renderer opengl --size 32x32 --mode normals")...)
		cmd.Dir = t.TempDir()
		if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("%s: %v: %s", command, err, out)
		}
	}
}
