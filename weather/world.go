package weather

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/weather/internal/cover"
)

// Options set a world's size and look. The zero value suits most subjects.
type Options struct {
	Area   float64 // the side of the square ground on which snow is worked out, in metres; 0 suits the subject
	Cells  int     // of the snow's grid, across the subject; 0 suits it
	Repose float64 // the steepest slope that holds snow, in degrees; 0 is 50

	// Flakes is the number of particles that are drawn when the fall is heaviest.
	// 0 suits the rate, and a negative number draws none. It never changes the mean depth.
	Flakes int

	// ByFlakes lays snow by the classic method: each flake that lands raises the corners of its cell.
	ByFlakes bool

	Flake        image.Image // cut out by its alpha; nil is six-armed crystals
	SquareFlakes bool        // plain squares, in place of the crystals
	Ground       image.Image // covers the area once, and repeats; an [image.Uniform] is a colour, and nil is paving
	Backdrop     image.Image // in place of the sky
	NoFog        bool
	NoTrees      bool // leave the horizon bare
	OnlySnow     bool // leave out the subject and the ground

	Seed    uint32
	Threads int // that place particles; 0 is all cores
	Limits  scene.Limits
}

// Balance is the state of the snow on the area. It counts frozen water only, and
// Fallen = Lying + Melted + Lost.
type Balance struct {
	Fallen, Lying, Melted float64 // kg
	Lost                  float64 // kg that has blown over the border
	MeanDepth             float64 // the lying volume ÷ the area, in metres
	MaxDepth              float64
}

// World is a subject on open ground, in a spell of weather. One goroutine uses it at a time.
type World struct {
	options Options
	subject []*scene.Node
	bounds  mesh.Box
	size    float64 // of what the picture shows, in metres
	wind    float64 // the share of the wind at 10 m that blows round the subject

	plan  plan
	air   air
	cover *cover.Cover
	place float64 // to which the cover was last taken

	*look // made when it is first drawn
}

// look is all that only pictures need.
type look struct {
	scene    scene.Scene
	standing []*scene.Node // the subject, the ground, and last the ground beyond the area
	wettable wettable
	lying    lying
	alone    scene.Node // the closed cover, with OnlySnow
	fall     *fall
	sky      sky
}

// New puts the nodes of a scene in the weather, just where they are: the ground is y = 0, and the
// area is centred on the origin. on may be nil. Its nodes must not change afterwards.
func New(ctx context.Context, on *scene.Scene, spell Spell, o Options) (*World, error) {
	if on == nil {
		on = new(scene.Scene)
	}
	o.Repose = cmp.Or(o.Repose, 50)
	if err := cmp.Or(spell.check(), o.check()); err != nil {
		return nil, err
	}
	w := &World{subject: on.Nodes, bounds: on.Bounds()}
	if w.bounds.Empty() || w.bounds.Size().Len() == 0 {
		o.Area = cmp.Or(o.Area, 2)
		half := float32(o.Area / 4)
		w.bounds = mesh.Box{Min: mgl32.Vec3{-half, 0, -half}, Max: mgl32.Vec3{half, half / 2, half}}
	}
	o.Area = cmp.Or(o.Area, areaFor(w.bounds))
	w.options, w.size, w.wind = o, float64(w.bounds.Size().Len()), windShare(max(float64(w.bounds.Max[1])/2, 0.05))
	if !(w.size > 1e-6 && w.size < 1e7) {
		return nil, fmt.Errorf("the subject is %g m across, and weather needs 0.001 mm to 10,000 km", w.size)
	}
	w.plan, w.air = newPlan(&spell, w.wind), newAir(spell, o.Seed)

	layer := cover.Options{Area: o.Area, Cells: o.Cells, Repose: o.Repose, Seed: o.Seed, Limits: o.Limits}
	if o.ByFlakes { // each flake lands a dozen times in the course of a film
		layer.Landings = max(12*min(cmp.Or(o.Flakes, int(snowKind.usual)), o.Limits.OrDefaults().Particles)/max(len(w.plan.steps), 1), 1)
	}
	var err error
	if w.cover, err = cover.New(ctx, on, w.plan.steps, layer); err != nil {
		return nil, err
	}
	return w, nil
}

