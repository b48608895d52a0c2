module github.com/yunzi3d/yunzi/examples/window

go 1.27.0

require (
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587
	github.com/go-gl/mathgl v1.2.0
	github.com/yunzi3d/yunzi v0.0.0
)

require (
	github.com/chewxy/math32 v1.12.0 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/lucasb-eyer/go-colorful v1.5.0 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/yunzi3d/yunzi => ../..
