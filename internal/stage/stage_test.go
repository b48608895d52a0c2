package stage_test

import (
	"context"
	"image"
	"math"
	"reflect"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/internal/label"
	"github.com/yunzi3d/yunzi/internal/stage"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

type failer interface{ Fatal(args ...any) }

func must[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func setUp(t failer, s subject.Subject, args subject.Args) (*stage.Stage, *view.Options) {
	own := must(s.Scene(context.Background(), 0))(t)
	o := must((&view.Parser{Opener: &subject.Opener{}, Camera: own.Camera}).Parse(args))(t)
	return &stage.Stage{Subject: s, Hints: subject.HintsOf(s)}, &o
}

func staged(t failer, own *scene.Scene, args subject.Args, f stage.Frame) *scene.Scene {
	st, o := setUp(t, &subject.Still{Content: own}, args)
	return must(st.Scene(context.Background(), o, f))(t)
}

// onScreen returns the box round the subject's vertices in pixels, by mathgl's own projection.
func onScreen(s *scene.Scene, size image.Point) mesh.Box {
	c, aspect := s.Camera, float32(size.X)/float32(size.Y)
	lens := mgl32.Perspective(mgl32.DegToRad(c.FOV), aspect, 1, 2)
	if h := c.Height / 2; h > 0 {
		lens = mgl32.Ortho(-h*aspect, h*aspect, -h, h, 1, 2)
	}
	box := mesh.EmptyBox()
	s.WalkSubject(func(n *scene.Node, world mgl32.Mat4) {
		if n.Mesh == nil {
			return
		}
		m := lens.Mul4(mgl32.LookAtV(c.Eye, c.Target, c.Up)).Mul4(world)
		for _, p := range n.Mesh.Positions {
			p = mgl32.TransformCoordinate(p, m)
			box.Add(mgl32.Vec3{(1 + p[0]) / 2 * float32(size.X), (1 - p[1]) / 2 * float32(size.Y)})
		}
	})
	return box
}

func number(t *rapid.T, name string, least, most int) string {
	return strconv.Itoa(rapid.IntRange(least, most).Draw(t, name))
}

func TestFramingIsTightAndCentredForAnySizeAndShape(t *testing.T) {
	teapot := must(shape.Teapot{}.Mesh())(t)
	rapid.Check(t, func(t *rapid.T) {
		scale := float32(math.Pow(10, rapid.Float64Range(-3, 5).Draw(t, "scale")))
		stretch := rapid.Float32Range(0.1, 10).Draw(t, "stretch")
		own := &scene.Scene{ZUp: rapid.Bool().Draw(t, "z up"), Nodes: []*scene.Node{{
			Mesh: teapot, Transform: mgl32.Scale3D(scale, scale*stretch, scale).Mul4(mgl32.Translate3D(3, -1, 2)),
		}}}
		size := image.Pt(rapid.IntRange(200, 2000).Draw(t, "width"), rapid.IntRange(200, 2000).Draw(t, "height"))
		box := onScreen(staged(t, own, subject.Args{
			"yaw": number(t, "yaw", -180, 180), "pitch": number(t, "pitch", -90, 90), "fov": number(t, "fov", 5, 45),
			"ortho": number(t, "ortho", 0, 1),
		}, stage.Frame{Size: size}), size)
		left, right, top, bottom := box.Min[0], float32(size.X)-box.Max[0], box.Min[1], float32(size.Y)-box.Max[1]
		if least := min(min(left, right)/float32(size.X), min(top, bottom)/float32(size.Y)); least < 0.04 || least > 0.12 && stretch > 0.5 && stretch < 2 {
			t.Fatalf("the least margin is %v of the picture", least)
		}
		if mgl32.Abs(left-right) > 0.04*float32(size.X) || mgl32.Abs(top-bottom) > 0.04*float32(size.Y) {
			t.Fatalf("margins are %v, %v, %v and %v", left, right, top, bottom)
		}
	})
}

func teapotScene(t *testing.T) *scene.Scene {
	return &scene.Scene{Nodes: []*scene.Node{{Mesh: must(shape.Teapot{}.Mesh())(t)}}}
}

var wide = image.Pt(640, 360)

func TestATurntableHoldsItsDistanceAndKeepsTheSubjectInView(t *testing.T) {
	st, o := setUp(t, &subject.Still{Content: teapotScene(t)}, nil)
	size := image.Pt(300, 400)
	var first scene.Camera
	for turn := 0.0; turn < 360; turn += 15 {
		s := must(st.Scene(t.Context(), o, stage.Frame{Size: size, Turntable: true, Turn: turn}))(t)
		if turn == 0 {
			first = *s.Camera
		}
		c, box := s.Camera, onScreen(s, size)
		if !mgl32.FloatEqualThreshold(c.Eye.Sub(c.Target).Len(), first.Eye.Sub(first.Target).Len(), 1e-5) || !mgl32.FloatEqual(c.Eye[1], first.Eye[1]) {
			t.Errorf("at %v° the camera is %+v, and it began as %+v", turn, c, first)
		}
		if box.Min[0] < 20 || box.Max[0] > 280 {
			t.Errorf("at %v° the subject covers %v", turn, box)
		}
	}
}

// sliding is a subject that moves ten times its own length.
type sliding struct{ own *scene.Scene }

func (s sliding) Scene(_ context.Context, t float64) (*scene.Scene, error) {
	s.own.Nodes[0].Transform = mgl32.Translate3D(float32(t), 0, 0)
	return s.own, nil
}
func (sliding) Duration() float64 { return 2.4 }
func (sliding) Moment() float64   { return 0 }

func TestAFilmIsFramedAsAWhole(t *testing.T) {
	st, o := setUp(t, sliding{teapotScene(t)}, nil)
	first := *must(st.Scene(t.Context(), o, stage.Frame{Size: wide}))(t).Camera
	s := must(st.Scene(t.Context(), o, stage.Frame{Size: wide, Time: 2.4}))(t)
	if box := onScreen(s, wide); *s.Camera != first || box.Max[0] > 640 {
		t.Errorf("the camera moved, or the subject left for %v", box)
	}
}

func TestTheCaptionCoversNothing(t *testing.T) {
	s := staged(t, teapotScene(t), nil, stage.Frame{Size: wide, Captioned: true})
	if box := onScreen(s, wide); box.Max[1] > float32(wide.Y-label.CaptionHeight(wide, 0)-25) || box.Min[1] < 25 {
		t.Errorf("the subject covers %v", box)
	}
}

func TestAFilesCameraAndLightsStayAsTheyAre(t *testing.T) {
	own := teapotScene(t)
	own.Camera = &scene.Camera{Eye: mgl32.Vec3{1, 0.5, 2}, Target: mgl32.Vec3{0.5, 0.3, 1}, Up: mgl32.Vec3{0.2, 1, 0}, FOV: 40, Near: 0.1, Far: 200}
	own.Lights = []scene.Light{{Colour: mgl32.Vec3{1, 0.9, 0.8}, Intensity: 3, Direction: mgl32.Vec3{0.6, -0.8, 0}}}
	s := staged(t, own, subject.Args{"environment": "none", "ambient": "0.3", "shadows": "false"}, stage.Frame{Size: wide})
	got, want := onScreen(s, wide), onScreen(own, wide)
	if got.Min.Sub(want.Min).Len() > 1e-3 || got.Max.Sub(want.Max).Len() > 1e-3 || s.Camera.Near != 0.1 || s.Camera.Far != 200 {
		t.Errorf("the camera sees %v, and should see %v", got, want)
	}
	if !reflect.DeepEqual(s.Lights, own.Lights) || s.Ambient != 0.3 || s.Environment.Kind != scene.NoEnvironment || s.Count().Triangles != own.Count().Triangles {
		t.Errorf("got %+v", s)
	}
	s = staged(t, own, subject.Args{"yaw": "90", "pitch": "40", "light": "0,90"}, stage.Frame{Size: wide})
	if from := view.BearingOf(s.Camera); math.Abs(from.Yaw-90)+math.Abs(from.Pitch-40) > 1e-3 || len(s.Lights) != 1 || s.Lights[0].Direction[1] != -1 || s.Lights[0].Softness == 0 {
		t.Errorf("the camera is at %v, with the lights %v", from, s.Lights)
	}
}

func TestZoomAndPan(t *testing.T) {
	own := teapotScene(t)
	plain := onScreen(staged(t, own, subject.Args{"ortho": "on"}, stage.Frame{Size: wide}), wide)
	moved := onScreen(staged(t, own, subject.Args{"ortho": "on", "zoom": "2", "pan": "0.5,0.25"}, stage.Frame{Size: wide}), wide)
	if moved.Size().Sub(plain.Size().Mul(2)).Len() > 0.1 || moved.Centre().Sub(mgl32.Vec3{320 + 180, 180 - 90}).Len() > 2 {
		t.Errorf("%v became %v", plain, moved)
	}
}

func TestMarks(t *testing.T) {
	ball := must(shape.Sphere{Frequency: 1}.Mesh())(t) // an icosahedron
	own := &scene.Scene{Nodes: []*scene.Node{{Mesh: ball, Instances: make([]scene.Instance, 2)}}}
	for _, c := range []struct {
		args             subject.Args
		triangles, lines int64
	}{
		{subject.Args{"mode": "wire"}, 0, 60}, {subject.Args{"mode": "points"}, 0, 24},
		{subject.Args{"overlay": "wire,axes"}, 42, 63}, {subject.Args{"mode": "normals"}, 40, 0},
	} {
		if got := staged(t, own, c.args, stage.Frame{Size: wide}).Count(); got.Triangles != c.triangles || got.Particles != c.lines {
			t.Errorf("%v draws %+v", c.args, got)
		}
	}
	st, o := setUp(t, &subject.Still{Content: own}, subject.Args{"mode": "wire"})
	st.Limits.Particles = 59
	if _, err := st.Scene(t.Context(), o, stage.Frame{Size: wide}); err == nil {
		t.Error("more lines than the limit were accepted")
	}
}

func TestWiresCanBeRead(t *testing.T) {
	// wires returns the colours of the nearest and the furthest.
	wires := func(frequency int, shade float32, args subject.Args) (near, far mgl32.Vec4) {
		ball := &scene.Node{Mesh: must(shape.Sphere{Frequency: frequency}.Mesh())(t), Material: &scene.Material{Colour: mgl32.Vec3{shade, shade, shade}}}
		s := staged(t, &scene.Scene{Nodes: []*scene.Node{ball}}, args, stage.Frame{Size: wide})
		least, most := float32(math.Inf(1)), float32(0)
		for _, n := range s.Nodes {
			for i := 0; n.Lines != nil && i < len(n.Lines.Colours); i++ {
				distance := n.Lines.Ends[2*i].Sub(s.Camera.Eye).Len()
				if distance < least {
					least, near = distance, n.Lines.Colours[i]
				}
				if distance > most {
					most, far = distance, n.Lines.Colours[i]
				}
			}
		}
		return near, far
	}
	overlay := subject.Args{"overlay": "wire"}
	onWhite, behind := wires(4, 0.8, overlay)
	onBlack, _ := wires(4, 0.01, overlay)
	crowded, _ := wires(80, 0.8, overlay)
	if onWhite[1] > 0.1 || onBlack[1] < 0.3 || onWhite[3] != 1 || behind[3] != 1 || crowded[3] > 0.6 {
		t.Errorf("on white %v, behind it %v, on black %v, and crowded %v", onWhite, behind, onBlack, crowded)
	}
	if near, far := wires(4, 0.8, subject.Args{"mode": "wire", "background": "black"}); near[1] < 0.3 || far[3] > near[3]/2 {
		t.Errorf("seen through against black, near is %v and far %v", near, far)
	}
}

func TestNothingToFrameStillHasACamera(t *testing.T) {
	point := &mesh.Mesh{Positions: []mgl32.Vec3{{1, 1, 1}, {float32(math.NaN()), 0, 0}}, Indices: []uint32{0, 0, 1}}
	for _, own := range []*scene.Scene{{}, {Nodes: []*scene.Node{{Mesh: point}}}} {
		c := staged(t, own, nil, stage.Frame{Size: wide}).Camera
		if distance := c.Eye.Sub(c.Target).Len(); !(distance > 1 && distance < 100) {
			t.Errorf("the camera is %+v", c)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	st, o := setUp(t, &subject.Still{Content: teapotScene(t)}, subject.Args{"overlay": "wire,normals,axes", "light": "0,10@0,90,50@1"})
	if allocations := testing.AllocsPerRun(20, func() {
		o.Yaw++
		o.Seek(0.5)
		_, _ = st.Scene(t.Context(), o, stage.Frame{Size: wide})
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
