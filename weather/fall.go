package weather

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/flakes"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/weather/internal/cover"
	"github.com/yunzi3d/yunzi/weather/internal/pattern"
)

// kind is one of the things that fall.
type kind struct {
	least, most, typical float64 // diameters, in mm
	speed                func(diameter float64) float64
	usual                float64 // the number that is drawn at 1 mm an hour
	box                  float64 // its share of the flakes' box
	bounce               float32
}

var (
	snowKind = kind{least: 2, most: 10, typical: typicalFlake, speed: flakeSpeed, usual: 30000, box: 1}
	rainKind = kind{least: 0.5, most: 5, typical: typicalDrop, speed: dropSpeed, usual: 4000, box: 0.7, bounce: 0.1}
	hailKind = kind{least: 4, most: 12, typical: typicalHail, speed: hailSpeed, usual: 700, box: 0.5, bounce: 0.13}
)

// thickening is the power of the rate by which the number of particles grows.
const thickening = 0.6

// swarm is the particles of one kind.
type swarm struct {
	*kind
	flakes.Swarm
	air     flakes.Air
	shelter cover.Shelter

	count, shown int     // at the peak rate, and now
	peak         float64 // mm an hour
	cells        []int32
	job          spread.Job
}

// particlesAtOnce are a piece of work for one core.
const particlesAtOnce = 1 << 13

func newSwarm(k *kind, count int, peak float64, seed uint32, magnify float64) *swarm {
	s := &swarm{kind: k, count: count, peak: peak}
	n := int(lane.Each(int32(count)))
	s.Speed, s.air.Seed, s.air.Bounce = make([]int32, n), lane.Hash(seed+uint32(k.usual)), k.bounce
	arrays := []*[]float32{&s.Diameter, &s.X, &s.Y, &s.Z, &s.Size, &s.QW}
	if k == &snowKind {
		arrays, s.cells = append(arrays, &s.QX, &s.QY, &s.QZ), make([]int32, n)
	}
	// Arrays that lie a whole number of pages apart would fight over the same sets of the cache.
	stride := (n+1023)&^1023 + 5*lane.Count
	memory := make([]float32, len(arrays)*stride)
	for i, array := range arrays {
		*array = memory[i*stride:][:n:n]
	}

	// Small ones are the commonest: sizes fall off exponentially.
	var diameters [256]float32
	var speeds [256]int32
	mean := k.typical - k.least
	for i := range diameters {
		d := k.least - mean*math.Log(1+(float64(i)+0.5)/256*math.Expm1((k.least-k.most)/mean))
		diameters[i], speeds[i] = float32(d/1000*magnify), int32(k.speed(d)*flakes.SpeedUnits)
	}
	for i := range n {
		h := lane.Hash(s.air.Seed ^ lane.Hash(uint32(i)))
		s.Diameter[i], s.Speed[i] = diameters[h&255], speeds[h&255]
		if s.cells != nil {
			s.cells[i] = int32(h >> 8 % (pattern.CrystalCells * pattern.CrystalCells))
		}
	}
	step := flakes.Drop
	if k == &snowKind {
		step = flakes.Tumble
	}
	s.job = func(_, piece int) {
		from, to := spread.Piece(piece, s.shown, particlesAtOnce)
		step(&s.Swarm, &s.air, int32(from), int32(to-from))
	}
	return s
}

// fall is all that is in the air.
type fall struct {
	crew             spread.Crew
	snow, rain, hail *swarm

	width, height float64 // of the flakes' inner box
	wind          float64 // the share of the wind that blows there
	magnify       float64

	flakes, streaks, stones scene.Node
}

