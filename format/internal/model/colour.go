package model

import (
	"image/color"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/lucasb-eyer/go-colorful"
)

// Clamp returns x within 0 to 1, with 0 for NaN.
func Clamp(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// linearSteps has a whole number of steps for each 8-bit value, so that those are exact.
const linearSteps = 255 * 8

var linearTable = sync.OnceValue(func() (table *[linearSteps + 2]float32) {
	table = new([linearSteps + 2]float32)
	for i := range table {
		linear, _, _ := colorful.Color{R: float64(i) / linearSteps}.LinearRgb()
		table[i] = float32(linear)
	}
	return table
})

// Linearise turns sRGB colours, in which full stands for white, into linear ones. Alpha is kept.
func Linearise(colours []mgl32.Vec4, full float32) {
	table := linearTable()
	for i := range colours {
		for k, x := range colours[i][:3] {
			x = Clamp(x/full) * linearSteps
			step := int(x)
			colours[i][k] = table[step] + (x-float32(step))*(table[step+1]-table[step])
		}
	}
}

// FullScale returns the value of white among colours written as decimals: 1, or 255 if some are well above 1.
func FullScale(colours []mgl32.Vec4) float32 {
	for _, c := range colours {
		if max(c[0], c[1], c[2]) >= 2 {
			return 255
		}
	}
	return 1
}

// SRGB encodes a linear colour.
func SRGB(c mgl32.Vec4) colorful.Color {
	return colorful.LinearRgb(float64(Clamp(c[0])), float64(Clamp(c[1])), float64(Clamp(c[2])))
}

// Straight returns a picture's colour from 0 to 1, not multiplied by its alpha.
func Straight(c color.Color) mgl32.Vec4 {
	if n, ok := c.(color.NRGBA); ok { // converting would lose the colour under clear pixels
		return mgl32.Vec4{float32(n.R) / 255, float32(n.G) / 255, float32(n.B) / 255, float32(n.A) / 255}
	}
	n, _ := color.NRGBA64Model.Convert(c).(color.NRGBA64)
	return mgl32.Vec4{float32(n.R) / 0xffff, float32(n.G) / 0xffff, float32(n.B) / 0xffff, float32(n.A) / 0xffff}
}

// Times multiplies two colours.
func Times(a, b mgl32.Vec4) mgl32.Vec4 {
	return mgl32.Vec4{a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}
}

// Byte returns x, from 0 to 1, in eight bits.
func Byte(x float32) uint8 { return uint8(Clamp(x)*255 + 0.5) }
