package label

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"unicode"

	"github.com/chewxy/math32"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/norm"
)

// These two characters are drawn as a black and a white stone, whatever the colour of the text.
const (
	BlackStone = '⚫'
	WhiteStone = '⚪'
)

// Style is how text looks.
type Style struct {
	Size   float32     // pixels to the em
	Colour color.Color // nil is black
	Bold   bool
	Align  Align
}

// Align says which part of a line is put at the given x.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// printable composes accents and Hangul, makes all blank space plain, and drops what has no shape.
func printable(text string) string {
	return strings.Map(func(char rune) rune {
		switch {
		case unicode.IsSpace(char):
			return ' '
		case !unicode.IsGraphic(char), unicode.Is(unicode.Variation_Selector, char):
			return -1
		}
		return char
	}, norm.NFC.String(text))
}

// Width returns the length of one line of text in pixels.
func (f *Font) Width(text string, s Style) float32 {
	var ems float32
	for _, char := range printable(text) {
		ems += f.glyph(char, s.Bold).advance
	}
	return ems * s.Size
}

// ideographic reports whether char is of a script that has no spaces between words.
func ideographic(char rune) bool {
	return unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// Wrap breaks text into lines no longer than width pixels: at new lines, at spaces, between
// ideographs, and inside a word only if it is longer than a line.
func (f *Font) Wrap(text string, s Style, width float32) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		chars := []rune(strings.TrimRight(printable(paragraph), " "))
		for {
			n := f.lineLength(chars, s, width)
			lines = append(lines, strings.TrimRight(string(chars[:n]), " "))
			if chars = chars[n:]; len(chars) == 0 {
				break
			}
		}
	}
	return lines
}

// lineLength returns how many of chars go on the first line. Two spaces part phrases, which stay whole if they can.
func (f *Font) lineLength(chars []rune, s Style, width float32) int {
	var used float32
	lastBreak, lastPhrase := 0, 0
	for i, char := range chars {
		if i > 0 && char != ' ' && (chars[i-1] == ' ' || ideographic(char)) {
			if lastBreak = i; i > 1 && chars[i-2] == ' ' && chars[i-1] == ' ' {
				lastPhrase = i
			}
		}
		if used += f.glyph(char, s.Bold).advance * s.Size; used > width && char != ' ' && i > 0 {
			return cmp.Or(lastPhrase, lastBreak, i)
		}
	}
	return len(chars)
}

// Shorten returns one line of text, cut with an ellipsis if it is longer than width pixels.
func (f *Font) Shorten(text string, s Style, width float32) string {
	if f.Width(text, s) <= width {
		return text
	}
	text = printable(text)
	used := f.Width("…", s)
	for at, char := range text {
		if used += f.glyph(char, s.Bold).advance * s.Size; used > width {
			return strings.TrimRight(text[:at], " ") + "…"
		}
	}
	return text
}

// Draw blends one line of text into dst. Its capitals are centred on y, and s.Align places it about x.
func (f *Font) Draw(dst draw.Image, text string, x, y float32, s Style) {
	if s.Colour == nil {
		s.Colour = color.Black
	}
	x -= f.Width(text, s) * float32(s.Align) / 2
	baseline := math32.Round(y + s.Size*capHeight/2) // on a pixel's edge, the feet of letters are sharp
	p := painter{dst: dst}
	for _, char := range printable(text) {
		g := f.glyph(char, s.Bold)
		if char == BlackStone || char == WhiteStone {
			p.stone(point{x + s.Size/2, baseline - s.Size*capHeight/2}, 0.48*s.Size, char == WhiteStone)
		}
		p.fill(g.contours, point{x, baseline}, s.Size, s.Colour)
		x += g.advance * s.Size
	}
}

// painter fills outlines, with buffers that it reuses.
type painter struct {
	dst        draw.Image
	rasteriser vector.Rasterizer
	mask       image.Alpha
}

func (p *painter) fill(contours [][]point, origin point, scale float32, colour color.Color) {
	var box image.Rectangle
	for _, contour := range contours {
		for _, q := range contour {
			x, y := int(math32.Floor(origin.x+scale*q.x)), int(math32.Floor(origin.y+scale*q.y))
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if !box.Overlaps(p.dst.Bounds()) {
		return
	}
	origin = point{origin.x - float32(box.Min.X), origin.y - float32(box.Min.Y)}
	r := &p.rasteriser
	r.Reset(box.Dx(), box.Dy())
	r.DrawOp = draw.Src
	for _, contour := range contours {
		r.MoveTo(origin.x+scale*contour[0].x, origin.y+scale*contour[0].y)
		for _, q := range contour[1:] {
			r.LineTo(origin.x+scale*q.x, origin.y+scale*q.y)
		}
		r.ClosePath()
	}
	p.mask = image.Alpha{Pix: append(p.mask.Pix[:0], make([]byte, box.Dx()*box.Dy())...), Stride: box.Dx(), Rect: r.Bounds()}
	r.Draw(&p.mask, p.mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(p.dst, box, image.NewUniform(colour), image.Point{}, &p.mask, image.Point{}, draw.Over)
}

// stone draws a disc with a grey rim, which shows on any background.
func (p *painter) stone(centre point, radius float32, white bool) {
	circle := make([]point, 48)
	for i := range circle {
		circle[i].y, circle[i].x = math32.Sincos(2 * math32.Pi * float32(i) / float32(len(circle)))
	}
	face := color.Gray{Y: 10}
	if white {
		face.Y = 248
	}
	p.fill([][]point{circle}, centre, radius, color.Gray{Y: 150})
	p.fill([][]point{circle}, centre, radius-max(0.9, radius/11), face)
}
