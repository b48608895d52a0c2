package kifu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Why a move is not legal.
var (
	ErrOffBoard = errors.New("the point is off the board")
	ErrOccupied = errors.New("there is a stone there already")
	ErrSuicide  = errors.New("the stone would have no liberty")
	ErrKo       = errors.New("the ko cannot be retaken at once")
)

// Board is a position, with the prisoners taken on the way to it.
type Board struct {
	width, height int
	cells         []Colour // in rows of width+1, with a border all round
	moves         int
	prisoners     [3]int // by the colour that took them
	turn          Colour
	ko            int // the cell that turn may not play at, or 0

	removed []Point
	group   []int
}

// NewBoard returns an empty board with 1 to MaxSize lines each way.
func NewBoard(width, height int) *Board {
	b := &Board{width: width, height: height, turn: Black}
	b.cells = slices.Repeat([]Colour{border}, (width+1)*(height+2))
	for y := range height {
		clear(b.cells[b.cell(Point{0, y}):][:width])
	}
	return b
}

func (b *Board) cell(p Point) int { return (p.Y+1)*(b.width+1) + p.X }

func (b *Board) neighbours(cell int) [4]int {
	return [4]int{cell - 1, cell + 1, cell - b.width - 1, cell + b.width + 1}
}

// Clone returns a board that can be changed on its own.
func (b *Board) Clone() *Board {
	c := *b
	c.cells, c.removed, c.group = slices.Clone(b.cells), slices.Clone(b.removed), nil
	return &c
}

// Size returns the number of lines across and along the board.
func (b *Board) Size() (width, height int) { return b.width, b.height }

// Holds reports whether p is on the board.
func (b *Board) Holds(p Point) bool { return uint(p.X) < uint(b.width) && uint(p.Y) < uint(b.height) }

// At returns what stands at p, which is Empty off the board.
func (b *Board) At(p Point) Colour {
	if !b.Holds(p) {
		return Empty
	}
	return b.cells[b.cell(p)]
}

// Stones returns how many stones of a colour are on the board.
func (b *Board) Stones(c Colour) int {
	n := 0
	for _, other := range b.cells {
		if other == c {
			n++
		}
	}
	return n
}

// CapturedBy returns how many prisoners a player has. Stones lost by suicide go to the opponent.
func (b *Board) CapturedBy(player Colour) int { return b.prisoners[player] }

// Moves returns how many moves have been played, counting passes.
func (b *Board) Moves() int { return b.moves }

// Turn returns who plays next.
func (b *Board) Turn() Colour { return b.turn }

// Removed returns the stones that the last move took off the board. The next move reuses the slice.
func (b *Board) Removed() []Point { return b.removed }

// Check returns why m is not legal, or nil. Either colour may play at any time.
func (b *Board) Check(m Move) error {
	switch {
	case m.Pass:
		return nil
	case !b.Holds(m.Point):
		return ErrOffBoard
	case b.At(m.Point) != Empty:
		return ErrOccupied
	case b.cell(m.Point) == b.ko && m.Colour == b.turn:
		return ErrKo
	}
	after := b.Clone()
	if after.Play(m); after.At(m.Point) == Empty {
		return ErrSuicide
	}
	return nil
}

// Play makes a move, legal or not, as SGF defines it: the stone replaces whatever was there, takes
// what it surrounds, and dies if it then has no liberty. The point must be on the board.
func (b *Board) Play(m Move) {
	enemy := m.Colour.Opponent()
	b.moves++
	b.turn, b.ko, b.removed = enemy, 0, b.removed[:0]
	if m.Pass {
		return
	}
	cell := b.cell(m.Point)
	b.cells[cell] = m.Colour
	hemmedIn := true // by enemies and edges alone
	for _, next := range b.neighbours(cell) {
		hemmedIn = hemmedIn && b.cells[next] != Empty && b.cells[next] != m.Colour
	}
	for _, next := range b.neighbours(cell) {
		if b.cells[next] == enemy {
			b.takeIfSurrounded(next)
		}
	}
	if len(b.removed) == 0 {
		b.takeIfSurrounded(cell)
	} else if len(b.removed) == 1 && hemmedIn {
		b.ko = b.cell(b.removed[0])
	}
}

// takeIfSurrounded removes the group at cell if it has no liberty. The search marks stones as
// border while it runs, and stops at the first liberty.
func (b *Board) takeIfSurrounded(cell int) {
	colour := b.cells[cell]
	b.cells[cell] = border
	b.group = append(b.group[:0], cell)
	for i := 0; i < len(b.group); i++ {
		for _, next := range b.neighbours(b.group[i]) {
			if c := b.cells[next]; c == colour {
				b.cells[next] = border
				b.group = append(b.group, next)
			} else if c == Empty {
				for _, stone := range b.group {
					b.cells[stone] = colour
				}
				return
			}
		}
	}
	for _, stone := range b.group {
		b.cells[stone] = Empty
		b.removed = append(b.removed, Point{stone % (b.width + 1), stone/(b.width+1) - 1})
	}
	b.prisoners[colour.Opponent()] += len(b.group)
}

// MoveOf returns the move in n as it would be played on this board. Its Colour is Empty if n has none.
func (b *Board) MoveOf(n *Node) (Move, error) {
	property := n.move()
	if property == nil {
		return Move{}, nil
	}
	m := Move{Colour: Black}
	if property.Name == "W" {
		m.Colour = White
	}
	var err error
	if m.Point, err = b.point(property.Name, property.Values[0]); err != nil {
		value := compact(property.Values[0])
		if value == "" || strings.EqualFold(value, "pass") || (value == "tt" && max(b.width, b.height) <= 19) {
			return Move{Colour: m.Colour, Pass: true}, nil
		}
	}
	return m, err
}

// Apply sets up the stones of n, then plays its move.
func (b *Board) Apply(n *Node) error {
	if err := b.SetUp(n); err != nil {
		return err
	}
	m, err := b.MoveOf(n)
	if err != nil {
		return fmt.Errorf("move %d: %w", b.moves+1, err)
	}
	if m.Colour != Empty {
		b.Play(m)
	}
	return nil
}

// SetUp adds and erases the stones that n lists, which captures nothing, and notes whose turn it is.
func (b *Board) SetUp(n *Node) error {
	if len(n.Properties) == 1 && isMove(n.Properties[0].Name) {
		return nil
	}
	for colour, name := range [...]string{Empty: "AE", Black: "AB", White: "AW"} {
		err := b.eachPoint(name, n.Values(name), func(p Point) { b.cells[b.cell(p)], b.ko = Colour(colour), 0 })
		if err != nil {
			return fmt.Errorf("setup before move %d: %w", b.moves+1, err)
		}
	}
	switch strings.ToUpper(compact(n.Text("PL"))) {
	case "B", "1":
		b.turn = Black
	case "W", "2":
		b.turn = White
	default:
		if b.moves == 0 && n.Values("HA") != nil && b.Stones(Black) > 1 && b.Stones(White) == 0 {
			b.turn = White
		}
	}
	return nil
}

// String draws the position in rows, with X for Black and O for White.
func (b *Board) String() string {
	var text strings.Builder
	for _, c := range b.cells[b.width+1 : len(b.cells)-b.width-1] {
		text.WriteByte(".XO\n"[c])
	}
	return text.String()
}
