package label

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
)

// maxCaptionLines is how many lines may follow a caption's title.
const maxCaptionLines = 4

// captionSize returns the size of the title's text for a picture, in pixels.
func captionSize(picture image.Point) float32 {
	return max(9, min(float32(picture.Y)/36, float32(picture.X)/40))
}

// CaptionHeight returns how many rows of a picture are covered by a caption that has
// the given number of lines after its title.
func CaptionHeight(picture image.Point, lines int) int {
	return int(math.Round(float64(captionSize(picture)) * (2.3 + 1.15*float64(min(lines, maxCaptionLines)))))
}

// caption is a bar that has been drawn, for a picture with those bounds.
type caption struct {
	text    string
	picture image.Rectangle
	bar     *image.RGBA
}

// Caption lays a dark bar with text over the bottom of dst, sized to suit it. The first line is
// the title, and what follows a tab in it is set to the right. Later lines are smaller, and are
// wrapped to at most four. Empty text draws nothing.
func (f *Font) Caption(dst draw.Image, text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	last := f.caption.Load()
	if last == nil || last.text != text || last.picture != dst.Bounds() {
		last = &caption{text, dst.Bounds(), f.drawBar(dst.Bounds(), text)}
		f.caption.Store(last)
	}
	draw.Draw(dst, last.bar.Rect, last.bar, last.bar.Rect.Min, draw.Src)
}

func (f *Font) drawBar(bar image.Rectangle, text string) *image.RGBA {
	size := captionSize(bar.Size())
	left, right := float32(bar.Min.X)+size, float32(bar.Max.X)-size
	titleStyle := Style{Size: size, Bold: true, Colour: color.NRGBA{250, 247, 240, 255}}
	asideStyle := Style{Size: 0.9 * size, Align: Right, Colour: color.NRGBA{235, 205, 150, 255}}
	bodyStyle := Style{Size: 0.84 * size, Colour: color.NRGBA{222, 218, 210, 255}}

	title, body, _ := strings.Cut(text, "\n")
	title, aside, _ := strings.Cut(title, "\t")
	var lines []string
	if body != "" {
		lines = f.Wrap(body, bodyStyle, right-left)
	}
	if len(lines) > maxCaptionLines {
		lines = lines[:maxCaptionLines]
		lines[maxCaptionLines-1] = f.Shorten(lines[maxCaptionLines-1]+" …", bodyStyle, right-left)
	}
	bar.Min.Y = bar.Max.Y - CaptionHeight(bar.Size(), len(lines))
	dst := image.NewRGBA(bar)
	draw.Draw(dst, bar, image.NewUniform(color.RGBA{27, 26, 25, 255}), image.Point{}, draw.Src)

	// A heading that is too long shrinks a little before any of it is cut.
	room := right - left - size
	if need := f.Width(title, titleStyle) + f.Width(aside, asideStyle); need > room {
		shrink := max(0.7, 0.999*room/need)
		titleStyle.Size *= shrink
		asideStyle.Size *= shrink
	}
	aside = f.Shorten(aside, asideStyle, max(room/2, room-f.Width(title, titleStyle)))
	y := float32(bar.Min.Y) + 1.15*size
	f.Draw(dst, f.Shorten(title, titleStyle, room-f.Width(aside, asideStyle)), left, y, titleStyle)
	f.Draw(dst, aside, right, y, asideStyle)
	for i, line := range lines {
		f.Draw(dst, line, left, y+size*(1.3+1.15*float32(i)), bodyStyle)
	}
	return dst
}
