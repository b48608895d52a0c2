// Package mineral makes the materials of Go stones, for meshes from shape.Stone with polar mapping.
package mineral

import (
	"math"
	"math/rand/v2"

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
		m = scene.Material{Name: "black Yunzi", Colour: rgb{0.008, 0.010, 0.009}, Roughness: 0.42,
			Translucency: 0.6, Absorption: rgb{1500, 520, 1150}}
	case WhiteYunzi:
		m = scene.Material{Name: "white Yunzi", Colour: rgb{0.86, 0.82, 0.70}, Roughness: 0.4,
			Translucency: 0.2, Absorption: rgb{90, 130, 290}}
	case Slate:
		m = scene.Material{Name: "slate", Colour: rgb{0.030, 0.032, 0.036}, Roughness: 0.52, ColourMap: scene.Map{Texture: slate()}}
	case Shell:
		m = scene.Material{Name: "clamshell", Colour: rgb{0.9, 0.89, 0.86}, Roughness: 0.24, ColourMap: scene.Map{Texture: shell()}}
	case BlackGlass:
		m = scene.Material{Name: "black glass", Colour: rgb{0.004, 0.004, 0.006}, Roughness: 0.08}
	case WhiteGlass:
		m = scene.Material{Name: "white glass", Colour: rgb{0.80, 0.85, 0.86}, Roughness: 0.08,
			Translucency: 0.3, Absorption: rgb{110, 80, 80}}
	}
	m.Absorption = m.Absorption.Mul(usualDiameter / diameter)
	return &m
}

// Dyed returns the material in another linear colour, which light that passes through takes on too.
func (k Kind) Dyed(diameter float32, colour mgl32.Vec3) *scene.Material {
	m := k.Material(diameter)
	m.Colour = colour
	for i, c := range colour {
		// Light leaves with the stone's colour after a third of its diameter.
		m.Absorption[i] = float32(1-math.Log(float64(max(c, 1e-3)))) * 2 / diameter
	}
	return m
}

// Instance returns one stone's own tint and part of the pattern, fixed by the seed and its index.
// The caller sets Transform.
func (k Kind) Instance(seed, index uint64) scene.Instance {
	random := rand.New(rand.NewPCG(seed, index))
	shade := 1 - 0.05*random.Float32()
	own := scene.Instance{Colour: mgl32.Vec4{shade, shade, shade * (1 - 0.04*random.Float32()), 1}}
	if k == Shell || k == Slate {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		scale := 0.8 + 0.5*random.Float64()
		s, c := float32(sin*scale), float32(cos*scale)
		own.UV = scene.UVTransform{c, -s, random.Float32(), s, c, random.Float32()}
	}
	return own
}

// White reports whether this is a material for the white player's stones.
func (k Kind) White() bool { return k == WhiteYunzi || k == Shell || k == WhiteGlass }
