package frame

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// MeshBytes returns about what a mesh takes in memory, for a Cache.
func MeshBytes(m *mesh.Mesh) int {
	return 12*(len(m.Positions)+len(m.Normals)) + 8*(len(m.UVs)+len(m.UVs2)) + 16*(len(m.Tangents)+len(m.Colours)) + 4*len(m.Indices)
}

// SpheresBytes returns about what spheres take in memory, for a Cache.
func SpheresBytes(s *scene.Spheres) int {
	return 12*len(s.Centres) + 4*len(s.Radii) + 16*len(s.Colours)
}

// checked is what is known of one revision of a mesh or of spheres.
type checked struct {
	box     mesh.Box // round all that is finite
	version uint64   // no other shape or revision has the same
}

func (p *Plan) renew(c *checked) *mesh.Box {
	p.versions++
	*c = checked{mesh.EmptyBox(), p.versions}
	return &c.box
}

func (p *Plan) checkMesh(m *mesh.Mesh) (checked, error) {
	shape, stale := p.meshes.Get(m, m.Revision, MeshBytes(m))
	if !stale {
		return *shape, nil
	}
	if err := m.Validate(); err != nil {
		p.meshes.Forget(m)
		return checked{}, err
	}
	box := p.renew(shape)
	for i := 0; i < len(m.Positions) && len(m.Indices) > 0; i++ {
		if finite(lane.V(m.Positions[i])) {
			box.Add(m.Positions[i])
		}
	}
	return *shape, nil
}

// Radius returns that of sphere i, or 0 if the sphere cannot be drawn.
func Radius(s *scene.Spheres, i int) float32 {
	if r := s.Radii[min(i, len(s.Radii)-1)]; r > 0 && finite(lane.V(s.Centres[i]).Abs().Add(lane.Splat(r))) {
		return r
	}
	return 0
}

func (p *Plan) checkSpheres(s *scene.Spheres) (checked, error) {
	n := len(s.Centres)
	if n > 0 && len(s.Radii) != 1 && len(s.Radii) != n || len(s.Colours) != 0 && len(s.Colours) != n {
		return checked{}, fmt.Errorf("%d spheres have %d radii and %d colours", n, len(s.Radii), len(s.Colours))
	}
	shape, stale := p.spheres.Get(s, s.Revision, SpheresBytes(s))
	if stale {
		box := p.renew(shape)
		for i, centre := range s.Centres {
			if r := Radius(s, i); r > 0 {
				box.Add(centre.Sub(mgl32.Vec3{r, r, r}))
				box.Add(centre.Add(mgl32.Vec3{r, r, r}))
			}
		}
	}
	return *shape, nil
}

func checkSprites(s *scene.Sprites) error {
	if s == nil {
		return nil
	}
	n, turned := len(s.X), len(s.QX)
	switch {
	case len(s.Y) != n || len(s.Z) != n || len(s.Size) != n:
		return errors.New("sprites' X, Y, Z and Size differ in length")
	case turned != 0 && turned != n || len(s.QY) != turned || len(s.QZ) != turned || len(s.QW) != turned:
		return errors.New("sprites' QX, QY, QZ and QW must be empty, or have a number for each sprite")
	case len(s.Cell) != 0 && len(s.Cell) != n || s.Cells < 0:
		return fmt.Errorf("%d sprites have %d entries in Cell, for an atlas of %d × %[3]d", n, len(s.Cell), s.Cells)
	}
	return nil
}

func checkLines(l *scene.Lines) error {
	if l != nil && (len(l.Ends)%2 != 0 || len(l.Colours) != 0 && 2*len(l.Colours) != len(l.Ends)) {
		return fmt.Errorf("lines have %d ends and %d colours: each has two ends, and one colour or none", len(l.Ends), len(l.Colours))
	}
	return nil
}
