package pattern

import (
	"image"
	"slices"
	"sync"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/spread"
)

// field returns a function's values over a square that runs from 0 to 1.
func field(side int, value func(x, y float32) float32) []float32 {
	values := make([]float32, side*side)
	spread.Each(side, func(y int) {
		for x := range side {
			values[y*side+x] = value(float32(x)/float32(side), float32(y)/float32(side))
		}
	})
	return values
}

// Grain is a normal map of packed crystals, which tiles.
var Grain = sync.OnceValue(func() *image.NRGBA {
	const side = 256
	height := field(side, func(x, y float32) float32 { return layers(x, y, 8, 11, 0.9, 0.5, 0.45, 0.55, 0.9) })
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range height {
		at := func(dx, dy int) float32 { return height[(i/side+dy)&(side-1)*side+(i+dx)&(side-1)] }
		n := lane.Vec{X: at(-1, 0) - at(1, 0), Y: at(0, 1) - at(0, -1), Z: 2}.Unit()
		copy(img.Pix[4*i:], []uint8{level(0.5 + n.X/2), level(0.5 + n.Y/2), level(0.5 + n.Z/2), 255})
	}
	return img
})

// Dusting is white, and tiles. Its alpha runs from a fifth to 1, and is highest where snow lies first.
var Dusting = sync.OnceValue(func() *image.NRGBA {
	const side = 256
	values := field(side, func(x, y float32) float32 { return layers(x, y, 16, 23, 0.12, 0.25, 0.6, 1.1) })
	ranks := make([]float32, 0, 1024)
	for i := 0; i < len(values); i += 67 {
		ranks = append(ranks, values[i])
	}
	slices.Sort(ranks)
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i, value := range values {
		rank, _ := slices.BinarySearch(ranks, value)
		x := float32(rank) / float32(len(ranks))
		copy(img.Pix[4*i:], []uint8{255, 255, 255, level(0.2 + 0.8*x*x*x)})
	}
	return img
})

// Paving is a picture of worn setts with moss between them, which tiles.
var Paving = sync.OnceValue(func() *image.NRGBA {
	const side, across = 512, 8
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	const rough = 128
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
			a, b := lane.Abs(u)-d.between(0.44, 0.47)+corner, lane.Abs(v)-d.between(0.44, 0.47)+corner
			inside := corner - lane.Sqrt(max(a, 0)*max(a, 0)+max(b, 0)*max(b, 0)) - min(max(a, b), 0) + 0.012*fine

			stone := lane.Vec{X: 0.47, Y: 0.46, Z: 0.46}.Mix(lane.Vec{X: 0.53, Y: 0.45, Z: 0.39}, d.roll())
			stone = stone.Scale(d.between(0.8, 1.12) * (1 + 0.09*fine + 0.03*wide) * lane.Mix(0.66, 1, lane.Smooth(inside/0.1+0.15)))
			joint := lane.Vec{X: 0.2, Y: 0.18, Z: 0.15}.Mix(lane.Vec{X: 0.23, Y: 0.27, Z: 0.14}, lane.Smooth(0.4+wide)).Scale(1 + 0.3*fine)
			c := joint.Mix(stone, lane.Saturate(inside*side/across/1.5+0.5))
			copy(img.Pix[img.PixOffset(px, py):], []uint8{level(c.X), level(c.Y), level(c.Z), 255})
		}
	})
	return img
})

// CloudSide is the side of Clouds.
const CloudSide = 128

// Clouds is the thickness of a cloud sheet that tiles, from about −1 to 1.
var Clouds = sync.OnceValue(func() []float32 {
	return field(CloudSide, func(x, y float32) float32 { return layers(x, y, 4, 67, 0.8, 0.45, 0.24, 0.12) })
})
