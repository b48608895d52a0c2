package environment

import (
	"image"
	"image/draw"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// panorama reads an equirectangular sRGB picture. Its middle lies towards −Z, behind a subject
// that is seen from the front, and its right half towards +X.
func panorama(picture image.Image) source {
	size := picture.Bounds().Size()
	width, height := min(size.X, 2*Side), min(size.Y, Side) // about the detail that level 0 holds
	pixels := shrink(picture, width, height)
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

// shrink averages a picture in linear light, down to width × height.
func shrink(picture image.Image, width, height int) []lane.Vec {
	var linear [256]float32
	for i := range linear {
		r, _, _ := colorful.Color{R: float64(i) / 255}.LinearRgb()
		linear[i] = float32(r)
	}
	bounds := picture.Bounds()
	columns := make([]int, bounds.Dx())
	for x := range columns {
		columns[x] = x * width / len(columns)
	}
	sums, counts := make([]lane.Vec, width*height), make([]float32, width*height)
	line := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := range bounds.Dy() {
		draw.Draw(line, line.Rect, picture, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		row := y * height / bounds.Dy() * width
		for x, column := range columns {
			p := line.Pix[4*x:][:3]
			sums[row+column] = sums[row+column].Add(lane.Vec{X: linear[p[0]], Y: linear[p[1]], Z: linear[p[2]]})
			counts[row+column]++
		}
	}
	for i := range sums {
		sums[i] = sums[i].Scale(1 / counts[i])
	}
	return sums
}
