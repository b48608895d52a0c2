package yunzi

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

// meshSpheres returns the scene's nodes with exact spheres turned into instances of one mesh,
// which files can hold. The more spheres there are, the coarser it is.
func meshSpheres(s *scene.Scene, limits scene.Limits) ([]*scene.Node, error) {
	const budget = 4_000_000 // triangles, past which the mesh is an icosahedron
	count := 0
	s.WalkSubject(func(n *scene.Node, _ mgl32.Mat4) {
		if n.Spheres != nil {
			count += len(n.Spheres.Centres)
		}
	})
	if count == 0 {
		return s.Nodes, nil
	}
	frequency := 8
	for frequency > 1 && 20*frequency*frequency*count > budget {
		frequency--
	}
	ball, err := shape.Sphere{Radius: 1, Frequency: frequency}.Mesh()
	if err != nil {
		return nil, err
	}
	if err := (scene.Counts{Triangles: s.Count().Triangles + int64(count)*int64(ball.Triangles())}).Check(limits); err != nil {
		return nil, err
	}
	return withBalls(s.Nodes, ball), nil
}

func withBalls(nodes []*scene.Node, ball *mesh.Mesh) []*scene.Node {
	copies := make([]*scene.Node, len(nodes))
	for i, n := range nodes {
		c := *n
		c.Spheres, c.Children = nil, withBalls(n.Children, ball)
		if n.Spheres != nil && !n.Scenery {
			c.Children = append(c.Children, &scene.Node{Name: n.Name, Material: n.Material, Mesh: ball, Instances: instancesOf(n.Spheres)})
		}
		copies[i] = &c
	}
	return copies
}

func instancesOf(s *scene.Spheres) []scene.Instance {
	instances := make([]scene.Instance, len(s.Centres))
	for i, centre := range s.Centres {
		r := s.Radii[min(i, len(s.Radii)-1)]
		instances[i].Transform = mgl32.Translate3D(centre.Elem()).Mul4(mgl32.Scale3D(r, r, r))
		if len(s.Colours) > 0 {
			instances[i].Colour = s.Colours[i]
		}
	}
	return instances
}
