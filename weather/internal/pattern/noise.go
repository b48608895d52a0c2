// Package pattern makes the weather's pictures: flakes, ground, the grain of snow, and clouds.
package pattern

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// Noise is smooth and random, from about −1 to 1, with a mean of 0 and features 1 apart.
func Noise(x, y float32, seed uint32) float32 { return tiled(x, y, ^uint32(0), seed) }

// tiled is gradient noise that repeats after mask+1, a power of two.
func tiled(x, y float32, mask, seed uint32) float32 {
	left, top := lane.Floor(x), lane.Floor(y)
	x, y = x-left, y-top
	i, j := uint32(int32(left)), uint32(int32(top))
	corner := func(di, dj uint32) float32 {
		h := lane.Hash((i+di)&mask*0x9e3779b1 + (j+dj)&mask*0x85ebca77 + seed*0xc2b2ae3d)
		return (float32(int16(h))*(x-float32(di)) + float32(int16(h>>16))*(y-float32(dj))) * (2.2 / 32768)
	}
	u, v := x*x*x*(10+x*(6*x-15)), y*y*y*(10+y*(6*y-15))
	return lane.Mix(lane.Mix(corner(0, 0), corner(1, 0), u), lane.Mix(corner(0, 1), corner(1, 1), u), v)
}

// layers adds noises that repeat over 0 to 1. The first has the given number of features
// across, a power of two, and each has twice as many as the last.
func layers(x, y float32, across, seed uint32, weights ...float32) (sum float32) {
	for _, weight := range weights {
		shift := 0.37 * float32(seed%7)
		sum += weight * tiled(x*float32(across)+shift, y*float32(across)+shift, across-1, seed)
		across, seed = 2*across, seed+1
	}
	return sum
}

// dice gives numbers from 0 up to 1.
type dice uint32

func (d *dice) roll() float32 {
	*d += 0x9e3779b9
	return lane.Unit(lane.Hash(uint32(*d)))
}

func (d *dice) between(low, high float32) float32 { return lane.Mix(low, high, d.roll()) }

func level(x float32) uint8 { return uint8(lane.Saturate(x)*255 + 0.5) }
