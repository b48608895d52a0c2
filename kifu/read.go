package kifu

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Options say how to read. The zero value suits nearly every file.
type Options struct {
	Encoding string       // such as "gbk" or "shift_jis"; empty is what the record declares, or else a guess
	MaxNodes int          // in all its games; 0 is one million
	MaxBytes int64        // 0 is 64 MiB
	Warn     func(string) // is told of an unsure guess at the encoding; may be nil
}

// ErrFormat means that the text is in none of the formats.
var ErrFormat = errors.New("no game was found: a record is SGF, which starts with \"(;\", or GIB or NGF")

// Read returns the games of an SGF, GIB or NGF record, of which there is at least one. All text
// becomes UTF-8 with plain line feeds, and each root's CA says so.
//
// Points are checked when they are replayed, so a fault in one game or variation spoils no other.
func Read(r io.Reader, o Options) ([]*Game, error) {
	o.MaxNodes, o.MaxBytes = cmp.Or(o.MaxNodes, 1_000_000), cmp.Or(o.MaxBytes, 64<<20)
	var data bytes.Buffer
	if sized, ok := r.(interface{ Len() int }); ok {
		data.Grow(int(min(int64(sized.Len()), o.MaxBytes)) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(r, o.MaxBytes+1)); err != nil {
		return nil, err
	}
	if int64(data.Len()) > o.MaxBytes {
		return nil, fmt.Errorf("the record is longer than the limit of %d bytes", o.MaxBytes)
	}
	text, err := decode(data.Bytes(), o)
	if err != nil {
		return nil, err
	}
	games, err := parse(text, o.MaxNodes)
	if err != nil {
		return nil, err
	}
	for _, g := range games {
		g.Root.Set("CA", "UTF-8")
	}
	return games, nil
}

func parse(text string, maxNodes int) ([]*Game, error) {
	start := findTree(text, 0)
	read := readNGF
	switch {
	case strings.Contains(text[:start], `\HS`):
		read = readGIB
	case start < len(text):
		return readSGF(text, start, maxNodes)
	}
	root, err := read(text, maxNodes)
	return []*Game{{root}}, err
}

func tooManyNodes(limit int) error {
	return fmt.Errorf("the record has more than the limit of %d nodes", limit)
}

// newRoot starts a game that is converted from another format. Properties come as names and
// texts in turn, and the empty ones are left out.
func newRoot(properties ...string) *Node {
	root := &Node{}
	root.Set("GM", "1")
	root.Set("FF", "4")
	for i := 0; i < len(properties); i += 2 {
		if text := strings.TrimSpace(properties[i+1]); text != "" {
			root.Set(properties[i], text)
		}
	}
	return root
}
