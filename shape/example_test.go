package shape_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/shape"
)

func ExampleSingleStone() {
	stone, err := shape.SingleStone(0.022, 0.006, 0)
	if err != nil {
		log.Fatal(err)
	}
	_, volume := stone.ClosedForms()
	fmt.Printf("a=%.1fmm b=%.1fmm c=%.1fmm, %.2f ml\n", stone.A*1e3, stone.B*1e3, stone.C*1e3, volume*1e6)
	// Output: a=9.5mm b=12.0mm c=1.5mm, 1.56 ml
}

func ExampleLathe() {
	// A pawn: a smooth side, then a flat base that Polyline leaves sharp.
	side := shape.Spline(8, []mgl64.Vec2{{0, 4}, {0.7, 3.5}, {0.35, 2.7}, {0.6, 1}, {1.2, 0}}...)
	pawn, err := shape.Lathe{Profile: shape.Polyline(40, append(side, mgl64.Vec2{0, 0})...)}.Mesh()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pawn.Triangles(), mesh.Measure(pawn).Closed)
	// Output: 4096 true
}

func ExampleSweep() {
	path := shape.Spline(12, []mgl64.Vec3{{0, 0, 0}, {1, 1, 0}, {2, 0, 1}, {3, 1, 1}}...)
	pipe, err := shape.Sweep{Path: path, Radius: 0.1}.Mesh()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pipe.Triangles(), mesh.Measure(pipe).Closed)
	// Output: 2368 true
}
