// Package scenefile reads and writes scene files: several subjects with their places,
// a view, and keyframes on any number, in YAML or JSON.
//
//	version: 1
//	view: {size: 800x600, yaw: {0: 0, 4: 90}}
//	subjects:
//	  - subject: football
//	  - subject: stone
//	    params: {colour: black}
//	    position: [20cm, 0, 0]
package scenefile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// Version is the version of the format that this package writes, and the newest that it reads.
const Version = 1

// Definition opens scene files.
var Definition = &subject.Definition{
	Name: "scene", Summary: "A scene file: several subjects, their places, a view and keyframes",
	Extensions: []string{".yaml", ".yml", ".json"}, NeedsFile: true,
	Open: open,
}

// Placement declares the keys that place a subject. They apply in the order scale, rotation, position.
var Placement = []subject.Param{
	{Name: "position", Kind: subject.Length, Count: 3, Default: "0,0,0", Min: -1e9, Max: 1e9, Help: "where the subject's origin goes"},
	{Name: "rotation", Kind: subject.Angle, Count: 3, Default: "0,0,0", Help: "turns about X, then Y, then Z"},
	{Name: "scale", Default: "1", Max: 1e9, AboveMin: true, Help: "multiplies its size"},
}

func open(ctx context.Context, r subject.Request) (subject.Subject, error) {
	doc, err := read(r.File)
	if err != nil {
		return nil, err
	}
	opener := r.File.Opener
	if _, err := (&view.Parser{Opener: opener}).Parse(doc.view.args); err != nil {
		return nil, doc.view.locate(err)
	}
	g := &group{view: doc.view.args, opener: opener}
	members := map[string]*member{} // a subject that is repeated is opened once
	var total scene.Counts
	for _, e := range doc.entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		place, err := subject.Parse(Placement, e.place.args)
		if err != nil {
			return nil, e.place.locate(err)
		}
		key := e.key()
		m := members[key]
		if m == nil {
			if m, err = openMember(ctx, opener, e); err != nil {
				return nil, e.params.locate(err)
			}
			members[key] = m
			g.members = append(g.members, m)
		}
		total.Triangles += m.counts.Triangles
		total.Particles += m.counts.Particles
		total.Nodes += m.counts.Nodes + 1
		if err := total.Check(opener.Limits); err != nil {
			return nil, e.params.locate(err)
		}
		g.places = append(g.places, placed{member: m, values: place})
	}
	g.alone = len(doc.entries) == 1 && len(doc.entries[0].place.args) == 0
	return g, nil
}

func openMember(ctx context.Context, opener *subject.Opener, e entry) (*member, error) {
	s, err := opener.Open(ctx, e.subject, e.params.args)
	if err != nil {
		return nil, err
	}
	first, err := s.Scene(ctx, 0)
	if err != nil {
		return nil, err
	}
	return &member{name: e.subject, subject: s, counts: first.Count()}, nil
}

func (e entry) key() string {
	words := []string{e.subject}
	for _, name := range slices.Sorted(maps.Keys(e.params.args)) {
		words = append(words, name, e.params.args[name])
	}
	return fmt.Sprintf("%q", words)
}

// Error is a mistake on one line of a scene file.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// locate gives an error the line of the argument that it is about, or else of the whole section.
func (s section) locate(err error) error {
	line := s.line
	if mistake, ok := errors.AsType[*subject.ParamError](err); ok && s.lines[mistake.Name] != 0 {
		line = s.lines[mistake.Name]
	}
	return &Error{line, err}
}
