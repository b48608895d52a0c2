package yunzi

import (
	"context"
	"errors"
	"image"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

type absent struct{}

func newCPU() render.Renderer { return absent{} }

func (absent) Render(context.Context, *image.RGBA, *scene.Scene, render.Options) error {
	return errors.New("there is no CPU renderer yet")
}
func (absent) Describe() (name, device string) { return "cpu", "" }
func (absent) Close() error                    { return nil }
