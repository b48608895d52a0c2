package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/scene"
)

// manyInstances is where a node for each instance, which every program reads,
// gives way to EXT_mesh_gpu_instancing, which only some do.
const manyInstances = 50_000

func (e *writer) addScene(s *scene.Scene) error {
	top, err := e.addNodes(s.Nodes)
	if err != nil {
		return err
	}
	if s.Camera != nil {
		top = append(top, e.addCamera(s.Camera))
	}
	for _, l := range s.Lights {
		top = append(top, e.addLight(l))
	}
	if s.ZUp {
		top = []whole{push(&e.Nodes, node{Name: "upright", Children: top, Rotation: &mgl32.Vec4{-math.Sqrt2 / 2, 0, 0, math.Sqrt2 / 2}})}
	}
	e.Scenes = []roots{{top}}
	return nil
}

// addNodes leaves out the nodes that have nothing to write.
func (e *writer) addNodes(nodes []*scene.Node) (added []whole, err error) {
	for _, n := range nodes {
		if n.Scenery {
			continue
		}
		out := node{Name: n.Name}
		if out.Children, err = e.addNodes(n.Children); err != nil {
			return nil, err
		}
		err := cmp.Or(e.addInstances(n, &out), e.addParticles(n, &out), e.ctx.Err())
		if err == nil && (out.Mesh != nil || out.Children != nil) {
			err = e.place(&added, out, n.Matrix())
		}
		if err != nil {
			return nil, fmt.Errorf("node %q: %w", n.Name, err)
		}
	}
	return added, nil
}

// place adds n to the list with the transform m. A glTF node cannot shear, but two can.
func (e *writer) place(list *[]whole, n node, m mgl32.Mat4) error {
	if !isFinite(m[:]) {
		return errors.New("its transform is not finite")
	}
	rotation, scale, first := decompose(m)
	if first != noRotation {
		n.Rotation = &first
		n = node{Children: []whole{push(&e.Nodes, n)}}
	}
	n.Translation = m.Col(3).Vec3()
	if rotation != noRotation {
		n.Rotation = &rotation
	}
	if scale != (mgl32.Vec3{1, 1, 1}) {
		n.Scale = &scale
	}
	*list = append(*list, push(&e.Nodes, n))
	return nil
}

var noRotation = mgl32.Vec4{0, 0, 0, 1}

// decompose writes m's linear part as rotation × scale × first, by one-sided Jacobi SVD
// (Hestenes 1958). The rotation called first is none unless m shears.
func decompose(m mgl32.Mat4) (rotation mgl32.Vec4, scale mgl32.Vec3, first mgl32.Vec4) {
	var axes, v [3]mgl64.Vec3
	for k := range axes {
		axes[k], v[k][k] = mgl64.Vec3{float64(m[4*k]), float64(m[4*k+1]), float64(m[4*k+2])}, 1
	}
	tiny := 1e-12 * max(axes[0].Len(), axes[1].Len(), axes[2].Len())
	for step := range 30 {
		p, q := step%3, (step+1)%3
		a, b := axes[p], axes[q]
		if min(a.Len(), b.Len()) > tiny && math.Abs(a.Dot(b)) > 2e-6*a.Len()*b.Len() { // more than rounding
			sin, cos := math.Sincos(math.Atan(2*a.Dot(b)/(a.Dot(a)-b.Dot(b))) / 2)
			axes[p], axes[q] = a.Mul(cos).Add(b.Mul(sin)), b.Mul(cos).Sub(a.Mul(sin))
			v[p], v[q] = v[p].Mul(cos).Add(v[q].Mul(sin)), v[q].Mul(cos).Sub(v[p].Mul(sin))
		}
	}
	for k, axis := range axes {
		if axes[k] = (mgl64.Vec3{}); axis.Len() > tiny {
			scale[k], axes[k] = float32(axis.Len()), axis.Normalize()
		}
	}
	for k := range axes { // a flattened axis may point any way that is square to the others
		if scale[k] != 0 {
			continue
		}
		for _, try := range [...]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			for _, other := range [...]mgl64.Vec3{axes[(k+1)%3], axes[(k+2)%3]} {
				try = try.Sub(other.Mul(try.Dot(other)))
			}
			if try.Len() > 0.5 {
				axes[k] = try.Normalize()
			}
		}
	}
	if axes[0].Cross(axes[1]).Dot(axes[2]) < 0 {
		axes[0], scale[0] = axes[0].Mul(-1), -scale[0]
	}
	return quaternion(mgl64.Mat3FromCols(axes[0], axes[1], axes[2])), scale, quaternion(mgl64.Mat3FromRows(v[0], v[1], v[2]))
}

