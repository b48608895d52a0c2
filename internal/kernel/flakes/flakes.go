// Package flakes places falling things. A place is a closed function of the seed, the thing's
// number, the time and the wind's integral, so no step depends on the one before.
package flakes

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

//go:generate go -C ../_generate run . ../flakes

// A fall from the cloud to the ground is Life long. The bits above it count the falls.
const (
	lifeBits = 24
	Life     = 1 << lifeBits
)

// SpeedUnits is the number of units in a speed of 1 m/s.
const SpeedUnits = 256

// TicksPerSecond is the rate of the clock for turning and fluttering.
const TicksPerSecond = 1 << 16

// Air is one moment of the weather. Its clocks are integers that wrap, so a late moment is as exact as an early one.
type Air struct {
	Seed    uint32
	Descent uint32 // how far a thing with a speed of one unit has fallen, as a share of Life
	Ticks   uint32

	// Things fill a box round the origin. Every second one has a box that is Wider times as wide.
	Width, Height  float32
	DriftX, DriftZ float32 // the wind's integral, in widths
	Flutter, Swirl float32 // how far each thing strays by itself, and with its neighbours
	SwirlX, SwirlZ float32 // phases, in turns

	Floor          float32 // the level of the open ground
	SlantX, SlantZ float32 // of paths, for each metre of fall

	// Shelter is a square of the ground, with the height at which a path to each texel ends.
	Shelter          []float32
	Side             int32
	CornerX, CornerZ float32
	ScaleX, ScaleZ   float32 // texels for each metre
	Top              float32 // no texel is higher

	Bounce float32 // the share of its speed with which a thing leaves what it hits
}

// Wider is the ratio of the outer box to the inner.
const Wider = 3

// Swarm is falling things, in flat arrays that are padded to whole vectors.
type Swarm struct {
	Speed    []int32
	Diameter []float32

	X, Y, Z, Size  []float32 // a size of 0 is hidden in the cloud
	QX, QY, QZ, QW []float32
}

// place is where a thing is in its fall.
type place struct {
	x, y, z float32
	fade    float32 // 0 at the sides and top of the box, so that nothing appears at once
	fall    uint32  // a hash of this fall
}

// locate returns the place of a thing, before it strays or hits anything.
func (a *Air) locate(i int32, own uint32, speed int32) place {
	phase := own + uint32(speed)*a.Descent
	fall := lane.Hash(own + phase>>lifeBits*0x9e3779b1)
	left := 1 - float32(int32(phase&(Life-1)))*(1.0/Life)
	width, per := a.Width, float32(1)
	if i&1 != 0 {
		width, per = Wider*a.Width, 1.0/Wider
	}
	u, v := float32(int32(fall&0xffff))*(1.0/0x10000)+a.DriftX*per, float32(int32(fall>>16))*(1.0/0x10000)+a.DriftZ*per
	u, v = u-lane.Floor(u)-0.5, v-lane.Floor(v)-0.5
	fade := lane.Min(lane.Min(8-16*lane.Max(lane.Abs(u), lane.Abs(v)), 12-12*left), 1)
	return place{x: u * width, y: left * a.Height, z: v * width, fade: fade, fall: fall}
}

// end returns the height at which the path through a point ends.
func (a *Air) end(x, y, z float32) float32 {
	u, v := (x+a.SlantX*y-a.CornerX)*a.ScaleX, (z+a.SlantZ*y-a.CornerZ)*a.ScaleZ
	end := a.Floor
	if lane.Min(u, v) >= 0 && lane.Max(u, v) < float32(a.Side) && y < a.Top {
		end = lane.Max(a.Shelter[int32(v)*a.Side+int32(u)], end)
	}
	return end
}

// turns returns the phase of something that goes round 1/65536 of rate times a second.
func (a *Air) turns(rate, start uint32) float32 {
	return float32(int32(rate*a.Ticks+start)) * (1.0 / (1 << 32))
}

