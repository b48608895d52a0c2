// Package text reads the words and numbers of line-based model files, on all cores.
package text

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	longestLine = 64 << 20 // bytes
	blockSize   = 128 << 10
	spare       = 16 // bytes of capacity past the end of a block, for its last line end and for peek
	mostWorkers = 8  // merging is serial, so more would only wait
)

// Decode returns r as UTF-8 if it begins with a byte order mark, and otherwise as it is.
func Decode(r io.Reader) *bufio.Reader {
	const size = 32 << 10 // less than a block, so that reading one bypasses it
	buffered := bufio.NewReaderSize(r, size)
	if first, _ := buffered.Peek(1); len(first) == 0 || first[0] < 0xef { // spares large files two copies
		return buffered
	}
	return bufio.NewReaderSize(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), size)
}

// File is text that is read in blocks of whole lines.
type File struct {
	Wavefront bool  // whether # begins a comment and a final backslash continues a line
	Lines     int   // that lie before the block being merged
	Offset    int64 // of that block's end, in bytes

	source io.Reader
	rest   []byte // the start of the next block
	spent  bool
}

// NewFile returns a file that stands at its start.
func NewFile(r io.Reader) *File { return &File{source: r} }

// Errorf returns an error that names a line of the block being merged.
func (f *File) Errorf(line int, format string, args ...any) error {
	return &lineError{f.Lines + line, fmt.Errorf(format, args...)}
}

// Scan gives each line that has something on it to use, in order.
func (f *File) Scan(ctx context.Context, use func(*Scanner) error) error {
	s := Scanner{wavefront: f.Wavefront}
	for !f.spent {
		if err := cmp.Or(ctx.Err(), f.fill(&s)); err != nil {
			return err
		}
		for s.Next() {
			if err := use(&s); err != nil {
				return err
			}
		}
	}
	return nil
}

// Parse calls parse for each block, on all cores, and then merge for each, in order. A block's lines
// count from 1. What came before a parser's error is still merged, so the file's first fault is
// the one reported. A B is used again for a later block.
func (f *File) Parse[B any](ctx context.Context, parse func(*Scanner, *B) error, merge func(*B) error) error {
	var reading sync.Mutex
	var workers sync.WaitGroup
	var work func()
	spawned, start := 1, make(chan error, 1)
	start <- nil
	last := start // gets the outcome of all the blocks that have been taken, once they are merged
	work = func() {
		var block B
		s := Scanner{wavefront: f.Wavefront}
		for {
			reading.Lock()
			if f.spent {
				reading.Unlock()
				return
			}
			s.Line = 0
			err := cmp.Or(ctx.Err(), f.fill(&s))
			turn, done := last, make(chan error, 1)
			if last = done; !f.spent && spawned < min(runtime.GOMAXPROCS(0), mostWorkers) {
				spawned++
				workers.Go(work)
			}
			reading.Unlock()

			filled := err == nil
			if filled {
				err = parse(&s, &block)
			}
			earlier := <-turn
			if earlier == nil {
				if wrong, ok := errors.AsType[*lineError](err); ok {
					wrong.line += f.Lines
				}
				if f.Offset += int64(len(s.lines)); filled {
					err = cmp.Or(merge(&block), err)
				}
				f.Lines += s.Line
			}
			err = cmp.Or(earlier, err)
			if done <- err; err != nil {
				return
			}
		}
	}
	work()
	workers.Wait()
	return <-last
}

// fill gives s the next block, in the memory of its last.
func (f *File) fill(s *Scanner) error {
	block := append(s.lines[:0], f.rest...)
	for size := len(block) + blockSize; ; size *= 2 {
		if len(block) > longestLine {
			return &lineError{s.Line + 1, fmt.Errorf("it is longer than the limit of %d MiB", longestLine>>20)}
		}
		if size = min(size, longestLine+1); cap(block) < size+spare {
			block = append(make([]byte, 0, size+size/8), block...)
		}
		for len(block) < size {
			n, err := f.source.Read(block[len(block):size])
			if block = block[:len(block)+n]; errors.Is(err, io.EOF) {
				if f.spent = true; len(block) > 0 && !endsLine(block[len(block)-1]) {
					block = append(block, '\n')
				}
				s.reset(block)
				return nil
			} else if err != nil {
				return err
			}
		}
		if end := lastBreak(block); end > 0 {
			f.rest = append(f.rest[:0], block[end:]...)
			s.reset(block[:end])
			return nil
		}
	}
}

// lastBreak returns the last place where a statement surely begins, or 0.
func lastBreak(block []byte) int {
	for end := len(block) - 1; end > 0; end-- {
		if !endsLine(block[end-1]) || block[end-1] == '\r' && block[end] == '\n' {
			continue
		}
		before := end - 1
		for before > 0 && int8(block[before]) <= ' ' { // some blanks are not ASCII
			before--
		}
		if block[before] != '\\' {
			return end
		}
		end = before + 1
	}
	return 0
}

type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }
func (e *lineError) Unwrap() error { return e.cause }
