package goban

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/kifu"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/shape"
	"github.com/yunzi3d/yunzi/subject/internal/mineral"
)

// set is a kind of stones, with the board and bowls that go with them.
type set struct {
	across, along float32 // between the board's lines
	margin        float32 // beyond the outermost
	lens          bool    // stones are domed on both sides
	thickness     float32
	rim           float32    // its radius; 0 is the usual proportion
	diameter      [3]float32 // by colour
	mineral       [3]mineral.Kind
	board, bowl   timber
}

func setNamed(name string) *set {
	switch name {
	case "shell", "slate":
		return &set{
			across: 22 * mm, along: 23.7 * mm, margin: 14.1 * mm, lens: true, thickness: 8.8 * mm,
			diameter: [3]float32{kifu.Black: 22.2 * mm, kifu.White: 21.9 * mm},
			mineral:  [3]mineral.Kind{kifu.Black: mineral.Slate, kifu.White: mineral.Shell},
			board:    timber{mgl32.Vec3{0.80, 0.53, 0.20}, 0.85}, bowl: timber{mgl32.Vec3{0.36, 0.17, 0.06}, 2},
		}
	case "glass":
		return &set{
			across: 22.6 * mm, along: 24 * mm, margin: 16 * mm, lens: true, thickness: 8 * mm,
			diameter: [3]float32{kifu.Black: 21.6 * mm, kifu.White: 21.6 * mm},
			mineral:  [3]mineral.Kind{kifu.Black: mineral.BlackGlass, kifu.White: mineral.WhiteGlass},
			board:    timber{mgl32.Vec3{0.76, 0.545, 0.26}, 0.8}, bowl: timber{mgl32.Vec3{0.12, 0.06, 0.034}, 2},
		}
	}
	return &set{
		across: 23.5 * mm, along: 25 * mm, margin: 18 * mm, thickness: 6.8 * mm, rim: 2.1 * mm,
		diameter: [3]float32{kifu.Black: 22.2 * mm, kifu.White: 22 * mm},
		mineral:  [3]mineral.Kind{kifu.Black: mineral.BlackYunzi, kifu.White: mineral.WhiteYunzi},
		board:    timber{mgl32.Vec3{0.77, 0.47, 0.165}, 1}, bowl: timber{mgl32.Vec3{0.23, 0.08, 0.036}, 2.2},
	}
}

// stone returns the shape of the black stones. The white ones are the same, scaled across.
func (s *set) stone() shape.Stone {
	build := shape.SingleStone
	if s.lens {
		build = shape.DoubleStone
	}
	stone, _ := build(float64(s.diameter[kifu.Black]), float64(s.thickness), float64(s.rim)) // every set's size is possible
	return stone
}

// surface returns the heights of a stone's underside and top, at a distance from its axis.
func surface(stone *shape.Stone) func(r float32) (under, top float32) {
	domeRadius, _ := stone.Dome()
	dome, flat, rim, height := float32(domeRadius), float32(stone.A), float32(stone.C), float32(stone.Height())
	rimCentre := rim
	if stone.Double {
		rimCentre = height / 2
	}
	join := flat * dome / (dome - rim)
	return func(r float32) (under, top float32) {
		onRim := rise(rim, max(0, r-flat))
		if top = rimCentre + onRim; r < join {
			top = height - dome + rise(dome, r)
		}
		if stone.Double {
			return height - top, top
		}
		return rimCentre - onRim, top
	}
}

// recent keeps the last few things that were made. A viewer opens the subject again for each change of a
// parameter, and renderers know meshes and textures by their address. What it returns is read-only.
type recent[K comparable, V any] struct {
	mu   sync.Mutex
	made map[K]V
}

func (c *recent[K, V]) get(key K, build func() V) V {
	const room = 8
	c.mu.Lock()
	defer c.mu.Unlock()
	value, ok := c.made[key]
	if !ok {
		if c.made == nil || len(c.made) == room {
			c.made = map[K]V{}
		}
		value = build()
		c.made[key] = value
	}
	return value
}

var stoneMeshes recent[shape.Stone, *mesh.Mesh]

func stoneMesh(stone shape.Stone, segments int) *mesh.Mesh {
	stone.Segments, stone.Rings = segments, max(4, segments*2/7)
	return stoneMeshes.get(stone, func() *mesh.Mesh {
		m, _ := stone.Mesh() // the parameter's range keeps it within every limit
		return m
	})
}
