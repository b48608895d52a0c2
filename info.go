package yunzi

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Info describes a subject in its own world space, without what the view adds.
type Info struct {
	mesh.Measures
	Bounds          mesh.Box // all zero if the subject is empty
	Spheres, Points int
	Unitless        bool          // its numbers are a file's own, and not metres
	More            subject.Facts // what the subject adds, such as "game" or "snow"
}

// Info measures the subject at the shot's [Shot.Moment].
func (s *Shot) Info(ctx context.Context) (Info, error) {
	solid, err := s.solid(ctx)
	if err != nil {
		return Info{}, err
	}
	info := Info{Measures: solid.Measure(), Unitless: solid.Unitless}
	if box := solid.Bounds(); !box.Empty() {
		info.Bounds = box
	}
	solid.WalkSubject(func(n *scene.Node, _ mgl32.Mat4) {
		if n.Spheres != nil {
			info.Spheres += len(n.Spheres.Centres)
		}
		if n.Points != nil {
			info.Points += len(n.Points.Centres)
		}
	})
	if described, ok := subject.As[subject.Described](s.Subject()); ok {
		info.More, err = described.Facts(ctx, s.Moment())
	}
	return info, err
}

// solid returns the scene that is measured and exported.
func (s *Shot) solid(ctx context.Context) (*scene.Scene, error) {
	return subject.SolidOf(ctx, s.Subject(), s.Moment())
}

// Facts returns everything in the order, and with the keys, that the info command prints.
func (i Info) Facts() subject.Facts {
	facts := subject.Facts{
		{Key: "triangles", Value: i.Triangles},
		{Key: "bounds", Value: subject.Facts{{Key: "min", Value: i.Bounds.Min}, {Key: "max", Value: i.Bounds.Max}}},
		{Key: "area", Value: i.Area},
		{Key: "volume", Value: i.Volume},
		{Key: "closed", Value: i.Closed},
		{Key: "euler", Value: i.Euler},
	}
	for _, count := range []subject.Fact{
		{Key: "open_edges", Value: i.OpenEdges}, {Key: "non_manifold_edges", Value: i.NonManifoldEdges},
		{Key: "degenerate_triangles", Value: i.Degenerate}, {Key: "spheres", Value: i.Spheres}, {Key: "points", Value: i.Points},
	} {
		if count.Value != 0 && i.More.Get(count.Key) == nil {
			facts = append(facts, count)
		}
	}
	if !i.Unitless {
		facts = append(facts, subject.Fact{Key: "unit", Value: "m"})
	}
	return append(facts, i.More...)
}
