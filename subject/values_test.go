package subject_test

import (
	"encoding/json"
	"errors"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/subject"
)

var params = []subject.Param{
	{Name: "radius", Kind: subject.Length, Default: "22mm", Max: math.Inf(1), AboveMin: true},
	{Name: "level", Kind: subject.Integer, Max: 9},
	{Name: "wind", Unit: "m/s", Max: 60},
	{Name: "tilt", Kind: subject.Angle},
	{Name: "at", Kind: subject.Length, Count: 3},
	{Name: "net", Kind: subject.Bool},
	{Name: "style", Kind: subject.Choice, Choices: []string{"flat", "exact"}},
	{Name: "colour", Kind: subject.Colour},
	{Name: "ground", Kind: subject.Paint, Choices: []string{"none"}},
	{Name: "flake", Kind: subject.Picture, Choices: []string{"crystal"}},
	{Name: "on", Kind: subject.Inner},
}

func parse(t *testing.T, args subject.Args) subject.Values {
	t.Helper()
	v, err := subject.Parse(params, args)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       float64
	}{
		{"radius", "22mm", 0.022}, {"radius", " 22 MM ", 0.022}, {"radius", "2.2cm", 0.022}, {"radius", "2in", 0.0508},
		{"radius", "1ft", 0.3048}, {"radius", "3m", 3}, {"radius", ".5", 0.5}, {"radius", "1e-3km", 1},
		{"level", "3", 3}, {"level", "08", 8}, {"level", "3.0", 3}, {"wind", "6 m/s", 6}, {"tilt", "-30°", -30}, {"tilt", "+45deg", 45},
		{"wind", "1/3", 1.0 / 3}, {"wind", "5/2 m/s", 2.5}, {"radius", "7/8in", 0.022225},
	} {
		if got := parse(t, subject.Args{c.name: c.text}).Float(c.name); math.Abs(got-c.want) > 1e-15 {
			t.Errorf("%s=%s gave %v, want %v", c.name, c.text, got, c.want)
		}
	}
}

func TestMistakesNameTheParameterAndTheRemedy(t *testing.T) {
	for _, c := range [][3]string{
		{"radius", "-1", "above 0 m"}, {"radius", "0", "above 0 m"}, {"radius", "NaN", "not a number"}, {"radius", "inf", "too large"},
		{"radius", "1e999", "too large"}, {"radius", "3 cubits", "22mm"}, {"radius", "1,5", "point for decimals"}, {"radius", "", "needs a value"},
		{"level", "20", "0 to 9"}, {"level", "2.5", "whole number"}, {"wind", "61", "0 to 60 m/s"}, {"wind", "2@0,99@1", "99 is out of range"},
		{"wind", "2@0,3", "VALUE@SECONDS"}, {"wind", "2@-1", "time -1"}, {"at", "1,2", "3 numbers"}, {"net", "maybe", "true or false"},
		{"style", "exakt", `"exact"`}, {"style", "z", "flat or exact"}, {"colour", "blak", `"black"`}, {"colour", "#12345", "#rrggbb"},
		{"flake", "cristal", `"crystal"`}, {"raduis", "1", `"radius"`}, {"zzz", "1", "radius, level"}, {"radius.x", "1", "unknown parameter"},
		{"wind", "1/0", "not a number"}, {"wind", "1/2/3", "not a number"},
	} {
		_, err := subject.Parse(params, subject.Args{c[0]: c[1]})
		mistake, ok := errors.AsType[*subject.ParamError](err)
		if !ok || mistake.Name != c[0] || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s=%s: got %v, want a ParamError with %q", c[0], c[1], err, c[2])
		}
	}
}

func TestDefaultsAreNotGiven(t *testing.T) {
	v := parse(t, subject.Args{"Net": "YES"})
	if v.Given("radius") || v.Float("radius") != 0.022 || !v.Given("net") || !v.Bool("net") || v.Int("level") != 0 {
		t.Errorf("got %+v", v)
	}
}

func TestColours(t *testing.T) {
	for _, text := range []string{"#336699", "#369", "336699", "#336699 "} {
		if got := parse(t, subject.Args{"color": text}).SRGB("colour"); got != (color.NRGBA{0x33, 0x66, 0x99, 255}) {
			t.Errorf("%q gave %v", text, got)
		}
	}
	if got := parse(t, subject.Args{"colour": "Gray"}).Colour("colour")[0]; math.Abs(float64(got)-0.21586) > 1e-5 {
		t.Errorf("sRGB 128 is %v in linear light", got)
	}
	if _, err := subject.Parse(params, subject.Args{"color": "red", "colour": "blue"}); err == nil {
		t.Error("two spellings of one parameter were accepted")
	}
	for text, want := range map[string]bool{"tan": false, "none": false, "Grass.JPG": true, "maps/tan": true} {
		if got := parse(t, subject.Args{"ground": text}).IsFile("ground"); got != want {
			t.Errorf("%s: IsFile is %v", text, got)
		}
	}
}

func TestKeyframes(t *testing.T) {
	v := parse(t, subject.Args{"wind": "10@4, 2@0, 20@4", "at": "0,0,0@0,2m,4m,6cm@2"})
	for time, want := range map[float64]float64{-1: 2, 0: 2, 1: 4, 4: 20, 9: 20} {
		if got := v.At(time).Float("wind"); got != want {
			t.Errorf("wind at %v s is %v, want %v", time, got, want)
		}
	}
	if got := v.At(1).Vector("at"); got != [3]float64{1, 2, 0.03} {
		t.Errorf("halfway is %v", got)
	}
	if got := v.Keys("wind").String(); got != "2@0,10@4,20@4" || v.LastKey() != 4 {
		t.Errorf("keys are %s, and end at %v", got, v.LastKey())
	}
}

func TestFactsKeepTheirOrder(t *testing.T) {
	got, err := json.Marshal(subject.Facts{{"z", 1}, {"a", subject.Facts{{`"`, []int{2}}}}})
	if want := `{"z":1,"a":{"\"":[2]}}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzArguments(f *testing.F) {
	f.Add(uint8(0), "22mm")
	f.Add(uint8(4), "0,0,0@0,1,2,3@2")
	f.Add(uint8(7), "#abc")
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		p := &params[int(which)%len(params)]
		v, err := subject.Parse(params, subject.Args{p.Name: text})
		if err != nil || !p.Kind.Numeric() {
			return
		}
		least, greatest := p.Bounds()
		if x := v.At(0.5).Float(p.Name); !(x >= least && x <= greatest) || math.IsInf(x, 0) {
			t.Errorf("%s=%q was accepted as %v", p.Name, text, x)
		}
	})
}
