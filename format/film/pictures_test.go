package film

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func paint(width, height int, at func(x, y int) color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetRGBA(x, y, at(x, y))
		}
	}
	return img
}

func plain(width, height int, c color.RGBA) *image.RGBA {
	return paint(width, height, func(int, int) color.RGBA { return c })
}

// wood is a grained board, lit from one side.
func wood(width, height int) *image.RGBA {
	random := rand.New(rand.NewPCG(1, 2))
	return paint(width, height, func(x, y int) color.RGBA {
		u, v := float64(x), float64(y)
		grain := math.Sin(u/3+4*math.Sin(v/90+u/70)) + 0.3*random.NormFloat64()
		light := 0.95 - 0.25*(u+v)/float64(width+height)
		return color.RGBA{uint8(light * (225 + 9*grain)), uint8(light * (175 + 11*grain)), uint8(light * (105 + 12*grain)), 255}
	})
}

// stone draws a shaded ball of one colour, with a soft shadow.
func stone(img *image.RGBA, cx, cy, radius int, c color.RGBA) {
	r := float64(radius)
	for y := cy - 2*radius; y < cy+2*radius; y++ {
		for x := cx - 2*radius; x < cx+2*radius; x++ {
			u, v := float64(x-cx)/r, float64(y-cy)/r
			shadow := 1 - 0.5*max(0, min(1, (1.4-math.Hypot(u-0.25, v-0.3))/0.7))
			cover := max(0, min(1, (1-math.Hypot(u, v))*r))
			light := 0.45 + 0.55*math.Exp(-(u+0.3)*(u+0.3)-(v+0.4)*(v+0.4))
			mix := func(under, over uint8) uint8 {
				return uint8(math.Round(float64(under)*shadow*(1-cover) + float64(over)*light*cover))
			}
			p := img.RGBAAt(x, y)
			img.SetRGBA(x, y, color.RGBA{mix(p.R, c.R), mix(p.G, c.G), mix(p.B, c.B), 255})
		}
	}
}

// stillLife is like a rendered picture: a smooth backdrop, a textured board and shaded balls.
func stillLife(width, height int) *image.RGBA {
	board := wood(width, height)
	img := paint(width, height, func(x, y int) color.RGBA {
		if x > width/4 && x < 3*width/4 && y > height/2 {
			return board.RGBAAt(x, y)
		}
		t := math.Hypot(float64(x-width/2), float64(y)) / float64(width)
		return color.RGBA{uint8(215 - 110*t), uint8(225 - 90*t), uint8(240 - 60*t), 255}
	})
	for k, c := range []color.RGBA{{250, 250, 245, 255}, {220, 40, 30, 255}, {30, 160, 70, 255}, {50, 50, 60, 255}} {
		stone(img, (k+1)*width/5, height/2, width/12, c)
	}
	return img
}

func writeFilm(t testing.TB, name string, o Options, frames int, frame func(i int) image.Image) {
	t.Helper()
	w, err := Create(t.Context(), name, o)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Abort()
	for i := range frames {
		if err := w.Add(frame(i)); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}

func difference(a, b color.Color) int {
	p, q := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(apart(p.R, q.R), apart(p.G, q.G), apart(p.B, q.B), apart(p.A, q.A))
}
