// Package stl reads text and binary STL files, and writes binary ones.
package stl

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/format/internal/text"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// The sizes of the parts of a binary file, in bytes.
const (
	commentSize = 80
	headerSize  = commentSize + 4
	facetSize   = 50
)

var errEmpty = errors.New("the file has no triangles")

// Read returns a scene with Z up and the file's own numbers, with a node for each solid.
// Normals come from the order of each facet's corners, since those in files are often wrong.
func Read(ctx context.Context, r io.Reader, o format.Options) (*scene.Scene, error) {
	size, buffered := model.Size(r), bufio.NewReaderSize(r, 1<<16)
	start, err := buffered.Peek(headerSize + facetSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var surface model.Surface
	if isBinary(start, size) {
		surface, err = readBinary(ctx, buffered, size, o)
	} else {
		surface, err = readText(text.NewScanner(ctx, text.Decode(buffered)), size, o)
	}
	if err != nil {
		return nil, err
	}
	s, err := surface.Scene(o)
	if err != nil {
		return nil, err
	}
	s.ZUp = true
	return s, ctx.Err()
}

// isBinary cannot go by the word "solid", with which many binary files begin.
// But the top byte of any real count is a control character, which text does not have.
func isBinary(start []byte, size int64) bool {
	if len(start) < headerSize {
		return false
	}
	if size == headerSize+facetSize*int64(binary.LittleEndian.Uint32(start[commentSize:])) {
		return true
	}
	if mark := string(start[:2]); mark == "\xff\xfe" || mark == "\xfe\xff" {
		return false
	}
	return slices.ContainsFunc(start[commentSize:], func(c byte) bool { return c < '\t' || c == 0xff })
}

func readBinary(ctx context.Context, r io.Reader, size int64, o format.Options) (none model.Surface, err error) {
	const batch = 1 << 11
	buffer := make([]byte, batch*facetSize)
	if _, err := io.ReadFull(r, buffer[:headerSize]); err != nil {
		return none, err
	}
	count, held := int64(binary.LittleEndian.Uint32(buffer[commentSize:])), (size-headerSize)/facetSize
	if count == 0 && size > 0 && (size-headerSize)%facetSize == 0 {
		count = held // an exporter that streams never came back to fill it in
	}
	cutShort := func(held int64) error {
		return fmt.Errorf("the header claims %d triangles, but the file holds %d: it is cut short, or is not STL", count, held)
	}
	if size >= 0 && count > held {
		return none, cutShort(held)
	}
	if err := (scene.Counts{Triangles: count}).Check(o.Limits); err != nil {
		return none, err
	}
	if count == 0 {
		return none, errEmpty
	}
	var welder mesh.Welder
	room := model.Room(count, size)
	welder.Reserve(usualVertices(room))
	indices, corners := make([]uint32, 0, 3*room), make([]mgl32.Vec3, 3*batch)
	for done := int64(0); done < count; done += batch {
		facets := int(min(batch, count-done))
		if n, err := io.ReadFull(r, buffer[:facets*facetSize]); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return none, cutShort(done + int64(n/facetSize))
		} else if err = errors.Join(err, ctx.Err()); err != nil {
			return none, err
		}
		for f := range facets {
			for k := range 3 {
				b, p := (*[12]byte)(buffer[f*facetSize+12+12*k:]), &corners[3*f+k]
				p[0], p[1], p[2] = float(b[0:]), float(b[4:]), float(b[8:])
			}
		}
		indices = welder.Append(indices, corners[:3*facets])
	}
	if n, _ := io.ReadFull(r, buffer[:facetSize]); n == facetSize && len(slices.Compact(buffer[:n])) > 8 {
		o.Warnf("the header counts %d triangles; what follows them was left out", count)
	}
	return model.Surface{Mesh: &mesh.Mesh{Positions: welder.Positions, Indices: indices}, Parts: []model.Part{{}}}, nil
}

