package corpus

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// fill gives every part of v a random value, and each slice Size elements.
func fill(v reflect.Value, r *rand.Rand) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), r)
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, r)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), Size, Size))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), r)
		}
	case reflect.Float32:
		v.SetFloat(float64(r.IntN(65)-32) / 4)
	case reflect.Int32:
		v.SetInt(int64(int32(r.Uint32())))
	case reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	default:
		v.SetUint(r.Uint64() >> (64 - v.Type().Bits()))
	}
}

func newJob(seed uint64) *Job {
	var j Job
	fill(reflect.ValueOf(&j).Elem(), rand.New(rand.NewPCG(seed, 1)))
	j.None, j.Empty = nil, nil
	return &j
}

func eachPath(t *testing.T, test func(t *testing.T)) {
	for _, path := range lane.Paths() {
		t.Run(path.String(), func(t *testing.T) {
			defer lane.Use(lane.Use(path))
			test(t)
		})
	}
}

// compare reports the first place at which got is not want.
func compare(t *testing.T, got, want reflect.Value, where ...any) {
	t.Helper()
	switch {
	case t.Failed() || reflect.DeepEqual(got.Interface(), want.Interface()):
	case got.Kind() == reflect.Struct:
		for field, v := range got.Fields() {
			compare(t, v, want.FieldByIndex(field.Index), append(where, field.Name)...)
		}
	case got.Kind() == reflect.Slice || got.Kind() == reflect.Array:
		for i := range got.Len() {
			compare(t, got.Index(i), want.Index(i), append(where, i)...)
		}
	default:
		t.Errorf("%v is %v, want %v", where, got, want)
	}
}

func TestEveryPathAgreesWithTheSource(t *testing.T) {
	type kernel func(*Job, int32)
	with := func(f func(*Job, bool, float32, *Extra, uint32, int32)) kernel {
		return func(j *Job, n int32) { f(j, j.Flag, j.Scale, j.Extra, j.U[0], n) }
	}
	for name, pair := range map[string][2]kernel{
		"floats": {Floats, floats}, "integers": {Integers, integers}, "scalars": {Scalars, scalars},
		"parameters": {with(Parameters), with(parameters)}, "crowded": {Crowded, crowded},
		"branches": {Branches, branches}, "loops": {Loops, loops}, "votes": {Votes, votes},
		"reductions": {Reductions, reductions}, "compactions": {Compactions, compactions},
		"gathers": {Gathers, gathers}, "scatters": {Scatters, scatters}, "tails": {Tails, tails}, "blocks": {Blocks, blocks},
		"chains": {Chains, chains},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range lane.Paths()[1:] {
				t.Run(path.String(), func(t *testing.T) {
					defer lane.Use(lane.Use(path))
					for seed := range uint64(24) {
						got, want, n := newJob(seed), newJob(seed), int32(seed*9)
						pair[0](got, n)
						pair[1](want, n)
						compare(t, reflect.ValueOf(*got), reflect.ValueOf(*want), "seed", seed)
					}
				})
			}
		})
	}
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
		if n := testing.AllocsPerRun(5, func() { local := j; Floats(&local, 16) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}
