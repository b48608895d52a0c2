// Package ply reads Stanford PLY meshes and point clouds, as text or in either byte order,
// and writes little-endian ones.
package ply

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/format/internal/text"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Read returns a scene with the file's own numbers: a mesh, or a point cloud if it has no faces.
func Read(ctx context.Context, source io.Reader, o format.Options) (*scene.Scene, error) {
	size, buffered := model.Size(source), text.Decode(source)
	h, err := readHeader(buffered)
	if err != nil {
		return nil, err
	}
	r := reader{header: h, options: o, size: size, mesh: &mesh.Mesh{}}
	if err := r.checkHeader(); err != nil {
		return nil, err
	}
	r.rows = rows{ctx: ctx, source: buffered, swapped: h.encoding == bigEndian, longestList: 3 * int64(o.Limits.OrDefaults().Triangles)}
	read := r.readBinary
	if h.encoding == ascii {
		read = r.readText
	}
	if err := read(); err != nil {
		return nil, err
	}
	r.mesh.Colours, r.cornerColours = finishColours(r.mesh.Colours, h.find("vertex")), finishColours(r.cornerColours, h.find("face"))
	if r.triangles == 0 {
		return model.Cloud(r.mesh, o)
	}
	s, err := r.surface()
	if err != nil {
		return nil, err
	}
	return s, ctx.Err()
}

type reader struct {
	*header
	rows
	options format.Options
	size    int64

	present *element // whose rows are being read
	done    int64    // of its rows
	begun   int      // of the elements
	readRow func(*element)

	mesh      *mesh.Mesh
	vertices  int64
	triangles int64
	sides     model.Runs

	// What faces, and not vertices, hold.
	cornerUVs     []mgl32.Vec2
	cornerColours []mgl32.Vec4
	textureOf     model.Runs // for each triangle
}

func (r *reader) checkHeader() error {
	vertex := r.find("vertex")
	if vertex == nil || !vertex.has(x, y) {
		return errors.New("the header has no vertex element with x, y and z")
	}
	r.vertices = vertex.count
	counts := scene.Counts{Particles: r.vertices}
	for _, e := range []*element{r.find("tristrips"), r.find("face")} {
		if e != nil && e.count > 0 {
			if !e.has(cornerList) {
				return fmt.Errorf("the %s element has no list called vertex_indices", e.name)
			}
			counts = scene.Counts{Triangles: e.count}
		}
	}
	if r.size >= 0 {
		if err := r.checkSize(r.size); err != nil {
			return err
		}
	}
	if most := min(3*int64(r.options.Limits.OrDefaults().Triangles), 1<<31-1); counts.Triangles > 0 && r.vertices > most {
		return fmt.Errorf("%d vertices are more than the limit of %d", r.vertices, most)
	}
	return counts.Check(r.options.Limits)
}

func (r *reader) readBinary() error {
	for r.due() {
		if e := r.present; e.name == "face" && len(e.properties) == 1 && len(r.textures) < 2 {
			r.readTriangles(e)
		}
		if err := r.row(); err != nil {
			return err
		}
	}
	return nil
}

// readTriangles takes, in one go, the bare triangles that most large files consist of.
// It leaves the last row, and any that is unusual or wrong.
func (r *reader) readTriangles(e *element) {
	n := r.plainTriangles(&e.properties[0], min(e.count-r.done-1, r.longestList/3-r.triangles), uint32(r.vertices))
	if n > 0 {
		r.done, r.triangles = r.done+int64(n), r.triangles+int64(n)
		r.sides.Add(3, n)
	}
}

