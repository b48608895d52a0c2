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
		size: size, file: text.NewFile(text.Decode(source)), options: o, materials: newLibrary(ctx, o),
		partNumbers: map[partKey]uint32{}, part: -1, mostVertices: int(min(3*int64(o.Limits.Triangles), 1<<31-1)),
	}
	r.mostVertices = max(r.mostVertices, o.Limits.Particles)
	r.file.Wavefront = true
	if err := r.file.Parse(ctx, parseBlock, r.merge); err != nil {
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

// vertex is a distinct corner. Its numbers count from 1, so that 0 is none.
type vertex struct {
	names corner
	next  uint32 // an earlier vertex with the same position
}

type partKey struct{ name, material string }

type reader struct {
	file              *text.File
	line              int // within the block being merged
	options           format.Options
	materials         *library
	mostVertices      int
	size, sampleStart int64  // in bytes
	unsampled         int    // corners before sampleStart
	unknown           string // about the first statement that was not understood

	positions, normals model.Pile[mgl32.Vec3]
	uvs                model.Pile[mgl32.Vec2]
	colours            model.Pile[mgl32.Vec4] // alpha is 0 for a vertex that has none
	counts             [3]int
	highest            [3]struct{ number, line int } // of references to what comes later in the file

	vertices  model.Pile[vertex]
	latest    model.Pile[uint32] // for each position, its newest vertex
	corners   []uint32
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

// merge carries out a block's statements.
func (r *reader) merge(b *block) error {
	if len(b.colours) > 0 {
		for r.colours.Len() < r.positions.Len() {
			r.colours.Add(mgl32.Vec4{})
		}
		r.colours.Add(b.colours...)
	}
	r.positions.Add(b.positions...)
	r.uvs.Add(b.uvs...)
	r.normals.Add(b.normals...)
	for r.latest.Len() < r.positions.Len() {
		r.latest.Add(0)
	}
	r.reserve(len(b.corners))
	corners, names := b.corners, b.names
	for _, s := range b.statements {
		var err error
		switch r.line = int(s.line); s.kind {
		case position, uv, normal:
			if r.counts[s.kind] += int(s.count); r.counts[s.kind] > r.mostVertices {
				err = fmt.Errorf("there are more vertices than the limit of %d", r.mostVertices)
			}
		case face:
			err, corners = r.addFace(corners[:s.count]), corners[s.count:]
		case polyline:
			err, corners = r.addLine(corners[:s.count]), corners[s.count:]
		default:
			err, names = r.useName(s.kind, names[0]), names[1:]
		}
		if err != nil {
			return r.file.Errorf(r.line, "%w", err)
		}
	}
	return nil
}

// reserve makes room for more corners. The first block with any is no sample, as it may be mostly vertices.
func (r *reader) reserve(more int) {
	if len(r.corners) == 0 {
		r.sampleStart, r.unsampled = r.file.Offset, more
	}
	if n := len(r.corners) + more; n > cap(r.corners) {
		forecast := model.Forecast(n-r.unsampled, r.sampleStart, r.file.Offset, r.size, 3*r.options.Limits.Triangles)
		r.corners = model.Enlarge(r.corners, r.unsampled+forecast)
	}
}

func (r *reader) useName(k kind, name string) error {
	switch k {
	case object:
		r.present.name, r.part = name, -1
	case useMaterial:
		r.present.material, r.part = name, -1
	case smoothing:
		r.group = smoothingGroup(name)
	case libraries:
		return r.materials.load(name)
	default:
		r.leaveOut("%.40q is not a statement of polygonal OBJ", name)
	}
	return nil
}

func (r *reader) leaveOut(format string, args ...any) {
	if r.unknown == "" {
		r.unknown = r.file.Errorf(r.line, format, args...).Error()
	}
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

// resolve makes a corner's numbers count from the start of the file.
func (r *reader) resolve(c *corner) error {
	for list, written := range c {
		switch n, count := int(written), r.counts[list]; {
		case n > 0 && n <= count:
		case list != position && (n == 0 || n == -1 && count == 0): // all of these are written for "none"
			c[list] = 0
		case n < 0 && n >= -count:
			c[list] = int32(count + 1 + n)
		case n <= 0 || n > r.mostVertices:
			return fmt.Errorf("%s: they count from 1, and there are %d so far", noSuch(list, int64(n)), count)
		case n > r.highest[list].number:
			r.highest[list].number, r.highest[list].line = n, r.file.Lines+r.line
		}
	}
	return nil
}

// settled reports whether a corner needs no resolving, as most do not.
func (r *reader) settled(c *corner) bool {
	return uint(c[position])-1 < uint(r.counts[position]) && uint(c[uv]) <= uint(r.counts[uv]) && uint(c[normal]) <= uint(r.counts[normal])
}

// vertexFor finds or adds a vertex. It gives up on a long search, since welding merges what it misses.
func (r *reader) vertexFor(c *corner) uint32 {
	var next uint32
	if int(c[position]) <= r.latest.Len() {
		latest := r.latest.At(uint32(c[position]) - 1)
		for at, tries := *latest, 0; at != 0 && tries < 8; tries++ {
			v := r.vertices.At(at - 1)
			if v.names[uv] == c[uv] && v.names[normal] == c[normal] {
				return at - 1
			}
			at = v.next
		}
		next, *latest = *latest, uint32(r.vertices.Len()+1)
	}
	r.vertices.Add(vertex{*c, next})
	return uint32(r.vertices.Len() - 1)
}

func (r *reader) addFace(corners []corner) error {
	triangles := len(corners) - 2
	if triangles < 1 {
		r.leaveOut("a face has fewer than three corners")
		return nil
	}
	if r.triangles += triangles; r.triangles > r.options.Limits.Triangles {
		return scene.Counts{Triangles: int64(r.triangles)}.Check(r.options.Limits)
	}
	for i := range corners {
		c := &corners[i]
		if !r.settled(c) {
			if err := r.resolve(c); err != nil {
				return err
			}
		}
		r.corners = append(r.corners, r.vertexFor(c))
	}
	if r.part < 0 {
		number, ok := r.partNumbers[r.present]
		if !ok {
			number, r.parts = uint32(len(r.parts)), append(r.parts, r.present)
			r.partNumbers[r.present] = number
		}
		if err := (scene.Counts{Nodes: int64(len(r.parts))}).Check(r.options.Limits); err != nil {
			return err
		}
		r.part = int(number)
	}
	r.sides.Add(uint32(len(corners)), 1)
	r.partOf.Add(uint32(r.part), triangles)
	r.smoothing.Add(r.group, triangles)
	return nil
}

func (r *reader) addLine(corners []corner) error {
	for i := range corners {
		if err := r.resolve(&corners[i]); err != nil {
			return err
		}
		if i > 0 {
			r.lineEnds = append(r.lineEnds, uint32(corners[i-1][position]), uint32(corners[i][position]))
		}
	}
	return scene.Counts{Particles: int64(len(r.lineEnds) / 2)}.Check(r.options.Limits)
}

// displayName makes a name from the file valid UTF-8.
func displayName(name string) string { return strings.ToValidUTF8(name, "\uFFFD") }
