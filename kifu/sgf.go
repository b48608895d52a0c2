package kifu

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sgfParser builds trees out of a few shared arrays, and its values are slices of the text.
type sgfParser struct {
	text     string
	at       int
	nodeRoom int // how many more nodes the limit allows
	maxNodes int

	nodes      []Node
	links      []*Node
	properties []Property
	values     []string
}

func readSGF(text string, start, maxNodes int) ([]*Game, error) {
	p := sgfParser{text: text, at: start, nodeRoom: maxNodes, maxNodes: maxNodes}
	var games []*Game
	for p.at < len(text) {
		root, err := p.tree()
		if err != nil {
			return nil, err
		}
		games = append(games, &Game{root})
		if rest := strings.TrimLeft(text[p.at:], ") \t\n"); strings.HasPrefix(rest, ";") && startsProperty(rest[1:]) {
			return nil, p.fault(`the game is closed by ")", but its moves go on`)
		}
		p.at = findTree(text, p.at)
	}
	return games, nil
}

// findTree returns where the next game starts, or the text's length. Brackets in prose do not count.
func findTree(text string, from int) int {
	for {
		skip := strings.IndexByte(text[from:], '(')
		if skip < 0 {
			return len(text)
		}
		from += skip + 1
		rest := strings.TrimLeftFunc(text[from:], isBlank)
		if !strings.HasPrefix(rest, ";") {
			if startsProperty(rest) && rest[0] <= 'Z' {
				return from - 1
			}
			continue
		}
		rest = strings.TrimLeftFunc(rest[1:], isBlank)
		if startsProperty(rest) || strings.IndexAny(rest, ";()") == 0 || nameLength(rest) == len(rest) {
			return from - 1
		}
	}
}

