package subject

import (
	"context"
	"io"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/scene"
)

// Model declares a type of model file, from its reader. It has no parameters of its own.
func Model(name, summary string, read func(context.Context, io.Reader, format.Options) (*scene.Scene, error), extensions ...string) *Definition {
	return &Definition{
		Name: name, Summary: summary, Extensions: extensions, NeedsFile: true,
		Open: func(ctx context.Context, r Request) (Subject, error) {
			s, err := read(ctx, r.File.File, r.File.Opener.Format())
			if err != nil {
				return nil, err
			}
			return &Still{Content: s}, nil
		},
	}
}
