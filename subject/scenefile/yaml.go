package scenefile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/yunzi3d/yunzi/subject"
)

// Limits on a file, which keep the YAML parser's time and memory small.
const (
	maxBytes   = 8 << 20
	maxNesting = 16
	maxKeys    = 10_000   // in one mapping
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
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err
}

// untab replaces the tabs that indent lines, or stand alone on them.
func untab(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t")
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
	tokens := lexer.Tokenize(text)
	if err := checkNesting(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return nil, &Error{syntax.GetToken().Position.Line, errors.New(syntax.GetMessage())}
	}
	if err != nil {
		return nil, err
	}
	root := &node{line: 1}
	for _, doc := range file.Docs {
		if _, isDirective := doc.Body.(*ast.DirectiveNode); doc.Body == nil || isDirective {
			continue
		}
		if root.kind != null {
			return nil, &Error{doc.Body.GetToken().Position.Line, errors.New("a scene file has only one document")}
		}
		if root, err = convert(doc.Body, map[string]*node{}); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// checkNesting refuses what would take the parser deep: brackets, or dashes on one line.
func checkNesting(tokens token.Tokens) error {
	brackets, onLine, line := 0, 0, 0
	for _, t := range tokens {
		if t.Position.Line != line {
			line, onLine = t.Position.Line, 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(0, brackets-1)
		case token.SequenceEntryType, token.MappingKeyType, token.TagType, token.AnchorType, token.MappingValueType:
			if brackets == 0 {
				onLine++
			}
		}
		if brackets+onLine > maxNesting {
			return &Error{line, errors.New("values are nested too deep")}
		}
	}
	return nil
}

func convert(from ast.Node, anchors map[string]*node) (*node, error) {
	n := &node{line: from.GetToken().Position.Line}
	var err error
	switch from := from.(type) {
	case *ast.NullNode:
	case *ast.AnchorNode:
		if n, err = convert(from.Value, anchors); err == nil {
			anchors[from.Name.GetToken().Value] = n
		}
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		if anchors[name] == nil {
			return nil, n.errorf("*%s has no anchor before it", name)
		}
		n = anchors[name]
	case *ast.SequenceNode:
		n.kind = sequence
		for i := 0; i < len(from.Values) && err == nil; i++ {
			err = n.append(from.Values[i], anchors)
		}
	case *ast.MappingNode:
		n.kind = mapping
		err = n.fill(from.Values, anchors)
	case *ast.LiteralNode:
		n.kind, n.text = scalar, strings.TrimSpace(from.Value.Value)
	case *ast.TagNode, *ast.MappingKeyNode, *ast.MergeKeyNode:
		err = n.errorf("scene files do not use YAML's %s", from.GetToken().Value)
	default:
		n.kind, n.text = scalar, from.GetToken().Value
	}
	return n, err
}

func (n *node) append(from ast.Node, anchors map[string]*node) error {
	item, err := convert(from, anchors)
	if err != nil {
		return err
	}
	n.items = append(n.items, item)
	if n.expanse += item.expanse + len(item.text) + 8; n.expanse > maxExpanse {
		return n.errorf("aliases make this value too large")
	}
	return nil
}

func (n *node) fill(pairs []*ast.MappingValueNode, anchors map[string]*node) error {
	if len(pairs) > maxKeys {
		return n.errorf("a mapping may have at most %d keys", maxKeys)
	}
	seen := make(map[string]bool, len(pairs))
	for _, pair := range pairs {
		key, err := convert(pair.Key, anchors)
		if err != nil {
			return err
		}
		name := subject.Canonical(key.text)
		if seen[name] {
			return key.errorf("%s is given twice", key.text)
		}
		seen[name] = true
		n.keys = append(n.keys, key)
		n.expanse += len(key.text)
		if err := n.append(pair.Value, anchors); err != nil {
			return err
		}
	}
	return nil
}
