package weather

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
)

// strike shows a flash's bolt, behind a subject of some size.
func (k *sky) strike(a *air, f flash, size, brightness float64) {
	if k.bolt.Children == nil {
		k.bolt = scene.Node{Name: "lightning", Scenery: true, NoShadow: true}
		for range 3 { // a glow, the branches and the main channel
			k.bolt.Children = append(k.bolt.Children, &scene.Node{
				Scenery: true, NoShadow: true, Lines: &scene.Lines{},
				Material: &scene.Material{Name: "lightning", Kind: scene.Display, Alpha: scene.Blend},
			})
		}
	}
	glow, branches, channel := k.bolt.Children[0], k.bolt.Children[1], k.bolt.Children[2]
	if f != k.struck {
		k.struck = f
		b := bolt{air: a, draws: f.number << 12, channel: channel.Lines, branches: branches.Lines}
		channel.Lines.Ends, branches.Lines.Ends, branches.Lines.Colours = channel.Lines.Ends[:0], branches.Lines.Ends[:0], branches.Lines.Colours[:0]
		b.fork(mgl32.Vec3{0.15 * b.stray(), 1, 0}, 0, 1)
		glow.Lines.Ends = channel.Lines.Ends
	}
	far := float32(size * mix(22, 34, f.distance/furthestFlash))
	height := 0.3 * far
	k.bolt.Transform = mgl32.HomogRotate3DY(-float32(f.bearing)).Mul4(mgl32.Translate3D(0, 0, -far)).Mul4(mgl32.Scale3D(height, height, height))
	strength := float32(math.Sqrt(brightness))
	for _, part := range [...]struct {
		node             *scene.Node
		colour           mgl32.Vec3
		thickness, alpha float32
	}{{glow, mgl32.Vec3{0.6, 0.6, 1}, 0.03, 0.05}, {branches, mgl32.Vec3{0.8, 0.8, 1}, 0.0035, 1}, {channel, mgl32.Vec3{1, 1, 1}, 0.008, 1}} {
		part.node.Lines.Thickness, part.node.Material.Colour, part.node.Material.Transparency = part.thickness, part.colour, 1-part.alpha*strength
	}
}

// bolt grows a jagged channel from a height of 1 to the ground.
type bolt struct {
	air               *air
	draws             uint32
	channel, branches *scene.Lines
}

// stray returns a number from −1 to 1.
func (b *bolt) stray() float32 {
	b.draws++
	return float32(2*b.air.random(forBolts, b.draws) - 1)
}

// fork follows one channel. Only the first has full strength, and reaches the ground.
func (b *bolt) fork(at mgl32.Vec3, lean, strength float32) {
	main, bend := strength == 1, lean
	for at[1] > 0 && strength > 0.05 {
		bend = 0.75*bend + 0.25*lean + 0.5*b.stray()
		next := at.Add(mgl32.Vec3{bend + 0.6*b.stray(), -1 + 0.5*b.stray(), b.stray()}.Mul(0.014))
		if main {
			b.channel.Ends = append(b.channel.Ends, at, next)
		} else {
			b.branches.Ends, b.branches.Colours = append(b.branches.Ends, at, next), append(b.branches.Colours, mgl32.Vec4{1, 1, 1, strength})
			strength -= 0.025
		}
		if b.stray() > 1-0.22*strength {
			b.fork(next, 1.6*b.stray(), 0.7*strength)
		}
		at = next
	}
}
