package gl

import (
	"fmt"

	"github.com/ebitengine/purego"
)

const (
	cglAccelerated           = 73
	cglAllowOfflineRenderers = 96 // GPUs with no screen attached
	cglOpenGLProfile         = 99
	cglCoreProfile           = 0x3200 // 3.2 or later, which gives 4.1 on every Mac that Go runs on
)

// MayHaveGPU reports, without loading a driver, whether the machine might have a GPU to draw on.
func MayHaveGPU() bool { return true }

func openHeadless(bool) (headless, error) {
	library, err := purego.Dlopen("/System/Library/Frameworks/OpenGL.framework/OpenGL", purego.RTLD_NOW)
	if err != nil {
		return headless{}, fmt.Errorf("OpenGL needs OpenGL.framework, which is part of macOS: %w", err)
	}
	var (
		choosePixelFormat             func(attributes *int32, format *uintptr, screens *int32) int32
		createContext                 func(format, share uintptr, context *uintptr) int32
		destroyPixelFormat            func(format uintptr) int32
		setCurrent, destroyCGLContext func(context uintptr) int32
		errorString                   func(code int32) string
	)
	purego.RegisterLibFunc(&choosePixelFormat, library, "CGLChoosePixelFormat")
	purego.RegisterLibFunc(&createContext, library, "CGLCreateContext")
	purego.RegisterLibFunc(&destroyPixelFormat, library, "CGLDestroyPixelFormat")
	purego.RegisterLibFunc(&setCurrent, library, "CGLSetCurrentContext")
	purego.RegisterLibFunc(&destroyCGLContext, library, "CGLDestroyContext")
	purego.RegisterLibFunc(&errorString, library, "CGLErrorString")

	var format, context uintptr
	var code, screens int32
	for _, attributes := range [][]int32{
		{cglOpenGLProfile, cglCoreProfile, cglAllowOfflineRenderers, cglAccelerated, 0},
		{cglOpenGLProfile, cglCoreProfile, 0}, // Apple's software renderer
	} {
		if code = choosePixelFormat(&attributes[0], &format, &screens); code == 0 && format != 0 {
			break
		}
	}
	if format == 0 {
		return headless{}, fmt.Errorf("macOS offers no OpenGL 3.3 renderer here (CGL: %s)", errorString(code))
	}
	defer destroyPixelFormat(format)
	if code = createContext(format, 0, &context); code != 0 {
		return headless{}, fmt.Errorf("macOS made no OpenGL context (CGL: %s)", errorString(code))
	}
	if code = setCurrent(context); code != 0 {
		destroyCGLContext(context)
		return headless{}, fmt.Errorf("macOS did not start its OpenGL context (CGL: %s)", errorString(code))
	}
	return headless{
		address: func(name string) uintptr {
			at, _ := purego.Dlsym(library, name) // 0 if it is missing
			return at
		},
		destroy: func() {
			setCurrent(0)
			destroyCGLContext(context)
		},
	}, nil
}
