package opengl

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
)

// host stands for a program with a context and a framebuffer of its own.
type host struct {
	*gl.Thread
	t       *testing.T
	painter *Painter
	canvas  target
}

var (
	hostSize   = image.Pt(200, 150)
	hostColour = color.RGBA{255, 0, 51, 255}
)

// inHost runs a test on the thread of a new context, so the test must not call Fatal.
func inHost(t *testing.T, test func(h *host)) {
	r := openChecked(t)
	h := &host{Thread: r.thread, t: t}
	err := h.Do(func() (err error) {
		r.engine.into(&h.canvas, format{size: hostSize, colour: gl.RGBA8, depth: true})
		h.ClearBufferfv(gl.Color, 0, &[4]float32{1, 0, 0.2, 1})
		h.ClearBufferfv(gl.Depth, 0, &[4]float32{1})
		if h.painter, err = Attach(func(name string) unsafe.Pointer {
			at := h.Address(name)
			return *(*unsafe.Pointer)(unsafe.Pointer(&at))
		}); err == nil {
			test(h)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (h *host) paint(trial *trial, to Target) {
	to.Framebuffer = h.canvas.framebuffer
	if err := h.painter.Draw(h.t.Context(), to, &trial.Scene, trial.Options); err != nil {
		h.t.Error(err)
	}
}

// shown returns the framebuffer as a window would show it.
func (h *host) shown() *image.RGBA {
	h.Restore(gl.Neutral())
	h.BindFramebuffer(gl.Framebuffer, h.canvas.framebuffer)
	img := image.NewRGBA(image.Rectangle{Max: hostSize})
	for y := range hostSize.Y {
		h.ReadPixels(0, int32(hostSize.Y-1-y), int32(hostSize.X), 1, gl.RGBA, gl.UnsignedByte, gl.Pointer(img.Pix[y*img.Stride:]))
	}
	return img
}

// switches are OpenGL's, and are listed apart from those of gl.State so that a gap there shows.
var switches = []uint32{
	gl.Blend, gl.CullFace, gl.DepthTest, gl.DepthClamp, gl.StencilTest, gl.ScissorTest, gl.FramebufferSRGB, gl.Multisample, gl.Dither,
	gl.ColorLogicOp, gl.PolygonOffsetFill, gl.RasterizerDiscard, gl.PrimitiveRestart, gl.SampleAlphaToCoverage, gl.SampleCoverage, gl.ClipDistance0,
}

// meddle leaves the context in a state in which nothing could be drawn right.
func (h *host) meddle() {
	for _, s := range switches {
		h.Switch(s, !h.IsEnabled(s))
	}
	for unit := range uint32(gl.Units) {
		h.ActiveTexture(gl.Texture0 + unit)
		for _, target := range []uint32{gl.Texture2D, gl.Texture2DArray, gl.Texture2DMultisample, gl.TextureBuffer} {
			h.BindTexture(target, gl.New(h.GenTextures))
		}
	}
	h.BindVertexArray(gl.New(h.GenVertexArrays))
	for _, target := range []uint32{gl.ArrayBuffer, gl.ElementArrayBuffer, gl.PixelPackBuffer, gl.PixelUnpackBuffer, gl.UniformBuffer} {
		buffer := gl.New(h.GenBuffers)
		h.BindBuffer(target, buffer)
		h.BufferData(target, 1024, nil, gl.StaticDraw)
		h.BindBufferRange(gl.UniformBuffer, 1, buffer, 256, 64)
	}
	program, err := h.Link("#version 330 core\nvoid main() { gl_Position = vec4(0); }", "", "#version 330 core\nvoid main() {}")
	if err != nil {
		h.t.Error(err)
	}
	h.UseProgram(program)
	h.BindFramebuffer(gl.DrawFramebuffer, gl.New(h.GenFramebuffers))
	h.Viewport(1, 2, 3, 4)
	h.CullFace(gl.FrontAndBack)
	h.DepthFunc(gl.Lequal)
	h.DepthMask(false)
	h.DepthRange(0.75, 0.5)
	h.ColorMaski(0, false, true, false, true)
	h.BlendFuncSeparate(gl.Zero, gl.One, gl.Zero, gl.Zero)
	h.PixelStorei(gl.UnpackRowLength, 77)
	h.PixelStorei(gl.PackSkipRows, 5)
}

// state asks the driver for each variable that drawing could change.
func (h *host) state() (values [][4]float32) {
	ask := func(names ...uint32) {
		for _, name := range names {
			values = append(values, [4]float32{})
			h.GetFloatv(name, &values[len(values)-1][0])
		}
	}
	const elementArrayBinding, clearColour, clearDepth = 0x8895, 0x0C22, 0x0B73
	ask(switches...)
	ask(gl.ActiveTexture, gl.ArrayBufferBinding, elementArrayBinding, gl.PixelPackBufferBinding, gl.PixelUnpackBufferBinding,
		gl.UniformBufferBinding, gl.VertexArrayBinding, gl.CurrentProgram, gl.DrawFramebufferBinding, gl.ReadFramebufferBinding,
		gl.Viewport, gl.CullFaceMode, gl.FrontFace, gl.DepthFunc, gl.DepthWritemask, gl.DepthRange, gl.ColorWritemask, clearColour, clearDepth,
		gl.BlendSrcRGB, gl.BlendDstRGB, gl.BlendSrcAlpha, gl.BlendDstAlpha, gl.UnpackRowLength, gl.PackRowLength, gl.PackSkipRows)
	if h.ClipControl != nil {
		ask(gl.ClipDepthMode)
	}
	for binding := range uint32(8) {
		var buffer, start int32
		h.GetIntegeri_v(gl.UniformBufferBinding, binding, &buffer)
		h.GetIntegeri_v(gl.UniformBufferStart, binding, &start)
		values = append(values, [4]float32{float32(buffer), float32(start)})
	}
	active := uint32(h.Integer(gl.ActiveTexture))
	for unit := range uint32(32) {
		h.ActiveTexture(gl.Texture0 + unit)
		ask(gl.TextureBinding2D, gl.TextureBinding2DArray, gl.TextureBinding2DMultisample, gl.TextureBindingBuffer)
	}
	h.ActiveTexture(active)
	return values
}

// objects counts what the context holds.
func (h *host) objects() (count int) {
	for name := range uint32(1000) {
		for _, is := range []func(uint32) bool{h.IsBuffer, h.IsTexture, h.IsVertexArray, h.IsFramebuffer, h.IsProgram, h.IsShader} {
			if is(name) {
				count++
			}
		}
	}
	return count
}

func TestPainterDrawsOverTheCallersPictureAndLeavesNoTrace(t *testing.T) {
	trial := newTrial()
	both(soft, flakes, rods, cleared, beads, textured)(trial)
	want := image.NewRGBA(image.Rectangle{Max: hostSize})
	draw.Draw(want, want.Rect, image.NewUniform(hostColour), image.Point{}, draw.Src)
	draw.Draw(want, image.Rect(30, 20, 190, 140), trial.picture(t, cpu.New()), image.Point{}, draw.Over)

	inHost(t, func(h *host) {
		h.meddle()
		before, objects := h.state(), h.objects()
		h.painter.engine.tileSide = 100
		h.paint(trial, Target{Viewport: image.Rect(30, 10, 190, 130)})
		if h.objects() == objects {
			t.Error("the painter's objects are not being counted")
		}
		_ = h.painter.Close()
		if after := h.state(); !slices.Equal(before, after) {
			t.Errorf("the state was\n%v, and is\n%v", before, after)
		}
		if left := h.objects() - objects; left != 0 {
			t.Errorf("%d objects are left", left)
		}
		if likeness := psnr(h.shown(), want); likeness < 50 {
			t.Errorf("%.1f dB", likeness)
		}
		if h.painter.Draw(t.Context(), Target{}, &trial.Scene, trial.Options) == nil {
			t.Error("it drew once closed")
		}
	})
}

func TestPainterWritesTheUsualDepth(t *testing.T) {
	inHost(t, func(h *host) {
		trial, to := newTrial(), Target{Viewport: image.Rectangle{Max: hostSize}, Depth: true}
		if h.painter.Draw(t.Context(), to, &trial.Scene, trial.Options) == nil {
			t.Error("it wrote depth for a camera with no far plane")
		}
		c, aspect := trial.Camera, float32(hostSize.X)/float32(hostSize.Y)
		c.Near, c.Far = 2, 20
		for height, projection := range map[float32]mgl32.Mat4{
			0: mgl32.Perspective(mgl32.DegToRad(c.FieldOfView()), aspect, c.Near, c.Far),
			4: mgl32.Ortho(-2*aspect, 2*aspect, -2, 2, c.Near, c.Far),
		} {
			c.Height = height
			h.ClearBufferfv(gl.Depth, 0, &[4]float32{1})
			h.paint(trial, to)
			view := mgl32.LookAtV(c.Eye, c.Target, mgl32.Vec3{0, 1, 0})
			onFloor := mgl32.Project(mgl32.Vec3{-1, 0, 1.2}, view, projection, 0, 0, hostSize.X, hostSize.Y)
			for _, want := range []mgl32.Vec3{onFloor, {0, float32(hostSize.Y - 1), 1}} {
				var got float32
				h.ReadPixels(int32(want[0]), int32(want[1]), 1, 1, gl.DepthComponent, gl.Float, unsafe.Pointer(&got))
				if math.Abs(float64(got-want[2])) > 0.004 {
					t.Errorf("height %v: the depth at %v is %v", height, want, got)
				}
			}
		}
	})
}

func TestWhatLeavesTheSceneLeavesTheDriver(t *testing.T) {
	inHost(t, func(h *host) {
		var counts []int
		for n := range 40 {
			trial := newTrial() // with new meshes and a new texture
			textured(trial)
			if h.paint(trial, Target{Viewport: image.Rect(0, 0, 8+n, 8)}); n%20 == 19 {
				counts = append(counts, h.objects())
			}
		}
		if counts[1] != counts[0] {
			t.Errorf("the objects went from %d to %d", counts[0], counts[1])
		}
	})
}
