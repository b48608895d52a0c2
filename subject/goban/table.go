package goban

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// table is the scene: the board, the bowls, and what is on them. From frame to frame only instances
// change, and small meshes are added, so that a renderer keeps what it has prepared.
type table struct {
	scene   scene.Scene
	layout  layout
	set     *set
	seed    uint32
	scatter float32
	glowing bool // stones are seen closely enough for the light that passes through them to show

	stones  [3]*scene.Node // by colour: those on the board, and in the air
	loose   [3]*scene.Node // those in the bowls and lids
	turnery *turnery       // nil without bowls
	bowl    [3]mgl32.Vec3  // where each player's stands
	lid     [3]mgl32.Vec3

	standing []stone      // on each point, in rows
	places   []mgl32.Vec3 // of those stones
	scratch  seating

	grid, stars, markup, arrows *scene.Node
	gaps                        map[kifu.Point]bool // in the grid
	inks                        [5]*scene.Material
	marks                       map[markKey]*scene.Node
	drawn                       []mark // what grid and arrows were built for
}

// The inks.
const (
	blackInk = iota
	whiteInk
	redInk
	coralInk // the red that shows on black
	blueInk
)

func newTable(s *story, r subject.Request) (*table, error) {
	shown, err := cropOf(s, r)
	if err != nil {
		return nil, err
	}
	top := r.String("view") == "top"
	t := &table{set: setNamed(r.String("set")), seed: uint32(r.Float("seed")), scatter: 1, marks: map[markKey]*scene.Node{}}
	if r.Given("scatter") {
		t.scatter = r.Float32("scatter")
	} else if top {
		t.scatter = 0.4
	}
	t.layout = newLayout(s.width, s.height, shown, t.set, flag(r, "coordinates", top || s.numbered != span{}))
	t.standing, t.places = make([]stone, s.width*s.height), make([]mgl32.Vec3, s.width*s.height)
	if err := t.addBoard(r); err != nil {
		return nil, err
	}

	// Stones are as fine as a picture of that many lines can show.
	lines := max(shown.Dx(), shown.Dy())
	segments := cmp.Or(r.Int("segments"), min(max(4*(135/lines), 20), 64))
	t.glowing = lines <= 13
	for _, c := range players {
		t.stones[c] = t.addStones(c, " stones", segments)
	}
	if top || s.numbered != (span{}) { // a bright highlight would hide part of a number
		black := t.stones[kifu.Black].Material
		black.Roughness = max(black.Roughness, 0.52)
	}
	if flag(r, "bowls", !top && shown == image.Rect(0, 0, s.width, s.height)) {
		t.addBowls(max(8, segments*3/4))
	}
	return t, t.scene.CheckLimits(r.Opener.Limits)
}

var players = [...]kifu.Colour{kifu.Black, kifu.White}

func (t *table) add(n *scene.Node) *scene.Node {
	t.scene.Nodes = append(t.scene.Nodes, n)
	return n
}

func (t *table) addBoard(r subject.Request) error {
	wood := &scene.Material{Name: "board", Colour: t.set.board.colour, Roughness: 0.55}
	if r.Given("texture") {
		picture, err := r.Picture("texture")
		if err != nil {
			return err
		}
		wood.Colour, wood.ColourMap = mgl32.Vec3{1, 1, 1}, topOnly(picture)
	} else {
		wood.ColourMap.Texture = boardTexture(t.layout.wood, t.set.board, t.seed)
	}
	if r.Given("colour") {
		wood.Colour = r.Colour("colour")
	}
	t.add(&scene.Node{Name: "board", Mesh: blockMesh(t.layout.wood), Material: wood})

	t.inks = [...]*scene.Material{
		blackInk: {Name: "black ink", Colour: mgl32.Vec3{0.010, 0.007, 0.005}, Roughness: 0.9},
		whiteInk: {Name: "white ink", Colour: mgl32.Vec3{0.92, 0.92, 0.9}, Roughness: 0.9},
		redInk:   {Name: "red ink", Colour: mgl32.Vec3{0.66, 0.035, 0.02}, Roughness: 0.9},
		coralInk: {Name: "coral ink", Colour: mgl32.Vec3{1, 0.17, 0.07}, Roughness: 0.9},
		blueInk:  {Name: "blue ink", Colour: mgl32.Vec3{0.02, 0.14, 0.62}, Roughness: 0.9},
	}
	onWood := func(name string, m *mesh.Mesh) *scene.Node {
		return t.add(&scene.Node{Name: name, Mesh: m, Material: t.inks[blackInk], Transform: mgl32.Translate3D(0, inkHeight, 0), NoShadow: true})
	}
	t.grid, t.stars = onWood("lines", nil), onWood("star points", nil)
	t.grid.Material = &scene.Material{Name: "lines", Kind: scene.Unlit, Colour: mgl32.Vec3{0.03, 0.024, 0.02}, Alpha: scene.Blend, ColourMap: scene.Map{Texture: softInk()}}
	t.rule(nil)
	if t.layout.coordinates {
		onWood("coordinates", coordinateMesh(&t.layout))
	}
	t.markup = t.add(&scene.Node{Name: "marks"})
	t.arrows = t.add(&scene.Node{Name: "arrows", Material: t.inks[blueInk], NoShadow: true, Transform: mgl32.Translate3D(0, t.set.thickness+0.4*mm, 0)})
	return nil
}

