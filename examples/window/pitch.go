package main

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/weather"
)

// pitch is how the game looks.
type pitch struct {
	world  *weather.World
	ball   scene.Node
	camera scene.Camera
	shown  scene.Scene
}

func newPitch(ctx context.Context) (*pitch, error) {
	pentagons, hexagons, err := shape.Football{Radius: radius, Inflate: 1, Level: 3, Seam: 0.002}.Meshes()
	if err != nil {
		return nil, err
	}
	p := &pitch{ball: scene.Node{Children: []*scene.Node{
		{Mesh: pentagons, Material: &scene.Material{Colour: mgl32.Vec3{0.015, 0.015, 0.02}, Roughness: 0.35}},
		{Mesh: hexagons, Material: &scene.Material{Colour: mgl32.Vec3{0.9, 0.28, 0.02}, Roughness: 0.35}}, // orange, for snow
	}}}
	fixtures, err := rails()
	if err != nil {
		return nil, err
	}
	snowfall := weather.Conditions{Snow: 1.5, Temperature: -4, Wind: 2, From: 270, Gusts: 0.4, Cloud: 0.6}
	p.world, err = weather.New(ctx, fixtures, weather.Steady(snowfall, 3, head+240), weather.Options{Cells: 200})
	return p, err
}

// head is the seconds for which it has snowed before the game starts.
const head = 120

// rails returns the rail round the pitch, and the goal.
func rails() (*scene.Scene, error) {
	const w, l, m, low, deep = halfWidth, halfLength, halfMouth, 0.16, halfLength + 0.55
	wood := &scene.Material{Colour: mgl32.Vec3{0.22, 0.1, 0.04}, Roughness: 0.7}
	paint := &scene.Material{Colour: mgl32.Vec3{0.65, 0.03, 0.02}, Roughness: 0.3}
	pole, err := shape.Lathe{Profile: shape.Polyline(30, []mgl64.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}...), Segments: 16}.Mesh()
	if err != nil {
		return nil, err
	}
	s := new(scene.Scene)
	add := func(material *scene.Material, thickness float32, corners ...mgl32.Vec3) {
		node := &scene.Node{Mesh: pole, Material: material}
		for i, from := range corners[:len(corners)-1] {
			along := corners[i+1].Sub(from)
			turn := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, along).Mat4()
			start := from.Sub(along.Normalize().Mul(thickness))
			size := mgl32.Scale3D(thickness, along.Len()+2*thickness, thickness)
			node.Instances = append(node.Instances, scene.Instance{Transform: mgl32.Translate3D(start.Elem()).Mul4(turn).Mul4(size)})
		}
		s.Nodes = append(s.Nodes, node)
	}
	fence := []mgl32.Vec3{{m, low, -l}, {w, low, -l}, {w, low, 0}, {w, low, l}, {0, low, l}, {-w, low, l}, {-w, low, 0}, {-w, low, -l}, {-m, low, -l}}
	add(wood, 0.03, fence...)
	for _, post := range fence[1 : len(fence)-1] {
		add(wood, 0.045, mgl32.Vec3{post[0], 0, post[2]}, post.Add(mgl32.Vec3{0, 0.05, 0}))
	}
	for _, x := range []float32{-m, m} {
		add(paint, 0.03, mgl32.Vec3{x, 0, -l}, mgl32.Vec3{x, barHeight, -l}, mgl32.Vec3{0, barHeight, -l})
		add(paint, 0.015, mgl32.Vec3{x, barHeight, -l}, mgl32.Vec3{x, 0, -deep})
	}
	return s, nil
}

// scene returns the game in its weather, at a time in seconds.
func (p *pitch) scene(ctx context.Context, g *game, now float64) (*scene.Scene, error) {
	weather, err := p.world.Scene(ctx, head+now)
	if err != nil {
		return nil, err
	}
	lying, err := p.world.Depth(ctx, head+now, mgl32.Vec3{0, 0.01, 0})
	if err != nil {
		return nil, err
	}
	rest := mgl32.Vec3{0, radius + 0.6*float32(lying), 0} // the ball sinks in a little
	p.ball.Transform = mgl32.Translate3D(g.place.Add(rest).Elem()).Mul4(g.spin.Mat4())
	target := g.focus.Add(mgl32.Vec3{0, 0.3, 0})
	p.camera = scene.Camera{Eye: target.Add(g.offset()), Target: target, FOV: 45}

	nodes := append(append(p.shown.Nodes[:0], weather.Nodes...), &p.ball)
	p.shown = *weather
	p.shown.Nodes, p.shown.Camera = nodes, &p.camera
	return &p.shown, nil
}
