package stage

import (
	"image"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// mostCopied bounds the nodes, instances and lines of a snapshot, and so its memory and time.
const mostCopied = 50_000

// Snapshot remembers a scene well enough to tell whether the next would give the same picture.
// Like a renderer, it knows meshes, textures and spheres by their address and revision.
type Snapshot struct{ last, now record }

// record is a scene as flat lists of comparable values.
type record struct {
	whole     bool // nothing was left out
	surround  surround
	lights    []scene.Light
	nodes     []drawnNode
	instances []scene.Instance
	ends      []mgl32.Vec3
	colours   []mgl32.Vec4
}

type surround struct {
	camera      scene.Camera
	environment scene.Environment
	panorama    uint64 // its revision
	ambient     float32
	fog         scene.Fog
	background  scene.Background
}

type drawnNode struct {
	world                        mgl32.Mat4
	material                     scene.Material
	mesh                         *mesh.Mesh
	spheres                      *scene.Spheres
	points                       *scene.Points
	revisions                    [8]uint64 // of those three, and of the material's maps
	instances, ends, colours     int
	width, thickness, near       float32
	billboard, noShadow, scenery bool
}

// Changed reports whether s may look different from the scene of the last call.
func (p *Snapshot) Changed(s *scene.Scene) bool {
	p.last, p.now = p.now, p.last
	p.now.take(s)
	a, b := &p.last, &p.now
	return !a.whole || !b.whole || a.surround != b.surround || !slices.Equal(a.lights, b.lights) || !slices.Equal(a.nodes, b.nodes) ||
		!slices.Equal(a.instances, b.instances) || !slices.Equal(a.ends, b.ends) || !slices.Equal(a.colours, b.colours)
}

func (r *record) take(s *scene.Scene) {
	*r = record{
		whole:    hasIdentity(s.Background.Picture),
		surround: surround{*s.Camera, s.Environment, revisionOf(s.Environment.Picture), s.Ambient, s.Fog, s.Background},
		lights:   append(r.lights[:0], s.Lights...),
		nodes:    r.nodes[:0], instances: r.instances[:0], ends: r.ends[:0], colours: r.colours[:0],
	}
	s.Walk(func(n *scene.Node, world mgl32.Mat4) bool {
		r.whole = r.whole && r.add(n, world)
		return r.whole
	})
}

// add returns false for a node that is not worth copying. Sprites are there to move.
func (r *record) add(n *scene.Node, world mgl32.Mat4) bool {
	var lines scene.Lines
	if n.Lines != nil {
		lines = *n.Lines
	}
	if n.Sprites != nil && len(n.Sprites.X) > 0 || len(r.instances)+len(n.Placings())+len(r.ends)+len(lines.Ends) > mostCopied {
		return false
	}
	d := drawnNode{
		world: world, material: scene.DefaultMaterial(), mesh: n.Mesh, spheres: n.Spheres, points: n.Points,
		instances: len(n.Placings()), ends: len(lines.Ends), colours: len(lines.Colours),
		width: lines.Width, thickness: lines.Thickness, near: lines.Near,
		billboard: n.Billboard, noShadow: n.NoShadow, scenery: n.Scenery,
	}
	if n.Mesh != nil {
		d.revisions[0] = n.Mesh.Revision
	}
	if n.Spheres != nil {
		d.revisions[1] = n.Spheres.Revision
	}
	if n.Points != nil {
		d.revisions[2] = n.Points.Revision
	}
	if m := n.Material; m != nil {
		d.material = *m
		for i, used := range [...]*scene.Map{&m.ColourMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap} {
			d.revisions[3+i] = revisionOf(used.Texture)
		}
	}
	r.nodes, r.instances = append(r.nodes, d), append(r.instances, n.Placings()...)
	r.ends, r.colours = append(r.ends, lines.Ends...), append(r.colours, lines.Colours...)
	return true
}

func revisionOf(t *scene.Texture) uint64 {
	if t == nil {
		return 0
	}
	return t.Revision
}

// hasIdentity reports whether == can compare a picture.
func hasIdentity(picture image.Image) bool {
	return picture == nil || reflect.TypeOf(picture).Comparable()
}
