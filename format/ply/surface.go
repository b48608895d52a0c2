package ply

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// surface makes the scene of a file that has faces.
func (r *reader) surface() (*scene.Scene, error) {
	if len(r.cornerUVs)+len(r.cornerColours) > 0 {
		r.moveToVertices()
	}
	m := r.mesh
	model.Triangulate(m, r.corners, r.sides)
	seeThrough := slices.ContainsFunc(m.Colours, func(c mgl32.Vec4) bool { return c[3] < 1 })
	pictures := model.Pictures{Options: r.options}
	parts := make([]model.Part, max(1, len(r.textures)))
	for i := range parts {
		material := scene.DefaultMaterial()
		if i < len(r.textures) && len(m.UVs) > 0 {
			img, err := pictures.Load(r.textures[i])
			if err != nil {
				return nil, err
			}
			if img != nil {
				material.ColourMap.Texture = &scene.Texture{Name: r.textures[i], Image: img}
			}
		}
		if material.ColourMap.Texture != nil || len(m.Colours) > 0 {
			material.Colour = mgl32.Vec3{1, 1, 1}
		}
		if seeThrough {
			material.Alpha = scene.Blend
		}
		parts[i].Material = &material
	}
	return model.Surface{Mesh: m, Parts: parts, PartOf: r.textureOf}.Scene(r.options)
}

// moveToVertices gives the colours and texture coordinates of faces to their corners' vertices.
// A corner that differs from the last at its vertex gets a copy; welding later merges any that agree.
func (r *reader) moveToVertices() {
	from, to := r.mesh, &mesh.Mesh{}
	latest := make([]uint32, len(from.Positions)) // the copy + 1
	for corner, vertex := range r.corners {
		last := int(latest[vertex]) - 1
		if last < 0 || len(r.cornerUVs) > 0 && r.cornerUVs[corner] != to.UVs[last] ||
			len(r.cornerColours) > 0 && r.cornerColours[corner] != to.Colours[last] {
			to.Positions = append(to.Positions, from.Positions[vertex])
			to.Normals = appendEither(to.Normals, nil, corner, from.Normals, vertex)
			to.UVs = appendEither(to.UVs, r.cornerUVs, corner, from.UVs, vertex)
			to.Colours = appendEither(to.Colours, r.cornerColours, corner, from.Colours, vertex)
			latest[vertex] = uint32(len(to.Positions))
		}
		r.corners[corner] = latest[vertex] - 1
	}
	r.mesh, r.cornerUVs, r.cornerColours = to, nil, nil
}

func appendEither[T any](to, ofCorners []T, corner int, ofVertices []T, vertex uint32) []T {
	switch {
	case len(ofCorners) > 0:
		return append(to, ofCorners[corner])
	case len(ofVertices) > 0:
		return append(to, ofVertices[vertex])
	}
	return nil
}
