package studio

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// panel is the controls of each side, and of the view.
type panel struct {
	Sides []sidePanel `json:"sides"`
	View  []group     `json:"view"`
}

type sidePanel struct {
	Subject string  `json:"subject"`
	Summary string  `json:"summary"`
	Groups  []group `json:"groups"`
}

type group struct {
	Title    string    `json:"title"`
	Controls []control `json:"controls"`
}

// control is a [subject.Param] as the page takes it.
type control struct {
	Name    string   `json:"name"` // with its prefix
	Kind    string   `json:"kind"`
	Help    string   `json:"help"`
	Allowed string   `json:"allowed"`
	Unit    string   `json:"unit"`
	Default string   `json:"default"`
	Choices []string `json:"choices"`
	Slider  *slider  `json:"slider"`
	Count   int      `json:"count"`
	Keyed   bool     `json:"keyed"`            // a change while the film runs adds a keyframe
	Resets  []string `json:"resets,omitempty"` // the parameters that a change removes
}

type slider struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	Log bool    `json:"log"`
}

// viewTitles start a group at each of these options.
var viewTitles = map[string]string{"size": "Picture", "yaw": "Camera", "mode": "Surfaces", "light": "Light and surroundings", "time": "Film"}

// panelKey is what a panel was made from.
type panelKey []*yunzi.Shot

// changedPanel returns the panel, or nil if the page has it already.
func (v *viewer) changedPanel() *panel {
	var key panelKey
	for _, s := range v.sides {
		key = append(key, s.shot)
	}
	if slices.Equal(key, v.lastPanel) {
		return nil
	}
	v.lastPanel = key
	p, hints := &panel{}, subject.Hints{}
	for _, s := range v.sides {
		p.Sides = append(p.Sides, s.panel())
	}
	if first := v.side(0); first != nil {
		hints = subject.HintsOf(first.subject)
	}
	for _, param := range view.Params() {
		if title, starts := viewTitles[param.Name]; starts || p.View == nil {
			p.View = append(p.View, group{Title: title})
		}
		c := controlOf(param, "")
		c.Default = cmp.Or(hints.View[param.Name], c.Default)
		if param.Name == "size" && hints.View["size"] == "" {
			c.Default = "" // the picture fills the window
		}
		last := &p.View[len(p.View)-1]
		last.Controls = append(last.Controls, c)
	}
	return p
}

func (s *side) panel() sidePanel {
	o := s.server.config.Options
	p := sidePanel{Subject: s.good.Subject, Groups: []group{}}
	d, _, err := o.Opener().Lookup(s.good.Subject)
	if err != nil {
		return p
	}
	p.Summary, p.Groups = d.Summary, groupsOf(o.Opener(), d, "", s.good.Params)
	if g := s.describeGame(); g != nil { // the record knows how far these go
		ends := map[string]int{"move": g.Moves - g.Tried, "from": g.Moves, "game": g.Games}
		for i, c := range p.Groups[0].Controls {
			p.Groups[0].Controls[i].Resets = outdatedBy[c.Name]
			if end, ok := ends[c.Name]; ok && c.Slider != nil {
				c.Slider.Max = float64(end)
			} else if c.Name == "node" { // but not this
				p.Groups[0].Controls[i].Slider = nil
			}
		}
	}
	return p
}

// groupsOf returns a definition's own controls, those of every subject, and those of the subjects that it holds.
func groupsOf(o *subject.Opener, d *subject.Definition, prefix string, args yunzi.Args) []group {
	own, surface := group{Title: "Parameters"}, group{Title: "Surface"}
	var inner []group
	for i, p := range d.AllParams() {
		g := &own
		if i >= len(d.Params) && prefix == "" {
			g = &surface
		}
		g.Controls = append(g.Controls, controlOf(p, prefix))
		if p.Kind != subject.Inner || strings.Count(prefix, ".") >= subject.MaxDepth {
			continue
		}
		name := cmp.Or(args[prefix+p.Name], p.Default)
		if held, _, err := o.Lookup(name); err == nil {
			groups := groupsOf(o, held, prefix+p.Name+".", args)
			groups[0].Title = prefix + p.Name + ": " + name
			inner = append(inner, groups...)
		}
	}
	return slices.DeleteFunc(append([]group{own, surface}, inner...), func(g group) bool { return g.Controls == nil })
}

func controlOf(p subject.Param, prefix string) control {
	c := control{
		Name: prefix + p.Name, Kind: p.Kind.String(), Help: p.Help, Allowed: p.Allowed(), Unit: p.Units(),
		Default: p.Default, Choices: append([]string{}, p.Choices...), Count: max(1, p.Count), Keyed: p.Keyed,
	}
	if !p.Kind.Numeric() {
		return c
	}
	s := slider(p.Slider)
	if s == (slider{}) {
		s.Min, s.Max = p.Bounds()
	}
	if !math.IsInf(s.Max-s.Min, 0) {
		c.Slider = &s
	}
	return c
}
