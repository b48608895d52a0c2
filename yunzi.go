// Package yunzi draws 3D pictures and films with no GPU, driver, display or C compiler.
//
// [Open] takes a built-in's name or a file and gives a [Shot], which saves pictures, films and
// meshes, or draws into an image of your own:
//
//	shot, err := yunzi.Open(ctx, "stone", yunzi.Options{Params: yunzi.Args{"colour": "black"}})
//	if err != nil {
//		return err
//	}
//	defer shot.Close()
//	shot.View.Pitch = 35
//	return shot.Save(ctx, "stone.png")
//
// [FromScene] does the same for a scene that you build with the packages scene, mesh and shape.
package yunzi

import (
	"context"
	"io/fs"
	"slices"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Args are parameters or view options by name, written as on the command line.
type Args = subject.Args

// Options say how to open and show a subject. The zero value gives the defaults.
type Options struct {
	Params Args // the subject's parameters: {"diameter": "22mm"}
	View   Args // view options: {"size": "800x600"}. [Shot.View] has them as fields.

	Limits scene.Limits
	Warn   func(message string) // told of faults that do not stop the work; may be nil

	// Files, if set, holds the only files that can be read. Otherwise you may name any file
	// on disk, and a file may name only those in its own folder tree or in the folder Allow.
	Files fs.FS
	Allow string

	// Locate, if set, turns each name that you give into its path on disk, or refuses it.
	// Opened, if set, is told the path of each file that is read from disk, companions too.
	Locate func(name string) (path string, err error)
	Opened func(path string)

	Renderer render.Renderer // nil is the CPU renderer; you close your own
	Threads  int             // for drawing and encoding; 0 is every core
	Font     string          // a .ttf, .otf or .ttc file on disk that captions prefer

	Subjects []*subject.Definition // your own, beside the built-ins
}

// Opener returns the opener of every built-in and file type, with the options' limits and files.
func (o *Options) Opener() *subject.Opener {
	return &subject.Opener{
		Definitions: slices.Concat(o.Subjects, Subjects()),
		Limits:      o.Limits, Warn: o.Warn, Files: o.Files, Allow: o.Allow, Locate: o.Locate, Opened: o.Opened,
	}
}

// Open opens a built-in subject, a model, a game record or a scene file.
// A mistake in a parameter or a view option is a [*subject.ParamError].
func Open(ctx context.Context, name string, o Options) (*Shot, error) {
	read := new(atomicfile.Sources)
	o.Opened = read.Watch(o.Opened)
	s, err := o.Opener().Open(ctx, name, o.Params)
	if err != nil {
		return nil, err
	}
	shot, err := newShot(ctx, s, o, read)
	if err == nil {
		shot.name = name
	}
	return shot, err
}

// FromScene shows a scene of your own, with the default look wherever it has no camera, lights,
// environment or background. You may change the scene between frames; it is framed as it
// stands in the first, until you call [Shot.Reframe].
func FromScene(ctx context.Context, s *scene.Scene, o Options) (*Shot, error) {
	return New(ctx, &subject.Still{Content: s}, o)
}
