package gltf_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/gltf"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

func Example() {
	ctx := context.Background()
	sail := &mesh.Mesh{Positions: []mgl32.Vec3{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, Indices: []uint32{0, 1, 2}}
	var file bytes.Buffer
	if err := gltf.WriteBinary(ctx, &file, &scene.Scene{Nodes: []*scene.Node{{Name: "sail", Mesh: sail}}}, format.WriteOptions{}); err != nil {
		log.Fatal(err)
	}
	s, err := gltf.Read(ctx, &file, format.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Nodes[0].Name, s.Measure().Area)
	// Output: sail 3
}
