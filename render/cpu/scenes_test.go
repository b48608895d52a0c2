package cpu_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

type (
	vec  = mgl32.Vec3
	rgba = mgl32.Vec4
)

var (
	white   = vec{1, 1, 1}
	onBlack = scene.Background{Colour: color.NRGBA{A: 255}}
)

// onEveryPath runs a test on each instruction set that the machine has. A short run takes only the fastest.
func onEveryPath(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	paths := lane.Paths()
	if testing.Short() {
		paths = paths[len(paths)-1:]
	}
	for _, path := range paths {
		t.Run(path.String(), func(t *testing.T) {
			defer lane.Use(lane.Use(path))
			test(t)
		})
	}
}

func draw(t testing.TB, s *scene.Scene, width, height int, o render.Options) *image.RGBA {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	if err := cpu.New().Render(t.Context(), img, s, o); err != nil {
		t.Fatal(err)
	}
	return img
}

// encoded is the sRGB value of linear light, from 0 to 255.
func encoded(x float64) float64 {
	if x <= 0.0031308 {
		return 255 * 12.92 * x
	}
	return 255 * (1.055*math.Pow(x, 1/2.4) - 0.055)
}

func linear(value uint8) float64 {
	x := float64(value) / 255
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

// expect checks a pixel against linear light, to one step.
func expect(t *testing.T, img *image.RGBA, x, y int, r, g, b float64) {
	t.Helper()
	got := img.RGBAAt(x, y)
	if max(math.Abs(float64(got.R)-encoded(r)), math.Abs(float64(got.G)-encoded(g)), math.Abs(float64(got.B)-encoded(b))) > 1 {
		t.Fatalf("pixel (%d, %d) is %v, want %.1f, %.1f, %.1f", x, y, got, encoded(r), encoded(g), encoded(b))
	}
}

// light sums the linear red of a picture.
func light(img *image.RGBA) (sum float64) {
	for i := 0; i < len(img.Pix); i += 4 {
		sum += linear(img.Pix[i])
	}
	return sum
}

func likeness(a, b *image.RGBA) (decibels float64) {
	sum := 0.0
	for i := range a.Pix {
		sum += math.Pow(float64(a.Pix[i])-float64(b.Pix[i]), 2)
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix))/sum)
}

// quad returns the rectangle with the half sides u and v, which faces along u × v.
func quad(centre, u, v vec) *mesh.Mesh {
	n := u.Normalize().Cross(v.Normalize())
	return &mesh.Mesh{
		Positions: []vec{centre.Sub(u).Sub(v), centre.Add(u).Sub(v), centre.Add(u).Add(v), centre.Sub(u).Add(v)},
		Normals:   []vec{n, n, n, n},
		UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

func wall(z float32) *mesh.Mesh       { return quad(vec{0, 0, z}, vec{1, 0, 0}, vec{0, 1, 0}) }
func floor(half float32) *mesh.Mesh   { return quad(vec{}, vec{half, 0, 0}, vec{0, 0, -half}) }
func flat(colour vec) *scene.Material { return &scene.Material{Kind: scene.Display, Colour: colour} }

func sheer(colour vec, alpha float32) *scene.Material {
	return &scene.Material{Kind: scene.Display, Colour: colour, Alpha: scene.Blend, Transparency: 1 - alpha, DoubleSided: true}
}

// facing shows nodes from +Z with no perspective, so that a wall fills a square picture.
func facing(nodes ...*scene.Node) *scene.Scene {
	return &scene.Scene{Nodes: nodes, Camera: &scene.Camera{Eye: vec{0, 0, 5}, Height: 2}, Background: onBlack}
}

func ball(t testing.TB, frequency int) *mesh.Mesh {
	t.Helper()
	m, err := shape.Sphere{Frequency: frequency}.Mesh()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func paint(width, height int, at func(x, y int) color.NRGBA) *scene.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, at(x, y))
		}
	}
	return &scene.Texture{Image: img}
}

func within(r *rand.Rand, half float32) vec {
	return vec{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}.Mul(half)
}

func placed(at vec, size float32) mgl32.Mat4 {
	return mgl32.Translate3D(at.Elem()).Mul4(mgl32.Scale3D(size, size, size))
}

