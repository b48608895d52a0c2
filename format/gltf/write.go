package gltf

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/binary"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// writer is the state of one export. What the scene shares is written once and kept in a map.
type writer struct {
	document
	ctx context.Context

	pieces [][]byte // of the one buffer; most are the scene's own slices
	length whole

	pictures []image.Image // one for each of Images

	geometryOf map[*mesh.Mesh]*geometry
	flatOf     map[*mesh.Mesh]*mesh.Mesh // copies with the normals that tangents need
	meshOf     map[variant]whole
	materialOf map[materialKey]whole
	textureOf  map[*scene.Texture]whole
	imageOf    map[image.Image]whole
}

// WriteBinary writes s as one .glb file, which needs no companions.
//
// Meshes, instances, points, lines, materials, textures, the camera and the lights are written;
// scenery and sprites are not, and exact spheres are an error. A scene with Z up is turned upright.
func WriteBinary(ctx context.Context, w io.Writer, s *scene.Scene, _ format.WriteOptions) error {
	e, err := export(ctx, s)
	if err != nil {
		return err
	}
	err = e.eachPNG(func(i int, png []byte) error {
		e.Images[i].BufferView, e.Images[i].MimeType = new(e.addView(png, 0)), "image/png"
		return nil
	})
	if err != nil {
		return err
	}
	if e.length > 0 {
		e.Buffers = []buffer{{ByteLength: e.length}}
	}
	text, err := json.Marshal(&e.document, lenient)
	if err != nil {
		return err
	}
	text = append(text, "   "[:-len(text)&3]...)
	total := 20 + int64(len(text))
	if e.length > 0 {
		total += 8 + int64(e.length)
	}
	if total > math.MaxUint32 {
		return fmt.Errorf("%d MB is past the 4 GB that a GLB holds: write a .gltf", total>>20)
	}
	words := func(b []byte, words ...uint32) []byte {
		for _, word := range words {
			b = binary.LittleEndian.AppendUint32(b, word)
		}
		return b
	}
	head := [][]byte{words([]byte(glbMagic), 2, uint32(total), uint32(len(text)), chunkJSON), text}
	if e.length > 0 {
		head = append(head, words(nil, uint32(e.length), chunkBinary))
	}
	return e.writePieces(w, append(head, e.pieces...))
}

// Write writes s as a .gltf file, with NAME.bin and NAME-image1.png and so on beside it.
// If o.Create is nil, those are embedded as data URIs. See [WriteBinary] for what is written.
func Write(ctx context.Context, w io.Writer, s *scene.Scene, o format.WriteOptions) error {
	e, err := export(ctx, s)
	if err != nil {
		return err
	}
	store := func(suffix, mimeType string, pieces ...[]byte) (uri string, err error) {
		if o.Create == nil {
			return "data:" + mimeType + base64Mark + base64.StdEncoding.EncodeToString(bytes.Join(pieces, nil)), nil
		}
		name := model.Stem(o) + suffix
		f, err := o.Create(name)
		if err != nil {
			return "", err
		}
		return name, e.writePieces(f, pieces)
	}
	if e.length > 0 {
		uri, err := store(".bin", "application/octet-stream", e.pieces...)
		if err != nil {
			return err
		}
		e.Buffers = []buffer{{URI: uri, ByteLength: e.length}}
	}
	err = e.eachPNG(func(i int, png []byte) (err error) {
		e.Images[i].URI, err = store(fmt.Sprintf("-image%d.png", i+1), "image/png", png)
		return err
	})
	if err != nil {
		return err
	}
	return json.MarshalEncode(jsontext.NewEncoder(w, lenient, jsontext.Multiline(true)), &e.document)
}

func export(ctx context.Context, s *scene.Scene) (*writer, error) {
	e := &writer{
		Asset: asset{Version: "2.0", Generator: "yunzi"}, Scene: new(whole),
		ctx:        ctx,
		geometryOf: map[*mesh.Mesh]*geometry{},
		flatOf:     map[*mesh.Mesh]*mesh.Mesh{},
		meshOf:     map[variant]whole{},
		materialOf: map[materialKey]whole{},
		textureOf:  map[*scene.Texture]whole{},
		imageOf:    map[image.Image]whole{},
	}
	return e, cmp.Or(e.addScene(s), ctx.Err())
}

func (e *writer) writePieces(w io.Writer, pieces [][]byte) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	for _, piece := range pieces {
		if _, err := buffered.Write(piece); err != nil || e.ctx.Err() != nil {
			return cmp.Or(err, e.ctx.Err())
		}
	}
	return buffered.Flush()
}

// use declares an extension.
func (e *writer) use(extension string) {
	if !slices.Contains(e.ExtensionsUsed, extension) {
		e.ExtensionsUsed = append(e.ExtensionsUsed, extension)
	}
}

// addView appends data to the buffer, without copying it.
func (e *writer) addView(data []byte, target whole) whole {
	view := push(&e.BufferViews, bufferView{ByteOffset: e.length, ByteLength: whole(len(data)), Target: target})
	padding := make([]byte, -len(data)&3)
	e.pieces = append(e.pieces, data, padding)
	e.length += whole(len(data) + len(padding))
	return view
}

func littleEndianBytes[T uint16 | uint32 | float32](values []T) []byte {
	if littleEndian() {
		return recast[byte](values)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, values) // numbers cannot fail
	return data
}

// addFloats adds an accessor of vectors to a list of attributes, unless there are none.
func (e *writer) addFloats(to attributes, name string, values []float32, width int, target whole) error {
	if len(values) == 0 {
		return nil
	}
	if k := firstNonFinite(values); k >= 0 {
		return fmt.Errorf("%s: element %d has %v, which is not a finite number", name, k/width, values[k])
	}
	to[name] = push(&e.Accessors, accessor{
		BufferView: new(e.addView(littleEndianBytes(values), target)), ComponentType: typeFloat,
		Count: whole(len(values) / width), Type: fmt.Sprint("VEC", width),
	})
	return nil
}

func (e *writer) addIndices(indices []uint32, vertices int) whole {
	a := accessor{ComponentType: typeUnsignedInt, Count: whole(len(indices)), Type: "SCALAR"}
	data := littleEndianBytes(indices)
	if vertices <= math.MaxUint16 { // the index 65,535 itself would restart a strip
		short := make([]uint16, len(indices))
		for k, i := range indices {
			short[k] = uint16(i)
		}
		a.ComponentType, data = typeUnsignedShort, littleEndianBytes(short)
	}
	a.BufferView = new(e.addView(data, targetIndices))
	return push(&e.Accessors, a)
}
