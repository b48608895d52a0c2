package yunzi

import (
	"github.com/yunzi3d/yunzi/format/gltf"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/football"
	"github.com/yunzi3d/yunzi/subject/goban"
	"github.com/yunzi3d/yunzi/subject/impostors"
	"github.com/yunzi3d/yunzi/subject/scenefile"
	"github.com/yunzi3d/yunzi/subject/sphere"
	"github.com/yunzi3d/yunzi/subject/stone"
	"github.com/yunzi3d/yunzi/subject/teapot"
)

// Subjects returns the definitions of the built-in subjects and of the types of file.
func Subjects() []*subject.Definition {
	return []*subject.Definition{
		stone.Definition,
		sphere.Definition,
		football.Definition,
		impostors.Definition,
		teapot.Definition,
		goban.Definition,
		subject.Model("gltf", "a glTF 2.0 model", gltf.Read, ".glb", ".gltf"),
		scenefile.Definition,
	}
}

var meshWriters = []meshWriter{
	{".glb", gltf.WriteBinary},
	{".gltf", gltf.Write},
}
