package subject

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Param declares one parameter of a subject, or one view option.
type Param struct {
	Name string
	Kind Kind
	Help string // one line, without a full stop
	Unit string // of a Number or Integer: "m/s"

	// Default is written as a user would type it: "22mm". Left empty it is automatic:
	// getters return zero, and the subject asks [Values.Given].
	Default string

	// Min and Max bound a number, in metres for a Length. If both are 0 it has no bounds;
	// use math.Inf to leave one side open.
	Min, Max float64
	AboveMin bool // Min itself is refused

	// Count is 2 or 3 for a list of that many numbers, written "1,2,3". See [Values.Vector].
	Count int

	// Choices are the values of a Choice. Any other kind accepts them as well as its own values.
	Choices []string

	Slider Slider

	// Keyed says that the subject follows this number's keyframes itself, with [Values.Keys].
	// Otherwise keyframes have the subject opened anew for each moment.
	Keyed bool

	// Check, if set, validates a Text.
	Check func(text string) error
}

// Slider is the range that is worth exploring. The zero value is the parameter's whole range.
type Slider struct {
	Min, Max float64
	Log      bool
}

// Kind is the type of a parameter.
type Kind uint8

// The kinds of parameter.
const (
	Number   Kind = iota
	Length        // metres, unless it carries a unit: 22mm
	Integer       // a whole number
	Angle         // degrees
	Bool          // true or false, on or off, yes or no
	Choice        // one of Choices
	Colour        // #rgb, #rrggbb or a CSS name
	Text          // anything that Check accepts
	FileName      // opened with [Opener.File]
	Picture       // opened with [Opener.Picture]
	Paint         // a Colour or a Picture; see [Values.IsFile]
	Inner         // a subject, whose parameters take this one's name as a prefix: on.move=127
)

// String returns the kind's name, as help shows it.
func (k Kind) String() string {
	return [...]string{"number", "length", "integer", "angle", "bool", "choice", "colour", "text", "file", "picture", "paint", "subject"}[k]
}

// Numeric reports whether the kind is a number of some sort, and so takes keyframes.
func (k Kind) Numeric() bool { return k <= Angle }

// Bounds returns the least and greatest values, which may be infinite.
func (p *Param) Bounds() (least, greatest float64) {
	if p.Min == 0 && p.Max == 0 {
		return math.Inf(-1), math.Inf(1)
	}
	return p.Min, p.Max
}

// Units returns the unit of a bare number: "m", "degrees" or Unit.
func (p *Param) Units() string {
	switch p.Kind {
	case Length:
		return "m"
	case Angle:
		return "degrees"
	}
	return p.Unit
}

// Allowed describes the values that the parameter takes: "0 to 1", "flat or exact".
func (p *Param) Allowed() string {
	var own []string
	switch p.Kind {
	case Number, Length, Integer, Angle:
		own = []string{p.span()}
		if p.Count > 1 {
			own[0] = strconv.Itoa(p.Count) + " numbers, each " + own[0]
		}
	case Bool:
		own = []string{"true", "false"}
	case Colour:
		own = []string{"a colour"}
	case Text:
		own = []string{"text"}
	case FileName:
		own = []string{"a file"}
	case Picture:
		own = []string{"a picture"}
	case Paint:
		own = []string{"a colour", "a picture"}
	case Inner:
		own = []string{"any subject"}
	}
	return Either(slices.Concat(p.Choices, own))
}

func (p *Param) span() string {
	least, greatest := p.Bounds()
	low, high := FormatNumber(least), FormatNumber(greatest)
	unit := ""
	if p.Units() != "" {
		unit = " " + p.Units()
	}
	switch noLow, noHigh := math.IsInf(least, 0), math.IsInf(greatest, 0); {
	case noLow && noHigh && unit != "":
		return "any number of" + unit
	case noLow && noHigh && p.Kind == Integer:
		return "any whole number"
	case noLow && noHigh:
		return "any number"
	case noLow:
		return "up to " + high + unit
	case noHigh && p.AboveMin:
		return "above " + low + unit
	case noHigh:
		return low + unit + " or more"
	case p.AboveMin:
		return "above " + low + " and up to " + high + unit
	}
	return low + " to " + high + unit
}

// FormatNumber writes x in the fewest digits that read back the same, without an exponent.
func FormatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Either joins words as "a, b or c".
func Either(words []string) string {
	if n := len(words); n > 1 {
		return strings.Join(words[:n-1], ", ") + " or " + words[n-1]
	}
	return strings.Join(words, "")
}

// Find returns the parameter with the given name, or nil. Letter case does not matter,
// and "color" is "colour".
func Find(params []Param, name string) *Param {
	name = Canonical(name)
	for i := range params {
		if params[i].Name == name {
			return &params[i]
		}
	}
	return nil
}

// Canonical returns a parameter's name as it is declared: in lower case, with "colour".
func Canonical(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "color", "colour")
}

// Names returns the parameters' names.
func Names(params []Param) []string {
	names := make([]string, len(params))
	for i := range params {
		names[i] = params[i].Name
	}
	return names
}
