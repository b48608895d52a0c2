// Package shape builds exact solids as meshes: Go stones, spheres, the football and a teapot,
// and any profile turned on a [Lathe] or carried along a path by a [Sweep].
//
// Each shape is a plain struct with a Mesh method, which refuses impossible values before it
// takes any memory. Lengths are metres and +Y is up. Solids are closed and face outwards, and
// their normals come from the formulas, not from the faces. Where a crease or a texture seam
// splits a vertex, the copies have bit-identical positions, so welding closes the mesh.
//
// A lathe, a stone and a sphere also have Into, which builds over an old mesh. Use it for a shape
// that changes from frame to frame: taking new memory costs more than building.
package shape

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// The lengths whose areas and volumes a float32 still holds.
const (
	shortest = 1e-9
	longest  = 1e9
)

// within refuses a value outside low to high, and NaN.
func within(name string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %g, but must be from %.6g to %.6g", name, value, low, high)
}

// withinLength is within for metres.
func withinLength(name string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %s, but must be from %s to %s", name, metres(value), metres(low), metres(high))
}

// metres writes a length, in millimetres if it is of that order.
func metres(length float64) string {
	if size := math.Abs(length); size >= 1e-7 && size < 1 {
		return fmt.Sprintf("%.6g mm", 1000*length)
	}
	return fmt.Sprintf("%.6g m", length)
}

// atLeast refuses a count below low.
func atLeast(name string, count, low int) error {
	if count >= low {
		return nil
	}
	return fmt.Errorf("%s is %d, but must be at least %d", name, count, low)
}

// mostTriangles is the limit on triangles, held to what 32-bit indices can number.
func mostTriangles(l scene.Limits) float64 {
	return min(float64(l.OrDefaults().Triangles), math.MaxInt32/4)
}

// fits refuses a mesh over the limit. The count is a float so that it cannot overflow.
func fits(triangles float64, l scene.Limits, cause string, args ...any) error {
	if most := mostTriangles(l); triangles > most {
		return fmt.Errorf("%s would make %.0f triangles, but the limit is %.0f", fmt.Sprintf(cause, args...), triangles, most)
	}
	return nil
}

// fresh returns a new mesh that into has built.
func fresh(into func(*mesh.Mesh) error) (*mesh.Mesh, error) {
	m := new(mesh.Mesh)
	if err := into(m); err != nil {
		return nil, err
	}
	return m, nil
}

// resize gives m that many positions, normals, texture coordinates and triangles, yet to be written,
// and no other attribute.
func resize(m *mesh.Mesh, vertices, triangles int) {
	*m = mesh.Mesh{
		Positions: sized(m.Positions, vertices), Normals: sized(m.Normals, vertices), UVs: sized(m.UVs, vertices),
		Indices: sized(m.Indices, 3*triangles), Revision: m.Revision + 1,
	}
}

func sized[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	return old[:n]
}

// firstError returns the first of errs that is not nil.
func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// narrow rounds a vector to a mesh's precision. Adding 0 turns −0 into 0, which has other bits.
func narrow(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]) + 0, float32(v[1]) + 0, float32(v[2]) + 0}
}

func widen(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
