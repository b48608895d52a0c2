package goban

import (
	"slices"
	"sort"

	"github.com/yunzi3d/yunzi/kifu"
)

// The longest that a stone takes to be placed, and captures to be lifted, in seconds.
const (
	placingTime = 0.12
	liftingTime = 0.32
)

// timing lays the steps out in time.
type timing struct {
	placing, lifting float64
	played           float64 // when the last step has been shown, at the film's own pace
	hold             float64
	speed            float64 // of a stretched film
	duration         float64
}

func (s *story) schedule(pace, hold float64, comments bool) {
	s.placing, s.lifting, s.hold = min(placingTime, 0.4*pace), min(liftingTime, pace), hold
	for i := s.first; i <= s.last; i++ {
		step := &s.steps[i]
		step.start = s.played
		if i == s.first || step.move.Colour != kifu.Empty || changesStones(step.node) {
			s.played += pace
		}
		if step.captures && i > s.first {
			s.played += s.lifting
		}
		if comments {
			if step.pages = paginate(step.node.Comment()); step.pages != nil {
				s.played += step.pages[len(step.pages)-1].end
			}
		}
	}
	if s.first == s.last {
		s.played, s.hold = 0, 0 // nothing moves
	}
	s.stretch(0)
}

// stretch keeps the hold if it can, but gives it at most a third of the film.
func (s *story) stretch(seconds float64) {
	s.speed, s.duration = 1, s.played+s.hold
	if seconds > 0 && s.played > 0 {
		s.speed, s.duration = s.played/(seconds-min(s.hold, seconds/3)), seconds
	}
}

// stepAt returns the step that shows at time t, and for how long it has, at the film's own pace.
func (s *story) stepAt(t float64) (index int, elapsed float64) {
	t *= s.speed
	index = s.first + sort.Search(s.last-s.first, func(i int) bool { return s.steps[s.first+i+1].start > t })
	return index, t - s.steps[index].start
}

// progress is how far the two parts of a move have come, each from 0 to 1.
type progress struct{ placed, lifted float32 }

// at returns the position at time t, which holds until the next call, and how far its move has come.
func (s *story) at(t float64) (*position, progress) {
	index, elapsed := s.stepAt(t)
	step, now := &s.steps[index], progress{1, 1}
	share := func(x float64) float32 { return float32(min(max(x, 0), 1)) }
	if index > s.first && step.move.Colour != kifu.Empty && !step.move.Pass {
		now.placed = share(elapsed / s.placing)
		if step.captures {
			now.lifted = share((elapsed - s.placing) / s.lifting)
		}
	}
	s.seek(index)
	return &s.position, now
}

// stone is what a picture shows on a point.
type stone struct {
	colour kifu.Colour
	move   int32 // that played it; 0 if it was set up
}

// position is the board after a step.
type position struct {
	step   int
	board  *kifu.Board
	stones []stone // in rows
	before []stone // just before the step's move
}

// seek replays from where it last stopped, so that a film takes one pass.
func (s *story) seek(target int) {
	p := &s.position
	if p.board == nil || target < p.step {
		*p = position{step: -1, board: kifu.NewBoard(s.width, s.height), stones: make([]stone, s.width*s.height)}
	}
	for p.step < target {
		p.step++
		step := &s.steps[p.step]
		if changesStones(step.node) {
			s.setUp(step.node)
		}
		if p.step == target {
			p.before = append(p.before[:0], p.stones...)
		}
		if step.move.Colour != kifu.Empty {
			s.play(step)
		}
	}
}

func changesStones(n *kifu.Node) bool {
	return slices.ContainsFunc(n.Properties, func(p kifu.Property) bool { return p.Name == "AB" || p.Name == "AW" || p.Name == "AE" })
}

func (s *story) setUp(n *kifu.Node) {
	p := &s.position
	_ = p.board.SetUp(n) // the whole line was replayed when it was opened
	for i := range p.stones {
		if colour := p.board.At(s.point(i)); colour != p.stones[i].colour {
			p.stones[i] = stone{colour: colour}
		}
	}
}

func (s *story) play(step *step) {
	p := &s.position
	p.board.Play(step.move)
	if step.move.Pass {
		return
	}
	keep := s.keep && s.numbered.holds(step.number)
	if played := &p.stones[s.index(step.move.Point)]; !keep || played.colour == kifu.Empty {
		*played = stone{step.move.Colour, int32(step.number)}
	}
	if !keep {
		for _, point := range p.board.Removed() {
			p.stones[s.index(point)] = stone{}
		}
	}
}

func (s *story) index(p kifu.Point) int { return p.Y*s.width + p.X }

func (s *story) point(index int) kifu.Point {
	return kifu.Point{X: index % s.width, Y: index / s.width}
}
