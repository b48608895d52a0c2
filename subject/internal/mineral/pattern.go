package mineral

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
)

// The patterns repeat, and are baked once, when they are first asked for.
var (
	shell = sync.OnceValue(bakeShell)
	slate = sync.OnceValue(bakeSlate)
	pits  = sync.OnceValue(bakePits)
)

// bakeShell draws growth lines: one row of bands across them, which bends gently along them.
func bakeShell() *scene.Texture {
	const along, across, lines = 128, 1024, 46
	random := rand.New(rand.NewPCG(1, 1))
	var bands [4 * across]float32
	for line := range lines {
		// The lines crowd and spread, as a clam grows slowly and quickly.
		at := (float64(line) + 0.5*random.Float64()) / lines
		centre := (at + 0.045*math.Sin(2*math.Pi*at) + 0.008*math.Sin(10*math.Pi*at)) * float64(len(bands))
		strength, width := 0.35+0.65*random.Float64(), 6+9*random.Float64()
		for i := int(centre - 3*width); i < int(centre+8*width); i++ {
			d := (float64(i) - centre) / width
			if d > 0 {
				d /= 2.2 // sharp on one side, and fading on the other
			}
			bands[(i+len(bands))%len(bands)] += float32(strength * math.Exp(-d*d))
		}
	}
	img := image.NewRGBA(image.Rect(0, 0, along, across))
	for x := range along {
		angle := 2 * math.Pi * float64(x) / along
		bend := int(float64(len(bands)) * (1 + 0.028*math.Sin(angle) + 0.002*math.Sin(3*angle+1)))
		for y := range across {
			line := min(bands[(4*y+bend)%len(bands)], 1.2)
			copy(img.Pix[img.PixOffset(x, y):], []uint8{uint8(255 - 13*line), uint8(255 - 17*line), uint8(255 - 25*line), 255})
		}
	}
	return &scene.Texture{Name: "clamshell", Image: img}
}

// bakeSlate draws clouds and flecks, drawn out along the rock's cleavage.
func bakeSlate() *scene.Texture {
	const side = 512
	random := rand.New(rand.NewPCG(2, 2))
	value := make([]float32, side*side)
	for _, octave := range []struct {
		columns, rows int
		strength      float32
	}{{4, 16, 22}, {16, 64, 20}, {128, 256, 34}} {
		addNoise(value, side, octave.columns, octave.rows, octave.strength, random)
	}
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i, v := range value {
		grey := uint8(178 + v)
		copy(img.Pix[4*i:], []uint8{grey, grey, grey, 255})
	}
	return &scene.Texture{Name: "slate", Image: img}
}

// bakePits draws the slopes of a ground surface, as a normal map.
func bakePits() *scene.Texture {
	const side = 256
	random := rand.New(rand.NewPCG(3, 3))
	height := make([]float32, side*side)
	for _, cells := range []int{53, 97, 151} {
		addNoise(height, side, cells, cells, 40/float32(cells), random)
	}
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i, h := range height {
		x, y := i%side, i/side
		n := mgl32.Vec3{h - height[y*side+(x+1)%side], height[(y+1)%side*side+x] - h, 0.4}.Normalize()
		copy(img.Pix[4*i:], []uint8{uint8(128 + 127*n[0]), uint8(128 + 127*n[1]), uint8(128 + 127*n[2]), 255})
	}
	return &scene.Texture{Name: "pits", Image: img}
}

// addNoise adds value noise from 0 to strength, on a lattice that repeats with the square.
func addNoise(value []float32, side, columns, rows int, strength float32, random *rand.Rand) {
	cell := func(i, cells int) (int, float32) {
		t := float32(i*cells%side) / float32(side)
		return i * cells / side, t * t * (3 - 2*t)
	}
	lattice, stretched := make([]float32, columns), make([]float32, rows*side)
	for row := range rows {
		for i := range lattice {
			lattice[i] = strength * random.Float32()
		}
		for x := range side {
			i, t := cell(x, columns)
			stretched[row*side+x] = lattice[i] + (lattice[(i+1)%columns]-lattice[i])*t
		}
	}
	for y := range side {
		row, t := cell(y, rows)
		above, below := stretched[row*side:][:side], stretched[(row+1)%rows*side:][:side]
		for x, a := range above {
			value[y*side+x] += a + (below[x]-a)*t
		}
	}
}
