package opengl

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/internal/testenv"
)

// openShot opens a subject until the test ends. Words are parameters, or view options after "--".
func openShot(t testing.TB, subject, words string) *yunzi.Shot {
	t.Helper()
	o := yunzi.Options{Params: yunzi.Args{}, View: yunzi.Args{"size": "400x240"}}
	for word := range strings.FieldsSeq(words) {
		key, value, _ := strings.Cut(word, "=")
		if option, ok := strings.CutPrefix(key, "--"); ok {
			o.View[option] = value
		} else {
			o.Params[key] = value
		}
	}
	shot, err := yunzi.Open(t.Context(), subject, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(shot.Close)
	return shot
}

// compare draws a subject with both renderers.
func compare(t *testing.T, r *Renderer, subject, words string) {
	t.Helper()
	shot := openShot(t, subject, words)
	defer shot.Close()
	want, err := shot.Image(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	shot.Renderer = r
	got, err := shot.Image(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	likeness := psnr(got, want)
	t.Logf("%5.1f dB %s %s", likeness, filepath.Base(subject), words)
	if likeness < leastPSNR {
		t.Errorf("%s %s: %.1f dB", subject, words, likeness)
	}
}

func TestSubjectsMatchTheCPU(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles many shaders")
	}
	r := openChecked(t)
	t.Run("built-ins", func(t *testing.T) {
		for _, d := range yunzi.Subjects() {
			if !d.NeedsFile {
				compare(t, r, d.Name, "")
			}
		}
		compare(t, r, "stone", "colour=black backlit=true")
		compare(t, r, "stone", "material=glass")
		compare(t, r, "impostors", "style=flat lines=2")
		compare(t, r, "goban", "view=top numbers=all set=glass")
		compare(t, r, "snow", "preset=thunderstorm hail=5 cells=40")
	})
	t.Run("modes", func(t *testing.T) {
		for mode := range strings.FieldsSeq("wire points normals uv depth zebra facing corners") {
			compare(t, r, "teapot", "--mode="+mode)
		}
		for mode := range strings.FieldsSeq("uv zebra corners") {
			compare(t, r, "impostors", "count=30 --mode="+mode)
		}
		compare(t, r, "goban", "--mode=zebra") // its bevels are thinner than a pixel
		compare(t, r, "sphere", "--overlay=wire,normals,axes --shading=flat")
		compare(t, r, "sphere", "--shading=vertex")
	})
	t.Run("models", func(t *testing.T) {
		table, err := os.ReadFile(testenv.Data(t, "models/expected.tsv"))
		if err != nil {
			t.Fatal(err)
		}
		rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
		if len(rows) == 0 {
			t.Fatal("no models are listed")
		}
		for _, row := range rows {
			name, _, _ := strings.Cut(row, "\t")
			compare(t, r, testenv.Data(t, "models/"+name), "--size=240x160")
		}
	})
}
