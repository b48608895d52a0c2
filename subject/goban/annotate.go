package goban

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// markKey tells apart the meshes and inks of marks.
type markKey struct {
	shape   kifu.Shape
	text    string
	onStone bool
	ink     int
}

// annotate draws marks on the stones and the wood, once the stones have been arranged.
func (t *table) annotate(marks []mark) {
	for _, node := range t.markup.Children {
		node.Instances = node.Instances[:0]
	}
	t.markup.Children = t.markup.Children[:0]
	t.ruleFor(marks)
	for _, m := range marks {
		if m.Shape == kifu.Line || m.Shape == kifu.Arrow || !t.layout.shows(m.Point) {
			continue
		}
		i := m.Point.Y*t.layout.width + m.Point.X
		under := t.standing[i].colour
		key := markKey{m.Shape, m.Text, under != kifu.Empty, blackInk}
		switch {
		case m.accent && under == kifu.Black:
			key.ink = coralInk
		case m.accent:
			key.ink = redInk
		case m.Shape == kifu.Selected:
			key.ink = blueInk
		case m.Shape == kifu.WhiteTerritory, m.Shape != kifu.BlackTerritory && under == kifu.Black:
			key.ink = whiteInk
		}
		at := t.places[i]
		if !key.onStone {
			at = t.layout.place(m.Point).Add(mgl32.Vec3{0, 2 * inkHeight, 0})
		}
		node := t.markNode(key)
		if len(node.Instances) == 0 {
			t.markup.Children = append(t.markup.Children, node)
		}
		node.Instances = append(node.Instances, scene.Instance{Transform: mgl32.Translate3D(at.Elem())})
	}
}

func (t *table) markNode(key markKey) *scene.Node {
	node := t.marks[key]
	if node == nil {
		node = &scene.Node{Name: "mark " + key.text, Mesh: markMesh(key.shape, key.text), Material: t.inks[key.ink], NoShadow: true}
		if key.onStone {
			node.Mesh = drape(node.Mesh, surface(new(t.set.stone())))
		}
		node.Mesh = unlessEmpty(node.Mesh)
		if len(t.marks) > 4*len(t.places) { // a long record may never repeat a label
			maps.DeleteFunc(t.marks, func(_ markKey, n *scene.Node) bool { return len(n.Instances) == 0 })
		}
		t.marks[key] = node
	}
	return node
}

// ruleFor redraws the arrows, and the gaps that the lines leave round marks, if they have changed.
func (t *table) ruleFor(marks []mark) {
	if slices.Equal(marks, t.drawn) {
		return
	}
	t.drawn = append(t.drawn[:0], marks...)
	gaps, arrows := map[kifu.Point]bool{}, &mesh.Mesh{}
	for _, m := range marks {
		switch {
		case m.Shape == kifu.Line || m.Shape == kifu.Arrow:
			if t.layout.shows(m.Point) && t.layout.shows(m.To) {
				arrow(arrows, t.layout.place(m.Point), t.layout.place(m.To), m.Shape == kifu.Arrow)
			}
		case m.Shape != dot && !isTerritory(m.Shape):
			gaps[m.Point] = true
		}
	}
	if !maps.Equal(gaps, t.gaps) {
		t.rule(gaps)
	}
	t.arrows.Mesh = unlessEmpty(arrows)
}

func (t *table) rule(gaps map[kifu.Point]bool) {
	t.gaps, t.grid.Mesh, t.stars.Mesh = gaps, unlessEmpty(gridMesh(&t.layout, gaps, softStroke)), starMesh(&t.layout, gaps)
}

// solid returns the scene with its lines as plain strokes, which need no texture.
func (t *table) solid() *scene.Scene {
	s, grid := t.scene, *t.grid
	grid.Mesh, grid.Material = unlessEmpty(gridMesh(&t.layout, t.gaps, stroke)), t.inks[blackInk]
	s.Nodes = slices.Clone(s.Nodes)
	s.Nodes[slices.Index(s.Nodes, t.grid)] = &grid
	return &s
}
