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

// parseKeys returns the keys of each of the parameter's numbers.
func (p *Param) parseKeys(text string) (keys [3]Keys, err error) {
	clock := Param{Unit: "s", Max: math.Inf(1)}
	for text != "" {
		amount, rest, ok := strings.Cut(text, "@")
		if !ok {
			return keys, errors.New("keyframes are written VALUE@SECONDS,VALUE@SECONDS")
		}
		var when string
		when, text, _ = strings.Cut(rest, ",")
		list, err := p.parseNumbers(amount)
		if err != nil {
			return keys, fmt.Errorf("%s %w", amount, err)
		}
		t, err := clock.parseNumber(when)
		if err != nil {
			return keys, fmt.Errorf("time %s %w", when, err)
		}
		for i := range max(1, p.Count) {
			keys[i] = append(keys[i], Key{t, list[i]})
		}
	}
	for _, k := range keys {
		sort.SliceStable(k, func(i, j int) bool { return k[i].Time < k[j].Time })
	}
	return keys, nil
}
