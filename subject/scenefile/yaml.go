package scenefile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/yunzi3d/yunzi/subject"
)

// Limits on a file.
const (
	maxBytes   = 16 << 20
	maxExpanse = 64 << 20 // about the bytes that it stands for, once aliases are written out
)

// node is a YAML value with its line. Scalars stay as they were typed.
type node struct {
	kind    kind
	line    int
	text    string
	keys    []*node // of a mapping, one for each item
	items   []*node
	expanse int
}

type kind uint8

const (
	null kind = iota
	scalar
	sequence
	mapping
)

func (n *node) errorf(format string, args ...any) error {
	return &Error{n.line, fmt.Errorf(format, args...)}
}

// get returns a mapping's value for a key in any letter case, or nil.
func (n *node) get(name string) *node {
	for i, key := range n.keys {
		if subject.Canonical(key.text) == name {
			return n.items[i]
		}
	}
	return nil
}

// only reports a key that is not among the valid ones.
func (n *node) only(valid ...string) error {
	for _, key := range n.keys {
		if !slices.Contains(valid, subject.Canonical(key.text)) {
			return key.errorf("%s: %w", key.text, subject.Unknown("key", key.text, valid))
		}
	}
	return nil
}

func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxBytes+1))
	if err == nil && len(data) > maxBytes {
		err = fmt.Errorf("a scene file may have at most %d MB", maxBytes>>20)
	}
	// Text from a web page has no-break spaces, which YAML takes for letters.
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", ":\u00a0", ": ", "-\u00a0", "- ", ",\u00a0", ", ").Replace(string(data)), err
}

// untab replaces the tabs and no-break spaces that indent lines, or stand alone on them.
// It also blanks the lines of // comments that editors allow in JSON.
func untab(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t\u00a0")
		if strings.HasPrefix(rest, "//") {
			rest = "\n"
		}
		column := 0
		for _, c := range line[:len(line)-len(rest)] {
			if column++; c == '\t' {
				column = (column + width - 1) / width * width
			}
		}
		out.WriteString(strings.Repeat(" ", column))
		out.WriteString(rest)
	}
	return out.String()
}

func parseYAML(text string) (*node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var first, second yaml.Node
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return &node{line: 1}, nil
	} else if err != nil {
		return nil, syntaxError(err, text)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, errors.New("a scene file has only one YAML document")
	}
	return converter{}.convert(first.Content[0])
}

// syntaxError quotes the line that the parser stopped at, which shows what cannot be seen in an editor.
func syntaxError(err error, text string) error {
	cause, number := strings.TrimPrefix(err.Error(), "yaml: "), 1 // the parser gives no number for the first
	if strings.HasPrefix(cause, "unknown anchor") {
		return errors.New(cause)
	}
	if _, err := fmt.Sscanf(cause, "line %d:", &number); err == nil {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	if lines := strings.SplitN(text, "\n", number+1); number >= 1 && number <= len(lines) {
		cause += fmt.Sprintf(", at or after %.60q", strings.TrimSpace(lines[number-1]))
	}
	return &Error{number, errors.New(cause)}
}

// converter holds the values that have anchors, so that aliases share them.
type converter map[*yaml.Node]*node

func (c converter) convert(from *yaml.Node) (*node, error) {
	n := &node{line: from.Line}
	switch {
	case from.Kind == yaml.AliasNode:
		if c[from.Alias] == nil {
			return nil, n.errorf("*%s contains itself", from.Value)
		}
		return c[from.Alias], nil
	case from.Kind == yaml.SequenceNode:
		n.kind = sequence
	case from.Kind == yaml.MappingNode:
		n.kind = mapping
	case from.Tag != "!!null":
		n.kind, n.text = scalar, from.Value
	}
	seen := map[string]bool{}
	for i, child := range from.Content {
		item, err := c.convert(child)
		if err != nil {
			return nil, err
		}
		if n.expanse += item.expanse + len(item.text) + 8; n.expanse > maxExpanse {
			return nil, n.errorf("aliases make this value too large")
		}
		if n.kind == sequence || i%2 == 1 {
			n.items = append(n.items, item)
			continue
		}
		name := subject.Canonical(item.text)
		if seen[name] {
			return nil, item.errorf("%s is given twice", item.text)
		}
		seen[name], n.keys = true, append(n.keys, item)
	}
	if from.Anchor != "" {
		c[from] = n
	}
	return n, n.merge(seen)
}

// merge replaces the key << with those entries of its mappings whose keys have not been seen.
func (n *node) merge(seen map[string]bool) error {
	at := slices.IndexFunc(n.keys, func(key *node) bool { return key.text == "<<" })
	if at < 0 {
		return nil
	}
	mark, sources := n.keys[at], []*node{n.items[at]}
	if sources[0].kind == sequence {
		sources = sources[0].items
	}
	n.keys, n.items = slices.Delete(n.keys, at, at+1), slices.Delete(n.items, at, at+1)
	for _, source := range sources {
		if source.kind != mapping {
			return mark.errorf("<< takes a mapping, or a list of them")
		}
		for i, key := range source.keys {
			if name := subject.Canonical(key.text); !seen[name] {
				seen[name], n.keys, n.items = true, append(n.keys, key), append(n.items, source.items[i])
			}
		}
	}
	return nil
}
