package studio

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/snow"
)

func number(text string) float64 { return must(strconv.ParseFloat(text, 64)) }

// hue names the strongest channel in the middle of a picture.
func hue(img *image.NRGBA) string {
	c := img.NRGBAAt(img.Rect.Dx()/2, img.Rect.Dy()/2)
	return map[uint8]string{c.R: "red", c.G: "green", c.B: "blue"}[max(c.R, c.G, c.B)]
}

// extent returns the box round what is not background, between two columns.
func extent(img *image.NRGBA, left, right int) (box image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := left; x < right; x++ {
			if img.NRGBAAt(x, y) != img.NRGBAAt(0, 0) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestPageOpensSubjects(t *testing.T) {
	s := start(t, Config{})
	p := visit(t, s.URL(), "")
	p.wait(`[...document.querySelectorAll('#gallery[open] .tile img')].filter((img) => img.naturalWidth).length === %d`, len(builtIns()))
	p.screenshot("gallery")
	p.click(`[data-subject="sphere"]`)
	p.waitFigure("Triangles", "20,480")

	folder := t.TempDir()
	p.drop(writeFiles(t, folder, "blue.png", pngOf("blue")))
	if p.waitState("texture", "blue.png"); hue(p.picture()) != "blue" {
		t.Error("the texture is not on the sphere")
	}
	writeFiles(t, folder, "kit/model.obj", "mtllib paint/green.mtl\nusemtl green\n"+tetrahedron, "kit/paint/green.mtl", "newmtl green\nKd 0 0.6 0\n")
	p.drop(filepath.Join(folder, "kit"))
	if p.waitFigure("Triangles", "4"); hue(p.picture()) != "green" || p.state("subject") != "kit/model.obj" {
		t.Error("the model has not found its materials")
	}
	p.drop(writeFiles(t, folder, "broken.glb", "glTF, but no more"))
	p.waitText("#notices", "broken.glb")
	p.waitState("subject", "kit/model.obj")

	scene := writeFiles(t, folder, "pair.json", `{"version": 1, "subjects": [{"subject": "a.obj"}, {"subject": "a.obj", "position": [1, 0, 0]}]}`, "a.obj", tetrahedron)
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file-input"), []string{filepath.Join(folder, "a.obj"), scene}))
	p.waitFigure("Triangles", "8")

	p.click("#choose")
	p.focus("#pasted")
	p.press("(;SZ[5];B[cc])")
	p.click("#open-pasted")
	p.waitText("#game-move", "Move 1 of 1 · C3")
}

func TestPageTakesCompanionsLater(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=sphere&frequency=1&--shadows=false")
	folder := t.TempDir()
	p.drop(writeFiles(t, folder, "one.gltf", `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]}`))
	p.waitText("#notices", `"corners.bin" is missing; drop it here`)
	p.drop(writeFiles(t, folder, "corners.bin", string(must(binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})))))
	p.waitFigure("Triangles", "1")

	p.drop(writeFiles(t, folder, "model.obj", "mtllib green.mtl\nusemtl green\n"+tetrahedron))
	p.waitText("#notices", `"green.mtl" is missing; drop it here`)
	p.drop(writeFiles(t, folder, "green.mtl", "newmtl green\nKd 0 0.6 0\n"))
	p.wait(`!$('[data-topic="warnings"]')`)
	if hue(p.picture()) != "green" {
		t.Error("the model has not taken its materials")
	}
}

func TestPageReloadsANamedFile(t *testing.T) {
	folder := t.TempDir()
	p := visit(t, start(t, Config{Subject: writeFiles(t, folder, "part.obj", triangle)}).URL(), "")
	p.waitFigure("Volume", "not closed")
	writeFiles(t, folder, "part.obj", tetrahedron)
	p.waitFigure("Volume", "0.1667")
}

