package flakes

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

func newSwarm(n int) *Swarm {
	s := &Swarm{Speed: make([]int32, n)}
	for _, array := range append(s.outputs(), &s.Diameter) {
		*array = make([]float32, n)
	}
	for i := range n {
		s.Speed[i], s.Diameter[i] = int32(SpeedUnits+i%SpeedUnits), 0.002+0.001*float32(i%8)
	}
	return s
}

func (s *Swarm) outputs() []*[]float32 {
	return []*[]float32{&s.X, &s.Y, &s.Z, &s.Size, &s.QX, &s.QY, &s.QZ, &s.QW}
}

// roof is the height of the shelter in roofed, which covers x and z from 0 to 1.
const roof = 0.8

func roofed(r *rand.Rand) *Air {
	return &Air{
		Seed: r.Uint32(), Descent: r.Uint32(), Ticks: r.Uint32(), Width: 2, Height: 2,
		DriftX: r.Float32(), DriftZ: -r.Float32(), Flutter: 0.02, Swirl: 0.05, SwirlX: r.Float32(), SwirlZ: r.Float32(),
		Floor: 0.1, Shelter: []float32{roof, roof, roof, roof}, Side: 2, ScaleX: 2, ScaleZ: 2, Top: roof, Bounce: 0.13,
	}
}

var kernels = map[string]func(*Swarm, *Air, int32, int32){"tumble": Tumble, "drop": Drop}

func TestPathsAgree(t *testing.T) {
	const n = 4096
	r := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		air := roofed(r)
		air.SlantX, air.SlantZ = r.Float32(), -r.Float32()
		for name, step := range kernels {
			run := func(path lane.Path) *Swarm {
				defer lane.Use(lane.Use(path))
				s := newSwarm(n)
				step(s, air, 0, 48)
				step(s, air, 48, n-48-5)
				return s
			}
			want := run(lane.Portable).outputs()
			for _, path := range lane.Paths() {
				got, apart := run(path).outputs(), 0
				for i := range n {
					for k := range got {
						if !(math.Abs(float64((*got[k])[i]-(*want[k])[i])) < 1e-4) {
							apart++
							break
						}
					}
				}
				if apart > 1 { // rounding may put one on the other side of an edge
					t.Errorf("%s on %v: %d of %d differ from the portable path", name, path, apart, n)
				}
			}
		}
	}
}

func TestNothingShowsInsideWhatItHits(t *testing.T) {
	const n = 8192
	air := roofed(rand.New(rand.NewPCG(3, 4)))
	for name, step := range kernels {
		s, shown := newSwarm(n), 0
		step(s, air, 0, n)
		for i, size := range s.Size {
			if size <= 0 {
				continue
			}
			shown++
			bouncing := name == "drop" && s.QW[i] == 0 // it may have hopped under the roof
			if under := min(s.X[i], s.Z[i]) >= 0 && max(s.X[i], s.Z[i]) < 1; s.Y[i] < air.Floor || under && s.Y[i] < roof && !bouncing {
				t.Fatalf("%s: one shows at %g, %g, %g", name, s.X[i], s.Y[i], s.Z[i])
			}
		}
		if shown < n/3 {
			t.Errorf("%s: only %d of %d show", name, shown, n)
		}
	}
}

func TestFlakesFallAtTheirSpeedAndTurn(t *testing.T) {
	const n, seconds = 1024, 0.0625
	air, before, after := roofed(rand.New(rand.NewPCG(5, 6))), newSwarm(n), newSwarm(n)
	Tumble(before, air, 0, n)
	air.Descent += uint32(seconds / air.Height * Life / SpeedUnits)
	air.Ticks += seconds * TicksPerSecond
	Tumble(after, air, 0, n)
	falling := 0
	for i := range n {
		if length := after.QX[i]*after.QX[i] + after.QY[i]*after.QY[i] + after.QZ[i]*after.QZ[i] + after.QW[i]*after.QW[i]; lane.Abs(length-1) > 1e-4 || after.QW[i] == before.QW[i] && after.QZ[i] == before.QZ[i] {
			t.Fatalf("flake %d has not turned, or its quaternion has a length² of %g", i, length)
		}
		if before.Size[i] > 0 && after.Size[i] > 0 && after.Y[i] < before.Y[i] {
			falling++
			if got, want := (before.Y[i]-after.Y[i])/seconds, float32(after.Speed[i])/SpeedUnits; lane.Abs(got-want) > 1e-3 {
				t.Fatalf("flake %d falls at %g m/s, want %g", i, got, want)
			}
		}
	}
	if falling < n/2 {
		t.Errorf("only %d of %d are falling", falling, n)
	}
}
