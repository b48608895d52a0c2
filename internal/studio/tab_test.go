package studio

import (
	"context"
	"encoding/base64"
	"flag"
	"fmt"
	"image"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	devtools "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

// chromium is the one browser of all the tests, started by the first that needs it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
	if built.folder != "" {
		os.RemoveAll(built.folder)
	}
}

func startChromium(path string) {
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.StartTimeout(forever)}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync", "disable-extensions", "force-prefers-reduced-motion",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	options = append(options, chromedp.Flag("no-sandbox", os.Getuid() == 0),
		// The browser's own controls, which nobody sees, would take much of the tests' time.
		chromedp.Flag("disable-features", "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	chromium.ctx, chromium.stop = ctx, func() { _ = chromedp.Cancel(ctx); cancel(); release() }
	chromium.err = chromedp.Do(ctx)
}

// tab is a page in Chromium. An exception in it, or a breach of its security policy, fails the test.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func newTab(t testing.TB, width, height int64, options ...chromedp.EmulateViewportOption) *tab {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	path := testenv.Tool(t, "chromium")
	chromium.once.Do(func() { startChromium(path) })
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	ctx, cancel := chromedp.NewContext(chromium.ctx)
	p := &tab{t, ctx}
	p.do(chromedp.EmulateViewport(width, height, options...))
	must(chromedp.Call(ctx, network.Disable, cdp.Empty{})) // or every frame would be copied to the test
	var watching sync.WaitGroup
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error" && m.Source != "network") {
				t.Error("the page reports:", m)
			}
		}
	})
	t.Cleanup(func() { cancel(); watching.Wait() })
	return p
}

// screenshot keeps a picture of the window, if go test was asked for its tests' files.
func (p *tab) screenshot(name string) {
	p.t.Helper()
	if flag.Lookup("test.artifacts").Value.String() == "true" {
		shot := must(chromedp.Call(p.ctx, devtools.CaptureScreenshot, devtools.CaptureScreenshotParams{Format: "jpeg", Quality: new(int64(85))}))
		writeFiles(p.t, p.t.ArtifactDir(), name+".jpg", string(shot.Data))
	}
}

// visit opens a studio's page at a state, in a small window, and waits for its picture.
func visit(t testing.TB, address, state string) *tab {
	t.Helper()
	p := newTab(t, 880, 520)
	p.do(chromedp.Navigate(address + state))
	p.settle()
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := p.ctx, func() {}
	if chromedp.FromContext(ctx).Target != nil { // the context of the first step is the tab's life
		ctx, cancel = context.WithTimeout(ctx, forever)
	}
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// inPage gives a script $ for querySelector.
func inPage(script string, args ...any) string {
	return "(async ($) => " + fmt.Sprintf(script, args...) + ")((selector) => document.querySelector(selector))"
}

func value[T any](p *tab, script string, args ...any) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](inPage(script, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(script, ": ", err)
	}
	return result
}

// wait waits until a script gives a truthy value.
func (p *tab) wait(script string, args ...any) {
	p.t.Helper()
	script = fmt.Sprintf(script, args...)
	eventually(p.t, script, func() bool {
		holds, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](inPage("Boolean(%s)", script), chromedp.EvalAwaitPromise))
		return err == nil && holds // a page that is loading has no elements yet
	})
}

// settle waits for the final picture of the page's state, and for the controls to show it.
// It looks twice, since controls that appear resize the picture a moment later.
func (p *tab) settle() {
	p.t.Helper()
	p.wait(`%s && %[1]s`, `await new Promise(requestAnimationFrame) && $('#stage').ariaBusy === 'false' && $('#figures').ariaBusy === 'false'`)
}

// toasts waits until an action has brought up a message, which may be gone before the test looks.
func (p *tab) toasts(part string, action func()) {
	p.t.Helper()
	value[bool](p, `{
		window.toasted = '';
		new MutationObserver(() => (toasted += $('#notices').textContent)).observe($('#notices'), {childList: true});
		return true;
	}`)
	action()
	p.wait(`toasted.includes(%q)`, part)
}

func (p *tab) waitText(selector, part string) {
	p.t.Helper()
	p.wait(`$(%q).textContent.includes(%q)`, selector, part)
}

func (p *tab) text(selector string) string {
	p.t.Helper()
	return value[string](p, `$(%q).textContent`, selector)
}

// waitFigure waits for one of the measurements of the first side.
func (p *tab) waitFigure(title, text string) {
	p.t.Helper()
	p.wait(`$('[data-figure="%s"]').textContent === %q`, title, text)
}

// state waits until the address has a key, and returns its value.
func (p *tab) state(key string) string {
	p.t.Helper()
	p.wait(`new URLSearchParams(location.hash.slice(1)).has(%q)`, key)
	return must(url.ParseQuery(value[string](p, `location.hash.slice(1)`))).Get(key)
}

