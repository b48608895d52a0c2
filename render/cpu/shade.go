package cpu

import (
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/fragment"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/raster"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
)

// wanted is what shading finds of fragments.
type wanted uint8

const (
	colours wanted = iota
	holes
)

// shadeFragments fills the results of the worker's fragments, a draw at a time.
func (w *worker) shadeFragments(what wanted) {
	f := &w.fragments
	n := f.End - raster.FirstSlot
	if n == 0 {
		return
	}
	ids, where := f.ID[raster.FirstSlot:], f.Where[raster.FirstSlot:]
	f.Visits, w.batch.Visits = w.visits, w.visits
	pad(ids, where, n)
	raster.Classify(f)
	if f.NextDraw == f.Picked {
		w.shadeBatches(what, f.NextDraw, ids, where, n)
		return
	}
	for draw := f.NextDraw; draw != raster.NoDraw; draw = f.NextDraw {
		raster.Pick(f, draw)
		pad(f.PickedID, f.PickedWhere, f.Picked)
		w.shadeBatches(what, draw, f.PickedID, f.PickedWhere, f.Picked)
	}
}

// pad fills the last vector of n fragments with copies of the last one.
func pad(ids []uint32, where []int32, n int32) {
	for i := n; i%lane.Count != 0; i++ {
		ids[i], where[i] = ids[n-1], where[n-1]
	}
}

func (w *worker) shadeBatches(what wanted, draw int32, ids []uint32, where []int32, n int32) {
	b, g, s := &w.batch, w.group, &w.surfaces.list[draw]
	d := &s.shaded
	if what == holes {
		d = &s.cut
	}
	for at := int32(0); at < n; at += fragment.BatchSize {
		if w.first = at % fragment.GroupSize; w.first == 0 && s.Mesh != nil {
			g.N, g.ID, g.Claims = min(n-at, fragment.GroupSize), ids[at:], frame.Resized(g.Claims, cap(w.visits)*raster.ClusterSize)
			fragment.SetUp(g, b, d)
		}
		if b.N, b.ID, b.Where = min(n-at, fragment.BatchSize), ids[at:], where[at:]; what == holes {
			w.cutOut(s)
		} else {
			w.colour(s)
		}
	}
}

// locate finds the fragments' places on their surface, with their base colour if that is wanted, and their alpha if that is.
func (w *worker) locate(s *surface, d *fragment.Draw, colour, alpha bool) {
	b := &w.batch
	if s.Spheres != nil {
		fragment.LocateBalls(b, d)
	} else {
		fragment.Locate(b, d, w.group, w.first)
		if len(d.Colours) > 0 {
			fragment.VertexColours(b, d)
		}
		if s.secondUVs && d.Detailed {
			fragment.SecondUVs(b, d)
		}
	}
	if d.Normals {
		fragment.Look(b, d)
	}
	if s.colour.Texture != nil && (colour && len(s.colour.Texture.Colour) > 0 || alpha && s.sheer) {
		fragment.FindTaps(b, &s.colour)
	}
	if colour && s.colour.Texture != nil {
		fragment.ApplyColour(b, d, &s.colour)
	}
	if alpha && s.sheer {
		fragment.ApplyAlpha(b, &s.colour)
	}
}

// cutOut finds a surface's holes.
func (w *worker) cutOut(s *surface) {
	w.locate(s, &s.cut, false, true)
	fragment.FinishCutOut(&w.batch, s.Numbers.Cutoff)
}

// colour gives a surface's colour.
func (w *worker) colour(s *surface) {
	b, d, lighting := &w.batch, &s.shaded, &w.plan.Lighting
	finishing := fragment.Finishing{Source: &b.Colour, Toned: s.Material.Kind != scene.Display && !s.Explained, Sheer: s.Alpha == scene.Blend}
	w.locate(s, d, !s.Explained, finishing.Sheer)
	switch {
	case s.Explained:
		if s.Mesh != nil && render.Mode(lighting.Explainer.Mode) == render.Zebra {
			fragment.Curvature(b, d)
		}
		if s.Mesh != nil && !d.Textured {
			b.UV[0] = fragment.UVs{}
		}
		fragment.Explain(b, d, lighting)
	case s.Material.Kind == scene.ShadowCatcher:
		w.catch(s)
		return
	case s.Material.Kind == scene.Lit:
		w.light(s)
		finishing.Source, finishing.Glow, finishing.GlowMapped = &b.Light, s.Numbers.Emissive, s.emissive.Texture != nil
	}
	fragment.Finish(b, lighting, &finishing)
}

