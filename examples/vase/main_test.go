package main

import (
	"math"
	"testing"

	"github.com/yunzi3d/yunzi"
)

func TestTheVaseIsPrintable(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := run(t.Context(), []string{"height=25cm", "waist=0.2"}); err != nil {
		t.Fatal(err)
	}
	shot, err := yunzi.Open(t.Context(), "vase.stl", yunzi.Options{})
	if err != nil {
		t.Fatal(err)
	}
	info, err := shot.Info(t.Context())
	if err != nil || !info.Closed || info.Volume <= 0 || math.Abs(float64(info.Bounds.Size()[2])-250) > 0.01 {
		t.Errorf("got %+v and %v, want a solid 250 mm high", info, err)
	}
}
