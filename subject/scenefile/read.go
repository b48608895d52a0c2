package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/yunzi3d/yunzi/subject"
)

// document is a scene file whose shape has been checked, but not its values.
type document struct {
	view    section
	entries []entry
}

type entry struct {
	subject       string
	params, place section
}

// section is a set of arguments, with the lines that they came from.
type section struct {
	line  int
	args  subject.Args
	lines map[string]int
}

func newSection(line int) section { return section{line, subject.Args{}, map[string]int{}} }

func read(r io.Reader) (*document, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	// YAML has no tabs in indentation, but editors put them there, and at several widths.
	var first error
	for _, width := range []int{2, 4, 8} {
		doc, err := parse(untab(text, width))
		if err == nil || !strings.Contains(text, "\t") {
			return doc, err
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

func parse(text string) (*document, error) {
	root, err := parseYAML(text)
	if err != nil {
		return nil, err
	}
	if root.kind != mapping {
		return nil, root.errorf("a scene file is a mapping with the keys version, subjects and view")
	}
	if err := checkVersion(root); err != nil {
		return nil, err
	}
	if err := root.only("version", "subjects", "view", "$schema"); err != nil {
		return nil, err
	}
	doc := &document{view: newSection(root.line)}
	if err := doc.view.addAll(root.get("view")); err != nil {
		return nil, err
	}
	list := root.get("subjects")
	if list == nil || list.kind != sequence || len(list.items) == 0 {
		return nil, cmp.Or(list, root).errorf("subjects must be a list, with an entry such as \"- subject: stone\"")
	}
	for _, item := range list.items {
		e, err := parseEntry(item)
		if err != nil {
			return nil, err
		}
		doc.entries = append(doc.entries, e)
	}
	return doc, nil
}

func checkVersion(root *node) error {
	version := root.get("version")
	if version == nil {
		for _, key := range root.keys {
			if subject.Nearest(key.text, []string{"version"}) != "" {
				return key.errorf("%s: %w", key.text, subject.Unknown("key", key.text, []string{"version"}))
			}
		}
		return root.errorf("a scene file must say \"version: %d\"", Version)
	}
	switch number, _ := strconv.ParseFloat(version.text, 64); {
	case number > Version:
		return version.errorf("version %s needs a newer yunzi; this one reads version %d", version.text, Version)
	case number != Version:
		return version.errorf("version must be %d", Version)
	}
	return nil
}

func parseEntry(item *node) (entry, error) {
	e := entry{subject: item.text, params: newSection(item.line), place: newSection(item.line)}
	if item.kind == mapping {
		if err := item.only(slices.Concat([]string{"subject", "params"}, subject.Names(Placement))...); err != nil {
			return e, err
		}
		if name := item.get("subject"); name != nil {
			e.subject, e.params.line = name.text, name.line
		}
		if err := e.params.addAll(item.get("params")); err != nil {
			return e, err
		}
		for i, key := range item.keys {
			if subject.Find(Placement, key.text) == nil {
				continue
			}
			if err := e.place.add(key, item.items[i]); err != nil {
				return e, err
			}
		}
	}
	if e.subject = strings.TrimSpace(e.subject); e.subject == "" {
		return e, item.errorf("this entry needs \"subject:\" and the name of a built-in or a file")
	}
	return e, nil
}

func (s *section) addAll(n *node) error {
	if n == nil || n.kind == null {
		return nil
	}
	if n.kind != mapping {
		return n.errorf("expected names and values, such as \"yaw: 30\"")
	}
	s.line = cmp.Or(s.line, n.line)
	for i, key := range n.keys {
		if err := s.add(key, n.items[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *section) add(key, value *node) error {
	name := subject.Canonical(key.text)
	text, err := argument(value)
	if err != nil {
		return key.errorf("%s: %w", key.text, err)
	}
	s.args[name], s.lines[name] = text, key.line
	return nil
}

// argument writes a value as it would be typed: a list with commas, and keyframes with @.
func argument(n *node) (string, error) {
	if n.kind != mapping {
		return plain(n)
	}
	keys := make([]string, len(n.keys))
	for i, when := range n.keys {
		if _, err := strconv.ParseFloat(strings.TrimSuffix(when.text, "s"), 64); err != nil {
			return "", fmt.Errorf("keyframes map seconds to values, and %q is not a time", when.text)
		}
		value, err := plain(n.items[i])
		if err != nil {
			return "", err
		}
		keys[i] = value + "@" + when.text
	}
	return strings.Join(keys, ","), nil
}

func plain(n *node) (string, error) {
	switch n.kind {
	case scalar:
		return n.text, nil
	case null:
		return "", errors.New("has no value (if it is a colour, it needs quotes, as in \"#336699\", since # starts a comment)")
	}
	parts := make([]string, len(n.items))
	for i, item := range n.items {
		if item.kind != scalar || n.kind != sequence {
			return "", errors.New("expected a value, or a list of them")
		}
		parts[i] = item.text
	}
	return strings.Join(parts, ","), nil
}