func quaternion(rotation mgl64.Mat3) mgl32.Vec4 {
	q := mgl64.Mat4ToQuat(rotation.Mat4()).Normalize()
	return mgl32.Vec4{float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W)}
}

func (e *writer) addInstances(n *scene.Node, out *node) error {
	if n.Mesh == nil || len(n.Mesh.Indices) == 0 {
		return nil
	}
	if len(n.Instances) > manyInstances {
		if done, err := e.addManyInstances(n, out); done || err != nil {
			return err
		}
	}
	for _, instance := range n.Placings() {
		i, err := e.addMesh(variant{n.Mesh, n.Material, instance.Tint(), instance.UV.OrIdentity()}, n.Name)
		if err != nil {
			return err
		}
		if n.Instances == nil {
			out.Mesh = &i
		} else if err := e.place(&out.Children, node{Mesh: &i}, instance.Matrix()); err != nil {
			return err
		}
	}
	return nil
}

// addManyInstances does nothing if the instances shear or differ in their UV transforms.
func (e *writer) addManyInstances(n *scene.Node, out *node) (done bool, err error) {
	var translations, rotations, scales, colours []float32
	for _, instance := range n.Instances {
		m := instance.Matrix()
		rotation, scale, first := decompose(m)
		if first != noRotation || instance.UV != n.Instances[0].UV {
			return false, nil
		}
		tint := instance.Tint()
		translations, rotations = append(translations, m[12:15]...), append(rotations, rotation[:]...)
		scales, colours = append(scales, scale[:]...), append(colours, tint[:]...)
	}
	if !slices.ContainsFunc(colours, func(x float32) bool { return x != 1 }) {
		colours = nil
	}
	i, err := e.addMesh(variant{n.Mesh, n.Material, white, n.Instances[0].UV.OrIdentity()}, n.Name)
	all, given := node{Mesh: &i}, attributes{}
	all.Extensions.Instancing.Attributes = given
	out.Children = append(out.Children, push(&e.Nodes, all))
	e.use("EXT_mesh_gpu_instancing")
	e.ExtensionsRequired = []string{"EXT_mesh_gpu_instancing"} // without it, one instance would show
	return true, cmp.Or(err,
		e.addFloats(given, "TRANSLATION", translations, 3, 0), e.addFloats(given, "ROTATION", rotations, 4, 0),
		e.addFloats(given, "SCALE", scales, 3, 0), e.addFloats(given, "_COLOR_0", colours, 4, 0))
}

// aimed returns a node at c's eye whose −Z is along c's view.
func aimed(c *scene.Camera) node {
	right, up, forward := c.Axes()
	rotation, _, _ := decompose(mgl32.Mat3FromCols(right, up, forward.Mul(-1)).Mat4())
	return node{Translation: c.Eye, Rotation: &rotation}
}

func (e *writer) addCamera(c *scene.Camera) whole {
	distance := c.Target.Sub(c.Eye).Len()
	out := camera{Type: "perspective", Perspective: &lens{
		YFOV: mgl32.DegToRad(c.FieldOfView()), ZNear: cmp.Or(c.Near, distance/1000), ZFar: c.Far,
	}}
	if c.Height > 0 {
		out = camera{Type: "orthographic", Orthographic: &lens{
			XMag: c.Height / 2, YMag: c.Height / 2, ZNear: max(0, c.Near), ZFar: cmp.Or(c.Far, 1000*max(distance, c.Near)),
		}}
	}
	n := aimed(c)
	n.Name, n.Camera = "camera", new(push(&e.Cameras, out))
	return push(&e.Nodes, n)
}

func (e *writer) addLight(l scene.Light) whole {
	brightest := max(1, largest(l.Colour))
	out := light{
		Type: "point", Colour: new(clampColour(l.Colour.Mul(1 / brightest).Vec4(1)).Vec3()),
		Intensity: new(max(0, l.Intensity*brightest)), Range: max(0, l.Range),
	}
	var n node
	if l.Kind != scene.Point {
		n = aimed(&scene.Camera{Target: cmp.Or(l.Direction, mgl32.Vec3{0, -1, 0})})
	}
	n.Name, n.Translation = "light", l.Position
	switch l.Kind {
	case scene.Directional:
		out.Type, out.Range = "directional", 0
	case scene.Spot:
		outer := mgl32.Clamp(mgl32.DegToRad(l.OuterCone), 1e-3, 1.570796)
		out.Type, out.Spot.Outer = "spot", &outer
		out.Spot.Inner = mgl32.Clamp(mgl32.DegToRad(l.InnerCone), 0, 0.9999*outer)
	}
	n.Extensions.Punctual.Light = new(push(&e.Extensions.Punctual.Lights, out))
	e.use("KHR_lights_punctual")
	return push(&e.Nodes, n)
}
