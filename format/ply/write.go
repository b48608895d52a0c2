package ply

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Write writes every instance and point as one little-endian mesh, in metres if it has a real size.
// Materials become vertex colours. A texture that all of it shares is written beside it if
// o.Create is set; other textures are sampled at the vertices.
func Write(ctx context.Context, w io.Writer, s *scene.Scene, o format.WriteOptions) error {
	export, err := model.NewExport(s, model.MetresYUp)
	if err != nil {
		return err
	}
	l, err := newLayout(ctx, export, o)
	if err != nil {
		return err
	}
	out := model.NewOutput(ctx, w)
	out.Pending = l.header(export)
	err = export.Each(ctx, func(source *model.Source, instance *scene.Instance, m *mesh.Mesh) error {
		return out.Records(len(m.Positions), l.vertexEncoder(source, instance, m))
	})
	if err != nil {
		return err
	}
	var first uint32
	err = export.Each(ctx, func(_ *model.Source, _ *scene.Instance, m *mesh.Mesh) error {
		defer func() { first += uint32(len(m.Positions)) }()
		return out.Records(m.Triangles(), func(b []byte, t int) []byte {
			b = append(b, 3)
			for _, vertex := range m.Indices[3*t : 3*t+3] {
				b = binary.LittleEndian.AppendUint32(b, first+vertex)
			}
			return b
		})
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// layout says which properties the vertices have.
type layout struct {
	normals, uvs, colours bool
	texture               string
}

func newLayout(ctx context.Context, export *model.Export, o format.WriteOptions) (l layout, err error) {
	l.normals = !slices.ContainsFunc(export.Sources, func(s model.Source) bool { return len(s.Mesh.Normals) == 0 })
	shared := export.Sources[0].Look().ColourMap.Texture
	for _, s := range export.Sources {
		look := s.Look()
		l.uvs = l.uvs || len(s.Mesh.UVs) > 0
		l.colours = l.colours || len(s.Mesh.Colours) > 0 || look.ColourMap.Texture != nil ||
			look.Colour != scene.DefaultMaterial().Colour || look.Alpha == scene.Blend ||
			slices.ContainsFunc(s.Node.Instances, func(i scene.Instance) bool { return i.Tint() != mgl32.Vec4{1, 1, 1, 1} })
		if look.ColourMap.Texture != shared || len(s.Mesh.UVs) == 0 {
			shared = nil
		}
	}
	if shared != nil && shared.Image != nil && o.Create != nil && ctx.Err() == nil {
		l.texture = model.Stem(o) + ".ply.png" // not stem.png, which is likely to be a picture of the model
		err = model.SavePicture(o, l.texture, shared.Image)
	}
	return l, err
}

func (l layout) header(export *model.Export) []byte {
	b := []byte("ply\nformat " + littleEndian + " 1.0\ncomment Written by yunzi\n")
	if l.texture != "" {
		b = fmt.Appendf(b, "comment TextureFile %s\n", l.texture)
	}
	b = fmt.Appendf(b, "element vertex %d\n", export.Vertices)
	properties := func(present bool, kind string, names ...string) {
		for i := 0; present && i < len(names); i++ {
			b = fmt.Appendf(b, "property %s %s\n", kind, names[i])
		}
	}
	properties(true, "float", "x", "y", "z")
	properties(l.normals, "float", "nx", "ny", "nz")
	properties(l.uvs, "float", "s", "t")
	properties(l.colours, "uchar", "red", "green", "blue", "alpha")
	if export.Triangles > 0 {
		b = fmt.Appendf(b, "element face %d\nproperty list uchar int vertex_indices\n", export.Triangles)
	}
	return append(b, "end_header\n"...)
}

func (l layout) vertexEncoder(source *model.Source, instance *scene.Instance, m *mesh.Mesh) func([]byte, int) []byte {
	look := source.Look()
	base, colourMap := model.Times(look.Colour.Vec4(1-look.Transparency), instance.Tint()), look.ColourMap
	bake := l.texture == "" && colourMap.Texture != nil && colourMap.Texture.Image != nil
	return func(b []byte, i int) []byte {
		b = model.AppendFloats(b, m.Positions[i][:]...)
		if l.normals {
			b = model.AppendFloats(b, m.Normals[i][:]...)
		}
		uv := model.MapUV(m, instance, colourMap, i)
		if l.uvs {
			flipped := model.FlipV(colourMap.Transform.Apply(uv))
			b = model.AppendFloats(b, flipped[:]...)
		}
		if !l.colours {
			return b
		}
		colour := base
		if len(m.Colours) > 0 {
			colour = model.Times(colour, m.Colours[i])
		}
		if bake {
			texel := [1]mgl32.Vec4{model.Straight(colourMap.Texel(uv))}
			model.Linearise(texel[:], 1)
			colour = model.Times(colour, texel[0])
		}
		if look.Alpha != scene.Blend {
			colour[3] = 1
		}
		r, g, blue := model.SRGB(colour).RGB255()
		return append(b, r, g, blue, model.Byte(colour[3]))
	}
}
