package modeltest_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/format/internal/modeltest"
	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/mesh"
)

// figure runs a program, and returns a way to find the number after a label in its report.
func figure(t *testing.T, tool string, args ...string) func(label string) float64 {
	report, err := exec.CommandContext(t.Context(), testenv.Tool(t, tool), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, report)
	}
	return func(label string) float64 {
		match := regexp.MustCompile(label + `\s*:\s*(\S+)`).FindSubmatch(report)
		if match == nil {
			t.Fatalf("no %s in\n%s", label, report)
		}
		return must(strconv.ParseFloat(string(match[1]), 64))
	}
}

// assimpAgrees has assimp flatten the instances, and counts the triangles that it then writes.
func assimpAgrees(t *testing.T, path string, triangles int64) {
	t.Helper()
	flat := filepath.Join(t.TempDir(), "flat.stl")
	figure(t, "assimp", "export", path, flat, "-fstlb")
	if got := (must(os.Stat(flat)).Size() - 84) / 50; got != triangles {
		t.Errorf("assimp finds %d triangles in %s, not %d", got, filepath.Base(path), triangles)
	}
}

func admeshFindsNothingToFix(t *testing.T, path string) {
	t.Helper()
	report := figure(t, "admesh", path)
	for _, fault := range []string{
		"Total disconnected facets", "Degenerate facets", "Edges fixed", "Facets removed", "Facets added", "Facets reversed", "Backwards edges", "Normals fixed",
	} {
		if report(fault) != 0 {
			t.Errorf("%s: %g", fault, report(fault))
		}
	}
	if want := load(t, path).Measure().Volume; math.Abs(report("Volume")/want-1) > 1e-3 { // it sums in float32
		t.Errorf("a volume of %g mm³, not %g", report("Volume"), want)
	}
}

func TestOtherProgramsReadInstancesAndOddNames(t *testing.T) {
	s := rings()
	s.Nodes[0].Transform = mgl32.Scale3D(0.01, 0.01, 0.01)
	for ext := range formats {
		assimpAgrees(t, save(t, s, "-50% #é"+ext), 1024)
	}
	admeshFindsNothingToFix(t, save(t, s, "rings.stl"))
	modeltest.Validate(t, save(t, s, "-50% #é.gltf"))
}

func TestOtherProgramsAcceptEveryBuiltIn(t *testing.T) {
	commands := map[string]bool{ // whether each is a solid
		"stone": true, "stone colour=black profile=double": true, "stone material=glass": true, "sphere method=latlong": true, "football": true,
		"football net=true": false, "teapot segments=48": true, "impostors count=12": true, "impostors count=12 style=flat": false,
		"goban board=9 try=C3,G7,E5 numbers=all segments=12": false, "snow cells=32 on.segments=12": false, "snow cells=32 on.segments=12 only=snow": true,
	}
	var models []string
	for _, d := range yunzi.Subjects() {
		if !namesAny(commands, d.Name) && !d.NeedsFile {
			commands[d.Name] = false
		}
	}
	folder := t.TempDir()
	for command, solid := range commands {
		t.Run(command, func(t *testing.T) {
			words, args := strings.Fields(command), yunzi.Args{}
			for _, word := range words[1:] {
				key, value, _ := strings.Cut(word, "=")
				args[key] = value
			}
			shot := must(yunzi.Open(t.Context(), words[0], yunzi.Options{Params: args}))
			defer shot.Close()
			stem := filepath.Join(folder, command)
			for ext := range formats {
				must(0, shot.Export(t.Context(), stem+ext))
			}
			models = append(models, stem+".glb", stem+".gltf")
			triangles := load(t, stem+".stl").Count().Triangles
			for ext := range formats {
				if got := load(t, stem+ext).Count().Triangles; got != triangles {
					t.Errorf("%s has %d triangles, not %d", ext, got, triangles)
				}
				assimpAgrees(t, stem+ext, triangles)
			}
			if solid {
				admeshFindsNothingToFix(t, stem+".stl")
			}
		})
	}
	modeltest.Validate(t, models...)
}

func namesAny(commands map[string]bool, name string) bool {
	for command := range commands {
		if strings.Fields(command)[0] == name {
			return true
		}
	}
	return false
}

func TestPublicModels(t *testing.T) {
	var models []string
	rows := strings.Split(strings.TrimSpace(string(must(os.ReadFile(testenv.Data(t, "models/expected.tsv"))))), "\n")
	for _, row := range rows[1:] {
		var name string
		var triangles int
		var want mesh.Box
		must(fmt.Sscan(row, &name, &triangles, &want.Min[0], &want.Min[1], &want.Min[2], &want.Max[0], &want.Max[1], &want.Max[2]))
		s := load(t, testenv.Data(t, "models/"+name))
		got, box := s.Measure(), s.Bounds()
		if got.Triangles != triangles || max(box.Min.Sub(want.Min).Len(), box.Max.Sub(want.Max).Len()) > 1e-5*want.Size().Len() {
			t.Errorf("%s: %d triangles in %v, want %d in %v", name, got.Triangles, box, triangles, want)
		}
		if strings.HasPrefix(name, "concave") && math.Abs(got.Area-0.2455) > 1e-4 {
			t.Errorf("%s: area %g", name, got.Area)
		}
		for ext := range formats {
			if ext == ".stl" && triangles == 0 {
				continue
			}
			path, area := save(t, s, filepath.Base(name)+ext), got.Area
			if strings.HasPrefix(ext, ".gl") {
				models = append(models, path)
			} else if ext == ".stl" && !s.Unitless {
				area *= 1e6
			}
			again := load(t, path)
			moved := s.Unitless && again.Unitless && again.Bounds() != box
			if m := again.Measure(); moved || again.Count().Particles != s.Count().Particles || m.Triangles != triangles || math.Abs(m.Area-area) > 1e-5*area {
				t.Errorf("%s through %s: %+v in %v", name, ext, m, again.Bounds())
			}
			if triangles > 0 {
				assimpAgrees(t, path, int64(triangles))
			}
		}
	}
	modeltest.Validate(t, models...)
}
