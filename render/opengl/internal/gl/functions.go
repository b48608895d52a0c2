// Package gl loads OpenGL 3.3 at run time, without cgo, and makes contexts that need no window.
package gl

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Functions are one context's entry points, each under its OpenGL name without the "gl".
// They may be called only on the thread where that context is current.
type Functions struct {
	GetError      func() uint32
	GetString     func(name uint32) string
	GetStringi    func(name, index uint32) string
	GetIntegerv   func(name uint32, to *int32)
	GetIntegeri_v func(name, index uint32, to *int32) //nolint:revive,staticcheck // OpenGL's name
	GetFloatv     func(name uint32, to *float32)
	IsEnabled     func(capability uint32) bool
	IsEnabledi    func(capability, index uint32) bool
	Enable        func(capability uint32)
	Enablei       func(capability, index uint32)
	Disable       func(capability uint32)
	Disablei      func(capability, index uint32)
	Flush         func()
	Finish        func()

	Viewport              func(x, y, width, height int32)
	CullFace              func(face uint32)
	FrontFace             func(winding uint32)
	PolygonMode           func(face, mode uint32)
	ProvokingVertex       func(mode uint32)
	DepthFunc             func(test uint32)
	DepthMask             func(write bool)
	DepthRange            func(near, far float64)
	ColorMaski            func(index uint32, r, g, b, a bool)
	BlendFuncSeparate     func(source, destination, sourceAlpha, destinationAlpha uint32)
	BlendEquationSeparate func(colour, alpha uint32)
	PixelStorei           func(name uint32, value int32)

	GenBuffers, DeleteBuffers           func(n int32, names *uint32)
	GenTextures, DeleteTextures         func(n int32, names *uint32)
	GenVertexArrays, DeleteVertexArrays func(n int32, names *uint32)
	GenFramebuffers, DeleteFramebuffers func(n int32, names *uint32)
	GenRenderbuffers                    func(n int32, names *uint32)

	IsBuffer, IsTexture, IsVertexArray, IsFramebuffer, IsProgram, IsShader func(name uint32) bool

	BindBuffer      func(target, buffer uint32)
	BindBufferBase  func(target, index, buffer uint32)
	BindBufferRange func(target, index, buffer uint32, offset, size int)
	BufferData      func(target uint32, size int, data unsafe.Pointer, usage uint32)
	BufferSubData   func(target uint32, offset, size int, data unsafe.Pointer)
	MapBufferRange  func(target uint32, offset, size int, access uint32) unsafe.Pointer
	UnmapBuffer     func(target uint32) bool

	BindVertexArray         func(array uint32)
	EnableVertexAttribArray func(index uint32)
	VertexAttribPointer     func(index uint32, size int32, kind uint32, normalised bool, stride int32, offset int)
	VertexAttribDivisor     func(index, divisor uint32)
	DrawArrays              func(mode uint32, first, count int32)
	DrawElements            func(mode uint32, count int32, kind uint32, offset int)
	DrawArraysInstanced     func(mode uint32, first, count, instances int32)
	DrawElementsInstanced   func(mode uint32, count int32, kind uint32, offset int, instances int32)

	ActiveTexture         func(unit uint32)
	BindTexture           func(target, texture uint32)
	BindSampler           func(unit, sampler uint32)
	TexImage2D            func(target uint32, level int32, internal uint32, width, height, border int32, format, kind uint32, pixels unsafe.Pointer)
	TexImage3D            func(target uint32, level int32, internal uint32, width, height, depth, border int32, format, kind uint32, pixels unsafe.Pointer)
	TexImage2DMultisample func(target uint32, samples int32, internal uint32, width, height int32, fixed bool)
	TexBuffer             func(target, internal, buffer uint32)
	TexParameteri         func(target, name uint32, value int32)
	GenerateMipmap        func(target uint32)

	BindFramebuffer                func(target, framebuffer uint32)
	BindRenderbuffer               func(target, renderbuffer uint32)
	RenderbufferStorageMultisample func(target uint32, samples int32, internal uint32, width, height int32)
	FramebufferRenderbuffer        func(target, attachment, kind, renderbuffer uint32)
	FramebufferTexture2D           func(target, attachment, kind, texture uint32, level int32)
	CheckFramebufferStatus         func(target uint32) uint32
	DrawBuffer, ReadBuffer         func(buffer uint32)
	ClearBufferfv                  func(buffer uint32, index int32, value *[4]float32)
	ReadPixels                     func(x, y, width, height int32, format, kind uint32, to unsafe.Pointer)
	ReadPixelsToBuffer             func(x, y, width, height int32, format, kind uint32, offset int) `name:"ReadPixels"`

	CreateShader                        func(stage uint32) uint32
	CreateProgram                       func() uint32
	ShaderSource                        func(shader uint32, count int32, text **byte, length *int32)
	CompileShader, DeleteShader         func(shader uint32)
	AttachShader                        func(program, shader uint32)
	LinkProgram, DeleteProgram          func(program uint32)
	UseProgram                          func(program uint32)
	GetShaderiv, GetProgramiv           func(object, name uint32, to *int32)
	GetShaderInfoLog, GetProgramInfoLog func(object uint32, size int32, length *int32, to *byte)
	GetUniformLocation                  func(program uint32, name string) int32
	GetUniformBlockIndex                func(program uint32, name string) uint32
	UniformBlockBinding                 func(program, block, binding uint32)
	Uniform1i                           func(location, value int32)

	// These are nil where the driver lacks the extension in their tag.
	ClipControl        func(origin, depth uint32)                                                                               `extension:"GL_ARB_clip_control"`
	GetDebugMessageLog func(count uint32, size int32, sources, kinds, ids, severities *uint32, lengths *int32, to *byte) uint32 `extension:"GL_KHR_debug"`
}

