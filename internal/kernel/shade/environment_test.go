package shade_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

func TestPackedRadianceKeepsNineBitsOfTheBrightestChannel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		want := lane.Vec{X: r.Float32(), Y: r.Float32(), Z: 0.5 + r.Float32()/2}.Scale(float32(math.Exp2(28*r.Float64() - 15)))
		texel := shade.PackRadiance(want)
		e := shade.Environment{Side: 2, Radiance: []uint32{texel, texel, texel, texel}}
		got := e.Blurred(r.Float32(), r.Float32(), 0)
		if off := got.Sub(want).Abs(); max(off.X, off.Y, off.Z) > max(want.X, want.Y, want.Z)/500 {
			t.Fatalf("%v comes back as %v", want, got)
		}
	}
}
