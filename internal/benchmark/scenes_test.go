package benchmark

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

type vec = mgl32.Vec3

// A load is a scene with n of something.
type load struct {
	name  string
	n     int
	build func(r *rand.Rand, n int) *scene.Scene
}

var loads = []load{
	{"triangles", 500_000, scan},
	{"instances", 2_000, crowd},
	{"materials", 2_000, manyMaterials},
	{"thin", 2_000, thinTriangles},
	{"inside", 200, inside},
	{"overdraw", 50, overdraw(scene.Opaque)},
	{"blended", 3, overdraw(scene.Blend)},
	{"cutouts", 2_000, foliage},
	{"spheres", 100_000, spheres},
	{"sprites", 100_000, sprites},
	{"lines", 2_000, lines},
}

func (l load) scene(times int) *scene.Scene { return l.build(rand.New(rand.NewPCG(1, 2)), l.n*times) }

// staged shows nodes that fill the cube from −1 to 1, on a textured floor.
func staged(nodes ...*scene.Node) *scene.Scene {
	floor := &scene.Node{Mesh: new(mesh.Mesh), Material: textured(scene.Opaque)}
	floor.Material.ColourMap.Transform = scene.UVTransform{8, 0, 0, 0, 8, 0}
	addQuad(floor.Mesh, vec{0, -1, 0}, vec{4, 0, 0}, vec{0, 0, -4})
	return &scene.Scene{
		Nodes: append(nodes, floor), Camera: &scene.Camera{Eye: vec{1, 1.6, 3}, FOV: 40},
		Lights:      []scene.Light{{Colour: vec{1, 1, 1}, Intensity: 2, Direction: vec{1, -2, -1}, Softness: 5}},
		Environment: scene.Environment{Kind: scene.Studio},
	}
}

func plain(r *rand.Rand) *scene.Material {
	return &scene.Material{Colour: vec{r.Float32(), r.Float32(), r.Float32()}, Roughness: 0.1 + 0.9*r.Float32()}
}

// textured has rings of colour, and of alpha unless it is opaque.
func textured(alpha scene.AlphaMode) *scene.Material {
	const side = 512
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		ring := uint8(127 + 127*math.Cos(math.Hypot(float64(x-side/2), float64(y-side/2))/20))
		img.SetNRGBA(x, y, color.NRGBA{uint8(x / 2), 200, uint8(y / 2), ring})
	}
	return &scene.Material{
		Colour: vec{1, 1, 1}, Roughness: 0.6, ColourMap: scene.Map{Texture: &scene.Texture{Image: img}},
		Alpha: alpha, Cutoff: 0.5, DoubleSided: alpha != scene.Opaque,
	}
}

func within(r *rand.Rand) vec { return vec{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1} }

// scattered places one of n things, which are the smaller the more there are.
func scattered(r *rand.Rand, n int) mgl32.Mat4 {
	size := 0.5 / float32(math.Cbrt(float64(n)))
	return mgl32.Translate3D(within(r).Elem()).Mul4(mgl32.Scale3D(size, size, size))
}

func addQuad(m *mesh.Mesh, centre, u, v vec) {
	first, normal := uint32(len(m.Positions)), u.Cross(v).Normalize()
	for _, uv := range [...]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		m.Positions = append(m.Positions, centre.Add(u.Mul(2*uv[0]-1)).Add(v.Mul(2*uv[1]-1)))
		m.Normals, m.UVs = append(m.Normals, normal), append(m.UVs, uv)
	}
	m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
}

func ball(triangles int) *mesh.Mesh {
	m, err := shape.Sphere{Radius: 1, Frequency: int(math.Round(math.Sqrt(float64(triangles) / 20)))}.Mesh()
	if err != nil {
		panic(err)
	}
	return m
}

func scan(r *rand.Rand, n int) *scene.Scene {
	m := ball(n)
	for i, p := range m.Positions {
		m.Positions[i] = p.Mul(0.95 + 0.05*float32(math.Sin(9*float64(p[0]))*math.Sin(11*float64(p[1]+p[2]))))
	}
	return staged(&scene.Node{Mesh: m, Material: plain(r)})
}

