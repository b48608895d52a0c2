package kifu

import (
	"cmp"
	"strings"
)

// Shape is a kind of mark.
type Shape uint8

// The shapes.
const (
	Triangle Shape = iota
	Square
	Circle
	Cross
	Selected
	BlackTerritory
	WhiteTerritory
	Label
	Line
	Arrow
)

// Mark is something that a record draws on the board.
type Mark struct {
	Shape Shape
	Point Point
	To    Point  // the far end of a Line or an Arrow
	Text  string // of a Label
}

// Marks returns the markup of n, with each mark once. One that is not on this board is left out,
// and the error names the first such.
func (b *Board) Marks(n *Node) (marks []Mark, err error) {
	seen := map[Mark]bool{}
	add := func(m Mark, fault error) {
		if err = cmp.Or(err, fault); fault == nil && !seen[m] {
			seen[m] = true
			marks = append(marks, m)
		}
	}
	for _, p := range n.Properties {
		switch shape, listed := listShape(p.Name); {
		case listed:
			fault := b.eachPoint(p.Name, p.Values, func(at Point) { add(Mark{Shape: shape, Point: at}, nil) })
			err = cmp.Or(err, fault)
		case p.Name == "L": // before FF[4], points that are lettered in order
			for i, value := range p.Values {
				at, fault := b.point(p.Name, value)
				add(Mark{Shape: Label, Point: at, Text: string(sgfLetters[i%len(sgfLetters)])}, fault)
			}
		case p.Name == "LB" || p.Name == "LN" || p.Name == "AR":
			for _, value := range p.Values {
				add(b.composedMark(p.Name, value))
			}
		}
	}
	return marks, err
}

func listShape(name string) (Shape, bool) {
	switch name {
	case "TR":
		return Triangle, true
	case "SQ":
		return Square, true
	case "CR":
		return Circle, true
	case "MA", "M":
		return Cross, true
	case "SL":
		return Selected, true
	case "TB":
		return BlackTerritory, true
	case "TW":
		return WhiteTerritory, true
	}
	return 0, false
}

func (b *Board) composedMark(name, value string) (m Mark, err error) {
	first, second, _ := strings.Cut(value, ":")
	if m.Point, err = b.point(name, first); err != nil {
		return m, err
	}
	if name == "LB" {
		m.Shape, m.Text = Label, strings.TrimSpace(unescape(second))
		return m, nil
	}
	if m.Shape = Line; name == "AR" {
		m.Shape = Arrow
	}
	m.To, err = b.point(name, second)
	return m, err
}

// View returns the corners of the part of the board that n asks to be shown, if it does.
func (b *Board) View(n *Node) (topLeft, bottomRight Point, ok bool) {
	topLeft = Point{b.width, b.height}
	err := b.eachPoint("VW", n.Values("VW"), func(p Point) {
		topLeft = Point{min(topLeft.X, p.X), min(topLeft.Y, p.Y)}
		bottomRight = Point{max(bottomRight.X, p.X), max(bottomRight.Y, p.Y)}
	})
	return topLeft, bottomRight, err == nil && b.Holds(topLeft)
}
