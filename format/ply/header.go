package ply

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// kind is the type of a number in the file.
type kind uint8

const (
	noKind kind = iota
	int8Kind
	uint8Kind
	int16Kind
	uint16Kind
	int32Kind
	uint32Kind
	int64Kind
	uint64Kind
	float32Kind
	float64Kind
)

var kinds = [...]struct {
	name, alias string
	size        int
	full        float32 // white, as a colour
}{
	int8Kind: {"char", "int8", 1, 127}, uint8Kind: {"uchar", "uint8", 1, 255},
	int16Kind: {"short", "int16", 2, 32767}, uint16Kind: {"ushort", "uint16", 2, 65535},
	int32Kind: {"int", "int32", 4, 255}, uint32Kind: {"uint", "uint32", 4, 255},
	int64Kind: {"long", "int64", 8, 255}, uint64Kind: {"ulong", "uint64", 8, 255},
	float32Kind: {"float", "float32", 4, 1}, float64Kind: {"double", "float64", 8, 1},
}

func parseKind(name string) (kind, error) {
	for k := int8Kind; k <= float64Kind; k++ {
		if kinds[k].name == name || kinds[k].alias == name {
			return k, nil
		}
	}
	return noKind, fmt.Errorf("%.40q is not a type such as float, int or uchar", name)
}

// role is what a property means.
type role uint8

const (
	unused role = iota
	x
	y
	z
	nx
	ny
	nz
	red
	green
	blue
	alpha
	u
	v
	textureNumber
	cornerList
	uvList
	roles
)

var roleNames = [roles]string{
	x: "x", y: "y", z: "z", nx: "nx normal_x", ny: "ny normal_y", nz: "nz normal_z",
	red: "red r diffuse_red", green: "green g diffuse_green", blue: "blue b diffuse_blue", alpha: "alpha diffuse_alpha",
	u: "u s texture_u texture_s", v: "v t texture_v texture_t", textureNumber: "texnumber",
	cornerList: "vertex_indices vertex_index", uvList: "texcoord",
}

type property struct {
	name   string
	kind   kind
	length kind // of a list's length; noKind for one number
	role   role
}

type element struct {
	name       string
	count      int64
	properties []property
	kindOf     [roles]kind
}

func (e *element) has(all ...role) bool {
	return !slices.ContainsFunc(all, func(r role) bool { return e.kindOf[r] == noKind })
}

type header struct {
	encoding string
	elements []*element
	textures []string
	lines    int
}

const (
	ascii        = "ascii"
	littleEndian = "binary_little_endian"
	bigEndian    = "binary_big_endian"

	longestHeader = 1 << 20
)

var errNotPLY = errors.New(`not a PLY file: it does not begin with "ply"`)

func readHeader(r *bufio.Reader) (*header, error) {
	h := &header{}
	var line []byte
	var begun, bareCR bool
	for range longestHeader {
		c, err := r.ReadByte()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if c != '\n' && c != '\r' {
			line = append(line, c)
			continue
		}
		h.lines++
		words := strings.Fields(strings.ToLower(string(line)))
		last := begun && len(words) > 0 && words[0] == "end_header"
		// Where lines end in a bare CR, an LF after the last is the first byte of binary data.
		if next, _ := r.Peek(1); c == '\r' && (!last || !bareCR) {
			if bareCR = string(next) != "\n"; !bareCR {
				_, _ = r.Discard(1) // it was just peeked
			}
		}
		switch {
		case len(words) == 0:
		case last && h.encoding == "":
			return nil, errors.New("the header has no format line")
		case last:
			return h, nil
		case begun:
			if err := h.add(words, string(line)); err != nil {
				return nil, fmt.Errorf("line %d: %w", h.lines, err)
			}
		case words[0] == "ply":
			begun = true
		default:
			return nil, errNotPLY
		}
		line = line[:0]
	}
	if !begun {
		return nil, errNotPLY
	}
	return nil, errors.New("the header has no end_header")
}

// add takes in one line. Exporters leave all kinds of remarks in headers, so unknown lines are passed over.
func (h *header) add(words []string, line string) error {
	switch words[0] {
	case "format":
		if len(words) < 2 || !slices.Contains([]string{ascii, littleEndian, bigEndian}, words[1]) {
			return fmt.Errorf("the format must be %s, %s or %s", ascii, littleEndian, bigEndian)
		}
		h.encoding = words[1]
	case "comment":
		if len(words) > 2 && words[1] == "texturefile" {
			_, name, _ := strings.Cut(line, strings.Fields(line)[1])
			h.textures = append(h.textures, strings.TrimSpace(name))
		}
	case "element":
		if len(words) < 3 {
			return errors.New("an element needs a name and a count")
		}
		count, err := strconv.ParseUint(words[2], 10, 63)
		if err != nil {
			return fmt.Errorf("%.40q is not a count", words[2])
		}
		if slices.Contains([]string{"vertex", "face", "tristrips"}, words[1]) && h.find(words[1]) != nil {
			return fmt.Errorf("there is a second %s element", words[1])
		}
		h.elements = append(h.elements, &element{name: words[1], count: int64(count)})
	case "property":
		if len(h.elements) == 0 {
			return errors.New("a property comes before any element")
		}
		return h.elements[len(h.elements)-1].add(words[1:])
	}
	return nil
}

func (h *header) find(name string) *element {
	if i := slices.IndexFunc(h.elements, func(e *element) bool { return e.name == name }); i >= 0 {
		return h.elements[i]
	}
	return nil
}

func (e *element) add(words []string) (err error) {
	var p property
	if len(words) > 1 && words[0] == "list" {
		if p.length, err = parseKind(words[1]); err != nil {
			return err
		}
		words = words[2:]
	}
	if len(words) < 2 {
		return errors.New("a property needs a type and a name")
	}
	if p.kind, err = parseKind(words[0]); err != nil {
		return err
	}
	p.name = words[1]
	for r := x; r < roles; r++ {
		if !e.has(r) && (r >= cornerList) == (p.length != noKind) && slices.Contains(strings.Fields(roleNames[r]), p.name) &&
			(r != cornerList || e.name == "face" || e.name == "tristrips") {
			p.role, e.kindOf[r] = r, p.kind
		}
	}
	e.properties = append(e.properties, p)
	return nil
}

// checkSize refuses counts that a file of this many bytes cannot hold.
func (h *header) checkSize(size int64) error {
	for _, e := range h.elements {
		var least int64
		for _, p := range e.properties {
			switch {
			case h.encoding == ascii:
				least += 2
			case p.length != noKind:
				least += int64(kinds[p.length].size)
			default:
				least += int64(kinds[p.kind].size)
			}
		}
		if least > 0 && e.count > size/least {
			return fmt.Errorf("the header claims %d of element %.40q, which is more than the file holds: it is cut short or damaged", e.count, e.name)
		}
		size -= least * e.count
	}
	return nil
}
