package model

import (
	"context"
	"encoding/binary"
	"io"
	"math"
	"runtime"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// Output writes records in order, encoding them on all cores. After an error it does nothing.
type Output struct {
	Pending []byte // callers may append to it

	ctx    context.Context
	w      io.Writer
	blocks [][]byte
	err    error
}

// NewOutput returns an Output that writes to w.
func NewOutput(ctx context.Context, w io.Writer) *Output {
	return &Output{ctx: ctx, w: w, blocks: make([][]byte, 2*runtime.GOMAXPROCS(0))}
}

// Records writes what encode appends for each of 0..n-1, and returns the first error so far.
func (o *Output) Records(n int, encode func(b []byte, i int) []byte) error {
	const block = 1 << 12
	if n <= block {
		for i := range n {
			o.Pending = encode(o.Pending, i)
		}
		if len(o.Pending) < 1<<16 {
			return o.err
		}
		return o.Flush()
	}
	for start := 0; start < n && o.Flush() == nil; start += block * len(o.blocks) {
		spread.Each(len(o.blocks), func(k int) {
			b := o.blocks[k][:0]
			for i := start + k*block; i < min(n, start+(k+1)*block); i++ {
				b = encode(b, i)
			}
			o.blocks[k] = b
		})
		for _, b := range o.blocks {
			o.write(b)
		}
	}
	return o.err
}

// Flush writes what is pending, and returns the first error so far.
func (o *Output) Flush() error {
	o.write(o.Pending)
	o.Pending = o.Pending[:0]
	return o.err
}

func (o *Output) write(b []byte) {
	if o.err == nil {
		o.err = o.ctx.Err()
	}
	if o.err == nil && len(b) > 0 {
		_, o.err = o.w.Write(b)
	}
}

// AppendFloats appends little-endian float32s.
func AppendFloats(b []byte, values ...float32) []byte {
	for _, x := range values {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(x))
	}
	return b
}
