package obj

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/format/internal/text"
)

// kind is a kind of statement.
type kind uint8

// The first three add to the lists that a corner can name.
const (
	position = iota
	uv
	normal
	face
	polyline
	object
	useMaterial
	smoothing
	libraries
	unknown
)

var listNames = [3]string{"vertex", "texture coordinate", "normal"}

type statement struct {
	kind  kind
	line  int32
	count int32 // of a face's or polyline's corners, or of the entries that a list gains in a row
}

// corner is the numbers of a position, a texture coordinate and a normal, as they are written.
type corner [3]int32

// block is some lines, parsed as far as they can be without those before them.
// The statements take their arguments, in turn, from the other lists.
type block struct {
	statements         []statement
	positions, normals []mgl32.Vec3
	uvs                []mgl32.Vec2
	colours            []mgl32.Vec4 // of the first positions; alpha is 0 for one that has none
	corners            []corner
	names              []string
}

func parseBlock(s *text.Scanner, b *block) error {
	*b = block{b.statements[:0], b.positions[:0], b.normals[:0], b.uvs[:0], b.colours[:0], b.corners[:0], b.names[:0]}
	for s.Next() {
		if err := b.parse(s); err != nil {
			return err
		}
	}
	return nil
}

func (b *block) parse(s *text.Scanner) error {
	named := func(k kind, name string) {
		b.statements, b.names = append(b.statements, statement{kind: k, line: int32(s.Line)}), append(b.names, name)
	}
	switch word := s.Keyword(); string(word) {
	case "v":
		return b.parsePosition(s)
	case "vt":
		var t mgl32.Vec2
		if s.Floats(t[:]) < 2 && s.More() {
			return s.Expected("a texture coordinate")
		}
		b.uvs = append(b.uvs, model.FlipV(t))
		b.listed(uv, s)
	case "vn":
		var n mgl32.Vec3
		if s.Floats(n[:]) < 3 {
			return s.Expected("three numbers after vn")
		}
		b.normals = append(b.normals, n)
		b.listed(normal, s)
	case "f", "fo":
		return b.parseCorners(face, s)
	case "l":
		return b.parseCorners(polyline, s)
	case "o", "g":
		named(object, s.Rest())
	case "usemtl":
		named(useMaterial, s.Rest())
	case "s":
		named(smoothing, string(s.Keyword()))
	case "mtllib":
		named(libraries, s.Rest())
	case "p", "vp", "mg", "usemap", "maplib", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj":
	default:
		named(unknown, string(word))
	}
	return nil
}

// listed notes that a list has gained an entry.
func (b *block) listed(list kind, s *text.Scanner) {
	if n := len(b.statements); n > 0 && b.statements[n-1].kind == list {
		b.statements[n-1].count++
	} else {
		b.statements = append(b.statements, statement{list, int32(s.Line), 1})
	}
}

func (b *block) parsePosition(s *text.Scanner) error {
	var p mgl32.Vec3
	if s.Floats(p[:]) < 3 {
		return s.Expected("three numbers after v")
	}
	var colour mgl32.Vec4
	if s.More() && s.Floats(colour[:3]) == 3 { // one more number alone is a weight, for curves
		colour[3] = 1
		b.colours = append(append(b.colours, make([]mgl32.Vec4, len(b.positions)-len(b.colours))...), colour)
	}
	b.positions = append(b.positions, p)
	b.listed(position, s)
	return nil
}

// parseCorners reads any number of v, v/vt, v//vn or v/vt/vn.
func (b *block) parseCorners(k kind, s *text.Scanner) error {
	first, line := len(b.corners), s.Line
	for s.More() {
		b.corners = append(b.corners, corner{})
		c := &b.corners[len(b.corners)-1]
		for list := range c {
			n, ok := s.Digits()
			if !ok && list == position {
				return s.Expected("the number of a vertex")
			}
			if n > math.MaxInt32 || n < math.MinInt32 {
				return s.Errorf("%s", noSuch(list, n))
			}
			if c[list] = int32(n); !s.Take('/') {
				break
			}
		}
		if !s.AtBreak() {
			return s.Expected("a corner such as 1, 1/2, 1//3 or 1/2/3")
		}
	}
	b.statements = append(b.statements, statement{k, int32(line), int32(len(b.corners) - first)})
	return nil
}

func noSuch(list int, number int64) string {
	return fmt.Sprintf("there is no %s %d", listNames[list], number)
}
