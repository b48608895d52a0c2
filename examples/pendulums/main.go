// Pendulums makes a looping film of a pendulum wave, from a scene that is built by hand.
//
//	go run ./examples/pendulums pendulums.gif
//
// An animation is a subject whose scene depends on the time. Any moment can be drawn on its own.
package main

import (
	"context"
	"log"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/scene"
)

const (
	count   = 12
	loop    = 20.0 // seconds, in which the longest pendulum swings 14 times, the next 15, and so on
	slowest = 14
	gravity = 9.81
	spacing = 0.06 // metres
	reach   = 0.3  // radians
)

type wave struct {
	scene   scene.Scene
	bobs    scene.Spheres
	strings scene.Lines
}

func newWave() *wave {
	w := &wave{
		bobs:    scene.Spheres{Centres: make([]mgl32.Vec3, count), Radii: []float32{0.026}},
		strings: scene.Lines{Ends: make([]mgl32.Vec3, 2*count), Thickness: 0.0012},
	}
	for i := range count {
		r, g, b := colorful.Hsv(float64(i)*300/count, 0.75, 0.9).LinearRgb()
		w.bobs.Colours = append(w.bobs.Colours, mgl32.Vec4{float32(r), float32(g), float32(b), 1})
	}
	w.scene.Nodes = []*scene.Node{
		{Spheres: &w.bobs, Material: &scene.Material{Colour: mgl32.Vec3{1, 1, 1}, Roughness: 0.2}},
		{Lines: &w.strings, Material: &scene.Material{Colour: mgl32.Vec3{0.1, 0.1, 0.1}}},
	}
	return w
}

// Scene moves the bobs to where they are at t seconds. All hang at one height, from pivots that step down.
func (w *wave) Scene(_ context.Context, t float64) (*scene.Scene, error) {
	for i := range count {
		rate := 2 * math.Pi * float64(slowest+i) / loop
		length := gravity / (rate * rate)
		sin, cos := math.Sincos(reach * math.Cos(rate*t))
		pivot := mgl32.Vec3{0, float32(length), float32(i) * spacing}
		bob := pivot.Add(mgl32.Vec3{float32(length * sin), float32(-length * cos), 0})
		w.bobs.Centres[i], w.strings.Ends[2*i], w.strings.Ends[2*i+1] = bob, pivot, bob
	}
	w.bobs.Revision++
	return &w.scene, nil
}

func (*wave) Duration() float64 { return loop }
func (*wave) Moment() float64   { return loop / count }

func main() {
	output := "pendulums.gif"
	if len(os.Args) > 1 {
		output = os.Args[1]
	}
	if err := run(context.Background(), output, yunzi.Args{"size": "640x480", "yaw": "20", "pitch": "25"}); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, output string, view yunzi.Args) error {
	shot, err := yunzi.New(ctx, newWave(), yunzi.Options{View: view})
	if err != nil {
		return err
	}
	defer shot.Close()
	return shot.Save(ctx, output)
}
