package cpu_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// shattered splits a mesh's triangles at random points inside them, which makes all sizes and slivers.
func shattered(m *mesh.Mesh, r *rand.Rand, splits int) *mesh.Mesh {
	m = &mesh.Mesh{Positions: slices.Clone(m.Positions), Indices: slices.Clone(m.Indices)}
	for range splits {
		t, n := r.IntN(m.Triangles()), uint32(len(m.Positions))
		a, b, c := m.Corners(t)
		if area := b.Sub(a).Cross(c.Sub(a)).Len(); area < 0.002*(b.Sub(a).Len()+c.Sub(a).Len()) {
			continue // thinner than this, snapping could turn one over
		}
		u, v := 0.25+0.2*r.Float32(), 0.25+0.2*r.Float32()
		m.Positions = append(m.Positions, a.Mul(1-u-v).Add(b.Mul(u)).Add(c.Mul(v)))
		m.Indices = append(m.Indices, m.Indices[3*t+1], m.Indices[3*t+2], n, m.Indices[3*t+2], m.Indices[3*t], n)
		m.Indices[3*t+2] = n
	}
	return m
}

// From inside a closed sheer shell, a crack is darker than the rest, and a sample that is drawn twice is lighter.
func TestSharedEdgesLeaveNoCrackAndDrawNothingTwice(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		for seed := range uint64(9) {
			r := rand.New(rand.NewPCG(seed, 0))
			shell := shattered(ball(t, []int{1, 3, 40}[seed/3]), r, int(seed%3)*1500)
			eye := within(r, 0.3)
			s := &scene.Scene{Background: onBlack, Camera: &scene.Camera{Eye: eye, Target: eye.Add(within(r, 1)), FOV: 20 + 100*r.Float32(), Near: 0.02}}
			width, height, o := 257+r.IntN(9), 130+r.IntN(9), render.Options{Samples: []int{1, 4, 16}[(seed+seed/3)%3]}
			opaque := flat(vec{0.5, 0.5, 0.5})
			opaque.DoubleSided = true
			for _, material := range []*scene.Material{sheer(white, 0.5), opaque} {
				s.Nodes = []*scene.Node{{Mesh: shell, Material: material}}
				img := draw(t, s, width, height, o)
				for i := range width * height {
					expect(t, img, i%width, i/width, 0.5, 0.5, 0.5)
				}
			}
		}
	})
}

func TestAFloorThroughTheNearPlaneIsWhole(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		for seed := range uint64(6) {
			r := rand.New(rand.NewPCG(seed, 1))
			s := &scene.Scene{
				Nodes:      []*scene.Node{{Mesh: shattered(floor(3), r, int(seed*seed)*20), Material: sheer(white, 0.5)}},
				Camera:     &scene.Camera{Eye: vec{0, 1, 0}, Target: vec{r.Float32() - 0.5, 0, -0.7}, FOV: 30, Near: 1.2},
				Background: onBlack,
			}
			img, counts := draw(t, s, 260, 140, render.Options{Samples: 1}), [2]int{}
			_, _, forward := s.Camera.Axes()
			for i := range 260 * 140 {
				ray := s.Camera.Ray(float32(i%260)+0.5, float32(i/260)+0.5, 260, 140)
				beyond := ray.At(-ray.Origin[1]/ray.Direction[1]).Sub(s.Camera.Eye).Dot(forward) - s.Camera.Near
				if beyond > 1e-3 {
					expect(t, img, i%260, i/260, 0.5, 0.5, 0.5)
					counts[0]++
				} else if beyond < -1e-3 {
					expect(t, img, i%260, i/260, 0, 0, 0)
					counts[1]++
				}
			}
			if min(counts[0], counts[1]) < 1000 {
				t.Fatalf("the near plane does not cut the picture: %v", counts)
			}
		}
	})
}

