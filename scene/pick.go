package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
)

// Ray returns the ray through the point (x, y) of a picture of that many pixels, counted from its
// top left corner, so that the first pixel's centre is (0.5, 0.5). Its direction has length 1.
func (c *Camera) Ray(x, y float32, width, height int) mesh.Ray {
	right, up, forward := c.Axes()
	offset := right.Mul((x - float32(width)/2) / float32(height)).Add(up.Mul(0.5 - y/float32(height)))
	if c.Height > 0 {
		return mesh.Ray{Origin: c.Eye.Add(offset.Mul(c.Height)), Direction: forward}
	}
	span := 2 * float32(math.Tan(float64(mgl32.DegToRad(c.FieldOfView()))/2))
	return mesh.Ray{Origin: c.Eye, Direction: forward.Add(offset.Mul(span)).Normalize()}
}

// Hit is where a ray meets the subject.
type Hit struct {
	Node     *Node
	Instance int // in Node.Placings, or -1 for a sphere or point
	Triangle int // in Node.Mesh, or -1
	Sphere   int // in Node.Spheres or Node.Points, or -1

	Distance float32    // in lengths of the ray's direction
	Position mgl32.Vec3 // in world space
	Normal   mgl32.Vec3 // in world space, on the side that the ray came from
	UV       mgl32.Vec2 // the mesh's, after the instance's transform
}

// Pick returns the nearest surface along a ray. As in a picture, the ray passes through the holes
// of cut-out materials and the backs of one-sided ones. It ignores Scenery, sprites and lines.
func (s *Scene) Pick(ray mesh.Ray) (Hit, bool) {
	p := picker{ray: ray, camera: s.Camera, hit: Hit{Distance: math.MaxFloat32}}
	if p.camera == nil {
		p.camera = &Camera{Target: ray.Direction}
	}
	boxes := map[*mesh.Mesh]mesh.Box{}
	s.WalkSubject(func(n *Node, world mgl32.Mat4) {
		if n.Mesh != nil {
			if _, known := boxes[n.Mesh]; !known {
				boxes[n.Mesh] = n.Mesh.Bounds()
			}
			box := boxes[n.Mesh]
			for i := range n.Placings() {
				p.tryInstance(n, i, world, box)
			}
		}
		if n.Spheres != nil {
			p.trySpheres(n, n.Spheres, &world)
		}
		if n.Points != nil {
			p.trySpheres(n, &n.Points.Spheres, &world)
		}
	})
	if p.hit.Node == nil {
		return Hit{}, false
	}
	p.hit.Position = ray.At(p.hit.Distance)
	return p.hit, true
}

type picker struct {
	ray    mesh.Ray
	camera *Camera
	hit    Hit
}

func (p *picker) tryInstance(n *Node, i int, world mgl32.Mat4, box mesh.Box) {
	instance := &n.Placings()[i]
	m := world.Mul4(instance.Matrix())
	if n.Billboard {
		right, up, forward := p.camera.Axes()
		m = mgl32.Mat4FromCols(right.Mul(m.Col(0).Len()).Vec4(0), up.Mul(m.Col(1).Len()).Vec4(0), forward.Mul(-m.Col(2).Len()).Vec4(0), m.Col(3))
	}
	if !p.ray.Meets(box.Transform(m), p.hit.Distance) {
		return
	}
	// mathgl calls a matrix singular by its determinant's size, so invert one of unit scale.
	scale := max(m.Col(0).Len(), m.Col(1).Len(), m.Col(2).Len())
	inverse := m.Mat3().Mul(1 / scale).Inv().Mul(1 / scale)
	local := mesh.Ray{Origin: inverse.Mul3x1(p.ray.Origin.Sub(m.Col(3).Vec3())), Direction: inverse.Mul3x1(p.ray.Direction)}
	c, ok := n.Mesh.Intersect(local, func(c mesh.Crossing) bool { return visible(n, instance, c) })
	if !ok || c.T >= p.hit.Distance {
		return
	}
	normal := n.Mesh.FaceNormal(c.Triangle)
	if len(n.Mesh.Normals) > 0 {
		normal = interpolate(n.Mesh, n.Mesh.Normals, c)
	}
	if c.Back {
		normal = normal.Mul(-1)
	}
	normal, _ = mesh.Unit(inverse.Transpose().Mul3x1(normal))
	uv := instance.UV.Apply(interpolate(n.Mesh, n.Mesh.UVs, c))
	p.hit = Hit{Node: n, Instance: i, Triangle: c.Triangle, Sphere: -1, Distance: c.T, Normal: normal, UV: uv}
}

func visible(n *Node, instance *Instance, c mesh.Crossing) bool {
	material := n.Material
	if material == nil {
		return !c.Back
	}
	if c.Back && !material.DoubleSided {
		return false
	}
	if material.Alpha != Mask {
		return true
	}
	alpha := (1 - material.Transparency) * instance.Tint()[3]
	if len(n.Mesh.Colours) > 0 {
		alpha *= interpolate(n.Mesh, n.Mesh.Colours, c)[3]
	}
	if colours := material.ColourMap; colours.Texture != nil && colours.Texture.Image != nil {
		uv := instance.UV.Apply(interpolate(n.Mesh, n.Mesh.UVs, c))
		if colours.SecondUVs {
			uv = interpolate(n.Mesh, n.Mesh.UVs2, c)
		}
		_, _, _, a := colours.Texel(uv).RGBA()
		alpha *= float32(a) / 0xffff
	}
	return alpha >= material.Cutoff
}

func interpolate[V interface {
	Add(V) V
	Mul(float32) V
}](m *mesh.Mesh, values []V, c mesh.Crossing) (sum V) {
	if len(values) > 0 {
		for k, weight := range c.Weights {
			sum = sum.Add(values[m.Indices[3*c.Triangle+k]].Mul(weight))
		}
	}
	return sum
}

func (p *picker) trySpheres(n *Node, spheres *Spheres, world *mgl32.Mat4) {
	scale, speed := uniformScale(world), p.ray.Direction.LenSqr()
	for i := range spheres.Centres {
		centre, r := transformPoint(world, &spheres.Centres[i]), spheres.radius(i)*scale
		closest := centre.Sub(p.ray.Origin).Dot(p.ray.Direction) / speed
		inside := r*r - p.ray.At(closest).Sub(centre).LenSqr()
		if inside <= 0 {
			continue
		}
		if t := closest - float32(math.Sqrt(float64(inside/speed))); t >= 0 && t < p.hit.Distance {
			normal, _ := mesh.Unit(p.ray.At(t).Sub(centre))
			p.hit = Hit{Node: n, Instance: -1, Triangle: -1, Sphere: i, Distance: t, Normal: normal}
		}
	}
}
