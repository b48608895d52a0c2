package subject

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"strings"
)

// Key is a number's value at one moment of a film.
type Key struct{ Time, Value float64 }

// Keys are a number's keyframes, in order of time. As an argument they are written
// VALUE@SECONDS,VALUE@SECONDS: "2@0,10@5".
type Keys []Key

// At returns the value at time t. It is linear between keys, and holds before the first
// and after the last. Two keys at one time make a step.
func (k Keys) At(t float64) float64 {
	next := sort.Search(len(k), func(i int) bool { return k[i].Time > t })
	switch next {
	case 0:
		return k[0].Value
	case len(k):
		return k[next-1].Value
	}
	a, b := k[next-1], k[next]
	return a.Value + (b.Value-a.Value)*(t-a.Time)/(b.Time-a.Time)
}

// String writes the keys as an argument.
func (k Keys) String() string {
	parts := make([]string, len(k))
	for i, key := range k {
		parts[i] = FormatNumber(key.Value) + "@" + FormatNumber(key.Time)
	}
	return strings.Join(parts, ",")
}

func (p *Param) parseKeys(text string) (Keys, error) {
	clock := Param{Unit: "s", Max: math.Inf(1)}
	var keys Keys
	for part := range strings.SplitSeq(text, ",") {
		amount, when, ok := strings.Cut(part, "@")
		if !ok {
			return nil, errors.New("keyframes are written VALUE@SECONDS,VALUE@SECONDS")
		}
		x, err := p.parseNumber(amount)
		if err != nil {
			return nil, fmt.Errorf("%s %w", amount, err)
		}
		t, err := clock.parseNumber(when)
		if err != nil {
			return nil, fmt.Errorf("time %s %w", when, err)
		}
		keys = append(keys, Key{t, x})
	}
	sort.SliceStable(keys, func(i, j int) bool { return keys[i].Time < keys[j].Time })
	return keys, nil
}
