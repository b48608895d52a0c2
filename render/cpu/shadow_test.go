package cpu_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

var matt = scene.Material{Colour: vec{0.6, 0.6, 0.6}, Roughness: 1}

// fromAbove shows the floor from −2 to 2 in units of some size, with +X to the right.
func fromAbove(size float32, l scene.Light, casters ...*scene.Node) *scene.Scene {
	l.Colour = white
	return &scene.Scene{
		Nodes:  []*scene.Node{{Transform: placed(vec{}, size), Children: append(casters, &scene.Node{Mesh: floor(2), Material: &matt})}},
		Camera: &scene.Camera{Eye: vec{0, 9 * size, 0}, Up: vec{0, 0, -1}, Height: 4 * size}, Lights: []scene.Light{l}, Background: onBlack,
	}
}

func roof(centre vec, half float32) *mesh.Mesh {
	return quad(centre, vec{0, 0, -half}, vec{half, 0, 0}) // it faces down, so the camera sees through it
}

// share returns the light that is left at a pixel, against the picture without shadows.
func share(shadowed, open *image.RGBA, x, y int) float64 {
	return linear(shadowed.RGBAAt(x, y).R) / linear(open.RGBAAt(x, y).R)
}

func TestShadowsFallWhereGeometrySays(t *testing.T) {
	const side = 120
	for _, size := range []float32{0.005, 50} {
		for name, l := range map[string]scene.Light{
			"sun":      {Direction: vec{1, -1, 0}, Intensity: 3},
			"soft sun": {Direction: vec{1, -1, 0}, Intensity: 3, Softness: 1},
			"point":    {Kind: scene.Point, Position: vec{-1.5, 2, 0}.Mul(size), Intensity: 20 * size * size},
			"spot":     {Kind: scene.Spot, Position: vec{-1.5, 2, 0}.Mul(size), Direction: vec{1.5, -2, 0}, InnerCone: 54, OuterCone: 55, Intensity: 20 * size * size},
		} {
			t.Run(fmt.Sprint(name, " ", size), func(t *testing.T) {
				s := fromAbove(size, l, &scene.Node{Mesh: roof(vec{-0.5, 1, 0}, 0.4)})
				shadowed, open := draw(t, s, side, side, render.Options{}), draw(t, s, side, side, render.Options{NoShadows: true})
				half := 0.4
				if l.Kind != scene.Directional { // it is twice as far from the floor as from the roof
					half = 0.8
				}
				for i := range side * side {
					x, y := i%side, i/side
					outside := max(math.Abs((float64(x)+0.5)/30-2.5), math.Abs((float64(y)+0.5)/30-2)) - half
					if got := share(shadowed, open, x, y); outside < -0.1 && got > 0.001 || outside > 0.1 && got < 0.995 {
						t.Fatalf("pixel (%d, %d), %.2f outside the shadow, has %.3f of the light", x, y, outside, got)
					}
				}
			})
		}
	}
}

func TestAPenumbraWidensWithDistance(t *testing.T) {
	for _, height := range []float32{0.5, 2} {
		s := fromAbove(1, scene.Light{Direction: vec{0, -1, 0}, Intensity: 3, Softness: 10}, &scene.Node{Mesh: roof(vec{0, height, 0}, 1)})
		s.Background, s.Nodes[0].Children[1].Material = scene.Background{}, &scene.Material{Kind: scene.ShadowCatcher}
		img := draw(t, s, 200, 200, render.Options{})
		radius := float64(height) * math.Tan(10*math.Pi/180)
		for x := 100; x < 200; x++ {
			d := min(max(((float64(x)+0.5)/50-3)/radius, -1), 1)
			want := (math.Acos(d) - d*math.Sqrt(1-d*d)) / math.Pi // of a disc, behind a straight edge
			if got := float64(img.RGBAAt(x, 100).A) / 255; math.Abs(got-want) > 0.07 {
				t.Fatalf("under a roof at %v, pixel %d is shadowed by %.2f, want %.2f", height, x, got, want)
			}
		}
	}
}

func TestCutOutsCastCutOutShadows(t *testing.T) {
	stripes := paint(4, 1, func(x, _ int) color.NRGBA { return color.NRGBA{A: uint8(255 * (x % 2))} })
	fence := quad(vec{0, 1, 0}, vec{1, 0, 0}, vec{0, 0, 1})
	onEveryPath(t, func(t *testing.T) {
		s := fromAbove(1, scene.Light{Direction: vec{0, -1, 0}, Intensity: 3},
			&scene.Node{Mesh: fence, Material: &scene.Material{Alpha: scene.Mask, Cutoff: 0.5, ColourMap: scene.Map{Texture: stripes}}})
		shadowed, open := draw(t, s, 80, 80, render.Options{}), draw(t, s, 80, 80, render.Options{NoShadows: true})
		for stripe, want := range []float64{1, 0, 1, 0} {
			if got := share(shadowed, open, 25+10*stripe, 40); got != want {
				t.Errorf("stripe %d has %.2f of the light, want %v", stripe, got, want)
			}
		}
	})
}

func TestWhatTouchesIsDarkenedAndWhatIsOpenIsNot(t *testing.T) {
	s := fromAbove(1, scene.Light{}, &scene.Node{Mesh: ball(t, 12), Material: &matt, Transform: placed(vec{0, 0.2, 0}, 0.5)})
	s.Ambient = 1
	shadowed, open := draw(t, s, 160, 160, render.Options{}), draw(t, s, 160, 160, render.Options{NoShadows: true})
	if top, beside, far := share(shadowed, open, 80, 80), share(shadowed, open, 102, 80), share(shadowed, open, 150, 80); top < 0.99 || beside > 0.9 || far < 0.995 {
		t.Errorf("the light left is %.2f on top, %.2f beside and %.2f far off", top, beside, far)
	}
}

