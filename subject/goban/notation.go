package goban

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/subject"
)

// mark is a kifu.Mark as it is drawn.
type mark struct {
	kifu.Mark
	accent bool // in red, for the last move
}

// dot is the shape that marks the last move when nothing else is on its stone.
const dot = kifu.Arrow + 1

// notation decides what is written on the board, and in the notes under it.
type notation struct {
	story                   *story
	layout                  *layout
	own                     []kifu.Mark // from parameters, for the last position
	last, record, territory bool

	step   int // that shown and notes are for
	shown  []mark
	noted  string
	primed bool
}

func newNotation(s *story, l *layout, r subject.Request) (notation, error) {
	n := notation{story: s, layout: l, last: r.Bool("last"), record: r.Bool("marks"), territory: r.Bool("territory")}
	board := kifu.NewBoard(s.width, s.height)
	for _, list := range []struct {
		name  string
		shape kifu.Shape
	}{{"triangles", kifu.Triangle}, {"squares", kifu.Square}, {"circles", kifu.Circle}, {"crosses", kifu.Cross}, {"labels", kifu.Label}} {
		for i, item := range items(r.String(list.name)) {
			name, text, labelled := strings.Cut(item, ":")
			if list.shape != kifu.Label {
				name, text = item, ""
			} else if !labelled {
				text = string(rune('A' + i%26))
			}
			point, err := board.ParsePoint(name)
			if err != nil {
				return n, r.Errorf(list.name, "%w", err)
			}
			n.own = append(n.own, kifu.Mark{Shape: list.shape, Point: point, Text: text})
		}
	}
	warner := r.Opener
	if r.File != nil {
		warner = r.File.Opener
	}
	for _, step := range s.steps[s.first : s.last+1] {
		if _, err := board.Marks(step.node); err != nil {
			warner.Warnf("move %d: %v, and is left out", step.number, err)
			break
		}
	}
	s.seek(s.last)
	var labels strings.Builder
	for _, m := range n.marks(&s.position) {
		labels.WriteString(m.Text)
	}
	if err := font.Check(labels.String()); err != nil {
		warner.Warnf("labels: %v", err)
	}
	return n, nil
}

func (n *notation) marks(p *position) []mark {
	n.update(p)
	return n.shown
}

// notes returns what the numbers on the board cannot show: "78 at 72;  80 pass;  81–85 elsewhere".
func (n *notation) notes(p *position) string {
	n.update(p)
	return n.noted
}

// update gives each point at most one mark besides territory. The user's come first, then the
// record's labels and shapes, but a move's number always shows.
func (n *notation) update(p *position) {
	if n.primed && n.step == p.step {
		return
	}
	n.primed, n.step, n.shown = true, p.step, n.shown[:0]
	step := &n.story.steps[p.step]
	wanted := n.number(p)
	if p.step == n.story.last {
		wanted = append(wanted, n.own...)
	}
	recorded, _ := p.board.Marks(step.node) // faults were reported on opening
	for _, m := range slices.Backward(recorded) {
		if (isTerritory(m.Shape) && n.territory) || (!isTerritory(m.Shape) && n.record) {
			wanted = append(wanted, m)
		}
	}
	latest := step.move.Point
	marksLast := n.last && step.move.Colour != kifu.Empty && !step.move.Pass && int(p.stones[n.story.index(latest)].move) == step.number
	if marksLast {
		wanted = append(wanted, kifu.Mark{Shape: dot, Point: latest})
	}
	taken := map[kifu.Point]bool{}
	for _, m := range wanted {
		if m.Shape == kifu.Line || m.Shape == kifu.Arrow {
			n.shown = append(n.shown, mark{Mark: m})
		} else if !taken[m.Point] {
			taken[m.Point] = true
			n.shown = append(n.shown, mark{m, marksLast && m.Point == latest && !isTerritory(m.Shape)})
		}
	}
}

func isTerritory(s kifu.Shape) bool { return s == kifu.BlackTerritory || s == kifu.WhiteTerritory }

// number returns a label for each point that has a numbered move, and writes the notes. As in print,
// a point shows its first move, unless a stone of the other colour now stands there.
func (n *notation) number(p *position) (labels []kifu.Mark) {
	s := n.story
	const pass, elsewhere = -1, -2
	var order []int            // points, by their first move
	moves := map[int][]*step{} // at each of them
	for i := s.stepOf(max(1, s.numbered.first)); i <= p.step && s.numbered.holds(s.steps[i].number); i++ {
		if step := &s.steps[i]; step.move.Colour != kifu.Empty {
			at := s.index(step.move.Point)
			if step.move.Pass {
				at = pass
			} else if !n.layout.shows(step.move.Point) {
				at = elsewhere
			}
			if moves[at] == nil {
				order = append(order, at)
			}
			moves[at] = append(moves[at], step)
		}
	}
	var notes []string
	for _, at := range order {
		shown, place := 0, map[int]string{pass: "pass", elsewhere: "elsewhere"}[at]
		if at >= 0 {
			place = "at " + p.board.Name(s.point(at))
			switch stone, first := p.stones[at], moves[at][0]; {
			case stone.colour != kifu.Empty && !s.numbered.holds(int(stone.move)):
			case stone.colour == kifu.Empty || stone.colour == first.move.Colour:
				shown = first.number
			default:
				shown = int(stone.move)
			}
		}
		if shown > 0 {
			place = "at " + strconv.Itoa(shown)
			labels = append(labels, kifu.Mark{Shape: kifu.Label, Point: s.point(at), Text: strconv.Itoa(shown)})
		}
		others := slices.DeleteFunc(moves[at], func(step *step) bool { return step.number == shown })
		if len(others) > 0 {
			notes = append(notes, listMoves(others)+" "+place)
		}
	}
	n.noted = strings.Join(notes, ";  ")
	return labels
}

// listMoves writes the steps' numbers, with three or more in a row as a range.
func listMoves(steps []*step) string {
	var parts []string
	for len(steps) > 0 {
		run := 1
		for run < len(steps) && steps[run].number == steps[0].number+run {
			run++
		}
		part := strconv.Itoa(steps[0].number)
		if run < 3 {
			run = 1
		} else {
			part += "–" + strconv.Itoa(steps[run-1].number)
		}
		parts, steps = append(parts, part), steps[run:]
	}
	return strings.Join(parts, ", ")
}
