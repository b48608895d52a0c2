package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
)

// attributeReader reads attributes of one length, with morph targets added. It keeps the first error.
type attributeReader struct {
	*reader
	given   attributes
	count   int
	targets []attributes
	weights []float32
	err     error
}

// read returns nil if the attribute is absent, or after an error.
func (a *attributeReader) read(name string, types ...string) []float32 {
	values := a.from(a.given, name, types...)
	shared := true
	for k, weight := range a.weights[:min(len(a.weights), len(a.targets))] {
		if weight == 0 || values == nil {
			continue
		}
		deltas := a.from(a.targets[k], name, append(slices.Clip(types), "VEC3")...) // a tangent's has no w
		if deltas == nil {
			continue
		}
		if a.err = a.spend(4 * int64(len(values))); a.err != nil {
			return nil
		}
		if shared {
			values, shared = slices.Clone(values), false
		}
		width, deltaWidth := len(values)/a.count, len(deltas)/a.count
		for i := range a.count {
			for c := range min(width, deltaWidth) {
				values[i*width+c] += weight * deltas[i*deltaWidth+c]
			}
		}
	}
	if !shared && firstNonFinite(values) >= 0 {
		a.err = fmt.Errorf("%s is not finite once it is morphed", name)
	}
	if a.err != nil {
		return nil
	}
	return values
}

func (a *attributeReader) from(given attributes, name string, types ...string) []float32 {
	i, ok := given[name]
	if !ok || a.err != nil || a.count == 0 {
		return nil
	}
	var values []float32
	found, err := a.accessor(i, types...)
	if err == nil && found.Count != whole(a.count) {
		err = fmt.Errorf("accessor %d has %d elements where %d are needed", i, found.Count, a.count)
	}
	if err == nil {
		values, err = a.floats(i, types...)
	}
	if err != nil {
		a.err = fmt.Errorf("%s: %w", name, err)
	}
	return values
}

func (a *attributeReader) colours(name string) []mgl32.Vec4 {
	values := a.read(name, "VEC4", "VEC3")
	if len(values) == 4*a.count || values == nil {
		return recast[mgl32.Vec4](values)
	}
	// The widened copy is shared too, under a negative index, unless it may be morphed.
	key := -1 - a.given[name]
	if known := a.floatsOf[key]; known != nil && len(a.targets) == 0 {
		return recast[mgl32.Vec4](known)
	}
	if a.err = a.spend(16 * int64(a.count)); a.err != nil {
		return nil
	}
	colours := make([]mgl32.Vec4, a.count)
	for i, c := range recast[mgl32.Vec3](values) {
		colours[i] = c.Vec4(1)
	}
	if len(a.targets) == 0 {
		a.floatsOf[key] = recast[float32](colours)
	}
	return colours
}

// vertices returns a mesh with no indices yet, morphed and then skinned.
func (d *reader) vertices(p *primitive, l *look, weights []float32, joints []mgl32.Mat4) (*mesh.Mesh, error) {
	positions, err := d.accessor(p.Attributes["POSITION"], "VEC3")
	if err != nil {
		return nil, fmt.Errorf("POSITION: %w", err)
	}
	if limits := d.options.Limits; positions.Count/3 > whole(max(limits.Triangles, limits.Particles)) {
		return nil, fmt.Errorf("%d vertices are too many for the limit of %d triangles", positions.Count, limits.Triangles)
	}
	a := attributeReader{reader: d, given: p.Attributes, count: int(positions.Count), targets: p.Targets, weights: weights}
	m := &mesh.Mesh{
		Positions: recast[mgl32.Vec3](a.read("POSITION", "VEC3")),
		Normals:   recast[mgl32.Vec3](a.read("NORMAL", "VEC3")),
		UVs:       recast[mgl32.Vec2](a.read("TEXCOORD_0", "VEC2")),
		UVs2:      recast[mgl32.Vec2](a.read(fmt.Sprint("TEXCOORD_", max(1, l.secondSet)), "VEC2")),
		Colours:   a.colours("COLOR_0"),
	}
	if m.UVs2 == nil && l.secondSet > 0 {
		m.UVs2 = m.UVs
	}
	if m.Normals != nil && l.material != nil && l.material.NormalMap.Texture != nil {
		m.Tangents = recast[mgl32.Vec4](a.read("TANGENT", "VEC4"))
	}
	if a.err == nil && joints != nil {
		return m, a.skin(m, joints)
	}
	return m, a.err
}

