package shape_test

import (
	"fmt"
	"math"
	"os/exec"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/shape"
)

// BenchmarkBesideThreeJS builds the same triangles, with normals and texture coordinates, here and
// in npm's three, which NODE_PATH must lead to.
func BenchmarkBesideThreeJS(b *testing.B) {
	if exec.Command("node", "-e", `require.resolve("three")`).Run() != nil {
		b.Skip("needs node, with three on NODE_PATH")
	}
	vase := make([]mgl64.Vec2, 65)
	for i := range vase {
		vase[i] = mgl64.Vec2{2 + math.Sin(float64(i)/8), float64(i) / 16}
	}
	for _, c := range []struct {
		name  string
		shape func() builder
	}{
		{"sphere", func() builder { return shape.Sphere{Method: shape.LatLong, Segments: 128, Rings: 64} }},
		{"icosphere", func() builder { return shape.Sphere{Method: shape.Subdivide, Level: 5} }},
		{"lathe", func() builder {
			return shape.Lathe{Profile: shape.Polyline(60, vase...), Segments: 128, Mapping: shape.Wrap}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			out, err := exec.Command("node", "testdata/three.cjs", c.name).Output()
			if err != nil {
				b.Fatal(err)
			}
			var triangles int
			var theirs float64
			if _, err := fmt.Sscan(string(out), &triangles, &theirs); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if m := build(b, c.shape()); m.Triangles() != triangles {
					b.Fatalf("%d triangles, but three.js made %d", m.Triangles(), triangles)
				}
			}
			ours := float64(b.Elapsed()) / float64(b.N)
			b.ReportMetric(1e3*float64(triangles)/ours, "Mtriangles/s")
			b.ReportMetric(1e3*float64(triangles)/theirs, "three-Mtriangles/s")
			b.ReportMetric(theirs/ours, "×three")
		})
	}
}
