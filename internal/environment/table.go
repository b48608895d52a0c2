package environment

import (
	"embed"
	"encoding/binary"
	"fmt"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/scene"
)

// table is a Map with each level at only the size that its blur needs.
type table struct {
	irradiance [9]lane.Vec
	levels     [Levels][]lane.Vec
}

// tableSides are odd where they can be, which puts texels on the poles and along the folds.
var tableSides = [Levels]int{Side, Side, 65, 33, 33, 17}

// expand brings each level to the full size.
func (t *table) expand() *Map {
	m := &Map{Irradiance: t.irradiance, Radiance: make([]Texel, Levels*Side*Side)}
	for level, from := range t.levels {
		side := tableSides[level]
		var cell [Side]int
		var share [Side]float32
		for i := range Side {
			at := float32(i*(side-1)) / (Side - 1)
			cell[i] = min(int(at), side-2)
			share[i] = at - float32(cell[i])
		}
		var line [Side]lane.Vec
		for row := range Side {
			above, below := from[cell[row]*side:][:side], from[(cell[row]+1)*side:][:side]
			for i := range above {
				line[i] = above[i].Mix(below[i], share[row])
			}
			to := m.Radiance[(level*Side+row)*Side:][:Side]
			for i := range to {
				c := line[cell[i]].Mix(line[cell[i]+1], share[i])
				to[i] = Texel{c.X, c.Y, c.Z, 1}
			}
		}
	}
	return m
}

// The built-ins are prefiltered ahead of time, since that takes far longer than a small picture.
// "go test -update" rewrites them from the sets in the test files.
//
//go:embed tables
var tables embed.FS

func tableName(kind scene.EnvironmentKind) string {
	return "tables/" + [...]string{scene.Studio: "studio", scene.Sky: "sky", scene.Overcast: "overcast"}[kind] + ".bin"
}

// load reads a built-in: the irradiance as little-endian floats, and then the texels as OpenGL's
// RGB9_E5, three 9-bit mantissas under a shared exponent.
func load(kind scene.EnvironmentKind) *table {
	data, err := tables.ReadFile(tableName(kind))
	if err != nil {
		panic(fmt.Errorf("environment: %w", err)) // the file is part of the program
	}
	next := func() uint32 {
		word := binary.LittleEndian.Uint32(data)
		data = data[4:]
		return word
	}
	var t table
	for i := range t.irradiance {
		t.irradiance[i] = lane.Vec{X: lane.FromBits(next()), Y: lane.FromBits(next()), Z: lane.FromBits(next())}
	}
	for level, side := range tableSides {
		texels := make([]lane.Vec, side*side)
		for i := range texels {
			w := next()
			unit := lane.FromBits((w>>27 + 127 - 24) << 23)
			texels[i] = lane.Vec{X: float32(w & 511), Y: float32(w >> 9 & 511), Z: float32(w >> 18 & 511)}.Scale(unit)
		}
		t.levels[level] = texels
	}
	return &t
}
