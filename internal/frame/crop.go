package frame

import (
	"math"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/scene"
)

// crop narrows the casters' extent across a light to what the camera sees, so that shadows stay fine from close up.
// It moves in steps, so that a map lasts while the camera moves a little.
func (p *Plan) crop(light *shade.Camera, x, y interval) (interval, interval) {
	const slack = 1.3 // for the steps, and for soft edges
	whole, seenX, seenY := max(x.length(), y.length()), nothing, nothing
	needed := func() float32 { return slack * max(seenX.length(), seenY.length(), whole/1000) }
	add := func(at lane.Vec) {
		offset := at.Sub(light.Eye)
		seenX.add(lane.Clamp(offset.Dot(light.Right), x.low, x.high), 0)
		seenY.add(lane.Clamp(offset.Dot(light.Down), y.low, y.high), 0)
	}
	sides := sidesOf(&p.Lighting.Camera)
	for n := range p.Instances {
		in := &p.Instances[n]
		if d := &p.Draws[in.Draw]; in.Hand != 0 && (d.Material.Kind == scene.Lit || d.Material.Kind == scene.ShadowCatcher) {
			if sides.cornersOfSeen(&in.World, d.Centre, d.Half, add); needed() > whole/math.Sqrt2 {
				return x, y
			}
		}
	}
	if seenX.empty() {
		return x, y
	}
	size := whole
	for size/math.Sqrt2 >= needed() {
		size /= math.Sqrt2
	}
	narrowed := func(all, seen interval) interval {
		middle := all.low + float32(lane.Round((seen.middle()-all.low)*8/size))*size/8
		return interval{max(middle-size/2, all.low), min(middle+size/2, all.high)}
	}
	return narrowed(x, seenX), narrowed(y, seenY)
}

// sides are the four planes round what a camera sees. Inside, (p − eye)·normal + reach is 0 or more.
type sides struct {
	eye     lane.Vec
	normals [4]lane.Vec
	reaches [4]float32
}

func sidesOf(c *shade.Camera) sides {
	s := sides{eye: c.Eye}
	for i, inwards := range [...]lane.Vec{c.Right, c.Down, c.Right.Scale(-1), c.Down.Scale(-1)} {
		half := [...]float32{c.CentreX, c.CentreY}[i&1]
		s.normals[i], s.reaches[i] = inwards.Along(c.Forward, half*c.Spread), half*c.Pixel
	}
	return s
}

// cornersOfSeen calls add with the corners of the part of a box that lies between the sides.
func (s *sides) cornersOfSeen(world *Affine, centre, half lane.Vec, add func(lane.Vec)) {
	crossesAll := true
	for i, normal := range s.normals {
		row := world.Along(normal, s.eye)
		middle, reach := row.Apply(centre)+s.reaches[i], row.Axis.Abs().Dot(half)
		if !(middle+reach >= 0) {
			return
		}
		crossesAll = crossesAll && middle-reach <= 0
	}
	if crossesAll { // it may hold the eye
		inverse := world.Inverse()
		if off := inverse.Point(s.eye).Sub(centre).Abs().Sub(half); max(off.X, off.Y, off.Z) <= 0 {
			add(s.eye)
		}
	}
	for _, face := range [...][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
		var room [2][16]lane.Vec
		corners := room[0][:0]
		for _, k := range face {
			sign := lane.Vec{X: float32(k&1*2 - 1), Y: float32(k&2 - 1), Z: float32(k&4/2 - 1)}
			corners = append(corners, world.Point(centre.Add(half.Mul(sign))))
		}
		for i := range s.normals {
			corners = s.clip(room[1-i&1][:0], corners, i)
		}
		for _, corner := range corners {
			add(corner)
		}
	}
}

// clip appends the part of a polygon that is inside a side.
func (s *sides) clip(kept, corners []lane.Vec, side int) []lane.Vec {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		ha, hb := a.Sub(s.eye).Dot(s.normals[side])+s.reaches[side], b.Sub(s.eye).Dot(s.normals[side])+s.reaches[side]
		if ha >= 0 {
			kept = append(kept, a)
		}
		if ha >= 0 != (hb >= 0) {
			kept = append(kept, a.Mix(b, ha/(ha-hb)))
		}
	}
	return kept
}
