package main

import (
	"bytes"
	"os"
	"testing"

	"github.com/yunzi3d/yunzi"
)

func TestTheFilmMovesAndLoops(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := run(t.Context(), "%d.png", yunzi.Args{"size": "64x48", "fps": "0.1", "seconds": "30"}); err != nil {
		t.Fatal(err)
	}
	frame := func(name string) []byte {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if bytes.Equal(frame("0.png"), frame("1.png")) || !bytes.Equal(frame("0.png"), frame("2.png")) {
		t.Error("the picture should change after 10 s, and be back after 20 s")
	}
}