func TestPagePanel(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=sphere&frequency=2")
	for _, param := range yunzi.Subjects()[1].AllParams() {
		p.waitText(`[data-control="param-`+param.Name+`"] .help`, param.Help)
	}
	p.waitFigure("Triangles", "80")
	p.focus(`[data-control="param-frequency"] [type="range"]`)
	p.press(kb.ArrowLeft)
	p.waitFigure("Triangles", "20")
	p.waitFigure("Area", "9.575 m²") // of an icosahedron in the unit sphere
	p.waitFigure("Volume", "2.536 m³")
	p.waitFigure("Error", "20.53 cm")
	p.waitText(`[data-figure="Frame"]`, " ms")

	good := p.picture()
	p.enter("#param-radius", "-1")
	p.waitText("#param-radius-mistake", "above 0")
	if difference(p.picture(), good) != 0 || !value[bool](p, `$('#param-radius').ariaInvalid === 'true'`) {
		t.Error("the last good picture did not stay")
	}
	p.screenshot("mistake")
	p.click(`[aria-label="Reset radius"]`)
	p.wait(`$('#param-radius-mistake').textContent === '' && $('#param-radius').value === '1'`)

	p.clickAt(`[data-control="param-metallic"] [type="range"]`, 0.75, 0.5)
	if metallic := number(p.state("metallic")); math.Abs(metallic-0.75) > 0.03 {
		t.Errorf("the slider gave %g", metallic)
	}
	p.click("#reset-all")
	p.waitFigure("Triangles", "20,480")

	p.click("#tab-view")
	p.choose("#view-mode", "facing")
	p.click(`[name="view-overlay"][value="axes"]`)
	p.click("#view-shadows")
	p.waitText("#command", "--mode=facing --overlay=axes --shadows=false")

	p.do(chromedp.Navigate(value[string](p, `location.origin + location.pathname`) + "?#subject=stone&segments=12"))
	p.enter("#param-diameter", "25")
	p.waitState("diameter", "25mm")
	unnamed := value[[]string](p, `[...document.querySelectorAll('input:not([hidden]), select, textarea, button')]
		.filter((e) => !(e.ariaLabel || e.labels[0]?.textContent || e.localName === 'button' && e.textContent)).map((e) => e.outerHTML)`)
	if len(unnamed) > 0 {
		t.Errorf("controls have no label: %q", unnamed)
	}
}

func TestPageLetsTheLastChangeWin(t *testing.T) {
	s := start(t, Config{})
	s.upload("two.sgf", shortGame+"(;SZ[5];B[aa];W[bb])")
	p := visit(t, s.URL(), "#subject=sphere&frequency=2&--shadows=false")
	p.toasts("“frequency” is reset", func() { p.choose("#param-method", "cube") })
	p.waitState("frequency", "")
	p.enter("#param-level", "1")
	p.waitFigure("Triangles", "80")
	p.waitState("method", "")
	p.enter("#param-divisions", "2")
	p.waitFigure("Triangles", "48")
	p.waitState("level", "")
	p.wait(`!$('[data-topic="warnings"]')`)

	value[string](p, `location.hash = 'subject=two.sgf&variation=2:2&node=1&try=A1&view=top&--shadows=false'`)
	p.waitText("#game-move", "A1 · tried")
	p.enter("#param-move", "2")
	p.waitText("#game-move", "Game 1 · Move 2 of 2 · E5")
	p.enter("#param-game", "2")
	p.waitText("#game-move", "Game 2 · Move 2 of 2 · B4")
}

