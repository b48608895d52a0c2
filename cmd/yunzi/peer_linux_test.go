package main

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

var (
	smallModel = flag.String("small", "", "a model for BenchmarkBesideF3D's thumbnail, in place of a teapot")
	largeModel = flag.String("large", "", "a model for BenchmarkBesideF3D's 1080p picture, in place of a sphere")
)

// process is a command, with what its runs have cost.
type process struct {
	args         []string
	milliseconds []float64
	megabytes    float64 // the most that was resident
}

func (p *process) run(b *testing.B) {
	cmd, start := exec.CommandContext(b.Context(), p.args[0], p.args[1:]...), time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v: %v: %s", p.args, err, out)
	}
	p.milliseconds = append(p.milliseconds, time.Since(start).Seconds()*1000)
	p.megabytes = max(p.megabytes, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6)
}

func (p *process) median() float64 {
	return slices.Sorted(slices.Values(p.milliseconds))[len(p.milliseconds)/2]
}

// BenchmarkBesideF3D takes a model's file to a PNG, as whole processes, in turn. Each program has its
// default look. Run it under xvfb-run where there is no display.
func BenchmarkBesideF3D(b *testing.B) {
	f3d, folder := testenv.Tool(b, "f3d"), b.TempDir()
	if os.Getenv("DISPLAY") == "" {
		b.Skip("f3d needs a display")
	}
	yunzi, picture := filepath.Join(folder, "yunzi"), filepath.Join(folder, "picture.png")
	(&process{args: []string{"go", "build", "-o", yunzi, "."}}).run(b)
	for _, c := range []struct{ name, size, given, own, subject string }{
		{"thumbnail", "512x512", *smallModel, "teapot.obj", "teapot segments=48"},
		{"1080p", "1920x1080", *largeModel, "sphere.glb", "sphere frequency=265"}, // 1.4 million triangles
	} {
		b.Run(c.name, func(b *testing.B) {
			model := cmp.Or(c.given, filepath.Join(folder, c.own))
			if c.given == "" {
				(&process{args: append([]string{yunzi, "export", "-o", model}, strings.Fields(c.subject)...)}).run(b)
			}
			ours := process{args: []string{yunzi, "render", model, "--size", c.size, "-o", picture}}
			theirs := process{args: []string{f3d, model, "--resolution=" + strings.Replace(c.size, "x", ",", 1), "--output=" + picture}}
			for b.Loop() {
				ours.run(b)
				theirs.run(b)
			}
			for unit, value := range map[string]float64{
				"ns/op": 0, "ms": ours.median(), "MB": ours.megabytes,
				"f3d-ms": theirs.median(), "f3d-MB": theirs.megabytes, "times": theirs.median() / ours.median(),
			} {
				b.ReportMetric(value, unit)
			}
		})
	}
}
