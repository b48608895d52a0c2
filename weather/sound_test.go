package weather

import (
	"math"
	"slices"
	"testing"
)

func listen(t *testing.T, c Conditions, from, to float64) [][2]float32 {
	samples := make([][2]float32, int((to-from)*SampleRate))
	open(t, nil, Steady(c, 0.1, 1), Options{Cells: 8}).Sound(samples, int(from*SampleRate))
	return samples
}

// measure returns the root mean square, and the frequency of a tone that would change as fast.
func measure(samples [][2]float32) (loudness, pitch float64) {
	var power, change float64
	for i := 1; i < len(samples); i++ {
		x, step := float64(samples[i][0]), float64(samples[i][0]-samples[i-1][0])
		power, change = power+x*x, change+step*step
	}
	return math.Sqrt(power / float64(len(samples))), math.Sqrt(change/power) * SampleRate / (2 * math.Pi)
}

func TestEachWeatherHasItsSound(t *testing.T) {
	if loudness, _ := measure(listen(t, Conditions{Snow: 5}, 0, 1)); loudness != 0 {
		t.Errorf("falling snow has a loudness of %g", loudness)
	}
	breeze, _ := measure(listen(t, Conditions{Wind: 4}, 0, 1))
	gale, low := measure(listen(t, Conditions{Wind: 16}, 0, 1))
	rain, high := measure(listen(t, Conditions{Rain: 6}, 0, 1))
	hail, _ := measure(listen(t, Conditions{Hail: 10}, 0, 1))
	if !(breeze > 0 && gale > 3*breeze && rain > 0.005 && hail > 0.005 && low < 500 && high > 2000) {
		t.Errorf("loudness: breeze %g, gale %g, rain %g, hail %g; pitch: gale %g Hz, rain %g", breeze, gale, rain, hail, low, high)
	}
}

func TestThunderFollowsItsFlash(t *testing.T) {
	c := Conditions{Lightning: 1e-9} // only the flash that ends every storm
	f, _ := open(t, nil, Steady(c, 0.1, 1), Options{Cells: 8}).air.flashIn(0)
	first := slices.IndexFunc(listen(t, c, 0, 5), func(sample [2]float32) bool { return sample[0] != 0 })
	if heard, want := float64(first)/SampleRate, f.time+f.distance/343; !near(heard, want, 0.011) {
		t.Errorf("thunder from %g m is heard at %g s, want %g", f.distance, heard, want)
	}
}

func TestPiecesOfSoundJoin(t *testing.T) {
	w := open(t, nil, Steady(Conditions{Rain: 500, Hail: 500, Wind: 60, Gusts: 2, Lightning: 120}, 0.1, 10), Options{Cells: 8})
	whole, pieces := make([][2]float32, 9000), make([][2]float32, 9000)
	w.Sound(whole, 5*SampleRate)
	w.Sound(pieces[1234:], 5*SampleRate+1234)
	w.Sound(pieces[:1234], 5*SampleRate)
	if !slices.Equal(whole, pieces) {
		t.Error("the pieces differ from the whole")
	}
	if slices.ContainsFunc(whole, func(s [2]float32) bool { return !(max(s[0], s[1]) < 1 && min(s[0], s[1]) > -1) }) {
		t.Error("the worst of storms clips")
	}
}