func TestPageView(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=sphere&frequency=8&--shadows=false")
	p.focus("#picture")
	p.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowUp)
	p.waitState("--yaw", "40")
	p.waitState("--pitch", "27")
	whole := func() image.Rectangle { img := p.picture(); return extent(img, 0, img.Rect.Dx()) }
	first := whole()
	if p.press("--"); whole().Dy() >= first.Dy()*4/5 {
		t.Error("minus did not zoom out")
	}
	if p.press("++"); math.Abs(float64(whole().Dy()-first.Dy())) > 1 {
		t.Error("plus did not zoom back")
	}
	p.press("0")
	p.waitState("--yaw", "")

	p.drag(-40, 20)
	if number(p.state("--yaw")) <= 30 || number(p.state("--pitch")) <= 22 {
		t.Error("the subject did not follow the mouse")
	}
	p.drag(30, -10, chromedp.ModifierShift)
	if moved := whole().Min.Sub(first.Min); math.Hypot(float64(moved.X-30), float64(moved.Y+10)) > 3 {
		t.Errorf("panning by (30, −10) moved it by %v", moved)
	}
	value[bool](p, `$('#canvas').dispatchEvent(new WheelEvent('wheel', {deltaY: 200, clientX: 600, clientY: 250}))`)
	if whole().Dy() >= first.Dy()*4/5 {
		t.Error("the wheel did not zoom out")
	}
	lit := p.picture()
	p.click(`#tool [value="light"]`)
	p.drag(120, 0)
	if p.state("--light"); difference(p.picture(), lit) < 0.2 {
		t.Error("the light did not move")
	}
	yaw := p.state("--yaw")
	p.click("#spin")
	eventually(t, "the spin", func() bool { return p.state("--yaw") != yaw })
	p.click("#spin")
	p.click("#reframe")

	// On a phone, the sphere is still round, the page does not scroll sideways, and fingers work.
	p.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.wait(`$('#canvas').width === 340`)
	first = whole()
	if math.Abs(float64(first.Dx()-first.Dy())) > 3 || !value[bool](p, `document.documentElement.scrollWidth <= 360 &&
		$('.panel-body').scrollWidth <= $('.panel-body').clientWidth && $('#canvas').clientWidth === $('#canvas').width && $('#canvas').clientHeight === $('#canvas').height`) {
		t.Errorf("on a phone the sphere is %v, or the page does not fit", first.Size())
	}
	p.touch([]image.Point{{-80, 0}, {80, 0}}, []image.Point{{-40, 0}, {40, 0}})
	if zoom := number(p.state("--zoom")); math.Abs(zoom-0.5) > 0.01 {
		t.Errorf("a pinch to half gave zoom %g", zoom)
	}
	p.click(`#tool [value="orbit"]`)
	p.touch([]image.Point{{0, 0}}, []image.Point{{60, 0}})
	if number(p.state("--yaw")) >= 30 {
		t.Error("the subject did not follow a finger")
	}
	paper := `getComputedStyle(document.body).backgroundColor`
	before := value[string](p, "%s", paper)
	p.click("#theme")
	p.wait(`%s !== %q`, paper, before)
}

func TestPageTime(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=sphere&frequency=1@0,5@400")
	p.waitText("#clock", "0:00.0 / 6:40.0")
	p.wait(`$('#key-marks').children.length === 2`)
	p.clickAt("#scrub", 0.5, 0.5)
	p.waitFigure("Triangles", "180")

	p.enter("#param-frequency", "2") // which is a keyframe, since it has others
	p.waitFigure("Triangles", "80")
	p.wait(`$('#key-marks').children.length === 3`)

	p.choose("#speed", "8")
	from := number(p.state("--time"))
	p.click("#play")
	eventually(t, "playing", func() bool { return number(p.state("--time")) > from+1 })
	p.focus("#picture")
	p.press(" ")
	p.waitState("~play", "")
	p.waitText("#command", "--time="+p.state("--time"))
}

func TestPageWeather(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=snow&on=none&preset=rain&flakes=500&cells=16&--size=160x90&--seconds=600&--time=5")
	p.wait(`$('#param-wind').placeholder === '2.5'`) // the preset's
	value[bool](p, `{
		const start = AudioBufferSourceNode.prototype.start;
		AudioBufferSourceNode.prototype.start = function (...when) {
			window.heard ||= this.buffer.getChannelData(1).some((x) => Math.abs(x) > 0.001);
			start.apply(this, when);
		};
		return true;
	}`)
	p.click("#play")
	eventually(t, "playing", func() bool { return number(p.state("--time")) > 5.2 })
	p.enter("#param-wind", "9")
	keys := must(subject.Parse(snow.Definition.Params, yunzi.Args{"wind": p.state("wind")})).Keys("wind")
	if len(keys) != 2 || keys.At(5) != 2.5 || keys.At(599) != 9 {
		t.Errorf("changing the wind as it ran gave %v", keys)
	}
	if value[bool](p, `Boolean(window.heard)`) {
		t.Error("it made a sound unasked")
	}
	p.screenshot("keyframe")
	p.click("#sound")
	p.wait(`window.heard`)
	p.click("#play")

	p.drop(writeFiles(t, t.TempDir(), "tomorrow.csv", forecast))
	p.waitState("forecast", "tomorrow.csv")
	p.wait(`$('#param-temperature').placeholder === '-7' && $('#param-on').value === 'none'`)
}

