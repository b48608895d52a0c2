package gl

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/windows"
)

const (
	wglMajorVersion = 0x2091
	wglMinorVersion = 0x2092
	wglContextFlags = 0x2094
	wglProfileMask  = 0x9126

	drawToWindow, supportOpenGL = 0x4, 0x20
	clipSiblingsAndChildren     = 0x06000000
)

// pixelFormat is PIXELFORMATDESCRIPTOR.
type pixelFormat struct {
	size, version    uint16
	flags            uint32
	kind, colourBits byte
	_                [30]byte
}

// MayHaveGPU reports, without loading a driver, whether the machine might have a GPU to draw on.
func MayHaveGPU() bool { return true }

// openHeadless makes a window that is never shown, since WGL has no context without one, and then
// an old-style context, since only that can be asked for a core one.
func openHeadless(debug bool) (_ headless, err error) {
	opengl, gdi, user := windows.NewLazySystemDLL("opengl32.dll"), windows.NewLazySystemDLL("gdi32.dll"), windows.NewLazySystemDLL("user32.dll")
	var undo []func()
	destroy := func() {
		for _, step := range slices.Backward(undo) {
			step()
		}
	}
	defer func() {
		if err != nil {
			destroy()
			err = fmt.Errorf("no driver gives OpenGL 3.3 (%w): install your GPU's driver from its maker, "+
				"or the OpenCL, OpenGL, and Vulkan Compatibility Pack from the Microsoft Store", err)
		}
	}()
	if err := errors.Join(opengl.Load(), gdi.Load(), user.Load()); err != nil {
		return headless{}, err
	}
	release := func(library *windows.LazyDLL, name string, arguments ...uintptr) {
		undo = append(undo, func() { _, _, _ = library.NewProc(name).Call(arguments...) })
	}

	class := windows.StringToUTF16Ptr("STATIC")
	window, _, err := user.NewProc("CreateWindowExW").Call(0, uintptr(unsafe.Pointer(class)), 0, clipSiblingsAndChildren, 0, 0, 1, 1, 0, 0, 0, 0)
	if window == 0 {
		return headless{}, fmt.Errorf("CreateWindowExW: %w", err)
	}
	release(user, "DestroyWindow", window)
	device, _, err := user.NewProc("GetDC").Call(window)
	if device == 0 {
		return headless{}, fmt.Errorf("GetDC: %w", err)
	}
	release(user, "ReleaseDC", window, device)
	wanted := pixelFormat{size: uint16(unsafe.Sizeof(pixelFormat{})), version: 1, flags: drawToWindow | supportOpenGL, colourBits: 32}
	format, _, _ := gdi.NewProc("ChoosePixelFormat").Call(device, uintptr(unsafe.Pointer(&wanted)))
	if ok, _, err := gdi.NewProc("SetPixelFormat").Call(device, format, uintptr(unsafe.Pointer(&wanted))); uint32(ok) == 0 {
		return headless{}, fmt.Errorf("SetPixelFormat: %w", err)
	}
	adopt := func(context uintptr, maker string) error {
		if context == 0 {
			return fmt.Errorf("%s failed", maker)
		}
		release(opengl, "wglDeleteContext", context)
		if ok, _, err := opengl.NewProc("wglMakeCurrent").Call(device, context); uint32(ok) == 0 {
			return fmt.Errorf("wglMakeCurrent: %w", err)
		}
		release(opengl, "wglMakeCurrent", 0, 0)
		return nil
	}
	old, _, _ := opengl.NewProc("wglCreateContext").Call(device)
	if err := adopt(old, "wglCreateContext"); err != nil {
		return headless{}, err
	}

	var newerAddress func(name string) uintptr
	purego.RegisterFunc(&newerAddress, opengl.NewProc("wglGetProcAddress").Addr())
	address := func(name string) uintptr {
		if at := newerAddress(name); at > 3 && at != ^uintptr(0) { // drivers say "missing" with −1 to 3
			return at
		}
		if original := opengl.NewProc(name); original.Find() == nil { // OpenGL 1.1
			return original.Addr()
		}
		return 0
	}
	at := address("wglCreateContextAttribsARB")
	if at == 0 {
		return headless{}, errors.New("only an old OpenGL is installed")
	}
	var createCore func(device, share uintptr, attributes *int32) uintptr
	purego.RegisterFunc(&createCore, at)
	attributes := []int32{wglMajorVersion, 3, wglMinorVersion, 3, wglProfileMask, 1, wglContextFlags, 0, 0}
	if debug {
		attributes[7] = 1
	}
	if err := adopt(createCore(device, 0, &attributes[0]), "wglCreateContextAttribsARB"); err != nil {
		return headless{}, err
	}
	return headless{address, destroy}, nil
}
