package subject

import (
	"errors"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/lucasb-eyer/go-colorful"
)

// Args are parameters or view options by name, as a user types them: {"radius": "22mm"}.
type Args map[string]string

// Values are validated arguments, with defaults for the rest. Asking for a name that
// was not declared is a bug, and panics.
type Values struct {
	params []Param
	values []value
	inner  map[string]Args
	time   float64
}

// Parse validates args against the declarations. Its error is a [*ParamError].
func Parse(params []Param, args Args) (Values, error) {
	v := Values{params: params, values: make([]value, len(params))}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if err := v.set(name, args[name]); err != nil {
			return Values{}, err
		}
	}
	for i := range params {
		if p := &params[i]; !v.values[i].given && p.Default != "" {
			var err error
			if v.values[i], err = p.parse(p.Default); err != nil {
				return Values{}, err
			}
		}
	}
	return v, nil
}

func (v *Values) set(name, text string) error {
	head, rest, nested := strings.Cut(name, ".")
	p := Find(v.params, head)
	switch {
	case p == nil || nested && p.Kind != Inner:
		return &ParamError{name, text, Unknown("parameter", head, Names(v.params))}
	case nested:
		if v.inner == nil {
			v.inner = map[string]Args{}
		}
		if v.inner[p.Name] == nil {
			v.inner[p.Name] = Args{}
		}
		v.inner[p.Name][rest] = text
		return nil
	case v.Given(p.Name):
		return &ParamError{name, text, errors.New("is given twice")}
	}
	parsed, err := p.parse(text)
	parsed.given = true
	*v.get(p.Name) = parsed
	return err
}

func (v Values) get(name string) *value {
	for i := range v.params {
		if v.params[i].Name == name {
			return &v.values[i]
		}
	}
	panic("subject: parameter " + name + " is not declared")
}

// Given reports whether the user gave the parameter.
func (v Values) Given(name string) bool { return v.get(name).given }

// String returns a parameter as it was typed, or the choice that it matched.
func (v Values) String(name string) string { return v.get(name).text }

// Float returns a number, in metres for a Length and degrees for an Angle.
func (v Values) Float(name string) float64 { return v.Vector(name)[0] }

// Vector returns the numbers of a parameter that has a Count.
func (v Values) Vector(name string) [3]float64 {
	val := v.get(name)
	list := val.number
	for i, keys := range val.keys {
		if keys != nil {
			list[i] = keys.At(v.time)
		}
	}
	return list
}

// Float32 is Float, rounded.
func (v Values) Float32(name string) float32 { return float32(v.Float(name)) }

// Int returns an Integer.
func (v Values) Int(name string) int { return int(math.Round(v.Float(name))) }

// Bool returns a Bool.
func (v Values) Bool(name string) bool { return v.get(name).number[0] != 0 }

// SRGB returns a Colour or Paint as a display colour.
func (v Values) SRGB(name string) color.NRGBA { return v.get(name).colour }

// Colour returns a Colour or Paint in linear light.
func (v Values) Colour(name string) mgl32.Vec3 {
	c := v.SRGB(name)
	r, g, b := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.LinearRgb()
	return mgl32.Vec3{float32(r), float32(g), float32(b)}
}

// IsFile reports whether the value names a file, and not a colour, a choice or a built-in.
func (v Values) IsFile(name string) bool { return v.get(name).file }

// Inner returns an Inner parameter's subject, and its arguments without their prefix.
func (v Values) Inner(name string) (string, Args) { return v.String(name), v.inner[name] }

// Keys returns a number's keyframes, or nil if it is constant.
func (v Values) Keys(name string) Keys { return v.get(name).keys[0] }

// At returns the values with each keyframed number as it stands at time t.
func (v Values) At(t float64) Values {
	v.time = t
	return v
}

// LastKey returns the time of the last keyframe of any number, or 0.
func (v Values) LastKey() (t float64) {
	for _, val := range v.values {
		if keys := val.keys[0]; keys != nil {
			t = max(t, keys[len(keys)-1].Time)
		}
	}
	return t
}

// Errorf returns a [*ParamError] for a value that is in range but cannot be used.
// The message should give the range that can.
func (v Values) Errorf(name, format string, args ...any) error {
	return &ParamError{name, v.String(name), fmt.Errorf(format, args...)}
}
