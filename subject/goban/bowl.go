package goban

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/shape"
)

// vessel is a bowl, or its lid turned over, with the places of the stones that it can hold.
type vessel struct {
	mesh *mesh.Mesh
	heap []pose // in the order in which they are put in
}

// The sizes of a full set.
const (
	bowlRadius = 68 * mm
	lidRadius  = 56 * mm

	// Only the top of a bowl's stones can be seen, so they lie on a false floor.
	bowlFloor    = 50 * mm
	bowlFloorEnd = 55 * mm // its radius
	bowlStones   = 44
	lidStones    = 64
)

// turnery is a bowl and a lid of one size.
type turnery struct {
	bowl, lid vessel
	texture   *scene.Texture
}

type turneryKey struct {
	set  set
	size float32
}

var turneries recent[turneryKey, *turnery]

// bowlSize suits a board with that many lines: a small set has fewer stones, and smaller bowls.
func bowlSize(lines int) float32 {
	switch {
	case lines <= 10:
		return 0.7
	case lines <= 15:
		return 0.85
	}
	return 1
}

func turneryFor(s *set, size float32) *turnery {
	return turneries.get(turneryKey{*s, size}, func() *turnery {
		type p = mgl64.Vec2 // in mm
		bowl := append([]p{{0, 0}, {36, 0}}, shape.Spline(3, p{37, 2.5}, p{52, 9}, p{64, 23}, p{68, 40}, p{65, 57}, p{57, 70}, p{52.5, 74.5})...)
		bowl = append(bowl, p{51, 75.4}, p{49, 75.4}, p{47.8, 74.2}, p{48, 71}, p{53, 64}, p{56, 57}, p{bowlFloorEnd / mm, bowlFloor / mm}, p{0, bowlFloor / mm})
		lid := append([]p{{0, 0}}, shape.Spline(3, p{16, 0}, p{34, 2.5}, p{49, 8}, p{55.5, 13})...)
		lid = append(lid, p{56, 14.5}, p{55, 16}, p{51.5, 16.3}, p{51, 19}, p{50, 19.8}, p{48.6, 19.6}, p{47.6, 18})
		for r := 46.0; r >= 0; r -= 5.75 {
			lid = append(lid, p{r, float64(lidFloor(float32(r)*mm) / mm)})
		}
		stone := s.stone()
		w := log{pith: mgl32.Vec2{-25 * mm, -70 * mm}, ring: 3.4 * mm, figure: s.bowl.figure, seed: 7}
		fill := func(profile []p, stones, radius float32, floor func(r float32) float32) vessel {
			return vessel{turn(profile, size), heap(&stone, int(stones*size*size*size), radius*size, func(r float32) float32 { return size * floor(r/size) })}
		}
		t := &turnery{}
		var heaps sync.WaitGroup
		heaps.Go(func() { t.bowl = fill(bowl, bowlStones, 53*mm, func(float32) float32 { return bowlFloor }) })
		heaps.Go(func() { t.lid = fill(lid, lidStones, 47*mm, lidFloor) })
		t.texture = w.bake("bowl", 512, 320, func(u, v float32) (mgl32.Vec3, bool) {
			return mgl32.Vec3{(2*u - 1) * grainReach, (1 - v) * grainHeight, 0}, false
		})
		heaps.Wait()
		return t
	})
}

// lidFloor returns the height inside the lid, at a distance from its axis.
func lidFloor(r float32) float32 { return 5*mm + 9*mm*(r*r)/(46*mm*46*mm) }

// The piece of wood that bowls are turned from reaches this far to each side, and is this high.
const (
	grainReach  = 75 * mm
	grainHeight = 100 * mm
)

// turn makes a vessel from its profile in mm. Wood changes little along its trunk, so
// one picture of its end, cast through the vessel at a slant, gives the grain all over it.
func turn(profile []mgl64.Vec2, size float32) *mesh.Mesh {
	for i := range profile {
		profile[i] = profile[i].Mul(mm)
	}
	m, _ := shape.Lathe{Profile: shape.Polyline(55, profile...), Segments: 64}.Mesh() // the profiles are fixed, and sound
	for i, p := range m.Positions {
		across, along := 0.45*p.X()+0.89*p.Z(), 0.89*p.X()-0.45*p.Z()
		m.UVs[i] = mgl32.Vec2{0.5 + across/(2*grainReach), 1 - (p.Y()+0.12*along+10*mm)/grainHeight}
		m.Positions[i] = p.Mul(size)
	}
	return m
}
