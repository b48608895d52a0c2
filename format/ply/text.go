package ply

import (
	"math"

	"github.com/yunzi3d/yunzi/format/internal/text"
)

// numberLines is a block of a text file, read without knowing which elements it holds.
type numberLines struct {
	numbers []float64
	ends    []lineEnd
	words   []string // the first is empty
}

type lineEnd struct{ line, numbers, word int32 }

// numberLine is the numbers with which a line begins, and any word that follows them.
type numberLine struct {
	numbers []float64
	word    *string
	line    int
}

func parseLines(s *text.Scanner, b *numberLines) error {
	b.numbers, b.ends, b.words = b.numbers[:0], b.ends[:0], append(b.words[:0], "")
	for s.Next() {
		b.numbers = s.Numbers(b.numbers)
		end := lineEnd{line: int32(s.Line), numbers: int32(len(b.numbers))}
		if s.More() {
			end.word, b.words = int32(len(b.words)), append(b.words, string(s.Word()))
		}
		b.ends = append(b.ends, end)
	}
	return nil
}

func (b *numberLines) all(yield func(numberLine) bool) {
	var start int32
	for _, end := range b.ends {
		if !yield(numberLine{b.numbers[start:end.numbers], &b.words[end.word], int(end.line)}) {
			return
		}
		start = end.numbers
	}
}

// take returns the line's next number.
func (r *rows) take(p *property, whole bool) float64 {
	if numbers := r.line.numbers; len(numbers) > 0 && (!whole || float64(int64(numbers[0])) == numbers[0] && math.Abs(numbers[0]) <= 1<<53) {
		r.line.numbers = numbers[1:]
		return numbers[0]
	}
	const expected = "expected a %snumber for %.40q, but "
	kind := ""
	if whole {
		kind = "whole "
	}
	switch l := r.line; {
	case len(l.numbers) > 0:
		r.fail(r.text.Errorf(l.line, expected+"found %g", kind, p.name, float32(l.numbers[0])))
	case *l.word != "":
		r.fail(r.text.Errorf(l.line, expected+"found %.40q", kind, p.name, *l.word))
	default:
		r.fail(r.text.Errorf(l.line, expected+"the line ends", kind, p.name))
	}
	return 0
}
