package gl

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ebitengine/purego"
)

const (
	eglNone                = 0x3038
	eglExtensions          = 0x3055
	eglOpenGLAPI           = 0x30A2
	eglMajorVersion        = 0x3098
	eglMinorVersion        = 0x30FB
	eglContextFlags        = 0x30FC
	eglProfileMask         = 0x30FD
	eglPlatformDevice      = 0x313F
	eglPlatformSurfaceless = 0x31DD
)

// MayHaveGPU reports, without loading a driver, whether the machine might have a GPU to draw on.
func MayHaveGPU() bool {
	return slices.ContainsFunc([]string{"/dev/dri/renderD*", "/dev/nvidia[0-9]*", "/dev/dxg"}, func(pattern string) bool {
		found, _ := filepath.Glob(pattern) // the patterns are well formed
		return len(found) > 0
	})
}

type egl struct {
	address        func(name string) uintptr
	getError       func() int32
	queryString    func(display uintptr, name int32) string
	initialize     func(display uintptr, major, minor *int32) uint32
	bindAPI        func(api uint32) uint32
	createContext  func(display, config, share uintptr, attributes *int32) uintptr
	destroyContext func(display, context uintptr) uint32
	makeCurrent    func(display, draw, read, context uintptr) uint32
	releaseThread  func() uint32

	// displays are never terminated, because the rest of the process shares them.
	displays []uintptr
}

var (
	loadOnce  sync.Once
	loaded    *egl
	loadError error
)

func loadEGL() (*egl, error) {
	library, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW)
	if err != nil {
		return nil, fmt.Errorf("OpenGL needs libEGL.so.1, which is in the package libegl1 "+
			"(Debian, Ubuntu), libglvnd-egl (Fedora) or libglvnd (Arch): %w", err)
	}
	var e egl
	for name, function := range map[string]any{
		"eglGetProcAddress": &e.address, "eglGetError": &e.getError, "eglQueryString": &e.queryString,
		"eglInitialize": &e.initialize, "eglBindAPI": &e.bindAPI, "eglCreateContext": &e.createContext,
		"eglDestroyContext": &e.destroyContext, "eglMakeCurrent": &e.makeCurrent, "eglReleaseThread": &e.releaseThread,
	} {
		at, err := purego.Dlsym(library, name)
		if err != nil {
			return nil, fmt.Errorf("libEGL.so.1 is not EGL 1.4 or later: %w", err)
		}
		purego.RegisterFunc(function, at)
	}
	e.findDisplays()
	return &e, nil
}

// findDisplays lists each GPU, and then Mesa's display without a screen, which draws on the CPU if it must.
func (e *egl) findDisplays() {
	extensions := e.queryString(0, eglExtensions)
	if !strings.Contains(extensions, "EGL_EXT_platform_base") {
		return
	}
	var platformDisplay func(platform uint32, native uintptr, attributes *int32) uintptr
	purego.RegisterFunc(&platformDisplay, e.address("eglGetPlatformDisplayEXT"))
	if strings.Contains(extensions, "EGL_EXT_platform_device") {
		var queryDevices func(most int32, devices *uintptr, count *int32) uint32
		var deviceString func(device uintptr, name int32) string
		purego.RegisterFunc(&queryDevices, e.address("eglQueryDevicesEXT"))
		purego.RegisterFunc(&deviceString, e.address("eglQueryDeviceStringEXT"))
		var devices [16]uintptr
		var count int32
		queryDevices(int32(len(devices)), &devices[0], &count)
		for _, device := range devices[:count] {
			if !strings.Contains(deviceString(device, eglExtensions), "EGL_MESA_device_software") {
				e.displays = append(e.displays, platformDisplay(eglPlatformDevice, device, nil))
			}
		}
	}
	if strings.Contains(extensions, "EGL_MESA_platform_surfaceless") {
		e.displays = append(e.displays, platformDisplay(eglPlatformSurfaceless, 0, nil))
	}
}

func openHeadless(debug bool) (headless, error) {
	loadOnce.Do(func() { loaded, loadError = loadEGL() })
	if loadError != nil {
		return headless{}, loadError
	}
	e := loaded
	attributes := []int32{eglMajorVersion, 3, eglMinorVersion, 3, eglProfileMask, 1, eglContextFlags, 0, eglNone}
	if debug {
		attributes[7] = 1
	}
	cause := errors.New("EGL lists no device")
	for _, display := range e.displays {
		var context uintptr
		if e.initialize(display, nil, nil) != 0 && e.bindAPI(eglOpenGLAPI) != 0 {
			context = e.createContext(display, 0, 0, &attributes[0])
		}
		if context != 0 && e.makeCurrent(display, 0, 0, context) != 0 {
			return headless{e.address, func() {
				e.makeCurrent(display, 0, 0, 0)
				e.destroyContext(display, context)
				e.releaseThread()
			}}, nil
		}
		cause = fmt.Errorf("EGL error %#x", e.getError())
		if context != 0 {
			e.destroyContext(display, context)
		}
	}
	return headless{}, fmt.Errorf("no driver gives OpenGL 3.3 (%w): install your GPU's driver, or Mesa's, which is in "+
		"the packages libegl-mesa0 and libgl1-mesa-dri (Debian, Ubuntu), mesa-libEGL and mesa-dri-drivers (Fedora) or mesa (Arch)", cause)
}
