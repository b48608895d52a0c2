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

	text *text.File // nil for a binary file
	line numberLine // what is left of the present one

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
		return float32(r.take(p, false))
	case p.kind == float32Kind && r.at+4 <= r.end:
		return math.Float32frombits(r.word())
	}
	return float32(r.binary(p.kind))
}

func (r *rows) whole(k kind, p *property) int64 {
	switch {
	case r.text != nil:
		return int64(r.take(p, true))
	case k == uint8Kind && r.at < r.end:
		r.at++
		return int64(r.buffer[r.at-1])
	}
	if value := r.binary(k); math.Abs(value) < 1<<53 {
		return int64(value)
	}
	return -1
}

// plainTriangles appends the triangles that are next in the buffer, with a byte for their
// length and four for each corner, while those are below a limit. It returns their number.
func (r *rows) plainTriangles(p *property, most int64, limit uint32) (n int) {
	const size = 1 + 3*4
	if p.length != uint8Kind || p.kind != int32Kind && p.kind != uint32Kind {
		return 0
	}
	corners, order := r.corners, binary.LittleEndian
	for rest := r.buffer[r.at:r.end]; int64(n) < most && len(rest) >= size && rest[0] == 3; rest, n = rest[size:], n+1 {
		a, b, c := order.Uint32(rest[1:]), order.Uint32(rest[5:]), order.Uint32(rest[9:])
		if r.swapped {
			a, b, c = bits.ReverseBytes32(a), bits.ReverseBytes32(b), bits.ReverseBytes32(c)
		}
		if max(a, b, c) >= limit {
			break
		}
		corners = append(corners, a, b, c)
	}
	r.corners, r.at = corners, r.at+n*size
	return n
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
