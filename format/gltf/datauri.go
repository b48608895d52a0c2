package gltf

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
)

const base64Mark = ";base64,"

var errDataURI = errors.New("its data URI is damaged")

// liftDataURIs returns the JSON with "#" and an index into d.embedded in place of any long base64.
// That stays in the file until it is needed, since it is most of the file.
func (d *reader) liftDataURIs(file *io.SectionReader) (text []byte, err error) {
	const long = 16 << 10
	r := bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), long)
	for at := int64(0); ; {
		piece, err := r.ReadSlice('"')
		if mark := base64Start(piece); errors.Is(err, bufio.ErrBufferFull) && mark > 0 {
			text, at = append(text, piece[:mark]...), at+int64(mark)
			length, err := plainLength(io.NewSectionReader(file, at, file.Size()-at))
			if err != nil {
				return nil, err
			}
			if length > 0 {
				text = fmt.Appendf(text, "#%d", push(&d.embedded, io.NewSectionReader(file, at, length)))
			}
			at += length
			r.Reset(io.NewSectionReader(file, at, file.Size()-at))
			continue
		}
		if text, at = append(text, piece...), at+int64(len(piece)); errors.Is(err, io.EOF) {
			return text, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
	}
}

// base64Start returns where a data URI's base64 begins, or 0.
func base64Start(uri []byte) int {
	const longestType = 128
	if bytes.HasPrefix(uri, []byte("data:")) {
		if kind, _, ok := bytes.Cut(uri[:min(len(uri), longestType)], []byte(base64Mark)); ok {
			return len(kind) + len(base64Mark)
		}
	}
	return 0
}

// plainLength returns the length of the rest of a JSON string, or 0 if that has escapes, spaces or no end.
func plainLength(r io.Reader) (length int64, err error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	for {
		piece, err := buffered.ReadSlice('"')
		if errors.Is(err, io.EOF) || bytes.IndexByte(piece, '\\') >= 0 || bytes.IndexByte(piece, '%') >= 0 || bytes.IndexByte(piece, ' ') >= 0 {
			return 0, nil
		}
		if length += int64(len(piece)); !errors.Is(err, bufio.ErrBufferFull) {
			return length - 1, err
		}
	}
}

func (d *reader) dataURI(uri string) (*io.SectionReader, error) {
	kind, payload, _ := strings.Cut(uri, ",")
	isBase64 := strings.HasSuffix(strings.ToLower(kind)+",", base64Mark)
	if number, lifted := strings.CutPrefix(payload, "#"); lifted && isBase64 {
		if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(d.embedded) {
			return fromBase64(d.embedded[i])
		}
		return nil, errDataURI
	}
	plain, err := url.PathUnescape(payload)
	if err != nil {
		return nil, errDataURI
	}
	if !isBase64 {
		return inMemory([]byte(plain)), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(plain), ""), "="))
	if err != nil {
		return nil, errDataURI
	}
	return inMemory(data), nil
}

// base64Reader decodes whichever part of some base64, without its padding, is asked for.
type base64Reader struct{ text *io.SectionReader }

func fromBase64(text *io.SectionReader) (*io.SectionReader, error) {
	end := make([]byte, min(2, text.Size()))
	if err := readAt(text, end, text.Size()-int64(len(end))); err != nil {
		return nil, err
	}
	length := text.Size() - int64(bytes.Count(end, []byte("=")))
	return io.NewSectionReader(base64Reader{io.NewSectionReader(text, 0, length)}, 0, length*3/4), nil
}

func (r base64Reader) ReadAt(p []byte, offset int64) (n int, err error) {
	const step = blockBytes / 7 // groups of four characters and their three bytes
	scratch, _ := scratches.Get().(*[blockBytes]byte)
	defer scratches.Put(scratch)
	for n < len(p) {
		at := offset + int64(n)
		skip, start := int(at%3), at/3*4
		groups := min(step, (skip+len(p)-n+2)/3)
		text, data := scratch[:min(4*int64(groups), r.text.Size()-start)], scratch[4*step:]
		if err := readAt(r.text, text, start); err != nil {
			return n, err
		}
		got, err := base64.RawStdEncoding.Decode(data, text)
		if err != nil || got != len(text)*3/4 {
			return n, errDataURI
		}
		n += copy(p[n:], data[skip:got])
	}
	return n, nil
}