// waitState waits until a key of the address has a value, or with "" is gone.
func (p *tab) waitState(key, text string) {
	p.t.Helper()
	p.wait(`(new URLSearchParams(location.hash.slice(1)).get(%q) ?? '') === %q`, key, text)
}

// at returns a point of an element, given as shares of its width and height, once it can be seen.
func (p *tab) at(selector string, across, down float64) (x, y float64) {
	p.t.Helper()
	p.wait(`$(%q).checkVisibility()`, selector)
	box := value[[4]float64](p, `{
		const element = $(%q);
		element.scrollIntoView({block: 'nearest'});
		const box = element.getBoundingClientRect();
		return [box.x, box.y, box.width, box.height];
	}`, selector)
	return box[0] + across*box[2], box[1] + down*box[3]
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.clickAt(selector, 0.5, 0.5)
}

// clickAt clicks a point of an element. The element may move or be covered before the mouse gets
// there, so a click that misses is kept from the page, and made again.
func (p *tab) clickAt(selector string, across, down float64) {
	p.t.Helper()
	value[bool](p, `{
		const aiming = window.aiming = new AbortController();
		for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
			addEventListener(type, (event) => {
				if (!event.target.closest(%q)) {
					event.preventDefault();
					event.stopPropagation();
				} else if (type === 'click') {
					aiming.abort();
				}
			}, {capture: true, signal: aiming.signal});
		}
		return true;
	}`, selector)
	eventually(p.t, "a click on "+selector, func() bool {
		p.do(chromedp.MouseClickXY(p.at(selector, across, down)))
		return value[bool](p, `aiming.signal.aborted`)
	})
}

func (p *tab) press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (p *tab) focus(selector string) {
	p.t.Helper()
	p.wait(`($(%q).focus(), document.activeElement === $(%[1]q))`, selector)
}

// enter types over a box's text.
func (p *tab) enter(selector, text string) {
	p.t.Helper()
	p.focus(selector)
	p.press("a", chromedp.ModifierCtrl)
	p.press(text + "\r")
}

func (p *tab) choose(selector, option string) {
	p.t.Helper()
	p.wait(`($(%q).value = %q, $(%[1]q).value === %[2]q && $(%[1]q).dispatchEvent(new Event('change')))`, selector, option)
}

// drag presses the mouse in the middle of the picture and moves it by some pixels.
func (p *tab) drag(right, down float64, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	x, y := p.at("#canvas", 0.5, 0.5)
	held := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ButtonModifiers(modifiers...)}
	p.do(
		chromedp.MouseEvent("mousePressed", x, y, held...),
		chromedp.MouseEvent("mouseMoved", x+right/2, y+down/2, held...),
		chromedp.MouseEvent("mouseMoved", x+right, y+down, held...),
		chromedp.MouseEvent("mouseReleased", x+right, y+down, held...),
	)
}

// touch puts fingers down at one set of offsets from the middle of the picture, and moves them to another.
func (p *tab) touch(from, to []image.Point) {
	p.t.Helper()
	x, y := p.at("#canvas", 0.5, 0.5)
	for i, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchEnd"} {
		points := []*input.TouchPoint{}
		for id, at := range [][]image.Point{from, to, nil}[i] {
			points = append(points, &input.TouchPoint{X: x + float64(at.X), Y: y + float64(at.Y), ID: new(float64(id))})
		}
		must(chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
	}
}

// drop drags files or folders from the desktop.
func (p *tab) drop(paths ...string) {
	p.t.Helper()
	x, y := p.at("#stage", 0.5, 0.5)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		must(chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: data}))
	}
}

// picture returns the canvas, once it has settled.
func (p *tab) picture() *image.NRGBA {
	p.t.Helper()
	p.settle()
	_, data, _ := strings.Cut(value[string](p, `$('#canvas').toDataURL()`), ",")
	return decode(must(base64.StdEncoding.DecodeString(data)))
}

// download saves a format through the dialog, and returns the file's path and the command beside it.
func (p *tab) download(format string) (path, command string) {
	p.t.Helper()
	folder := p.t.TempDir()
	must(chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))
	p.settle()
	p.click("#take")
	p.click(`#formats [value="` + format + `"]`)
	p.wait(`$('#order-command').textContent.replace(/'$/, '').endsWith(%q)`, format)
	p.click("#start")
	p.waitText("#download-status", "Downloaded ")
	path = filepath.Join(folder, strings.TrimSuffix(strings.TrimPrefix(p.text("#download-status"), "Downloaded "), "."))
	eventually(p.t, path, func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	command = p.text("#order-command")
	p.click("#download [data-close]")
	return path, command
}
