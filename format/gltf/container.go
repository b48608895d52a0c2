package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"strings"

	"github.com/yunzi3d/yunzi/format/internal/text"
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
	if magic[0] >= 0xef { // a byte order mark
		if file, err = randomAccess(text.Decode(file)); err != nil {
			return err
		}
	}
	written, err := d.liftDataURIs(file)
	if err != nil {
		return err
	}
	written = bytes.TrimRight(bytes.TrimPrefix(written, []byte("\uFEFF")), "\x00") // some exporters pad with zeros
	if !bytes.HasPrefix(bytes.TrimSpace(written), []byte("{")) {
		return errors.New("not a glTF file: it begins with neither JSON nor a GLB header")
	}
	return d.unmarshal(written)
}

// splitGLB returns the JSON chunk, and keeps the binary one.
func (d *reader) splitGLB(file *io.SectionReader) (first *io.SectionReader, err error) {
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
			first = section
		case chunk == 1 && kind == chunkBinary:
			d.binary = section
		}
		at += length
	}
	if first == nil {
		return nil, errors.New("the GLB does not begin with a JSON chunk")
	}
	return first, nil
}

// source returns the bytes that a URI stands for.
func (d *reader) source(uri string) (*io.SectionReader, error) {
	if known := d.sources[uri]; known != nil {
		return known, nil
	}
	var section *io.SectionReader
	var err error
	if len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") {
		section, err = d.dataURI(uri)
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
