package gl_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/glsltest"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
)

func open(t *testing.T) *gl.Thread {
	t.Helper()
	g, err := gl.Open(true)
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	t.Cleanup(g.Close)
	return g
}

const cover = `#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`

func TestGeneratedGLSLAndLayoutAgreeWithGo(t *testing.T) {
	g := open(t)
	err := g.Do(func() error {
		program, err := g.Link(cover, "", "#version 330 core\n"+glsltest.GLSL+`
			float Input_load(Input unused, int i) { return 2.0 * float(i); }
			layout(std140) uniform Block { Input given; };
			out vec4 result;
			void main() { result = vec4(Run(given, int(gl_FragCoord.x)), 0); }`)
		if err != nil {
			return err
		}
		g.UseProgram(program)
		g.BindVertexArray(gl.New(g.GenVertexArrays))
		g.BindBufferBase(gl.UniformBuffer, 0, gl.New(g.GenBuffers))
		g.BindFramebuffer(gl.Framebuffer, gl.New(g.GenFramebuffers))
		target := gl.New(g.GenRenderbuffers)
		g.BindRenderbuffer(gl.Renderbuffer, target)
		g.RenderbufferStorageMultisample(gl.Renderbuffer, 0, gl.RGBA32F, glsltest.Cases, 1)
		g.FramebufferRenderbuffer(gl.Framebuffer, gl.ColorAttachment0, gl.Renderbuffer, target)
		g.Viewport(0, 0, glsltest.Cases, 1)

		random, layout := rand.New(rand.NewPCG(8, 0)), gl.NewLayout[glsltest.Input]()
		for range 50 {
			input := glsltest.NewInput(func() float32 { return 2*random.Float32() - 1 })
			gl.Upload(g.Functions, gl.UniformBuffer, layout.Append(nil, input), gl.StreamDraw)
			g.DrawArrays(gl.Triangles, 0, 3)
			got := make([]lane.Vec, glsltest.Cases)
			g.ReadPixels(0, 0, glsltest.Cases, 1, gl.RGB, gl.Float, gl.Pointer(got))
			for which := range got {
				want := glsltest.Run(input, int32(which))
				if d := got[which].Sub(want); !(d.Dot(d) < 1e-6) {
					t.Errorf("case %d of %+v: GLSL gives %v, and Go %v", which, *input, got[which], want)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestLinkQuotesTheDriver(t *testing.T) {
	g := open(t)
	err := g.Do(func() error {
		_, err := g.Link(cover, "", "#version 330 core\nvoid main() { nonesuch = 1; }")
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "nonesuch") {
		t.Errorf("got %v", err)
	}
}

func TestLoadNamesWhatIsMissing(t *testing.T) {
	if _, err := gl.Load(func(string) uintptr { return 0 }); err == nil || !strings.Contains(err.Error(), "glGetError") {
		t.Errorf("got %v", err)
	}
}

func TestThreadPassesOnPanicsAndRefusesWorkOnceClosed(t *testing.T) {
	g := open(t)
	func() {
		defer func() {
			if got := recover(); got != "fault" {
				t.Errorf("recovered %v", got)
			}
		}()
		_ = g.Do(func() error { panic("fault") })
	}()
	g.Close()
	if err := g.Do(func() error { return nil }); !errors.Is(err, gl.ErrClosed) {
		t.Errorf("got %v", err)
	}
}
