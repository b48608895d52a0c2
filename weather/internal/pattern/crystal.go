package pattern

import (
	"image"
	"sync"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// CrystalCells is the number of patterns along each side of Crystals.
const CrystalCells = 4

const crystalSide = 64 // pixels

// Crystals is an atlas of white, six-armed flakes, cut out by its alpha.
var Crystals = sync.OnceValue(func() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, CrystalCells*crystalSide, CrystalCells*crystalSide))
	spread.Each(CrystalCells*CrystalCells, func(n int) {
		c := grow(dice(n * 7919))
		for y := range crystalSide {
			row := img.Pix[img.PixOffset(n%CrystalCells*crystalSide, n/CrystalCells*crystalSide+y):]
			for x := range crystalSide {
				const scale = 2.0 / crystalSide
				alpha := c.cover((float32(x)+0.5)*scale-1, (float32(y)+0.5)*scale-1, scale)
				copy(row[4*x:], []uint8{255, 255, 255, level(alpha)})
			}
		}
	})
	return img
})

// crystal is half of one arm, which lies along +x. The other eleven halves mirror it.
type crystal struct {
	needles []needle
	plate   float32 // the reach of the hexagon at its heart
	web     float32 // the opacity of the rime between its arms
}

// needle is a tapering stroke.
type needle struct{ x, y, dx, dy, length, width, tip float32 }

const cos30 = 0.8660254

// grow makes a crystal as they form: an arm, with branches at 60° that shorten towards its tip.
func grow(d dice) crystal {
	const reach = 0.88
	width := d.between(0.05, 0.085)
	c := crystal{plate: d.between(0.1, 0.38), web: d.between(0.1, 0.3)}
	c.needles = append(c.needles, needle{dx: 1, length: reach, width: width, tip: 0.6 * width})
	branches, fullness := 2+int(d.between(0, 3.5)), d.between(0.6, 1)
	for b := range branches {
		x := lane.Mix(0.24, 0.78, (float32(b)+d.between(0.1, 0.7))/float32(branches))
		length := min(0.85*x, 1.05*(reach-x)+0.04) * fullness * d.between(0.75, 1)
		thick := width * d.between(0.65, 0.95) * min(1, 3.5/float32(branches))
		c.needles = append(c.needles, needle{x: x, dx: 0.5, dy: cos30, length: length, width: thick, tip: 0.6 * thick})
		if length > 0.25 {
			c.needles = append(c.needles, needle{x: x + length/4, y: length / 2 * cos30, dx: 1, length: length / 3, width: 0.6 * thick, tip: 0.4 * thick})
		}
	}
	if d.roll() < 0.35 { // a plate at the tip
		c.needles = append(c.needles, needle{x: reach - 0.14, dx: 1, length: 0.1, width: 0.11, tip: 0.07})
	}
	return c
}

// cover returns the opacity of the pixel at (x, y), which run from −1 to 1.
func (c *crystal) cover(x, y, pixel float32) float32 {
	x, y = lane.Abs(x), lane.Abs(y)
	for _, mirror := range [...][2]float32{{-cos30, 0.5}, {-0.5, cos30}} {
		if past := x*mirror[0] + y*mirror[1]; past > 0 {
			x, y = x-2*past*mirror[0], y-2*past*mirror[1]
		}
	}
	inside := c.plate*cos30 - (x*cos30 + y/2)
	alpha := lane.Saturate(inside/pixel+0.5) * lane.Mix(1, 0.7, lane.Saturate(inside/0.08))
	alpha = max(alpha, c.web*lane.Smooth((0.8-lane.Sqrt(x*x+y*y)-y/2)/0.4))
	for _, n := range c.needles {
		along := lane.Clamp((x-n.x)*n.dx+(y-n.y)*n.dy, 0, n.length)
		u, v := x-n.x-along*n.dx, y-n.y-along*n.dy
		alpha = max(alpha, lane.Saturate((lane.Mix(n.width, n.tip, along/n.length)-lane.Sqrt(u*u+v*v))/pixel+0.5))
	}
	return alpha
}