// MaxCells is the most that Options.Cells may be.
const MaxCells = 2000

func (o *Options) check() error {
	switch {
	case !(o.Area == 0 || o.Area >= 1e-6 && o.Area <= 1e8):
		return fmt.Errorf("the area's side must be 0.001 mm to 100,000 km, not %g m", o.Area)
	case o.Cells < 0 || o.Cells > MaxCells:
		return fmt.Errorf("the grid has up to %d cells across, not %d", MaxCells, o.Cells)
	case !(o.Repose >= 10 && o.Repose <= 80):
		return fmt.Errorf("the angle of repose must be 10 to 80 degrees, not %g", o.Repose)
	}
	return scene.Counts{Particles: int64(o.Flakes)}.Check(o.Limits)
}

// areaFor leaves room for drifts and shelter round a subject, and rounds up to two figures.
func areaFor(box mesh.Box) float64 {
	reach := max(-box.Min[0], box.Max[0], -box.Min[2], box.Max[2])
	side := float64(max(4*reach, 2*reach+3*box.Max[1]))
	places := 1 - math.Floor(math.Log10(side))
	if places > 0 {
		return math.Ceil(side*math.Pow(10, places)) / math.Pow(10, places)
	}
	return math.Ceil(side/math.Pow(10, -places)) * math.Pow(10, -places)
}

// Area returns the side of the square ground, in metres.
func (w *World) Area() float64 { return w.options.Area }

// Frame returns the box that a picture should show.
func (w *World) Frame() mesh.Box {
	box, deepest, depth := w.bounds, 0.0, 0.0
	for _, step := range w.plan.steps {
		depth = max(depth*(1-step.Settle/2)+step.Depth-step.Melt/150, 0)
		deepest = max(deepest, depth)
	}
	size := box.Size()
	box.Max[1] = max(box.Max[1]+min(float32(deepest), min(size[0], size[2])/4), float32(deepest)+0.6*size[1])
	box.Min[1] += min(float32(deepest), max(float32(deepest)-size[1]/3, 0)*1.2)
	if half := float32(w.options.Area / 2); w.options.OnlySnow {
		box.Min[0], box.Min[2], box.Max[0], box.Max[2] = -half, -half, half, half
	}
	return box
}

// SetSpell changes the weather, from its start.
func (w *World) SetSpell(spell Spell) error {
	if err := spell.check(); err != nil {
		return err
	}
	w.plan, w.air = newPlan(&spell, w.wind), newAir(spell, w.options.Seed)
	w.cover.Restart(w.plan.steps)
	if w.place = -1; w.look != nil {
		w.lying.place, w.fall = -1, nil
	}
	return nil
}

// Conditions returns the weather at t seconds into the film.
func (w *World) Conditions(t float64) Conditions { return w.air.at(t) }

func (w *World) placeAt(t float64) float64 {
	return w.plan.place(w.air.spell.Hour(t), w.air.spell.Hours)
}

func (w *World) seek(ctx context.Context, place float64) error {
	if place == w.place {
		return nil
	}
	w.place = -1
	err := w.cover.Seek(ctx, place)
	if err == nil {
		w.place = place
	}
	return err
}

// Balance measures the snow at t seconds into the film.
func (w *World) Balance(ctx context.Context, t float64) (Balance, error) {
	if err := w.seek(ctx, w.placeAt(t)); err != nil {
		return Balance{}, err
	}
	totals := w.cover.Totals()
	return Balance{
		Fallen: totals.Fallen, Lying: totals.Lying, Melted: totals.Melted, Lost: totals.Lost,
		MeanDepth: totals.MeanDepth, MaxDepth: totals.MaxDepth,
	}, nil
}

// Depth returns the depth of the snow at time t, on the highest surface that is not above a point.
func (w *World) Depth(ctx context.Context, t float64, point mgl32.Vec3) (float64, error) {
	if err := w.seek(ctx, w.placeAt(t)); err != nil {
		return 0, err
	}
	return float64(w.cover.Depth(point)), nil
}

