package stl

import (
	"context"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/format/internal/text"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// block is some lines of a text file, which may begin and end inside a facet.
type block struct {
	corners []mgl32.Vec3
	marks   []mark
	names   []string // one for each mark of a solid
}

// mark is a word that ends any facet before it.
type mark struct {
	line, corners int32 // the corners are those in the block before it
	solid         bool
}

// parseBlock goes by words, not lines, as some exporters put a whole facet on one.
func parseBlock(s *text.Scanner, b *block) error {
	*b = block{b.corners[:0], b.marks[:0], b.names[:0]}
	for s.Next() {
		for more := true; more; more = s.More() {
			if err := b.parse(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *block) parse(s *text.Scanner) error {
	switch { // the usual spellings, which are quicker to match than to read
	case s.Skip("vertex"):
		return b.parseCorner(s)
	case s.Skip("outer loop"):
	case s.Skip("endloop"), s.Skip("endfacet"):
		b.mark(s, false)
	case s.Skip("facet normal"):
		b.mark(s, false)
		skipNormal(s)
	default:
		return b.parseAnyWord(s)
	}
	return nil
}

func (b *block) parseAnyWord(s *text.Scanner) error {
	switch word := s.Keyword(); string(word) {
	case "vertex":
		return b.parseCorner(s)
	case "normal":
		skipNormal(s)
	case "outer", "loop", "end":
	case "facet", "endloop", "endfacet":
		b.mark(s, false)
	case "solid", "endsolid":
		b.mark(s, true)
		b.names = append(b.names, strings.ToValidUTF8(s.Rest(), "\uFFFD"))
	case "color", "colour":
		s.Rest()
	default:
		if word[0] != '#' && word[0] != ';' {
			return s.Errorf("found %.40q, which is not a word of text STL", word)
		}
		s.Rest()
	}
	return nil
}

func (b *block) parseCorner(s *text.Scanner) error {
	b.corners = append(b.corners, mgl32.Vec3{})
	if s.Floats(b.corners[len(b.corners)-1][:]) < 3 {
		return s.Expected("three numbers after vertex")
	}
	return nil
}

func skipNormal(s *text.Scanner) {
	for range 3 {
		s.Word()
	}
}

func (b *block) mark(s *text.Scanner, solid bool) {
	if n := len(b.marks); solid || n == 0 || int(b.marks[n-1].corners) < len(b.corners) {
		b.marks = append(b.marks, mark{int32(s.Line), int32(len(b.corners)), solid})
	}
}

// textReader joins the blocks.
type textReader struct {
	file    *text.File
	limits  scene.Limits
	size    int64
	surface model.Surface

	name      string
	newSolid  bool
	triangles int64
	sides     model.Runs

	welder  mesh.Welder
	corners []uint32
	closed  int // of the corners, those in facets that have ended
}

func readText(ctx context.Context, file *text.File, size int64, o format.Options) (none model.Surface, err error) {
	r := textReader{file: file, limits: o.Limits.OrDefaults(), size: size, newSolid: true}
	if err := file.Parse(ctx, parseBlock, r.merge); err != nil {
		return none, err
	}
	if r.closed < len(r.corners) {
		return none, file.Errorf(0, "the file ends inside a facet: it is cut short")
	}
	if r.triangles == 0 {
		return none, errEmpty
	}
	if !r.newSolid {
		o.Warnf("the file has no endsolid, so it may be cut short")
	}
	r.surface.Mesh = &mesh.Mesh{Positions: model.Trim(r.welder.Positions)}
	model.Triangulate(r.surface.Mesh, r.corners, r.sides)
	return r.surface, nil
}

func (r *textReader) merge(b *block) error {
	before, names := len(r.corners), b.names
	if n := before + len(b.corners); n > cap(r.corners) {
		r.corners = model.Enlarge(r.corners, model.Forecast(n, 0, r.file.Offset, r.size, 3*r.limits.Triangles))
		r.welder.Reserve(usualVertices(cap(r.corners) / 3))
	}
	r.corners = r.welder.Append(r.corners, b.corners)
	for _, m := range b.marks {
		if sides := before + int(m.corners) - r.closed; sides >= 3 {
			r.addFacet(sides)
		} else if sides > 0 {
			return r.file.Errorf(int(m.line), "a facet needs three corners, but this has %d", sides)
		}
		if m.solid {
			r.newSolid, r.name, names = true, names[0], names[1:]
		}
	}
	open := max(0, len(r.corners)-r.closed-2) // or one endless facet would pass
	return scene.Counts{Triangles: r.triangles + int64(open), Nodes: int64(len(r.surface.Parts))}.Check(r.limits)
}

func (r *textReader) addFacet(sides int) {
	if r.newSolid {
		r.surface.Parts, r.newSolid = append(r.surface.Parts, model.Part{Name: r.name}), false
	}
	r.sides.Add(uint32(sides), 1)
	r.surface.PartOf.Add(uint32(len(r.surface.Parts)-1), sides-2)
	r.triangles, r.closed = r.triangles+int64(sides-2), r.closed+sides
}
