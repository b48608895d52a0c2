package opengl

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

// openChecked opens a renderer that is closed with the test, which fails if the driver has logged an error.
func openChecked(t testing.TB) *Renderer {
	t.Helper()
	r, err := open(true)
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	t.Cleanup(func() {
		for _, message := range r.complaints() {
			t.Errorf("the driver logged: %s", message)
		}
		_ = r.Close()
	})
	return r
}

// complaints empties the debug log, and returns its errors and its reports of undefined or deprecated use.
func (r *Renderer) complaints() (messages []string) {
	_ = r.thread.Do(func() error { // a closed renderer has no log
		text := make([]byte, 4096)
		var kind uint32
		var length int32
		for r.thread.GetDebugMessageLog != nil && r.thread.GetDebugMessageLog(1, int32(len(text)), nil, &kind, nil, nil, &length, &text[0]) > 0 {
			if kind == gl.DebugTypeError || kind == gl.DebugTypeUndefinedBehavior || kind == gl.DebugTypeDeprecatedBehavior {
				messages = append(messages, string(text[:length-1]))
			}
		}
		return nil
	})
	return messages
}

// leastPSNR is the likeness to the CPU renderer that the docs promise, in dB.
const leastPSNR = 35

// psnr compares colours, or alphas if they differ more.
func psnr(a, b *image.RGBA) float64 {
	var colour, alpha float64
	for i := range a.Pix {
		if d := float64(a.Pix[i]) - float64(b.Pix[i]); i%4 == 3 {
			alpha += d * d
		} else {
			colour += d * d / 3
		}
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix)/4)/max(colour, alpha))
}

// trial is a small picture of a ball on a floor, under one sun. Both have the one material, so that it needs one shader.
type trial struct {
	scene.Scene
	render.Options
	size        image.Point
	ball, floor *scene.Node
	material    *scene.Material
}

func newTrial() *trial {
	ball, err := shape.Sphere{Radius: 1, Frequency: 4}.Mesh()
	if err != nil {
		panic(err)
	}
	t := &trial{size: image.Pt(160, 120), material: &scene.Material{Colour: mgl32.Vec3{0.8, 0.6, 0.4}, Roughness: 0.4}}
	t.ball = &scene.Node{Mesh: ball, Material: t.material, Transform: mgl32.Translate3D(0, 1, 0)}
	t.floor = &scene.Node{Mesh: square(2.5), Material: t.material, Transform: mgl32.HomogRotate3DX(-math.Pi / 2)}
	t.Nodes, t.Ambient, t.NoShadows = []*scene.Node{t.ball, t.floor}, 0.3, true
	t.Camera = &scene.Camera{Eye: mgl32.Vec3{1.5, 3, 5}, Target: mgl32.Vec3{0, 0.6, 0}}
	t.Lights = []scene.Light{{Colour: mgl32.Vec3{1, 1, 1}, Intensity: 2.5, Direction: mgl32.Vec3{0.7, -0.8, -0.2}}}
	t.Background.Colour = color.NRGBA{30, 40, 60, 255}
	return t
}

func (t *trial) picture(test testing.TB, r render.Renderer) *image.RGBA {
	test.Helper()
	img := image.NewRGBA(image.Rectangle{Max: t.size})
	if err := r.Render(test.Context(), img, &t.Scene, t.Options); err != nil {
		test.Fatal(err)
	}
	return img
}

// square faces +Z.
func square(half float32) *mesh.Mesh {
	return &mesh.Mesh{
		Positions: []mgl32.Vec3{{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}},
		Normals:   []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
		UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

// waves is a smooth picture with no symmetry, whose channels all differ.
func waves() *scene.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range img.Pix {
		x, y, channel := float64(i/4%32), float64(i/128), float64(i%4)
		img.Pix[i] = uint8(128 + 120*math.Sin(2*math.Pi*(x*(1+channel)+y*(2-channel))/32+channel))
	}
	return &scene.Texture{Image: img}
}
