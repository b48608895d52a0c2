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

// shade returns the wood at p as sRGB, to be multiplied by the timber's colour. End grain drinks more oil, and is darker.
func (w *log) shade(p mgl32.Vec3, endGrain bool) (r, g, b uint8) {
	x, y, z := (p[0]-w.pith[0])/w.ring, (p[1]-w.pith[1])/w.ring, p[2]/w.ring
	radius := math32.Sqrt(x*x + y*y)
	round := 200 * y / (math32.Abs(x) + math32.Abs(y) + 1) // grows with the angle round the pith
	// The trunk is not quite straight or round, and good and bad years come in runs.
	radius += 2.2*noise(radius/45, z/90, w.seed) + 0.5*noise(radius/9+round/14, z/28, w.seed+1) + 1.2*noise(round/16, radius/30, w.seed+2)
	years := radius + 4.5*noise(radius/17, 0, w.seed+3) + 0.8*noise(radius/2.7, 0, w.seed+4)
	year := math32.Floor(years)
	season := years - year
	late := season * season * season * min(1, (1-season)*7) // darkens through the summer, and stops
	dark := late * (0.17 + 0.09*noise(year, z/40, w.seed+5))
	dark += 0.035*noise(radius/22, z/160, w.seed+6) + 0.022*noise(radius/3.5, z/70, w.seed+7) + 0.05
	if endGrain {
		dark = 1.45*dark + 0.035 + 0.025*noise(round*2.5, radius/5, w.seed+8) + 0.02*noise(x*3, y*3, w.seed+9) // rays and pores
	} else {
		dark += 0.02 * noise(radius*3.1+round, z/3.5, w.seed+8) // fibres
	}
	dark = max(0, dark*w.figure)
	channel := func(strength float32) uint8 { return uint8(255/(1+strength*dark) + 0.5) }
	return channel(0.62), channel(1.0), channel(1.5)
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

// bake paints a texture with the wood at the place that each (u, v) stands for.
func (w *log) bake(name string, width, height int, at func(u, v float32) (p mgl32.Vec3, endGrain bool)) *scene.Texture {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	spread.Each(height, func(y int) {
		row := img.Pix[y*img.Stride:]
		for x := range width {
			r, g, b := w.shade(at((float32(x)+0.5)/float32(width), (float32(y)+0.5)/float32(height)))
			row[4*x], row[4*x+1], row[4*x+2], row[4*x+3] = r, g, b, 255
		}
	})
	return &scene.Texture{Name: name, Image: img, WrapU: scene.Clamp, WrapV: scene.Clamp}
}
