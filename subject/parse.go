package subject

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"
)

// value is a parameter's text, and what it was found to mean.
type value struct {
	text   string
	given  bool
	number [3]float64 // also 1 for true
	keys   [3]Keys
	colour color.NRGBA
	file   bool
}

// Validate reports whether the parameter takes text as its value.
func (p *Param) Validate(text string) error {
	_, err := p.parse(text)
	return err
}

func (p *Param) parse(text string) (value, error) {
	v := value{text: text}
	word := Canonical(text)
	var err error
	switch {
	case slices.Contains(p.Choices, word):
		v.text = word
		if p.Kind == Colour || p.Kind == Paint {
			v.colour, _ = parseColour(word) // a choice such as "transparent" has none
		}
	case p.Kind == Text:
		if p.Check != nil {
			err = p.Check(text)
		}
	case word == "":
		err = fmt.Errorf("needs a value: %s", p.Allowed())
	case p.Kind.Numeric() && strings.Contains(word, "@"):
		v.keys, err = p.parseKeys(word)
	case p.Kind.Numeric():
		v.number, err = p.parseNumbers(word)
	case p.Kind == Bool:
		v.number[0], err = parseBool(word)
	case p.Kind == Choice:
		err = p.notAllowed(word, p.Choices)
	case p.Kind == Colour, p.Kind == Paint && !namesFile(text):
		var ok bool
		if v.colour, ok = parseColour(word); !ok {
			err = fmt.Errorf("%w (a colour is #rrggbb or a CSS name)", p.notAllowed(word, slices.Concat(p.Choices, colornames.Names)))
		}
	case p.Kind == Picture && len(p.Choices) > 0 && !namesFile(text):
		err = p.notAllowed(word, p.Choices)
	default:
		v.file = p.Kind != Inner || namesFile(text)
	}
	if err != nil {
		return v, &ParamError{p.Name, text, err}
	}
	return v, nil
}

// namesFile tells a file's name from a word.
func namesFile(text string) bool { return filepath.Ext(text) != "" || strings.ContainsAny(text, `/\`) }

func (p *Param) notAllowed(word string, valid []string) error {
	if near := Nearest(word, valid); near != "" {
		return fmt.Errorf("did you mean %q? It must be %s", near, p.Allowed())
	}
	return fmt.Errorf("must be %s", p.Allowed())
}

// units are the suffixes of each kind, with their size as a fraction so that 22mm is exactly 0.022.
var units = [...]struct {
	kind       Kind
	suffix     string
	times, per float64
}{
	{Length, "mm", 1, 1e3}, {Length, "cm", 1, 100}, {Length, "km", 1e3, 1}, {Length, "um", 1, 1e6}, {Length, "µm", 1, 1e6},
	{Length, "m", 1, 1}, {Length, "in", 254, 1e4}, {Length, "ft", 3048, 1e4},
	{Angle, "°", 1, 1}, {Angle, "deg", 1, 1},
}

func (p *Param) parseNumbers(text string) (list [3]float64, err error) {
	parts := []string{text}
	if p.Count > 1 {
		if parts = strings.Split(text, ","); len(parts) != p.Count {
			return list, fmt.Errorf("must be %d numbers with commas between them", p.Count)
		}
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		list[i], err = p.parseNumber(parts[i])
	}
	return list, err
}

func (p *Param) parseNumber(text string) (float64, error) {
	times, per := 1.0, 1.0
	text = strings.TrimSuffix(strings.TrimSpace(text), strings.ToLower(p.Unit))
	for _, u := range units {
		if digits, ok := strings.CutSuffix(text, u.suffix); ok && u.kind == p.Kind {
			text, times, per = digits, u.times, u.per
			break
		}
	}
	x, err := parseFraction(text)
	x = x * times / per
	least, greatest := p.Bounds()
	switch {
	case err != nil && strings.Contains(text, ","):
		return 0, errors.New("is not a number; write it without a comma, and with a point for decimals")
	case errors.Is(err, strconv.ErrSyntax) && p.Kind == Length:
		return 0, fmt.Errorf("is not a length such as 0.022 or 22mm (units: mm, cm, m, km, in, ft); it must be %s", p.Allowed())
	case errors.Is(err, strconv.ErrSyntax) || math.IsNaN(x):
		return 0, fmt.Errorf("is not a number; it must be %s", p.Allowed())
	case x < least || x > greatest || x == least && p.AboveMin:
		return 0, fmt.Errorf("is out of range; it must be %s", p.Allowed())
	case math.Abs(x) > 1<<53:
		return 0, errors.New("is too large")
	case p.Kind == Integer && x != math.Trunc(x):
		return 0, errors.New("must be a whole number")
	}
	return x, nil
}

// parseFraction reads a decimal number, or one over another: 1/3.
func parseFraction(text string) (float64, error) {
	top, bottom, divided := strings.Cut(text, "/")
	x, err := strconv.ParseFloat(strings.TrimSpace(top), 64)
	if err != nil || !divided {
		return x, err
	}
	y, err := strconv.ParseFloat(strings.TrimSpace(bottom), 64)
	if y == 0 {
		return math.NaN(), err
	}
	return x / y, err
}

func parseBool(word string) (float64, error) {
	switch word {
	case "true", "on", "yes", "1":
		return 1, nil
	case "false", "off", "no", "0":
		return 0, nil
	}
	return 0, errors.New("must be true or false")
}

func parseColour(word string) (color.NRGBA, bool) {
	if c, ok := colornames.Map[word]; ok {
		return color.NRGBA(c), true
	}
	digits := strings.TrimPrefix(word, "#")
	if _, err := strconv.ParseUint(digits, 16, 32); err != nil || len(digits) != 6 && len(word) != 4 {
		return color.NRGBA{}, false
	}
	c, err := colorful.Hex("#" + digits)
	r, g, b := c.RGB255()
	return color.NRGBA{r, g, b, 255}, err == nil
}
