package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/film"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Source is a node's mesh or its points, as a mesh without triangles.
type Source struct {
	Node *scene.Node
	Mesh *mesh.Mesh

	instances []scene.Instance
	world     mgl32.Mat4
}

// Look returns the node's material, or the default one.
func (s *Source) Look() scene.Material {
	if s.Node.Material == nil {
		return scene.DefaultMaterial()
	}
	return *s.Node.Material
}

// Export is the subject of a scene, for a format that has neither transforms nor instances.
type Export struct {
	Sources             []Source
	Vertices, Triangles int64
}

// Convention is the unit and up axis in which a format takes what has a real size.
type Convention int

// The conventions. Numbers that have no unit pass through either unchanged.
const (
	MetresYUp Convention = iota
	MillimetresZUp
)

func (c Convention) matrix(s *scene.Scene) mgl32.Mat4 {
	switch {
	case s.Unitless, c == MetresYUp && !s.ZUp:
		return mgl32.Ident4()
	case c == MetresYUp:
		return mgl32.Mat4{0: 1, 6: -1, 9: 1, 15: 1}
	case s.ZUp:
		return mgl32.Scale3D(1000, 1000, 1000)
	}
	return mgl32.Mat4{0: 1000, 6: 1000, 9: -1000, 15: 1}
}

// NewExport lists and checks what there is to write.
func NewExport(s *scene.Scene, c Convention) (*Export, error) {
	e, root := &Export{}, c.matrix(s)
	var failure error
	add := func(n *scene.Node, m *mesh.Mesh, instances []scene.Instance, world mgl32.Mat4) {
		if err := m.Validate(); err != nil {
			failure = fmt.Errorf("node %q: %w", n.Name, err)
		}
		e.Sources = append(e.Sources, Source{n, m, instances, root.Mul4(world)})
		e.Vertices += int64(len(m.Positions)) * int64(len(instances))
		e.Triangles += int64(m.Triangles()) * int64(len(instances))
	}
	s.WalkSubject(func(n *scene.Node, world mgl32.Mat4) {
		if n.Mesh != nil && len(n.Mesh.Indices) > 0 && len(n.Placings()) > 0 {
			add(n, n.Mesh, n.Placings(), world)
		}
		if p := n.Points; p != nil && len(p.Centres) > 0 {
			add(n, &mesh.Mesh{Positions: p.Centres, Normals: p.Normals, Colours: p.Colours}, []scene.Instance{{}}, world)
		}
		if n.Spheres != nil && len(n.Spheres.Centres) > 0 {
			failure = fmt.Errorf("node %q has exact spheres, which this format lacks: replace them by a mesh", n.Name)
		}
	})
	switch {
	case failure != nil:
		return nil, failure
	case len(e.Sources) == 0:
		return nil, errors.New("there are no triangles or points to write")
	case max(e.Vertices, e.Triangles) > math.MaxInt32:
		return nil, fmt.Errorf("%d triangles with %d vertices are more than the format can count", e.Triangles, e.Vertices)
	}
	return e, nil
}

// Each calls write for every instance, with a read-only mesh in the format's space.
func (e *Export) Each(ctx context.Context, write func(s *Source, instance *scene.Instance, placed *mesh.Mesh) error) error {
	var moved mesh.Mesh
	for k := range e.Sources {
		s := &e.Sources[k]
		for i := range s.instances {
			if err := ctx.Err(); err != nil {
				return err
			}
			placed := s.Mesh
			if matrix := s.world.Mul4(s.instances[i].Matrix()); matrix != mgl32.Ident4() {
				moved = mesh.Mesh{
					Positions: append(moved.Positions[:0], placed.Positions...), Normals: append(moved.Normals[:0], placed.Normals...),
					Indices: append(moved.Indices[:0], placed.Indices...), UVs: placed.UVs, UVs2: placed.UVs2, Colours: placed.Colours,
				}
				moved.Transform(matrix)
				placed = &moved
			}
			if err := write(s, &s.instances[i], placed); err != nil {
				return err
			}
		}
	}
	return nil
}

// MapUV returns where a map reads vertex v of an instance, before the map's own transform.
func MapUV(m *mesh.Mesh, instance *scene.Instance, use scene.Map, v int) mgl32.Vec2 {
	switch {
	case use.SecondUVs && len(m.UVs2) > 0:
		return m.UVs2[v]
	case len(m.UVs) > 0:
		return instance.UV.Apply(m.UVs[v])
	}
	return mgl32.Vec2{}
}

// FlipV converts between our texture coordinates and those that count from a picture's bottom left.
func FlipV(uv mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{uv[0], 1 - uv[1]} }

// Word makes a user's name one word, which can neither end a line, continue it, nor begin a comment.
func Word(name, otherwise string) string {
	word := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == '#' || r == '\\' {
			return '_'
		}
		return r
	}, strings.TrimSpace(name))
	if word == "" {
		return otherwise
	}
	return word
}

// Stem returns the start of companions' names. It is one word that needs no escaping, which not every
// reader undoes. A name that had to change gains a checksum, so that two models never share a companion.
func Stem(o format.WriteOptions) string {
	name := cmp.Or(o.Name, "model")
	stem := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, strings.TrimLeft(name, "-.")) // or it would look like an option, or be hidden
	if stem != name {
		stem += fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(name)))
	}
	return stem
}

// SavePicture writes a PNG beside the model.
func SavePicture(o format.WriteOptions, name string, img image.Image) error {
	w, err := o.Create(name)
	if err != nil {
		return err
	}
	return film.EncodePNG(w, img, film.Options{})
}
