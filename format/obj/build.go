package obj

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// scene puts together what was read.
func (r *reader) scene() (*scene.Scene, error) {
	for list, highest := range r.highest {
		// Some exporters name normals or texture coordinates and then write none at all.
		if highest.number > r.counts[list] && (list == position || r.counts[list] > 0) {
			return nil, fmt.Errorf("line %d: %s: the file has %d", highest.line, noSuch(list, int64(highest.number)), r.counts[list])
		}
	}
	switch {
	case r.counts[position] == 0 && r.unknown != "":
		return nil, fmt.Errorf("the file has no vertices; %s", r.unknown)
	case r.counts[position] == 0:
		return nil, errors.New("the file has no vertices")
	case r.triangles == 0 && len(r.lineEnds) > 0:
		return r.lines()
	case r.triangles == 0:
		cloud := &mesh.Mesh{Positions: r.positions.Take(), Colours: r.linearColours()}
		if r.counts[normal] == r.counts[position] {
			cloud.Normals = r.normals.Take()
		}
		return model.Cloud(cloud, r.options)
	}
	surface := model.Surface{Mesh: r.mesh(), PartOf: r.partOf, Smoothing: r.smoothing}
	for _, part := range r.parts {
		material, err := r.materials.material(part.material)
		if err != nil {
			return nil, err
		}
		surface.Parts = append(surface.Parts, model.Part{Name: displayName(part.name), Material: material})
	}
	return surface.Scene(r.options)
}

// linearColours returns a colour for each position, or none.
func (r *reader) linearColours() []mgl32.Vec4 {
	if r.colours.Len() == 0 {
		return nil
	}
	for r.colours.Len() < r.counts[position] {
		r.colours.Add(mgl32.Vec4{})
	}
	colours := r.colours.Take()
	model.Linearise(colours, model.FullScale(colours))
	for i := range colours {
		if colours[i][3] == 0 {
			colours[i] = mgl32.Vec4{1, 1, 1, 1}
		}
	}
	return colours
}

// mesh empties each pile as it goes, so that the file's lists and the mesh are never both held whole.
func (r *reader) mesh() *mesh.Mesh {
	r.latest = model.Pile[uint32]{}
	m := &mesh.Mesh{Positions: pick(r, position, &r.positions), UVs: pick(r, uv, &r.uvs), Normals: pick(r, normal, &r.normals)}
	if colours := r.linearColours(); colours != nil {
		m.Colours = make([]mgl32.Vec4, len(m.Positions))
		for i := range m.Colours {
			m.Colours[i] = colours[r.vertices.At(uint32(i)).names[position]-1]
		}
	}
	r.vertices = model.Pile[vertex]{}
	model.Triangulate(m, r.corners, r.sides)
	return m
}

// pick returns each vertex's entry in a list, or nil if none has one.
func pick[T any](r *reader, list int, from *model.Pile[T]) (picked []T) {
	for i := 0; i < r.vertices.Len() && r.counts[list] > 0; i++ {
		if name := r.vertices.At(uint32(i)).names[list]; name != 0 {
			if picked == nil {
				picked = make([]T, r.vertices.Len())
			}
			picked[i] = *from.At(uint32(name) - 1)
		}
	}
	*from = model.Pile[T]{}
	return picked
}

func (r *reader) lines() (*scene.Scene, error) {
	lines := &scene.Lines{Width: 2, Ends: make([]mgl32.Vec3, len(r.lineEnds))}
	for i, name := range r.lineEnds {
		if lines.Ends[i] = *r.positions.At(name - 1); lines.Ends[i].Mul(0) != (mgl32.Vec3{}) {
			return nil, fmt.Errorf("vertex %d is not a finite number", name)
		}
	}
	ink := &scene.Material{Kind: scene.Unlit, Colour: mgl32.Vec3{0.03, 0.03, 0.03}}
	return &scene.Scene{Unitless: true, Nodes: []*scene.Node{{Lines: lines, Material: ink}}}, nil
}
