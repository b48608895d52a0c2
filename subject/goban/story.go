package goban

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/subject"
)

// story is one line of play, and the part of it that the film shows.
type story struct {
	width, height int
	steps         []step
	first, last   int // the steps at which the film starts and ends
	tried         int // how many steps up to last are tried moves

	numbered span
	keep     bool // stones stay when numbered moves capture them

	timing
	position position
}

// step is a node of the line.
type step struct {
	node     *kifu.Node
	move     kifu.Move // its Colour is Empty if there is none
	number   int       // of moves so far
	branch   int       // which child of the step before it is, from 0
	captures bool
	pages    []page  // of its comment, if comments are shown
	start    float64 // in the film at its own pace, in seconds
}

func newStory(game *kifu.Game, r subject.Request) (*story, error) {
	s := &story{keep: r.String("captured") == "keep"}
	var err error
	if s.width, s.height, err = game.Size(); err != nil {
		return nil, err
	}
	detachMove(game.Root)
	choices, _ := parseVariation(r.String("variation")) // checked as a parameter
	line, err := game.Line(choices...)
	if err != nil {
		return nil, r.Errorf("variation", "%w", err)
	}
	s.steps = make([]step, 0, len(line))
	board := kifu.NewBoard(s.width, s.height)
	for _, node := range line {
		if err := s.extend(board, node); err != nil {
			return nil, err
		}
	}
	s.numbered, _ = parseRange(r.String("numbers")) // a word gives none, and is dealt with below
	if s.last, err = s.chosenStep(r); err != nil {
		return nil, err
	}
	leaves := s.steps[s.last].number + 1
	if err := s.try(game, line[:s.last+1], items(r.String("try"))); err != nil {
		return nil, r.Errorf("try", "%w", err)
	}
	if fork := slices.IndexFunc(s.steps[:s.last+1-s.tried], func(s step) bool { return s.branch > 0 }); fork > 0 {
		leaves = s.steps[fork-1].number + 1
	}
	switch r.String("numbers") {
	case "all":
		s.numbered = span{1, endless}
	case "variation":
		s.numbered = span{leaves, endless}
	}

	from, end := r.Int("from"), s.steps[s.last].number
	if from > end {
		return nil, r.Errorf("from", "the film ends at move %d", end)
	}
	s.first = min(s.last, s.stepOf(max(0, from-1)))
	if r.Keys("move") != nil || r.Keys("node") != nil { // the keyframes are the film
		s.first = s.last
	}
	return s, nil
}

// detachMove gives a move in the root a node of its own, so that there is a position before it.
func detachMove(root *kifu.Node) {
	if !root.HasMove() {
		return
	}
	ofTheMove := strings.Fields("B W BL WL C N LB L TR SQ CR MA M SL TB TW LN AR")
	child := &kifu.Node{Children: root.Children}
	root.Properties = slices.DeleteFunc(root.Properties, func(p kifu.Property) bool {
		moves := slices.Contains(ofTheMove, p.Name)
		if moves {
			child.Properties = append(child.Properties, p)
		}
		return moves
	})
	root.Children = []*kifu.Node{child}
}

// extend plays node on board, and makes it the last step.
func (s *story) extend(board *kifu.Board, node *kifu.Node) error {
	if err := board.Apply(node); err != nil {
		return err
	}
	next := step{node: node, number: board.Moves(), captures: node.HasMove() && len(board.Removed()) > 0}
	next.move, _ = board.MoveOf(node) // Apply has read it
	if len(s.steps) > 0 {
		next.branch = slices.Index(s.steps[len(s.steps)-1].node.Children, node)
	}
	s.steps = append(s.steps, next)
	return nil
}

func (s *story) moves() int { return s.steps[len(s.steps)-1].number }

// stepOf returns the step at which a move is played. For move 0 it is the last of the setup.
func (s *story) stepOf(move int) int {
	at := sort.Search(len(s.steps), func(i int) bool { return s.steps[i].number >= max(1, move) })
	if move == 0 {
		return at - 1
	}
	return at
}

func (s *story) chosenStep(r subject.Request) (int, error) {
	end := len(s.steps) - 1
	tooFar := func(name string) (int, error) {
		return 0, r.Errorf(name, "is past the end: this line of play has %s", count(s.moves(), "move"))
	}
	switch {
	case r.Given("node") && r.Given("move"):
		return 0, r.Errorf("node", "give move or node, not both")
	case r.Given("node") && r.Int("node") > end:
		return 0, r.Errorf("node", "is past the end: this line of play has nodes 0 to %d", end)
	case r.Given("node"):
		return r.Int("node"), nil
	case r.Int("move") > s.moves():
		return tooFar("move")
	case s.numbered.first > s.moves()+len(items(r.String("try"))):
		return tooFar("numbers")
	case r.String("move") == "last":
		return end, nil
	case r.Given("move"):
		return s.stepOf(r.Int("move")), nil
	case s.numbered.holds(s.numbered.last) && s.numbered.last < s.moves() && r.String("try") == "":
		return s.stepOf(s.numbered.last), nil // a figure shows its last numbered move
	}
	return end, nil
}

// try replaces what follows line with the named moves, and adds them to the game where it lacks them.
func (s *story) try(game *kifu.Game, line []*kifu.Node, names []string) error {
	if len(names) == 0 {
		return nil
	}
	board, err := game.Replay(line)
	if err != nil {
		return err
	}
	turn := s.turn(s.last, board)
	s.steps = s.steps[:s.last+1]
	for _, name := range names {
		m, err := parseMove(board, name, turn)
		if err != nil {
			return err
		}
		parent := s.steps[len(s.steps)-1].node
		known := slices.IndexFunc(parent.Children, func(child *kifu.Node) bool {
			recorded, err := board.MoveOf(child)
			return err == nil && recorded == m
		})
		if known < 0 {
			if err := board.Check(m); err != nil {
				return fmt.Errorf("%s cannot play %s: %w", m.Colour, board.Name(m.Point), err)
			}
			known = len(parent.Children)
			parent.AddMove(m)
		}
		if err := s.extend(board, parent.Children[known]); err != nil {
			return err
		}
		turn = m.Colour.Opponent()
	}
	s.last, s.tried = len(s.steps)-1, len(names)
	return nil
}

// turn returns who plays after a step. A problem often says so only by the first move of its answer.
func (s *story) turn(at int, board *kifu.Board) kifu.Colour {
	if here := s.steps[at]; here.move.Colour == kifu.Empty && here.node.Values("PL") == nil && at+1 < len(s.steps) {
		return cmp.Or(s.steps[at+1].move.Colour, board.Turn())
	}
	return board.Turn()
}

func parseMove(board *kifu.Board, name string, turn kifu.Colour) (m kifu.Move, err error) {
	m.Colour = turn
	if player, rest, ok := strings.Cut(name, ":"); ok {
		switch name = rest; strings.ToLower(player) {
		case "b", "black":
			m.Colour = kifu.Black
		case "w", "white":
			m.Colour = kifu.White
		default:
			return m, fmt.Errorf("%.20q is not a colour; use b or w", player)
		}
	}
	if m.Pass = strings.EqualFold(name, "pass"); !m.Pass {
		m.Point, err = board.ParsePoint(name)
	}
	return m, err
}

// forks returns the numbers of the moves on this line that have alternatives.
func (s *story) forks() []int {
	moves := []int{}
	for _, step := range s.steps {
		if len(step.node.Children) > 1 {
			moves = append(moves, step.number+1)
		}
	}
	return slices.Compact(moves)
}