func (w *World) newFall() (*fall, error) {
	size := max(w.size, smallestScene)
	f := &fall{width: 5 * size, height: 3.2 * size, wind: w.wind, magnify: math.Pow(max(size/smallestScene, 1), 0.9)}
	f.crew.Threads = w.options.Threads
	peak := &w.plan.peak
	kinds, peaks := [...]*kind{&snowKind, &rainKind, &hailKind}, [...]float64{peak.Snow, peak.Rain, peak.Hail}
	var counts [3]float64
	var sum float64
	for n, k := range kinds {
		counts[n] = k.usual * math.Pow(min(peaks[n], 40), thickening)
		sum += counts[n]
	}
	if given := w.options.Flakes; given != 0 && sum > 0 {
		for n := range counts {
			counts[n] *= float64(max(given, 0)) / sum
		}
		sum = float64(given)
	}
	if err := (scene.Counts{Particles: int64(sum)}).Check(w.options.Limits); err != nil {
		return nil, err
	}
	for n, s := range [...]**swarm{&f.snow, &f.rain, &f.hail} {
		*s = newSwarm(kinds[n], int(math.Round(counts[n])), peaks[n], w.options.Seed, f.magnify)
	}

	near := float32(0.4 * w.size) // of the lens, where one particle would hide the subject
	white := &scene.Material{Name: "flakes", Colour: mgl32.Vec3{1, 1, 1}, Roughness: 1, Alpha: scene.Blend, DoubleSided: true}
	f.flakes = scene.Node{Name: "flakes", Scenery: true, NoShadow: true, Material: white, Sprites: &scene.Sprites{Near: near}}
	picture := w.options.Flake
	if picture == nil && !w.options.SquareFlakes && f.snow.count > 0 {
		picture, f.flakes.Sprites.Cells = pattern.Crystals(), pattern.CrystalCells
	}
	if picture != nil {
		white.ColourMap.Texture = &scene.Texture{Name: "flake", Image: picture, WrapU: scene.Clamp, WrapV: scene.Clamp}
	}
	f.streaks = scene.Node{
		Name: "rain", Scenery: true, NoShadow: true,
		Material: &scene.Material{Name: "rain", Kind: scene.Unlit, Alpha: scene.Blend},
		Lines: &scene.Lines{
			Thickness: float32(0.0007 * f.magnify), Near: 1.5 * near,
			Ends: make([]mgl32.Vec3, 0, 2*f.rain.count), Colours: make([]mgl32.Vec4, 0, f.rain.count),
		},
	}
	f.stones = scene.Node{
		Name: "hail", Scenery: true, NoShadow: true,
		Material: &scene.Material{Name: "hail", Colour: mgl32.Vec3{0.85, 0.9, 0.95}, Roughness: 0.3},
		Spheres:  &scene.Spheres{Centres: make([]mgl32.Vec3, 0, f.hail.count), Radii: make([]float32, 0, f.hail.count)},
	}
	return f, nil
}

// smallestScene is the size of subject, in metres, up to which particles have their true size.
const smallestScene = 0.3

// place moves everything to time t, and appends the nodes that have anything in them.
func (f *fall) place(nodes []*scene.Node, t float64, c *Conditions, a *air, ground *cover.Cover) []*scene.Node {
	velocity, carried := a.wind(t, c)
	if s := f.snow; f.step(s, t, c.Snow, c, carried, ground) {
		n, sprites := s.shown, f.flakes.Sprites
		sprites.X, sprites.Y, sprites.Z, sprites.Size = s.X[:n], s.Y[:n], s.Z[:n], s.Size[:n]
		sprites.QX, sprites.QY, sprites.QZ, sprites.QW = s.QX[:n], s.QY[:n], s.QZ[:n], s.QW[:n]
		if sprites.Cells > 0 {
			sprites.Cell = s.cells[:n]
		}
		nodes = append(nodes, &f.flakes)
	}
	if f.step(f.rain, t, c.Rain, c, carried, ground) {
		f.streak(velocity)
		nodes = append(nodes, &f.streaks)
	}
	if s := f.hail; f.step(s, t, c.Hail, c, carried, ground) {
		stones := f.stones.Spheres
		stones.Centres, stones.Radii = stones.Centres[:0], stones.Radii[:0]
		for i, size := range s.Size[:s.shown] {
			if size > 0 {
				stones.Centres, stones.Radii = append(stones.Centres, mgl32.Vec3{s.X[i], s.Y[i], s.Z[i]}), append(stones.Radii, size/2)
			}
		}
		stones.Revision++
		nodes = append(nodes, &f.stones)
	}
	return nodes
}

