package studio

import (
	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/goban"
)

// game is a [goban.Place] as the page takes it.
type game struct {
	Number  int    `json:"number"`
	Games   int    `json:"games"`
	Move    int    `json:"move"`
	Moves   int    `json:"moves"`
	Tried   int    `json:"tried"`
	Turn    string `json:"turn"`
	Played  string `json:"played"`
	Comment string `json:"comment"`

	Steps    map[string]yunzi.Args `json:"steps"` // first, previous, next, last and pass; null leads nowhere
	Branches []branch              `json:"branches"`
}

type branch struct {
	Name    string     `json:"name"`
	Colour  string     `json:"colour"`
	Current bool       `json:"current"`
	Args    yunzi.Args `json:"args"`
}

// attempt is a click on a side, in shares of its pane from the top left corner.
type attempt struct {
	Side int     `json:"side"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

// outcome has the parameters that play an attempt, or the reason why not. Off the board it has neither.
type outcome struct {
	Side    int        `json:"side"`
	Args    yunzi.Args `json:"args"`
	Refusal string     `json:"refusal"`
}

// game returns the side's game, unless it is inside another subject, whose parameters are not its own.
func (s *side) game() *goban.Game {
	o := s.server.config.Options
	if d, _, err := o.Opener().Lookup(s.good.Subject); err != nil || d != goban.Definition {
		return nil
	}
	g, _ := subject.As[*goban.Game](s.subject)
	return g
}

func (s *side) describeGame() *game {
	g := s.game()
	if g == nil {
		return nil
	}
	t := s.shot.Moment()
	p := g.Place(t)
	described := &game{
		Number: p.Game, Games: p.Games, Move: p.Move, Moves: p.Moves, Tried: p.Tried,
		Turn: p.Turn.String(), Played: p.Played, Comment: p.Comment, Branches: []branch{},
		Steps: map[string]yunzi.Args{"first": p.First, "previous": p.Previous, "next": p.Next, "last": p.Last, "pass": g.Pass(t)},
	}
	for _, b := range p.Branches {
		described.Branches = append(described.Branches, branch{b.Name, b.Colour.String(), b.Current, b.Args})
	}
	return described
}

func (v *viewer) try(a attempt) *outcome {
	result := &outcome{Side: a.Side}
	s := v.side(a.Side)
	if s == nil || s.game() == nil {
		return result
	}
	hit, ok := s.shot.Pick(int(a.X*float64(s.image.Rect.Dx())), int(a.Y*float64(s.image.Rect.Dy())))
	if !ok {
		return result
	}
	if point, ok := s.game().PointAt(hit.Position); ok {
		var err error
		if result.Args, err = s.game().Try(s.shot.Moment(), point); err != nil {
			result.Refusal = err.Error()
		}
	}
	return result
}