// everything is a scene that takes every stage of the renderer.
func everything(t testing.TB) *scene.Scene {
	r, sphere := rand.New(rand.NewPCG(1, 2)), ball(t, 8)
	waves := paint(37, 24, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(100 + 2*x), uint8(128 + 60*math.Sin(float64(y))), 230, uint8(128 + 127*math.Sin(float64(x)/2))}
	})
	tinted := sphere.Clone()
	tinted.UVs2 = tinted.UVs
	for _, n := range tinted.Normals {
		tinted.Colours = append(tinted.Colours, n.Mul(0.4).Add(vec{0.5, 0.5, 0.5}).Vec4(1))
		tinted.Tangents = append(tinted.Tangents, vec{0.1, 1, 0}.Cross(n).Normalize().Vec4(1))
	}
	all, tiled := scene.Map{Texture: waves}, scene.Map{Texture: waves, Transform: scene.UVTransform{9, 1, 0, -1, 9, 0}}
	s := &scene.Scene{
		Camera: &scene.Camera{Eye: vec{0.5, 3, 8}, Target: vec{0, 0.7, 0}},
		Lights: []scene.Light{
			{Colour: white, Intensity: 1.5, Direction: vec{1, -2, -1}, Softness: 6},
			{Kind: scene.Point, Colour: vec{1, 0.5, 0.2}, Intensity: 6, Position: vec{0, 2.5, 1}, Range: 20},
			{Kind: scene.Spot, Colour: vec{0.2, 0.4, 1}, Intensity: 30, Position: vec{4, 4, 0}, Direction: vec{-1, -1, 0}, InnerCone: 15, OuterCone: 30},
		},
		Environment: scene.Environment{Kind: scene.Sky, Yaw: 20}, Ambient: 0.05,
		Fog: scene.Fog{Colour: vec{0.5, 0.5, 0.6}, Density: 0.02}, Background: scene.Background{Picture: waves.Image},
	}
	for i, m := range []scene.Material{
		{Colour: vec{0.9, 0.6, 0.2}, Metallic: 1, Roughness: 0.3},
		{Colour: white, Roughness: 1, Metallic: 1, ColourMap: all, MetallicRoughnessMap: all, NormalMap: all, NormalScale: 1},
		{Colour: white, Roughness: 0.4, Emissive: vec{0.2, 0, 0}, EmissiveMap: all, OcclusionMap: scene.Map{Texture: waves, SecondUVs: true}, OcclusionStrength: 1, NormalMap: all, NormalScale: 0.5},
		{Colour: white, Roughness: 0.6, ColourMap: all, Alpha: scene.Mask, Cutoff: 0.5, DoubleSided: true},
		{Colour: vec{0.3, 0.8, 1}, Roughness: 0.2, Alpha: scene.Blend, Transparency: 0.4, ColourMap: all, DoubleSided: true},
		{Colour: vec{0.05, 0.05, 0.05}, Roughness: 0.3, Translucency: 1, Absorption: vec{3, 0.6, 2}},
		{Kind: scene.Unlit, Colour: vec{1, 0.9, 0.1}},
	} {
		n := &scene.Node{Mesh: sphere, Material: &m, Transform: placed(vec{1.2 * float32(i-3), 0.6, float32(i % 2)}, 0.6)}
		if i == 2 {
			n.Mesh = tinted
		}
		s.Nodes = append(s.Nodes, n)
	}
	crowd := &scene.Node{Mesh: sphere, Material: &scene.Material{Colour: white, Roughness: 0.5, ColourMap: all}}
	balls, lines, sprites := &scene.Spheres{Radii: []float32{0.15}}, &scene.Lines{Width: 1.5}, &scene.Sprites{Cells: 2}
	for i := range 60 {
		crowd.Instances = append(crowd.Instances, scene.Instance{
			Transform: placed(within(r, 1).Add(vec{-2, 1.5, -2}), 0.3*(2*r.Float32()-1)), Colour: rgba{r.Float32(), 1, 1, 1}, UV: scene.UVTransform{1, 0, r.Float32(), 0, 1, 0},
		})
		balls.Centres, balls.Colours = append(balls.Centres, within(r, 1).Add(vec{2, 1.5, -2})), append(balls.Colours, rgba{1, r.Float32(), 0.3, 1})
		lines.Ends = append(lines.Ends, within(r, 0.7).Add(vec{0, 2.2, 0}))
		p, q := within(r, 3), mgl32.QuatRotate(6*r.Float32(), within(r, 1).Normalize())
		sprites.X, sprites.Y, sprites.Z, sprites.Size = append(sprites.X, p[0]), append(sprites.Y, p[1]), append(sprites.Z, p[2]), append(sprites.Size, 0.3*r.Float32())
		sprites.QX, sprites.QY, sprites.QZ, sprites.QW = append(sprites.QX, q.V[0]), append(sprites.QY, q.V[1]), append(sprites.QZ, q.V[2]), append(sprites.QW, q.W)
		sprites.Cell = append(sprites.Cell, int32(i%4))
	}
	s.Nodes = append(s.Nodes, crowd,
		&scene.Node{Spheres: balls}, &scene.Node{Lines: lines, Material: flat(vec{0.8, 0, 0.5})},
		&scene.Node{Sprites: sprites, Material: &scene.Material{Colour: white, ColourMap: all}},
		&scene.Node{Mesh: floor(3), Material: &scene.Material{Colour: white, Roughness: 0.7, ColourMap: tiled}},
		&scene.Node{Mesh: floor(40), Material: &scene.Material{Kind: scene.ShadowCatcher}, Transform: placed(vec{0, -0.1, 0}, 1)},
	)
	return s
}