// joints returns each joint's matrix from the mesh's space to the world's.
func (d *reader) joints(i whole) ([]mgl32.Mat4, error) {
	s, err := item(d.Skins, i, "skin")
	if err != nil {
		return nil, err
	}
	var inverseBinds []mgl32.Mat4
	if s.InverseBindMatrices != nil {
		values, err := d.floats(*s.InverseBindMatrices, "MAT4")
		if err != nil {
			return nil, fmt.Errorf("skin %d: %w", i, err)
		}
		if inverseBinds = recast[mgl32.Mat4](values); len(inverseBinds) < len(s.Joints) {
			return nil, fmt.Errorf("skin %d has %d joints but %d inverse bind matrices", i, len(s.Joints), len(inverseBinds))
		}
	}
	if err := d.spend(64 * int64(len(s.Joints))); err != nil {
		return nil, err
	}
	joints := make([]mgl32.Mat4, len(s.Joints))
	for k, joint := range s.Joints {
		if _, err := item(d.Nodes, joint, "node"); err != nil {
			return nil, fmt.Errorf("skin %d: %w", i, err)
		}
		joints[k] = d.world(joint).Mul4(element(inverseBinds, k, mgl32.Ident4()))
	}
	return joints, nil
}

func (d *reader) world(i whole) mgl32.Mat4 {
	b := &d.tree[i]
	if b.world == nil {
		b.world = new(d.Nodes[i].matrix())
		if b.parent != nil {
			*b.world = d.world(*b.parent).Mul4(*b.world)
		}
	}
	return *b.world
}

// influence is one set of four joints and weights for each vertex.
type influence struct {
	joints  []uint32
	weights []float32
}

func (a *attributeReader) influences(joints int) ([]influence, error) {
	var sets []influence
	for {
		name := fmt.Sprint("JOINTS_", len(sets))
		i, ok := a.given[name]
		if !ok {
			return sets, nil
		}
		weights := a.read(fmt.Sprint("WEIGHTS_", len(sets)), "VEC4")
		list, err := a.integers(i, "VEC4")
		if err := cmp.Or(a.err, err); err != nil {
			return nil, err
		}
		if len(list) != len(weights) {
			return nil, fmt.Errorf("%s has %d joints but %d weights", name, len(list), len(weights))
		}
		for k, joint := range list {
			if weights[k] != 0 && int64(joint) >= int64(joints) {
				return nil, fmt.Errorf("%s: joint %d is out of range for a skin of %d", name, joint, joints)
			}
		}
		sets = append(sets, influence{list, weights})
		if len(list) != 4*a.count {
			return nil, fmt.Errorf("%s has %d elements where %d are needed", name, len(list)/4, a.count)
		}
	}
}

// skin moves copies of m's vertices by the weighted mean of their joints.
func (a *attributeReader) skin(m *mesh.Mesh, joints []mgl32.Mat4) error {
	sets, err := a.influences(len(joints))
	if err := cmp.Or(err, a.spend(40*int64(a.count))); err != nil {
		return err
	}
	m.Positions, m.Normals, m.Tangents = slices.Clone(m.Positions), slices.Clone(m.Normals), slices.Clone(m.Tangents)
	for i := range m.Positions {
		var blend mgl32.Mat4
		var total float32
		for _, set := range sets {
			for k := 4 * i; k < 4*i+4; k++ {
				if weight := set.weights[k]; weight != 0 {
					for c, x := range &joints[set.joints[k]] {
						blend[c] += weight * x
					}
					total += weight
				}
			}
		}
		if total == 0 {
			continue
		}
		blend = blend.Mul(1 / total)
		m.Positions[i] = blend.Mul4x1(m.Positions[i].Vec4(1)).Vec3()
		linear := blend.Mat3()
		if m.Normals != nil { // by the cofactors, which need no inverse
			x, y, z := linear.Cols()
			m.Normals[i], _ = mesh.Unit(mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul3x1(m.Normals[i]).Mul(sign(linear.Det())))
		}
		if m.Tangents != nil {
			along, _ := mesh.Unit(linear.Mul3x1(m.Tangents[i].Vec3()))
			m.Tangents[i] = along.Vec4(m.Tangents[i][3])
		}
	}
	if firstNonFinite(recast[float32](m.Positions)) >= 0 {
		return errors.New("POSITION is not finite once it is skinned")
	}
	return nil
}
