package opengl

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

func TestTheDebugLogSeesErrors(t *testing.T) {
	r := openChecked(t)
	_ = r.thread.Do(func() error { r.thread.Enable(1); return nil })
	if r.thread.GetDebugMessageLog != nil && len(r.complaints()) != 1 {
		t.Error("a wrong call was not logged")
	}
	trial := newTrial()
	if err := r.Render(t.Context(), image.NewRGBA(image.Rect(0, 0, 8, 8)), &trial.Scene, trial.Options); err == nil {
		t.Error("Render ignored an OpenGL error")
	}
	trial.picture(t, r)
}

func TestTilesMakeTheSamePicture(t *testing.T) {
	r, trial := openChecked(t), newTrial()
	both(soft, flakes, rods)(trial)
	trial.Background.Picture = waves().Image
	want := trial.picture(t, r)
	r.engine.tileSide = 56

	// Each picture is a part of a larger one, whose border must stay as it is.
	for _, stride := range []int{4 * 170, 4*170 + 1} { // the second goes by way of Start
		sheet := &image.RGBA{Pix: bytes.Repeat([]byte{7}, stride*130), Stride: stride, Rect: image.Rect(-5, -5, 165, 125)}
		if err := r.Render(t.Context(), sheet.SubImage(want.Rect).(*image.RGBA), &trial.Scene, trial.Options); err != nil {
			t.Fatal(err)
		}
		got := image.NewRGBA(want.Rect)
		draw.Draw(got, got.Rect, sheet, image.Point{}, draw.Src)
		if likeness := psnr(got, want); likeness < 55 {
			t.Errorf("stride %d: %.1f dB", stride, likeness)
		}
		draw.Draw(sheet, want.Rect, image.Transparent, image.Point{}, draw.Src)
		if n := bytes.Count(sheet.Pix, []byte{7}); n != len(sheet.Pix)-len(want.Pix) {
			t.Errorf("stride %d: the border has changed", stride)
		}
	}
}

func TestScenesPastTheDriversLimitsAreRefusedByName(t *testing.T) {
	r := openChecked(t)
	want, actual := newTrial().picture(t, r), r.engine.limits
	for cause, c := range map[string]change{
		"the texture":    textured,
		"the background": func(t *trial) { t.Background.Picture = waves().Image },
		"shadow maps":    shadowed,
		"spheres":        beads,
		"sprites":        flakes,
		"blended mesh":   sheer,
		"lights":         func(t *trial) { t.Lights = slices.Repeat(t.Lights, 20) },
	} {
		r.engine.textureSide, r.engine.bufferTexels, r.engine.blockBytes = 16, 64, 1024
		trial := newTrial()
		c(trial)
		err := r.Render(t.Context(), image.NewRGBA(image.Rect(0, 0, 8, 8)), &trial.Scene, trial.Options)
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%s: got %v", cause, err)
		}
		if r.engine.limits = actual; !bytes.Equal(newTrial().picture(t, r).Pix, want.Pix) {
			t.Errorf("%s: the next picture is wrong", cause)
		}
	}
}

// traffic counts what a renderer asks of its driver.
type traffic struct{ bytes, draws int }

func watch(g *gl.Functions) *traffic {
	seen, actual := new(traffic), *g
	g.BufferData = func(target uint32, size int, data unsafe.Pointer, usage uint32) {
		seen.bytes += size
		actual.BufferData(target, size, data, usage)
	}
	g.TexImage2D = func(target uint32, level int32, internal uint32, width, height, border int32, format, kind uint32, pixels unsafe.Pointer) {
		seen.bytes += int(4 * width * height)
		actual.TexImage2D(target, level, internal, width, height, border, format, kind, pixels)
	}
	g.DrawElementsInstanced = func(mode uint32, count int32, kind uint32, offset int, instances int32) {
		seen.draws++
		actual.DrawElementsInstanced(mode, count, kind, offset, instances)
	}
	return seen
}

