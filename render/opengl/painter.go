package opengl

import (
	"context"
	"errors"
	"image"
	"unsafe"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// Painter draws scenes inside a context that the program owns, and leaves that context's state as it was.
// Like any OpenGL call, its methods must be called on the thread where the context is current.
type Painter struct {
	engine *engine // nil once closed
	saved  gl.State
}

// Target is where a [Painter] draws.
type Target struct {
	Framebuffer uint32          // 0 is the window
	Viewport    image.Rectangle // in OpenGL's pixels, which count from the bottom left

	// Depth also writes the depth of opaque surfaces, as gluPerspective or glOrtho would give it for the
	// camera's Near and Far. What the program draws afterwards then passes before and behind them.
	Depth bool
}

// Attach returns a Painter for the current context, which must be OpenGL 3.3 or later.
// address finds a function by its name, as glfw.GetProcAddress and sdl.GLGetProcAddress do.
func Attach(address func(name string) unsafe.Pointer) (*Painter, error) {
	functions, err := gl.Load(func(name string) uintptr { return uintptr(address(name)) })
	if err != nil {
		return nil, err
	}
	return &Painter{engine: newEngine(functions)}, nil
}

// Draw paints the scene as sRGB values, upright, over what the target holds. That shows through a transparent background.
func (p *Painter) Draw(ctx context.Context, to Target, s *scene.Scene, o render.Options) error {
	e := p.engine
	if e == nil {
		return gl.ErrClosed
	}
	if to.Depth && s != nil && s.Camera != nil && !(s.Camera.Far > s.Camera.Near && (s.Camera.Near > 0 || s.Camera.Height > 0)) {
		return errors.New("to write depth, give the camera the Near and Far of your own projection")
	}
	e.Save(&p.saved)
	defer e.Restore(&p.saved)
	e.Restore(gl.Neutral())
	return e.draw(ctx, s, to.Viewport.Size(), o, false, func(tile image.Rectangle) {
		e.finishInto(&to, tile, s.Camera)
	})
}

// Close deletes the objects that the Painter made. It is not needed if the context is about to be destroyed.
func (p *Painter) Close() error {
	if p.engine != nil {
		p.engine.forget()
		p.engine = nil
	}
	return nil
}