func (t *table) addStones(c kifu.Colour, name string, segments int) *scene.Node {
	material := t.set.mineral[c].Material(t.set.diameter[c])
	if !t.glowing {
		material.Translucency = 0
	} else if c == kifu.Black {
		material.Translucency *= 0.25 // under so low a lamp, the whole stone would turn green
	}
	return t.add(&scene.Node{Name: c.String() + name, Mesh: stoneMesh(t.set.stone(), segments), Material: material, Instances: []scene.Instance{}})
}

func (t *table) hasBowls() bool { return t.turnery != nil }

// bounds returns the box round the board, its stones and the bowls.
func (t *table) bounds() mesh.Box {
	box := t.layout.wood
	box.Max[1] += t.set.thickness
	if t.hasBowls() {
		for _, c := range players {
			box = box.Union(t.turnery.bowl.mesh.Bounds().Transform(mgl32.Translate3D(t.bowl[c].Elem())))
			box = box.Union(t.turnery.lid.mesh.Bounds().Transform(mgl32.Translate3D(t.lid[c].Elem())))
		}
	}
	return box
}

// addBowls sets each player's bowl at their right hand, and its lid beyond it.
func (t *table) addBowls(segments int) {
	size := bowlSize(max(t.layout.width, t.layout.height))
	t.turnery = turneryFor(t.set, size)
	edge := t.layout.wood.Max
	wood := &scene.Material{Name: "bowl", Colour: t.set.bowl.colour, Roughness: 0.24, ColourMap: scene.Map{Texture: t.turnery.texture}}
	bowls := t.add(&scene.Node{Name: "bowls", Mesh: t.turnery.bowl.mesh, Material: wood})
	lids := t.add(&scene.Node{Name: "lids", Mesh: t.turnery.lid.mesh, Material: wood})
	for _, c := range players {
		hand := float32(1)
		if c == kifu.White {
			hand = -1
		}
		near := max(0.38*edge.Z(), 62*mm*size)
		t.bowl[c] = mgl32.Vec3{edge.X() + size*(bowlRadius+14*mm), 0, near}.Mul(hand)
		t.lid[c] = mgl32.Vec3{edge.X() + size*(lidRadius+26*mm), 0, near - size*(bowlRadius+lidRadius+42*mm)}.Mul(hand)
		spin := mgl32.HomogRotate3DY(1.1 * float32(c))
		bowls.Instances = append(bowls.Instances, scene.Instance{Transform: mgl32.Translate3D(t.bowl[c].Elem()).Mul4(spin)})
		lids.Instances = append(lids.Instances, scene.Instance{Transform: mgl32.Translate3D(t.lid[c].Elem()).Mul4(spin)})

		t.loose[c] = t.addStones(c, " stones off the board", segments)
		for i, p := range t.turnery.bowl.heap {
			p.at, p.tilt = t.bowl[c].Add(spin.Mul4x1(p.at.Vec4(0)).Vec3()), mgl32.Mat4ToQuat(spin).Mul(p.tilt)
			t.put(t.loose[c], c, ^i, p, 1)
		}
		// Between the stones shows the shade of more stones, not wood.
		depths := &mesh.Mesh{}
		polygon(depths, regular(t.bowl[c].Add(mgl32.Vec3{0, size*bowlFloor + inkHeight, 0}), 32, size*bowlFloorEnd)...)
		t.add(&scene.Node{Name: c.String() + " depths", Mesh: depths, NoShadow: true,
			Material: &scene.Material{Name: c.String() + " depths", Colour: t.loose[c].Material.Colour.Mul(0.25), Roughness: 1}})
	}
}
