package cpu_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// The wall faces the camera, so N = V. Between 0.08 and 0.8, tone mapping only takes off 0.04.
func TestLightMatchesValuesWorkedOutByHand(t *testing.T) {
	head, sixty := vec{0, 0, -1}, vec{-0.8660254, 0, -0.5}
	grey := vec{0.5, 0.5, 0.5}
	for name, c := range map[string]struct {
		material scene.Material
		light    scene.Light
		want     float64
	}{
		// α = 1: D = 1/π and V = 1/4, so f = (0.96 × 0.5 + 0.04/4)/π.
		"matt": {scene.Material{Colour: grey, Roughness: 1}, scene.Light{Direction: head, Intensity: math.Pi}, 0.49 - 0.04},
		// α² = 1/16: D = 16/π, so f = (0.48 + 0.04 × 4)/π.
		"glossy": {scene.Material{Colour: grey, Roughness: 0.5}, scene.Light{Direction: head, Intensity: math.Pi}, 0.64 - 0.04},
		// A metal has no diffuse term: f = 0.5 × 4/π.
		"metal": {scene.Material{Colour: grey, Roughness: 0.5, Metallic: 1}, scene.Light{Direction: head, Intensity: math.Pi / 4}, 0.5 - 0.04},
		// N·H = cos 30°: πD = 0.0625/(1 − 0.75 × 0.9375)² = 0.70914, V = 0.5/(0.5 + √0.296875) = 0.47853, F = 0.040041.
		"oblique": {scene.Material{Colour: grey, Roughness: 0.5}, scene.Light{Direction: sixty, Intensity: 2 * math.Pi}, 0.959959*0.5 + 0.040041*0.70914*0.47853 - 0.04},
		// 4π candela give π lux at 2 m.
		"point": {scene.Material{Colour: grey, Roughness: 1}, scene.Light{Kind: scene.Point, Position: vec{0, 0, 2}, Intensity: 4 * math.Pi}, 0.49 - 0.04},
		// Half-way to its range, 1 − (1/2)⁴ is left.
		"ranged": {scene.Material{Colour: grey, Roughness: 1}, scene.Light{Kind: scene.Point, Position: vec{0, 0, 2}, Intensity: 4 * math.Pi, Range: 4}, 0.49*0.9375 - 0.04},
		// cos 60° is half-way between the cones, and the square of a half is left.
		"spot": {scene.Material{Colour: grey, Roughness: 1}, scene.Light{Kind: scene.Spot, Position: vec{0, 0, 2}, Direction: sixty, OuterCone: 90, Intensity: 16 * math.Pi}, 0.49 - 0.04},
		// A peak of 2 − 0.04 is pressed to 1 − 0.24²/(1.96 + 0.24 − 0.76).
		"bright": {scene.Material{Emissive: vec{2, 2, 2}}, scene.Light{}, 0.96},
		// Under 0.08, x − 6.25x² is taken off.
		"dark": {scene.Material{Kind: scene.Unlit, Colour: vec{0.06, 0.06, 0.06}}, scene.Light{}, 0.0225},
	} {
		t.Run(name, func(t *testing.T) {
			s := facing(&scene.Node{Mesh: wall(0), Material: &c.material})
			c.light.Colour = white
			s.Lights = []scene.Light{c.light}
			onEveryPath(t, func(t *testing.T) {
				for _, shadows := range []bool{false, true} {
					expect(t, draw(t, s, 33, 33, render.Options{NoShadows: !shadows}), 16, 16, c.want, c.want, c.want)
				}
			})
		})
	}
}

func TestAnEvenPanoramaLightsMattGreyEvenly(t *testing.T) {
	s := facing(&scene.Node{Mesh: ball(t, 12), Material: &scene.Material{Colour: vec{0.5, 0.5, 0.5}, Roughness: 1}})
	s.Environment = scene.Environment{Kind: scene.Panorama, Picture: paint(8, 4, func(int, int) color.NRGBA { return color.NRGBA{255, 255, 255, 255} })}
	img := draw(t, s, 64, 64, render.Options{})
	for x := 4; x < 60; x++ {
		if got := linear(img.RGBAAt(x, 32).R) + 0.04; got < 0.49 || got > 0.53 {
			t.Fatalf("pixel %d gives back %.3f of the light, want half and a little gloss", x, got)
		}
	}
}

