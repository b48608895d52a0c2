package stage

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/view"
)

// marks draws the lines that explain a mesh: its edges, vertices and normals, and the axes.
type marks struct {
	wire, points, normals, axes layer
	outlines                    map[*mesh.Mesh]*skeleton
	frame                       int
	pen                         pen
	bare                        []scene.Node // the nodes that have particles, without their meshes
}

// layer is a set of lines in world space.
type layer struct {
	node     scene.Node
	lines    scene.Lines
	material scene.Material
}

// skeleton is what is marked on one mesh.
type skeleton struct {
	revision uint64
	frame    int      // when it was last used
	edges    []uint32 // pairs of vertices
	vertices []uint32
	edge     float32   // mean length
	gaps     []float32 // for each vertex, its shortest edge
}

func (k *marks) add(s *scene.Scene, o *view.Options, e *extent, turn mgl32.Mat4, size image.Point, limits scene.Limits) (err error) {
	wanted := o.Skeleton | o.Overlay
	for _, l := range [...]*layer{&k.wire, &k.points, &k.normals, &k.axes} {
		l.lines.Ends, l.lines.Colours = l.lines.Ends[:0], l.lines.Colours[:0]
	}
	k.frame++
	k.pen = newPen(s, o, e, size)
	k.bare = k.bare[:0]
	var count scene.Counts
	s.Walk(func(n *scene.Node, world mgl32.Mat4) bool {
		if n.Spheres != nil || n.Points != nil || n.Sprites != nil || n.Lines != nil {
			bare := *n
			bare.Transform, bare.Mesh, bare.Children = world, nil, nil
			k.bare = append(k.bare, bare)
		}
		if n.Mesh == nil || wanted == view.Axes || err != nil || n.Material != nil && n.Material.Kind == scene.ShadowCatcher {
			return true
		}
		bones := k.skeleton(n.Mesh)
		count.Particles += int64(bones.lines(wanted)) * int64(len(n.Placings()))
		if err = count.Check(limits); err != nil {
			err = fmt.Errorf("the wire, points and normals are drawn as lines: %w", err)
			return false
		}
		for i := range n.Placings() {
			m := world.Mul4(n.Placings()[i].Matrix())
			if n.Billboard {
				m = faceCamera(m, s.Camera)
			}
			k.mark(n.Mesh, bones, &m, wanted, e.size(), k.pen.ink(n, n.Placings()[i].Tint()))
		}
		return true
	})
	for m, bones := range k.outlines {
		if bones.frame != k.frame {
			delete(k.outlines, m)
		}
	}
	if o.Skeleton != 0 {
		s.Nodes = s.Nodes[:0]
		for i := range k.bare {
			s.Nodes = append(s.Nodes, &k.bare[i])
		}
	}
	if wanted&view.Axes != 0 {
		k.markAxes(e, turn)
	}

	pixel := lineScale(size)
	k.wire.show(s, 1.1*pixel)
	k.normals.show(s, 1.2*pixel)
	k.points.show(s, 3*pixel)
	k.axes.show(s, 2.5*pixel)
	return err
}

func (k *marks) skeleton(m *mesh.Mesh) *skeleton {
	bones := k.outlines[m]
	if bones == nil || bones.revision != m.Revision {
		bones = &skeleton{revision: m.Revision, edges: m.Edges(), gaps: make([]float32, len(m.Positions))}
		bones.vertices = slices.Compact(slices.Sorted(slices.Values(bones.edges)))
		var sum float64
		for i := 0; i < len(bones.edges); i += 2 {
			a, b := bones.edges[i], bones.edges[i+1]
			length := m.Positions[a].Sub(m.Positions[b]).Len()
			sum += float64(length)
			bones.gaps[a], bones.gaps[b] = min(cmp.Or(bones.gaps[a], length), length), min(cmp.Or(bones.gaps[b], length), length)
		}
		bones.edge = float32(sum / float64(max(1, len(bones.edges)/2)))
		if k.outlines == nil {
			k.outlines = map[*mesh.Mesh]*skeleton{}
		}
		k.outlines[m] = bones
	}
	bones.frame = k.frame
	return bones
}

// lines returns about how many lines the marks take.
func (b *skeleton) lines(wanted view.Marks) (count int) {
	if wanted&view.Wire != 0 {
		count += len(b.edges) / 2
	}
	if wanted&view.Points != 0 {
		count += len(b.vertices)
	}
	if wanted&view.Normals != 0 {
		count += len(b.vertices)
	}
	return count
}