// Light that comes through falls off as exp(−absorption × path), so a slab twice as thick squares the share.
func TestTranslucencyFollowsThePathInside(t *testing.T) {
	through := func(thickness float32) float64 {
		material := &scene.Material{Translucency: 1, Absorption: vec{4, 0, 0}, Roughness: 1}
		s := facing(&scene.Node{Mesh: wall(0), Material: material}, &scene.Node{Mesh: wall(-thickness), Material: material})
		s.Lights, s.Nodes[0].Material.Emissive = []scene.Light{{Colour: white, Intensity: 1.5, Direction: vec{0, 0, 1}}}, vec{0.14, 0.14, 0.14}
		pixel := draw(t, s, 200, 200, render.Options{}).RGBAAt(100, 100)
		return (linear(pixel.R) - 0.1) / (linear(pixel.G) - 0.1)
	}
	for _, thickness := range []float32{0.1, 0.2, 0.4} {
		if got, want := through(thickness), math.Exp(-4*float64(thickness)); math.Abs(got-want) > 0.03 {
			t.Errorf("%v m lets through %.3f, want %.3f", thickness, got, want)
		}
	}
}

var catcher = &scene.Material{Kind: scene.ShadowCatcher}

// A ball of radius r that rests on the ground hides r³/(r² + d²)^1.5 of the sky's light, d from where it touches.
func TestTheGroundLosesTheSkyThatABallHides(t *testing.T) {
	const r = 0.5
	onEveryPath(t, func(t *testing.T) {
		s := fromAbove(1, scene.Light{}, &scene.Node{Mesh: ball(t, 8), Material: &matt, Transform: placed(vec{0, r, 0}, r)})
		s.Ambient, s.Background, s.Nodes[0].Children[1].Material = 1, scene.Background{}, catcher
		img := draw(t, s, 160, 160, render.Options{})
		for x := 80 + 24; x < 160; x++ {
			d := (float64(x)+0.5)/40 - 2
			want := r * r * r / math.Pow(r*r+d*d, 1.5)
			if got := float64(img.RGBAAt(x, 80).A) / 255; math.Abs(got-want) > 0.08 {
				t.Fatalf("%.2f from the ball, %.2f of the light is lost, want %.2f", d, got, want)
			}
		}
	})
}

func TestARoomsFloorIsNotTakenForTheGroundUnderIt(t *testing.T) {
	for _, side := range []int{16, 100, 500} {
		s := fromAbove(1, scene.Light{}, &scene.Node{Mesh: roof(vec{0, 2, 0}, 1)}, &scene.Node{Mesh: floor(1), Material: &matt, Transform: placed(vec{0, 0.001, 0}, 1)})
		s.Ambient, s.Nodes[0].Children[2].Material = 1, catcher
		shadowed, open := draw(t, s, side, side, render.Options{}), draw(t, s, side, side, render.Options{NoShadows: true})
		if got := share(shadowed, open, side/2, side/2); got < 0.95 {
			t.Errorf("at %d pixels, the floor has %.2f of its light", side, got)
		}
	}
}

// The contact picture is coarser in a larger frame, and must still line up with it.
func TestASoftShadowLiesInOnePlaceAtEverySize(t *testing.T) {
	for _, width := range []int{399, 801, 1921, 2563} {
		s := fromAbove(1, scene.Light{Direction: vec{1, -1, 0}, Intensity: 3, Softness: 2}, &scene.Node{Mesh: roof(vec{0, 0.5, 0}, 1)})
		s.Background, s.Nodes[0].Children[1].Material, s.Camera.Height = scene.Background{}, catcher, 4*9/float32(width)
		img, sum, moment := draw(t, s, width, 9, render.Options{Samples: 1}), 0.0, 0.0
		for x := range width {
			dark := float64(img.RGBAAt(x, 4).A) / 255 * 4 / float64(width)
			sum, moment = sum+dark, moment+dark*((float64(x)+0.5)*4/float64(width)-2)
		}
		if math.Abs(sum-2) > 0.03 || math.Abs(moment/sum-0.5) > 0.015 {
			t.Errorf("at %d pixels, the shadow is %.3f wide about %.3f, want 2 about 0.5", width, sum, moment/sum)
		}
	}
}

func TestAShadowStaysSharpFromCloseUp(t *testing.T) {
	const side, shown = 100, 0.04
	for _, camera := range []*scene.Camera{
		{Eye: vec{1, 9, 0}, Target: vec{1, 0, 0}, Up: vec{0, 0, -1}, Height: shown},
		{Eye: vec{1, shown / 2, 0}, Target: vec{1, 0, 0}, Up: vec{0, 0, -1}, FOV: 90},
	} {
		s := fromAbove(1, scene.Light{Direction: vec{1, -1, 0}, Intensity: 3}, &scene.Node{Mesh: roof(vec{0, 0.5, 0}, 0.5)})
		s.Camera = camera
		shadowed, open := draw(t, s, side, side, render.Options{}), draw(t, s, side, side, render.Options{NoShadows: true})
		for y := range side {
			if inside, outside := share(shadowed, open, side/2-3, y), share(shadowed, open, side/2+3, y); inside > 0.01 || outside < 0.99 {
				t.Fatalf("three pixels from the edge in row %d, the light is %.2f inside and %.2f outside", y, inside, outside)
			}
		}
	}
}
