package impostors

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi/scene"
)

// The trefoil winds twice round a torus and three times through it. It is about a metre across.
const (
	ringRadius    = 0.3
	windingRadius = 0.135
	ropeRadius    = 0.068
	knotSteps     = 1024
)

// station is a place on the knot, two directions across it, and its colour.
type station struct {
	at, out, side mgl64.Vec3
	bend          mgl64.Vec2 // the curvature towards out and side, in 1/m
	distance      float64
	colour        mgl32.Vec4
}

func stations() []station {
	place := func(turn float64) mgl64.Vec3 {
		sin2, cos2 := math.Sincos(4 * math.Pi * turn)
		sin3, cos3 := math.Sincos(6 * math.Pi * turn)
		return mgl64.Vec3{sin2, cos2, 0}.Mul(ringRadius + windingRadius*cos3).Add(mgl64.Vec3{0, 0, windingRadius * sin3})
	}
	all, out := make([]station, knotSteps+1), mgl64.Vec3{0, 1, 0}
	for i := range all {
		s, turn := &all[i], float64(i)/knotSteps
		s.at = place(turn)
		behind, ahead := s.at.Sub(place(turn-1.0/knotSteps)), place(turn+1.0/knotSteps).Sub(s.at)
		// The directions are carried along without twisting, which would shear the beads into rows.
		s.side = behind.Add(ahead).Cross(out).Normalize()
		out = s.side.Cross(behind.Add(ahead)).Normalize()
		bend := ahead.Sub(behind).Mul(1 / ahead.LenSqr())
		s.out, s.bend = out, mgl64.Vec2{bend.Dot(out), bend.Dot(s.side)}
		r, g, b := colorful.OkLch(0.7+0.08*math.Cos(2*math.Pi*(turn-0.19)), 0.155, 25+360*turn).Clamped().LinearRgb()
		s.colour = mgl32.Vec4{float32(r), float32(g), float32(b), 1}
		if i > 0 {
			s.distance = all[i-1].distance + behind.Len()
		}
	}
	return all
}

// onKnot returns beads of one radius: in single file if they are few, and otherwise covering a rope,
// each a golden angle on from the last, as a sunflower's seeds are.
func onKnot(count int, rainbow bool) *scene.Spheres {
	beads := &scene.Spheres{Centres: make([]mgl32.Vec3, count), Radii: []float32{1}}
	if count == 1 {
		return beads
	}
	if rainbow {
		beads.Colours = make([]mgl32.Vec4, count)
	}
	knot := stations()
	step := knot[knotSteps].distance / float64(count)
	rope, radius := 0.0, min(0.49*step, 1.6*ropeRadius)
	if count > 500 {
		// They press into one another a little, or the background would speckle through.
		rope, radius = ropeRadius, 0.56*math.Sqrt(2*math.Pi*ropeRadius*step)
	}
	beads.Radii[0] = float32(radius)
	const angle = 2 * math.Pi * (2 - math.Phi)
	for i, k := 0, 0; i < count; i++ {
		distance := float64(i) * step
		for knot[k+1].distance < distance {
			k++
		}
		a, b := &knot[k], &knot[k+1]
		t := (distance - a.distance) / (b.distance - a.distance)
		sin, cos := math.Sincos(angle * float64(i))
		// There is less room on the inside of a bend, so beads move round towards the outside.
		sin, cos = math.Sincos(angle*float64(i) + rope*(a.bend[0]*sin-a.bend[1]*cos))
		for axis := range 3 {
			beads.Centres[i][axis] = float32(a.at[axis] + (b.at[axis]-a.at[axis])*t + rope*(cos*a.out[axis]+sin*a.side[axis]))
		}
		if rainbow {
			beads.Colours[i] = a.colour
		}
	}
	return beads
}
