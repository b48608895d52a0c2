package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// randomAccess returns the rest of r, which is read into memory only if it cannot seek.
func randomAccess(r io.Reader) (*io.SectionReader, error) {
	if f, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if start, err := f.Seek(0, io.SeekCurrent); err == nil {
			if end, err := f.Seek(0, io.SeekEnd); err == nil {
				return io.NewSectionReader(f, start, max(0, end-start)), nil
			}
		}
	}
	data, err := io.ReadAll(r)
	return inMemory(data), err
}

// readAt fills p from r.
func readAt(r io.ReaderAt, p []byte, offset int64) error {
	n, err := r.ReadAt(p, offset)
	switch {
	case n == len(p):
		return nil
	case errors.Is(err, io.EOF):
		return errors.New("the file is cut off")
	}
	return err
}

// parse fills the document, and finds a GLB's binary chunk.
func (d *reader) parse(r io.Reader) error {
	file, err := randomAccess(r)
	if err != nil {
		return err
	}
	if d.inputBytes = file.Size(); d.inputBytes == 0 {
		return errors.New("the file is empty")
	}
	magic := make([]byte, min(4, file.Size()))
	if err := readAt(file, magic, 0); err != nil {
		return err
	}
	if string(magic) == glbMagic {
		if file, err = d.splitGLB(file); err != nil {
			return err
		}
	}
	text := make([]byte, file.Size())
	if err := readAt(file, text, 0); err != nil {
		return err
	}
	if !bytes.HasPrefix(text, []byte("{\"")) && !bytes.HasPrefix(text, []byte("{\n")) { // spare a copy
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
			return err
		}
	}
	text = bytes.TrimRight(text, "\x00") // some exporters pad with zeros
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return errors.New("not a glTF file: it begins with neither JSON nor a GLB header")
	}
	return d.unmarshal(d.liftDataURIs(text))
}

// splitGLB returns the JSON chunk, and keeps the binary one.
func (d *reader) splitGLB(file *io.SectionReader) (text *io.SectionReader, err error) {
	var header [12]byte
	if err := readAt(file, header[:], 0); err != nil {
		return nil, err
	}
	word := func(i int) int64 { return int64(binary.LittleEndian.Uint32(header[4*i:])) }
	if word(1) != 2 {
		return nil, versionError(fmt.Sprint(word(1)))
	}
	end := word(2)
	if end > file.Size() {
		return nil, fmt.Errorf("the file is cut off: it has %d of its %d bytes", file.Size(), end)
	}
	for at, chunk := int64(12), 0; at+8 <= end && chunk < 2; chunk++ { // later chunks belong to extensions
		if err := readAt(file, header[:8], at); err != nil {
			return nil, err
		}
		length, kind := word(0), word(1)
		if at += 8; at+length > end {
			return nil, fmt.Errorf("the file is cut off: chunk %d has %d of its %d bytes", chunk, end-at, length)
		}
		switch section := io.NewSectionReader(file, at, length); {
		case chunk == 0 && kind == chunkJSON:
			text = section
		case chunk == 1 && kind == chunkBinary:
			d.binary = section
		}
		at += length
	}
	if text == nil {
		return nil, errors.New("the GLB does not begin with a JSON chunk")
	}
	return text, nil
}

const base64Mark = ";base64,"

// liftDataURIs decodes long base64 in place, and returns JSON with "#" and an index
// into d.embedded instead. The JSON decoder would scan and copy it.
func (d *reader) liftDataURIs(text []byte) []byte {
	const long = 4096
	var short []byte
	kept := 0
	for at := 0; ; {
		mark := bytes.Index(text[at:], []byte(base64Mark))
		if mark < 0 {
			break
		}
		at += mark + len(base64Mark)
		length := bytes.IndexByte(text[at:], '"')
		if length < 0 {
			break
		}
		if run := text[at : at+length]; length >= long && isPlainBase64(run) {
			short = fmt.Appendf(append(short, text[kept:at]...), "#%d", push(&d.embedded, decodeInPlace(run)))
			kept = at + length
		}
		at += length
	}
	if kept == 0 {
		return text
	}
	return append(short, text[kept:]...)
}