// isBlank leaves out the escape that starts a terminal's colour code, whose "[" would swallow a move.
func isBlank(r rune) bool {
	return r <= ' ' && r != '\x1b' || r == '\uFEFF' || r == '\u200B' || unicode.IsSpace(r)
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// nameLength returns how much of the start of text is a property's name. FF[1] to FF[3] allow digits in it.
func nameLength(text string) int {
	n := 0
	for n < len(text) && (isLetter(text[n]) || (n > 0 && text[n]-'0' < 10)) {
		n++
	}
	return n
}

func startsProperty(text string) bool {
	text = strings.TrimLeftFunc(text, isBlank)
	n := nameLength(text)
	return n > 0 && strings.HasPrefix(strings.TrimLeftFunc(text[n:], isBlank), "[")
}

func (p *sgfParser) fault(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", 1+strings.Count(p.text[:p.at], "\n"), fmt.Sprintf(format, args...))
}

// peek skips blank space, and returns the next byte, or 0 at the end.
func (p *sgfParser) peek() byte {
	if p.at < len(p.text) {
		if c := p.text[p.at]; c > ' ' && c < utf8.RuneSelf {
			return c
		}
	}
	if p.at = len(p.text) - len(strings.TrimLeftFunc(p.text[p.at:], isBlank)); p.at == len(p.text) {
		return 0
	}
	return p.text[p.at]
}

// tree reads from a game's opening bracket to its closing one.
func (p *sgfParser) tree() (*Node, error) {
	var above Node // the root's parent
	var forks []*Node
	node := &above
	inNode := false // whether a property may join node
	for {
		var err error
		switch c := p.peek(); {
		case c == ';':
			p.at++
			node, err = p.child(node)
			inNode = true
		case isLetter(c):
			if !inNode {
				node, err = p.child(node)
				inNode = true
			}
			if err == nil {
				node, err = p.property(node)
			}
		case c == '(':
			if p.at++; len(forks) > p.maxNodes {
				err = tooManyNodes(p.maxNodes)
			}
			forks, inNode = append(forks, node), false
		case c == ')':
			p.at++
			node, forks, inNode = forks[len(forks)-1], forks[:len(forks)-1], false
			if len(forks) == 0 {
				return above.Children[0], nil
			}
		case c == 0:
			p.at = len(strings.TrimRightFunc(p.text, isBlank))
			err = p.fault(`the record is cut off: it ends before the game's closing ")"`)
		default:
			char, _ := utf8.DecodeRuneInString(p.text[p.at:])
			err = p.fault(`%q is out of place; if it is part of a text, a "]" before it needs a backslash`, char)
		}
		if err != nil {
			return nil, err
		}
	}
}

// take cuts one element off a shared array, with no room to grow into the next.
func take[T any](p *sgfParser, array *[]T) []T {
	if len(*array) == 0 {
		*array = make([]T, min(1024, 8+(len(p.text)-p.at)/len(";B[aa]")))
	}
	one := (*array)[:1:1]
	*array = (*array)[1:]
	return one
}

// extend appends to a list, whose first element comes from a shared array.
func extend[T any](p *sgfParser, array *[]T, list []T, element T) []T {
	if list != nil {
		return append(list, element)
	}
	list = take(p, array)
	list[0] = element
	return list
}

func (p *sgfParser) child(parent *Node) (*Node, error) {
	if p.nodeRoom--; p.nodeRoom < 0 {
		return nil, tooManyNodes(p.maxNodes)
	}
	node := &take(p, &p.nodes)[0]
	parent.Children = extend(p, &p.links, parent.Children, node)
	return node, nil
}

// property reads a name and its values into node. A second move starts a node of its own, which it returns.
func (p *sgfParser) property(node *Node) (*Node, error) {
	written := p.text[p.at:][:nameLength(p.text[p.at:])]
	p.at += len(written)
	if c := p.peek(); c == 0 {
		return node, nil // the caller reports the end
	} else if c != '[' {
		return nil, p.fault(`%.20q has no value in brackets; if it is part of a text, a "]" before it needs a backslash`, written)
	}
	name := shortName(written)
	for p.peek() == '[' {
		value, ok := p.value()
		if !ok {
			return nil, p.fault(`the record is cut off: the value of %.20s has no closing "]"`, written)
		}
		if isMove(name) {
			if first := node.move(); first != nil {
				if first.Name == name && first.Values[0] == value {
					continue
				}
				var err error
				if node, err = p.child(node); err != nil {
					return nil, err
				}
			}
		}
		property := p.slot(node, name)
		property.Values = extend(p, &p.values, property.Values, value)
		if len(node.Properties) > maxProperties {
			return nil, p.fault("a node has more than the limit of %d different properties", maxProperties)
		}
	}
	return node, nil
}

// maxProperties bounds the search for a repeated name. FF[4] defines fewer than a hundred.
const maxProperties = 256

// slot returns the node's property of that name, which it adds if there is none.
func (p *sgfParser) slot(node *Node, name string) *Property {
	for i := range slices.Backward(node.Properties) {
		if node.Properties[i].Name == name {
			return &node.Properties[i]
		}
	}
	node.Properties = extend(p, &p.properties, node.Properties, Property{Name: name})
	return &node.Properties[len(node.Properties)-1]
}

func (p *sgfParser) value() (string, bool) {
	rest := p.text[p.at+1:]
	n := valueLength(rest)
	if n >= len(rest) {
		return "", false
	}
	p.at += n + 2
	return rest[:n], true
}

// valueLength returns where the first "]" without a backslash is. If there is none it returns the
// text's length, or one more if the text ends in the middle of an escape.
func valueLength(text string) int {
	n := 0
	for ; n < len(text) && text[n] != ']'; n++ {
		if text[n] == '\\' {
			n++
		}
	}
	return n
}

// shortName drops the small letters of an old name such as PlayerBlack. One typed with no capital is raised.
func shortName(written string) string {
	if len(written) == 1 && written[0] <= 'Z' {
		return written
	}
	name := strings.Map(func(r rune) rune {
		if r >= 'a' {
			return -1
		}
		return r
	}, written)
	if name == "" || !isLetter(name[0]) {
		return strings.ToUpper(written)
	}
	return name
}