func (r *reader) readText() error {
	r.text = text.NewFile(r.source)
	r.text.Lines = r.lines
	err := r.text.Parse(r.ctx, parseLines, func(b *numberLines) error {
		for r.line = range b.all {
			if !r.due() {
				break
			}
			if err := r.row(); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && r.due() {
		return r.inRow(r.text.Errorf(0, "%w", errCutShort))
	}
	return err
}

// due moves on to an element that has rows left, and reports whether there is one.
func (r *reader) due() bool {
	for r.present == nil || r.done == r.present.count || len(r.present.properties) == 0 {
		if r.begun == len(r.elements) {
			return false
		}
		r.begin(r.elements[r.begun])
		r.begun++
	}
	return true
}

func (r *reader) begin(e *element) {
	r.present, r.done = e, 0
	switch room := model.Room(e.count, r.size); e.name {
	case "vertex":
		r.readRow = r.vertexReader(e, room)
	case "face":
		r.corners, r.readRow = model.Enlarge(r.corners, len(r.corners)+3*room), r.faceReader(e)
	case "tristrips":
		r.readRow = r.readStrips
	default:
		r.readRow = r.next
	}
}

func (r *reader) row() error {
	if r.readRow(r.present); r.err != nil {
		return r.inRow(r.err)
	}
	r.done++
	return nil
}

func (r *reader) inRow(err error) error {
	return fmt.Errorf("%.40s %d of %d: %w", r.present.name, r.done+1, r.present.count, err)
}

func (r *reader) vertexReader(e *element, room int) func(*element) {
	m, values := r.mesh, &r.values
	normals, colours, uvs := e.has(nx, ny, nz), e.has(red, green, blue), e.has(u, v)
	m.Positions = make([]mgl32.Vec3, 0, room)
	if normals {
		m.Normals = make([]mgl32.Vec3, 0, room)
	}
	if colours {
		m.Colours = make([]mgl32.Vec4, 0, room)
	}
	if uvs {
		m.UVs = make([]mgl32.Vec2, 0, room)
	}
	clear(values[:])
	return func(e *element) {
		r.next(e)
		m.Positions = append(m.Positions, mgl32.Vec3(values[x:]))
		if normals {
			m.Normals = append(m.Normals, mgl32.Vec3(values[nx:]))
		}
		if colours {
			m.Colours = append(m.Colours, mgl32.Vec4(values[red:]))
		}
		if uvs {
			m.UVs = append(m.UVs, model.FlipV(mgl32.Vec2(values[u:])))
		}
	}
}

func (r *reader) faceReader(e *element) func(*element) {
	alone := r.find("tristrips") == nil
	colours := alone && e.has(red, green, blue) && !r.find("vertex").has(red, green, blue)
	uvs := alone && e.has(uvList)
	clear(r.values[:])
	return func(e *element) {
		start := len(r.corners)
		r.next(e)
		sides := len(r.corners) - start
		if !r.endPolygon(start) {
			return
		}
		for k := 0; colours && k < sides; k++ {
			r.cornerColours = append(r.cornerColours, mgl32.Vec4(r.values[red:]))
		}
		for k := 0; uvs && k < sides; k++ {
			var uv mgl32.Vec2
			if 2*k+1 < len(r.uvs) {
				uv = model.FlipV(mgl32.Vec2(r.uvs[2*k:]))
			}
			r.cornerUVs = append(r.cornerUVs, uv)
		}
	}
}

// endPolygon checks and counts the corners from start on. Fewer than three are dropped.
func (r *reader) endPolygon(start int) bool {
	sides := len(r.corners) - start
	if sides < 3 {
		r.corners = r.corners[:start]
		return false
	}
	for _, corner := range r.corners[start:] {
		if int64(corner) >= r.vertices {
			r.fail(fmt.Errorf("it names vertex %d, but the %d vertices count from 0", int32(corner), r.vertices))
		}
	}
	r.sides.Add(uint32(sides), 1)
	if len(r.textures) > 1 {
		r.textureOf.Add(min(uint32(max(r.values[textureNumber], 0)), uint32(len(r.textures)-1)), sides-2)
	}
	if r.triangles += int64(sides - 2); 3*r.triangles > r.longestList {
		r.fail(scene.Counts{Triangles: r.triangles}.Check(r.options.Limits))
	}
	return true
}

func (r *reader) readStrips(e *element) {
	start := len(r.corners)
	r.next(e)
	strips := slices.Clone(r.corners[start:])
	r.corners = r.corners[:start]
	length := 0
	for i, c := range strips {
		if length++; c == noCorner {
			length = 0
		}
		if length < 3 || r.err != nil {
			continue
		}
		a, b := strips[i-2], strips[i-1]
		if length%2 == 0 {
			a, b = b, a
		}
		if a != b && b != c && c != a { // repeats only stitch strips together
			r.corners = append(r.corners, a, b, c)
			r.endPolygon(len(r.corners) - 3)
		}
	}
}

// finishColours makes an element's colours linear. Many scanners leave every alpha 0, which means none.
func finishColours(colours []mgl32.Vec4, e *element) []mgl32.Vec4 {
	if len(colours) == 0 {
		return nil
	}
	full, opaque := kinds[e.kindOf[red]].full, kinds[e.kindOf[alpha]].full
	if full == 1 {
		full = model.FullScale(colours)
	}
	model.Linearise(colours, full)
	hasAlpha := e.has(alpha) && slices.ContainsFunc(colours, func(c mgl32.Vec4) bool { return c[3] > 0 })
	for i := range colours {
		if hasAlpha {
			colours[i][3] = model.Clamp(colours[i][3] / opaque)
		} else {
			colours[i][3] = 1
		}
	}
	return colours
}
