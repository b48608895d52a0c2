// Package label draws text: into a picture, as a caption bar, or as a flat mesh.
//
// Characters come from the font that the user names, then from the built-in Go font, then from
// the system's fonts. One that no font has is drawn as a box, and Check says what to install.
package label

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

// Font finds and caches glyphs. The zero value uses the built-in and system fonts.
// It is safe for concurrent use, and holds no file open.
type Font struct {
	named  *sfnt.Font
	system *library // nil is the machine's own

	mu     sync.Mutex
	buffer sfnt.Buffer
	glyphs map[glyphKey]*glyph

	caption atomic.Pointer[caption] // the last, which the next frame is likely to share
}

// Open returns a Font that prefers the .ttf, .otf or .ttc file at path. An empty path names none.
func Open(path string) (*Font, error) {
	if path == "" {
		return &Font{}, nil
	}
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("font: %w", err)
	}
	named, err := parseFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: not a TrueType or OpenType font: %w", path, err)
	}
	return &Font{named: named}, nil
}

// fontFile opens its file for each read. Reads are few, since glyphs are cached.
type fontFile string

func (path fontFile) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return file.ReadAt(p, offset)
}

// parseFile reads the tables that locate the glyphs of a file's first font.
func parseFile(path string) (*sfnt.Font, error) {
	collection, err := sfnt.ParseCollectionReaderAt(fontFile(path))
	if err != nil {
		return nil, err
	}
	return collection.Font(0)
}

var builtIn struct {
	once          sync.Once
	regular, bold *sfnt.Font
}

func builtInFont(bold bool) *sfnt.Font {
	builtIn.once.Do(func() {
		builtIn.regular, _ = sfnt.Parse(goregular.TTF) // embedded, and known to parse
		builtIn.bold, _ = sfnt.Parse(gobold.TTF)
	})
	if bold {
		return builtIn.bold
	}
	return builtIn.regular
}

type glyphKey struct {
	char rune
	bold bool
}

// glyph is a character's shape in ems, with y down from the baseline.
type glyph struct {
	contours [][]point
	advance  float32
	missing  bool
}

type point struct{ x, y float32 }

// unitsPerEm is the size at which outlines are loaded, in 64ths of a pixel. It is small enough
// that sfnt's 32-bit scaling cannot overflow.
const unitsPerEm = 8192

func (f *Font) glyph(char rune, bold bool) *glyph {
	f.mu.Lock()
	defer f.mu.Unlock()
	key := glyphKey{char, bold}
	g := f.glyphs[key]
	if g == nil {
		g = f.find(char, bold)
		if f.glyphs == nil {
			f.glyphs = map[glyphKey]*glyph{}
		}
		f.glyphs[key] = g
	}
	return g
}

func (f *Font) find(char rune, bold bool) *glyph {
	if char == BlackStone || char == WhiteStone {
		return &glyph{advance: 1}
	}
	for _, source := range [...]*sfnt.Font{f.named, builtInFont(bold)} {
		if g := f.load(source, char); g != nil {
			return g
		}
	}
	for source := range f.library().fonts {
		if g := f.load(source, char); g != nil {
			return g
		}
	}
	return &glyph{missing: true, advance: 0.8, contours: [][]point{
		{{0.1, 0}, {0.1, -0.7}, {0.7, -0.7}, {0.7, 0}},
		{{0.16, -0.06}, {0.64, -0.06}, {0.64, -0.64}, {0.16, -0.64}},
	}}
}

// load returns nil if source has no outline for char.
func (f *Font) load(source *sfnt.Font, char rune) *glyph {
	if source == nil {
		return nil
	}
	index, err := source.GlyphIndex(&f.buffer, char)
	if err != nil || index == 0 {
		return nil
	}
	if char == '0' {
		index = f.plainZero(source, index)
	}
	advance, err := source.GlyphAdvance(&f.buffer, index, unitsPerEm, font.HintingNone)
	if err != nil {
		return nil
	}
	segments, err := source.LoadGlyph(&f.buffer, index, unitsPerEm, nil)
	if err != nil {
		return nil
	}
	return &glyph{contours: flatten(segments), advance: float32(advance) / unitsPerEm}
}

// plainZero returns the Go fonts' unslashed zero, which is among their last glyphs.
// On a stone, the slashed one is easily taken for an eight.
func (f *Font) plainZero(source *sfnt.Font, slashed sfnt.GlyphIndex) sfnt.GlyphIndex {
	for i := max(0, source.NumGlyphs()-8); i < source.NumGlyphs(); i++ {
		if name, _ := source.GlyphName(&f.buffer, sfnt.GlyphIndex(i)); name == "zero.empty" {
			return sfnt.GlyphIndex(i)
		}
	}
	return slashed
}
