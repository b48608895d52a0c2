package film

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func makeGIF(t testing.TB, fps float64, frames int, frame func(i int) image.Image) *gif.GIF {
	name := filepath.Join(t.TempDir(), "film.gif")
	writeFilm(t, name, Options{FPS: fps}, frames, frame)
	return must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile(name)))))
}

// play returns the screen at each frame, for two loops with no clearing between them.
func play(g *gif.GIF) (screens []*image.RGBA) {
	screen := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for range 2 {
		for i, frame := range g.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			screens = append(screens, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
			if g.Disposal[i] == gif.DisposalBackground {
				draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
			}
		}
	}
	return screens
}

func TestGIFOfFewColoursIsExactAndLeavesNoTrails(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		var frames []*image.RGBA
		img := plain(23, 17, color.RGBA{A: uint8(seed % 2 * 255)})
		for len(frames) < 12 {
			next := paint(23, 17, img.RGBAAt)
			c := color.RGBA{uint8(4 * random.IntN(64)), uint8(4 * random.IntN(3)), 7, 255}
			if random.IntN(3) == 0 {
				c = color.RGBA{}
			}
			area := image.Rect(random.IntN(24), random.IntN(18), random.IntN(24), random.IntN(18))
			if draw.Draw(next, area, image.NewUniform(c), image.Point{}, draw.Src); !bytes.Equal(next.Pix, img.Pix) {
				frames, img = append(frames, next), next
			}
		}
		g := makeGIF(t, 10, len(frames), func(i int) image.Image { return frames[i] })
		if len(g.Image) != len(frames) || g.LoopCount != 0 {
			t.Fatalf("seed %d: %d frames, loop count %d", seed, len(g.Image), g.LoopCount)
		}
		for i, screen := range play(g) {
			if !bytes.Equal(screen.Pix, frames[i%len(frames)].Pix) {
				t.Fatalf("seed %d: frame %d is wrong", seed, i)
			}
		}
	}
}

func TestATransparentGIFDropsShadowsAndKeepsEdges(t *testing.T) {
	shadow, edge, black := color.RGBA{A: 180}, color.RGBA{100, 0, 0, 200}, color.RGBA{A: 255}
	g := makeGIF(t, 10, 1, func(int) image.Image {
		return paint(3, 1, func(x, _ int) color.RGBA { return []color.RGBA{shadow, edge, black}[x] })
	})
	if got, want := play(g)[0].Pix, []byte{0, 0, 0, 0, 128, 0, 0, 255, 0, 0, 0, 255}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGIFTiming(t *testing.T) {
	for _, c := range []struct {
		fps                       float64
		frames, held, kept, total int
	}{{30, 90, 1, 90, 300}, {24, 48, 12, 4, 200}, {60, 60, 1, 40, 100}, {0.01, 14, 14, 3, 140_000}} {
		g := makeGIF(t, c.fps, c.frames, func(i int) image.Image { return plain(2, 2, color.RGBA{uint8(i / c.held), 0, 0, 255}) })
		total := 0
		for _, delay := range g.Delay {
			total += delay
		}
		if total != c.total || len(g.Image) != c.kept || slices.Min(g.Delay) < 2 {
			t.Errorf("%+v: delays %v", c, g.Delay)
		}
	}
}

// worstBlock returns the largest error of any 8 × 8 block's mean: what shows as a band or a tint.
func worstBlock(a, b *image.RGBA) (worst float64) {
	for y := 0; y+8 <= a.Rect.Dy(); y += 8 {
		for i := range a.Rect.Dx() / 8 * 4 {
			sum := 0
			for k := range 64 {
				at := (y+k/8)*a.Stride + i/4*32 + k%8*4 + i%4
				sum += int(a.Pix[at]) - int(b.Pix[at])
			}
			worst = max(worst, math.Abs(float64(sum))/64)
		}
	}
	return worst
}

func TestGIFHasNoBands(t *testing.T) {
	img := stillLife(480, 320)
	got := play(makeGIF(t, 10, 1, func(int) image.Image { return img }))[0]
	sky := image.Rect(0, 8, 480, 96) // dithering cannot reach the peak above, which is lighter than any entry near it
	if worst := worstBlock(got.SubImage(sky).(*image.RGBA), img.SubImage(sky).(*image.RGBA)); worst > 1.5 {
		t.Errorf("the backdrop is off by %.2f levels", worst)
	}
	if worst := worstBlock(got, img); worst > 4 {
		t.Errorf("a block is off by %.2f levels", worst)
	}
}

func TestGIFKeepsAFlatBackgroundExact(t *testing.T) {
	background := color.RGBA{201, 203, 210, 255}
	frame := func(i int) image.Image {
		img := plain(200, 100, background)
		draw.Draw(img, image.Rect(60*i, 20, 60*i+80, 80), stillLife(80, 60), image.Point{}, draw.Src)
		return img
	}
	for i, screen := range play(makeGIF(t, 10, 3, frame))[:3] {
		want := frame(i)
		for k := range 200 * 100 {
			if x, y := k%200, k/200; want.At(x, y) == background && screen.At(x, y) != background {
				t.Fatalf("frame %d: (%d, %d) is %v", i, x, y, screen.At(x, y))
			}
		}
	}
}

func TestGIFDrawsOnlyWhatChangesAndLateColoursAreRight(t *testing.T) {
	img := wood(160, 160)
	g := makeGIF(t, 10, 2, func(i int) image.Image {
		if i == 1 {
			stone(img, 100, 60, 12, color.RGBA{20, 60, 250, 255})
		}
		return img
	})
	if got := g.Image[1].Rect; !got.In(image.Rect(80, 40, 122, 82)) {
		t.Errorf("the second frame covers %v", got)
	}
	screens, before := play(g), wood(160, 160)
	for k := range 160 * 160 {
		x, y := k%160, k/160
		if img.At(x, y) == before.At(x, y) && screens[0].At(x, y) != screens[1].At(x, y) {
			t.Fatalf("(%d, %d) changed", x, y)
		}
		if difference(screens[1].At(x, y), img.At(x, y)) > 16 {
			t.Fatalf("(%d, %d) is %v, want %v", x, y, screens[1].At(x, y), img.At(x, y))
		}
	}
}

func TestGIFSkipsSlightChangesUntilTheyAddUp(t *testing.T) {
	board := wood(16, 8)
	frame := func(i int) image.Image {
		return paint(16, 8, func(x, y int) color.RGBA {
			c := board.RGBAAt(x, y)
			c.B += uint8(i)
			return c
		})
	}
	g := makeGIF(t, 10, 3*(slight+1)+1, frame)
	if len(g.Image) != 4 || !bytes.Equal(play(g)[3].Pix, asRGBA(frame(3*(slight+1))).Pix) {
		t.Errorf("%d frames, with delays %v", len(g.Image), g.Delay)
	}
}

func writeGame(t testing.TB, name string) (bytes int64) {
	img, points := wood(800, 800), rand.New(rand.NewPCG(5, 6)).Perm(361)
	writeFilm(t, name, Options{FPS: 2}, 250, func(i int) image.Image {
		grey := uint8(40 + i%2*210)
		stone(img, 40+points[i]%19*40, 40+points[i]/19*40, 19, color.RGBA{grey, grey, grey, 255})
		return img
	})
	return must(os.Stat(name)).Size()
}

func TestGIFOfAWholeGameIsSmall(t *testing.T) {
	if size := writeGame(t, filepath.Join(t.TempDir(), "game.gif")); size > 2<<20 {
		t.Errorf("%d bytes", size)
	}
}
