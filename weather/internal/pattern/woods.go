package pattern

import (
	"image"
	"sync"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// The size of Woods, in pixels.
const (
	WoodsWidth  = 1536
	WoodsHeight = 128
)

// Woods is white, with rows of firs in its alpha. The further rows are fainter, and all stand in mist.
// It tiles from side to side.
var Woods = sync.OnceValue(func() *image.NRGBA {
	alpha := make([]float32, WoodsWidth*WoodsHeight)
	d := dice(7)
	for n, row := range [...]struct{ opacity, height, clearing float32 }{{0.3, 44, -1}, {0.55, 66, -0.15}, {1, 112, 0.12}} {
		for x := float32(0); x < WoodsWidth; x += row.height * d.between(0.06, 0.3) {
			if stand := layers(x/WoodsWidth, 0.3, 8, 90+uint32(n), 1); stand > row.clearing {
				fir(alpha, x, row.height*d.between(0.6, 1)*lane.Clamp(0.75+stand/2, 0.5, 1), row.opacity*d.between(0.8, 1), &d)
			}
		}
	}
	img := image.NewNRGBA(image.Rect(0, 0, WoodsWidth, WoodsHeight))
	for i, a := range alpha {
		mist := lane.Smooth(float32(WoodsHeight-1-i/WoodsWidth) / 30)
		copy(img.Pix[4*i:], []uint8{255, 255, 255, level(a * mist)})
	}
	return img
})

// fir paints a tree that stands on the bottom row. Its boughs are tiers, which differ to left and right.
func fir(alpha []float32, middle, height, opacity float32, d *dice) {
	spread, tier, seed := d.between(0.17, 0.24), d.between(4, 5.5)+height/40, uint32(*d)
	for up := range int(height) {
		below := height - float32(up)
		for side, sign := range [...]float32{-1, 1} {
			place := below/tier + 0.4*float32(side)
			bough := 0.7 + 0.5*lane.Unit(lane.Hash(seed+2*uint32(place)+uint32(side)))
			reach := spread * below * bough * (0.55 + 0.45*(place-lane.Floor(place)))
			for out := 0; float32(out) < reach+1; out++ {
				at := &alpha[(WoodsHeight-1-up)*WoodsWidth+(int(middle)+int(sign)*out+WoodsWidth)%WoodsWidth]
				*at = max(*at, lane.Mix(*at, opacity, lane.Saturate((reach-float32(out))/1.5+0.5)))
			}
		}
	}
}
