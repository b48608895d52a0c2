package shape

import (
	"cmp"
	"fmt"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Stone is a Go stone that rests on y = 0: a dome, a rim arc and a flat base, each tangent to the
// next. [SingleStone] and [DoubleStone] find A, B and C from a diameter and a thickness.
type Stone struct {
	A float64 // from the axis to the centre of the rim arc: the radius of the flat base
	B float64 // from the dome's centre up to the base; more than −C
	C float64 // the radius of the rim arc

	// Double mirrors the dome and the upper rim in place of the base: the Japanese lens.
	Double bool

	// Blend above 0 makes curvature continuous, over a stretch that is longest at 1. That removes
	// the light band where the dome meets the rim. Width and height stay as they are.
	Blend float64

	Segments int // steps round the axis, at least 3; 0 is 128
	Rings    int // steps along the profile, at least 3; 0 is 64
	Mapping  Mapping
	Limits   scene.Limits
}

// SingleStone returns the stone of that size with a flat base, as Yunzi have.
// A rim of 0 chooses a radius in the usual proportion.
func SingleStone(diameter, thickness, rim float64) (Stone, error) {
	least := max(0, thickness-diameter/2)
	rim = cmp.Or(rim, max(thickness/4, (least+thickness/2)/2*min(1, 2*thickness/diameter)))
	if err := checkStoneSize(diameter, thickness, rim, least); err != nil {
		return Stone{}, err
	}
	return stoneWithRise(diameter, thickness-2*rim, rim), nil
}

// DoubleStone returns the lens of that size. A rim of 0 chooses a radius in the usual proportion.
func DoubleStone(diameter, thickness, rim float64) (Stone, error) {
	rim = cmp.Or(rim, 0.19*thickness)
	if err := checkStoneSize(diameter, thickness, rim, 0); err != nil {
		return Stone{}, err
	}
	s := stoneWithRise(diameter, thickness/2-rim, rim)
	s.Double = true
	return s, nil
}

func checkStoneSize(diameter, thickness, rim, leastRim float64) error {
	if err := withinLength("diameter", diameter, 1e3*shortest, longest); err != nil {
		return err
	}
	if err := withinLength("thickness", thickness, diameter/100, 0.99*diameter); err != nil {
		return fmt.Errorf("%w, since a stone is thinner than its diameter of %s", err, metres(diameter))
	}
	margin := (thickness/2 - leastRim) / 100
	if err := withinLength("c", rim, leastRim+margin, thickness/2-margin); err != nil {
		return fmt.Errorf("%w for this diameter and thickness", err)
	}
	return nil
}

// stoneWithRise returns the stone whose apex is rise above the top of its rim's circle.
func stoneWithRise(diameter, rise, rim float64) Stone {
	a := diameter/2 - rim
	return Stone{A: a, B: (a*a-rise*rise)/(2*rise) - rim, C: rim}
}

// Dome returns the dome's radius, and the angle in radians from its apex to where it meets the rim.
func (s Stone) Dome() (radius, angle float64) {
	return math.Hypot(s.A, s.B+s.C) + s.C, math.Atan2(s.A, s.B+s.C)
}

// Width returns the diameter.
func (s Stone) Width() float64 { return 2 * (s.A + s.C) }

// Height returns the thickness.
func (s Stone) Height() float64 {
	rise := s.A * s.A / (math.Hypot(s.A, s.B+s.C) + s.B + s.C)
	if s.Double {
		rise *= 2
	}
	return rise + 2*s.C
}

// ClosedForms returns the area and volume of the exact arcs, which a Blend of 0 converges to.
func (s Stone) ClosedForms() (area, volume float64) {
	radius, angle := s.Dome()
	// band is the arc of radius r about a centre a from the axis, between two angles from the top.
	band := func(a, r, from, to float64) {
		swept, drop := to-from, math.Cos(from)-math.Cos(to)
		sin2 := swept/2 - (math.Sin(2*to)-math.Sin(2*from))/4
		sin3 := drop - (math.Pow(math.Cos(from), 3)-math.Pow(math.Cos(to), 3))/3
		area += 2 * math.Pi * r * (a*swept + r*drop)
		volume += math.Pi * r * (a*a*drop + 2*a*r*sin2 + r*r*sin3)
	}
	band(0, radius, 0, angle)
	if s.Double {
		band(s.A, s.C, angle, math.Pi/2)
		return 2 * area, 2 * volume
	}
	band(s.A, s.C, angle, math.Pi)
	return area + math.Pi*s.A*s.A, volume
}

// Mesh builds the stone.
func (s Stone) Mesh() (*mesh.Mesh, error) { return fresh(s.Into) }

// Into builds the stone over an old mesh, as [Lathe.Into] does.
func (s Stone) Into(m *mesh.Mesh) error {
	profile, err := s.Profile()
	if err != nil {
		return err
	}
	return Lathe{Profile: profile, Segments: s.segments(), Mapping: s.Mapping, Limits: s.Limits}.Into(m)
}

func (s Stone) segments() int { return cmp.Or(s.Segments, 128) }

// Profile returns the outline from the apex to the bottom, in Rings steps.
func (s Stone) Profile() (Profile, error) {
	rings := cmp.Or(s.Rings, 64)
	// Past these proportions a float32 cannot tell the rim's vertices apart.
	if err := firstError(
		withinLength("a", s.A, shortest, longest), withinLength("c", s.C, max(shortest, s.A/1e4), 1e4*s.A),
		withinLength("b", s.B, -s.C*(1-1e-6), 1e5*s.A), within("blend", s.Blend, 0, 1),
		atLeast("segments", s.segments(), 3), atLeast("rings", rings, 3),
		fits(2*float64(s.segments())*float64(rings-1), s.Limits, "%d segments and %d rings", s.segments(), rings),
	); err != nil {
		return nil, err
	}
	return s.outline().sample(rings).fit(s.Width()/2, s.Height()), nil
}

// GreatestError returns the greatest distance from the mesh to the true surface.
func (s Stone) GreatestError() (float64, error) {
	coarse, err := s.Profile()
	if err != nil {
		return 0, err
	}
	fine := s.outline().sample(32*len(coarse)+1024).fit(s.Width()/2, s.Height())
	from := func(i int) int {
		slope := coarse[max(0, min(i, len(coarse)-1))].Normal[1]
		return sort.Search(len(fine)-1, func(k int) bool { return fine[k].Normal[1] <= slope })
	}
	// A face sinks deepest midway between two segments. The stone is convex, so a point's depth is
	// its least distance to a tangent plane.
	sunk, greatest := math.Cos(math.Pi/float64(s.segments())), 0.0
	for i := range len(coarse) - 1 {
		planes := fine[from(i-1) : from(i+2)+1]
		for step := range 17 {
			p := between(coarse[i].At, coarse[i+1].At, float64(step)/16, false)
			depth := math.Inf(1)
			for _, plane := range planes {
				depth = min(depth, plane.At.Sub(mgl64.Vec2{p[0] * sunk, p[1]}).Dot(plane.Normal))
			}
			greatest = max(greatest, depth)
		}
	}
	return greatest, nil
}
