// Window is a small game in a window of its own: kick the football into the goal, in falling snow.
//
//	go -C examples/window run .
//
// Space kicks the ball away from you, the arrow keys go round it and up, + and − zoom, and Escape quits.
// The program owns the window and its OpenGL context, and yunzi paints into it. Only GLFW needs a C compiler.
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/opengl"
)

// GLFW must be called from the first thread, and a context belongs to one thread.
func init() { runtime.LockOSThread() }

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	if err := glfw.Init(); err != nil {
		return err
	}
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(960, 540, "yunzi", nil, nil)
	if err != nil {
		return err
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)

	painter, err := opengl.Attach(glfw.GetProcAddress)
	if err != nil {
		return err
	}
	defer painter.Close()
	field, err := newPitch(ctx)
	if err != nil {
		return err
	}

	g := newGame()
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case action == glfw.Press && key == glfw.KeySpace:
			g.kick()
		case action == glfw.Press && key == glfw.KeyEscape:
			window.SetShouldClose(true)
		}
	})
	axis := func(less, more glfw.Key) float32 { return float32(window.GetKey(more) - window.GetKey(less)) }

	var shown string
	for last := glfw.GetTime(); !window.ShouldClose(); glfw.PollEvents() {
		width, height := window.GetFramebufferSize()
		if width == 0 || height == 0 { // minimised
			glfw.WaitEvents()
			continue
		}
		now := glfw.GetTime()
		g.advance(float32(now-last), steering{
			round: axis(glfw.KeyLeft, glfw.KeyRight), up: axis(glfw.KeyDown, glfw.KeyUp),
			closer: axis(glfw.KeyMinus, glfw.KeyEqual) + axis(glfw.KeyKPSubtract, glfw.KeyKPAdd),
		})
		last = now

		s, err := field.scene(ctx, g, now)
		if err != nil {
			return err
		}
		if err := painter.Draw(ctx, opengl.Target{Viewport: image.Rect(0, 0, width, height)}, s, render.Options{}); err != nil {
			return err
		}
		window.SwapBuffers()
		if title := fmt.Sprintf("Goals: %d, kicks: %d. Space kicks, arrows aim, + and - zoom", g.goals, g.kicks); title != shown {
			shown = title
			window.SetTitle(title)
		}
	}
	return nil
}
