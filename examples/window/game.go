package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Lengths are metres. The goal is in the boards at the −Z end of the pitch.
const (
	radius                 = 0.11
	halfWidth, halfLength  = 1.5, 2
	halfMouth, barHeight   = 0.55, 0.7
	gravity, bounce, tick  = 9.81, 0.55, 1.0 / 240
	kickForwards, kickLift = 4.2, 2.4 // m/s
	snowDrag               = 1.3      // 1/s, while the ball rolls
)

// game is the rules and the physics. It knows nothing of drawing.
type game struct {
	place, velocity mgl32.Vec3 // of the ball; its height is above the snow
	spin            mgl32.Quat
	goals, kicks    int
	cheering        float32 // seconds until the ball comes back from the goal

	focus                mgl32.Vec3 // follows the ball
	yaw, pitch, distance float32    // of the camera, in radians and metres
	owed                 float32    // seconds that make less than a tick
}

// steering is −1, 0 or 1 for each pair of keys.
type steering struct{ round, up, closer float32 }

func newGame() *game {
	g := &game{spin: mgl32.QuatIdent(), pitch: 0.26, distance: 1.7}
	g.spot()
	g.focus = g.place
	return g
}

// spot puts the ball down, somewhere new after each goal.
func (g *game) spot() {
	sin, cos := sincos(2.4 * float32(g.goals))
	g.place, g.velocity = mgl32.Vec3{sin, 0, 0.6 - 0.6*cos}, mgl32.Vec3{}
}

func (g *game) kick() {
	if g.place[1] < radius && g.cheering <= 0 {
		sin, cos := sincos(g.yaw)
		g.velocity = mgl32.Vec3{-sin * kickForwards, kickLift, -cos * kickForwards}
		g.kicks++
	}
}

// advance moves in fixed ticks, so that the game is the same at any frame rate.
func (g *game) advance(seconds float32, s steering) {
	for g.owed += min(seconds, 0.5); g.owed >= tick; g.owed -= tick {
		g.yaw += 1.6 * tick * s.round
		g.pitch = mgl32.Clamp(g.pitch+0.8*tick*s.up, 0.12, 1.4)
		g.distance = mgl32.Clamp(g.distance*(1-tick*s.closer), 0.6, 6)
		g.focus = g.focus.Add(g.place.Sub(g.focus).Mul(2.5 * tick))
		g.move()
	}
}

func (g *game) move() {
	p, v := &g.place, &g.velocity
	v[1] -= gravity * tick
	*p = p.Add(v.Mul(tick))
	if p[1] < 0 {
		p[1], *v = 0, mgl32.Vec3{v[0] * (1 - snowDrag*tick), -v[1] * bounce, v[2] * (1 - snowDrag*tick)}
	}
	if axis := (mgl32.Vec3{v[2], 0, -v[0]}); axis.Len() > 1e-4 {
		g.spin = mgl32.QuatRotate(axis.Len()*tick/radius, axis.Normalize()).Mul(g.spin).Normalize()
	}

	inMouth := mgl32.Abs(p[0]) < halfMouth-radius && p[1] < barHeight-2*radius
	switch {
	case g.cheering > 0:
		v[0], v[2] = v[0]*(1-12*tick), v[2]*(1-12*tick)
		if g.cheering -= tick; g.cheering <= 0 {
			g.spot()
		}
	case inMouth && p[2] < radius-halfLength:
		if p[2] < -halfLength-radius { // the whole ball is over the line
			g.goals, g.cheering = g.goals+1, 1.5
		}
	default:
		g.rebound(0, halfWidth-radius)
		g.rebound(2, halfLength-radius)
	}
}

func (g *game) rebound(axis int, limit float32) {
	if p := &g.place[axis]; mgl32.Abs(*p) > limit {
		*p = mgl32.Clamp(*p, -limit, limit)
		g.velocity[axis] = -bounce * mgl32.Abs(g.velocity[axis]) * *p / limit
	}
}

// offset returns the camera's place from its focus.
func (g *game) offset() mgl32.Vec3 {
	sinYaw, cosYaw := sincos(g.yaw)
	sinPitch, cosPitch := sincos(g.pitch)
	return mgl32.Vec3{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch}.Mul(g.distance)
}

func sincos(radians float32) (sin, cos float32) {
	s, c := math.Sincos(float64(radians))
	return float32(s), float32(c)
}
