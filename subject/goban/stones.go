package goban

import (
	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/scene"
)

// How high a stone is held before it is placed, and how high captures are carried.
const (
	placingHeight = 14 * mm
	liftingHeight = 30 * mm
)

// arrange puts every stone in its place for a moment of a move.
func (t *table) arrange(p *position, now progress) {
	// While captures wait to be lifted they stand beside the new stone.
	crowded := t.scratch.crowded[:0]
	for i, s := range p.stones {
		if s.colour == kifu.Empty {
			s = p.before[i]
		}
		crowded = append(crowded, s)
	}
	t.scratch.crowded = crowded
	from, to, share := p.before, crowded, now.placed
	if now.placed == 1 {
		from, to, share = crowded, p.stones, now.lifted
	}
	start, end := t.seat(&t.scratch.start, from), t.seat(&t.scratch.end, to)

	var inLid [3]int // by the colour of the stones
	for _, c := range players {
		t.stones[c].Instances = t.stones[c].Instances[:0]
		inLid[c] = p.board.CapturedBy(c.Opponent())
	}
	copy(t.standing, p.stones)
	for i := len(crowded) - 1; i >= 0; i-- {
		s := crowded[i]
		captured := p.stones[i].colour == kifu.Empty
		if s.colour == kifu.Empty || (captured && now.lifted == 1) {
			continue
		}
		place, size := pose{end[i], mgl32.QuatIdent()}, float32(1)
		switch {
		case captured && now.placed == 1:
			place, size = t.carry(start[i], s.colour, inLid[s.colour]-1, now.lifted)
		case from[i] != s:
			place.at[1] += placingHeight * (1 - share) * (1 - share)
		case share < 1:
			place.at = start[i].Add(end[i].Sub(start[i]).Mul(share))
		}
		if captured {
			inLid[s.colour]--
		}
		if t.places[i] = place.at; t.layout.shows(kifu.Point{X: i % t.layout.width, Y: i / t.layout.width}) {
			t.put(t.stones[s.colour], s.colour, i+int(s.move)*len(crowded), place, size)
		}
	}
	if t.hasBowls() {
		inBowl := len(t.turnery.bowl.heap)
		for _, c := range players {
			t.loose[c].Instances = t.loose[c].Instances[:inBowl]
			for n := range min(inLid[c], len(t.turnery.lid.heap)) {
				t.put(t.loose[c], c, ^(inBowl + n), t.prison(c, n), 1)
			}
		}
	}
}

// prison returns where the nth prisoner of a colour lies, in the lid of the other player.
func (t *table) prison(c kifu.Colour, n int) pose {
	p := t.turnery.lid.heap[n]
	if c == kifu.Black {
		half := mgl32.Quat{V: mgl32.Vec3{0, 1, 0}}
		p = pose{half.Rotate(p.at), half.Mul(p.tilt).Mul(half.Conjugate())}
	}
	p.at = p.at.Add(t.lid[c.Opponent()])
	return p
}

// carry returns a captured stone on its way to the lid. If there is no room or no lid, it rises and dwindles.
func (t *table) carry(from mgl32.Vec3, c kifu.Colour, n int, share float32) (p pose, size float32) {
	level := mgl32.QuatIdent()
	if !t.hasBowls() || n >= len(t.turnery.lid.heap) {
		return pose{from.Add(mgl32.Vec3{0, liftingHeight * share, 0}), level}, max(0.01, 1-share*share)
	}
	to, across := t.prison(c, n), smooth(share)
	p = pose{from.Add(to.at.Sub(from).Mul(across)), mgl32.QuatNlerp(level, to.tilt, across)}
	p.at[1] = from[1] + (to.at[1]-from[1])*share*share*share*share + 4*liftingHeight*share*(1-share)
	return p, 1
}

// put adds a stone to a node. Its number gives it its own shade and pattern.
func (t *table) put(node *scene.Node, c kifu.Colour, number int, p pose, size float32) {
	own := t.set.mineral[c].Instance(uint64(t.seed), uint64(number))
	across := size * t.set.diameter[c] / t.set.diameter[kifu.Black]
	own.Transform = p.tilt.Mat4().Mul4(mgl32.Scale3D(across, size, across))
	own.Transform.SetCol(3, p.at.Vec4(1))
	node.Instances = append(node.Instances, own)
}

// seating is the memory that arrange and seat reuse.
type seating struct {
	crowded    []stone
	start, end []mgl32.Vec3
	runs       []run
}

// run is stones of one row that touch, and so move together.
type run struct {
	column int     // of the first
	stones int     // how many
	sum    float32 // of where each would have the row begin, if the whole row were packed tight
}

func (r run) begin() float32 { return r.sum / float32(r.stones) }

// seat returns where stones sit: as a hand would leave them, then nudged along their rows by as little as
// will part them. That is an isotonic regression, found by pooling neighbours. Rows are too far apart to touch.
func (t *table) seat(buffer *[]mgl32.Vec3, stones []stone) []mgl32.Vec3 {
	const sideways, clearance = 1.0 * mm, 0.02 * mm
	l := &t.layout
	lengthways := min(sideways, (l.along-t.set.diameter[kifu.Black]-clearance)/2)
	places := append((*buffer)[:0], make([]mgl32.Vec3, len(stones))...)
	*buffer = places
	for y := range l.height {
		row, seats := stones[y*l.width:][:l.width], places[y*l.width:]
		runs, packed := t.scratch.runs[:0], float32(0)
		for x, s := range row {
			if s.colour == kifu.Empty {
				continue
			}
			slip := func(axis uint32) float32 {
				return t.scatter * random(uint32(y*l.width+x), 2*uint32(s.move)+axis, t.seed)
			}
			at := l.place(kifu.Point{X: x, Y: y}).Add(mgl32.Vec3{sideways * slip(0), 0, lengthways * slip(1)})
			width := t.set.diameter[s.colour] + clearance
			seats[x] = mgl32.Vec3{packed + width/2, at[1], at[2]}
			packed += width
			next := run{x, 1, at[0] - seats[x][0]}
			for n := len(runs) - 1; n >= 0 && runs[n].begin() > next.begin(); n-- {
				next, runs = run{runs[n].column, runs[n].stones + next.stones, runs[n].sum + next.sum}, runs[:n]
			}
			runs = append(runs, next)
		}
		t.scratch.runs = runs
		for x := l.width - 1; len(runs) > 0; x-- {
			last := runs[len(runs)-1]
			// Rounding keeps a stone exactly still when others join its row.
			seats[x][0] = math32.Round((seats[x][0]+last.begin())/(clearance/4)) * (clearance / 4)
			if x == last.column {
				runs = runs[:len(runs)-1]
			}
		}
	}
	return places
}
