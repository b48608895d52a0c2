package label

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

// withFolder returns a Font whose only system fonts are those under folder.
func withFolder(folder string) *Font {
	return &Font{system: &library{folders: func() []string { return []string{folder} }}}
}

func ink(f *Font, text string, s Style) (area float64, box image.Rectangle) {
	picture := image.NewAlpha(image.Rect(0, 0, 600, 300))
	f.Draw(picture, text, 300, 150, s)
	for i, a := range picture.Pix {
		if area += float64(a) / 255; a > 127 {
			box = box.Union(image.Rect(i%600, i/600, i%600+1, i/600+1))
		}
	}
	return area, box
}

func TestMeshCoversWhatDrawFills(t *testing.T) {
	var f Font
	for _, text := range []string{"0", "128", "B&g", "é%", "碁", "\U00013000"} {
		m := f.Mesh(text, true)
		var area float64
		for i := range m.Triangles() {
			a, b, c := m.Corners(i)
			twice := float64(b.Sub(a).Cross(c.Sub(a)).Z())
			if twice < -1e-6 {
				t.Errorf("%q: triangle %d faces away", text, i)
			}
			area += twice / 2
		}
		drawn, _ := ink(&f, text, Style{Size: 150, Bold: true, Align: Centre})
		if want := drawn / (150 * 150); want == 0 || math.Abs(area/want-1) > 0.01 {
			t.Errorf("%q: the mesh covers %.4f square ems, the picture %.4f", text, area, want)
		}
	}
}

func TestTextIsCentred(t *testing.T) {
	_, box := ink(&Font{}, "HOH", Style{Size: 100, Align: Centre})
	if d := box.Min.Add(box.Max).Div(2).Sub(image.Pt(300, 150)); max(d.X, -d.X, d.Y, -d.Y) > 1 {
		t.Errorf("the middle of the ink is off by %v", d)
	}
}

func TestZeroHasNoSlash(t *testing.T) {
	for _, bold := range []bool{false, true} {
		if n := len(new(Font).glyph('0', bold).contours); n != 2 {
			t.Errorf("bold %v: zero has %d contours, want an outside and one hole", bold, n)
		}
	}
}

func TestWrap(t *testing.T) {
	f := withFolder(t.TempDir())
	s := Style{Size: 10}
	for _, c := range []struct {
		text, fits string
		want       []string
	}{
		{"one two three", "one two.", []string{"one two", "three"}},
		{"one\r\n\ntwo", "one two", []string{"one", "", "two"}},
		{"3 at 1;  4, 6 at 2", "3 at 1;  4, 6 .", []string{"3 at 1;", "4, 6 at 2"}},
		{"aaaaa", "aa.", []string{"aa", "aa", "a"}},
		{"黑棋在这里", "黑棋在.", []string{"黑棋在", "这里"}},
		{"ab", "", []string{"a", "b"}},
	} {
		if got := f.Wrap(c.text, s, f.Width(c.fits, s)); !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestMissingCharactersNameAFontAndTheRestIsDrawn(t *testing.T) {
	f := withFolder(t.TempDir())
	if err := f.Check("Go Seigen ⚫ é\t\n"); err != nil {
		t.Error(err)
	}
	if err := f.Check("Lee 이세돌"); err == nil || !strings.Contains(err.Error(), "fonts-noto-cjk") || !strings.Contains(err.Error(), "이세돌") {
		t.Errorf("got %v", err)
	}
	alone, _ := ink(f, "Lee", Style{Size: 40})
	if both, _ := ink(f, "Lee 이", Style{Size: 40}); both <= alone {
		t.Errorf("ink with a missing character is %v, and %v without", both, alone)
	}
}

func TestNamedFontComesFirst(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mono.ttf")
	if err := os.WriteFile(path, gomono.TTF, 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if s := (Style{Size: 10}); f.Width("i", s) != f.Width("W", s) {
		t.Error("the named font was not used")
	}
	if _, err := Open("label_test.go"); err == nil || !strings.Contains(err.Error(), "not a TrueType") {
		t.Errorf("got %v", err)
	}
}

func TestCaptionStaysInItsBar(t *testing.T) {
	picture := image.NewRGBA(image.Rect(10, 20, 650, 380))
	new(Font).Caption(picture, strings.Repeat("Title ", 50)+"\taside\n"+strings.Repeat("word ", 500))
	top := picture.Rect.Max.Y - CaptionHeight(picture.Rect.Size(), maxCaptionLines)
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			c := picture.RGBAAt(x, y)
			if (c.A != 0) != (y >= top) || (x >= picture.Rect.Max.X-5 && c.R > 40) {
				t.Fatalf("pixel %d, %d is %v; the bar starts at row %d", x, y, c, top)
			}
		}
	}
}
