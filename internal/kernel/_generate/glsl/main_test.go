package main

import (
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

// What is translated is tested on a driver, from package glsltest.
func TestRefusalsNameThePlaceAndCause(t *testing.T) {
	p, err := source.Load("testdata/refused")
	if err != nil {
		t.Fatal(err)
	}
	causes := map[string]string{
		"Recursive": "calls itself", "Memory": "may read memory", "Alias": "local pointer",
		"Double": "no type for float64", "Global": "table is neither", "Break": "a loop's own break",
	}
	roots := p.Marked("//kernel:glsl")
	if len(roots) != len(causes) {
		t.Fatalf("found %d functions", len(roots))
	}
	for _, f := range roots {
		_, err := translate(p, []*source.Func{f})
		if want := causes[f.Object.Name()]; err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "refused.go:") {
			t.Errorf("%s: got %v, want %q", f.Object.Name(), err, want)
		}
	}
}
