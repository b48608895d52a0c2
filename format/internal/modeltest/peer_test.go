package modeltest_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

var (
	millions = flag.Int("millions", 1, "the size of BenchmarkLoad's models, in millions of triangles")
	kept     = flag.String("keep", "", "a folder in which BenchmarkLoad keeps its models between runs")
	peer     = flag.Bool("peer", true, "whether BenchmarkLoad also runs assimp")
	loadOnly = flag.String("load", "", "load this model, report the time and memory, and stop")
)

// samples write a mesh as other programs do. glTF and full.obj have normals; the rest must have them computed.
var samples = []struct {
	name  string
	write func(t testing.TB, w io.Writer, m *mesh.Mesh)
}{
	{"binary.glb", writeOurs(".glb")},
	{"embedded.gltf", writeOurs(".gltf")},
	{"plain.obj", func(_ testing.TB, w io.Writer, m *mesh.Mesh) { writeText(w, m, "v ", "f ", 1) }},
	{"full.obj", writeOurs(".obj")},
	{"text.stl", func(_ testing.TB, w io.Writer, m *mesh.Mesh) {
		fmt.Fprintln(w, "solid ring")
		for t := range m.Triangles() {
			n := m.FaceNormal(t)
			fmt.Fprintf(w, "facet normal %e %e %e\n  outer loop\n", n[0], n[1], n[2])
			for _, v := range m.Indices[3*t : 3*t+3] {
				fmt.Fprintf(w, "    vertex %e %e %e\n", m.Positions[v][0], m.Positions[v][1], m.Positions[v][2])
			}
			fmt.Fprint(w, "  endloop\nendfacet\n")
		}
		fmt.Fprintln(w, "endsolid ring")
	}},
	{"binary.stl", writeOurs(".stl")},
	{"text.ply", func(_ testing.TB, w io.Writer, m *mesh.Mesh) {
		fmt.Fprintf(w, plyHeader, "ascii", len(m.Positions), m.Triangles())
		writeText(w, m, "", "3 ", 0)
	}},
	{"binary.ply", func(_ testing.TB, w io.Writer, m *mesh.Mesh) {
		data := must(binary.Append(fmt.Appendf(nil, plyHeader, "binary_little_endian", len(m.Positions), m.Triangles()), binary.LittleEndian, m.Positions))
		for t := range m.Triangles() {
			data = must(binary.Append(append(data, 3), binary.LittleEndian, m.Indices[3*t:3*t+3]))
		}
		must(w.Write(data))
	}},
}

const plyHeader = "ply\nformat %s 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n" +
	"element face %d\nproperty list uchar int vertex_indices\nend_header\n"

func writeText(w io.Writer, m *mesh.Mesh, vertex, face string, first uint32) {
	for _, p := range m.Positions {
		fmt.Fprintf(w, "%s%f %f %f\n", vertex, p[0], p[1], p[2])
	}
	for t := range m.Triangles() {
		fmt.Fprintf(w, "%s%d %d %d\n", face, m.Indices[3*t]+first, m.Indices[3*t+1]+first, m.Indices[3*t+2]+first)
	}
}