// isPlainBase64 reports whether the run has no JSON or URI escapes.
func isPlainBase64(run []byte) bool {
	return bytes.IndexByte(run, '\\') < 0 && bytes.IndexByte(run, '%') < 0
}

// decodeInPlace returns nil if the base64 is damaged.
func decodeInPlace(run []byte) []byte {
	var piece [3 << 10]byte
	data := run[:0]
	for rest := bytes.TrimRight(run, "="); len(rest) > 0; {
		take := min(len(rest), 4<<10)
		n, err := base64.RawStdEncoding.Decode(piece[:], rest[:take])
		if err != nil {
			return nil
		}
		data, rest = append(data, piece[:n]...), rest[take:]
	}
	return data
}

func (d *reader) dataURI(uri string) ([]byte, error) {
	kind, payload, _ := strings.Cut(uri, ",")
	isBase64 := strings.HasSuffix(strings.ToLower(kind)+",", base64Mark)
	var data []byte
	if number, lifted := strings.CutPrefix(payload, "#"); lifted && isBase64 {
		if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(d.embedded) {
			data = d.embedded[i]
		}
	} else if plain, err := url.PathUnescape(payload); err == nil {
		if data = []byte(plain); isBase64 {
			data = decodeInPlace(bytes.Join(bytes.Fields(data), nil))
		}
	}
	if data == nil {
		return nil, errors.New("its data URI is damaged")
	}
	return data, nil
}

// source returns the bytes that a URI stands for.
func (d *reader) source(uri string) (*io.SectionReader, error) {
	if known := d.sources[uri]; known != nil {
		return known, nil
	}
	var section *io.SectionReader
	var err error
	if len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") {
		var data []byte
		data, err = d.dataURI(uri)
		section = inMemory(data)
	} else {
		section, err = d.companion(uri)
	}
	if err != nil {
		return nil, err
	}
	d.sources[uri] = section
	return section, nil
}

func (d *reader) companion(uri string) (*io.SectionReader, error) {
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri
	}
	found, err := d.options.Find(name)
	if errors.Is(err, fs.ErrNotExist) && name != uri { // not every exporter escapes its names
		if literal, literalErr := d.options.Find(uri); literalErr == nil {
			found, err = literal, nil
		}
	}
	if err != nil {
		return nil, err
	}
	key := "\x00" + found // apart from the URIs, of which many can spell one file
	if known := d.sources[key]; known != nil {
		return known, nil
	}
	f, err := d.options.Files.Open(found)
	if err != nil {
		return nil, err
	}
	d.open = append(d.open, f)
	section, err := randomAccess(f)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	d.inputBytes += section.Size()
	d.sources[key] = section
	return section, nil
}

// view returns the bytes of a buffer view, and its stride.
func (d *reader) view(i whole) (*io.SectionReader, int64, error) {
	view, err := item(d.BufferViews, i, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	b, err := item(d.Buffers, view.Buffer, "buffer")
	if err != nil {
		return nil, 0, err
	}
	data := d.binary
	if b.URI != "" {
		data, err = d.source(b.URI)
	} else if data == nil || view.Buffer != 0 {
		err = errors.New("it has no URI and no binary chunk")
	}
	if err != nil {
		return nil, 0, fmt.Errorf("buffer %d: %w", view.Buffer, err)
	}
	if end := int64(view.ByteOffset + view.ByteLength); end > data.Size() {
		if int64(b.ByteLength) > data.Size() {
			return nil, 0, fmt.Errorf("buffer %d (%.60q) is cut off: it has %d of its %d bytes", view.Buffer, b.URI, data.Size(), b.ByteLength)
		}
		return nil, 0, fmt.Errorf("buffer view %d is out of range: it ends at byte %d of %d", i, end, data.Size())
	}
	return io.NewSectionReader(data, int64(view.ByteOffset), int64(view.ByteLength)), int64(view.ByteStride), nil
}
