package frame

import (
	"hash/maphash"
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/scene"
)

// Contact is the pass that finds the darkening where things touch, and the key light's soft shadow.
type Contact struct {
	Present bool
	View    View
	Scale   float32 // as in shade.Contact
	Taps    [len(shade.Contact{}.Taps)]shade.Look
	Reach   int // of the longest tap, in the view's pixels
	Ground  GroundPlan

	// Key is the light in Plan.Lights whose shadow is soft, or −1. It is directional, with one view.
	Key     int
	Tangent float32 // of its angular radius
}

// GroundPlan is the passes that a Ground is built from. They need drawing again when Stamp changes.
type GroundPlan struct {
	shade.Ground         // without Open
	Views        [2]View // of the casters, from the ground upwards and downwards
	Stamp        uint64
}

// contactSide is the pixels that the longer side of a large frame's contact picture has at least.
// Its effects are soft, and as fine against the subject in a larger frame as in one of twice this size.
const contactSide = 640

// planContact takes the casters' extent, and their stamp.
func (p *Plan) planContact(x, y, z interval, casters uint64) {
	c := &p.Contact
	step := 1
	if longer := max(p.Width, p.Height); p.Samples < 16 && longer >= 400 {
		step = min(max(longer/contactSide, 2), 4)
	}
	c.Present, c.View, c.Scale = true, p.View(), 1/float32(step)
	camera := &c.View.Camera
	camera.CentreX, camera.CentreY, camera.Spread, camera.Pixel = camera.CentreX*c.Scale, camera.CentreY*c.Scale, camera.Spread/c.Scale, camera.Pixel/c.Scale
	c.View.Width, c.View.Height = max(spread.Pieces(p.Width, step), 2), max(spread.Pieces(p.Height, step), 2)
	c.Reach = 4 + max(c.View.Width, c.View.Height)/28
	for i := range c.Taps {
		phase, direction, step := i/shade.OpenSteps/shade.OpenDirections, i/shade.OpenSteps%shade.OpenDirections, i%shade.OpenSteps
		turn := float64(direction) + (0.5+float64(phase&1*2+phase>>1))/shade.OpenPhases
		outwards := (float64(step) + (0.5+float64((phase+direction%3)%shade.OpenPhases))/shade.OpenPhases) / shade.OpenSteps
		sin, cos := math.Sincos(2 * math.Pi * turn / shade.OpenDirections)
		length := math.Pow(float64(c.Reach), outwards)
		dx, dy := math.Round(length*cos), math.Round(length*sin)
		c.Taps[i] = shade.Look{
			X: float32(dx), Y: float32(dy), Length2: float32(dx*dx + dy*dy),
			Fading: float32(1 / (3 + min(5*length, 1.5*float64(c.Reach)))), Weight: float32(1 - 0.6*outwards*outwards*outwards),
		}
	}

	catcher := p.span(lane.Vec{}, lane.Vec{Y: 1}, func(d *Draw, _ *Instance) bool { return d.Material.Kind == scene.ShadowCatcher })
	if width := max(x.length(), z.length()); !catcher.empty() && catcher.length() <= 1e-5*width && y.high > catcher.low {
		c.Ground.plan(lane.Vec{X: x.middle(), Y: catcher.low, Z: z.middle()}, width, y.high-catcher.low)
		// A room's own floor lies a hair above the catcher, and must not be taken for it.
		if c.Ground.Clearance = (y.low - catcher.high) / 2; c.Ground.Clearance < 1e-5*width {
			c.Ground.Clearance = 1e-4 * width
		}
		c.Ground.Stamp = casters + maphash.Comparable(seed, c.Ground.Views)
	}
}

func (g *GroundPlan) plan(middle lane.Vec, width, height float32) {
	const side = shade.GroundSide
	// Low things keep one grid as their parts rise and fall, so that a film's ground stays still.
	cell := max(1.15*width+2*min(max(height, 0.25*width), 0.6*width), 1e-3*height) / side
	g.Ground = shade.Ground{Present: true, Corner: middle.Along(lane.Vec{X: 1, Z: 1}, -cell*(side-1)/2), PerCell: 1 / cell}
	up := shade.Camera{
		Eye: middle, Right: lane.Vec{X: 1}, Down: lane.Vec{Z: 1}, Forward: lane.Vec{Y: 1},
		CentreX: side / 2, CentreY: side / 2, Pixel: cell, Near: -cell, Far: height + cell,
	}
	down := up
	down.Forward.Y, down.Near, down.Far = -1, -up.Far, -up.Near
	g.Views = [...]View{{up, side, side}, {down, side, side}}
}
