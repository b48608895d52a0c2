package cpu_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
)

func TestEveryPathAgreesWithThePortableOne(t *testing.T) {
	if len(lane.Paths()) == 1 {
		t.Skip("this build has no vector path")
	}
	options := []render.Options{{}, {Samples: 1, Mode: render.Zebra}}
	if !testing.Short() {
		options = append(options, []render.Options{
			{Samples: 1}, {Samples: 16}, {NoShadows: true, Shading: render.Vertex}, {Shading: render.Flat},
			{Mode: render.Normals}, {Mode: render.UV}, {Mode: render.Depth}, {Mode: render.Facing}, {Mode: render.Corners},
		}...)
	}
	s := everything(t)
	for i, o := range options {
		if s.Camera.Height = 0; i%2 == 1 {
			s.Camera.Height = 5
		}
		before := lane.Use(lane.Portable)
		want := draw(t, s, 403, 150, o)
		for _, path := range lane.Paths()[1:] {
			lane.Use(path)
			if got := likeness(draw(t, s, 403, 150, o), want); got < 50 {
				t.Errorf("%v with %+v is only %.1f dB like the portable path", path, o, got)
			}
		}
		lane.Use(before)
	}
}

func TestAnyNumberOfThreadsGivesTheSameBytes(t *testing.T) {
	s := everything(t)
	want := draw(t, s, 420, 230, render.Options{Threads: 1})
	for _, threads := range []int{2, 7} {
		if !bytes.Equal(draw(t, s, 420, 230, render.Options{Threads: threads}).Pix, want.Pix) {
			t.Errorf("%d threads give another picture than one", threads)
		}
	}
}

