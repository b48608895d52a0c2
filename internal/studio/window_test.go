package studio

import (
	"math"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The first two screenshots are those in the docs.
func TestPageFitsItsWindow(t *testing.T) {
	s := start(t, Config{})
	phone := []chromedp.EmulateViewportOption{chromedp.EmulateMobile, chromedp.EmulateTouch}
	for _, w := range []struct {
		name, scheme, state string
		width, height       int64
		device              []chromedp.EmulateViewportOption
	}{
		{"studio", "dark", "#subject=snow", 1280, 760, nil},
		{"studio-sides", "light", "#subject=sphere&method=geodesic&tolerance=0.01&b:subject=sphere&b:method=latlong&b:tolerance=0.01&--overlay=wire&--zoom=1.3&~side=b", 1280, 660, nil},
		{"phone", "light", "#subject=goban", 360, 740, phone},
		{"phone-on-its-side", "dark", "#subject=stone", 740, 360, phone},
	} {
		t.Run(w.name, func(t *testing.T) {
			p := newTab(t, w.width, w.height, w.device...)
			must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: w.scheme}},
			}))
			p.do(chromedp.Navigate(s.URL() + w.state))
			p.settle()
			p.screenshot(w.name)
			if cut := value[[]string](p, `[...document.querySelectorAll('button, input, select, canvas')].filter((e) => {
				const box = e.getBoundingClientRect();
				return e.checkVisibility() && (box.left < 0 || box.right > %d || box.bottom > %d && !e.closest('.panel-body'));
			}).map((e) => e.outerHTML)`, w.width, w.height); len(cut) > 0 {
				t.Errorf("these are cut off: %q", cut)
			}
			if skew := value[float64](p, `$('#canvas').clientWidth / $('#canvas').width * $('#canvas').height - $('#canvas').clientHeight`); math.Abs(skew) > 1 {
				t.Errorf("the picture is stretched by %g pixels", skew)
			}
			if red := value[int](p, `Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor))`); (red < 128) != (w.scheme == "dark") {
				t.Errorf("the %s page has %d of red", w.scheme, red)
			}
		})
	}
}

func TestPageByKeyboardAlone(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=teapot&segments=8&--shadows=false")
	tabTo := func(selector string) {
		t.Helper()
		p.wait(`$(%q).checkVisibility()`, selector)
		for presses := 0; !value[bool](p, `document.activeElement.matches(%q)`, selector); presses++ {
			if p.press(kb.Tab); presses > 200 {
				t.Fatal("Tab does not reach", selector)
			}
		}
	}
	p.press("d")
	p.wait(`document.activeElement.value === '.png'`)
	p.press(kb.ArrowRight)
	p.waitText("#order-command", "-o teapot.jpg")
	p.press(kb.Escape)
	p.wait(`!$('#download').open && !document.activeElement.closest('dialog')`)

	tabTo("#param-segments")
	p.press("12\r")
	p.waitState("segments", "12")
	tabTo(`[data-control="param-segments"] [type="range"]`)
	p.press(kb.ArrowRight)
	p.waitState("segments", "13")
	tabTo("#picture")
	p.press(kb.ArrowUp)
	p.state("--pitch")
	tabTo("#sides")
	p.press(" ")
	p.waitState("b:segments", "13")
}
