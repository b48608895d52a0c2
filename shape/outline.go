package shape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A stone's outline is held as its curvature along its length. The exact arcs and their blends are
// then the same kind of thing, and the normal's angle, which is the integral, has a closed form.

// stretch is a part of an outline. Its curvature eases from gentle to sharp, or back if it is
// reversed; where the two are equal it is an arc or a line.
type stretch struct {
	length        float64
	gentle, sharp float64 // curvatures, 1/m
	reversed      bool
	optional      bool // its end need not be a vertex when there are too few rings
}

// easeMean is the mean of the easing curve t⁶(7 − 6t). The curve leaves 0 so slowly that the eye
// finds no place where it begins, and it is level at both ends.
const easeMean = 0.25

// turn returns the angle that the normal has turned through at the fraction t of the stretch.
func (s stretch) turn(t float64) float64 {
	eased := func(t float64) float64 { return t * t * t * t * t * t * t * (1 - 0.75*t) }
	extra := eased(t)
	if s.reversed {
		extra = easeMean - eased(1-t)
	}
	return s.length * (s.gentle*t + (s.sharp-s.gentle)*extra)
}

// travel returns the way from the fraction t0 to t1 of a stretch that starts at the angle start.
func (s stretch) travel(start, t0, t1 float64) (way mgl64.Vec2) {
	// Two-point Gauss quadrature, in steps small enough for a float32's precision.
	steps := math.Ceil(48 * (t1 - t0))
	h := (t1 - t0) / steps
	for i := range int(steps) {
		for _, node := range [...]float64{0.21132486540518713, 0.7886751345948129} {
			sin, cos := math.Sincos(start + s.turn(t0+(float64(i)+node)*h))
			way = way.Add(mgl64.Vec2{cos, -sin})
		}
	}
	return way.Mul(h * s.length / 2)
}

// spread returns where the step at the fraction u of the stretch's steps lies: closer where it is sharp.
func (s stretch) spread(u float64) float64 {
	switch {
	case s.gentle == s.sharp:
		return u
	case s.reversed:
		return u * (0.45 + 0.55*u)
	}
	return u * (1.55 - 0.55*u)
}

type outline []stretch

func (s Stone) outline() outline {
	radius, angle := s.Dome()
	dome, rim := 1/radius, 1/s.C
	// An ease of length l that takes easeMean·l from the sharp side and the rest from the gentle one
	// turns the normal just as far as they did. It never uses up either side, or crosses the equator.
	ease := func(gentle, sharp float64) float64 {
		return s.Blend * min(0.75*gentle/(1-easeMean), 0.97*sharp/easeMean)
	}
	upperRim := s.C * (math.Pi/2 - angle)
	shoulder := ease(radius*angle, upperRim)
	o := outline{
		{length: radius*angle - (1-easeMean)*shoulder, gentle: dome, sharp: dome},
		{length: shoulder, gentle: dome, sharp: rim, optional: true},
		{length: upperRim - easeMean*shoulder, gentle: rim, sharp: rim, optional: true},
	}
	if s.Double {
		o = append(o, o[2], o[1], o[0])
		o[4].reversed, o[4].optional = true, false
	} else {
		heel := ease(s.A/2, s.C*math.Pi/4)
		o = append(o,
			stretch{length: s.C*math.Pi/2 - easeMean*heel, gentle: rim, sharp: rim, optional: true},
			stretch{length: heel, sharp: rim, reversed: true},
			stretch{length: s.A - (1-easeMean)*heel})
	}
	return o
}

// mark is a place on an outline: the fraction u of a stretch's steps.
type mark struct {
	stretch int
	u       float64
}

// equator is the stretch at whose end the stone is widest.
const equator = 2

// marks shares the steps out so that all stray about equally far from the curve. The joints of the
// three pieces are always among them, and so is the equator if there is a step to spare.
func (o outline) marks(rings int) []mark {
	ends := make([]float64, len(o)) // running sum of weights
	var joints []float64
	for i, s := range o {
		ends[i] = ends[max(i-1, 0)] + math.Sqrt(s.length*(s.turn(1)+0.02))
		if !s.optional || i == equator && rings > 3 {
			joints = append(joints, ends[i])
		}
	}
	var marks []mark
	from, total := 0.0, ends[len(o)-1]
	spare, given := rings-len(joints), 0
	for _, to := range joints {
		share := int(math.Round(float64(spare)*to/total)) - given
		given += share
		for step := share; step >= 0; step-- {
			weight := to - (to-from)*float64(step)/float64(share+1)
			i, _ := slices.BinarySearch(ends, weight)
			start := 0.0
			if i > 0 {
				start = ends[i-1]
			}
			marks = append(marks, mark{i, (weight - start) / (ends[i] - start)})
		}
		from = to
	}
	return marks
}

// sampled is a profile that hangs from its apex at the origin, and its true half width.
type sampled struct {
	profile Profile
	radius  float64
}

func (o outline) sample(rings int) sampled {
	out := sampled{profile: append(make(Profile, 0, rings+1), Point{Normal: mgl64.Vec2{0, 1}})}
	var at mgl64.Vec2
	i, t, start := 0, 0.0, 0.0
	advance := func(to float64) {
		if to > t {
			at, t = at.Add(o[i].travel(start, t, to)), to
		}
	}
	for _, m := range o.marks(rings) {
		for ; i < m.stretch; i, t = i+1, 0 {
			advance(1)
			start += o[i].turn(1)
			if i == equator {
				out.radius = at[0]
			}
		}
		advance(o[i].spread(m.u))
		sin, cos := math.Sincos(start + o[i].turn(t))
		out.profile = append(out.profile, Point{at, mgl64.Vec2{sin, cos}})
	}
	out.profile[rings] = Point{mgl64.Vec2{0, at[1]}, mgl64.Vec2{0, -1}}
	return out
}

// fit stands the profile on y = 0 and stretches it to a size, which keeps curvature continuous.
func (s sampled) fit(radius, height float64) Profile {
	bottom := s.profile[len(s.profile)-1].At[1]
	across, up := radius/s.radius, height/-bottom
	for i, p := range s.profile {
		at := mgl64.Vec2{p.At[0] * across, (p.At[1] - bottom) * up}
		if p.Normal[1] == -1 { // the base is flat, without rounding
			at[1] = 0
		}
		s.profile[i] = Point{at, mgl64.Vec2{p.Normal[0] / across, p.Normal[1] / up}.Normalize()}
	}
	return s.profile
}