// Load finds the entry points of the current context. address returns 0 for one that is missing.
func Load(address func(name string) uintptr) (*Functions, error) {
	var f Functions
	fields := reflect.ValueOf(&f).Elem()
	var optional []reflect.StructField
	for _, field := range reflect.VisibleFields(fields.Type()) {
		if field.Tag.Get("extension") != "" {
			optional = append(optional, field)
			continue
		}
		at := address("gl" + cmp.Or(field.Tag.Get("name"), field.Name))
		if at == 0 {
			return nil, fmt.Errorf("the driver lacks gl%s, which is part of OpenGL 3.3", field.Name)
		}
		purego.RegisterFunc(fields.FieldByIndex(field.Index).Addr().Interface(), at)
	}
	version := f.GetString(Version)
	if version == "" {
		return nil, errors.New("no OpenGL context is current on this thread")
	}
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil || major*10+minor < 33 {
		return nil, fmt.Errorf("the context is %q, but desktop OpenGL 3.3 or later is needed", version)
	}
	extensions := map[string]bool{}
	for i := range f.Integer(NumExtensions) {
		extensions[f.GetStringi(Extensions, uint32(i))] = true
	}
	for _, field := range optional {
		if at := address("gl" + field.Name); at != 0 && extensions[field.Tag.Get("extension")] {
			purego.RegisterFunc(fields.FieldByIndex(field.Index).Addr().Interface(), at)
		}
	}
	return &f, nil
}

// Integer returns a state variable that has one value.
func (f *Functions) Integer(name uint32) int32 {
	var value int32
	f.GetIntegerv(name, &value)
	return value
}

// Switch turns a capability on or off.
func (f *Functions) Switch(capability uint32, on bool) {
	if on {
		f.Enable(capability)
	} else {
		f.Disable(capability)
	}
}

// New makes one object with a function such as GenBuffers.
func New(generate func(int32, *uint32)) uint32 {
	var name uint32
	generate(1, &name)
	return name
}

// Delete frees one object with a function such as DeleteBuffers, and zeroes its name.
func Delete(free func(int32, *uint32), name *uint32) {
	if *name != 0 {
		free(1, name)
		*name = 0
	}
}

// Upload replaces the contents of the buffer that is bound to target.
func Upload[T any](f *Functions, target uint32, data []T, usage uint32) {
	var element T
	f.BufferData(target, len(data)*int(unsafe.Sizeof(element)), Pointer(data), usage)
}

// Pointer returns the address of a slice's first element.
func Pointer[T any](data []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

// Link builds a program from its shaders. The geometry shader may be "".
func (f *Functions) Link(vertex, geometry, fragment string) (uint32, error) {
	program := f.CreateProgram()
	failure := func(object, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *byte)) error {
		var ok, length int32
		if get(object, status, &ok); ok != 0 {
			return nil
		}
		text := make([]byte, 4096)
		log(object, int32(len(text)), &length, &text[0])
		f.DeleteProgram(program)
		return fmt.Errorf("the driver refused a shader: %s", text[:length])
	}
	for i, source := range [...]string{vertex, geometry, fragment} {
		if source == "" {
			continue
		}
		shader := f.CreateShader([...]uint32{VertexShader, GeometryShader, FragmentShader}[i])
		defer f.DeleteShader(shader)
		text, length := unsafe.StringData(source), int32(len(source))
		f.ShaderSource(shader, 1, &text, &length)
		f.CompileShader(shader)
		if err := failure(shader, CompileStatus, f.GetShaderiv, f.GetShaderInfoLog); err != nil {
			return 0, err
		}
		f.AttachShader(program, shader)
	}
	f.LinkProgram(program)
	if err := failure(program, LinkStatus, f.GetProgramiv, f.GetProgramInfoLog); err != nil {
		return 0, err
	}
	return program, nil
}
