package cpu

import (
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// surfaces is the plan's draws and instances, as the shading stages take them.
type surfaces struct {
	list       []surface // by draw
	placements []fragment.Placement
	shifts     []fragment.UVTransform // empty unless some draw is shifted
	backdrop   raster.Backdrop
}

// surface says which stages shade a draw. A map that does not apply has no texture.
type surface struct {
	*frame.Draw
	geometry *geometry

	shaded, cut                                fragment.Draw // for its colour, and for its holes alone
	colour, metal, normal, occlusion, emissive fragment.Map
	secondUVs                                  bool
	atCorners                                  bool // lit at its vertices
	sheer                                      bool // the colour map has an alpha that counts
	vanishes                                   bool // it shows only where the contact picture darkens it
}

func (s *surface) set(d *frame.Draw, plan *frame.Plan, a *assets) {
	g, m := a.geometry(d), d.Material
	*s = surface{Draw: d, geometry: g}
	lit := m.Kind == scene.Lit && !d.Explained
	s.cut = fragment.Draw{
		Geometry: &g.Geometry, Material: d.Numbers, Flat: d.Flat, TwoSided: d.TwoSided, Shifted: d.Shifted, Tinted: d.Tinted,
		VertexNormals: g.normals, UVs: g.uvs, UVs2: g.uvs2, Colours: g.colours, Tangents: g.tangents,
	}
	if m.Kind != scene.ShadowCatcher {
		s.colour = s.use(&s.cut, &m.ColourMap, fragment.BaseColour, a)
	}
	s.sheer = d.Alpha != scene.Opaque && s.colour.Texture != nil && len(s.colour.Texture.Alpha) > 0
	s.cut.Detailed = s.cut.Detailed || d.Mesh != nil && len(g.colours) > 0
	s.cut.Ranged = s.cut.Textured || s.cut.Detailed

	s.shaded = s.cut
	f := &s.shaded
	f.Normals = lit || d.Explained || m.Kind == scene.ShadowCatcher
	s.atCorners = lit && d.Mesh != nil && plan.Shading == render.Vertex
	if lit {
		s.metal, s.occlusion = s.use(f, &m.MetallicRoughnessMap, fragment.MetallicRoughness, a), s.use(f, &m.OcclusionMap, fragment.Occlusion, a)
		s.emissive, f.Mapped = s.use(f, &m.EmissiveMap, fragment.Emissive, a), s.metal.Texture != nil
	}
	if lit && d.Mesh != nil && plan.Shading == render.Smooth {
		s.normal = s.use(f, &m.NormalMap, fragment.Texel, a)
	}
	if d.Explained {
		f.Textured = len(g.uvs) > 0
	}
	f.Detailed = f.Detailed || s.atCorners || s.normal.Texture != nil && (len(g.tangents) > 0 || d.TwoSided) || d.Explained
	touched, mapped, placed := plan.Contact.Present && d.Touches, false, false
	for i, l := range plan.Lights {
		mapped, placed = mapped || l.Shadowed && (!touched || i != plan.Contact.Key), placed || l.Placed
	}
	s.vanishes = m.Kind == scene.ShadowCatcher && !mapped
	f.Placed = mapped || placed || d.Numbers.Sparkle > 0 || d.Numbers.Translucency > 0
	f.Ranged = f.Textured || f.Detailed || f.Placed || touched || plan.Lighting.Fog.Density > 0
	if f.Environment = &plan.Lighting.Environment; lit && f.Environment.Present {
		f.Environment = a.environment(plan, &s.Numbers, f.Mapped)
	}
}

func (s *surface) use(f *fragment.Draw, m *scene.Map, role fragment.Role, a *assets) fragment.Map {
	if !s.Textured(m) {
		return fragment.Map{}
	}
	out := fragment.Map{
		Texture: a.texture(m.Texture, role == fragment.BaseColour || role == fragment.Emissive), Role: role,
		Transform: m.Transform, Transformed: m.Transform != scene.UVTransform{},
	}
	if m.SecondUVs && s.Mesh != nil {
		out.Set, s.secondUVs, f.Detailed = 1, true, true
	} else {
		f.Textured = true
	}
	return out
}

func (s *surfaces) resize(instances int, shifted bool) {
	s.placements, s.shifts = frame.Resized(s.placements, instances), s.shifts[:0]
	if shifted {
		s.shifts = frame.Resized(s.shifts, instances)
	}
}

const instancesAtOnce = 512

func (s *state) placeInstances(_, piece int) {
	for i, to := spread.Piece(piece, len(s.plan.Instances), instancesAtOnce); i < to; i++ {
		in := &s.plan.Instances[i]
		inverse := in.World.Inverse()
		s.surfaces.placements[i] = fragment.Placement{X: inverse[0], Y: inverse[1], Z: inverse[2], Tint: in.Tint}
		if uv := &in.UV; len(s.surfaces.shifts) > 0 {
			s.surfaces.shifts[i] = fragment.UVTransform{A: uv[0], B: uv[1], C: uv[2], D: uv[3], E: uv[4], F: uv[5]}
		}
	}
}