// usualVertices allows a little more than a closed surface has.
func usualVertices(triangles int) int { return triangles/2 + triangles/64 + 256 }

func float(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }

// textReader goes by words, not lines, as some exporters put a whole facet on one.
type textReader struct {
	*text.Scanner
	options format.Options
	size    int64
	surface model.Surface

	name      string
	newSolid  bool
	open      int // corners so far in the present facet
	triangles int64
	sides     model.Runs

	welder  mesh.Welder
	waiting []mgl32.Vec3
	corners []uint32
}

func readText(s *text.Scanner, size int64, o format.Options) (none model.Surface, err error) {
	r := textReader{Scanner: s, options: o, size: size, newSolid: true}
	for s.Next() {
		for s.More() {
			if err := r.statement(); err != nil {
				return none, err
			}
		}
	}
	if r.open > 0 {
		return none, s.Errorf("the file ends inside a facet: it is cut short")
	}
	if err := s.Err(); err != nil {
		return none, err
	}
	if r.triangles == 0 {
		return none, errEmpty
	}
	if !r.newSolid {
		o.Warnf("the file has no endsolid, so it may be cut short")
	}
	r.weld()
	r.surface.Mesh = &mesh.Mesh{Positions: model.Trim(r.welder.Positions)}
	model.Triangulate(r.surface.Mesh, r.corners, r.sides)
	return r.surface, nil
}

func (r *textReader) statement() error {
	switch { // the usual spellings, which are quicker to match than to read
	case r.Skip("vertex"):
		return r.vertex()
	case r.Skip("outer loop"), r.Skip("endloop"), r.Skip("endfacet"):
		return r.endFacet()
	case r.Skip("facet normal"):
		r.skipNormal()
		return r.endFacet()
	}
	switch word := r.Keyword(); string(word) {
	case "vertex":
		return r.vertex()
	case "normal":
		r.skipNormal()
	case "outer", "loop", "end":
	case "facet", "endloop", "endfacet":
		return r.endFacet()
	case "solid", "endsolid":
		r.newSolid, r.name = true, strings.ToValidUTF8(r.Rest(), "\uFFFD")
		return r.endFacet()
	case "color", "colour":
		r.Rest()
	default:
		if word[0] != '#' && word[0] != ';' {
			return r.Errorf("found %.40q, which is not a word of text STL", word)
		}
		r.Rest()
	}
	return nil
}

func (r *textReader) vertex() error {
	var p mgl32.Vec3
	if r.Floats(p[:]) < 3 {
		return r.Expected("three numbers after vertex")
	}
	if r.waiting = append(r.waiting, p); len(r.waiting) == 1<<10 {
		r.weld()
	}
	r.open++
	return nil
}

func (r *textReader) skipNormal() {
	for range 3 {
		r.Word()
	}
}

func (r *textReader) endFacet() error {
	if r.open == 0 {
		return nil
	}
	if r.open < 3 {
		return r.Errorf("a facet needs three corners, but this has %d", r.open)
	}
	if r.newSolid {
		r.surface.Parts, r.newSolid = append(r.surface.Parts, model.Part{Name: r.name}), false
	}
	r.sides.Add(uint32(r.open), 1)
	r.surface.PartOf.Add(uint32(len(r.surface.Parts)-1), r.open-2)
	r.triangles += int64(r.open - 2)
	r.open = 0
	return scene.Counts{Triangles: r.triangles, Nodes: int64(len(r.surface.Parts))}.Check(r.options.Limits)
}

func (r *textReader) weld() {
	if n := len(r.corners) + len(r.waiting); n > cap(r.corners) {
		r.corners = model.Enlarge(r.corners, model.Forecast(n, 0, r.Offset(), r.size, 3*r.options.Limits.OrDefaults().Triangles))
		r.welder.Reserve(usualVertices(cap(r.corners) / 3))
	}
	r.corners, r.waiting = r.welder.Append(r.corners, r.waiting), r.waiting[:0]
}
