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

// normalMap returns the slopes of a square of heights that tiles, in pixels. The side is a power of two.
func normalMap(side int, height []float32) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range height {
		at := func(dx, dy int) float32 { return height[(i/side+dy)&(side-1)*side+(i+dx)&(side-1)] }
		n := lane.Vec{X: at(-1, 0) - at(1, 0), Y: at(0, 1) - at(0, -1), Z: 2}.Unit()
		copy(img.Pix[4*i:], []uint8{level(0.5 + n.X/2), level(0.5 + n.Y/2), level(0.5 + n.Z/2), 255})
	}
	return img
}

// Grain is a normal map of packed crystals, which tiles.
var Grain = sync.OnceValue(func() *image.NRGBA {
	const side = 256
	return normalMap(side, field(side, func(x, y float32) float32 { return layers(x, y, 8, 11, 0.9, 0.5, 0.45, 0.55, 0.9) }))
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

// CloudSide is the side of Clouds.
const CloudSide = 128

// Clouds is the thickness of a cloud sheet that tiles, from about −1 to 1.
var Clouds = sync.OnceValue(func() []float32 {
	return field(CloudSide, func(x, y float32) float32 { return layers(x, y, 4, 67, 0.8, 0.45, 0.24, 0.12) })
})
