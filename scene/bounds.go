package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
)

// WalkSubject visits the nodes that are not Scenery, with their transforms to world space.
func (s *Scene) WalkSubject(visit func(n *Node, world mgl32.Mat4)) {
	s.Walk(func(n *Node, world mgl32.Mat4) bool {
		if !n.Scenery {
			visit(n, world)
		}
		return !n.Scenery
	})
}

// Bounds returns the tightest box in world space round the subject: the vertices that faces use,
// spheres with their radii, and points without. A billboard counts as the ball that its picture
// stands for. Scenery and sprites are left out, and so are lines unless there is nothing else.
func (s *Scene) Bounds() mesh.Box {
	box, lines := mesh.EmptyBox(), mesh.EmptyBox()
	outlines := map[*mesh.Mesh]*outline{}
	s.WalkSubject(func(n *Node, world mgl32.Mat4) {
		if n.Mesh != nil && n.Mesh.Triangles() > 0 {
			if outlines[n.Mesh] == nil {
				outlines[n.Mesh] = &outline{mesh: n.Mesh, box: n.Mesh.Bounds()}
			}
			outlines[n.Mesh].addInstances(&box, n, world)
		}
		if n.Spheres != nil {
			scale := uniformScale(&world)
			for i, centre := range n.Spheres.Centres {
				addBall(&box, transformPoint(&world, &centre), n.Spheres.radius(i)*scale)
			}
		}
		if n.Points != nil {
			addPoints(&box, &world, n.Points.Centres)
		}
		if n.Lines != nil {
			addPoints(&lines, &world, n.Lines.Ends)
		}
	})
	if box.Empty() {
		return lines
	}
	return box
}

// outline is what is known of a mesh's extent.
type outline struct {
	mesh *mesh.Mesh
	box  mesh.Box
	used []mgl32.Vec3 // found when first needed
}

func (o *outline) addInstances(box *mesh.Box, n *Node, world mgl32.Mat4) {
	instances := n.Placings()
	// One vertex of each instance nearly fills the box, and then few instances can reach outside it.
	for i := range instances {
		own := instances[i].Matrix()
		if p := transformPoint(&own, &o.mesh.Positions[o.mesh.Indices[0]]); len(instances) > 1 && !n.Billboard {
			box.Add(transformPoint(&world, &p))
		}
	}
	for i := range instances {
		m := world.Mul4(instances[i].Matrix())
		switch {
		case n.Billboard:
			var reach float32
			for k := range 3 {
				reach = max(reach, max(-o.box.Min[k], o.box.Max[k])*m.Col(k).Len())
			}
			addBall(box, m.Col(3).Vec3(), reach)
		case keepsAxes(&m):
			box.Add(transformPoint(&m, &o.box.Min))
			box.Add(transformPoint(&m, &o.box.Max))
		case box.Union(o.box.Transform(m)) != *box:
			addPoints(box, &m, o.usedPositions())
		}
	}
}

func (o *outline) usedPositions() []mgl32.Vec3 {
	if o.used != nil {
		return o.used
	}
	used, count := make([]bool, len(o.mesh.Positions)), 0
	for _, v := range o.mesh.Indices {
		if !used[v] {
			used[v] = true
			count++
		}
	}
	if o.used = o.mesh.Positions; count < len(used) {
		o.used = make([]mgl32.Vec3, 0, count)
		for v, p := range o.mesh.Positions {
			if used[v] {
				o.used = append(o.used, p)
			}
		}
	}
	return o.used
}

// keepsAxes reports whether m takes a box to a box.
func keepsAxes(m *mgl32.Mat4) bool {
	for row := range 3 {
		if x, y, z := m[row] != 0, m[row+4] != 0, m[row+8] != 0; x && y || y && z || z && x {
			return false
		}
	}
	return true
}

func addPoints(box *mesh.Box, m *mgl32.Mat4, points []mgl32.Vec3) {
	matrix := *m
	for _, part := range spread.Blocks(len(points), 1<<16, func(from, to int) mesh.Box {
		part := mesh.EmptyBox()
		for i := from; i < to; i++ {
			part.Add(transformPoint(&matrix, &points[i]))
		}
		return part
	}) {
		*box = box.Union(part)
	}
}

func addBall(box *mesh.Box, centre mgl32.Vec3, radius float32) {
	reach := mgl32.Vec3{radius, radius, radius}
	box.Add(centre.Sub(reach))
	box.Add(centre.Add(reach))
}

func transformPoint(m *mgl32.Mat4, p *mgl32.Vec3) mgl32.Vec3 {
	x, y, z := p[0], p[1], p[2]
	return mgl32.Vec3{m[0]*x + m[4]*y + m[8]*z + m[12], m[1]*x + m[5]*y + m[9]*z + m[13], m[2]*x + m[6]*y + m[10]*z + m[14]}
}

func uniformScale(m *mgl32.Mat4) float32 { return m.Col(0).Len() }

func (s *Spheres) radius(i int) float32 {
	if len(s.Radii) == 0 {
		return 0
	}
	return s.Radii[min(i, len(s.Radii)-1)]
}