// wave is within 6% of the sine of −½ to ½ a turn.
func wave(turns float32) float32 { return turns * (8 - 16*lane.Abs(turns)) }

// tumble places n flakes from first, which flutter and turn as they fall.
//
//kernel:vector
func tumble(s *Swarm, a *Air, first, n int32) {
	for k := range lane.Each(n) {
		i := first + k
		own := lane.Hash(uint32(i) + a.Seed)
		p := a.locate(i, own, s.Speed[i])

		const quarter = 1 << 30
		sway, spin := 30000+own&0xffff, 14000+own>>17
		swayX, swayZ := wave(a.turns(sway, p.fall)), wave(a.turns(sway, p.fall<<8+quarter))
		eddy := (p.y + 0.6*p.x - 0.4*p.z) * (1.3 / a.Height)
		eddyX, eddyZ := eddy+a.SwirlX, 1.4*eddy+a.SwirlZ
		x := p.x + a.Flutter*swayX + a.Swirl*wave(eddyX-lane.Floor(eddyX)-0.5)
		z := p.z + a.Flutter*swayZ + a.Swirl*wave(eddyZ-lane.Floor(eddyZ)-0.5)

		y, size := p.y, s.Diameter[i]*p.fade
		if y < a.end(x, y, z) {
			y, size = y+a.Height, 0
		}
		s.X[i], s.Y[i], s.Z[i], s.Size[i] = x, y, z, size

		// It spins about an axis of its own, and rocks as it sways.
		sin, cos := wave(a.turns(spin, own)), wave(a.turns(spin, own+quarter))
		qx, qy, qz := sin*float32(int32(own<<8))*(1.0/(1<<31))+0.3*swayX, sin*float32(int32(own<<16))*(1.0/(1<<31))+0.3*swayZ, 0.8*sin
		scale := lane.Rsqrt(qx*qx + qy*qy + qz*qz + cos*cos)
		s.QX[i], s.QY[i], s.QZ[i], s.QW[i] = qx*scale, qy*scale, qz*scale, cos*scale
	}
}

// drop places n heavy things from first, which fall straight and bounce twice.
// It leaves the quaternions alone, but for QW: that is 1 while a thing falls, and 0 once it has hit.
//
//kernel:vector
func drop(s *Swarm, a *Air, first, n int32) {
	const gravity = 9.81
	for k := range lane.Each(n) {
		i := first + k
		p := a.locate(i, lane.Hash(uint32(i)+a.Seed), s.Speed[i])
		speed := float32(s.Speed[i]) * (1.0 / SpeedUnits)

		// The lower part of a fall lies under the ground, and is the time for bouncing.
		x, y, z, size := p.x, p.y-a.Height*BounceShare, p.z, s.Diameter[i]*p.fade
		past := lane.Max(a.end(x, y, z)-y, 0)
		falling := float32(1)
		if past > 0 {
			since, time := past/speed, a.Height*BounceShare/speed
			up := lane.Min(a.Bounce*speed, gravity/3*time) * (0.5 + 0.5*lane.Unit(p.fall<<5))
			hop, t := 2*up/gravity, since
			if t > hop {
				t, up = t-hop, up/2
			}
			x += 0.4*a.Bounce*speed*since*float32(int32(p.fall<<11))*(1.0/(1<<31)) - a.SlantX*past
			z += 0.4*a.Bounce*speed*since*float32(int32(p.fall<<22))*(1.0/(1<<31)) - a.SlantZ*past
			y, falling = y+past+t*(up-gravity/2*t)+size/2, 0
			if since > 1.5*hop {
				y, size = p.y+a.Height, 0
			}
		}
		s.X[i], s.Y[i], s.Z[i], s.Size[i], s.QW[i] = x, y, z, size, falling
	}
}

// BounceShare is the share of a heavy thing's fall that is kept for its bounces.
const BounceShare = 0.5
