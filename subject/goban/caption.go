package goban

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi/internal/label"
	"github.com/yunzi3d/yunzi/kifu"
)

// font writes on the board and measures comments. Captions are drawn by the view, in its own.
var font label.Font

// The ems that fit on a line of the caption, in a picture that is square or taller, and in one of 16:9.
const (
	narrowLine = 44
	wideLine   = 72
)

// Caption gives the players, the move and the result, then any notes on numbered moves, and the comment.
func (g *Game) Caption(t float64) string {
	p, _ := g.story.at(t)
	lines := []string{g.heading(p), g.notation.notes(p)}
	if g.comments {
		comment := oneLine(g.story.steps[p.step].node.Comment())
		if _, elapsed := g.story.stepAt(t); t < g.story.duration {
			comment = pageAt(comment, elapsed)
		}
		lines = append(lines, comment)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (g *Game) heading(p *position) string {
	s := g.story
	step := &s.steps[p.step]
	title := cmp.Or(g.info.Name, g.info.Event)
	if g.info.Black.Name != "" || g.info.White.Name != "" {
		title = player(kifu.Black, g.info.Black) + "     " + player(kifu.White, g.info.White)
	}
	var aside []string
	switch {
	case step.move.Pass:
		aside = append(aside, fmt.Sprintf("Move %d, pass", step.number))
	case step.number > 0:
		aside = append(aside, fmt.Sprintf("Move %d", step.number))
	case s.moves() > 0 || step.node.Values("PL") != nil:
		aside = append(aside, player(s.turn(p.step, p.board), kifu.Player{})+" to play")
	}
	if p.step > s.last-s.tried || slices.ContainsFunc(s.steps[:p.step+1], leavesMainLine) {
		aside = append(aside, "variation")
	} else if outcome := g.info.Outcome(); outcome != "" {
		aside = append(aside, outcome)
	}
	if title == "" {
		return strings.Join(aside, "  ·  ")
	}
	return title + "\t" + strings.Join(aside, "  ·  ")
}

func leavesMainLine(s step) bool { return s.branch > 0 }

func player(c kifu.Colour, p kifu.Player) string {
	stone, name := label.BlackStone, "Black"
	if c == kifu.White {
		stone, name = label.WhiteStone, "White"
	}
	return strings.TrimSpace(fmt.Sprintf("%c %s %s", stone, cmp.Or(p.Name, name), p.Rank))
}

// captionLines returns how many lines follow the heading at most, so that the board stays clear of them.
func (g *Game) captionLines() int {
	width := float32(wideLine)
	if g.top {
		width = narrowLine
	}
	lines := func(text string) int {
		if text == "" {
			return 0
		}
		return len(font.Wrap(text, label.Style{Size: 1}, width))
	}
	longest := 0
	for _, step := range g.story.steps[g.story.first : g.story.last+1] {
		if g.comments {
			longest = max(longest, lines(oneLine(step.node.Comment())))
		}
	}
	g.story.seek(g.story.last)
	return longest + lines(g.notation.notes(&g.story.position))
}

// captionHeight returns the rows to add to a picture, so that a caption covers only those.
func captionHeight(width, height, lines int) (rows int) {
	for range 3 { // the caption grows a little with the picture
		rows = label.CaptionHeight(image.Pt(width, height+rows), lines)
	}
	return rows
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// pages cuts a comment into pieces that fit a caption, and yields each with the seconds that it takes to read.
func pages(comment string, yield func(page string, seconds float64)) {
	const linesOnPage, emsPerSecond = 3, 10
	if comment == "" {
		return
	}
	em := label.Style{Size: 1}
	for lines := range slices.Chunk(font.Wrap(comment, em, narrowLine-4), linesOnPage) {
		page := strings.Join(lines, " ")
		yield(page, 0.5+float64(font.Width(page, em))/emsPerSecond)
	}
}

func readingTime(comment string) (total float64) {
	pages(oneLine(comment), func(_ string, seconds float64) { total += seconds })
	return total
}

func pageAt(comment string, elapsed float64) (shown string) {
	pages(comment, func(page string, seconds float64) {
		if elapsed >= 0 || shown == "" {
			shown = page
		}
		elapsed -= seconds
	})
	return shown
}
