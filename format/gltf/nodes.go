package gltf

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
)

// maxDepth keeps walks of the tree from exhausting the stack.
const maxDepth = 10_000

// load is what something adds to a scene. Floats cannot overflow however often a node is shared.
type load struct{ nodes, triangles, particles float64 }

func (l *load) add(more load, times float64) {
	l.nodes += more.nodes
	l.triangles += more.triangles * times
	l.particles += more.particles * times
}

func (l *load) check(limits scene.Limits) error {
	count := func(x float64) int64 {
		if x < 1e18 {
			return int64(x)
		}
		return 1e18 // for NaN too, which is no instances of infinitely many
	}
	return scene.Counts{Nodes: count(l.nodes), Triangles: count(l.triangles), Particles: count(l.particles)}.Check(limits)
}

// branch is what is known of a node before it is built.
type branch struct {
	load              // with its descendants, and each of those as often as it is reached
	height            int
	parent            *whole
	entered, measured bool
	world             *mgl32.Mat4 // worked out only for joints
}

func (d *reader) buildScene() error {
	if err := (scene.Counts{Nodes: int64(len(d.Nodes))}).Check(d.options.Limits); err != nil {
		return err
	}
	if len(d.Nodes) == 0 { // a library of meshes
		for i := range d.Meshes {
			d.Nodes = append(d.Nodes, node{Mesh: new(whole(i))})
		}
	}
	d.tree = make([]branch, len(d.Nodes))
	meshLoads := map[whole]load{}
	for i := range d.Nodes {
		if _, err := d.measure(whole(i), 0, meshLoads); err != nil {
			return err
		}
	}
	top, err := d.roots()
	if err != nil {
		return err
	}
	var total load
	for _, i := range top {
		b, err := item(d.tree, i, "node")
		if err != nil {
			return err
		}
		total.add(b.load, 1)
	}
	if err := total.check(d.options.Limits); err != nil {
		return err
	}
	for _, i := range top {
		n, err := d.buildNode(i, mgl32.Ident4())
		if err != nil {
			return err
		}
		d.scene.Nodes = append(d.scene.Nodes, n)
	}
	d.focusCamera()
	return nil
}

func (d *reader) roots() ([]whole, error) {
	if len(d.Scenes) > 0 {
		s, err := item(d.Scenes, or(d.Scene, 0), "scene")
		if err != nil {
			return nil, err
		}
		return s.Nodes, nil
	}
	var top []whole
	for i := range d.tree {
		if d.tree[i].parent == nil {
			top = append(top, whole(i))
		}
	}
	return top, nil
}

// measure fills in node i's branch, and refuses cycles.
func (d *reader) measure(i whole, depth int, meshLoads map[whole]load) (*branch, error) {
	b, err := item(d.tree, i, "node")
	switch {
	case err != nil:
		return nil, err
	case depth+b.height > maxDepth:
		return nil, fmt.Errorf("nodes are nested past the limit of %d deep", maxDepth)
	case b.measured:
		return b, nil
	case b.entered:
		return nil, fmt.Errorf("node %d is its own ancestor: the nodes form a cycle", i)
	}
	b.entered, b.nodes = true, 1
	n := &d.Nodes[i]
	if n.Mesh != nil {
		if err := d.measureMesh(n, b, meshLoads); err != nil {
			return nil, fmt.Errorf("node %d: %w", i, err)
		}
	}
	for _, c := range n.Children {
		child, err := d.measure(c, depth+1, meshLoads)
		if err != nil {
			return nil, err
		}
		child.parent = cmp.Or(child.parent, &i)
		b.add(child.load, 1)
		b.height = max(b.height, child.height+1)
	}
	b.measured = true
	return b, nil
}

func (d *reader) measureMesh(n *node, b *branch, meshLoads map[whole]load) error {
	l, known := meshLoads[*n.Mesh]
	if !known {
		var err error
		if l, err = d.meshLoad(*n.Mesh); err != nil {
			return err
		}
		meshLoads[*n.Mesh] = l
	}
	instances, err := d.instanceCount(n)
	if err != nil {
		return err
	}
	if l.particles > 0 { // these take a node for each instance
		l.nodes = (l.nodes + 1) * float64(instances)
	}
	b.add(l, float64(instances))
	return nil
}

func (d *reader) instanceCount(n *node) (whole, error) {
	count, first := whole(1), true
	for _, i := range n.Extensions.Instancing.Attributes {
		a, err := item(d.Accessors, i, "accessor")
		if err != nil {
			return 0, err
		}
		if !first && a.Count != count {
			return 0, errors.New("its instances' attributes differ in length")
		}
		count, first = a.Count, false
	}
	return count, nil
}