func TestFogFollowsBeersLaw(t *testing.T) {
	s := facing(&scene.Node{Mesh: wall(1), Material: &scene.Material{Kind: scene.Unlit}})
	s.Fog = scene.Fog{Colour: vec{1, 0.5, 0}, Density: 0.25}
	expect(t, draw(t, s, 8, 8, render.Options{}), 4, 4, 1-1/math.E, 0.5-0.5/math.E, 0)
}

func pictured(texture *scene.Texture, transform scene.UVTransform) *scene.Material {
	return &scene.Material{Kind: scene.Display, Colour: white, ColourMap: scene.Map{Texture: texture, Transform: transform}}
}

func TestTexturesArePerspectiveCorrect(t *testing.T) {
	ramps := paint(256, 256, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x), uint8(y), 0, 255} })
	ramps.WrapU, ramps.WrapV = scene.Clamp, scene.Clamp
	s := &scene.Scene{Nodes: []*scene.Node{{Mesh: floor(2), Material: pictured(ramps, scene.UVTransform{})}}, Camera: &scene.Camera{Eye: vec{0.7, 1, 1.9}, FOV: 60}}
	onEveryPath(t, func(t *testing.T) {
		img := draw(t, s, 300, 200, render.Options{Samples: 1})
		for i := 0; i < 300*200; i += 13 {
			hit, ok := s.Pick(s.Camera.Ray(float32(i%300)+0.5, float32(i/300)+0.5, 300, 200))
			if ok && min(hit.UV[0], hit.UV[1]) > 0.1 && max(hit.UV[0], hit.UV[1]) < 0.9 {
				got := mgl32.Vec2{float32(img.Pix[4*i]), float32(img.Pix[4*i+1])}
				if want := hit.UV.Mul(256).Sub(mgl32.Vec2{0.5, 0.5}); got.Sub(want).Len() > 1.5 {
					t.Fatalf("pixel (%d, %d) shows texel %v, want %v", i%300, i/300, got, want)
				}
			}
		}
	})
}

func TestMipmapsAverageLight(t *testing.T) {
	chequer := paint(64, 64, func(x, y int) color.NRGBA { return color.NRGBA{uint8(255 * ((x + y) % 2)), 77, 200, 255} })
	onEveryPath(t, func(t *testing.T) {
		for _, repeats := range []float32{1, 3.3, 500} {
			img := draw(t, facing(&scene.Node{Mesh: wall(0), Material: pictured(chequer, scene.UVTransform{repeats, 0, 0.01, 0, repeats, 0})}), 23, 23, render.Options{})
			for i := range 23 * 23 {
				expect(t, img, i%23, i/23, 0.5, linear(77), linear(200))
			}
		}
	})
}

func TestWrapModes(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		for wrap, want := range map[scene.Wrap]string{scene.Repeat: "012012012", scene.Clamp: "000012222", scene.Mirror: "210012210"} {
			steps := paint(3, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(100 * x), 0, 0, 255} })
			steps.WrapU, steps.Nearest = wrap, true
			img := draw(t, facing(&scene.Node{Mesh: wall(0), Material: pictured(steps, scene.UVTransform{3, 0, -1, 0, 1, 0})}), 36, 36, render.Options{})
			for x := range 36 {
				expect(t, img, x, 9, linear(100*(want[x/4]-'0')), 0, 0)
			}
		}
	})
}

func TestAnExactSphereLooksLikeAFineMesh(t *testing.T) {
	s := &scene.Scene{
		Camera: &scene.Camera{Eye: vec{1, 1, 3}, Target: vec{0.6, 0, 0}, FOV: 60}, Background: onBlack,
		Lights: []scene.Light{{Colour: white, Intensity: 2, Direction: vec{1, -1, -1}}}, Environment: scene.Environment{Kind: scene.Studio},
	}
	cutting := &scene.Node{Mesh: wall(0.7), Material: flat(vec{0, 0, 1}), Transform: mgl32.HomogRotate3DY(0.5)}
	o := render.Options{NoShadows: true}
	s.Nodes = []*scene.Node{cutting, {Mesh: ball(t, 48)}}
	want := draw(t, s, 160, 120, o)
	s.Nodes[1] = &scene.Node{Spheres: &scene.Spheres{Centres: []vec{{}}, Radii: []float32{0.5}}, Transform: placed(vec{}, 2)}
	if got := likeness(draw(t, s, 160, 120, o), want); got < 45 {
		t.Errorf("they are only %.1f dB alike", got)
	}
}
