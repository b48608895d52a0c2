package text

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

// scan calls use for each line of some Wavefront text.
func scan(t *testing.T, text string, use func(*Scanner)) {
	t.Helper()
	f := NewFile(strings.NewReader(text))
	f.Wavefront = true
	if err := f.Scan(t.Context(), func(s *Scanner) error { use(s); return nil }); err != nil {
		t.Fatal(err)
	}
}

func TestFloatsRoundAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("0 -0 .5 5. +1 1e5 1E+05 1e-045 1e39 16777217 16777217.0000001 1.00000005960464477539062 -1.34230289E-014")
	for range 50_000 {
		x := float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(24)-16)))
		tie := (float64(x) + float64(math.Nextafter32(x, 1e30))) / 2
		words = append(words, fmt.Sprint(x), fmt.Sprintf("%f", x), fmt.Sprintf("%e", x), fmt.Sprint(tie))
	}
	line := 0
	scan(t, strings.Join(words, "\r\n"), func(s *Scanner) {
		want, _ := strconv.ParseFloat(words[line], 32)
		line++
		if got, ok := s.Float(); !ok || math.Float32bits(got) != math.Float32bits(float32(want)) || s.Line != line {
			t.Fatalf("line %d: %s gives %v, %v", s.Line, words[line-1], got, ok)
		}
	})
	if line != len(words) {
		t.Errorf("%d of %d lines", line, len(words))
	}
}

func TestWholeNumbersAreExact(t *testing.T) {
	scan(t, "0 7 -12 1234567 16777217 123456789 16777217.0 4000000001 0.5 x 9", func(s *Scanner) {
		want := []float64{0, 7, -12, 1234567, 16777217, 123456789, 16777217, 4000000001, 0.5}
		if got := s.Numbers(nil); !slices.Equal(got, want) || string(s.Word()) != "x" {
			t.Errorf("got %v", got)
		}
	})
	for digits := 1; digits <= 18; digits++ {
		word := "-987654321098765432"[:1+digits]
		scan(t, word+"/:", func(s *Scanner) {
			if n, ok := s.Digits(); !ok || fmt.Sprint(n) != word || !s.Take('/') {
				t.Errorf("%s gives %d", word, n)
			}
		})
	}
}

func TestWordsOfAnyLengthEndAtAnyBlank(t *testing.T) {
	for length := 1; length < 40; length++ {
		for _, blank := range []string{" ", "\t", "\u00a0", "\\\n", "\r"} {
			word := strings.Repeat("x", length) + "é\\"[:length%2*3] + "y"
			scan(t, word+blank+"# comment", func(s *Scanner) {
				if s.Skip(word[:length]) || string(s.Word()) != word || s.More() {
					t.Errorf("%q before %q", word, blank)
				}
			})
		}
	}
}

// sumLines parses statements that each hold their line's number, and then 1. It returns how many it merged.
func sumLines(ctx context.Context, r io.Reader) (count int, err error) {
	f := NewFile(r)
	f.Wavefront = true
	type statement struct{ line, says int }
	err = f.Parse(ctx, func(s *Scanner, b *[]statement) error {
		for *b = (*b)[:0]; s.Next(); {
			line := s.Line
			numbers := s.Numbers(nil)
			if len(numbers) != 2 {
				return s.Expected("two numbers")
			}
			*b = append(*b, statement{line, int(numbers[0])})
		}
		return nil
	}, func(b *[]statement) error {
		for _, s := range *b {
			if count++; f.Lines+s.line != s.says {
				return f.Errorf(s.line, "it says %d", s.says)
			}
		}
		return nil
	})
	return count, err
}

func TestBlocksKeepStatementsWholeAndLinesCounted(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		const statements = 100_000
		random := rand.New(rand.NewPCG(3, 4))
		var text strings.Builder
		line := 1
		for range statements {
			between := []string{" ", " \\\n", "\\ \n\n", " \\\n\u00a0\n "}[random.IntN(4)]
			fmt.Fprintf(&text, "%d%s1\n", line, between)
			line += 1 + strings.Count(between, "\n")
		}
		good := strings.ReplaceAll(text.String(), "\n", end)
		if count, err := sumLines(t.Context(), strings.NewReader(good)); err != nil || count != statements {
			t.Errorf("%q: %d statements, error %v", end, count, err)
		}
		count, err := sumLines(t.Context(), strings.NewReader(good+"wrong"+end+good))
		if want := fmt.Sprintf(`line %d: expected two numbers, but found "wrong"`, line); count != statements || fmt.Sprint(err) != want {
			t.Errorf("%q: %d statements, error %v", end, count, err)
		}
		broken := io.MultiReader(strings.NewReader(good), iotest.ErrReader(io.ErrUnexpectedEOF))
		if _, err := sumLines(t.Context(), broken); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%q: error %v from a broken source", end, err)
		}
	}
}

type endless struct{}

func (endless) Read(b []byte) (int, error) { return len(b), nil }

func TestAnEndlessLineStops(t *testing.T) {
	if _, err := sumLines(t.Context(), endless{}); !strings.Contains(fmt.Sprint(err), "line 1: it is longer than the limit") {
		t.Error(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sumLines(ctx, endless{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
