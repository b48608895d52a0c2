// Package obj reads and writes Wavefront OBJ models with their MTL material libraries.
package obj

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/format/internal/text"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Read returns a scene with the file's own numbers, and a node for each material of each object
// or group. A file with no faces gives its lines, or its vertices as a point cloud.
// A library or texture that is missing is a warning; one outside the allowed folder is an error.
func Read(ctx context.Context, source io.Reader, o format.Options) (*scene.Scene, error) {
	o.Limits = o.Limits.OrDefaults()
	size := model.Size(source)
	r := &reader{
		size: size, Scanner: text.NewScanner(ctx, text.Decode(source)), options: o, materials: newLibrary(ctx, o),
		partNumbers: map[partKey]uint32{}, part: -1, mostVertices: int(min(3*int64(o.Limits.Triangles), 1<<31-1)),
	}
	r.mostVertices = max(r.mostVertices, o.Limits.Particles)
	r.Wavefront = true
	for r.Next() {
		if err := r.statement(); err != nil {
			return nil, err
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	s, err := r.scene()
	if err != nil {
		return nil, err
	}
	if r.unknown != "" {
		o.Warnf("%s, so it and any like it were left out", r.unknown)
	}
	return s, ctx.Err()
}

// The three lists that a corner can name.
const (
	position = iota
	uv
	normal
)

var listNames = [3]string{"vertex", "texture coordinate", "normal"}

// vertex is a distinct corner. Its numbers count from 1, so that 0 is none.
type vertex struct {
	names [3]uint32
	next  uint32 // an earlier vertex with the same position
}

type partKey struct{ name, material string }

type reader struct {
	*text.Scanner
	options         format.Options
	materials       *library
	mostVertices    int
	size, firstFace int64  // in bytes
	unknown         string // about the first statement that was not understood

	positions, normals model.Pile[mgl32.Vec3]
	uvs                model.Pile[mgl32.Vec2]
	colours            model.Pile[mgl32.Vec4] // alpha is 0 for a vertex that has none
	counts             [3]int
	highest            [3]struct{ number, line int } // of references to what comes later in the file

	vertices  model.Pile[vertex]
	latest    model.Pile[uint32] // for each position, its newest vertex
	corners   []uint32
	polygon   []uint32
	sides     model.Runs
	triangles int
	lineEnds  []uint32

	present     partKey
	part        int // of present, or -1 until it has a face
	parts       []partKey
	partNumbers map[partKey]uint32
	partOf      model.Runs
	group       uint32
	smoothing   model.Runs
}

func (r *reader) statement() error {
	switch word := r.Keyword(); string(word) {
	case "v":
		return r.readPosition()
	case "vt":
		var t mgl32.Vec2
		if r.Floats(t[:]) < 2 && r.More() {
			return r.Expected("a texture coordinate")
		}
		r.uvs.Add(model.FlipV(t))
		return r.count(uv)
	case "vn":
		var n mgl32.Vec3
		if r.Floats(n[:]) < 3 {
			return r.Expected("three numbers after vn")
		}
		r.normals.Add(n)
		return r.count(normal)
	case "f", "fo":
		return r.readFace()
	case "l":
		return r.readLine()
	case "o", "g":
		r.present.name, r.part = r.Rest(), -1
	case "usemtl":
		r.present.material, r.part = r.Rest(), -1
	case "s":
		r.group = smoothingGroup(string(r.Keyword()))
	case "mtllib":
		if err := r.materials.load(r.Rest()); err != nil {
			return r.Errorf("%w", err)
		}
	case "p", "vp", "mg", "usemap", "maplib", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj":
	default:
		if r.unknown == "" {
			r.unknown = fmt.Sprintf("line %d: %.40q is not a statement of polygonal OBJ", r.Line, word)
		}
	}
	return nil
}

func smoothingGroup(name string) uint32 {
	number, err := strconv.ParseUint(name, 10, 32)
	switch {
	case name == "off" || err == nil && number == 0:
		return mesh.FlatGroup
	case name == "on":
		return 1
	case err != nil:
		return mesh.CreaseGroup
	}
	return uint32(min(number, uint64(mesh.FlatGroup-1)))
}

func (r *reader) count(list int) error {
	if r.counts[list]++; r.counts[list] > r.mostVertices {
		return r.Errorf("there are more vertices than the limit of %d", r.mostVertices)
	}
	return nil
}

func (r *reader) readPosition() error {
	var p mgl32.Vec3
	if r.Floats(p[:]) < 3 {
		return r.Expected("three numbers after v")
	}
	var colour mgl32.Vec4
	if r.More() && r.Floats(colour[:3]) == 3 { // one more number alone is a weight, for curves
		for r.colours.Len() < r.positions.Len() {
			r.colours.Add(mgl32.Vec4{})
		}
		colour[3] = 1
		r.colours.Add(colour)
	}
	r.positions.Add(p)
	r.latest.Add(0)
	return r.count(position)
}

// readCorner reads v, v/vt, v//vn or v/vt/vn.
func (r *reader) readCorner(names *[3]uint32) error {
	for list := range names {
		n, ok := r.Digits()
		count := int64(r.counts[list])
		switch {
		case n > 0 && n <= count:
			names[list] = uint32(n)
		case list != position && (n == 0 || n == -1 && count == 0): // all of these are written for "none"
		case !ok:
			return r.Expected("the number of a vertex")
		case n < 0 && n >= -count:
			names[list] = uint32(count + 1 + n)
		case n <= 0 || n > int64(r.mostVertices):
			return r.Errorf("there is no %s %d: they count from 1, and there are %d so far", listNames[list], n, count)
		default:
			if names[list] = uint32(n); int(n) > r.highest[list].number {
				r.highest[list].number, r.highest[list].line = int(n), r.Line
			}
		}
		if !r.Take('/') {
			break
		}
	}
	if !r.AtBreak() {
		return r.Expected("a corner such as 1, 1/2, 1//3 or 1/2/3")
	}
	return nil
}

// vertexFor finds or adds a vertex. It gives up on a long search, since welding merges what it misses.
func (r *reader) vertexFor(names *[3]uint32) uint32 {
	added := vertex{names: *names}
	if int(names[position]) <= r.counts[position] {
		latest := r.latest.At(names[position] - 1)
		for at, tries := *latest, 0; at != 0 && tries < 8; tries++ {
			v := r.vertices.At(at - 1)
			if v.names[uv] == names[uv] && v.names[normal] == names[normal] {
				return at - 1
			}
			at = v.next
		}
		added.next, *latest = *latest, uint32(r.vertices.Len()+1)
	}
	r.vertices.Add(added)
	return uint32(r.vertices.Len() - 1)
}

func (r *reader) readFace() error {
	for r.polygon = r.polygon[:0]; r.More(); {
		var names [3]uint32
		if err := r.readCorner(&names); err != nil {
			return err
		}
		if r.polygon = append(r.polygon, r.vertexFor(&names)); r.triangles+len(r.polygon)-2 > r.options.Limits.Triangles {
			return r.Errorf("%w", scene.Counts{Triangles: int64(r.triangles + len(r.polygon) - 2)}.Check(r.options.Limits))
		}
	}
	triangles := len(r.polygon) - 2
	if triangles < 1 {
		if r.unknown == "" {
			r.unknown = fmt.Sprintf("line %d: a face has fewer than three corners", r.Line)
		}
		return nil
	}
	if r.part < 0 {
		number, ok := r.partNumbers[r.present]
		if !ok {
			number, r.parts = uint32(len(r.parts)), append(r.parts, r.present)
			r.partNumbers[r.present] = number
		}
		if err := (scene.Counts{Nodes: int64(len(r.parts))}).Check(r.options.Limits); err != nil {
			return r.Errorf("%w", err)
		}
		r.part = int(number)
	}
	if r.corners == nil {
		r.firstFace = r.Offset()
	}
	if n := len(r.corners) + len(r.polygon); n > cap(r.corners) {
		r.corners = model.Enlarge(r.corners, model.Forecast(n, r.firstFace, r.Offset(), r.size, 3*r.options.Limits.Triangles))
	}
	r.corners = append(r.corners, r.polygon...)
	r.triangles += triangles
	r.sides.Add(uint32(len(r.polygon)), 1)
	r.partOf.Add(uint32(r.part), triangles)
	r.smoothing.Add(r.group, triangles)
	return nil
}

func (r *reader) readLine() error {
	var last uint32
	for r.More() {
		var names [3]uint32
		if err := r.readCorner(&names); err != nil {
			return err
		}
		if last != 0 {
			r.lineEnds = append(r.lineEnds, last, names[position])
		}
		last = names[position]
	}
	if err := (scene.Counts{Particles: int64(len(r.lineEnds) / 2)}).Check(r.options.Limits); err != nil {
		return r.Errorf("%w", err)
	}
	return nil
}

// displayName makes a name from the file valid UTF-8.
func displayName(name string) string { return strings.ToValidUTF8(name, "\uFFFD") }
