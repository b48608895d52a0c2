// Package text reads the words and numbers of line-based model files, without allocating.
package text

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// LongestLine is the limit on a line, in bytes.
const LongestLine = 64 << 20

const (
	chunk    = 64 << 10
	spare    = 16 // bytes of capacity past the end of the buffer, for peek
	eachByte = 0x0101010101010101
)

// peek returns the eight bytes from a place, of which some may lie past the last line's end.
func peek(lines []byte, at int) uint64 { return binary.LittleEndian.Uint64(lines[at : at+8]) }

// Decode returns r as UTF-8 if it begins with a byte order mark, and otherwise as it is.
func Decode(r io.Reader) *bufio.Reader {
	buffered := bufio.NewReaderSize(r, chunk)
	if first, _ := buffered.Peek(1); len(first) == 0 || first[0] < 0xef { // spares large files two copies
		return buffered
	}
	return bufio.NewReaderSize(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), chunk)
}

// Scanner walks through lines that end in LF, CR LF or CR. The bytes that
// it returns are good until the next call.
type Scanner struct {
	Line int // the present line, from 1

	// Wavefront makes # begin a comment and a final backslash continue a line.
	Wavefront bool

	ctx    context.Context
	source io.Reader
	buffer []byte // lines, and then the start of another
	lines  []byte // whole lines, so no loop within one needs to check for the end
	at     int
	passed int64 // bytes before the buffer
	begun  bool
	err    error // io.EOF once the source is spent
}

// NewScanner returns a scanner that stands before the first line.
func NewScanner(ctx context.Context, r io.Reader) *Scanner {
	return &Scanner{ctx: ctx, source: r, buffer: make([]byte, 0, 2*chunk)}
}

// Err returns what stopped the scanner before the end of the file.
func (s *Scanner) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// Offset returns how many bytes lie behind.
func (s *Scanner) Offset() int64 { return s.passed + int64(s.at) }

// Errorf returns an error that names the present line, unless reading itself has failed.
func (s *Scanner) Errorf(format string, args ...any) error {
	if err := s.Err(); err != nil {
		return err
	}
	return fmt.Errorf("line %d: %w", s.Line, fmt.Errorf(format, args...))
}

// Expected returns an error that says what stands where something else should.
func (s *Scanner) Expected(what string) error {
	if !s.More() {
		return s.Errorf("expected %s, but the line ends", what)
	}
	word := string(s.Word())
	return s.Errorf("expected %s, but found %.40q", what, word)
}

// Next moves to the next line that has something on it.
func (s *Scanner) Next() bool {
	for s.nextLine() {
		if s.More() {
			return true
		}
	}
	return false
}

func (s *Scanner) nextLine() bool {
	if s.begun {
		lines, at := s.lines, s.at
		for lines[at] > '\r' || !endsLine(lines[at]) {
			at++
		}
		if at++; lines[at-1] == '\r' && at < len(lines) && lines[at] == '\n' {
			at++
		}
		s.at = at
	}
	s.begun = true
	if s.at == len(s.lines) && !s.fill() {
		s.buffer = append(s.buffer[:0], '\n')
		s.lines, s.at = s.buffer, 0
		return false
	}
	s.Line++
	return true
}

func endsLine(c byte) bool { return c == '\n' || c == '\r' }

func (s *Scanner) fill() bool {
	s.passed += int64(len(s.lines))
	s.buffer, s.at = s.buffer[:copy(s.buffer, s.buffer[len(s.lines):])], 0
	for s.err == nil {
		if s.err = s.ctx.Err(); s.err != nil {
			break
		}
		if len(s.buffer) > LongestLine {
			s.err = fmt.Errorf("line %d is longer than the limit of %d MiB", s.Line+1, LongestLine>>20)
			break
		}
		had := len(s.buffer)
		if cap(s.buffer)-had < chunk+spare {
			s.buffer = slices.Grow(s.buffer, had+chunk+spare)
		}
		var n int
		n, s.err = s.source.Read(s.buffer[had : had+chunk])
		s.buffer = s.buffer[:had+n]
		for end := had + n; end >= max(had, 1) && s.err == nil; end-- {
			// A CR at the very end may be half of a CR LF.
			if c := s.buffer[end-1]; c == '\n' || c == '\r' && end < had+n {
				s.lines = s.buffer[:end]
				return true
			}
		}
	}
	if s.Err() != nil || len(s.buffer) == 0 {
		return false
	}
	s.buffer = append(s.buffer, '\n')
	s.lines = s.buffer
	return true
}

