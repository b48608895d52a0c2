// Package kifu reads, replays and writes records of the game of Go.
//
// [Read] takes SGF (FF[1] to FF[4]), Tygem GIB and WBaduk NGF, and gives each game as a tree of SGF
// properties. [Game.Line] picks one path through the tree, a [Board] replays it, and [Write] saves
// the tree as SGF. Nothing here recurses, so a tree may be of any depth.
package kifu

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxSize is the most lines that a board can have each way.
const MaxSize = 52

// Game is one game tree.
type Game struct{ Root *Node }

// Choice picks a variation at a fork.
type Choice struct {
	Move   int // the number that the first move after the fork has; 0 is the next fork, wherever it is
	Branch int // 1 is the main line
}

// Line returns the nodes from the root to a leaf. It takes the first branch at each fork but those
// that choices name, which are in the order of play.
func (g *Game) Line(choices ...Choice) ([]*Node, error) {
	line := make([]*Node, 0, 256)
	var forks []string // passed since the last choice, for the error
	moves := 0
	for n := g.Root; ; {
		line = append(line, n)
		if len(n.Children) == 0 {
			break
		}
		if n.HasMove() {
			moves++
		}
		branch := 0
		if len(n.Children) > 1 && len(choices) > 0 {
			if c := choices[0]; c.Move == 0 || c.Move == moves+1 {
				if c.Branch < 1 || c.Branch > len(n.Children) {
					return nil, fmt.Errorf("move %d has variations 1 to %d, and no %d", moves+1, len(n.Children), c.Branch)
				}
				branch, choices, forks = c.Branch-1, choices[1:], nil
			} else {
				forks = append(forks, strconv.Itoa(moves+1))
			}
		}
		n = n.Children[branch]
	}
	switch {
	case len(choices) == 0:
		return line, nil
	case len(forks) == 0:
		return nil, fmt.Errorf("this line of play has no further variations")
	case len(forks) > 30:
		forks = append(forks[:30], "…")
	}
	return nil, fmt.Errorf("move %d has no variations; the moves that do are %s", choices[0].Move, strings.Join(forks, ", "))
}

// Replay returns the board after the given nodes, which start at the root.
func (g *Game) Replay(line []*Node) (*Board, error) {
	width, height, err := g.Size()
	if err != nil {
		return nil, err
	}
	b := NewBoard(width, height)
	for _, n := range line {
		if err := b.Apply(n); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Size returns the number of lines across and along the board, which is 19 unless the record says.
func (g *Game) Size() (width, height int, err error) {
	if game := g.header("GM"); game != "" && game != "1" && !strings.EqualFold(game, "go") {
		return 0, 0, fmt.Errorf("GM[%.20s]: the record is of another game than Go, which is GM[1]", game)
	}
	size := g.header("SZ")
	if size == "" {
		return 19, 19, nil
	}
	across, along, rectangular := strings.Cut(compact(size), ":")
	if !rectangular {
		along = across
	}
	width, _ = strconv.Atoi(across) // what is no number gives 0, and is refused below
	height, _ = strconv.Atoi(along)
	if min(width, height) < 1 || max(width, height) > MaxSize {
		return 0, 0, fmt.Errorf("SZ[%.20s]: a board has 1 to %d lines each way, as in SZ[19] or SZ[9:13]", size, MaxSize)
	}
	return width, height, nil
}

// header returns the first of the named properties that has a value, on one line. It belongs in the
// root, but some records have it in a later node before play begins.
func (g *Game) header(names ...string) string {
	for n := g.Root; ; n = n.Children[0] {
		for _, name := range names {
			if name == "TE" && n.HasMove() { // on a move, TE marks a tesuji
				continue
			}
			for _, value := range n.Values(name) {
				if text := strings.Join(strings.Fields(unescape(value)), " "); text != "" {
					return text
				}
			}
		}
		if n.HasMove() || len(n.Children) == 0 {
			return ""
		}
	}
}