// Picking follows rays, and knows nothing of clusters, culling or tiles.
func TestEachPixelShowsWhatItsRayMeets(t *testing.T) {
	const width, height = 260, 132
	r := rand.New(rand.NewPCG(3, 4))
	crowd, balls := &scene.Node{Mesh: ball(t, 5), Material: flat(white)}, &scene.Spheres{}
	number := func(i int) rgba { return rgba{float32(linear(uint8(10 + 2*i))), 1, 1, 1} }
	for i := range 60 {
		size := within(r, 1.2) // some are mirrored, and some nearly flat
		turn := mgl32.HomogRotate3D(6*r.Float32(), within(r, 1).Normalize())
		crowd.Instances = append(crowd.Instances, scene.Instance{Transform: placed(within(r, 3), 1).Mul4(turn).Mul4(mgl32.Scale3D(size.Elem())), Colour: number(i)})
		balls.Centres, balls.Radii, balls.Colours = append(balls.Centres, within(r, 3)), append(balls.Radii, 0.6*r.Float32()), append(balls.Colours, number(60+i))
	}
	s := &scene.Scene{Nodes: []*scene.Node{crowd, {Spheres: balls, Material: flat(white)}}, Background: onBlack}
	for _, camera := range []scene.Camera{{Eye: vec{2, 3, 9}}, {Eye: vec{0, 4.5, 0.5}, FOV: 100}, {Eye: vec{-9, 2, 3}, Height: 6}} {
		s.Camera = &camera
		want := map[int]int{}
		for i := 0; i < width*height; i += 7 {
			want[i] = 0
			if hit, ok := s.Pick(camera.Ray(float32(i%width)+0.5, float32(i/width)+0.5, width, height)); ok {
				want[i] = 10 + 2*max(hit.Instance, 60*min(hit.Sphere+1, 1)+hit.Sphere)
			}
		}
		onEveryPath(t, func(t *testing.T) {
			img, wrong := draw(t, s, width, height, render.Options{Samples: 1}), 0
			for i, red := range want {
				if int(img.Pix[4*i]) != red {
					wrong++
				}
			}
			if wrong > 3 { // a sample can lie within a snapping step of an edge
				t.Errorf("%+v: %d of %d pixels show something else", camera, wrong, len(want))
			}
		})
	}
}

func TestSamplesCoverTheAreaOfAShape(t *testing.T) {
	triangle := &mesh.Mesh{Positions: []vec{{-0.9, -0.7, 0}, {0.8, -0.4, 0}, {0.1, 0.9, 0}}, Indices: []uint32{0, 1, 2}}
	sprite := &scene.Sprites{X: []float32{0.1}, Y: []float32{0.2}, Z: []float32{0}, Size: []float32{0.7}}
	speck := &scene.Sprites{X: []float32{0.103}, Y: []float32{0.207}, Z: []float32{0}, Size: []float32{0.01}}
	onEveryPath(t, func(t *testing.T) {
		for name, c := range map[string]struct {
			node            scene.Node
			area, tolerance float64 // m², and a share of that
		}{
			"triangle":  {scene.Node{Mesh: triangle}, (1.7*1.6 - 0.3*1.0) / 2, 0.002},
			"sphere":    {scene.Node{Spheres: &scene.Spheres{Centres: []vec{{0.1, 0, 0}}, Radii: []float32{0.8}}}, math.Pi * 0.64, 0.002},
			"sprite":    {scene.Node{Sprites: sprite}, 0.49, 0.002},
			"speck":     {scene.Node{Sprites: speck}, 0.0001, 0.03},
			"line":      {scene.Node{Lines: &scene.Lines{Ends: []vec{{-0.6, -0.4, 0}, {0.6, 0.5, 0}}, Thickness: 0.2}}, 1.5*0.2 + math.Pi*0.01, 0.005},
			"thin line": {scene.Node{Lines: &scene.Lines{Ends: []vec{{-0.6, -0.4, 0}, {0.6, 0.5, 0}}, Thickness: 0.004}}, 1.5 * 0.004, 0.02},
		} {
			for _, samples := range []int{1, 4, 16} {
				c.node.Material = flat(white)
				got := light(draw(t, facing(&c.node), 140, 140, render.Options{Samples: samples})) * 4 / (140 * 140)
				if math.Abs(got/c.area-1) > c.tolerance {
					t.Errorf("%s with %d samples covers %.5f m², want %.5f", name, samples, got, c.area)
				}
			}
		}
	})
}

func TestMarksFadeBeforeTheyReachTheEye(t *testing.T) {
	for _, c := range []struct {
		aside, distance, near float32
		want                  float64
	}{{0, 1, 0, 1}, {0, 3, 4, 0.5}, {0, 2, 4, 0}, {0.3, 0.02, 0, 0}} {
		sprite := &scene.Sprites{
			X: []float32{c.aside}, Y: []float32{0}, Z: []float32{5 - c.distance}, Size: []float32{0.5}, Near: c.near,
			QX: []float32{0}, QY: []float32{0.6}, QZ: []float32{0}, QW: []float32{0.8},
		}
		s := facing(&scene.Node{Sprites: sprite, Material: flat(white)})
		s.Camera.Height = 0
		expect(t, draw(t, s, 99, 99, render.Options{}), 49, 49, c.want, c.want, c.want)
	}
}

func TestBlendingFollowsDistanceAndNotTheFile(t *testing.T) {
	behind := []float32{-0.5}
	nodes := []*scene.Node{
		{Mesh: wall(1), Material: sheer(vec{1, 0, 0}, 0.5)},
		{Mesh: wall(0), Material: sheer(vec{0, 1, 0}, 0.5)},
		{Sprites: &scene.Sprites{X: []float32{0}, Y: []float32{0}, Z: behind, Size: []float32{1}}, Material: sheer(vec{0, 0, 1}, 0.5)},
		{Mesh: wall(-1), Material: flat(vec{0.8, 0.8, 0.8})},
		{Mesh: wall(-2), Material: sheer(white, 0.9)},
	}
	onEveryPath(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(5, 6))
		for range 8 {
			r.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
			expect(t, draw(t, facing(nodes...), 40, 40, render.Options{}), 17, 22, 0.5+0.1, 0.25+0.1, 0.125+0.1)
		}
	})
}

