package yunzi

import (
	"github.com/yunzi3d/yunzi/format/gltf"
	"github.com/yunzi3d/yunzi/format/obj"
	"github.com/yunzi3d/yunzi/format/ply"
	"github.com/yunzi3d/yunzi/format/stl"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/football"
	"github.com/yunzi3d/yunzi/subject/goban"
	"github.com/yunzi3d/yunzi/subject/impostors"
	"github.com/yunzi3d/yunzi/subject/scenefile"
	"github.com/yunzi3d/yunzi/subject/snow"
	"github.com/yunzi3d/yunzi/subject/sphere"
	"github.com/yunzi3d/yunzi/subject/stone"
	"github.com/yunzi3d/yunzi/subject/teapot"
)

//go:generate go run ./internal/reference

// Subjects returns the definitions of the built-in subjects and of the types of file.
func Subjects() []*subject.Definition {
	return []*subject.Definition{
		stone.Definition,
		sphere.Definition,
		football.Definition,
		impostors.Definition,
		teapot.Definition,
		goban.Definition,
		snow.Definition,
		subject.Model("gltf", "A glTF 2.0 model", gltf.Read, ".glb", ".gltf"),
		subject.Model("obj", "A Wavefront model, with its materials", obj.Read, ".obj"),
		subject.Model("stl", "A model for printing, shown with Z up", stl.Read, ".stl"),
		subject.Model("ply", "A scanned mesh or a point cloud", ply.Read, ".ply"),
		scenefile.Definition,
	}
}

var meshWriters = []meshWriter{
	{".glb", gltf.WriteBinary},
	{".gltf", gltf.Write},
	{".obj", obj.Write},
	{".stl", stl.Write},
	{".ply", ply.Write},
}