// More skips blanks, and reports whether anything is left on the line.
func (s *Scanner) More() bool {
	if s.lines[s.at] == ' ' {
		s.at++
	}
	return s.lines[s.at]-'$' < '\\'-'$' || s.more() // digits and signs, at once
}

func (s *Scanner) more() bool {
	for continued := false; ; {
		lines, at := s.lines, s.at
		for lines[at] == ' ' {
			at++
		}
		s.at = at
		switch c := lines[at]; {
		case c > '#' && c != '\\' && c < 0x80:
			return true
		case endsLine(c) && continued, s.continues(at): // a file with doubled line ends has them there too
			continued = s.nextLine()
		case endsLine(c), c == '#' && s.Wavefront:
			return false
		default:
			width := s.blank(at)
			if width == 0 {
				return true
			}
			s.at += width
		}
	}
}

// blank returns the length of the blank at a place, or 0. Control characters count, as files are
// padded with them, and so do no-break spaces and the byte order marks of files that were joined.
func (s *Scanner) blank(at int) int {
	switch rest := s.lines[at:]; {
	case rest[0] <= ' ':
		return 1
	case rest[0] == 0xc2 && rest[1] == 0xa0:
		return 2
	case rest[0] == 0xef && rest[1] == 0xbb && rest[2] == 0xbf:
		return 3
	}
	return 0
}

func (s *Scanner) continues(at int) bool {
	if s.lines[at] != '\\' || !s.Wavefront {
		return false
	}
	for at++; s.lines[at] == ' ' || s.lines[at] == '\t'; {
		at++
	}
	return endsLine(s.lines[at])
}

// Word returns the next word on the line, or nothing.
func (s *Scanner) Word() []byte {
	if !s.More() {
		return nil
	}
	lines, start := s.lines, s.at
	at := start + 1
	for !mayEndWord(peek(lines, at)) {
		at += 8
	}
	for c := lines[at]; c > ' ' && (c < 0x80 && c != '\\' || s.blank(at) == 0 && !s.continues(at)); c = lines[at] {
		at++
	}
	s.at = at
	return lines[start:at]
}

// mayEndWord reports whether any of eight bytes is a blank, a backslash or not ASCII.
func mayEndWord(word uint64) bool {
	return (word|(word-'!'*eachByte)|(word^'\\'*eachByte-eachByte))&(0x80*eachByte) != 0
}

// Keyword is Word, with ASCII letters in lower case.
func (s *Scanner) Keyword() []byte {
	word := s.Word()
	for i, c := range word {
		if c-'A' < 26 {
			word[i] = c + 'a' - 'A'
		}
	}
	return word
}

// Rest returns what is left of the line, without blanks at its ends. It keeps #, which names may hold.
func (s *Scanner) Rest() string {
	var rest strings.Builder
	for {
		start := s.at
		for !endsLine(s.lines[s.at]) && !s.continues(s.at) {
			s.at++
		}
		rest.Write(bytes.TrimSpace(bytes.Trim(s.lines[start:s.at], "\x00\x1a")))
		if endsLine(s.lines[s.at]) || !s.nextLine() {
			return strings.TrimSpace(rest.String())
		}
		rest.WriteByte(' ')
	}
}

// Skip steps over some text, if the line goes on with exactly that and then a blank or its end.
func (s *Scanner) Skip(text string) bool {
	end := s.at + len(text)
	if end >= len(s.lines) || s.lines[end] > ' ' || string(s.lines[s.at:end]) != text {
		return false
	}
	s.at = end
	return true
}

// Take steps over c if it is the very next byte.
func (s *Scanner) Take(c byte) bool {
	if s.lines[s.at] != c {
		return false
	}
	s.at++
	return true
}

// AtBreak reports whether a word ends here.
func (s *Scanner) AtBreak() bool { return s.lines[s.at] <= ' ' || s.breaks(s.at) }

func (s *Scanner) breaks(at int) bool {
	return s.blank(at) > 0 || s.continues(at) || s.lines[at] == '#' && s.Wavefront
}
