package opengl

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
)

// holder is a buffer, with a texture of it once a shader has had to fetch from it.
type holder struct{ buffer, texture uint32 }

func (h *holder) free(e *engine) {
	gl.Delete(e.DeleteBuffers, &h.buffer)
	gl.Delete(e.DeleteTextures, &h.texture)
}

// stream is a small buffer that is filled for each frame, and sent only when that changes it.
type stream struct {
	holder
	words, sent []uint32
}

// send takes the words to the driver, and empties them.
func (s *stream) send(e *engine) {
	if s.buffer == 0 {
		s.buffer = gl.New(e.GenBuffers)
	}
	if !slices.Equal(s.words, s.sent) {
		e.BindBuffer(gl.ArrayBuffer, s.buffer)
		gl.Upload(e.Functions, gl.ArrayBuffer, s.words, gl.StreamDraw)
	}
	s.words, s.sent = s.sent[:0], s.words
}

// spool is a large buffer that all cores write anew for each frame, straight into the driver's memory.
type spool struct {
	holder
	size int // bytes
}

// refill has write fill in a spool's first count elements, unless the frame fails.
func refill[T any](e *engine, s *spool, count int, write func([]T)) {
	var element T
	size := max(count, 1) * int(unsafe.Sizeof(element))
	if s.buffer == 0 {
		s.buffer = gl.New(e.GenBuffers)
	}
	e.BindBuffer(gl.ArrayBuffer, s.buffer)
	if size > s.size || size < s.size/4 { // while the size stands, the driver reuses its memory
		s.size = size + size/8
		e.BufferData(gl.ArrayBuffer, s.size, nil, gl.StreamDraw)
	}
	if mapped := e.MapBufferRange(gl.ArrayBuffer, 0, size, gl.MapWriteBit|gl.MapInvalidateBufferBit); mapped != nil {
		write(unsafe.Slice((*T)(mapped), count))
		if e.UnmapBuffer(gl.ArrayBuffer) {
			return
		}
	}
	e.fail(errors.New("the OpenGL driver has no room for what is blended; the CPU renderer may have"))
}