func TestPageGames(t *testing.T) {
	record := writeFiles(t, t.TempDir(), "game.sgf", shortGame)
	config := Config{Subject: record, Options: yunzi.Options{
		Params: yunzi.Args{"view": "top", "coordinates": "false", "pace": "0.05", "hold": "0"}, View: yunzi.Args{"caption": "false", "size": "300x300", "samples": "1"},
	}}
	p := visit(t, start(t, config).URL(), "")
	p.waitText("#game-comment", "The main line.")
	p.press(kb.Home + "..,") // faster than the frames come
	p.settle()
	p.waitText("#game-move", "Move 1 of 3 · C7")
	p.waitText("#game-comment", "A solid start.")
	p.click(`[aria-label="Variation 2: white E5"]`)
	p.waitText("#game-comment", "The centre.")

	p.settle()
	p.toasts("There is a stone there already", func() { p.click("#canvas") }) // at E5
	p.clickAt("#canvas", 0.5, 0.61)
	p.waitText("#game-move", "Move 3 of 3 · E4 · tried")
	p.screenshot("game")
	path, _ := p.download(".sgf")
	saved := strings.ReplaceAll(string(must(os.ReadFile(path))), "\n", "")
	if !strings.Contains(saved, "The centre.];B[ef]") || !strings.Contains(saved, "The main line.") {
		t.Errorf("the record is %.200q", saved)
	}

	p.focus("#picture")
	p.press(kb.Home)
	p.waitText("#game-move", "Start")
	p.click("#play")
	p.wait(`$('#game-comment').textContent === 'The centre.' && $('#play').ariaLabel === 'Play'`)
}

func TestPageSideBySide(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=sphere&frequency=6&--shadows=false&--ortho=true")
	p.click("#sides")
	p.enter("#param-radius", "0.5")
	p.waitText("#panes", "radius=0.5")
	p.waitState("radius", "")
	halves := func() (a, b image.Rectangle) {
		img := p.picture()
		middle := img.Rect.Dx() / 2
		return extent(img, 0, middle), extent(img, middle, 2*middle).Sub(image.Pt(middle, 0))
	}
	for range 2 {
		a, b := halves()
		if apart := a.Min.Add(a.Max).Sub(b.Min.Add(b.Max)); math.Abs(float64(a.Dx()-2*b.Dx())) > 3 || math.Hypot(float64(apart.X), float64(apart.Y)) > 3 {
			t.Errorf("under one camera, spheres of radius 1 and 0.5 fill %v and %v", a, b)
		}
		p.drag(30, 10)
	}
	p.click(`#side-switch [value="0"]`)
	p.wait(`$('#param-radius').value === '1'`)
	p.enter("#param-frequency", "1")
	p.wait(`[...document.querySelectorAll('[data-figure="Triangles"]')].map((e) => e.textContent).join() === '20,720'`)
	p.click("#sides")
	p.waitState("b:subject", "")
	p.waitState("frequency", "1")
}

// shell runs a copied command in a folder, with the real program.
func shell(t *testing.T, folder, command string) {
	t.Helper()
	run := exec.CommandContext(t.Context(), testenv.Tool(t, "sh"), "-c", command)
	run.Dir, run.Env = folder, append(os.Environ(), "PATH="+filepath.Dir(program(t)))
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
}

