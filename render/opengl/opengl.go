// Package opengl draws the CPU renderer's pictures with OpenGL 3.3, which it loads at run time without cgo.
//
// [Open] makes a [Renderer] with a context of its own, which needs no window or display.
// [Attach] makes a [Painter], which draws into a framebuffer of the program's own context.
//
// On Linux, a program that imports this package needs the C library to start. It needs OpenGL only to draw.
package opengl

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// Renderer is a [render.Renderer] that uses a GPU, if there is one. Any goroutine may call it.
type Renderer struct {
	thread *gl.Thread
	engine *engine
	device string
	idle   []uint32 // pixel buffers for Start
}

var _ render.Renderer = (*Renderer)(nil)

// MayHaveGPU reports, at once and without loading a driver, whether [Open] could find real hardware.
func MayHaveGPU() bool { return gl.MayHaveGPU() }

// Open starts the system's driver. Its error says what is missing, and which package has it.
func Open() (*Renderer, error) { return open(false) }

func open(debug bool) (*Renderer, error) {
	thread, err := gl.Open(debug)
	if err != nil {
		return nil, err
	}
	r := &Renderer{thread: thread}
	return r, thread.Do(func() error {
		r.device, r.engine = thread.GetString(gl.Renderer), newEngine(thread.Functions)
		return nil
	})
}

// Describe returns "opengl" and the driver's name for its device.
func (r *Renderer) Describe() (name, device string) { return "opengl", r.device }

// Accelerated reports whether the device is a GPU. A driver that draws on the CPU is slower than render/cpu.
func (r *Renderer) Accelerated() bool { return accelerated(r.device) }

func accelerated(device string) bool {
	software := []string{"llvmpipe", "softpipe", "swr", "swiftshader", "software", "basic render"}
	return !slices.ContainsFunc(software, func(name string) bool { return strings.Contains(strings.ToLower(device), name) })
}

// Render fills dst with the scene as its camera sees it, in premultiplied sRGB.
func (r *Renderer) Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) error {
	if dst == nil || dst.Stride%4 != 0 { // OpenGL counts a row in whole pixels
		wait, err := r.Start(ctx, dst, s, o)
		if err != nil {
			return err
		}
		return wait()
	}
	return r.thread.Do(func() error {
		return r.draw(ctx, dst, s, o, func(tile image.Rectangle) {
			r.thread.PixelStorei(gl.PackRowLength, int32(dst.Stride/4))
			to := dst.Pix[tile.Min.Y*dst.Stride+4*tile.Min.X:]
			r.thread.ReadPixels(0, 0, int32(tile.Dx()), int32(tile.Dy()), gl.RGBA, gl.UnsignedByte, gl.Pointer(to))
		})
	})
}

// Start is Render for the frames of a film. It returns once the driver has the frame, and then the
// scene may change. dst is filled by wait, which must be called. Start the next frame before waiting
// for this one, and the GPU draws it while this one is copied and encoded.
func (r *Renderer) Start(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) (wait func() error, err error) {
	if dst == nil {
		return nil, errors.New("there is no image to draw into")
	}
	g, size := r.thread, dst.Rect.Size()
	var buffer uint32
	err = g.Do(func() error {
		if n := len(r.idle) - 1; n >= 0 {
			buffer, r.idle = r.idle[n], r.idle[:n]
		} else {
			buffer = gl.New(g.GenBuffers)
		}
		err := r.draw(ctx, dst, s, o, func(tile image.Rectangle) {
			g.BindBuffer(gl.PixelPackBuffer, buffer)
			if tile.Min == (image.Point{}) {
				g.BufferData(gl.PixelPackBuffer, 4*size.X*size.Y, nil, gl.StreamRead)
			}
			g.PixelStorei(gl.PackRowLength, int32(size.X))
			g.ReadPixelsToBuffer(0, 0, int32(tile.Dx()), int32(tile.Dy()), gl.RGBA, gl.UnsignedByte, 4*(tile.Min.Y*size.X+tile.Min.X))
			g.BindBuffer(gl.PixelPackBuffer, 0)
			g.Flush()
		})
		if err != nil {
			r.idle = append(r.idle, buffer)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return sync.OnceValue(func() error { return g.Do(func() error { return r.collect(dst, buffer) }) }), nil
}

// collect waits for a pixel buffer, and copies it to dst.
func (r *Renderer) collect(dst *image.RGBA, buffer uint32) error {
	g, row, rows := r.thread, 4*dst.Rect.Dx(), dst.Rect.Dy()
	r.idle = append(r.idle, buffer)
	g.BindBuffer(gl.PixelPackBuffer, buffer)
	defer g.BindBuffer(gl.PixelPackBuffer, 0)
	if mapped := g.MapBufferRange(gl.PixelPackBuffer, 0, row*rows, gl.MapReadBit); mapped != nil {
		pixels := unsafe.Slice((*byte)(mapped), row*rows)
		const atOnce = 64
		r.engine.plan.Crew.Run(spread.Pieces(rows, atOnce), func(_, piece int) {
			for y, end := spread.Piece(piece, rows, atOnce); y < end; y++ {
				copy(dst.Pix[y*dst.Stride:], pixels[y*row:][:row])
			}
		})
		if g.UnmapBuffer(gl.PixelPackBuffer) {
			return nil
		}
	}
	return fmt.Errorf("%s lost a frame (OpenGL error %#x)", r.device, g.GetError())
}

// draw draws a frame, and calls read for each tile while it is in the read framebuffer.
func (r *Renderer) draw(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options, read func(tile image.Rectangle)) error {
	e, size := r.engine, dst.Rect.Size()
	if size.X > 0 && size.Y > 0 && (dst.Stride < 4*size.X || len(dst.Pix) < (size.Y-1)*dst.Stride+4*size.X) {
		return fmt.Errorf("the picture's %d bytes do not hold its %d × %d pixels", len(dst.Pix), size.X, size.Y)
	}
	err := e.draw(ctx, s, size, o, true, func(tile image.Rectangle) {
		e.finishForReading()
		read(tile)
		e.PixelStorei(gl.PackRowLength, 0)
	})
	switch code := e.GetError(); code {
	case 0:
		return err
	case gl.OutOfMemory:
		err = fmt.Errorf("%s has too little memory for this scene and size; the CPU renderer may have enough", r.device)
	default:
		err = fmt.Errorf("%s failed with OpenGL error %#x", r.device, code)
	}
	e.forget() // what was being sent may be incomplete
	return err
}

// Close destroys the context, and all that it holds.
func (r *Renderer) Close() error {
	r.thread.Close()
	return nil
}
