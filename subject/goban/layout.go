package goban

import (
	"image"
	"strings"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/subject"
)

const mm = 0.001

// layout places the part of the board that is shown. It rests on y = 0, with Black's side towards +Z.
type layout struct {
	width, height int             // of the whole board, in lines
	shown         image.Rectangle // in points
	across, along float32         // between lines
	origin        mgl32.Vec3      // of point (0, 0)
	wood          mesh.Box
	coordinates   bool
}

// Distances from the outermost line that is shown.
const (
	cutMargin        = 14.5 * mm
	letteredMargin   = 31 * mm
	coordinateOffset = 20 * mm
	cutLineLength    = 14 * mm // where the board goes on, so do its lines
)

// side is one of the four edges of the part that is shown.
type side struct{ cut, lettered bool }

func newLayout(width, height int, shown image.Rectangle, set *set, coordinates bool) layout {
	l := layout{width: width, height: height, shown: shown, across: set.across, along: set.along, coordinates: coordinates}
	margin := func(s side) float32 {
		switch {
		case s.lettered:
			return letteredMargin
		case s.cut:
			return cutMargin
		}
		return set.margin
	}
	left, right, top, bottom := l.sides()
	size := mgl32.Vec3{
		margin(left) + margin(right) + l.across*float32(shown.Dx()-1), 0,
		margin(top) + margin(bottom) + l.along*float32(shown.Dy()-1),
	}
	size[1] = mgl32.Clamp(0.125*min(size[0], size[2]), 15*mm, 80*mm)
	l.wood = mesh.Box{Min: mgl32.Vec3{-size[0] / 2, 0, -size[2] / 2}, Max: mgl32.Vec3{size[0] / 2, size[1], size[2] / 2}}
	l.origin = l.wood.Min.Add(mgl32.Vec3{margin(left) - l.across*float32(shown.Min.X), size[1], margin(top) - l.along*float32(shown.Min.Y)})
	return l
}

// sides letters the board's real edges, or the left and bottom where there is no real one.
func (l *layout) sides() (left, right, top, bottom side) {
	left.cut, right.cut = l.shown.Min.X > 0, l.shown.Max.X < l.width
	top.cut, bottom.cut = l.shown.Min.Y > 0, l.shown.Max.Y < l.height
	if l.coordinates {
		left.lettered, right.lettered = !left.cut || right.cut, !right.cut
		bottom.lettered, top.lettered = !bottom.cut || top.cut, !top.cut
	}
	return left, right, top, bottom
}

func (l *layout) shows(p kifu.Point) bool { return image.Point(p).In(l.shown) }

// place returns where two lines cross.
func (l *layout) place(p kifu.Point) mgl32.Vec3 {
	return l.origin.Add(mgl32.Vec3{l.across * float32(p.X), 0, l.along * float32(p.Y)})
}

func (l *layout) pointAt(world mgl32.Vec3) (kifu.Point, bool) {
	d := world.Sub(l.origin)
	p := kifu.Point{X: int(math32.Round(d.X() / l.across)), Y: int(math32.Round(d.Z() / l.along))}
	return p, l.shows(p) && d.Y() > -2*mm
}

// cropOf returns the points to show: those that crop names, or else those that the record asks for.
func cropOf(s *story, r subject.Request) (image.Rectangle, error) {
	whole := image.Rect(0, 0, s.width, s.height)
	board := kifu.NewBoard(s.width, s.height)
	crop := r.String("crop")
	switch {
	case crop == "":
		for i := s.last; i >= 0; i-- {
			if node := s.steps[i].node; node.Values("VW") != nil {
				if a, b, ok := board.View(node); ok {
					return cell(a).Union(cell(b)), nil
				}
				break
			}
		}
		return whole, nil
	case crop == "none":
		return whole, nil
	case crop == "auto":
		return roundThePlay(s, whole), nil
	case !strings.ContainsAny(crop, ":0123456789"):
		return namedPart(crop, whole, r)
	}
	from, to, ok := strings.Cut(strings.Replace(crop, "-", ":", 1), ":")
	if !ok {
		return whole, r.Errorf("crop", "needs two corners, such as A1:K8")
	}
	var part image.Rectangle
	for _, name := range []string{from, to} {
		corner, err := board.ParsePoint(name)
		if err != nil {
			return whole, r.Errorf("crop", "%w", err)
		}
		part = part.Union(cell(corner))
	}
	return part, nil
}

func cell(p kifu.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

// namedPart returns a half or a quarter of the board, with the middle line.
func namedPart(name string, part image.Rectangle, r subject.Request) (image.Rectangle, error) {
	size := part.Max
	for word := range strings.SplitSeq(name, "-") {
		switch word {
		case "left":
			part.Max.X = size.X/2 + 1
		case "right":
			part.Min.X = max(part.Min.X, (size.X-1)/2)
		case "top":
			part.Max.Y = size.Y/2 + 1
		case "bottom":
			part.Min.Y = max(part.Min.Y, (size.Y-1)/2)
		default:
			return part, r.Errorf("crop", "must be two corners such as A1:K8, or %s", subject.Either(subject.Find(params, "crop").Choices))
		}
	}
	return part, nil
}

// roundThePlay returns the stones and marks of the whole line, a line more on each side, and any edge that is near.
func roundThePlay(s *story, whole image.Rectangle) image.Rectangle {
	var used image.Rectangle
	board := kifu.NewBoard(s.width, s.height)
	for _, step := range s.steps {
		if changesStones(step.node) {
			_ = board.SetUp(step.node) // the line has been replayed
			for i := range s.width * s.height {
				if board.At(s.point(i)) != kifu.Empty {
					used = used.Union(cell(s.point(i)))
				}
			}
		}
		if step.move.Colour != kifu.Empty && !step.move.Pass {
			used = used.Union(cell(step.move.Point))
		}
		marks, _ := board.Marks(step.node)
		for _, m := range marks {
			used = used.Union(cell(m.Point))
		}
	}
	if used.Empty() {
		return whole
	}
	const near = 3
	reach := func(low, high, size int) (int, int) {
		if low--; low <= near {
			low = 0
		}
		if high++; high >= size-near {
			high = size
		}
		return low, high
	}
	used.Min.X, used.Max.X = reach(used.Min.X, used.Max.X, s.width)
	used.Min.Y, used.Max.Y = reach(used.Min.Y, used.Max.Y, s.height)
	return used
}
