package kifu

import (
	"fmt"
	"strconv"
	"strings"
)

// Colour is a player, or what stands on a point.
type Colour uint8

// The colours.
const (
	Empty Colour = iota
	Black
	White
	border // round the board, so that neighbours need no bounds check
)

// Opponent returns the other player.
func (c Colour) Opponent() Colour {
	if c == Black {
		return White
	}
	return Black
}

// String returns "black", "white" or "empty".
func (c Colour) String() string {
	switch c {
	case Black:
		return "black"
	case White:
		return "white"
	default:
		return "empty"
	}
}

// Point is a crossing of lines, counted from 0 at the top left as Black sees the board.
type Point struct{ X, Y int }

// Move is a stone played at Point, or a pass.
type Move struct {
	Colour Colour
	Point  Point
	Pass   bool
}

const (
	sgfLetters    = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	columnLetters = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
)

// String returns the point as SGF writes it, such as "pd".
func (p Point) String() string {
	if min(p.X, p.Y) < 0 || max(p.X, p.Y) >= MaxSize {
		return fmt.Sprintf("(%d, %d)", p.X, p.Y)
	}
	return string([]byte{sgfLetters[p.X], sgfLetters[p.Y]})
}

// ColumnName returns the letter of column x. Letters skip I, and go on from Z to AA.
func ColumnName(x int) string {
	n := len(columnLetters)
	if x < n {
		return columnLetters[x : x+1]
	}
	return ColumnName(x/n-1) + ColumnName(x%n)
}

// Name returns the point as players say it, such as "Q16".
func (b *Board) Name(p Point) string { return ColumnName(p.X) + strconv.Itoa(b.height-p.Y) }

// ParsePoint reads a point of this board as players say it ("Q16", "q16") or as SGF writes it ("pd").
func (b *Board) ParsePoint(name string) (Point, error) {
	name = compact(name)
	if p, ok := sgfPoint(name); ok && b.Holds(p) {
		return p, nil
	}
	letters := strings.TrimRight(name, "0123456789")
	row, _ := strconv.Atoi(name[len(letters):])
	for x := range b.width {
		if p := (Point{x, b.height - row}); strings.EqualFold(letters, ColumnName(x)) && b.Holds(p) {
			return p, nil
		}
	}
	return Point{}, fmt.Errorf("%.20q is not a point of the board, which runs from A1 to %s with no column I", name, b.Name(Point{b.width - 1, 0}))
}

func sgfPoint(value string) (Point, bool) {
	if len(value) != 2 {
		return Point{}, false
	}
	p := Point{sgfCoordinate(value[0]), sgfCoordinate(value[1])}
	return p, p.X >= 0 && p.Y >= 0
}

func sgfCoordinate(letter byte) int {
	switch {
	case 'a' <= letter && letter <= 'z':
		return int(letter - 'a')
	case 'A' <= letter && letter <= 'Z':
		return int(letter-'A') + 26
	}
	return -1
}

// point reads one point of the property with the given name.
func (b *Board) point(name, value string) (Point, error) {
	p, ok := sgfPoint(value)
	if !ok {
		p, ok = sgfPoint(compact(value))
	}
	switch {
	case !ok:
		return p, fmt.Errorf("%s[%.20s] is not a point: that is two letters, as in %[1]s[dd]", name, compact(value))
	case !b.Holds(p):
		return p, fmt.Errorf("%s[%s] is off the %d × %d board", name, p, b.width, b.height)
	}
	return p, nil
}

// eachPoint visits a list of points, in which "aa:cc" is a rectangle. It goes on past a bad value,
// and returns the first one's error.
func (b *Board) eachPoint(name string, values []string, visit func(Point)) (first error) {
	for _, value := range values {
		if strings.TrimSpace(value) == "" {
			continue
		}
		from, to, rectangle := strings.Cut(value, ":")
		p, err := b.point(name, from)
		q := p
		if rectangle && err == nil {
			q, err = b.point(name, to)
		}
		if err != nil {
			if first == nil {
				first = err
			}
			continue
		}
		for y := min(p.Y, q.Y); y <= max(p.Y, q.Y); y++ {
			for x := min(p.X, q.X); x <= max(p.X, q.X); x++ {
				visit(Point{x, y})
			}
		}
	}
	return first
}

// starLines returns where the star points lie along a side of n lines: near one end, near the
// other, and in the middle, which is −1 if n is even.
func starLines(n int) (near, far, middle int) {
	near, middle = 2, -1
	if n >= 12 {
		near = 3
	}
	if n%2 == 1 {
		middle = n / 2
	}
	return near, n - 1 - near, middle
}

// StarPoints returns the points that are marked with a dot on a board of the given size.
func StarPoints(width, height int) []Point {
	left, right, x := starLines(width)
	top, bottom, y := starLines(height)
	var stars []Point
	if min(width, height) >= 7 {
		stars = append(stars, Point{left, top}, Point{right, top}, Point{left, bottom}, Point{right, bottom})
		if x >= 0 && width >= 15 {
			stars = append(stars, Point{x, top}, Point{x, bottom})
		}
		if y >= 0 && height >= 15 {
			stars = append(stars, Point{left, y}, Point{right, y})
		}
	}
	if x >= 0 && y >= 0 && min(width, height) >= 5 {
		stars = append(stars, Point{x, y})
	}
	return stars
}

// setHandicap adds the stones that GIB and NGF imply. Their third is at the top left.
func setHandicap(root *Node, size, stones int) error {
	if stones == 0 || stones == 1 {
		return nil
	}
	near, far, middle := starLines(size)
	if stones < 0 || stones > 9 || size < 7 || (stones > 4 && middle < 0) {
		return fmt.Errorf("a handicap of %d has no fixed places on a %d × %[2]d board", stones, size)
	}
	points := []Point{
		{near, far}, {far, near}, {near, near}, {far, far},
		{near, middle}, {far, middle}, {middle, near}, {middle, far}, {},
	}[:stones]
	if stones > 4 && stones%2 == 1 {
		points[stones-1] = Point{middle, middle}
	}
	var values []string
	for _, p := range points {
		values = append(values, p.String())
	}
	root.Set("HA", strconv.Itoa(stones))
	root.Set("AB", values...)
	return nil
}
