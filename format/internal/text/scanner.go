package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"
)

const eachByte = 0x0101010101010101

// peek returns the eight bytes from a place, of which some may lie past the last line's end.
func peek(lines []byte, at int) uint64 { return binary.LittleEndian.Uint64(lines[at : at+8]) }

// Scanner walks through a block of lines that end in LF, CR LF or CR, without allocating.
// The bytes that it returns are good until the next block.
type Scanner struct {
	Line int // the present line, from 1

	wavefront bool
	lines     []byte // whole lines, so no loop within one needs to check for the end
	at        int
	begun     bool
}

func (s *Scanner) reset(lines []byte) { s.lines, s.at, s.begun = lines, 0, false }

// Errorf returns an error that names the present line.
func (s *Scanner) Errorf(format string, args ...any) error {
	return &lineError{s.Line, fmt.Errorf(format, args...)}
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

// nextLine stays at the last line's end if there is no other.
func (s *Scanner) nextLine() bool {
	lines, at := s.lines, s.at
	if s.begun {
		for lines[at] > '\r' || !endsLine(lines[at]) {
			at++
		}
		if at++; lines[at-1] == '\r' && at < len(lines) && lines[at] == '\n' {
			at++
		}
	}
	if at == len(lines) {
		s.at = max(0, at-1)
		return false
	}
	s.at, s.begun = at, true
	s.Line++
	return true
}

func endsLine(c byte) bool { return c == '\n' || c == '\r' }

// More skips blanks, and reports whether anything is left on the line.
func (s *Scanner) More() bool {
	lines, at := s.lines, s.at
	for lines[at] == ' ' {
		at++
	}
	s.at = at
	c := lines[at]
	return int8(c) > '#' && c != '\\' || !endsLine(c) && s.more()
}

func (s *Scanner) more() bool {
	for continued := false; ; {
		switch c := s.lines[s.at]; {
		case endsLine(c) && continued, s.continues(s.at): // a file with doubled line ends has them there too
			continued = s.nextLine()
		case endsLine(c), c == '#' && s.wavefront:
			return false
		default:
			width := s.blank(s.at)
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
	if s.lines[at] != '\\' || !s.wavefront {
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
	ends := mayEndWord(peek(lines, at))
	for ; ends == 0; ends = mayEndWord(peek(lines, at)) {
		at += 8
	}
	at += bits.TrailingZeros64(ends) / 8
	for c := lines[at]; c > ' ' && (c < 0x80 && c != '\\' || s.blank(at) == 0 && !s.continues(at)); c = lines[at] {
		at++
	}
	s.at = at
	return lines[start:at]
}

// mayEndWord has its lowest bit in the first of eight bytes that is a blank, a backslash or not ASCII.
func mayEndWord(word uint64) uint64 {
	return (word | (word - '!'*eachByte) | (word ^ '\\'*eachByte - eachByte)) & (0x80 * eachByte)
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
	return s.blank(at) > 0 || s.continues(at) || s.lines[at] == '#' && s.wavefront
}
