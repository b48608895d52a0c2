package goban

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sort"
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

// caption is what was last said, and of which step and page of its comment.
type caption struct {
	step, page int
	text       string
}

// Caption gives the players, the move and the result, then any notes on numbered moves, and the comment.
func (g *Game) Caption(t float64) string {
	p, _ := g.story.at(t)
	if page := g.story.pageAt(t); g.said.step != p.step || g.said.page != page {
		lines := []string{g.heading(p), g.notation.notes(p)}
		if step := &g.story.steps[p.step]; page < len(step.pages) {
			lines = append(lines, step.pages[page].text)
		} else if g.comments {
			lines = append(lines, oneLine(step.node.Comment()))
		}
		g.said = caption{p.step, page, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")}
	}
	return g.said.text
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
	if p.step > s.last-s.tried && s.tried < s.last || slices.ContainsFunc(s.steps[:p.step+1], leavesMainLine) {
		aside = append(aside, "variation")
	} else if outcome := g.info.Outcome(); outcome != "" && s.triedBy(p.step) == 0 {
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

// page is as much of a comment as a caption shows at once.
type page struct {
	text string
	end  float64 // the seconds that it takes to read this far
}

func paginate(comment string) (pages []page) {
	const linesOnPage, emsPerSecond = 3, 10
	if comment = oneLine(comment); comment == "" {
		return nil
	}
	em, end := label.Style{Size: 1}, 0.0
	for lines := range slices.Chunk(font.Wrap(comment, em, narrowLine-4), linesOnPage) {
		text := strings.Join(lines, " ")
		end += 0.5 + float64(font.Width(text, em))/emsPerSecond
		pages = append(pages, page{text, end})
	}
	return pages
}

// pageAt returns which page of its comment a step shows at time t. A still picture
// of the end has the whole comment, which counts as the page after the last.
func (s *story) pageAt(t float64) int {
	index, elapsed := s.stepAt(t)
	pages := s.steps[index].pages
	if t >= s.duration {
		return len(pages)
	}
	return sort.Search(max(0, len(pages)-1), func(i int) bool { return pages[i].end > elapsed })
}
