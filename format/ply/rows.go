package ply

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"

	"github.com/yunzi3d/yunzi/format/internal/text"
)

// rows reads the elements of a text or binary file, one at a time. Its first error sticks.
type rows struct {
	values  [roles]float32
	corners []uint32  // each row appends to it
	uvs     []float32 // of the last row
	err     error

	longestList int64

	text *text.Scanner // nil for a binary file

	ctx     context.Context
	source  io.Reader
	swapped bool
	buffer  []byte
	at, end int
}

var errCutShort = errors.New("the file ends here: it is cut short, or its header is wrong")

// noCorner is a negative index, which in a strip starts the next one.
const noCorner = math.MaxUint32

func (r *rows) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// next reads one element.
func (r *rows) next(e *element) {
	if r.text != nil && !r.text.Next() {
		r.fail(r.text.Errorf("%w", errCutShort))
		return
	}
	for i := range e.properties {
		if p := &e.properties[i]; p.length != noKind {
			r.list(p)
		} else {
			r.values[p.role] = r.number(p)
		}
	}
}

func (r *rows) list(p *property) {
	n := r.whole(p.length, p)
	if n < 0 || n > r.longestList {
		r.fail(fmt.Errorf("%.40q cannot have %d entries", p.name, n))
		return
	}
	switch {
	case p.role == uvList:
		for r.uvs = r.uvs[:0]; n > 0 && r.err == nil; n-- {
			r.uvs = append(r.uvs, r.number(p))
		}
	case p.role != cornerList:
		for ; n > 0 && r.err == nil; n-- {
			r.number(p)
		}
	case r.text == nil && (p.kind == int32Kind || p.kind == uint32Kind) && 4*n <= int64(r.end-r.at):
		for range n {
			r.corners = append(r.corners, r.word())
		}
	default:
		for ; n > 0 && r.err == nil; n-- {
			r.corners = append(r.corners, uint32(min(uint64(r.whole(p.kind, p)), noCorner)))
		}
	}
}

func (r *rows) number(p *property) float32 {
	switch {
	case r.text != nil:
		value, ok := r.text.Float()
		if !ok {
			r.fail(r.text.Expected(fmt.Sprintf("a number for %.40q", p.name)))
		}
		return value
	case p.kind == float32Kind && r.at+4 <= r.end:
		return math.Float32frombits(r.word())
	}
	return float32(r.binary(p.kind))
}

func (r *rows) whole(k kind, p *property) int64 {
	switch {
	case r.text != nil:
		value, ok := r.text.Int()
		if !ok {
			r.fail(r.text.Expected(fmt.Sprintf("a whole number for %.40q", p.name)))
		}
		return value
	case k == uint8Kind && r.at < r.end:
		r.at++
		return int64(r.buffer[r.at-1])
	}
	if value := r.binary(k); math.Abs(value) < 1<<53 {
		return int64(value)
	}
	return -1
}

// word takes four bytes that are known to be in the buffer.
func (r *rows) word() uint32 {
	w := binary.LittleEndian.Uint32(r.buffer[r.at:])
	if r.at += 4; r.swapped {
		return bits.ReverseBytes32(w)
	}
	return w
}

func (r *rows) binary(k kind) float64 {
	size := kinds[k].size
	if r.at+size > r.end && !r.fill(size) {
		return 0
	}
	// The buffer has eight spare bytes. The value goes to the top of the word, where shifts extend its sign.
	w, spare := binary.LittleEndian.Uint64(r.buffer[r.at:]), uint(64-8*size)&63
	if r.at += size; r.swapped {
		w = bits.ReverseBytes64(w)
	} else {
		w <<= spare
	}
	switch k {
	case float64Kind:
		return math.Float64frombits(w)
	case float32Kind:
		return float64(math.Float32frombits(uint32(w >> 32)))
	case int8Kind, int16Kind, int32Kind, int64Kind:
		return float64(int64(w) >> spare)
	default:
		return float64(w >> spare)
	}
}

func (r *rows) fill(need int) bool {
	const size = 1 << 16
	if r.buffer == nil {
		r.buffer = make([]byte, size+8)
	}
	r.at, r.end = 0, copy(r.buffer, r.buffer[r.at:r.end])
	n, err := io.ReadAtLeast(r.source, r.buffer[r.end:size], need-r.end)
	if r.end += n; errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutShort
	}
	r.fail(errors.Join(err, r.ctx.Err()))
	return r.err == nil
}
