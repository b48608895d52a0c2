package scenefile

import (
	"context"
	"fmt"
	"maps"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// group is the subject that a scene file makes.
type group struct {
	members []*member
	places  []placed
	alone   bool // there is one subject, in its own place

	view   subject.Args
	opener *subject.Opener
	scene  scene.Scene
}

// member is a subject that stands in one place or more.
type member struct {
	name    string
	subject subject.Subject
	counts  scene.Counts
	now     *scene.Scene
}

type placed struct {
	member *member
	values subject.Values
	node   scene.Node
}

// Unwrap gives the subject whose sound, caption and facts are the scene's: the first
// that has a sound, else the first that has a caption, else the first.
func (g *group) Unwrap() subject.Subject {
	for _, m := range g.members {
		if _, ok := subject.As[subject.Audible](m.subject); ok {
			return m.subject
		}
	}
	for _, m := range g.members {
		if _, ok := subject.As[subject.Captioned](m.subject); ok {
			return m.subject
		}
	}
	return g.members[0].subject
}

func (g *group) Hints() subject.Hints {
	var hints subject.Hints
	if g.alone {
		hints = subject.HintsOf(g.members[0].subject)
	}
	merged := subject.Args{}
	maps.Copy(merged, hints.View)
	maps.Copy(merged, g.view)
	if hints.Opener == nil || g.view["background"] != "" || g.view["environment"] != "" {
		hints.Opener = g.opener
	}
	hints.View = merged
	return hints
}

func (g *group) Duration() (seconds float64) {
	for _, m := range g.members {
		duration, _ := subject.Timing(m.subject)
		seconds = max(seconds, duration)
	}
	for i := range g.places {
		seconds = max(seconds, g.places[i].values.LastKey())
	}
	return seconds
}

func (g *group) Moment() (t float64) {
	for _, m := range g.members {
		_, moment := subject.Timing(m.subject)
		t = max(t, moment)
	}
	return t
}

func (g *group) Stretch(seconds float64) {
	for _, m := range g.members {
		if elastic, ok := subject.As[subject.Stretchable](m.subject); ok {
			elastic.Stretch(seconds)
		}
	}
}

func (g *group) Scene(ctx context.Context, t float64) (*scene.Scene, error) {
	return g.gather(ctx, t, func(ctx context.Context, s subject.Subject, t float64) (*scene.Scene, error) { return s.Scene(ctx, t) })
}

func (g *group) Solid(ctx context.Context, t float64) (*scene.Scene, error) {
	return g.gather(ctx, t, subject.SolidOf)
}

// gather stands each subject upright in its place. Their lights come with them, and the
// first to have an environment, fog or background gives it to all.
func (g *group) gather(ctx context.Context, t float64, sceneOf func(context.Context, subject.Subject, float64) (*scene.Scene, error)) (*scene.Scene, error) {
	s := &g.scene
	*s = scene.Scene{Nodes: s.Nodes[:0], Lights: s.Lights[:0], Unitless: true}
	for _, m := range g.members {
		var err error
		if m.now, err = sceneOf(ctx, m.subject, t); err != nil {
			return nil, fmt.Errorf("%s: %w", m.name, err)
		}
		s.Unitless, s.Ambient = s.Unitless && m.now.Unitless, max(s.Ambient, m.now.Ambient)
		if s.Environment.Kind == scene.NoEnvironment {
			s.Environment = m.now.Environment
		}
		if s.Fog.Density == 0 {
			s.Fog = m.now.Fog
		}
		if s.Background.Picture == nil && s.Background.Colour.A == 0 {
			s.Background = m.now.Background
		}
	}
	if g.alone {
		return g.members[0].now, nil
	}
	for i := range g.places {
		p := &g.places[i]
		own := p.member.now
		world := matrix(p.values.At(t)).Mul4(view.Upright(own, mgl32.Vec3{}))
		p.node = scene.Node{Name: p.member.name, Transform: world, Children: own.Nodes}
		s.Nodes = append(s.Nodes, &p.node)
		for _, light := range own.Lights {
			light.Position = mgl32.TransformCoordinate(light.Position, world)
			light.Direction = mgl32.TransformNormal(light.Direction, world).Mul(1 / world.Col(0).Len())
			s.Lights = append(s.Lights, light)
		}
	}
	return s, nil
}

func matrix(v subject.Values) mgl32.Mat4 {
	at, turn, scale := v.Vector("position"), v.Vector("rotation"), v.Float32("scale")
	angle := func(axis int) float32 { return mgl32.DegToRad(float32(turn[axis])) }
	return mgl32.Translate3D(float32(at[0]), float32(at[1]), float32(at[2])).
		Mul4(mgl32.HomogRotate3DZ(angle(2))).Mul4(mgl32.HomogRotate3DY(angle(1))).Mul4(mgl32.HomogRotate3DX(angle(0))).
		Mul4(mgl32.Scale3D(scale, scale, scale))
}