func (n *node) matrix() mgl32.Mat4 {
	if n.Matrix != nil {
		m := *n.Matrix
		m.SetRow(3, mgl32.Vec4{0, 0, 0, 1})
		return m
	}
	return compose(n.Translation, or(n.Rotation, mgl32.Vec4{}), or(n.Scale, mgl32.Vec3{1, 1, 1}))
}

// compose returns translation × rotation × scale. A zero quaternion is no rotation.
func compose(translation mgl32.Vec3, rotation mgl32.Vec4, scale mgl32.Vec3) mgl32.Mat4 {
	m := mgl32.Quat{W: rotation[3], V: rotation.Vec3()}.Normalize().Mat4()
	for k, s := range scale {
		m.SetCol(k, m.Col(k).Mul(s))
	}
	m.SetCol(3, translation.Vec4(1))
	return m
}

// buildNode makes node i and its descendants. A node with several parents is made for each.
func (d *reader) buildNode(i whole, parent mgl32.Mat4) (*scene.Node, error) {
	n := &d.Nodes[i]
	out := &scene.Node{Name: n.Name, Transform: n.matrix()}
	world := parent.Mul4(out.Transform)
	if !isFinite(world[:]) {
		return nil, fmt.Errorf("node %d: its transform is not finite", i)
	}
	if err := cmp.Or(d.addCamera(n, world), d.addLight(n, world), d.addMesh(n, out)); err != nil {
		return nil, fmt.Errorf("node %d: %w", i, err)
	}
	for _, c := range n.Children {
		child, err := d.buildNode(c, world)
		if err != nil {
			return nil, err
		}
		out.Children = append(out.Children, child)
	}
	return out, nil
}

func (d *reader) addMesh(n *node, out *scene.Node) error {
	if n.Mesh == nil {
		return nil
	}
	parts, skinned, err := d.parts(n)
	if err != nil || len(parts) == 0 {
		return err
	}
	instances, err := d.instances(n)
	if err != nil {
		return err
	}
	if skinned { // its joints have put it in world space
		out = &scene.Node{Name: n.Name}
		d.scene.Nodes = append(d.scene.Nodes, out)
	}
	for _, part := range parts {
		switch {
		case part.Mesh == nil && instances != nil:
			for _, instance := range instances {
				placed := part
				placed.Transform = instance.Transform
				out.Children = append(out.Children, &placed)
			}
		case len(parts) == 1:
			part.Name, part.Transform, part.Instances = cmp.Or(out.Name, part.Name), out.Transform, instances
			*out = part
		default:
			part.Instances = instances
			out.Children = append(out.Children, &part)
		}
	}
	return nil
}

// instances reads EXT_mesh_gpu_instancing, with the colours that three.js adds to it.
func (d *reader) instances(n *node) ([]scene.Instance, error) {
	given := n.Extensions.Instancing.Attributes
	if len(given) == 0 {
		return nil, nil
	}
	count, err := d.instanceCount(n)
	if err != nil {
		return nil, err
	}
	if limit := d.options.Limits.Triangles; count > whole(limit) {
		return nil, fmt.Errorf("%d instances are more than the limit of %d", count, limit)
	}
	a := attributeReader{reader: d, given: given, count: int(count)}
	translations := recast[mgl32.Vec3](a.read("TRANSLATION", "VEC3"))
	rotations := recast[mgl32.Vec4](a.read("ROTATION", "VEC4"))
	scales := recast[mgl32.Vec3](a.read("SCALE", "VEC3"))
	colours := a.colours("_COLOR_0")
	const instanceBytes = 104
	if err := cmp.Or(a.err, d.spend(int64(count)*instanceBytes)); err != nil {
		return nil, fmt.Errorf("instances: %w", err)
	}
	instances := make([]scene.Instance, count)
	for k := range instances {
		m := compose(element(translations, k, mgl32.Vec3{}), element(rotations, k, mgl32.Vec4{}), element(scales, k, mgl32.Vec3{1, 1, 1}))
		if !isFinite(m[:]) {
			return nil, fmt.Errorf("instance %d: its transform is not finite", k)
		}
		instances[k] = scene.Instance{Transform: m, Colour: element(colours, k, mgl32.Vec4{})}
	}
	return instances, nil
}

// element returns list[k], or the default if the attribute is absent.
func element[T any](list []T, k int, absent T) T {
	if list == nil {
		return absent
	}
	return list[k]
}
