// Package frame works out what a picture of a scene needs, in the terms that both renderers use:
// what is drawn where, the camera and lights as shading takes them, and the passes before the last.
package frame

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/yunzi3d/yunzi/internal/environment"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// MaxSide is the longest side of a picture, in pixels.
const MaxSide = 255 * 128

// Plan is one frame. Building the next in the same Plan allocates nothing while the scene stays alike.
type Plan struct {
	Width, Height, Samples int
	Shading                render.Shading
	Crew                   spread.Crew // has the options' threads

	Draws     []Draw
	Instances []Instance // those of each draw stand together

	// Marks holds the sprites and lines that show, projected and lit, in Runs with gaps between.
	Marks []raster.Mark
	Runs  []MarkRun
	Sets  []MarkSet

	Lighting    shade.Lighting   // with the camera, and without the environment's Radiance
	Environment *environment.Map // what Lighting.Environment was made from, or nil
	Lights      []Light
	Backdrop    Backdrop

	// Shadows are the lights' views of the casters. They need drawing again when ShadowStamp changes.
	Shadows     []View
	ShadowStamp uint64
	Contact     Contact

	mode        render.Mode
	noShadows   bool
	nodes       []placedNode
	drawOf      map[drawKey]int32
	markRoom    int
	place, mark spread.Job
	spanning    spanning
	meshes      Cache[*mesh.Mesh, checked]
	spheres     Cache[*scene.Spheres, checked]
	versions    uint64
	panoramas   Cache[*scene.Texture, *environment.Map]
}

// Build plans a picture of s. It reports a scene that cannot be drawn.
func (p *Plan) Build(s *scene.Scene, size image.Point, o render.Options) error {
	p.Width, p.Height, p.Samples = size.X, size.Y, cmp.Or(o.Samples, 4)
	p.Shading, p.Crew.Threads = o.Shading, o.Threads
	p.mode, p.noShadows = o.Mode, o.NoShadows || o.Mode != render.Fill
	switch {
	case s == nil || s.Camera == nil:
		return errors.New("the scene has no camera")
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide:
		return fmt.Errorf("a picture of %d × %d pixels cannot be drawn: each side is 1 to %d", size.X, size.Y, MaxSide)
	case p.Samples != 1 && p.Samples != 4 && p.Samples != 16:
		return fmt.Errorf("%d samples for each pixel: choose 1, 4 or 16", o.Samples)
	case o.Threads < 0:
		return fmt.Errorf("%d threads: choose 1 or more, or 0 for all cores", o.Threads)
	case o.Mode > render.Corners || o.Shading > render.Flat:
		return fmt.Errorf("unknown mode %d or shading %d", o.Mode, o.Shading)
	}
	if err := p.gather(s); err != nil {
		return err
	}
	if err := p.aim(s.Camera); err != nil {
		return err
	}
	p.light(s)
	p.planShadows(s.Lights)
	p.Crew.Run(len(p.Runs), p.mark)
	p.Backdrop = backdrop(&s.Background, size)

	p.meshes.Sweep()
	p.spheres.Sweep()
	p.panoramas.Sweep()
	return nil
}

// Resized returns s with a length of n, and its old contents only if it had room.
func Resized[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	if cap(s) == 0 {
		return make([]T, n)
	}
	return make([]T, n, n+n/4) // what has grown once may go on growing
}