// step runs a swarm's kernel, and reports whether any of it is falling.
func (f *fall) step(s *swarm, t, rate float64, c *Conditions, carried [2]float64, ground *cover.Cover) bool {
	if s.shown = 0; rate > 0 && s.count > 0 {
		s.shown = int(math.Round(float64(s.count) * math.Pow(min(rate/s.peak, 1), thickening)))
	}
	if s.shown == 0 {
		return false
	}
	a, width, height := &s.air, f.width*s.box, f.height
	if s.bounce > 0 {
		height /= 1 - flakes.BounceShare
	}
	a.Width, a.Height = float32(width), float32(height)
	a.Descent, a.Ticks = wrapped(t/height*flakes.Life/flakes.SpeedUnits), wrapped(t*flakes.TicksPerSecond)
	a.DriftX = float32(math.Mod(carried[0]*f.wind/width, flakes.Wider))
	a.DriftZ = float32(math.Mod(carried[1]*f.wind/width, flakes.Wider))
	a.Flutter = float32(0.018 * math.Sqrt(f.magnify))
	a.Swirl = float32(min(0.012+0.012*c.Wind*c.Gusts, 0.05) * height)
	a.SwirlX, a.SwirlZ = float32(math.Mod(0.13*t, 1)), float32(math.Mod(0.17*t+0.4, 1))

	// The shelter is found anew only when the wind has changed by enough to show.
	var slant [2]float32
	for k, v := range c.velocity() {
		const grain = 12
		slant[k] = float32(math.Sinh(math.Round(grain*math.Asinh(v*f.wind/s.speed(s.typical))) / grain))
	}
	if s.shelter.Heights == nil || slant != s.shelter.Slant {
		s.shelter.Slant = slant
		ground.FindShelter(&s.shelter)
	}
	a.Shelter, a.Side, a.Top, a.Floor = s.shelter.Heights, cover.ShelterSide, s.shelter.Top, float32(ground.OpenDepth())
	a.SlantX, a.SlantZ, a.CornerX, a.CornerZ = slant[0], slant[1], s.shelter.Corner[0], s.shelter.Corner[1]
	a.ScaleX, a.ScaleZ = s.shelter.Scale[0], s.shelter.Scale[1]
	f.crew.Run(spread.Pieces(s.shown, particlesAtOnce), s.job)
	return true
}

func wrapped(x float64) uint32 { return uint32(int64(math.Mod(math.Round(x), 1<<32))) }

// streak draws each raindrop as the path that it takes while the shutter is open.
func (f *fall) streak(wind [2]float64) {
	s, lines := f.rain, f.streaks.Lines
	shutter := float32(math.Pow(f.magnify, 0.85) / 160)
	full := float32(f.magnify * typicalDrop / 1000)
	lines.Ends, lines.Colours = lines.Ends[:0], lines.Colours[:0]
	for i, size := range s.Size[:s.shown] {
		if size <= 0 {
			continue
		}
		head := mgl32.Vec3{s.X[i], s.Y[i], s.Z[i]}
		back := mgl32.Vec3{-float32(wind[0] * f.wind), float32(s.Speed[i]) / flakes.SpeedUnits, -float32(wind[1] * f.wind)}.Mul(shutter)
		alpha := 0.3 * min(size/full, 1.6)
		if s.QW[i] == 0 { // a splash
			back, alpha = mgl32.Vec3{0, size / 3, 0}, 0.8*alpha
		}
		lines.Ends, lines.Colours = append(lines.Ends, head, head.Add(back)), append(lines.Colours, mgl32.Vec4{1, 1, 1, alpha})
	}
}
