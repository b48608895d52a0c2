package shape

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Point is a place on a profile.
type Point struct {
	At     mgl64.Vec2 // the distance from the axis, and the height along it
	Normal mgl64.Vec2 // unit length, pointing out of the solid
}

// Profile is a curve in a plane, in either direction. Two points in a row at one place make a
// crease. It turns into a closed solid if both ends lie on the axis, or if it ends where it began.
type Profile []Point

// Polyline returns the profile through the points, with normals that point away from what it
// encloses. A corner that turns by more than crease degrees stays sharp; the others shade smoothly.
func Polyline(crease float64, points ...mgl64.Vec2) Profile {
	points = slices.Compact(slices.Clone(points))
	last := len(points) - 1
	if last < 1 {
		return nil
	}
	enclosed := 0.0 // signed area between the curve and the axis
	for i := range last {
		enclosed += (points[i][0] + points[i+1][0]) * (points[i+1][1] - points[i][1])
	}
	// Dividing by the length twice weights two neighbours so that points on a circle get its normals.
	weighted := func(i int) mgl64.Vec2 {
		step := points[i+1].Sub(points[i])
		return mgl64.Vec2{step[1], -step[0]}.Mul(math.Copysign(1, enclosed) / step.LenSqr())
	}
	loop := points[0] == points[last]
	profile := make(Profile, 0, len(points))
	for i, at := range points {
		before, after := weighted(max(i-1, 0)), weighted(min(i, last-1))
		switch {
		case loop && i == 0:
			before = weighted(last - 1)
		case loop && i == last:
			after = weighted(0)
		case i == 0 && at[0] == 0: // the curve goes on as its mirror image
			before[0] = -before[0]
		case i == last && at[0] == 0:
			after[0] = -after[0]
		}
		if before.Normalize().Dot(after.Normalize()) > math.Cos(mgl64.DegToRad(min(crease, 179))) {
			profile = append(profile, Point{at, before.Add(after).Normalize()})
			continue
		}
		if i > 0 {
			profile = append(profile, Point{at, before.Normalize()})
		}
		if i < last {
			profile = append(profile, Point{at, after.Normalize()})
		}
	}
	return profile
}

// Vector is a point in the plane or in space.
type Vector[V any] interface {
	mgl64.Vec2 | mgl64.Vec3
	Add(V) V
	Sub(V) V
	Mul(float64) V
	Len() float64
}

// Spline returns a smooth curve through the points, with steps pieces from each to the next.
// It is a centripetal Catmull–Rom spline, which makes no cusp or loop however uneven the points.
func Spline[V Vector[V]](steps int, points ...V) []V {
	points = slices.CompactFunc(slices.Clone(points), func(a, b V) bool { return a.Sub(b).Len() == 0 })
	last := len(points) - 1
	if last < 1 || steps < 2 {
		return points
	}
	span := func(i int) float64 { return math.Sqrt(points[i+1].Sub(points[i]).Len()) }
	chord := func(i int) V { return points[i+1].Sub(points[i]).Mul(1 / span(i)) }
	loop := points[0].Sub(points[last]).Len() == 0
	slope := func(i int) V {
		before, after := max(i-1, 0), min(i, last-1)
		if loop {
			before, after = (i+last-1)%last, i%last
		}
		return chord(before).Mul(span(after)).Add(chord(after).Mul(span(before))).Mul(1 / (span(before) + span(after)))
	}
	curve := make([]V, 0, last*steps+1)
	for i := range last {
		leave, arrive := slope(i).Mul(span(i)), slope(i+1).Mul(span(i))
		for step := range steps {
			t := float64(step) / float64(steps)
			curve = append(curve, points[i].Add(points[i+1].Sub(points[i]).Mul(t*t*(3-2*t))).
				Add(leave.Mul(t*(1-t)*(1-t))).Sub(arrive.Mul(t*t*(1-t))))
		}
	}
	return append(curve, points[last])
}

// check refuses a profile that makes no surface, or has a point left of least.
func (p Profile) check(name string, least float64) error {
	for i, point := range p {
		// Written so that NaN fails.
		if r, y := point.At[0], point.At[1]; !(r >= least && r <= longest && math.Abs(y) <= longest) {
			return fmt.Errorf("%s point %d: %w", name, i,
				firstError(within("the radius", r, least, longest), within("the height", y, -longest, longest)))
		}
		if unit := math.Abs(point.Normal.LenSqr()-1) < 1e-3; !unit {
			return fmt.Errorf("%s point %d: the normal must have length 1; Polyline works normals out", name, i)
		}
	}
	if !slices.ContainsFunc(p, func(point Point) bool { return point.At != p[0].At }) {
		return errors.New(name + " needs at least two different points")
	}
	return nil
}

// clockwise returns the profile in the direction that has the outside on its left: from the top down.
func (p Profile) clockwise() Profile {
	side := 0.0
	for i := 1; i < len(p); i++ {
		step, normal := p[i].At.Sub(p[i-1].At), p[i].Normal.Add(p[i-1].Normal)
		side += step[0]*normal[1] - step[1]*normal[0]
	}
	if side < 0 {
		p = slices.Clone(p)
		slices.Reverse(p)
	}
	return p
}

// fractions returns how far along the profile each point is, from 0 to 1.
func (p Profile) fractions() []float64 {
	along := make([]float64, len(p))
	for i := 1; i < len(p); i++ {
		along[i] = along[i-1] + p[i].At.Sub(p[i-1].At).Len()
	}
	for i := range along {
		along[i] /= along[len(p)-1]
	}
	return along
}

// triangles returns how many triangles the step from point i to the next makes in each segment.
func (p Profile) triangles(i int) int {
	if p[i].At == p[i+1].At {
		return 0
	}
	count := 0
	for _, point := range p[i : i+2] {
		if point.At[0] != 0 {
			count++
		}
	}
	return count
}

// trianglesBefore returns how many triangles one segment makes as far as each point.
func (p Profile) trianglesBefore() []int {
	counts := make([]int, len(p))
	for i := range len(p) - 1 {
		counts[i+1] = counts[i] + p.triangles(i)
	}
	return counts
}
