package goban

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/subject"
)

// Place is where a moment of the film lies in the game tree.
//
// Each of its Args leads to another place. They always have the keys variation, move, node, try and
// from, which replace the subject's own arguments; an empty value means that one is removed.
// They are nil where there is no such place.
type Place struct {
	Game, Games int // the game's number from 1, and how many the record has
	Move, Moves int // the moves so far, and on the whole line
	Tried       int // how many of them were tried
	Turn        kifu.Colour
	Played      string // the last move: "Q16", "pass", or empty
	Comment     string

	First, Previous, Next, Last subject.Args

	// Branches are the steps that can follow, the main line first.
	Branches []Branch
}

// Branch is one way on from a place.
type Branch struct {
	Name    string // "Q16", "pass", or for a step with no move its own name or "diagram"
	Colour  kifu.Colour
	Current bool // Next leads here
	Args    subject.Args
}

// Place describes the position at time t.
func (g *Game) Place(t float64) Place {
	s := g.story
	p, _ := s.at(t)
	here := &s.steps[p.step]
	place := Place{
		Game: g.number, Games: len(g.record), Move: here.number, Moves: s.moves(), Tried: s.triedBy(p.step),
		Turn: s.turn(p.step, p.board), Played: moveName(p.board, here.move), Comment: here.node.Comment(),
	}
	if p.step > 0 {
		place.First, place.Previous = s.argsOf(0), s.argsOf(p.step-1)
	}
	if end := len(s.steps) - 1; p.step < end {
		place.Next, place.Last = s.argsOf(p.step+1), s.argsOf(end)
	}
	path := s.variation(p.step)
	for i, child := range here.node.Children {
		m, _ := p.board.MoveOf(child) // a fault is reported if the branch is taken
		b := Branch{Name: moveName(p.board, m), Colour: m.Colour, Args: blankArgs()}
		b.Args["variation"], b.Args["move"] = path, strconv.Itoa(here.number+1)
		if i > 0 {
			b.Args["variation"] = s.branchOff(p.step, i)
		}
		if m.Colour == kifu.Empty {
			b.Args["move"], b.Args["node"] = "", strconv.Itoa(p.step+1)
			if b.Name = oneLine(child.Text("N")); b.Name == "" {
				b.Name = "diagram"
			}
		}
		if p.step+1 < len(s.steps) && s.steps[p.step+1].node == child {
			b.Current, b.Args = true, place.Next
		} else if place.Next == nil { // the record goes on from a tried move
			b.Current, place.Next = true, b.Args
		}
		place.Branches = append(place.Branches, b)
	}
	return place
}

// PointAt returns the point of the board under a place in the scene, such as the hit of a pick.
func (g *Game) PointAt(world mgl32.Vec3) (kifu.Point, bool) { return g.table.layout.pointAt(world) }

// Try returns the arguments that add a move by the side to play to the position at time t, in the way
// of a Place's. Its error says why the move is not legal.
func (g *Game) Try(t float64, point kifu.Point) (subject.Args, error) {
	return g.try(t, kifu.Move{Point: point})
}

// Pass is Try for a pass.
func (g *Game) Pass(t float64) subject.Args {
	args, _ := g.try(t, kifu.Move{Pass: true}) // always legal
	return args
}

func (g *Game) try(t float64, m kifu.Move) (subject.Args, error) {
	p, _ := g.story.at(t)
	m.Colour = g.story.turn(p.step, p.board)
	if err := p.board.Check(m); err != nil {
		return nil, err
	}
	args := g.story.argsOf(p.step)
	args["try"] = strings.TrimPrefix(args["try"]+","+triedName(p.board, m), ",")
	return args, nil
}

// WriteSGF writes the whole record, with the tried moves as a variation.
func (g *Game) WriteSGF(w io.Writer) error { return kifu.Write(w, g.record...) }

func moveName(b *kifu.Board, m kifu.Move) string {
	switch {
	case m.Colour == kifu.Empty:
		return ""
	case m.Pass:
		return "pass"
	}
	return b.Name(m.Point)
}

func triedName(b *kifu.Board, m kifu.Move) string {
	return m.Colour.String()[:1] + ":" + moveName(b, m)
}

// triedBy returns how many moves have been tried by a step.
func (s *story) triedBy(step int) int { return max(0, min(step, s.last)-(s.last-s.tried)) }

func blankArgs() subject.Args {
	return subject.Args{"variation": "", "move": "", "node": "", "try": "", "from": ""}
}

// argsOf returns the arguments that show a step, and keep to this line beyond it.
func (s *story) argsOf(target int) subject.Args {
	args := blankArgs()
	recorded := len(s.steps) - 1 - s.tried
	args["variation"] = s.variation(recorded)
	base := min(target, recorded)
	if number := s.steps[base].number; s.stepOf(number) == base && s.tried == 0 || s.steps[base].move.Colour != kifu.Empty {
		args["move"] = strconv.Itoa(number)
	} else {
		args["node"] = strconv.Itoa(base)
	}
	var tried []string
	for _, step := range s.steps[base+1 : target+1] {
		tried = append(tried, triedName(s.position.board, step.move))
	}
	args["try"] = strings.Join(tried, ",")
	return args
}

// variation returns the value of that parameter which leads to a step.
func (s *story) variation(target int) string {
	for ; target > 0; target-- {
		if branch := s.steps[target].branch; branch > 0 {
			return s.branchOff(target-1, branch)
		}
	}
	return ""
}

// branchOff returns the variation that follows this line to a step, and then takes one of its branches.
func (s *story) branchOff(fork, branch int) string {
	var choices []string
	named := -1 // the move of the choice after this one
	for at := fork; at >= 0; at-- {
		// Forks with no move between them share a number, so the earlier ones are named too.
		move := s.steps[at].number + 1
		if branch > 0 || (move == named && len(s.steps[at].node.Children) > 1) {
			choices, named = append(choices, fmt.Sprintf("%d:%d", move, branch+1)), move
		}
		branch = s.steps[at].branch
	}
	slices.Reverse(choices)
	return strings.Join(choices, ",")
}