// touch reads the contact picture, and reports whether it applies.
func (w *worker) touch(s *surface) bool {
	c := &w.plan.Contact
	if !c.Present || !s.Touches {
		return false
	}
	if b := &w.batch; w.clear {
		fragment.Fill(b, &b.Open, 1)
		fragment.Fill(b, &b.Key, 1)
	} else {
		fragment.Touch(b, &w.contact.Contact, &w.contact.key, s.Material.Kind == scene.ShadowCatcher)
	}
	return true
}

func (w *worker) catch(s *surface) {
	b, touched := &w.batch, w.touch(s)
	fragment.CatchSurround(b, &w.plan.Lighting, touched)
	for i := range w.plan.Lights {
		shining := w.shadow(i, touched)
		fragment.CatchLight(b, &shining)
	}
	fragment.FinishCatcher(b, &w.plan.Lighting)
}

// light reads a lit surface's other maps, and leaves what it reflects in the batch's Light.
func (w *worker) light(s *surface) {
	b, d, touched := &w.batch, &s.shaded, w.touch(s)
	if !touched && s.occlusion.Texture != nil {
		fragment.Fill(b, &b.Open, 1)
	}
	for _, m := range [...]*fragment.Map{&s.metal, &s.occlusion, &s.emissive, &s.normal} {
		if m.Texture != nil {
			fragment.FindTaps(b, m)
			fragment.ApplyColour(b, d, m)
		}
	}
	if s.normal.Texture != nil {
		fragment.Bump(b, d, &s.normal)
	}
	if !s.atCorners {
		w.reflect(s, touched)
		return
	}
	for corner := range int32(3) {
		fragment.Corner(b, d, corner)
		w.reflect(s, touched)
		fragment.Weigh(b, corner)
	}
}

func (w *worker) reflect(s *surface, touched bool) {
	b, d, lighting := &w.batch, &s.shaded, &w.plan.Lighting
	occluded := touched || s.occlusion.Texture != nil
	surrounded := occluded || lighting.Environment.Present || len(w.plan.Lights) == 0
	if surrounded {
		fragment.Surround(b, d, lighting.Ambient, occluded)
	}
	for i := range w.plan.Lights {
		shining := w.shadow(i, touched)
		shining.First, shining.Ambient = i == 0 && !surrounded, lighting.Ambient
		fragment.Shine(b, d, &shining)
		if s.Numbers.Sparkle > 0 {
			fragment.Sparkle(b, d, &shining)
		}
		if s.Numbers.Translucency > 0 && s.Casts {
			w.transmit(d, &w.plan.Lights[i])
		}
	}
}

func (w *worker) transmit(d *fragment.Draw, l *frame.Light) {
	for view := range l.Views {
		fragment.Transmit(&w.batch, d, &l.Light, &w.shadows.maps[l.FirstView+view])
	}
}

// shadow works out how much of a light reaches the batch.
func (w *worker) shadow(light int, touched bool) fragment.Shining {
	b, l := &w.batch, &w.plan.Lights[light]
	shining := fragment.Shining{Light: &l.Light, Shadowed: l.Shadowed, Lit: &b.Lit}
	switch {
	case touched && light == w.plan.Contact.Key:
		shining.Lit = &b.Key
	case l.Shadowed:
		fragment.Fill(b, &b.Lit, 1)
		for view := range l.Views {
			fragment.Shadow(b, &w.shadows.maps[l.FirstView+view])
		}
	}
	return shining
}
