package goban

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/subject"
)

var params = []subject.Param{
	{Name: "game", Kind: subject.Integer, Default: "1", Min: 1, Max: math.Inf(1), Slider: subject.Slider{Min: 1, Max: 10}, Help: "which game of a collection"},
	{Name: "variation", Kind: subject.Text, Check: check(parseVariation), Help: "the branches to take, as MOVE:BRANCH with commas; 57:2 is the first alternative to move 57"},
	{Name: "move", Kind: subject.Integer, Choices: []string{"last"}, Max: math.Inf(1), Slider: subject.Slider{Max: 400}, Help: "the position after this move, where a film ends; by default the last"},
	{Name: "node", Kind: subject.Integer, Max: math.Inf(1), Slider: subject.Slider{Max: 400}, Help: "in place of move, for diagrams that have no moves: the step along the line, from 0"},
	{Name: "try", Kind: subject.Text, Help: "moves to play from there, such as Q16,R14,pass; b:Q16 or w:Q16 gives the colour"},
	{Name: "board", Kind: subject.Text, Help: "with no record, an empty board of this size, such as 19 or 9x13"},

	{Name: "view", Kind: subject.Choice, Choices: []string{"player", "top"}, Default: "player", Help: "from Black's seat, or straight down as a diagram"},
	{Name: "crop", Kind: subject.Text, Choices: []string{"none", "auto", "top-left", "top-right", "bottom-left", "bottom-right", "top", "bottom", "left", "right"},
		Help: "show a part of the board: auto fits the stones, and A1:K8 gives two corners"},
	{Name: "coordinates", Kind: subject.Bool, Help: "letters and numbers round the edge; by default in the top view and with move numbers"},

	{Name: "numbers", Kind: subject.Text, Choices: []string{"none", "all", "variation"}, Check: check(parseRange), Help: "number the stones of these moves, such as 120-127 or 120-"},
	{Name: "captured", Kind: subject.Choice, Choices: []string{"lift", "keep"}, Default: "lift", Help: "keep leaves stones on the board that numbered moves capture, as books do"},
	{Name: "last", Kind: subject.Bool, Default: "true", Help: "mark the last move"},
	{Name: "marks", Kind: subject.Bool, Default: "true", Help: "show the record's own labels, shapes and arrows"},
	{Name: "territory", Kind: subject.Bool, Default: "true", Help: "show the territory that the record marks"},
	{Name: "labels", Kind: subject.Text, Help: "labels to add, such as Q16:A,R14:B"},
	{Name: "triangles", Kind: subject.Text, Help: "points to mark with a triangle, such as Q16,R14"},
	{Name: "squares", Kind: subject.Text, Help: "points to mark with a square"},
	{Name: "circles", Kind: subject.Text, Help: "points to mark with a circle"},
	{Name: "crosses", Kind: subject.Text, Help: "points to mark with a cross"},
	{Name: "comments", Kind: subject.Bool, Default: "false", Help: "show comments in the caption; a film waits while they are read"},

	{Name: "set", Kind: subject.Choice, Choices: []string{"yunzi", "shell", "slate", "glass"}, Default: "yunzi", Help: "the stones, and a board to suit; shell and slate are the same set"},
	{Name: "bowls", Kind: subject.Bool, Help: "bowls, with the prisoners in their lids; by default in the player's view of a whole board"},
	{Name: "colour", Kind: subject.Colour, Help: "of the board's wood"},
	{Name: "texture", Kind: subject.Picture, Help: "a picture for the board, in place of wood"},
	{Name: "scatter", Max: 1, Help: "how far stones sit off their points; by default 1, and 0.4 in the top view"},
	{Name: "seed", Kind: subject.Integer, Default: "1", Max: 1 << 32, Slider: subject.Slider{Max: 100}, Help: "fixes the grain and where each stone lands"},
	{Name: "segments", Kind: subject.Integer, Min: 8, Max: 256, Help: "steps round each stone; by default 28 on a full board, and more on a small one"},

	{Name: "from", Kind: subject.Integer, Default: "0", Max: math.Inf(1), Slider: subject.Slider{Max: 400}, Help: "the first move that a film plays"},
	{Name: "pace", Unit: "s", Default: "0.6", Min: 0.01, Max: 600, Slider: subject.Slider{Min: 0.1, Max: 3}, Help: "time for each move"},
	{Name: "hold", Unit: "s", Default: "3", Max: 600, Slider: subject.Slider{Max: 10}, Help: "time on the last position"},

	{Name: "encoding", Kind: subject.Text, Help: "of the record's text, if it is read wrongly: gbk, big5, shift_jis, euc-kr and so on"},
}

func check[T any](parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

// items splits a list at commas and spaces.
func items(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// flag returns a Bool parameter whose default depends on others.
func flag(r subject.Request, name string, usual bool) bool {
	if r.Given(name) {
		return r.Bool(name)
	}
	return usual
}

func parseVariation(text string) ([]kifu.Choice, error) {
	var choices []kifu.Choice
	for _, item := range items(text) {
		move, branch, ok := strings.Cut(item, ":")
		if !ok {
			move, branch = "0", item
		}
		m, badMove := strconv.ParseUint(move, 10, 31)
		b, badBranch := strconv.ParseUint(branch, 10, 31)
		if badMove != nil || badBranch != nil {
			return nil, errors.New("must be MOVE:BRANCH, such as 57:2, where branch 1 is the main line; a branch alone is taken at the next fork")
		}
		choices = append(choices, kifu.Choice{Move: int(m), Branch: int(b)})
	}
	return choices, nil
}

// span is the moves from first to last, both included. The zero value holds none.
type span struct{ first, last int }

const endless = math.MaxInt32

func (s span) holds(move int) bool { return move > 0 && s.first <= move && move <= s.last }

func parseRange(text string) (span, error) {
	text = strings.NewReplacer("–", "-", "..", "-", " ", "").Replace(text)
	if text == "" {
		return span{}, nil
	}
	from, to, ranged := strings.Cut(text, "-")
	if !ranged {
		to = from
	} else if to == "" {
		to = strconv.Itoa(endless)
	}
	first, badFirst := strconv.ParseUint(from, 10, 31)
	last, badLast := strconv.ParseUint(to, 10, 31)
	if badFirst != nil || badLast != nil || first > last {
		return span{}, errors.New("must be all, none, variation, or a rising range of moves such as 120-127 or 120-")
	}
	return span{int(first), int(last)}, nil
}