// Solid returns the subject, the square of ground and the snow at time t, for measuring and export.
// The snow is one closed mesh. Nothing that is falling is included.
func (w *World) Solid(ctx context.Context, t float64) (*scene.Scene, error) {
	if err := w.seek(ctx, w.placeAt(t)); err != nil {
		return nil, err
	}
	s := new(scene.Scene)
	if !w.options.OnlySnow {
		s.Nodes = append(append(s.Nodes, w.subject...), w.groundNode())
	}
	if m := w.cover.Solid(); m != nil {
		s.Nodes = append(s.Nodes, &scene.Node{Name: "snow", Mesh: m, Material: snowMaterial()})
	}
	return s, nil
}

// Scene returns all that shows at t seconds into the film, with its lights, fog and sky but no camera.
// The result is reused by the next call, and a steady frame allocates nothing.
func (w *World) Scene(ctx context.Context, t float64) (*scene.Scene, error) {
	if err := w.prepare(); err != nil {
		return nil, err
	}
	t = clamp(t, 0, 1e9)
	place := w.shownPlace(t)
	if err := w.seek(ctx, place); err != nil {
		return nil, err
	}
	if place != w.lying.place {
		if w.lying.place = place; w.options.OnlySnow {
			w.alone.Mesh = w.cover.Solid()
		} else {
			w.cover.Draw(&w.lying.Drawing)
		}
	}

	s, c := &w.scene, w.air.at(t)
	*s = scene.Scene{Nodes: s.Nodes[:0], Lights: s.Lights[:0]}
	if !w.options.OnlySnow {
		w.wettable.soak(float32(w.plan.wetness(w.placeAt(t))))
		s.Nodes = append(s.Nodes, w.standing...)
		if w.cover.Hides() { // the ground beyond the area would be drawn for nothing
			s.Nodes = s.Nodes[:len(s.Nodes)-1]
		}
		s.Nodes = w.lying.nodes(s.Nodes, w.cover)
	} else if w.alone.Mesh != nil {
		s.Nodes = append(s.Nodes, &w.alone)
	}
	light := w.light(s, t, &c)
	w.fall.streaks.Material.Colour = array(light.ambient.Scale(0.75).Along(light.sun, 0.1))
	w.fall.flakes.Material.Emissive = array(light.ambient.Scale(0.1).Along(light.sun, 0.08))
	w.fall.stones.Material.Emissive = array(light.ambient.Scale(0.25)) // ice carries light round to its underside
	s.Nodes = w.fall.place(s.Nodes, t, &c, &w.air, w.cover)
	return s, nil
}

func (w *World) prepare() (err error) {
	if w.look == nil {
		w.look = &look{alone: scene.Node{Name: "snow", Material: snowMaterial()}}
		w.lying.setUp(max(w.size, smallestScene/3))
		w.standing = append(w.wettable.copy(w.subject), w.wettable.copy(w.groundNodes())...)
		if w.options.Backdrop != nil {
			w.sky.haze = hazeOf(w.options.Backdrop)
		} else if !w.options.NoTrees && !w.options.OnlySnow {
			w.sky.woods = newWoods(float32(0.7 * cover.Horizon * w.options.Area))
		}
	}
	if w.fall == nil {
		w.fall, err = w.newFall()
	}
	return err
}

// shownPlace returns the place of the cover that is drawn at time t. It moves on only when the
// snow has changed by enough to show, since each change costs a mesh and a shadow map.
func (w *World) shownPlace(t float64) float64 {
	place := w.placeAt(t)
	n := int(place)
	if n >= len(w.plan.steps) {
		return place
	}
	const visible, mostParts = 0.16, 64 // cells
	step := &w.plan.steps[n]
	parts := clamp(math.Ceil((step.Depth+step.Melt/100)/(visible*float64(w.cover.Cell()))), 1, mostParts)
	return float64(n) + math.Floor((place-float64(n))*parts+1e-9)/parts
}
