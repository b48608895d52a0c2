package environment

import (
	"image"
	"image/draw"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/picture"
)

// panorama reads an equirectangular picture. Its middle lies towards −Z, behind a subject
// that is seen from the front, and its right half towards +X.
func panorama(img image.Image) source {
	size := img.Bounds().Size()
	width, height := min(size.X, 2*Side), min(size.Y, Side) // about the detail that level 0 holds
	pixels := shrink(img, width, height)
	return func(d lane.Vec) lane.Vec {
		x := float32(0.5+math.Atan2(float64(d.X), float64(-d.Z))/(2*math.Pi))*float32(width) - 0.5
		y := float32(math.Acos(float64(lane.Clamp(d.Y, -1, 1)))/math.Pi)*float32(height) - 0.5
		y = lane.Clamp(y, 0, float32(height-1))
		left, top := int(lane.Floor(x)), int(y)
		along := func(row int) lane.Vec {
			line := pixels[row*width:][:width]
			return line[(left+width)%width].Mix(line[(left+1)%width], x-float32(left))
		}
		return along(top).Mix(along(min(top+1, height-1)), y-float32(top))
	}
}

// brightest is the most radiance that is kept, where white is 1. That leaves lamps, and dims a sun, for which
// the key light stands: it would cast no shadow, and three bands of harmonics would go negative behind it.
const brightest = 100

// shrink averages a picture in linear light, down to width × height.
func shrink(img image.Image, width, height int) []lane.Vec {
	bounds := img.Bounds()
	columns := make([]int, bounds.Dx())
	for x := range columns {
		columns[x] = x * width / len(columns)
	}
	sums, counts := make([]lane.Vec, width*height), make([]float32, width*height)
	read, line := rowsOf(img), make([]lane.Vec, bounds.Dx())
	for y := range bounds.Dy() {
		read(line, y)
		row := y * height / bounds.Dy() * width
		for x, column := range columns {
			sums[row+column] = sums[row+column].Add(line[x])
			counts[row+column]++
		}
	}
	for i := range sums {
		sums[i] = sums[i].Scale(1 / max(counts[i], max(sums[i].X, sums[i].Y, sums[i].Z)/brightest))
	}
	return sums
}

// rowsOf returns a function that reads a row of linear light. Any picture but a Radiance one is sRGB.
func rowsOf(img image.Image) func(dst []lane.Vec, y int) {
	if bright, ok := img.(*picture.Radiance); ok {
		return func(dst []lane.Vec, y int) {
			for x := range dst {
				dst[x].X, dst[x].Y, dst[x].Z = bright.Light(x, y)
			}
		}
	}
	var linear [256]float32
	for i := range linear {
		r, _, _ := colorful.Color{R: float64(i) / 255}.LinearRgb()
		linear[i] = float32(r)
	}
	line := image.NewRGBA(image.Rect(0, 0, img.Bounds().Dx(), 1))
	return func(dst []lane.Vec, y int) {
		draw.Draw(line, line.Rect, img, img.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		for x := range dst {
			p := line.Pix[4*x:][:3]
			dst[x] = lane.Vec{X: linear[p[0]], Y: linear[p[1]], Z: linear[p[2]]}
		}
	}
}
