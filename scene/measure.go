package scene

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
)

// Measure returns the measures of the subject in world space, over all instances, as a
// [mesh.Assembly] takes them. An exact sphere is a closed ball with no triangles.
// Scenery, points, sprites and lines add nothing.
func (s *Scene) Measure() mesh.Measures {
	var assembly mesh.Assembly
	var balls int
	var squares, cubes float64
	s.WalkSubject(func(n *Node, world mgl32.Mat4) {
		if n.Mesh != nil {
			for _, instance := range n.Placings() {
				assembly.Add(n.Mesh, world.Mul4(instance.Matrix()))
			}
		}
		if n.Spheres != nil {
			balls += len(n.Spheres.Centres)
			scale := float64(uniformScale(&world))
			for i := range n.Spheres.Centres {
				r := float64(n.Spheres.radius(i)) * scale
				squares, cubes = squares+r*r, cubes+r*r*r
			}
		}
	})
	m := assembly.Measure()
	m.Area += 4 * math.Pi * squares
	m.Volume += 4 * math.Pi / 3 * cubes
	m.Euler += 2 * balls
	m.Closed = m.Closed || m.Triangles == 0 && balls > 0
	return m
}

// Counts are the sizes that Limits bound.
type Counts struct {
	Triangles int64 // counting each instance
	Particles int64 // spheres, points, sprites and lines
	Nodes     int64
}

// Count returns the size of the whole scene, with its Scenery.
func (s *Scene) Count() (c Counts) {
	s.Walk(func(n *Node, _ mgl32.Mat4) bool {
		c.add(n)
		return true
	})
	return c
}

func (c *Counts) add(n *Node) {
	c.Nodes++
	if n.Mesh != nil {
		c.Triangles += int64(n.Mesh.Triangles()) * int64(len(n.Placings()))
	}
	if n.Spheres != nil {
		c.Particles += int64(len(n.Spheres.Centres))
	}
	if n.Points != nil {
		c.Particles += int64(len(n.Points.Centres))
	}
	if n.Sprites != nil {
		c.Particles += int64(len(n.Sprites.X))
	}
	if n.Lines != nil {
		c.Particles += int64(len(n.Lines.Ends) / 2)
	}
}

// Check returns an error that names the first limit that c passes. Call it before taking the memory.
func (c Counts) Check(limits Limits) error {
	limits = limits.OrDefaults()
	switch {
	case c.Triangles > int64(limits.Triangles):
		return fmt.Errorf("%d triangles are more than the limit of %d", c.Triangles, limits.Triangles)
	case c.Particles > int64(limits.Particles):
		return fmt.Errorf("%d points or particles are more than the limit of %d", c.Particles, limits.Particles)
	case c.Nodes > int64(limits.Nodes):
		return fmt.Errorf("%d nodes are more than the limit of %d", c.Nodes, limits.Nodes)
	}
	return nil
}

// CheckLimits is Count and Check, but stops counting at the first limit passed.
func (s *Scene) CheckLimits(limits Limits) (err error) {
	var c Counts
	s.Walk(func(n *Node, _ mgl32.Mat4) bool {
		if err == nil {
			c.add(n)
			err = c.Check(limits)
		}
		return err == nil
	})
	return err
}
