package pattern

import (
	"image"
	"sync"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/spread"
)

const pavingSide, settsAcross = 512, 8

// Paving is a picture of worn setts with moss between them, which tiles.
func Paving() *image.NRGBA {
	picture, _ := paving()
	return picture
}

// Relief is the normal map of Paving.
var Relief = sync.OnceValue(func() *image.NRGBA {
	_, height := paving()
	return normalMap(pavingSide, height)
})

var paving = sync.OnceValues(func() (*image.NRGBA, []float32) {
	const side, across, rough = pavingSide, settsAcross, 128
	img, height := image.NewNRGBA(image.Rect(0, 0, side, side)), make([]float32, side*side)
	grit := field(rough, func(x, y float32) float32 { return layers(x, y, 8, 41, 0.5, 0.5, 0.5, 0.6) })
	spread.Each(side, func(py int) {
		for px := range side {
			fine := grit[py%rough*rough+px%rough]
			wide := grit[py/4%rough*rough+px/4%rough]
			x, y := float32(px)*across/side, float32(py)*across/side
			row := lane.Floor(y)
			x += 0.5*row + 0.25*lane.Unit(lane.Hash(uint32(row)+5))
			d := dice(lane.Hash(uint32(x)%across + across*uint32(row)))
			u, v := x-lane.Floor(x)-0.5, y-row-0.5
			tilt := d.between(-0.05, 0.05)
			u, v = u+tilt*v, v-tilt*u

			// The distance inside a rounded square.
			const corner = 0.14
			a, b := lane.Abs(u)-d.between(0.45, 0.48)+corner, lane.Abs(v)-d.between(0.45, 0.48)+corner
			inside := corner - lane.Sqrt(max(a, 0)*max(a, 0)+max(b, 0)*max(b, 0)) - min(max(a, b), 0) + 0.012*fine

			stone := lane.Vec{X: 0.53, Y: 0.52, Z: 0.51}.Mix(lane.Vec{X: 0.6, Y: 0.52, Z: 0.44}, d.roll())
			stone = stone.Scale(d.between(0.8, 1.12) * (1 + 0.12*fine + 0.04*wide) * lane.Mix(0.75, 1, lane.Smooth(inside/0.06+0.15)))
			joint := lane.Vec{X: 0.22, Y: 0.2, Z: 0.17}.Mix(lane.Vec{X: 0.24, Y: 0.27, Z: 0.16}, lane.Smooth(0.4+wide)).Scale(1 + 0.3*fine)
			c := joint.Mix(stone, lane.Saturate(inside*side/across+0.5))
			copy(img.Pix[img.PixOffset(px, py):], []uint8{level(c.X), level(c.Y), level(c.Z), 255})

			rise := lane.Smooth(inside/0.16 + 0.2)
			height[py*side+px] = rise*(2.5+u*d.between(-5, 5)+v*d.between(-5, 5)-4*(u*u+v*v)) + 0.14*fine
		}
	})
	return img, height
})
