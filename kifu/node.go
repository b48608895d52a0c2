package kifu

import (
	"slices"
	"strings"
)

// Node is one step of a game: a move, a change of stones, or only notes.
// Its first child continues the line, and the others are variations.
type Node struct {
	Properties []Property
	Children   []*Node
}

// Property is an SGF property. A node has at most one of each name.
type Property struct {
	Name string // in capitals

	// Values are as they stand between the brackets, with their backslashes, since what an escape
	// means depends on the property. [Node.Text] and [Node.Set] deal in plain text.
	Values []string
}

// Values returns the values of the named property, or nil.
func (n *Node) Values(name string) []string {
	for i := range n.Properties {
		if n.Properties[i].Name == name {
			return n.Properties[i].Values
		}
	}
	return nil
}

// Text returns the named property as plain text, with a line for each value.
func (n *Node) Text(name string) string { return unescape(strings.Join(n.Values(name), "\n")) }

// Comment returns the node's comment.
func (n *Node) Comment() string { return strings.TrimSpace(n.Text("C")) }

// Set gives the named property these plain texts as its values. With none, it removes the property.
func (n *Node) Set(name string, texts ...string) {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "]", `\]`)
	}
	switch at := slices.IndexFunc(n.Properties, func(p Property) bool { return p.Name == name }); {
	case at >= 0 && len(values) == 0:
		n.Properties = slices.Delete(n.Properties, at, at+1)
	case at >= 0:
		n.Properties[at].Values = values
	case len(values) > 0:
		n.Properties = append(n.Properties, Property{name, values})
	}
}

// HasMove reports whether the node holds a move, which may be a pass.
func (n *Node) HasMove() bool { return n.move() != nil }

func (n *Node) move() *Property {
	for i := range n.Properties {
		if p := &n.Properties[i]; isMove(p.Name) && len(p.Values) > 0 {
			return p
		}
	}
	return nil
}

func isMove(name string) bool { return name == "B" || name == "W" }

// AddMove gives the node a last child that holds m, and returns that child.
func (n *Node) AddMove(m Move) *Node {
	name, value := "B", ""
	if m.Colour == White {
		name = "W"
	}
	if !m.Pass {
		value = m.Point.String()
	}
	child := &Node{Properties: []Property{{name, []string{value}}}}
	n.Children = append(n.Children, child)
	return child
}

// unescape drops each backslash, and a line break that follows one.
func unescape(value string) string {
	if !strings.Contains(value, `\`) {
		return value
	}
	text := make([]byte, 0, len(value))
	for i := 0; i < len(value); i++ {
		if value[i] == '\\' {
			if i++; i == len(value) || value[i] == '\n' {
				continue
			}
		}
		text = append(text, value[i])
	}
	return string(text)
}

// compact returns a point or a number without blank space.
func compact(value string) string { return strings.Join(strings.Fields(unescape(value)), "") }