func (k *marks) mark(m *mesh.Mesh, bones *skeleton, world *mgl32.Mat4, wanted view.Marks, size float32, ink mgl32.Vec3) {
	x, y, z := mgl32.Extract3DScale(*world)
	scale := max(x, y, z)
	spacing := bones.edge * scale
	if wanted&view.Wire != 0 {
		for i := 0; i < len(bones.edges); i += 2 {
			from, to := bones.edges[i], bones.edges[i+1]
			a, b := place(world, m.Positions[from]), place(world, m.Positions[to])
			gap := max(scale*bones.gaps[from], scale*bones.gaps[to], a.Sub(b).Len()/8) // a long edge runs clear of its ends
			k.wire.add(a, b, k.pen.colour(ink, a.Add(b).Mul(0.5), gap, false))
		}
	}
	if wanted&view.Points != 0 {
		for _, i := range bones.vertices {
			p := place(world, m.Positions[i])
			k.points.add(p, p, k.pen.colour(ink, p, spacing, true))
		}
	}
	if wanted&view.Normals == 0 {
		return
	}
	toWorld := world.Mat3().Inv().Transpose()
	length := mgl32.Clamp(spacing, size/150, size/25)
	stroke := func(from, normal mgl32.Vec3) {
		if out, ok := mesh.Unit(toWorld.Mul3x1(normal)); ok {
			from = place(world, from)
			k.normals.add(from, from.Add(out.Mul(length)), k.pen.colour(mgl32.Vec3{0.9, 0.16, 0.02}, from, spacing, true))
		}
	}
	for i, normal := range m.Normals {
		stroke(m.Positions[i], normal)
	}
	for t := 0; len(m.Normals) == 0 && t < m.Triangles(); t++ {
		a, b, c := m.Corners(t)
		stroke(a.Add(b).Add(c).Mul(1.0/3), m.FaceNormal(t))
	}
}

// markAxes draws the subject's own +X, +Y and +Z in red, green and blue. They start at the
// origin, or at the subject's centre if the origin is out of sight.
func (k *marks) markAxes(e *extent, turn mgl32.Mat4) {
	var origin mgl32.Vec3
	if e.box.Centre().Len() > e.size() {
		origin = e.box.Centre()
	}
	for axis, colour := range [3]mgl32.Vec4{{0.8, 0.03, 0.03, 1}, {0.03, 0.5, 0.04, 1}, {0.02, 0.12, 0.85, 1}} {
		along := turn.Col(axis).Vec3()
		length := max(e.box.Min.Sub(origin).Dot(along), e.box.Max.Sub(origin).Dot(along), 0) + e.size()/12
		k.axes.add(origin, origin.Add(along.Mul(length)), colour)
	}
}

func (l *layer) add(from, to mgl32.Vec3, colour mgl32.Vec4) {
	l.lines.Ends, l.lines.Colours = append(l.lines.Ends, from, to), append(l.lines.Colours, colour)
}

// show adds the layer to s. It is moved a little along each line of sight, which leaves its
// picture the same and lifts it clear of the surface that it lies on.
func (l *layer) show(s *scene.Scene, width float32) {
	if len(l.lines.Ends) == 0 {
		return
	}
	const lift = 0.002 // of the distance
	c := s.Camera
	l.lines.Width = width
	l.material = scene.Material{Kind: scene.Display, Colour: mgl32.Vec3{1, 1, 1}}
	l.node = scene.Node{Lines: &l.lines, Material: &l.material, Scenery: true, NoShadow: true}
	if c.Height > 0 {
		l.node.Transform = mgl32.Translate3D(c.Eye.Sub(c.Target).Normalize().Mul(2 * lift * c.Height).Elem())
	} else {
		l.node.Transform = mgl32.Translate3D(c.Eye.Mul(lift).Elem()).Mul4(mgl32.Scale3D(1-lift, 1-lift, 1-lift))
	}
	s.Nodes = append(s.Nodes, &l.node)
}

// faceCamera keeps a billboard's place and size, and turns its +Z to the camera.
func faceCamera(m mgl32.Mat4, c *scene.Camera) mgl32.Mat4 {
	right, up, forward := c.Axes()
	turn := mgl32.Mat3FromCols(right, up, forward.Mul(-1)).Mat4()
	turn.SetCol(3, m.Col(3))
	return turn.Mul4(mgl32.Scale3D(mgl32.Extract3DScale(m)))
}
