package snow_test

import (
	"bytes"
	"image"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
)

var files = fstest.MapFS{"night.csv": {Data: []byte(`time,temperature_2m (°C),precipitation (mm),wind_speed_10m (m/s)
2025-02-03T22:00,-5,1.5,3
2025-02-03T23:00,-5,0,3
`)}}

func open(t testing.TB, params, view yunzi.Args) *yunzi.Shot {
	t.Helper()
	return openWith(t, yunzi.Options{Params: params, View: view})
}

func openWith(t testing.TB, o yunzi.Options) *yunzi.Shot {
	t.Helper()
	o.Files = files
	shot, err := yunzi.Open(t.Context(), "snow", o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(shot.Close)
	return shot
}

// small makes the given parameters quick to draw.
func small(params yunzi.Args) yunzi.Args {
	all := yunzi.Args{"cells": "24", "on.segments": "24"}
	maps.Copy(all, params)
	return all
}

// everything has each kind of particle, drifts and lightning.
var everything = small(yunzi.Args{"temperature": "0.5", "rate": "4", "hail": "3", "wind": "12", "lightning": "100", "flakes": "20000"})

// draw returns the last of the frames at some times.
func draw(t *testing.T, shot *yunzi.Shot, times ...float64) []byte {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 160, 90))
	for _, seconds := range times {
		if err := shot.Draw(t.Context(), img, seconds); err != nil {
			t.Fatal(err)
		}
	}
	return img.Pix
}

func TestAMomentIsAlwaysTheSamePicture(t *testing.T) {
	for name, params := range map[string]yunzi.Args{
		"snow": small(nil), "everything": everything, "classic": small(yunzi.Args{"deposit": "flakes"}), "forecast": small(yunzi.Args{"forecast": "night.csv"}),
	} {
		want := draw(t, openWith(t, yunzi.Options{Params: params, Threads: 1}), 7)
		for threads, times := range map[int][]float64{2: {0, 1, 2, 3, 4, 5, 6, 7}, 3: {6.9, 6.95, 7}, 5: {12, 0.3, 9, 7}} {
			if !bytes.Equal(draw(t, openWith(t, yunzi.Options{Params: params, Threads: threads}), times...), want) {
				t.Errorf("%s differs on %d threads, after the frames at %v", name, threads, times)
			}
		}
	}
}

func TestEachParameterShows(t *testing.T) {
	seen := map[string]string{string(draw(t, open(t, small(nil), nil), 1)): "the default"}
	for arg := range strings.FieldsSeq(`preset=flurry preset=blizzard preset=sleet preset=rain preset=hail preset=thunderstorm preset=fog
		rate=5 hours=3 temperature=-15 wind=5 from=north gusts=2 cloud=0.2 night=1 visibility=100 flakes=0 flake=square deposit=flakes
		repose=20 fog=false trees=false ground=red only=snow seed=2 colour=red height=1 area=2`) {
		name, value, _ := strings.Cut(arg, "=")
		picture := string(draw(t, open(t, small(yunzi.Args{name: value}), nil), 1))
		if other, same := seen[picture]; same {
			t.Errorf("%s looks the same as %s", arg, other)
		}
		seen[picture] = arg
	}
}

func TestTheCaptionGivesTheTimeAndTheDepth(t *testing.T) {
	shot := open(t, small(yunzi.Args{"forecast": "night.csv"}), nil)
	s, _ := subject.As[interface{ Caption(t float64) string }](shot.Subject())
	if got, want := s.Caption(shot.Duration()/2), "Mon 3 Feb 2025, 22:00\t−5 °C · wind 3 m/s · snow 2.0 cm"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, params := range map[string]yunzi.Args{
		"the forecast has only 2":    {"forecast": "night.csv", "hours": "3"},
		"cannot be given as well as": {"forecast": "night.csv", "preset": "rain"},
		"lost.csv":                   {"forecast": "lost.csv"},
		"has no parameters":          {"on": "none", "on.colour": "red"},
		"20000000 particles":         {"flakes": "1000000000"},
	} {
		if _, err := yunzi.Open(t.Context(), "snow", yunzi.Options{Params: params, Files: files}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", params, err, want)
		}
	}
}

func TestPaintGoesOnTheSubjectAndNotTheSnow(t *testing.T) {
	outer, inner := small(yunzi.Args{"colour": "red", "metallic": "1"}), small(yunzi.Args{"on.colour": "red", "on.metallic": "1"})
	if !bytes.Equal(draw(t, open(t, outer, nil), 6), draw(t, open(t, inner, nil), 6)) {
		t.Error("colour and on.colour differ")
	}
}

func TestTheGroundWhitensWithoutAJump(t *testing.T) {
	shot := open(t, yunzi.Args{"on": "none", "area": "0.3", "cells": "8", "hours": "0.3", "ground": "black", "flakes": "0"}, yunzi.Args{"pitch": "80"})
	var greens []float64
	for frame := range 49 {
		pixels, sum := draw(t, shot, float64(frame)/4), 0.0
		for i := 1; i < len(pixels); i += 4 {
			sum += float64(pixels[i])
		}
		greens = append(greens, 4*sum/float64(len(pixels)))
	}
	bare, white := greens[0], greens[48]
	for frame := 9; frame < len(greens); frame++ {
		if step := greens[frame] - greens[frame-1]; step > 0.1*(white-bare) || white < bare+100 || greens[8] > white-20 {
			t.Fatalf("the ground's brightness goes %.0f", greens)
		}
	}
}