func crowd(r *rand.Rand, n int) *scene.Scene {
	node := &scene.Node{Mesh: ball(500), Material: plain(r)}
	for range n {
		node.Instances = append(node.Instances, scene.Instance{Transform: scattered(r, n)})
	}
	return staged(node)
}

func manyMaterials(r *rand.Rand, n int) *scene.Scene {
	m, nodes := ball(500), make([]*scene.Node, n)
	for i := range nodes {
		nodes[i] = &scene.Node{Mesh: m, Material: plain(r), Transform: scattered(r, n)}
	}
	return staged(nodes...)
}

// thinTriangles are about a pixel wide, and cross the picture.
func thinTriangles(r *rand.Rand, n int) *scene.Scene {
	node := &scene.Node{Mesh: new(mesh.Mesh), Material: plain(r)}
	node.Material.DoubleSided = true
	for range n / 2 {
		along := within(r).Normalize()
		addQuad(node.Mesh, within(r).Mul(0.7), along, along.Cross(within(r)).Normalize().Mul(0.001))
	}
	return staged(node)
}

// inside stands among boxes of all sizes, many of which pass the eye.
func inside(r *rand.Rand, n int) *scene.Scene {
	node := &scene.Node{Mesh: new(mesh.Mesh), Material: textured(scene.Opaque)}
	for range n {
		centre, half := within(r).Mul(3), within(r)
		if centre[0]*centre[0] < 0.3 { // an aisle
			centre[0] *= 0.6 / mgl32.Abs(centre[0])
		}
		sides := [...]vec{{0.05 + 0.2*mgl32.Abs(half[0]), 0, 0}, {0, 0.1 + 0.3*mgl32.Abs(half[1]), 0}, {0, 0, 0.1 + mgl32.Abs(half[2])}}
		for axis, out := range sides {
			u, v := sides[(axis+1)%3], sides[(axis+2)%3]
			addQuad(node.Mesh, centre.Add(out), u, v)
			addQuad(node.Mesh, centre.Sub(out), v, u)
		}
	}
	s := staged(node)
	s.Camera = &scene.Camera{Eye: vec{0, 0, 1}, Target: vec{0.1, -0.1, -3}, FOV: 70}
	return s
}

// overdraw lists walls that each fill the picture, from far to near.
func overdraw(alpha scene.AlphaMode) func(*rand.Rand, int) *scene.Scene {
	return func(_ *rand.Rand, n int) *scene.Scene {
		node := &scene.Node{Mesh: new(mesh.Mesh), Material: textured(alpha)}
		for i := range n {
			addQuad(node.Mesh, vec{0, 0, 2*float32(i)/float32(n) - 1}, vec{5, 0, 0}, vec{0, 3, 0})
		}
		return staged(node)
	}
}

func foliage(r *rand.Rand, n int) *scene.Scene {
	node := &scene.Node{Mesh: new(mesh.Mesh), Material: textured(scene.Mask)}
	for range n {
		u := within(r).Normalize().Mul(0.08)
		addQuad(node.Mesh, within(r), u, u.Cross(within(r).Normalize()))
	}
	return staged(node)
}

func spheres(r *rand.Rand, n int) *scene.Scene {
	s := &scene.Spheres{Radii: []float32{scattered(r, n)[0]}}
	for range n {
		s.Centres = append(s.Centres, within(r))
	}
	return staged(&scene.Node{Spheres: s, Material: plain(r)})
}

func sprites(r *rand.Rand, n int) *scene.Scene {
	s := new(scene.Sprites)
	for range n {
		p := within(r)
		s.X, s.Y, s.Z, s.Size = append(s.X, 2*p[0]), append(s.Y, p[1]), append(s.Z, p[2]), append(s.Size, 0.01)
	}
	return staged(&scene.Node{Sprites: s, Material: textured(scene.Blend)})
}

// lines cross the picture.
func lines(r *rand.Rand, n int) *scene.Scene {
	l := &scene.Lines{Width: 1.5}
	for range 2 * n {
		l.Ends = append(l.Ends, within(r))
	}
	return staged(&scene.Node{Lines: l, Material: plain(r)})
}
