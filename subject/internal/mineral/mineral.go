// Package mineral makes the materials of Go stones, for meshes from shape.Stone with polar mapping.
package mineral

import (
	"math"
	"math/rand/v2"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
)

// Kind is what a stone is made of.
type Kind uint8

// The kinds of stone.
const (
	BlackYunzi Kind = iota // matt black, and deep green when lit from behind
	WhiteYunzi             // warm and faintly translucent
	Slate                  // black, with a fine grain
	Shell                  // white clamshell, with growth lines
	BlackGlass
	WhiteGlass
)

// usualDiameter is the size of stone, in metres, for which the absorptions are given.
const usualDiameter = 0.022

// Material returns a new material for a stone of that diameter in metres. Absorption is scaled
// to the diameter, so that a stone of any size looks like a real one.
func (k Kind) Material(diameter float32) *scene.Material {
	type rgb = mgl32.Vec3
	var m scene.Material
	switch k {
	case BlackYunzi:
		m = scene.Material{Name: "black Yunzi", Colour: rgb{0.005, 0.006, 0.006}, Roughness: 0.36,
			Translucency: 0.6, Absorption: rgb{1850, 750, 1250}}
	case WhiteYunzi:
		m = scene.Material{Name: "white Yunzi", Colour: rgb{0.89, 0.86, 0.78}, Roughness: 0.3,
			Translucency: 0.4, Absorption: rgb{170, 230, 420}}
	case Slate:
		m = scene.Material{Name: "slate", Colour: rgb{0.020, 0.021, 0.024}, Roughness: 0.46, ColourMap: scene.Map{Texture: slate()}}
	case Shell:
		m = scene.Material{Name: "clamshell", Colour: rgb{0.92, 0.91, 0.88}, Roughness: 0.24, ColourMap: scene.Map{Texture: shell()}}
	case BlackGlass:
		m = scene.Material{Name: "black glass", Colour: rgb{0.004, 0.004, 0.0045}, Roughness: 0.1}
	case WhiteGlass:
		m = scene.Material{Name: "white glass", Colour: rgb{0.82, 0.86, 0.86}, Roughness: 0.1,
			Translucency: 0.3, Absorption: rgb{110, 80, 80}}
	}
	m.Absorption = m.Absorption.Mul(usualDiameter / diameter)
	return &m
}

// Matt gives a material of this kind the fine pitting that shows from close up. Polished kinds have none.
func (k Kind) Matt(m *scene.Material) {
	if depth := [...]float32{BlackYunzi: 0.035, WhiteYunzi: 0.03, Slate: 0.05, WhiteGlass: 0}[k]; depth > 0 {
		m.NormalMap, m.NormalScale = scene.Map{Texture: pits(), Transform: scene.UVTransform{11, 0, 0, 0, 11, 0}}, depth
	}
}

// Dyed returns the material in another linear colour, which light that passes through takes on too.
func (k Kind) Dyed(diameter float32, colour mgl32.Vec3) *scene.Material {
	m := k.Material(diameter)
	m.Colour = colour
	if k == WhiteGlass { // stained glass is clearer than milk glass, so it scatters less back
		m.Colour, m.Translucency = colour.Mul(0.35), 1
	}
	for i, c := range colour {
		// Light leaves with the stone's colour after a sixth of its diameter.
		m.Absorption[i] = float32(0.1-math.Log(float64(max(c, 1e-3)))) * 6 / diameter
	}
	return m
}

// Instance returns one stone's own tint and part of the pattern, fixed by the seed and its index.
// The caller sets Transform.
func (k Kind) Instance(seed, index uint64) scene.Instance {
	var source rand.PCG
	source.Seed(seed, index)
	random := func() float32 { return float32(source.Uint64()>>40) / (1 << 24) } // a rand.Rand would be allocated
	shade := 1 - 0.05*random()
	own := scene.Instance{Colour: mgl32.Vec4{shade, shade, shade * (1 - 0.04*random()), 1}}
	if k == Shell || k == Slate {
		sin, cos := math32.Sincos(2 * math.Pi * random())
		scale := 1.3 + 0.8*random()
		own.UV = scene.UVTransform{scale * cos, -scale * sin, random(), scale * sin, scale * cos, random()}
	}
	return own
}

// White reports whether this is a material for the white player's stones.
func (k Kind) White() bool { return k == WhiteYunzi || k == Shell || k == WhiteGlass }
