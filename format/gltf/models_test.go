package gltf

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func readFile(t testing.TB, name string) *scene.Scene {
	t.Helper()
	f := must(os.Open(name))
	defer f.Close()
	s, err := Read(t.Context(), f, format.Options{Files: os.DirFS(filepath.Dir(name)), Warn: func(w string) { t.Error(w) }})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// corners returns every triangle's corners in world space.
func corners(s *scene.Scene) (out []mgl32.Vec3) {
	s.Walk(func(n *scene.Node, world mgl32.Mat4) bool {
		if n.Mesh != nil && !n.Scenery {
			for _, instance := range n.Placings() {
				m := world.Mul4(instance.Matrix())
				for _, i := range n.Mesh.Indices {
					out = append(out, mgl32.TransformCoordinate(n.Mesh.Positions[i], m))
				}
			}
		}
		return !n.Scenery
	})
	return out
}

// eachPublicModel runs check on each glTF row of the table of right answers.
func eachPublicModel(t *testing.T, check func(t *testing.T, path string, want []float64)) {
	table := must(os.ReadFile(testenv.Data(t, "models/expected.tsv")))
	rows := 0
	for line := range strings.Lines(string(table)) {
		fields := strings.Fields(line)
		if len(fields) == 0 || !strings.HasPrefix(filepath.Ext(fields[0]), ".gl") {
			continue
		}
		var want []float64
		for _, f := range fields[1:] {
			want = append(want, must(strconv.ParseFloat(f, 64)))
		}
		rows++
		t.Run(fields[0], func(t *testing.T) { check(t, testenv.Data(t, "models/"+fields[0]), want) })
	}
	if rows < 10 {
		t.Errorf("only %d glTF rows", rows)
	}
}

func TestPublicModelsHaveTheRightCountsAndBounds(t *testing.T) {
	eachPublicModel(t, func(t *testing.T, path string, want []float64) {
		all, box := corners(readFile(t, path)), mesh.EmptyBox()
		for _, p := range all {
			box.Add(p)
		}
		got := append(append([]float32{float32(len(all) / 3)}, box.Min[:]...), box.Max[:]...)
		for k := range got {
			if math.Abs(float64(got[k])-want[k]) > 1e-5 {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
