// Package figuretest opens subjects for tests.
package figuretest

import (
	"math"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Args reads "key=value key=value".
func Args(line string) subject.Args {
	args := subject.Args{}
	for field := range strings.FieldsSeq(line) {
		key, value, _ := strings.Cut(field, "=")
		args[key] = value
	}
	return args
}

func open(t testing.TB, d *subject.Definition, line string) (subject.Subject, error) {
	return (&subject.Opener{Definitions: []*subject.Definition{d}}).Open(t.Context(), d.Name, Args(line))
}

// Open returns the scene and the facts of a subject with the given parameters.
func Open(t testing.TB, d *subject.Definition, line string) (*scene.Scene, subject.Facts) {
	t.Helper()
	s, err := open(t, d, line)
	if err != nil {
		t.Fatal(err)
	}
	content, err := s.Scene(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	described, _ := subject.As[subject.Described](s)
	facts, err := described.Facts(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return content, facts
}

// Refused checks that each line of parameters gives an error with the given words in it.
func Refused(t testing.TB, d *subject.Definition, words map[string]string) {
	t.Helper()
	for line, want := range words {
		if _, err := open(t, d, line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

// Near checks that got is within a fraction of want.
func Near[F float32 | float64](t testing.TB, name string, got F, want, fraction float64) {
	t.Helper()
	if ok := math.Abs(float64(got)-want) <= fraction*math.Abs(want); !ok {
		t.Errorf("%s is %.8g, want %.8g", name, got, want)
	}
}
