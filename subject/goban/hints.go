package goban

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

// Hints look from Black's seat, or straight down. The framing is the same for every move.
func (g *Game) Hints() subject.Hints {
	frame := g.table.bounds()
	margin := mgl32.Vec3{1, 0, 1}.Mul(0.04 * frame.Size().Z())
	switch bowls := g.table.hasBowls(); {
	case g.top && !bowls:
		margin = mgl32.Vec3{-bevel, 0, -bevel} // wood from edge to edge
	case !g.top && bowls:
		margin[0] = 0 // the bowls are round, and stay well inside the corners
	}
	frame = mesh.Box{Min: frame.Min.Sub(margin), Max: frame.Max.Add(margin)}

	h := fromSeat()
	lines := g.captionLines()
	if g.top {
		h = fromAbove(frame.Size(), lines)
	}
	h.Frame, h.Tight, h.CaptionLines, h.View["yaw"], h.View["background"] = &frame, true, lines, "0", "#404946"
	return h
}

// fromSeat has a low lamp beyond the board, which brings the stones' shadows forward to where they
// can be seen. A level fill brightens the board's end and the bowls, and leaves those shadows dark.
func fromSeat() subject.Hints {
	return subject.Hints{
		View: subject.Args{"pitch": "53", "fov": "22"},
		Lights: []scene.Light{
			{Colour: mgl32.Vec3{0.98, 0.98, 1}, Intensity: 3.7, Softness: 6, Direction: mgl32.Vec3{0.68, -0.53, 0.5}},
			{Colour: mgl32.Vec3{1, 0.98, 0.94}, Intensity: 0.7, Softness: 25, NoShadow: true, Direction: mgl32.Vec3{-0.3, -0.02, -0.95}},
		},
		Environment: scene.Environment{Kind: scene.Studio, Yaw: 25, Strength: mgl32.Vec3{0.72, 0.7, 0.7}},
	}
}

// fromAbove has an even light with no soft boxes, whose reflections would cross the numbers.
func fromAbove(board mgl32.Vec3, captionLines int) subject.Hints {
	return subject.Hints{
		View:        subject.Args{"pitch": "90", "ortho": "true", "samples": "16", "size": diagramSize(board, captionLines)},
		Lights:      []scene.Light{{Colour: mgl32.Vec3{1, 1, 1}, Intensity: 2.6, Softness: 8, Direction: mgl32.Vec3{0.54, -0.6, 0.59}}},
		Environment: scene.Environment{Kind: scene.Overcast, Strength: mgl32.Vec3{1.1, 1.06, 1}},
	}
}

// diagramSize returns the size of picture that a board fills, above its caption.
func diagramSize(board mgl32.Vec3, captionLines int) string {
	const longSide, leastScale = 1000, 1.3 / mm // a number on a stone can be read at that scale
	scale := max(longSide/max(board.X(), board.Z()), leastScale)
	width, height := max(480, int(scale*board.X())), int(scale*board.Z())
	height += captionHeight(width, height, captionLines)
	return fmt.Sprintf("%dx%d", width&^1, height&^1) // video needs even sides
}
