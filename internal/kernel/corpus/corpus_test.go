package corpus

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

func eachPath(t *testing.T, test func(t *testing.T)) {
	for _, path := range lane.Paths() {
		t.Run(path.String(), func(t *testing.T) {
			defer lane.Use(lane.Use(path))
			test(t)
		})
	}
}

func TestEveryPathAgreesWithTheSource(t *testing.T) {
	with := func(f func(*Job, bool, float32, *Extra, uint32, int32)) kernel {
		return func(j *Job, n int32) { f(j, j.Flag, j.Scale, j.Extra, j.U[0], n) }
	}
	agree(t, map[string][2]kernel{
		"floats": {Floats, floats}, "integers": {Integers, integers}, "scalars": {Scalars, scalars},
		"parameters": {with(Parameters), with(parameters)}, "crowded": {Crowded, crowded},
		"branches": {Branches, branches}, "loops": {Loops, loops}, "votes": {Votes, votes},
		"reductions": {Reductions, reductions}, "compactions": {Compactions, compactions},
		"gathers": {Gathers, gathers}, "scatters": {Scatters, scatters}, "tails": {Tails, tails}, "blocks": {Blocks, blocks},
		"chains": {Chains, chains}, "methods": {Methods, methods},
	})
}

func TestEqualExpressionsRoundAlike(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		j, r := newJob(1), rand.New(rand.NewPCG(2, 3))
		for i := range Size {
			j.Points[i] = lane.Vec{X: r.Float32(), Y: r.Float32(), Z: r.Float32()}
			j.Vertices[i].Position, j.Matrix[i&3][0] = j.Points[i], r.Float32()
		}
		Shared(j, Size)
		compare(t, reflect.ValueOf(j.Floats[1]), reflect.ValueOf(j.Floats[0]), "gathered")
		compare(t, reflect.ValueOf(j.Floats[2]), reflect.ValueOf(j.Floats[0]), "uniform")
	})
}

func TestFunctionsAreAsAccurateAsTheySay(t *testing.T) {
	rsqrt := func(x float64) float64 { return 1 / math.Sqrt(x) }
	functions := []struct {
		name               string
		positive           bool
		exact              func(float64) float64
		relative, absolute float64
	}{
		{"Rcp", true, func(x float64) float64 { return 1 / x }, 0x1p-11, 0},
		{"Rsqrt", true, rsqrt, 0x1p-21, 0},
		{"RoughRsqrt", true, rsqrt, 0x1p-11, 0},
		{"Exp2", false, math.Exp2, 4e-6, 0},
		{"Log2", true, math.Log2, 0, 1e-5},
		{"Sin", false, func(x float64) float64 { return math.Sin(2 * math.Pi * x) }, 0, 1e-5},
		{"Cos", false, func(x float64) float64 { return math.Cos(2 * math.Pi * x) }, 0, 1e-5},
	}
	eachPath(t, func(t *testing.T) {
		j, r := newJob(1), rand.New(rand.NewPCG(4, 5))
		for range 200 {
			for i := range Size {
				j.A[i] = (r.Float32()*2 - 1) * []float32{1, 126}[i&1]
				j.B[i] = float32(math.Exp2(r.Float64()*240 - 120))
			}
			Approximate(j, Size)
			for k, f := range functions {
				for i, x := range map[bool][]float32{false: j.A, true: j.B}[f.positive] {
					got, want := float64(j.Floats[k][i]), f.exact(float64(x))
					if !(math.Abs(got-want) <= f.absolute+f.relative*math.Abs(want)) {
						t.Fatalf("%s(%g) = %g, want %g", f.name, x, got, want)
					}
				}
			}
		}
	})
}

func TestKernelsDoNotAllocate(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		j := *newJob(1)
		if n := testing.AllocsPerRun(20, func() { local := j; Floats(&local, 16) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func TestNilIsRefusedOnEveryPath(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		defer func() {
			if recover() == nil {
				t.Error("no panic")
			}
		}()
		Parameters(newJob(1), false, 0, nil, 0, 0)
	})
}
