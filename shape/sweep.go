package shape

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Sweep is a lathe whose axis is bent along a path. The section does not twist on the way.
// Texture coordinates run once round in u, and along the profile in v.
type Sweep struct {
	Path Path // if it ends where it began, it is a loop

	// Radius makes a plain tube with flat ends, or with none on a loop. Profile takes its place
	// where the tube tapers, or has round or hollow ends: its heights are distances along Path.
	Radius  float64
	Profile Profile

	// Section is an outline that ends where it began, and is scaled by the radius at each place.
	// At the start its y is as near to +Y as it can be. Without one, the section is a circle.
	Section  Profile
	Segments int // steps round the circle, at least 3; 0 is 32

	Limits scene.Limits
}

// Mesh builds the surface.
func (s Sweep) Mesh() (*mesh.Mesh, error) {
	track, err := s.Path.track()
	if err != nil {
		return nil, err
	}
	profile, err := s.profile(track)
	if err != nil {
		return nil, err
	}
	profile = track.refine(profile.clockwise())
	perSegment := profile.trianglesBefore()[len(profile)-1]
	section, err := s.section(perSegment)
	if err != nil {
		return nil, err
	}

	m, columns := new(mesh.Mesh), len(section)
	resize(m, len(profile)*columns, (columns-1)*perSegment)
	round := section.fractions()
	for i, along := range profile.fractions() {
		p, f := profile[i], track.at(profile[i].At[1])
		for j, q := range section {
			out := f.place(q.At)
			// The surface is longer on the outside of a bend, which lessens its slope there.
			stretch := 1 - p.At[0]*out.Dot(f.bend)
			normal := f.place(q.Normal).Mul(p.Normal[0] * stretch).Add(f.forward.Mul(p.Normal[1] * q.At.Dot(q.Normal)))
			if normal.LenSqr() == 0 {
				normal = f.forward
			}
			m.Positions[i*columns+j] = narrow(f.origin.Add(out.Mul(p.At[0])))
			m.Normals[i*columns+j] = narrow(normal.Normalize())
			m.UVs[i*columns+j] = mgl32.Vec2{float32(round[j]), float32(along)}
		}
	}
	filled := 0
	for i := range len(profile) - 1 {
		for j := range columns - 1 {
			if section[j].At != section[j+1].At {
				band := m.Indices[filled:][:3*profile.triangles(i)]
				fillBand(band, profile[i:], i*columns, columns, j)
				filled += len(band)
			}
		}
	}
	m.Indices = m.Indices[:filled]
	return m, nil
}

func (s Sweep) profile(t track) (Profile, error) {
	if s.Profile != nil {
		return s.Profile, s.Profile.check("the profile", 0)
	}
	side := []mgl64.Vec2{{0, 0}, {s.Radius, 0}, {s.Radius, t.length()}, {0, t.length()}}
	if t.loop {
		side = side[1:3]
	}
	return Polyline(0, side...), withinLength("radius", s.Radius, shortest, longest)
}

func (s Sweep) section(trianglesPerSegment int) (Profile, error) {
	segments := cmp.Or(s.Segments, 32)
	if s.Section != nil {
		segments = len(s.Section) - 1
	}
	if err := firstError(atLeast("segments", segments, 3),
		fits(float64(segments)*float64(trianglesPerSegment), s.Limits, "%d segments", segments)); err != nil {
		return nil, err
	}
	if s.Section == nil {
		circle := make(Profile, segments+1)
		for j := range circle {
			sin, cos := math.Sincos(2 * math.Pi * float64(j%segments) / float64(segments))
			circle[j] = Point{mgl64.Vec2{sin, cos}, mgl64.Vec2{sin, cos}}
		}
		return circle, nil
	}
	if s.Section[0].At != s.Section[segments].At {
		return nil, errors.New("the section must end where it began")
	}
	return s.Section.clockwise(), s.Section.check("the section", -longest)
}

// Path is a line through space. [Spline] makes a smooth one from a few points.
type Path []mgl64.Vec3

// Length returns the distance along the path from end to end.
func (p Path) Length() (length float64) {
	for i := 1; i < len(p); i++ {
		length += p[i].Sub(p[i-1]).Len()
	}
	return length
}

// frame is a place on a path, and the axes of the section there.
type frame struct {
	origin, forward, up mgl64.Vec3
	bend                mgl64.Vec3 // the change of forward for each metre
}

func (f frame) place(p mgl64.Vec2) mgl64.Vec3 {
	return f.forward.Cross(f.up).Mul(p[0]).Add(f.up.Mul(p[1]))
}

