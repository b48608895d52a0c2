package goban

import (
	"math/rand/v2"

	"github.com/chewxy/math32"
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

// pose places a stone.
type pose struct {
	at   mgl32.Vec3
	tilt mgl32.Quat
}

const (
	bowlRadius = 68 * mm
	lidRadius  = 56 * mm

	// Only the top of a bowl's stones can be seen, so they lie on a false floor.
	bowlFloor    = 52 * mm
	bowlFloorEnd = 55 * mm // its radius
	bowlStones   = 38
	lidStones    = 72
)

type turnery struct {
	bowl, lid vessel
	texture   *scene.Texture
}

var turneries recent[set, *turnery]

func turneryFor(s *set) *turnery {
	return turneries.get(*s, func() *turnery {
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
		return &turnery{
			vessel{turn(bowl), heap(&stone, bowlStones, 46*mm, func(float32) float32 { return bowlFloor })},
			vessel{turn(lid), heap(&stone, lidStones, 46*mm, lidFloor)},
			w.bake("bowl", 512, 320, func(u, v float32) (mgl32.Vec3, bool) {
				return mgl32.Vec3{(2*u - 1) * grainReach, (1 - v) * grainHeight, 0}, false
			}),
		}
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
func turn(profile []mgl64.Vec2) *mesh.Mesh {
	for i := range profile {
		profile[i] = profile[i].Mul(mm)
	}
	m, _ := shape.Lathe{Profile: shape.Polyline(55, profile...), Segments: 64}.Mesh() // the profiles are fixed, and sound
	for i, p := range m.Positions {
		across, along := 0.45*p.X()+0.89*p.Z(), 0.89*p.X()-0.45*p.Z()
		m.UVs[i] = mgl32.Vec2{0.5 + across/(2*grainReach), 1 - (p.Y()+0.12*along+10*mm)/grainHeight}
	}
	return m
}

// heap drops stones one by one within a radius. Each takes the lowest of many random places and
// tilts, resting on a map of the heights so far, so that no two overlap.
func heap(stone *shape.Stone, stones int, radius float32, floor func(r float32) float32) []pose {
	const cell, side, tries, steepest, play = 1.5 * mm, 80, 90, 0.5, 0.05 * mm
	var heights [side * side]float32
	for i := range heights {
		heights[i] = floor(cell * math32.Hypot(float32(i%side-side/2), float32(i/side-side/2)))
	}
	// A stone's footprint is a little larger than it is, which allows for the cells, and for taking a tilt as a shear.
	type sample struct {
		offset           int
		x, z, under, top float32
	}
	var footprint []sample
	profile, half := surface(stone), float32(stone.Width()/2)
	middle := float32(stone.Height() / 2)
	for i := range 21 * 21 {
		x, z := i%21-10, i/21-10
		if r := cell * math32.Hypot(float32(x), float32(z)); r < half+cell/2 {
			under, top := profile(max(0, r-cell))
			footprint = append(footprint, sample{z*side + x, cell * float32(x), cell * float32(z), under - middle - play, top - middle + play})
		}
	}
	source := rand.New(rand.NewPCG(5, uint64(stones)))
	inDisc := func(radius float32) (x, z float32) {
		sin, cos := math32.Sincos(2 * math32.Pi * source.Float32())
		r := radius * math32.Sqrt(source.Float32())
		return r * cos, r * sin
	}
	type drop struct {
		x, z                   int
		slopeX, slopeZ, height float32
		swell                  float32 // a tilted stone is thicker from top to bottom
	}
	poses := make([]pose, stones)
	for n := range poses {
		best := drop{height: math32.Inf(1)}
		for try := range 2 * tries {
			d := best // the later tries only rock the best one
			if try < tries {
				x, z := inDisc((radius - half) / cell)
				d.x, d.z = int(x), int(z)
			}
			d.slopeX, d.slopeZ = inDisc(steepest * source.Float32())
			d.height, d.swell = 0, 1+0.7*(d.slopeX*d.slopeX+d.slopeZ*d.slopeZ)
			centre := (d.z+side/2)*side + d.x + side/2
			for _, s := range footprint {
				if need := heights[centre+s.offset] - d.swell*s.under - d.slopeX*s.x - d.slopeZ*s.z; need > d.height {
					if d.height = need; need > best.height {
						break
					}
				}
			}
			if d.height < best.height {
				best = d
			}
		}
		for _, s := range footprint {
			heights[(best.z+side/2)*side+best.x+side/2+s.offset] = best.height + best.swell*s.top + best.slopeX*s.x + best.slopeZ*s.z
		}
		tilt := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{-best.slopeX, 1, -best.slopeZ})
		centre := mgl32.Vec3{cell * float32(best.x), best.height, cell * float32(best.z)}
		poses[n] = pose{centre.Sub(tilt.Rotate(mgl32.Vec3{0, middle, 0})), tilt}
	}
	return poses
}
