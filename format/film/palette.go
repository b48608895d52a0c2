package film

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
)

const (
	paletteSize = 255 // and clearIndex
	maxFlat     = 16
	maxBins     = 1 << 13

	// A small change takes a small palette, which is shorter and compresses better.
	fewestColours, pixelsPerColour = 63, 32
)

// rgb is an sRGB colour, 0 to 255, or a difference between two.
type rgb struct{ r, g, b int32 }

func toRGB(pixel uint32) rgb {
	return rgb{int32(pixel & 255), int32(pixel >> 8 & 255), int32(pixel >> 16 & 255)}
}

// The eye's weights for squared differences in each channel, roughly.
const weightR, weightG, weightB = 3, 4, 2

func (c rgb) distance(d rgb) int32 {
	r, g, b := c.r-d.r, c.g-d.g, c.b-d.b
	return weightR*r*r + weightG*g*g + weightB*b*b
}

// bin is the pixels of one colour, or of a few that are alike.
type bin struct {
	key, count uint32
	sum        [3]uint64
}

// shade is a bin's mean colour, and how much it matters.
type shade struct {
	colour [3]float32
	weight float32
}

// quantiser makes a palette for some pixels, and dithers them. It keeps its buffers between frames.
type quantiser struct {
	palette []rgb
	flat    int // the first so many entries are the colours of flat areas, which are never dithered

	slots  [4 * maxBins]uint16 // a hash table of indices into bins, plus 1
	bins   []bin
	runs   map[uint32]int // pixels of each colour that lie in long runs
	shades []shade

	finder finder
	errors []rgb
}

// quantise sets q.palette, and the indices of img's changed pixels.
func (q *quantiser) quantise(indices *image.Gray, img *image.RGBA, changed []span) {
	dropped := 0
	for !q.count(img, changed, dropped) {
		dropped++
	}
	q.palette, q.shades = q.palette[:0], q.shades[:0]
	total := 0
	for _, b := range q.bins {
		n := float32(b.count)
		// The root lets a small mark of a rare colour compete with a large area.
		q.shades = append(q.shades, shade{
			[3]float32{float32(b.sum[0]) / n, float32(b.sum[1]) / n, float32(b.sum[2]) / n}, float32(math.Sqrt(float64(n))),
		})
		total += int(b.count)
	}
	size := paletteSize
	if len(q.bins) > paletteSize || dropped > 0 { // it cannot be exact
		for size > fewestColours && total < size*pixelsPerColour {
			size /= 2
		}
		commonest := slices.SortedFunc(maps.Keys(q.runs), func(a, b uint32) int { return cmp.Or(q.runs[b]-q.runs[a], cmp.Compare(a, b)) })
		for _, pixel := range commonest[:min(maxFlat, len(commonest))] {
			if q.runs[pixel] > total/200 {
				q.palette = append(q.palette, toRGB(pixel))
			}
		}
	}
	q.flat = len(q.palette)
	for _, c := range divide(q.shades, size-q.flat) {
		q.palette = append(q.palette, rgb{int32(c.mean[0] + 0.5), int32(c.mean[1] + 0.5), int32(c.mean[2] + 0.5)})
	}
	q.dither(indices, img, changed)
}

// count sorts the pixels into bins, ignoring the lowest bits. It gives up if they need too many.
func (q *quantiser) count(img *image.RGBA, changed []span, dropped int) bool {
	const longRun = 8
	clear(q.slots[:])
	q.bins, q.runs = q.bins[:0], map[uint32]int{}
	mask := uint32(0xFF<<dropped&0xFF) * 0x010101
	for _, s := range changed {
		pixels := row(img, s.y)
		for x := s.left; x < s.right; {
			pixel, run := pixelAt(pixels, x), 1
			for x++; x < s.right && pixelAt(pixels, x) == pixel; x++ {
				run++
			}
			if run >= longRun {
				q.runs[pixel] += run
			}
			key := pixel & mask
			slot := key * 0x9E3779B1 >> 17
			for q.slots[slot] != 0 && q.bins[q.slots[slot]-1].key != key {
				slot = (slot + 1) % uint32(len(q.slots))
			}
			if q.slots[slot] == 0 {
				if len(q.bins) == maxBins {
					return false
				}
				q.bins = append(q.bins, bin{key: key})
				q.slots[slot] = uint16(len(q.bins))
			}
			b, c, n := &q.bins[q.slots[slot]-1], toRGB(pixel), uint64(run)
			b.count += uint32(run)
			b.sum[0] += n * uint64(c.r)
			b.sum[1] += n * uint64(c.g)
			b.sum[2] += n * uint64(c.b)
		}
	}
	return true
}

// cluster is the shades that share a palette entry.
type cluster struct {
	shades []shade
	mean   [3]float32
	widest int     // the channel in which they differ most
	spread float64 // their weighted squared error in it
}

func newCluster(shades []shade) cluster {
	var weight float64
	var sum, squares [3]float64
	for _, s := range shades {
		weight += float64(s.weight)
		for k, x := range s.colour {
			sum[k] += float64(s.weight) * float64(x)
			squares[k] += float64(s.weight) * float64(x) * float64(x)
		}
	}
	c := cluster{shades: shades}
	for k, importance := range [...]float64{weightR, weightG, weightB} {
		c.mean[k] = float32(sum[k] / weight)
		if spread := importance * (squares[k] - sum[k]*sum[k]/weight); len(shades) > 1 && spread > c.spread {
			c.widest, c.spread = k, spread
		}
	}
	return c
}

// divide makes up to n clusters, each time cutting the one with the most error at its mean.
func divide(shades []shade, n int) []cluster {
	if len(shades) == 0 {
		return nil
	}
	clusters := append(make([]cluster, 0, n), newCluster(shades))
	for len(clusters) < n {
		worst := &clusters[0]
		for i := range clusters {
			if clusters[i].spread > worst.spread {
				worst = &clusters[i]
			}
		}
		if worst.spread == 0 {
			break
		}
		all, cut := worst.shades, 0
		for i, s := range all {
			if s.colour[worst.widest] < worst.mean[worst.widest] {
				all[i], all[cut] = all[cut], s
				cut++
			}
		}
		if cut == 0 || cut == len(all) { // its spread was only rounding
			worst.spread = 0
			continue
		}
		*worst = newCluster(all[:cut])
		clusters = append(clusters, newCluster(all[cut:]))
	}
	return clusters
}