func TestATransparentBackgroundIsPremultiplied(t *testing.T) {
	s := facing(&scene.Node{Mesh: quad(vec{}, vec{0.45, 0, 0}, vec{0, 0.45, 0}), Material: flat(vec{1, 0.2158605, 0})})
	s.Background = scene.Background{}
	onEveryPath(t, func(t *testing.T) {
		img := draw(t, s, 20, 20, render.Options{})
		for x, want := range map[int]color.RGBA{2: {}, 5: {128, 64, 0, 128}, 10: {255, 128, 0, 255}} {
			if got := img.RGBAAt(x, 10); max(got.R-want.R+1, got.G-want.G+1, got.B-want.B+1) > 2 || got.A != want.A || got.R > got.A {
				t.Errorf("pixel %d is %v, want %v", x, got, want)
			}
		}
	})
}

// One tile takes more clusters than there are numbers for visits.
func TestAHostOfInstancesInOneTile(t *testing.T) {
	if testing.Short() {
		t.Skip("300,000 instances")
	}
	const n = 300_000
	node := &scene.Node{Mesh: wall(0), Material: flat(white), Instances: make([]scene.Instance, n)}
	for i := range node.Instances {
		// Each lies behind the one before and leans, so that none can be culled. Only the first 64 show, one in each column.
		node.Instances[i] = scene.Instance{Colour: rgba{float32(linear(uint8(i % 256))), 1, 1, 1}, Transform: mgl32.Mat4{
			1.0 / 64, 0, 0, 0, 0, 1.0 / 16, 1, 0, 0, 0, 1, 0, (float32(i%64)+0.5)/32 - 1, 0, -float32(i/64) / 8000, 1,
		}}
	}
	img := draw(t, facing(node), 64, 64, render.Options{Samples: 1})
	for x := range 64 {
		expect(t, img, x, 32, linear(uint8(x)), 1, 1)
	}
}

func TestALongLineHasItsAreaAtEverySlope(t *testing.T) {
	const side, length = 300, 270
	onEveryPath(t, func(t *testing.T) {
		for degrees := 0.0; degrees < 180; degrees += 7.3 {
			for _, width := range []float64{2, 9} {
				sin, cos := math.Sincos(degrees * math.Pi / 180)
				end := vec{float32(cos), float32(sin), 0}.Mul(1.0 * length / side)
				s := facing(&scene.Node{Lines: &scene.Lines{Ends: []vec{end, end.Mul(-1)}, Width: float32(width)}, Material: flat(white)})
				got, want := light(draw(t, s, side, side, render.Options{Samples: 1})), length*width+math.Pi*width*width/4
				if math.Abs(got/want-1) > 0.01 {
					t.Fatalf("a line %v wide at %.1f° covers %.1f pixels, want %.1f", width, degrees, got, want)
				}
			}
		}
	})
}

// With large triangles, what is known to be hidden is skipped. Each alone shows where it is nearest.
func TestLargeTrianglesHideOnlyWhatIsBehindThem(t *testing.T) {
	const side, n = 200, 24
	onEveryPath(t, func(t *testing.T) {
		r, all := rand.New(rand.NewPCG(5, 6)), new(mesh.Mesh)
		for i := range uint32(3 * n) {
			grey := float32(i/3+1) / n
			all.Positions, all.Indices = append(all.Positions, within(r, 1.5)), append(all.Indices, i)
			all.Colours = append(all.Colours, rgba{grey, grey, grey, 1})
		}
		material := flat(white)
		material.DoubleSided = true
		img, wrong := draw(t, facing(&scene.Node{Mesh: all, Material: material}), side, side, render.Options{Samples: 1}), 0
		for i := range side * side {
			p, nearest, want := vec{(float32(i%side)+0.5)*2/side - 1, 1 - (float32(i/side)+0.5)*2/side, 0}, float32(-9), 0.0
			for k := range n {
				a, b, c := all.Corners(k)
				wa, wb, wc := b.Sub(p).Cross(c.Sub(p))[2], c.Sub(p).Cross(a.Sub(p))[2], a.Sub(p).Cross(b.Sub(p))[2]
				if z := (wa*a[2] + wb*b[2] + wc*c[2]) / (wa + wb + wc); wa*wb > 0 && wa*wc > 0 && z > nearest {
					nearest, want = z, float64(k+1)/n
				}
			}
			if math.Abs(float64(img.Pix[4*i])-encoded(want)) > 1 {
				wrong++
			}
		}
		if wrong > 10 { // snapping moves an edge by a 512th of a pixel
			t.Errorf("%d pixels show another triangle than the nearest", wrong)
		}
	})
}
