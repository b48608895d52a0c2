package shape_test

import (
	"fmt"
	"math"
	"math/bits"
	"os/exec"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/shape"
)

// BenchmarkBesideThreeJS builds the same triangles, with normals and texture coordinates, here and
// in npm's three, which NODE_PATH must lead to. Ours go into new memory, as three's do, and then
// over an old mesh, which three has no call for.
func BenchmarkBesideThreeJS(b *testing.B) {
	if exec.Command("node", "-e", `require.resolve("three")`).Run() != nil {
		b.Skip("needs node, with three on NODE_PATH")
	}
	for _, detail := range []int{64, 256, 512} {
		vase := make([]mgl64.Vec2, detail+1)
		for i := range vase {
			along := float64(i) / float64(detail)
			vase[i] = mgl64.Vec2{2 + math.Sin(8*along), 4 * along}
		}
		besideThreeJS(b, "sphere", detail, func() rebuilder {
			return shape.Sphere{Method: shape.LatLong, Segments: 2 * detail, Rings: detail}
		})
		besideThreeJS(b, "icosphere", detail, func() rebuilder {
			return shape.Sphere{Method: shape.Subdivide, Level: bits.TrailingZeros(uint(detail / 2))}
		})
		besideThreeJS(b, "lathe", detail, func() rebuilder {
			return shape.Lathe{Profile: shape.Polyline(60, vase...), Segments: 2 * detail, Mapping: shape.Wrap}
		})
	}
}

func besideThreeJS(b *testing.B, name string, detail int, ours func() rebuilder) {
	b.Run(fmt.Sprintf("%s/%d", name, detail), func(b *testing.B) {
		out, err := exec.Command("node", "testdata/three.mjs", name, strconv.Itoa(detail)).Output()
		if err != nil {
			b.Fatal(err)
		}
		var triangles int
		var theirs float64
		if _, err := fmt.Sscan(string(out), &triangles, &theirs); err != nil {
			b.Fatal(err)
		}
		for _, memory := range []string{"new", "old"} {
			b.Run(memory, func(b *testing.B) {
				m := build(b, ours())
				for b.Loop() {
					if memory == "new" {
						m = new(mesh.Mesh)
					}
					if err := ours().Into(m); err != nil || m.Triangles() != triangles {
						b.Fatalf("%d triangles (%v), but three.js made %d", m.Triangles(), err, triangles)
					}
				}
				each := float64(b.Elapsed()) / float64(b.N)
				b.ReportMetric(float64(triangles), "triangles")
				b.ReportMetric(1e3*float64(triangles)/each, "M/s")
				b.ReportMetric(1e3*float64(triangles)/theirs, "three-M/s")
				b.ReportMetric(theirs/each, "×three")
			})
		}
	})
}
