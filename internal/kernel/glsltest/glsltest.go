// Package glsltest uses each construct that the GLSL generator translates. A test of
// render/opengl runs both versions and compares their results.
package glsltest

import (
	_ "embed"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

//go:generate go -C ../_generate run ./glsl ../glsltest ../glsltest/generated.glsl

// GLSL is this package, translated.
//
//go:embed generated.glsl
var GLSL string

// Input has each kind of field that a uniform block may hold.
type Input struct {
	Gain   float32
	Memory []float32
	Table  [2]float32 `glsl:"-"`
	Axis   lane.Vec
	Count  int32
	Flag   bool
	pair
	Weights [3]float32
	Pairs   [2]pair
	Seed    uint32
}

type pair struct {
	in  float32 // a word that GLSL reserves
	out lane.Vec
}

// NewInput returns an Input with every field set.
func NewInput(next func() float32) *Input {
	vec := func() lane.Vec { return lane.Vec{X: next(), Y: next(), Z: next()} }
	return &Input{
		next(), []float32{0, 2, 4, 6}, [2]float32{1, 2}, vec(), 3 + int32(2*next()), next() > 0, pair{next(), vec()},
		[3]float32{next(), next(), next()}, [2]pair{{next(), vec()}, {next(), vec()}}, lane.Bits(next()),
	}
}

//kernel:intrinsic
func (in *Input) load(i int32) float32 { return in.Memory[i] }

func (p *pair) grow(by float32) { p.in += by }

func growTwice(p *pair, by float32) {
	p.grow(by)
	p.out.Y--
}

func swapped(x, y float32) (a, b float32) {
	a, b = x, y
	if x > 0 {
		return b, a
	}
	return
}

func forwarded(x float32) (float32, float32) { return swapped(x, 2) }

// Cases is the number of cases that Run has.
const Cases = 9

// Run returns the result of one case.
//
//kernel:glsl
func Run(in *Input, which int32) lane.Vec {
	switch x := in.Gain; which {
	case 0: // operators whose order differs between the languages
		bits := in.Seed>>3&255 + 1<<(in.Seed&3) | ^in.Seed&^0xfffffff0
		return lane.Vec{X: float32(bits), Y: float32((in.Count - 9) % 4), Z: -(-x) - (x - 1)}
	case 1:
		a, b := forwarded(x)
		a, c := b, a
		a, b = b+1, a+2
		return lane.Vec{X: a, Y: b, Z: c}
	case 2:
		p := in.Pairs[1]
		growTwice(&p, in.in)
		first := &in.Pairs[0]
		return p.out.Along(first.out, p.in).Cross(in.out)
	case 3:
		return loops(in)
	case 4:
		return lane.Vec{X: lane.Exp2(x) + (2+x)*lane.RoughRsqrt(2+x), Y: lane.Log2(2 + x), Z: lane.Sin(3*x) + lane.Cos(x)}
	case 5, 99:
		if x := x * 2; in.Flag {
			return lane.Vec{Z: x}
		} else if x > 0 {
			return in.Axis.Unit()
		}
		return lane.Splat(float32(max(in.Count, 2, int32(x*9))))
	case 6:
		made := Input{Gain: 2, in: x} // in is promoted from pair
		return made.out.Add(lane.Vec{X: made.in, Y: made.Gain})
	default:
		return lane.Vec{X: lane.Unit(lane.Hash(in.Seed + uint32(which))), Y: float32(lane.Round(x * 7)), Z: in.load(which & 3)}
	}
}

func loops(in *Input) (sum lane.Vec) {
	for i, w := range in.Weights {
		sum.X += w * float32(i+1)
	}
	n := in.Count
	for i := range n {
		n--
		if i == 1 {
			continue
		}
		sum.Y += float32(i + n)
	}
	for step := float32(1); ; step *= 2 {
		if sum.Z += step; sum.Z > 20+10*in.Gain {
			break
		}
	}
	return sum
}
