// Package figure holds what the subjects that show one shape have in common.
package figure

import (
	"context"
	"math"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Figure is a still subject that measures itself only when asked, so that a picture does not pay for it.
type Figure struct {
	subject.Still
	Describe func() (subject.Facts, error)

	// Exported, if set, returns the nodes that are measured and exported in place of those drawn.
	Exported func() []*scene.Node
}

// New returns the figure of some nodes.
func New(view subject.Args, describe func() (subject.Facts, error), nodes ...*scene.Node) *Figure {
	return &Figure{Content: &scene.Scene{Nodes: nodes}, View: subject.Hints{View: view}, Describe: describe}
}

// Facts calls Describe.
func (f *Figure) Facts(context.Context, float64) (subject.Facts, error) { return f.Describe() }

// Solid returns the scene that is measured and exported.
func (f *Figure) Solid(context.Context, float64) (*scene.Scene, error) {
	if f.Exported == nil {
		return f.Content, nil
	}
	return &scene.Scene{Nodes: f.Exported()}, nil
}

// Fact returns a fact.
func Fact(key string, value any) subject.Fact { return subject.Fact{Key: key, Value: value} }

// Length declares a length above 0, whose slider runs from low to high metres.
func Length(name, fallback string, low, high float64, help string) subject.Param {
	return subject.Param{Name: name, Kind: subject.Length, Default: fallback, Max: math.Inf(1), AboveMin: true,
		Slider: subject.Slider{Min: low, Max: high}, Help: help}
}

// Detail declares a whole number from least up, whose slider ends at high. How large it may be
// depends on the other parameters and on the limits, so the shape checks that.
func Detail(name, fallback string, least, high float64, help string) subject.Param {
	return subject.Param{Name: name, Kind: subject.Integer, Default: fallback, Min: least, Max: math.Inf(1),
		Slider: subject.Slider{Min: least, Max: high, Log: least > 0}, Help: help}
}

// FirstGiven returns the first of the parameters that the user gave, or "".
func FirstGiven(v subject.Values, names ...string) string {
	for _, name := range names {
		if v.Given(name) {
			return name
		}
	}
	return ""
}
