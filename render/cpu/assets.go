package cpu

import (
	"fmt"
	"reflect"

	"github.com/yunzi3d/yunzi/internal/environment"
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// assets keeps what was prepared for meshes and pictures.
type assets struct {
	crew      *spread.Crew
	meshes    frame.Cache[*mesh.Mesh, geometry]
	spheres   frame.Cache[*scene.Spheres, geometry]
	textures  frame.Cache[textureKey, shade.Texture]
	levels    frame.Cache[levelKey, shade.Environment]
	picture   scene.Texture // the backdrop's
	mipmapper mipmapper
	err       error // the first of this frame
}

type textureKey struct {
	texture *scene.Texture
	srgb    bool
}

// levelKey names an environment as it is blurred for one roughness.
type levelKey struct {
	from *environment.Map
	step int32
	matt bool
}

const stepsInLevel = 10

// prepare readies all that the plan draws.
func (s *state) prepare() error {
	a, plan := &s.assets, &s.plan
	a.crew, a.err = &plan.Crew, nil
	s.surfaces.list = frame.Resized(s.surfaces.list, len(plan.Draws))
	shifted := false
	for i := range plan.Draws {
		if s.stopped() {
			return s.ctx.Err()
		}
		s.surfaces.list[i].set(&plan.Draws[i], plan, a)
		shifted = shifted || plan.Draws[i].Shifted
	}
	for i := range plan.Sets {
		if set := &plan.Sets[i]; set.Sprites != nil && frame.HasPicture(set.Material.ColourMap.Texture) {
			set.Look.Textured, set.Look.Texture = true, a.texture(set.Material.ColourMap.Texture, true)
		}
	}
	s.surfaces.backdrop = a.backdrop(&plan.Backdrop)
	s.surfaces.resize(len(plan.Instances), shifted)
	plan.Crew.Run(spread.Pieces(len(plan.Instances), instancesAtOnce), s.jobs.place)
	a.meshes.Sweep()
	a.spheres.Sweep()
	a.textures.Sweep()
	a.levels.Sweep()
	return a.err
}

func (a *assets) geometry(d *frame.Draw) *geometry {
	if d.Spheres != nil {
		g, stale := a.spheres.Get(d.Spheres, d.Spheres.Revision, frame.SpheresBytes(d.Spheres))
		if stale {
			g.setSpheres(d.Spheres, a.crew)
		}
		return g
	}
	g, stale := a.meshes.Get(d.Mesh, d.Mesh.Revision, frame.MeshBytes(d.Mesh))
	if stale {
		g.setMesh(d.Mesh, a.crew)
	}
	return g
}

func (a *assets) texture(from *scene.Texture, srgb bool) *shade.Texture {
	if size := from.Image.Bounds().Size(); max(size.X, size.Y) > frame.MaxSide {
		a.err = fmt.Errorf("texture %q has %d × %d pixels: a side is at most %d", from.Name, size.X, size.Y, frame.MaxSide)
		return new(shade.Texture)
	}
	t, stale := a.textures.Get(textureKey{from, srgb}, from.Revision, frame.PictureBytes(from.Image))
	if stale {
		a.mipmapper.set(t, from, srgb, a.crew)
	}
	return t
}

// environment returns the plan's environment for a draw. For one roughness, it has only the level that this needs.
func (a *assets) environment(plan *frame.Plan, m *shade.Material, mapped bool) *shade.Environment {
	const texels, everyLevel = environment.Side * environment.Side, -1
	whole, radiance := &plan.Lighting.Environment, frame.Recast[shade.Colour](plan.Environment.Radiance)
	step, size, mixing := int32(everyLevel), len(radiance), fragment.Mixing{Finer: radiance, Coarser: radiance}
	if !mapped {
		step, size = lane.Round(m.Roughness*whole.TopLevel*stepsInLevel), texels
		floor := min(step/stepsInLevel, environment.Levels-2)
		mixing = fragment.Mixing{Finer: radiance[floor*texels:], Coarser: radiance[(floor+1)*texels:], Share: float32(step)/stepsInLevel - float32(floor)}
	}
	matt := !mapped && m.Roughness >= 0.75 && m.Metallic == 0
	e, stale := a.levels.Get(levelKey{plan.Environment, step, matt}, 0, 4*size)
	if mixing.Radiance = frame.Resized(e.Radiance, size); stale {
		fragment.MixRadiance(new(mixing))
	}
	*e = *whole
	if e.Radiance = mixing.Radiance; !mapped {
		e.TopLevel, e.Smooth = 0, matt
	}
	return e
}

func (a *assets) backdrop(from *frame.Backdrop) raster.Backdrop {
	b := raster.Backdrop{Colour: from.Colour, Opaque: from.Colour.A == 1}
	if from.Picture == nil {
		a.picture.Image = nil
		return b
	}
	if p := &a.picture; !reflect.TypeOf(from.Picture).Comparable() || p.Image != from.Picture {
		a.textures.Forget(textureKey{p, true})
	}
	a.picture = scene.Texture{Name: "background", Image: from.Picture, Revision: from.Revision, WrapU: scene.Clamp, WrapV: scene.Clamp}
	b.Pictured, b.Picture = true, a.texture(&a.picture, true)
	b.U, b.V, b.StepU, b.StepV, b.Opaque = from.U, from.V, from.StepU, from.StepV, len(b.Picture.Alpha) == 0
	b.Detail = b.Picture.Detail(shade.Coordinates{UX: b.StepU, VY: b.StepV})
	return b
}
