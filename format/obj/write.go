package obj

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Write writes each instance as an object, in metres if it has a real size. If o.Create
// is set, materials go to an MTL library beside it, and their textures to PNG files.
func Write(ctx context.Context, w io.Writer, s *scene.Scene, o format.WriteOptions) error {
	export, err := model.NewExport(s, model.MetresYUp)
	if err != nil {
		return err
	}
	out := &writer{Output: model.NewOutput(ctx, w), hasFaces: export.Triangles > 0, objects: names{}}
	out.coloured = slices.ContainsFunc(export.Sources, func(s model.Source) bool { return len(s.Mesh.Colours) > 0 })
	out.Pending = []byte("# Written by yunzi\n")
	if o.Create != nil && out.hasFaces {
		out.materials = newLibraryWriter(o)
		out.Pending = fmt.Appendf(out.Pending, "mtllib %s\n", out.materials.fileName())
	}
	if err := export.Each(ctx, out.object); err != nil {
		return err
	}
	if err := out.Flush(); err != nil || out.materials == nil {
		return err
	}
	return out.materials.save()
}

// names hands out words that differ in more than their case.
type names map[string]int

func (n names) unique(word string) string {
	name := word
	for n[fold(name)] > 0 {
		n[fold(word)]++
		name = word + "_" + strconv.Itoa(n[fold(word)])
	}
	n[fold(name)] = 1
	return name
}

type writer struct {
	*model.Output
	materials *libraryWriter
	objects   names
	hasFaces  bool
	coloured  bool // other readers want colours on all vertices or on none
	written   [3]int

	// Vertices in one place share a v, so that other programs find the surface joined.
	source  *model.Source
	places  []uint32 // for each vertex of source
	sources []uint32 // for each place
}

func (w *writer) findPlaces(source *model.Source) {
	m := source.Mesh
	w.source, w.places, w.sources = source, w.places[:0], w.sources[:0]
	var welder mesh.Welder
	var firsts []uint32 // the place of each distinct position's first vertex
	for v, site := range welder.Append(nil, m.Positions) {
		if int(site) == len(firsts) {
			firsts = append(firsts, uint32(len(w.sources)))
		} else if first := firsts[site]; m.Triangles() > 0 && (len(m.Colours) == 0 || m.Colours[v] == m.Colours[w.sources[first]]) {
			w.places = append(w.places, first)
			continue
		}
		w.places, w.sources = append(w.places, uint32(len(w.sources))), append(w.sources, uint32(v))
	}
}

func (w *writer) object(source *model.Source, instance *scene.Instance, m *mesh.Mesh) error {
	if source != w.source {
		w.findPlaces(source)
	}
	look := source.Look()
	lead := leadingMap(&look)
	if w.hasFaces {
		w.Pending = fmt.Appendf(w.Pending, "o %s\n", w.objects.unique(model.Word(source.Node.Name, "object")))
	}
	if w.materials != nil {
		name, err := w.materials.name(look, instance.Tint())
		if err != nil {
			return err
		}
		w.Pending = fmt.Appendf(w.Pending, "usemtl %s\n", name)
	}
	counts := [3]int{len(w.sources), len(m.UVs), len(m.Normals)}
	encoders := [3]func(b []byte, i int) []byte{
		position: func(b []byte, i int) []byte { return w.appendPosition(b, m, w.sources[i]) },
		uv: func(b []byte, v int) []byte {
			t := model.FlipV(lead.Transform.Apply(model.MapUV(m, instance, lead, v)))
			return appendStatement(b, "vt", t[:]...)
		},
		normal: func(b []byte, v int) []byte { return appendStatement(b, "vn", m.Normals[v][:]...) },
	}
	for list, encode := range encoders {
		if err := w.Records(counts[list], encode); err != nil {
			return err
		}
	}
	err := w.elements(m)
	for list, count := range counts {
		w.written[list] += count
	}
	return err
}

func (w *writer) appendPosition(b []byte, m *mesh.Mesh, v uint32) []byte {
	p := m.Positions[v]
	if len(m.Colours) > 0 {
		c := model.SRGB(m.Colours[v])
		return appendStatement(b, "v", p[0], p[1], p[2], rounded(c.R), rounded(c.G), rounded(c.B))
	}
	if w.coloured {
		return appendStatement(b, "v", p[0], p[1], p[2], 1, 1, 1)
	}
	return appendStatement(b, "v", p[:]...)
}

func rounded(x float64) float32 { return float32(int(x*1e5+0.5)) / 1e5 }

func (w *writer) elements(m *mesh.Mesh) error {
	number := func(b []byte, list int, i uint32) []byte {
		return strconv.AppendInt(b, int64(w.written[list])+int64(i)+1, 10)
	}
	if m.Triangles() == 0 && w.hasFaces { // among faces, a vertex that nothing names is no point
		return w.Records(len(m.Positions), func(b []byte, v int) []byte {
			return append(number(append(b, "p "...), position, uint32(v)), '\n')
		})
	}
	if len(m.Normals) == 0 && w.hasFaces {
		w.Pending = append(w.Pending, "s off\n"...)
	} else if w.hasFaces {
		w.Pending = append(w.Pending, "s 1\n"...)
	}
	return w.Records(m.Triangles(), func(b []byte, t int) []byte {
		b = append(b, 'f')
		for _, v := range m.Indices[3*t : 3*t+3] {
			b = number(append(b, ' '), position, w.places[v])
			if len(m.UVs)+len(m.Normals) > 0 {
				b = append(b, '/')
			}
			if len(m.UVs) > 0 {
				b = number(b, uv, v)
			}
			if len(m.Normals) > 0 {
				b = number(append(b, '/'), normal, v)
			}
		}
		return append(b, '\n')
	})
}

// appendStatement writes numbers with the fewest digits that read back the same.
func appendStatement(b []byte, keyword string, values ...float32) []byte {
	b = append(b, keyword...)
	for _, x := range values {
		b = strconv.AppendFloat(append(b, ' '), float64(x+0), 'g', -1, 32)
	}
	return append(b, '\n')
}
