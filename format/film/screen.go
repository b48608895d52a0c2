package film

import (
	"bytes"
	"encoding/binary"
	"image"
)

// slight is the change in a channel that is not worth drawing, since dithering strays further.
// Soft shadows make many such changes far from what moves: they would more than double a game's GIF.
const slight = 1

// span is the pixels of row y from left up to right.
type span struct{ y, left, right int }

// screen is what a GIF's viewer has. Its pixels are zero where it is transparent.
type screen struct {
	drawn *image.RGBA // the source of each pixel when it was last drawn, so that slight changes add up
	seen  *image.RGBA // its latest source, which need not be judged again

	changed []span
	bands   []band
}

// band is what has changed in some rows.
type band struct {
	changed         []span
	area, uncovered image.Rectangle
}

// compare lists the pixels to draw in s.changed. It returns the box round all that
// must change, and the box round those that must become transparent.
func (s *screen) compare(img *image.RGBA, o Options) (area, uncovered image.Rectangle) {
	const rows = 32
	height := img.Rect.Dy()
	if s.bands == nil {
		s.bands = make([]band, (height+rows-1)/rows)
	}
	o.each(len(s.bands), func(i int) {
		b := band{changed: s.bands[i].changed[:0]}
		for y := i * rows; y < min(height, (i+1)*rows); y++ {
			if now, seen := row(img, y), row(s.seen, y); !bytes.Equal(now, seen) {
				b.compareRow(y, now, seen, row(s.drawn, y))
				copy(seen, now)
			}
		}
		s.bands[i] = b
	})
	s.changed = s.changed[:0]
	for _, b := range s.bands {
		s.changed, area, uncovered = append(s.changed, b.changed...), area.Union(b.area), uncovered.Union(b.uncovered)
	}
	return area, uncovered
}

func (b *band) compareRow(y int, now, seen, drawn []byte) {
	width := len(now) / 4
	for x := 0; x < width; {
		if x+2 <= width && word(now, 4*x) == word(seen, 4*x) {
			x += 2
			continue
		}
		left, gone := x, pixelAt(now, x) == 0
		for x < width && pixelAt(now, x) != pixelAt(seen, x) && (pixelAt(now, x) == 0) == gone && shows(now, drawn, x) {
			x++
		}
		if x == left {
			x++
			continue
		}
		run := image.Rect(left, y, x, y+1)
		if b.area = b.area.Union(run); gone {
			b.uncovered = b.uncovered.Union(run)
		} else {
			b.changed = append(b.changed, span{y, left, x})
		}
	}
}

// shows reports whether a pixel's change could be seen. On a flat area any would leave a stain.
func shows(now, drawn []byte, x int) bool {
	pixel, last := pixelAt(now, x), len(now)/4-1
	if pixel == pixelAt(drawn, x) {
		return false
	}
	for k, c := range now[4*x : 4*x+4] {
		if uint(int(c)-int(drawn[4*x+k])+slight) > uint(2*slight) {
			return true
		}
	}
	const reach = 8
	flat := func(from, to int) bool { return bytes.Equal(now[4*from:4*to], now[4*from+4:4*to+4]) }
	return flat(max(0, x-reach), max(x, min(reach, last))) || flat(min(x, max(0, last-reach)), min(last, x+reach))
}

// draw notes that the changed pixels of img are on the screen.
func (s *screen) draw(img *image.RGBA) {
	for _, c := range s.changed {
		copy(row(s.drawn, c.y)[4*c.left:], row(img, c.y)[4*c.left:4*c.right])
	}
}

// erase makes an area transparent, and has the next comparison judge every pixel anew.
func (s *screen) erase(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(row(s.drawn, y)[4*area.Min.X : 4*area.Max.X])
	}
	copy(s.seen.Pix, s.drawn.Pix)
}

func pixelAt(row []byte, x int) uint32 { return binary.LittleEndian.Uint32(row[4*x : 4*x+4]) }
