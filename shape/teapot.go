package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Teapot rests on y = 0, with its spout towards +X. The body and lid are one [Lathe], and the spout
// and handle are a [Sweep] each. All three are closed, and the sweeps end just inside the body.
type Teapot struct {
	Height   float64 // to the top of the knob; 0 is 0.125, which holds about a litre
	Segments int     // steps round the body, at least 12, which set the detail of all the parts; 0 is 96
	Limits   scene.Limits
}

// Mesh builds the teapot. The body has polar texture coordinates.
func (t Teapot) Mesh() (*mesh.Mesh, error) {
	height, segments := cmp.Or(t.Height, 0.125), cmp.Or(t.Segments, 96)
	const trianglesPerSquare = 6 // more than it takes for each square of segments
	if err := firstError(withinLength("height", height, shortest, longest),
		within("segments", float64(segments), 12, math.Floor(math.Sqrt(mostTriangles(t.Limits)/trianglesPerSquare)))); err != nil {
		return nil, err
	}
	steps := max(1, segments/24)
	whole := new(mesh.Mesh)
	for _, part := range []interface{ Mesh() (*mesh.Mesh, error) }{
		Lathe{Profile: teapotBody(steps), Segments: segments, Limits: t.Limits},
		teapotSpout(steps, segments/3, t.Limits),
		teapotHandle(steps, segments/4, t.Limits),
	} {
		m, err := part.Mesh()
		if err != nil {
			return nil, err
		}
		whole.Append(m)
	}
	for i, p := range whole.Positions {
		whole.Positions[i] = narrow(widen(p).Mul(height / drawnHeight))
	}
	return whole, nil
}

// The parts are drawn in millimetres.
const drawnHeight = 125

// arc returns part of an ellipse, between two angles in degrees that run clockwise from its top.
func arc(steps int, x, y, width, height, from, to float64) Profile {
	points := make(Profile, steps+1)
	for i := range points {
		sin, cos := math.Sincos(mgl64.DegToRad(lerp(from, to, float64(i)/float64(steps))))
		points[i] = Point{mgl64.Vec2{x + width*sin, y + height*cos}, mgl64.Vec2{sin / width, cos / height}.Normalize()}
	}
	return points
}

// bezier returns a cubic curve that has the outside on its left.
func bezier(steps int, a, b, c, d mgl64.Vec2) Profile {
	points := make(Profile, steps+1)
	for i := range points {
		t := float64(i) / float64(steps)
		way := mgl64.QuadraticBezierCurve2D(t, b.Sub(a), c.Sub(b), d.Sub(c))
		points[i] = Point{mgl64.CubicBezierCurve2D(t, a, b, c, d), mgl64.Vec2{-way[1], way[0]}.Normalize()}
	}
	return points
}

// chain joins curves end to end. Where two meet at one place and slope they share a point.
func chain(curves ...Profile) (whole Profile) {
	for _, c := range curves {
		if last := len(whole) - 1; last >= 0 && whole[last].At.Sub(c[0].At).Len() < 1e-6 {
			c[0].At = whole[last].At
			if whole[last].Normal.Dot(c[0].Normal) > 0.995 {
				c = c[1:]
			}
		}
		whole = append(whole, c...)
	}
	return whole
}

func teapotBody(n int) Profile {
	type v = mgl64.Vec2
	return chain(
		arc(2*n, 0, 117.5, 9.5, 7.5, 0, 90), // the knob
		bezier(2*n, v{9.5, 117.5}, v{9.5, 112}, v{5, 112}, v{5, 109}),
		bezier(n, v{5, 109}, v{5, 106.5}, v{7, 105.6}, v{11, 105}),
		bezier(2*n, v{11, 105}, v{21, 103.5}, v{30, 100.5}, v{36, 96.5}), // the lid
		bezier(n, v{36, 96.5}, v{37.2, 95.7}, v{37.4, 94.5}, v{37.2, 91.5}),
		bezier(1, v{37.2, 91.5}, v{37.4, 91.5}, v{37.6, 91.5}, v{37.9, 91.5}), // the gap round it
		bezier(1, v{37.9, 91.5}, v{37.9, 92}, v{37.9, 93}, v{37.9, 93.4}),
		arc(2*n, 40.2, 93.4, 2.3, 2.3, -90, 90), // the collar
		bezier(n, v{42.5, 93.4}, v{42.5, 91.2}, v{43.5, 90.3}, v{46, 89}),
		bezier(4*n, v{46, 89}, v{61, 81.2}, v{73, 67}, v{73, 48}), // the belly
		bezier(4*n, v{73, 48}, v{73, 28}, v{61, 13}, v{47, 6.5}),
		bezier(n, v{47, 6.5}, v{45, 5.57}, v{44.5, 4.5}, v{44.5, 2}), // the foot
		arc(n, 42.5, 2, 2, 2, 90, 180),
		bezier(1, v{42.5, 0}, v{30, 0}, v{10, 0}, v{0, 0}),
	)
}

// curve returns a path in the XY plane along two cubic curves.
func curve(steps int, p ...mgl64.Vec2) (path Path) {
	for _, point := range chain(bezier(steps, p[0], p[1], p[2], p[3]), bezier(steps, p[3], p[4], p[5], p[6])) {
		path = append(path, point.At.Vec3(0))
	}
	return path
}

func teapotSpout(n, segments int, limits scene.Limits) Sweep {
	type v = mgl64.Vec2
	path := curve(4*n, v{57, 40}, v{78, 39}, v{91, 46}, v{97, 62}, v{101.5, 74}, v{104, 86}, v{118, 94})
	end := path.Length() - 1
	profile := chain(
		bezier(1, v{0, end - 14}, v{1, end - 14}, v{2, end - 14}, v{4.6, end - 14}), // the bore
		bezier(1, v{4.6, end - 14}, v{4.6, end - 9}, v{4.6, end - 4}, v{4.6, end}),
		arc(2*n, 5.6, end, 1, 1, -90, 90), // the lip
		bezier(6*n, v{6.6, end}, v{6.6, end - 38}, v{13, 32}, v{21, 0}),
		bezier(1, v{21, 0}, v{14, 0}, v{7, 0}, v{0, 0}),
	)
	return Sweep{Path: path, Profile: profile, Segments: segments, Limits: limits}
}

func teapotHandle(n, segments int, limits scene.Limits) Sweep {
	type v = mgl64.Vec2
	path := curve(6*n, v{-54, 71}, v{-76, 94}, v{-113, 92}, v{-113, 63}, v{-113, 40}, v{-88, 27}, v{-60, 27})
	end := path.Length()
	profile := chain(
		bezier(1, v{0, end}, v{2, end}, v{4, end}, v{6.4, end}),
		bezier(1, v{6.4, end}, v{5.6, end - 5}, v{4.8, end - 15}, v{4.4, end - 24}),
		bezier(1, v{4.4, end - 24}, v{4, end - 33}, v{4.6, 50}, v{5.2, 28}),
		bezier(1, v{5.2, 28}, v{5.5, 17}, v{6.2, 7}, v{7, 0}),
		bezier(1, v{7, 0}, v{5, 0}, v{2, 0}, v{0, 0}),
	)
	oval := arc(segments, 0, 0, 1.35, 1, 0, 360)
	return Sweep{Path: path, Profile: profile, Section: slices.Concat(oval[:segments], oval[:1]), Limits: limits}
}