// track is a path with a frame at each point.
type track struct {
	frames    []frame
	distances []float64
	loop      bool
}

func (t track) length() float64 { return t.distances[len(t.distances)-1] }

func (p Path) track() (track, error) {
	p = slices.Compact(slices.Clone(p))
	last := len(p) - 1
	if last < 1 {
		return track{}, errors.New("the path needs at least two different points")
	}
	if err := within("the path's length", p.Length(), shortest, longest); err != nil {
		return track{}, err
	}
	t := track{make([]frame, len(p)), make([]float64, len(p)), p[0] == p[last]}
	for i := range p {
		before, after := max(i-1, 0), min(i, last-1)
		if t.loop {
			before, after = (i+last-1)%last, i%last
		}
		in, out := p[before+1].Sub(p[before]), p[after+1].Sub(p[after])
		forward := in.Normalize().Add(out.Normalize())
		if forward.Len() < 1e-6 {
			return track{}, fmt.Errorf("the path turns straight back at point %d", i)
		}
		f := frame{origin: p[i], forward: forward.Normalize(), up: mgl64.Vec3{0, 1, 0},
			bend: out.Normalize().Sub(in.Normalize()).Mul(2 / (in.Len() + out.Len()))}
		if i > 0 {
			// Two reflections carry the frame on without twist (Wang, Jüttler, Zheng and Liu, 2008).
			previous := t.frames[i-1]
			f.up = mirror(mirror(previous.up, in), f.forward.Sub(mirror(previous.forward, in)))
			t.distances[i] = t.distances[i-1] + in.Len()
		} else if math.Abs(f.forward[1]) > 0.9999 {
			f.up = mgl64.Vec3{0, 0, 1}
		}
		f.up = squareTo(f.up, f.forward)
		t.frames[i] = f
	}
	if t.loop { // spread the twist that is left over, so that the ends meet
		start, end := t.frames[0], t.frames[last]
		twist := math.Atan2(end.up.Cross(start.up).Dot(start.forward), end.up.Dot(start.up))
		for i := range t.frames {
			f := &t.frames[i]
			f.up = mgl64.QuatRotate(twist*t.distances[i]/t.length(), f.forward).Rotate(f.up)
		}
		t.frames[last] = t.frames[0]
	}
	return t, nil
}

func mirror(v, normal mgl64.Vec3) mgl64.Vec3 {
	return v.Sub(normal.Mul(2 * v.Dot(normal) / normal.LenSqr()))
}

// squareTo returns the unit vector nearest to v that is at right angles to the unit vector axis.
func squareTo(v, axis mgl64.Vec3) mgl64.Vec3 { return v.Sub(axis.Mul(v.Dot(axis))).Normalize() }

// at returns the frame a distance along the track, which goes straight on past its ends.
func (t track) at(distance float64) frame {
	i, exact := slices.BinarySearch(t.distances, distance)
	if exact || i == 0 || i == len(t.frames) {
		i = min(i, len(t.frames)-1)
		f := t.frames[i]
		f.origin = f.origin.Add(f.forward.Mul(distance - t.distances[i]))
		return f
	}
	a, b := t.frames[i-1], t.frames[i]
	share := (distance - t.distances[i-1]) / (t.distances[i] - t.distances[i-1])
	mix := func(a, b mgl64.Vec3) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(share)) }
	forward := mix(a.forward, b.forward).Normalize()
	return frame{mix(a.origin, b.origin), forward, squareTo(mix(a.up, b.up), forward), mix(a.bend, b.bend)}
}

// refine adds a point to the profile wherever it passes one of the track's, so that it follows the bends.
func (t track) refine(p Profile) Profile {
	margin := t.length() / float64(len(t.frames)) / 100 // nearer than this would make a sliver
	refined := Profile{p[0]}
	for i := 1; i < len(p); i++ {
		a, b := p[i-1], p[i]
		first, _ := slices.BinarySearch(t.distances, min(a.At[1], b.At[1])+margin)
		end, _ := slices.BinarySearch(t.distances, max(a.At[1], b.At[1])-margin)
		start := len(refined)
		for _, distance := range t.distances[first:max(first, end)] {
			share := (distance - a.At[1]) / (b.At[1] - a.At[1])
			refined = append(refined, Point{mgl64.Vec2{lerp(a.At[0], b.At[0], share), distance},
				a.Normal.Mul(1 - share).Add(b.Normal.Mul(share)).Normalize()})
		}
		if a.At[1] > b.At[1] {
			slices.Reverse(refined[start:])
		}
		refined = append(refined, b)
	}
	return refined
}
