package studio

import (
	"encoding/binary"

	"github.com/yunzi3d/yunzi/subject"
)

// excerpt is a stretch of a side's sound. The answer repeats it, followed by left and right samples as float32.
type excerpt struct {
	Side    int     `json:"side"`
	Start   float64 `json:"start"`   // seconds into the film
	Seconds float64 `json:"seconds"` // at most 1
	Take    int     `json:"take"`    // the page's own mark
}

func (v *viewer) sound(e excerpt) []byte {
	s := v.side(e.Side)
	if s == nil || e.Start < 0 || e.Start > s.shot.Duration() {
		return nil
	}
	audible, ok := subject.As[subject.Audible](s.subject)
	if !ok {
		return nil
	}
	count := func(seconds float64) int { return int(seconds*subject.SampleRate + 0.5) }
	samples := make([][2]float32, count(min(max(e.Seconds, 0), 1)))
	audible.Sound(samples, count(e.Start))
	data, _ := binary.Append(nil, binary.LittleEndian, samples) // they have a fixed size
	return data
}
