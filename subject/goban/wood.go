package goban

import (
	"image"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/scene"
)

// timber is a kind of wood.
type timber struct {
	colour mgl32.Vec3 // linear, of the pale part of a ring
	figure float32    // how strongly its rings show
}

// log is solid wood. Its trunk runs along Z, so a board has straight grain on top, and rings on its ends.
type log struct {
	pith   mgl32.Vec2 // where the trunk's centre is
	ring   float32    // the mean width of a year
	figure float32
	seed   uint32
}

// grain returns the parts of the pattern that change slowly: the age of the wood at p in years, and its tone.
func (w *log) grain(p mgl32.Vec3) mgl32.Vec2 {
	x, y, z := (p[0]-w.pith[0])/w.ring, (p[1]-w.pith[1])/w.ring, p[2]/w.ring
	radius := math32.Sqrt(x*x + y*y)
	round := 200 * y / (math32.Abs(x) + math32.Abs(y) + 1) // grows with the angle round the pith
	// The trunk is not quite straight or round, and good and bad years come in runs.
	radius += 1.6*noise(radius/45, z/90, w.seed) + 0.3*noise(radius/9+round/14, z/28, w.seed+1) + 1.2*noise(round/16, radius/30, w.seed+2)
	years := radius + 4*noise(radius/17, 0, w.seed+3) + 0.6*noise(radius/2.7, 0, w.seed+4)
	tone := 0.06 + 0.035*noise(radius/22, z/160, w.seed+6) + 0.022*noise(radius/3.5, z/70, w.seed+7)
	return mgl32.Vec2{years + 100, tone}
}

// darkness adds the rings and the fibres to the grain, for the texel at x, y. End grain drinks more oil, and is darker.
func (w *log) darkness(years, tone float32, x, y uint32, endGrain bool) float32 {
	year := uint32(years)
	season := years - float32(year)
	late := season * season * season * (0.17 + 0.08*random(year, 0, w.seed)) // darkens through the summer
	if fade := 7 * (1 - season); fade < 1 {
		late *= fade
	}
	if endGrain {
		return tone + 1.9*late + 0.03*random(x, y, w.seed)
	}
	const fibreLength = 8 // texels
	return tone + late + 0.014*random(x, (y+x*x>>1+3*x)/fibreLength, w.seed)
}

// noise is smooth, from −1 to 1, with features one unit apart.
func noise(x, y float32, seed uint32) float32 {
	const shift = 1 << 12 // makes conversion round down
	i, j := int32(x+shift)-shift, int32(y+shift)-shift
	u, v := smooth(x-float32(i)), smooth(y-float32(j))
	row := func(j int32) float32 {
		a := random(uint32(i), uint32(j), seed)
		return a + (random(uint32(i+1), uint32(j), seed)-a)*u
	}
	near := row(j)
	return near + (row(j+1)-near)*v
}

// random hashes three numbers to one from −1 to 1.
func random(a, b, seed uint32) float32 {
	h := a*0x9E3779B1 + b*0x85EBCA77 + seed*0xC2B2AE3D
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>12) * 0x297A2D39
	return float32(int32(h^h>>15)) / (1 << 31)
}

func smooth(t float32) float32 { return t * t * (3 - 2*t) }

// bake paints a texture with the wood at the place that each (u, v) stands for. The texture is to be
// multiplied by the timber's colour. Grain is worked out only at the corners of small blocks.
func (w *log) bake(name string, width, height int, at func(u, v float32) (p mgl32.Vec3, endGrain bool)) *scene.Texture {
	const block, shades = 4, 512
	var palette [shades][4]uint8
	for i := range palette {
		channel := func(strength float32) uint8 { return uint8(255/(1+strength*w.figure*float32(i)/shades) + 0.5) }
		palette[i] = [4]uint8{channel(0.55), channel(1.0), channel(1.45), 255}
	}
	place := func(x, y int) (mgl32.Vec3, bool) { return at(float32(x)/float32(width), float32(y)/float32(height)) }
	columns := width/block + 1
	corners := make([]mgl32.Vec2, columns*(height/block+1))
	spread.Each(height/block+1, func(row int) {
		for column := range columns {
			p, _ := place(column*block, row*block)
			corners[row*columns+column] = w.grain(p)
		}
	})
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	spread.Each(height, func(y int) {
		above, below, down := corners[y/block*columns:], corners[(y/block+1)*columns:], float32(y%block)/block
		edge := func(i, k int) float32 { return above[i][k] + (below[i][k]-above[i][k])*down }
		_, endGrain := place(width/2, y)
		row := img.Pix[y*img.Stride:]
		for i := range columns - 1 {
			years, tone := edge(i, 0), edge(i, 1)
			older, darker := (edge(i+1, 0)-years)/block, (edge(i+1, 1)-tone)/block
			for x := i * block; x < (i+1)*block; x++ {
				shade := int(shades * w.darkness(years, tone, uint32(x), uint32(y), endGrain))
				*(*[4]uint8)(row[4*x:]) = palette[min(max(shade, 0), shades-1)]
				years, tone = years+older, tone+darker
			}
		}
	})
	return &scene.Texture{Name: name, Image: img, WrapU: scene.Clamp, WrapV: scene.Clamp}
}