func TestOnlyWhatChangedIsSentAgain(t *testing.T) {
	r, trial := openChecked(t), newTrial()
	both(textured, shadowed)(trial)
	seen, texture := watch(r.thread.Functions), trial.material.ColourMap.Texture
	frame := func(change func()) traffic {
		t.Helper()
		change()
		*seen = traffic{}
		if likeness := psnr(trial.picture(t, r), trial.picture(t, cpu.New())); likeness < 50 {
			t.Errorf("%.1f dB", likeness)
		}
		return *seen
	}
	frame(func() {})
	still := frame(func() { trial.Camera.Eye[0] += 0.1 })
	if uniforms := 2 * passLayout().Size; still.bytes > uniforms || still.draws != 4 {
		t.Errorf("a new camera took %+v, but needs only %d bytes, and each mesh once for contact and once for colour", still, uniforms)
	}
	painted := frame(func() {
		trial.Camera.Eye[0] += 0.1
		slices.Reverse(texture.Image.(*image.NRGBA).Pix)
		texture.Revision++
	})
	if want := (traffic{still.bytes + 4*32*32, 4}); painted != want {
		t.Errorf("a new texture took %+v, not %+v", painted, want)
	}
	bent := frame(func() {
		trial.floor.Mesh.Positions[0][2] = 1
		trial.floor.Mesh.Revision++
	})
	if bent.draws != 6 {
		t.Errorf("a new mesh took %+v, but casts a new shadow", bent)
	}
	frame(func() { trial.ball.Transform = mgl32.Translate3D(1, 1.5, 0) })
	frame(func() { trial.size = image.Pt(90, 130) })
}

func TestFramesOverlap(t *testing.T) {
	r, trial := openChecked(t), newTrial()
	var got, want []*image.RGBA
	var waits []func() error
	for i := range 3 {
		trial.ball.Transform = mgl32.Translate3D(float32(i), 1, 0)
		want, got = append(want, trial.picture(t, r)), append(got, image.NewRGBA(image.Rectangle{Max: trial.size}))
		wait, err := r.Start(t.Context(), got[i], &trial.Scene, trial.Options)
		if err != nil {
			t.Fatal(err)
		}
		waits = append(waits, wait)
	}
	for _, i := range []int{1, 0, 2, 1} {
		if err := waits[i](); err != nil || !bytes.Equal(got[i].Pix, want[i].Pix) {
			t.Errorf("frame %d is wrong: %v", i, err)
		}
	}
}

func TestAnyGoroutineMayCall(t *testing.T) {
	renderers := [...]*Renderer{openChecked(t), openChecked(t)}
	var all sync.WaitGroup
	for i := range 8 {
		trial := newTrial()
		trial.size, trial.Camera.Eye[0] = image.Pt(40+i, 30), float32(i)
		want := trial.picture(t, renderers[0])
		all.Go(func() {
			for n := range 10 {
				got, r := image.NewRGBA(want.Rect), renderers[(i+n)%2]
				err := r.Render(t.Context(), got, &trial.Scene, trial.Options)
				if i == 0 && n == 6 {
					_ = renderers[1].Close()
				}
				if closed := r == renderers[1] && errors.Is(err, gl.ErrClosed); !closed && (err != nil || !bytes.Equal(got.Pix, want.Pix)) {
					t.Errorf("goroutine %d, frame %d: %v", i, n, err)
				}
			}
		})
	}
	all.Wait()
}

func TestBadCallsGetErrors(t *testing.T) {
	r, trial := openChecked(t), newTrial()
	img := image.NewRGBA(image.Rect(0, 0, 8, 8))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	broken := square(1)
	broken.Indices[0] = 9
	for want, err := range map[string]error{
		"canceled":     r.Render(cancelled, img, &trial.Scene, trial.Options),
		"no image":     r.Render(t.Context(), nil, &trial.Scene, trial.Options),
		"no camera":    r.Render(t.Context(), img, nil, trial.Options),
		"0 × 0":        r.Render(t.Context(), new(image.RGBA), &trial.Scene, trial.Options),
		"do not hold":  r.Render(t.Context(), &image.RGBA{Pix: img.Pix[4:], Stride: img.Stride, Rect: img.Rect}, &trial.Scene, trial.Options),
		"out of range": r.Render(t.Context(), img, &scene.Scene{Camera: trial.Camera, Nodes: []*scene.Node{{Mesh: broken}}}, trial.Options),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

func TestAnEmptySceneIsItsBackground(t *testing.T) {
	r, trial := openChecked(t), newTrial()
	trial.Nodes = nil
	for _, trial.Samples = range []int{1, 4, 16} {
		if got := trial.picture(t, r); !bytes.Equal(got.Pix, bytes.Repeat([]byte{30, 40, 60, 255}, 160*120)) {
			t.Errorf("%d samples: the first pixel is %v", trial.Samples, got.At(0, 0))
		}
	}
}

func TestSoftwareDriversAreKnown(t *testing.T) {
	for device, want := range map[string]bool{
		"llvmpipe (LLVM 15.0.6, 256 bits)":                   false,
		"zink (llvmpipe (LLVM 15.0.6, 256 bits))":            false,
		"Apple Software Renderer":                            false,
		"D3D12 (Microsoft Basic Render Driver)":              false,
		"NVIDIA GeForce RTX 3060/PCIe/SSE2":                  true,
		"AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)": true,
		"Apple M1": true,
	} {
		if accelerated(device) != want {
			t.Errorf("%s: got %v", device, !want)
		}
	}
}