func writeOurs(ext string) func(testing.TB, io.Writer, *mesh.Mesh) {
	return func(b testing.TB, w io.Writer, m *mesh.Mesh) {
		if err := formats[ext].write(b.Context(), w, &scene.Scene{Nodes: []*scene.Node{{Mesh: m}}}, format.WriteOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestLongFilesGiveTheMeshThatWasWritten(t *testing.T) {
	want := ring(100)
	for _, sample := range samples {
		var file bytes.Buffer
		sample.write(t, &file, want)
		read := formats[filepath.Ext(sample.name)].read
		got := read.Must(t, file.String(), nil).Nodes[0].Mesh
		if len(got.Indices) != len(want.Indices) {
			t.Fatalf("%s: %d triangles", sample.name, got.Triangles())
		}
		for i, v := range want.Indices {
			p, n := got.Positions[got.Indices[i]], got.Normals[got.Indices[i]]
			if sample.name == "binary.stl" {
				p, n = mgl32.Vec3{p[0], p[2], -p[1]}.Mul(1e-3), mgl32.Vec3{n[0], n[2], -n[1]}
			}
			if p.Sub(want.Positions[v]).Len() > 2e-6 || n.Sub(want.Normals[v]).Len() > 1e-3 {
				t.Fatalf("%s: corner %d is at %v, facing %v", sample.name, i, p, n)
			}
		}
		if !strings.HasPrefix(sample.name, "binary") && !strings.HasSuffix(sample.name, ".gltf") {
			spoilt := file.String()[:strings.LastIndex(strings.TrimSpace(file.String()), "\n")] + "\nf x"
			read.Refuses(t, map[string]string{spoilt: fmt.Sprint("line ", strings.Count(spoilt, "\n")+1, ":")})
		}
	}
}

// BenchmarkLoad gives the best of its runs, each in a new process. Assimp is timed by its own clock: bare,
// as its info command loads, and with the steps that make its result like ours (triangulation, joined
// vertices and smooth normals).
func BenchmarkLoad(b *testing.B) {
	for _, sample := range samples {
		b.Run(sample.name, func(b *testing.B) {
			assimp, folder := testenv.Tool(b, "assimp"), *kept
			if folder == "" {
				folder = b.TempDir()
			}
			path := filepath.Join(folder, fmt.Sprint(*millions, "-", sample.name))
			if _, err := os.Stat(path); err != nil {
				file := must(os.Create(path))
				w := bufio.NewWriter(file)
				sample.write(b, w, ring(int(math.Sqrt(float64(*millions)*5e5))))
				must(0, w.Flush())
				must(0, file.Close())
			}
			best := map[string]float64{}
			record := func(unit, pattern string, scale float64, report []byte) {
				match := regexp.MustCompile(pattern + ` ([0-9.]+)`).FindSubmatch(report)
				if match == nil {
					b.Fatalf("no %q in\n%s", pattern, report)
				}
				if value := scale * must(strconv.ParseFloat(string(match[1]), 64)); best[unit] == 0 || value < best[unit] {
					best[unit] = value
				}
			}
			run := func(args ...string) []byte {
				report, _ := exec.CommandContext(b.Context(), args[0], args[1:]...).CombinedOutput() // record shows a failure
				return report
			}
			for b.Loop() {
				report := run(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkOneLoad$", "-test.benchtime=1x", "-load="+path)
				record("ms", "seconds", 1000, report)
				record("peak-MB", "peak", 1e-6, report)
				record("mesh-MB", "mesh", 1e-6, report)
				if *peer {
					record("assimp-info-ms", "import took approx.", 1000, run(assimp, "info", path))
					record("assimp-bare-ms", "import took approx.", 1000, run(assimp, "info", path, "--raw"))
					record("assimp-ms", "import took approx.", 1000, run(assimp, "export", path, os.DevNull, "-fassbin", "-tri", "-jiv", "-gsn"))
				}
			}
			for unit, value := range best {
				b.ReportMetric(value, unit)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkOneLoad is the process that BenchmarkLoad starts. It also serves for profiles.
func BenchmarkOneLoad(b *testing.B) {
	if *loadOnly == "" {
		b.Skip("no -load")
	}
	var m *mesh.Mesh
	var took time.Duration
	for b.Loop() {
		start := time.Now()
		m = load(b, *loadOnly).Nodes[0].Mesh
		took = time.Since(start)
	}
	status, _ := os.ReadFile("/proc/self/status") // elsewhere than Linux, the peak is given as 0
	var peak int
	if match := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); match != nil {
		peak = 1024 * must(strconv.Atoi(string(match[1])))
	}
	fmt.Printf("seconds %f peak %d mesh %d\n", took.Seconds(), peak, 12*len(m.Positions)+12*len(m.Normals)+8*len(m.UVs)+4*len(m.Indices))
}
