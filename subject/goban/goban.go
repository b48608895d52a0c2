// Package goban shows a Go game record as a board with stones: one position, or a replay.
//
// Open it through [Definition]. Its subject is a [*Game], which a viewer can also ask about the
// game tree, and use to try moves.
package goban

import (
	"context"
	_ "embed" // for the example game
	"fmt"
	"strings"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Definition declares the subject "goban", which also opens SGF, GIB and NGF files.
var Definition = &subject.Definition{
	Name:       "goban",
	Summary:    "A Go board with a game on it, from an SGF, GIB or NGF record",
	Params:     params,
	Extensions: []string{".sgf", ".gib", ".ngf"},
	Open:       open,
}

//go:embed example.sgf
var exampleGame string

// Game is a record with one line of play chosen from it. Its film runs along that line to the
// chosen position, which is what a still picture shows.
type Game struct {
	record []*kifu.Game
	number int // of the chosen game, from 1
	info   kifu.Info

	story    *story
	notation notation
	table    *table
	said     caption

	top, comments bool
}

func open(_ context.Context, r subject.Request) (subject.Subject, error) {
	record, err := readRecord(r)
	if err != nil {
		return nil, err
	}
	g := &Game{record: record, number: r.Int("game"), top: r.String("view") == "top", comments: r.Bool("comments")}
	g.said.step = -1
	if g.number > len(record) {
		return nil, r.Errorf("game", "the record has %s", count(len(record), "game"))
	}
	game := record[g.number-1]
	g.info = game.Info()
	if g.story, err = newStory(game, r); err != nil {
		return nil, err
	}
	if g.table, err = newTable(g.story, r); err != nil {
		return nil, err
	}
	if g.notation, err = newNotation(g.story, &g.table.layout, r); err != nil {
		return nil, err
	}
	g.story.schedule(r.Float("pace"), r.Float("hold"), g.comments)
	return g, nil
}

func readRecord(r subject.Request) ([]*kifu.Game, error) {
	o := kifu.Options{Encoding: r.String("encoding"), MaxNodes: r.Opener.Limits.Nodes}
	switch {
	case r.File != nil && r.Given("board"):
		return nil, r.Errorf("board", "is for an empty board; a record has its own size")
	case r.File != nil:
		o.Warn = r.File.Opener.Warn
		return kifu.Read(r.File, o)
	case r.Given("board"):
		g := &kifu.Game{Root: &kifu.Node{}}
		g.Root.Set("GM", "1")
		g.Root.Set("FF", "4")
		g.Root.Set("SZ", strings.NewReplacer("x", ":", "X", ":", "×", ":").Replace(r.String("board")))
		if _, _, err := g.Size(); err != nil {
			return nil, r.Errorf("board", "a board has 1 to %d lines each way, as in 19 or 9x13", kifu.MaxSize)
		}
		return []*kifu.Game{g}, nil
	}
	return kifu.Read(strings.NewReader(exampleGame), o)
}

// Scene returns the board at time t.
func (g *Game) Scene(_ context.Context, t float64) (*scene.Scene, error) {
	p, progress := g.story.at(t)
	g.table.arrange(p, progress)
	g.table.annotate(g.notation.marks(p))
	return &g.table.scene, nil
}

// Solid returns the board at time t, as it is measured and exported.
func (g *Game) Solid(ctx context.Context, t float64) (*scene.Scene, error) {
	_, err := g.Scene(ctx, t)
	return g.table.solid(), err
}

// Duration is the length of the replay, with the hold on its last position.
func (g *Game) Duration() float64 { return g.story.duration }

// Moment is the end of the replay.
func (g *Game) Moment() float64 { return g.story.duration }

// Stretch changes the pace so that the replay lasts the given time. With 0 it has its own pace again.
func (g *Game) Stretch(seconds float64) { g.story.stretch(seconds) }

// Facts describe the game, and the position at time t.
func (g *Game) Facts(_ context.Context, t float64) (subject.Facts, error) {
	p, _ := g.story.at(t)
	b := p.board
	width, height := b.Size()
	return subject.Facts{{Key: "game", Value: subject.Facts{
		{Key: "width", Value: width},
		{Key: "height", Value: height},
		{Key: "moves", Value: b.Moves()},
		{Key: "black_stones", Value: b.Stones(kifu.Black)},
		{Key: "white_stones", Value: b.Stones(kifu.White)},
		{Key: "captured_by_black", Value: b.CapturedBy(kifu.Black)},
		{Key: "captured_by_white", Value: b.CapturedBy(kifu.White)},
		{Key: "black_player", Value: g.info.Black.Name},
		{Key: "white_player", Value: g.info.White.Name},
		{Key: "black_rank", Value: g.info.Black.Rank},
		{Key: "white_rank", Value: g.info.White.Rank},
		{Key: "komi", Value: g.info.Komi},
		{Key: "handicap", Value: g.info.Handicap},
		{Key: "result", Value: g.info.Result},
		{Key: "event", Value: g.info.Event},
		{Key: "date", Value: g.info.Date},
		{Key: "total_moves", Value: g.story.moves()},
		{Key: "games", Value: len(g.record)},
		{Key: "variations", Value: g.story.forks()},
	}}}, nil
}

// count writes "1 move" or "2 moves".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
