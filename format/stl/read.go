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
		surface, err = readText(ctx, text.NewFile(text.Decode(buffered)), size, o)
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
