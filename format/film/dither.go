package film

import (
	"image"
	"math"
	"slices"
)

// dither diffuses each changed pixel's error to its neighbours with Sierra's lightest filter:
// a half to the right, and quarters below and below left.
func (q *quantiser) dither(indices *image.Gray, img *image.RGBA, changed []span) {
	// A colour beyond the palette's reach would pile up error, and then spill it as a streak.
	const mostError = 4 * 12
	q.finder.reset(q.palette)
	width := img.Rect.Dx() + 1
	q.errors = append(q.errors[:0], make([]rgb, 2*width)...)
	here, below := q.errors[:width], q.errors[width:] // in quarters, and one place to the right
	y := -2
	for _, s := range changed {
		if s.y != y {
			if here, below = below, here; s.y != y+1 {
				clear(here)
			}
			clear(below)
			y = s.y
		}
		pixels, out := row(img, y), indices.Pix[y*indices.Stride:]
		var left rgb
		previous, flat := uint32(0), -1
		for x := s.left; x < s.right; x++ {
			pixel := pixelAt(pixels, x)
			c := toRGB(pixel)
			if pixel != previous {
				previous, flat = pixel, slices.Index(q.palette[:q.flat], c)
			}
			if flat >= 0 {
				out[x], left = uint8(flat+1), rgb{}
				continue
			}
			owed := here[x+1]
			want := rgb{ // in quarters
				min(max(4*c.r+owed.r+left.r, 0), 4*255), min(max(4*c.g+owed.g+left.g, 0), 4*255), min(max(4*c.b+owed.b+left.b, 0), 4*255),
			}
			i := q.finder.nearest(uint32((want.r+2)>>2 | (want.g+2)>>2<<8 | (want.b+2)>>2<<16))
			out[x] = i + 1
			got := q.palette[i]
			wrong := rgb{
				min(max(want.r-4*got.r, -mostError), mostError), min(max(want.g-4*got.g, -mostError), mostError), min(max(want.b-4*got.b, -mostError), mostError),
			}
			quarter := rgb{wrong.r / 4, wrong.g / 4, wrong.b / 4}
			left = rgb{wrong.r - 2*quarter.r, wrong.g - 2*quarter.g, wrong.b - 2*quarter.b}
			below[x] = rgb{below[x].r + quarter.r, below[x].g + quarter.g, below[x].b + quarter.b}
			below[x+1] = quarter
		}
	}
}

// finder finds a colour's nearest palette entry. Each cell of a coarse grid lists, when it is
// first needed, the entries that can be nearest to a colour inside it (Heckbert 1982).
type finder struct {
	palette    []rgb
	recent     [1 << 16]uint32 // a hash table of colours, each with its index + 1 in the top byte
	cells      [1 << 15]uint32 // where a cell's list begins in candidates, × 256, + its length
	candidates []uint8
}

func (f *finder) reset(palette []rgb) {
	f.palette, f.candidates = palette, f.candidates[:0]
	clear(f.recent[:])
	clear(f.cells[:])
}

func (f *finder) nearest(colour uint32) uint8 {
	slot := &f.recent[colour*0x9E3779B1>>16]
	if *slot&0xFFFFFF != colour || *slot>>24 == 0 {
		*slot = colour | uint32(f.search(toRGB(colour))+1)<<24
	}
	return uint8(*slot>>24) - 1
}

func (f *finder) search(c rgb) uint8 {
	cell := &f.cells[c.r>>3<<10|c.g>>3<<5|c.b>>3]
	if *cell == 0 {
		*cell = f.list(rgb{c.r&^7 + 4, c.g&^7 + 4, c.b&^7 + 4})
	}
	best := int32(math.MaxInt32)
	for _, i := range f.candidates[*cell>>8:][:*cell&255] {
		best = min(best, c.distance(f.palette[i])<<8|int32(i))
	}
	return uint8(best)
}

func (f *finder) list(centre rgb) uint32 {
	var distances [paletteSize]int32
	nearest := int32(math.MaxInt32)
	for i, c := range f.palette {
		distances[i] = centre.distance(c)
		nearest = min(nearest, distances[i])
	}
	reach := math.Sqrt(float64(nearest)) + math.Sqrt((weightR+weightG+weightB)*8*8) // plus the cell's diagonal
	start, farthest := len(f.candidates), int32(reach*reach)+1
	for i, distance := range distances[:len(f.palette)] {
		if distance <= farthest {
			f.candidates = append(f.candidates, uint8(i))
		}
	}
	return uint32(start<<8 | (len(f.candidates) - start))
}