func TestEarlierFramesLeaveNoTrace(t *testing.T) {
	s, kept := everything(t), cpu.New()
	metal, mapped := s.Nodes[0], s.Nodes[3].Material
	for i, change := range []func(){
		func() {},
		func() { s.Camera.Eye[0] = -3 },
		func() { metal.Transform = placed(vec{0, 1, 2}, 0.5) },
		func() { s.Lights[0].Direction[0] = -1 },
		func() { s.Lights[0].Softness = 20 },
		func() { mapped.Cutoff = 0.9 },
		func() {
			clear(mapped.ColourMap.Texture.Image.(*image.NRGBA).Pix[:1500])
			mapped.ColourMap.Texture.Revision++
			s.Background.Revision++
		},
		func() { metal.Mesh.Transform(mgl32.Scale3D(0.5, 0.5, 0.5)); metal.Mesh.Revision++ },
		func() { metal.Mesh.Indices = metal.Mesh.Indices[:900]; metal.Mesh.Revision++ },
	} {
		if change(); testing.Short() && i > 2 {
			break
		}
		o := render.Options{Samples: 1 + 3*(i%2)}
		got := image.NewRGBA(image.Rect(0, 0, 200-i, 100+i))
		if err := kept.Render(t.Context(), got, s, o); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got.Pix, draw(t, s, 200-i, 100+i, o).Pix) {
			t.Fatalf("after change %d, the picture differs from a new renderer's", i)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s, r, img := everything(t), cpu.New(), image.NewRGBA(image.Rect(0, 0, 150, 80))
	frame := func() {
		s.Camera.Eye[0] += 0.001
		s.Lights[0].Direction[0] += 0.001
		s.Nodes[0].Mesh.Revision++
		s.Nodes[1].Material.ColourMap.Texture.Revision++
		s.Background.Revision++
		for _, n := range s.Nodes {
			if n.Spheres != nil {
				n.Spheres.Revision++
			}
		}
		if err := r.Render(t.Context(), img, s, render.Options{Threads: 1}); err != nil {
			t.Fatal(err)
		}
	}
	frame() // room for a change is kept from the first change on
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestItDrawsOnlyInsideASubImage(t *testing.T) {
	s, whole := facing(&scene.Node{Mesh: wall(0), Material: flat(white)}), image.NewRGBA(image.Rect(-5, -5, 200, 100))
	part := image.Rect(3, 7, 140, 78)
	if err := cpu.New().Render(t.Context(), whole.SubImage(part).(*image.RGBA), s, render.Options{}); err != nil {
		t.Fatal(err)
	}
	for y := -5; y < 100; y++ {
		for x := -5; x < 200; x++ {
			if drawn := whole.RGBAAt(x, y).A == 255; drawn != image.Pt(x, y).In(part) {
				t.Fatalf("pixel (%d, %d): drawn is %v", x, y, drawn)
			}
		}
	}
}

func TestWhatCannotBeDrawnIsNamed(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(s *scene.Scene, o *render.Options){
		"no camera":     func(s *scene.Scene, _ *render.Options) { s.Camera = nil },
		"apart from":    func(s *scene.Scene, _ *render.Options) { s.Camera.Target = s.Camera.Eye },
		"finite":        func(s *scene.Scene, _ *render.Options) { s.Camera.Eye[0] = nan },
		"field of view": func(s *scene.Scene, _ *render.Options) { s.Camera.Height, s.Camera.FOV = 0, 180 },
		"far distance":  func(s *scene.Scene, _ *render.Options) { s.Camera.Near, s.Camera.Far = 2, 1 },
		"1, 4 or 16":    func(_ *scene.Scene, o *render.Options) { o.Samples = 2 },
		"threads":       func(_ *scene.Scene, o *render.Options) { o.Threads = -1 },
		"out of range":  func(s *scene.Scene, _ *render.Options) { s.Nodes[0].Mesh.Indices[4] = 4 },
		"normals":       func(s *scene.Scene, _ *render.Options) { s.Nodes[0].Mesh.Normals = []vec{{}} },
		"radii":         func(s *scene.Scene, _ *render.Options) { s.Nodes[0].Spheres = &scene.Spheres{Centres: []vec{{}}} },
		"differ in":     func(s *scene.Scene, _ *render.Options) { s.Nodes[0].Sprites = &scene.Sprites{X: []float32{1}} },
		"two ends":      func(s *scene.Scene, _ *render.Options) { s.Nodes[0].Lines = &scene.Lines{Ends: []vec{{}}} },
		"inside itself": func(s *scene.Scene, _ *render.Options) { s.Nodes[0].Children = s.Nodes },
	} {
		s, o := facing(&scene.Node{Mesh: wall(0)}), render.Options{}
		spoil(s, &o)
		if err := cpu.New().Render(t.Context(), image.NewRGBA(image.Rect(0, 0, 8, 8)), s, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

func TestACancelledFrameSpoilsNoOther(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s, r, img := everything(t), cpu.New(), image.NewRGBA(image.Rect(0, 0, 90, 50))
	if err := r.Render(ctx, img, s, render.Options{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if err := r.Render(t.Context(), img, s, render.Options{}); err != nil || !bytes.Equal(img.Pix, draw(t, s, 90, 50, render.Options{}).Pix) {
		t.Fatalf("the next frame is wrong: %v", err)
	}
}

// The portable path checks every index, so it shows that the assembly stays in bounds too.
func TestWildNumbersSpoilOnlyWhatHasThem(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		for _, wild := range []float32{float32(math.NaN()), float32(math.Inf(1)), -3e38, 1e20, 1e-40, 0} {
			w, picture := vec{wild, 0, wild}, scene.Map{Texture: paint(3, 3, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x), 9, 9, 200} })}
			m := &mesh.Mesh{
				Positions: []vec{{0.1, 0.1, 0}, {0.9, 0.1, 0}, {0.5, 0.9, 0}, {0.5, 0.5, wild}}, Normals: []vec{w, w, {0, 0, 1}, w},
				UVs: []mgl32.Vec2{{wild, 0}, {0, wild}, {}, {}}, Indices: []uint32{0, 1, 2, 0, 1, 3},
			}
			material := &scene.Material{Colour: w, Roughness: wild, Translucency: 1, Sparkle: 1, ColourMap: picture, NormalMap: picture, NormalScale: wild}
			one := []float32{wild}
			s := facing(
				&scene.Node{Mesh: m, Material: material, Instances: []scene.Instance{{}, {Transform: mgl32.Translate3D(0, wild, 0), UV: scene.UVTransform{wild}}}},
				&scene.Node{Spheres: &scene.Spheres{Centres: []vec{{0.5, wild, 0}, {0.5, 0.5, 0}}, Radii: []float32{0.1, -max(wild, -wild)}}},
				&scene.Node{Lines: &scene.Lines{Ends: []vec{{0.5, 0.5, 0}, {0.5, wild, 0}}, Width: 2}},
				&scene.Node{Material: material, Sprites: &scene.Sprites{X: one, Y: one, Z: one, Size: one, Cell: []int32{-7}}},
				&scene.Node{Mesh: quad(vec{-0.5, 0, 1}, vec{0.4, 0, 0}, vec{0, 0.4, 0}), Material: flat(white)},
			)
			s.Lights, s.Environment.Kind = []scene.Light{{Colour: white, Intensity: 1, Direction: vec{0, -1, -1}, Softness: 5}, {Kind: scene.Point, Colour: white, Intensity: 1, Position: w}}, scene.Studio
			for _, height := range []float32{2, 0} {
				s.Camera.Height = height
				expect(t, draw(t, s, 64, 64, render.Options{}), 18, 32, 1, 1, 1)
			}
		}
	})
}
