package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

func TestInfoOnPublicModels(t *testing.T) {
	table, err := os.ReadFile(testenv.Data(t, "models/expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		var name string
		var triangles int
		var low, high [3]float64
		if _, err := fmt.Sscan(row, &name, &triangles, &low[0], &low[1], &low[2], &high[0], &high[1], &high[2]); err != nil {
			t.Fatal(err)
		}
		var got struct {
			Triangles int
			Bounds    struct{ Min, Max [3]float64 }
		}
		out, err := exec.CommandContext(t.Context(), "yunzi", "info", "--json", testenv.Data(t, "models/"+name)).Output()
		if err == nil {
			err = json.Unmarshal(out, &got)
		}
		var miss, size float64
		for k := range low {
			miss = max(miss, math.Abs(got.Bounds.Min[k]-low[k]), math.Abs(got.Bounds.Max[k]-high[k]))
			size = max(size, high[k]-low[k])
		}
		if err != nil || got.Triangles != triangles || miss > 1e-6*size {
			t.Errorf("%s: got %+v and %v, want %s", name, got, err, row)
		}
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if !strings.Contains(cmd.Example, "yunzi "+cmd.Name()) {
			t.Errorf("the help of %s has no example", cmd.Name())
		}
	}
}
