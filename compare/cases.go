package compare

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// MaxCases is the most that one comparison holds.
const MaxCases = 64

// Case is one picture of the sheet, and one row of the table.
type Case struct {
	Label   string     `json:"label"`
	Subject string     `json:"subject"`
	Params  yunzi.Args `json:"params"`
	View    yunzi.Args `json:"view,omitempty"`
}

// Axis is a parameter or a view option, and the values that it takes in turn.
type Axis struct {
	Name   string
	Values []string
}

// ParseAxis splits text at its commas, unless it is keyframes, the name of a file, or
// a view option that is itself several numbers.
func ParseAxis(name, text string) Axis {
	option := subject.Find(view.Params(), name)
	if _, err := os.Stat(text); err == nil || strings.Contains(text, "@") || option != nil && option.Count > 1 {
		return Axis{name, []string{text}}
	}
	values := strings.Split(text, ",")
	for i, value := range values {
		values[i] = strings.TrimSpace(value)
	}
	return Axis{name, values}
}

// SphereMethods returns the ways to make a sphere, each with about 1,200 triangles if it can.
func SphereMethods() []Case {
	sphere := func(label string, params yunzi.Args) Case {
		return Case{label, "sphere", params, yunzi.Args{"overlay": "wire", "shading": "flat", "pitch": "35", "ground": "false"}}
	}
	subdivided := func(base, level string) Case {
		return sphere(base+", level "+level, yunzi.Args{"method": "subdivide", "base": base, "level": level})
	}
	return []Case{
		sphere("latlong, step 10", yunzi.Args{"method": "latlong", "step": "10"}),
		sphere("cube, 10 divisions", yunzi.Args{"method": "cube", "divisions": "10"}),
		sphere("geodesic, frequency 8", yunzi.Args{"method": "geodesic", "frequency": "8"}),
		subdivided("tetrahedron", "4"), subdivided("octahedron", "3"), subdivided("icosahedron", "3"),
	}
}

// Subjects returns a case for each subject, as it is by default.
func Subjects(names ...string) []Case {
	cases := make([]Case, len(names))
	for i, name := range names {
		cases[i] = Case{Subject: name}
		if len(names) > 1 {
			cases[i].Label = name
		}
	}
	return cases
}

// Cross returns each case with every combination of the axes' values; the last axis changes
// fastest. An axis sets the subject's parameter of that name or, if it has none, the view option.
func Cross(opener *subject.Opener, cases []Case, axes ...Axis) ([]Case, error) {
	for _, axis := range axes {
		if len(cases)*len(axis.Values) > MaxCases {
			return nil, errTooMany
		}
		var crossed []Case
		for _, c := range cases {
			d, _, err := opener.Lookup(c.Subject)
			if err != nil {
				return nil, err
			}
			isView := subject.Find(d.AllParams(), axis.Name) == nil && subject.Find(view.Params(), axis.Name) != nil
			for _, value := range axis.Values {
				next, set := c, yunzi.Args{subject.Canonical(axis.Name): value}
				if isView {
					next.View = merged(c.View, set)
				} else {
					next.Params = merged(c.Params, set)
				}
				if len(axis.Values) > 1 {
					next.Label = strings.TrimSpace(c.Label + " " + axis.Name + "=" + value)
				}
				crossed = append(crossed, next)
			}
		}
		cases = crossed
	}
	if len(cases) < 2 {
		return nil, errors.New("nothing to compare: give a parameter several values, as in blend=0,1, or name several subjects")
	}
	return cases, nil
}

var errTooMany = fmt.Errorf("too many combinations: a comparison holds at most %d", MaxCases)

// Columns returns a good width for the sheet of some crossed cases: the last axis that varies
// where there are several, or else what makes the sheet a little wider than it is tall.
func Columns(cases int, axes ...Axis) int {
	for _, axis := range slices.Backward(axes) {
		if n := len(axis.Values); n > 1 && n < cases {
			return n
		}
	}
	rows := 1
	for cases > 3*rows*rows/2+2 {
		rows++
	}
	return (cases + rows - 1) / rows
}

// merged returns the arguments of all the sets; the later ones win.
func merged(sets ...yunzi.Args) yunzi.Args {
	all := yunzi.Args{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}
