package text

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestFloatsRoundAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("0 -0 .5 5. +1 1e5 1E+05 1e-045 1e39 16777217 16777217.0000001 1.00000005960464477539062 -1.34230289E-014")
	for range 50_000 {
		x := float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(24)-16)))
		tie := (float64(x) + float64(math.Nextafter32(x, 1e30))) / 2
		words = append(words, fmt.Sprint(x), fmt.Sprintf("%f", x), fmt.Sprintf("%e", x), fmt.Sprint(tie))
	}
	s := NewScanner(t.Context(), strings.NewReader(strings.Join(words, "\r\n")))
	for i, word := range words {
		s.Next()
		want, _ := strconv.ParseFloat(word, 32)
		if got, ok := s.Float(); !ok || math.Float32bits(got) != math.Float32bits(float32(want)) || s.Line != i+1 {
			t.Fatalf("line %d: %s gives %v, %v", s.Line, word, got, ok)
		}
	}
}

type endless struct{}

func (endless) Read(b []byte) (int, error) { return len(b), nil }

func TestAnEndlessLineStops(t *testing.T) {
	if s := NewScanner(t.Context(), endless{}); s.Next() || !strings.Contains(fmt.Sprint(s.Err()), "longer than the limit") {
		t.Error(s.Err())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if s := NewScanner(ctx, endless{}); s.Next() || !errors.Is(s.Err(), context.Canceled) {
		t.Error(s.Err())
	}
}

func TestWordsOfAnyLengthEndAtAnyBlank(t *testing.T) {
	for length := 1; length < 40; length++ {
		for _, blank := range []string{" ", "\t", "\u00a0", "\\\n", "\r"} {
			word := strings.Repeat("x", length) + "é\\"[:length%2*3] + "y"
			s := NewScanner(t.Context(), strings.NewReader(word+blank+"next"))
			s.Wavefront = true
			if s.Next(); s.Skip(word[:length]) || string(s.Word()) != word || s.Offset() != int64(len(word)) {
				t.Errorf("%q before %q", word, blank)
			}
		}
	}
}
