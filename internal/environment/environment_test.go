package environment

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/scene"
)

// diffuse and glossy follow the documentation of Map, and share no code with the package.
func (m *Map) diffuse(n lane.Vec) (sum lane.Vec) {
	x, y, z := n.X, n.Y, n.Z
	for i, w := range [...]float32{1, x, y, z, x * y, y * z, x * z, x*x - z*z, y * y} {
		sum = sum.Along(m.Irradiance[i], w)
	}
	return sum
}

func (m *Map) glossy(d lane.Vec, level int) lane.Vec {
	s := float64(lane.Abs(d.X) + lane.Abs(d.Y) + lane.Abs(d.Z))
	u, v := float64(d.X)/s, float64(d.Z)/s
	if d.Y < 0 {
		u, v = math.Copysign(1-math.Abs(v), u), math.Copysign(1-math.Abs(u), v)
	}
	x, y := float32(u+1)/2*(Side-1), float32(v+1)/2*(Side-1)
	column, row := min(int(x), Side-2), min(int(y), Side-2)
	along := func(row int) lane.Vec {
		t := m.Radiance[(level*Side+row)*Side+column:]
		return rgb(t[0].R, t[0].G, t[0].B).Mix(rgb(t[1].R, t[1].G, t[1].B), x-float32(column))
	}
	return along(row).Mix(along(row+1), y-float32(row))
}

func relativeError(got, want lane.Vec) float32 {
	d := got.Sub(want).Abs()
	return max(d.X, d.Y, d.Z) / max(want.X, want.Y, want.Z)
}

func directions() (all []lane.Vec) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		all = append(all, rgb(float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())).Unit())
	}
	return append(all, lane.Vec{Y: 1}, lane.Vec{Y: -1}, lane.Vec{X: 1}, lane.Vec{Z: -1})
}

func ofPicture(picture image.Image) *Map {
	return For(scene.Environment{Kind: scene.Panorama, Picture: &scene.Texture{Image: picture}})
}

func TestWhiteFurnace(t *testing.T) {
	picture := image.NewGray(image.Rect(3, 4, 4, 5))
	picture.Pix[0] = 255
	m := ofPicture(picture)
	for i, c := range m.Radiance {
		if relativeError(rgb(c.R, c.G, c.B), lane.Splat(1)) > 1e-4 || c.A != 1 {
			t.Fatalf("texel %d is %v", i, c)
		}
	}
	for _, n := range directions() {
		if got := m.diffuse(n); relativeError(got, lane.Splat(1)) > 1e-3 {
			t.Fatalf("irradiance at %v is %v", n, got)
		}
	}
}

// A lobe that is symmetric about its axis scales each band of spherical harmonics by one number,
// its mean of that band's Legendre polynomial.
func TestBandsAreScaledAsInClosedForm(t *testing.T) {
	axis := lane.Vec{X: 2, Y: -3, Z: 4}.Unit()
	field := func(d lane.Vec, first, second float64) lane.Vec {
		c := float64(d.Dot(axis))
		return rgb(float32(1+0.8*first*c), float32(1+0.8*second*(1.5*c*c-0.5)), 1)
	}
	m := prefilter(func(d lane.Vec) lane.Vec { return field(d, 1, 1) }, coarse).expand()
	for _, n := range directions() {
		if got, want := m.diffuse(n), field(n, 2.0/3, 0.25); relativeError(got, want) > 1e-3 {
			t.Fatalf("irradiance at %v is %v, want %v", n, got, want)
		}
	}
	for level := range Levels {
		alpha := max(math.Pow(float64(level)/(Levels-1), 2), 1e-4)
		var total, first, second float64
		for angle := 1e-5; angle < math.Pi/2; angle += 2e-5 {
			c, half := math.Cos(angle), math.Cos(angle/2)
			lobe := half*half*(alpha*alpha-1) + 1
			w := c * math.Sin(angle) / (lobe * lobe)
			total, first, second = total+w, first+w*c, second+w*(1.5*c*c-0.5)
		}
		for _, d := range directions() {
			if got, want := m.glossy(d, level), field(d, first/total, second/total); relativeError(got, want) > 0.02 {
				t.Fatalf("level %d at %v is %v, want %v", level, d, got, want)
			}
		}
	}
}

func TestPanoramaIsUprightUnmirroredAndAveragedInLinearLight(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 1024, 512))
	fill := func(r image.Rectangle, c color.RGBA) {
		draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(image.Rect(448, 192, 576, 320), color.RGBA{255, 0, 0, 255})
	fill(image.Rect(704, 192, 832, 320), color.RGBA{0, 128, 0, 255})
	for y := 0; y < 64; y += 2 {
		fill(image.Rect(0, y, 1024, y+1), color.RGBA{0, 0, 255, 255})
	}
	m := ofPicture(picture)
	for d, want := range map[lane.Vec]lane.Vec{{Z: -1}: {X: 1}, {X: 1}: {Y: 0.2159}, {Y: 1}: {Z: 0.5}} {
		if got := m.glossy(d, 0); relativeError(got, want) > 1e-3 {
			t.Errorf("towards %v: %v, want %v", d, got, want)
		}
	}
}

func TestNoLightIsNil(t *testing.T) {
	for _, e := range []scene.Environment{
		{}, {Kind: 99}, {Kind: scene.Panorama}, {Kind: scene.Panorama, Picture: &scene.Texture{}},
		{Kind: scene.Panorama, Picture: &scene.Texture{Image: &image.Gray{}}},
	} {
		if For(e) != nil {
			t.Errorf("%+v gives light", e)
		}
	}
}

func BenchmarkBuiltIn(b *testing.B) {
	for b.Loop() {
		load(scene.Studio).expand()
	}
}

func BenchmarkPanorama(b *testing.B) {
	picture := image.NewYCbCr(image.Rect(0, 0, 4096, 2048), image.YCbCrSubsampleRatio420)
	for b.Loop() {
		ofPicture(picture)
	}
}