func TestPageDownloads(t *testing.T) {
	s := start(t, Config{})
	p := visit(t, s.URL(), "#subject=stone&colour=white&segments=24&rings=8&--seconds=0.2")
	p.drag(50, 20)
	folder := t.TempDir()
	for _, format := range []string{".png", ".stl", ".gif", ".yaml"} {
		path, command := p.download(format)
		shell(t, folder, command)
		data := must(os.ReadFile(path))
		if !bytes.Equal(data, must(os.ReadFile(filepath.Join(folder, "stone"+format)))) {
			t.Errorf("the download is not what this makes: %s", command)
		}
		if format == ".png" && difference(decode(data), p.picture()) != 0 {
			t.Error("the download is not what the page shows")
		}
		if format == ".gif" && len(must(gif.DecodeAll(bytes.NewReader(data))).Image) != 5 {
			t.Error("the film does not have five frames")
		}
	}
	path, _ := p.download(".obj")
	archive := must(zip.OpenReader(path))
	defer archive.Close()
	must(0, must(archive.Open("stone.mtl")).Close())

	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		must(chromedp.CallBrowser(p.ctx, browser.SetPermission, browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: "granted"}))
	}
	p.toasts("copied", func() { p.click("#copy") })
	p.wait(`await navigator.clipboard.readText() === $('#command').textContent && $('#command').textContent.endsWith('-o stone.png')`)

	p.click("#tab-view")
	p.enter("#view-seconds", "80000")
	p.settle()
	p.click("#take")
	p.click(`#formats [value=".gif"]`)
	p.click("#start")
	p.wait(`$('#progress').value > 0 && $('#progress').max === 80000 * 25`)
	p.screenshot("progress")
	p.click("#cancel")
	p.waitText("#download-status", "Cancelled")
	eventually(t, "the film to stop", func() bool { return len(s.shelf.saving) == 0 })
	if kept := must(os.ReadDir(s.folder)); len(kept) != 5 {
		t.Errorf("five files were made, but %d are kept", len(kept))
	}
}

func TestPageAddressHoldsTheState(t *testing.T) {
	p := visit(t, start(t, Config{}).URL(), "#subject=sphere&frequency=2")
	first := p.picture()
	p.enter("#param-frequency", "3")
	p.enter("#param-colour", "#3366cc")
	p.drag(40, 30)
	last := p.picture()
	p.do(chromedp.Reload())
	if difference(p.picture(), last) != 0 {
		t.Error("reloading changed the picture")
	}
	for _, gone := range []string{"--yaw", "colour"} {
		value[bool](p, `!history.back()`)
		p.waitState(gone, "")
		p.waitState("frequency", "3")
	}
	value[bool](p, `!history.back()`)
	p.wait(`$('#param-frequency').value === '2'`)
	if difference(p.picture(), first) != 0 {
		t.Error("going back did not bring the first picture")
	}
}

func TestPageKeepsTextAsText(t *testing.T) {
	const markup = `<img src=x id=planted><b>bold</b>`
	name := `-a=b '$(touch planted)' <img src=x id=planted>.sgf`
	folder := t.TempDir()
	p := visit(t, start(t, Config{}).URL(), "#subject=sphere&frequency=1&--samples=1")
	p.drop(writeFiles(t, folder, name, "(;SZ[5]PB["+markup+"]C["+markup+"](;N["+markup+"]))"))
	p.waitText("#subject-name", name)
	p.settle()
	p.press(kb.Home)
	p.waitText("#game-comment", markup)
	p.click("#sides")
	p.waitText("#panes", name)
	p.click("#sides")
	path, command := p.download(".png")
	shell(t, folder, command)
	if made := must(os.ReadDir(folder)); len(made) != 2 || !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(filepath.Join(folder, filepath.Base(path))))) {
		t.Errorf("%s made %v", command, made)
	}
	p.click("#choose")
	p.waitText("#own-files", name)
	if !value[bool](p, `!$('#planted') && performance.getEntriesByType('resource').every((r) => r.name.startsWith(location.origin + location.pathname))`) {
		t.Error("a name became markup, or the page loaded something from outside")
	}
}
