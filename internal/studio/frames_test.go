package studio

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestPatchesRebuildEveryPicture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var e encoder
		var canvas *image.NRGBA
		picture := image.NewRGBA(image.Rect(0, 0, 100, 4))
		for range 8 {
			if rapid.IntRange(0, 5).Draw(t, "resize") == 0 {
				picture = image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 6).Draw(t, "height")))
			}
			for range rapid.IntRange(0, 3).Draw(t, "changes") {
				at := rapid.IntRange(0, len(picture.Pix)/4-1).Draw(t, "pixel")
				picture.Set(at%picture.Rect.Dx(), at/picture.Rect.Dx(), color.NRGBA{200, 90, 10, rapid.Uint8().Draw(t, "alpha")})
			}
			p, body := e.encode(nil, picture, rapid.SampledFrom([]encoding{asRaw, asRaw, asPNG, asJPEG}).Draw(t, "encoding"))
			canvas = paint(canvas, p, body)
			for i := 0; i < len(picture.Pix) && p.Encoding != asJPEG; i++ {
				got := float64(canvas.Pix[i])
				if i%4 < 3 {
					got *= float64(canvas.Pix[i|3]) / 255
				}
				if math.Abs(got-float64(picture.Pix[i])) > 1 {
					t.Fatalf("byte %d is %g, not %d", i, got, picture.Pix[i])
				}
			}
		}
	})
}

func TestLayoutFitsTheRoomAndKeepsTheShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func(name string, least int) image.Point {
			return image.Pt(rapid.IntRange(least, 9000).Draw(t, name+" x"), rapid.IntRange(least, 9000).Draw(t, name+" y"))
		}
		room, size, sides := point("room", 16), point("size", 1), rapid.IntRange(1, 2).Draw(t, "sides")
		if rapid.Bool().Draw(t, "fills") {
			size = image.Point{}
		}
		l := arrange(room, size, sides, 16384)
		width, height := l.pane.X*l.grid.X, l.pane.Y*l.grid.Y
		if width > room.X || height > room.Y || width*height > maxPixels*101/100 || l.grid.X*l.grid.Y != sides {
			t.Fatalf("%+v does not fit", l)
		}
		if skew := l.pane.X*size.Y - l.pane.Y*size.X; max(skew, -skew) > size.X+size.Y || l.fixed && l.pane.X > size.X {
			t.Fatalf("%+v has another shape", l)
		}
	})
}

func TestPacerHoldsTheRateWithTheBestQuality(t *testing.T) {
	const pixels = 1920 * 1080
	for full, want := range map[time.Duration]quality{
		10 * time.Millisecond: {1, 4}, 32 * time.Millisecond: {0.875, 4}, 100 * time.Millisecond: {0.5, 4}, time.Second: {0.375, 4},
	} {
		var p pacer
		for frame := range 20 {
			q := p.choose(pixels, 4, 0)
			took := time.Duration(float64(full) * q.work(pixels) / pixels)
			if frame == 10 {
				took *= 20 // a hiccup
			}
			if p.record(pixels, q, took); frame > 0 && q != want {
				t.Fatalf("at %v in full, frame %d is %v, not %v", full, frame, q, want)
			}
		}
		if q := p.choose(pixels, 4, aloneBudget); (q == quality{1, 4}) != (full < aloneBudget) {
			t.Errorf("at %v in full, a single change is %v", full, q)
		}
	}
}

func TestSlowLinkIsCompressed(t *testing.T) {
	carry := func(l *link, took time.Duration) {
		number := l.sending(4 << 20)
		l.recent[number%inFlight].sent = time.Now().Add(-took)
		l.painted(number)
	}
	tunnel, busy := &link{local: true}, &link{local: true}
	carry(busy, -time.Hour) // at once, however slowly this test runs
	for range trials {
		if tunnel.narrow() {
			t.Fatal("judged too soon")
		}
		carry(tunnel, time.Second)
		carry(busy, time.Second)
	}
	if !tunnel.narrow() || busy.narrow() || !new(link).narrow() {
		t.Errorf("tunnel %v, busy machine %v, another machine %v", tunnel.narrow(), busy.narrow(), new(link).narrow())
	}
}
