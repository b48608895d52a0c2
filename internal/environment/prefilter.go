package environment

import (
	"math"
	"sync"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// source gives the radiance that arrives from a unit direction.
type source func(lane.Vec) lane.Vec

// coarse is the size of a patch that is taken whole, as a share of its distance from the lobe's axis.
// At this size the studio, with its small bright lamps, comes within 8% of the exact integral everywhere.
const coarse = 0.3

// patch is a square of the octahedral map.
type patch struct {
	direction lane.Vec // unit, to its middle
	area      float32  // steradians
	light     lane.Vec // radiance × area
}

// treeDepth is the number of halvings from the whole sphere to the finest patches.
const treeDepth = 8

// tree holds the patches of each depth d, 2^d a side. The four quarters of patch i are 4i to 4i+3.
type tree [treeDepth + 1][]patch

func newTree(radiance source) *tree {
	const side = 1 << treeDepth
	var t tree
	t[treeDepth] = make([]patch, side*side)
	for i := range t[treeDepth] {
		column, row := 0, 0
		for bit := range treeDepth {
			column |= i >> (2 * bit) & 1 << bit
			row |= i >> (2*bit + 1) & 1 << bit
		}
		p := direction(float32(2*column+1)/side-1, float32(2*row+1)/side-1)
		near := lane.Rsqrt(p.Dot(p))
		area := 4.0 / (side * side) * near * near * near
		t[treeDepth][i] = patch{p.Scale(near), area, radiance(p.Scale(near)).Scale(area)}
	}
	for depth := treeDepth - 1; depth >= 0; depth-- {
		t[depth] = make([]patch, len(t[depth+1])/4)
		for i := range t[depth] {
			var sum patch
			for _, q := range t[depth+1][4*i:][:4] {
				sum = patch{sum.direction.Along(q.direction, q.area), sum.area + q.area, sum.light.Add(q.light)}
			}
			sum.direction = sum.direction.Unit()
			t[depth][i] = sum
		}
	}
	return &t
}

// lobe sums the light under a GGX lobe, with the view along the normal (Karis 2013). It takes
// far patches whole and divides near ones, so that a narrow lobe costs little more than a wide one.
type lobe struct {
	*tree
	axis              lane.Vec
	alpha2, tolerance float32

	light  lane.Vec
	weight float32
}

func (l *lobe) add(depth, first, count int) {
	for i := first; i < first+count; i++ {
		p := &l.tree[depth][i]
		cosine := p.direction.Dot(l.axis)
		// This is GGX's denominator at the half vector, and a quarter of the squared angle for small ones.
		spread := (1+cosine)/2*(l.alpha2-1) + 1
		switch {
		case depth < treeDepth && cosine > -0.4 && p.area > l.tolerance*l.tolerance*lane.Min(4*spread, 1):
			l.add(depth+1, 4*i, 4)
		case cosine > 0:
			w := cosine / (spread * spread)
			l.light = l.light.Along(p.light, w)
			l.weight += w * p.area
		}
	}
}

// prefilter integrates a source for each texel, and for the irradiance.
func prefilter(radiance source, tolerance float32) *table {
	const startDepth = 3 // no patch of this depth reaches 0.4 from its middle
	patches := newTree(radiance)
	t := &table{irradiance: irradiance(patches[treeDepth])}
	var group sync.WaitGroup
	for level, side := range tableSides {
		t.levels[level] = make([]lane.Vec, side*side)
		roughness := float32(level) / (Levels - 1)
		alpha := roughness * roughness
		for row := range side {
			group.Go(func() {
				for column := range side {
					axis := texelDirection(column, row, side)
					if level == 0 {
						t.levels[0][row*side+column] = radiance(axis)
						continue
					}
					l := lobe{tree: patches, axis: axis, alpha2: alpha * alpha, tolerance: tolerance}
					l.add(startDepth, 0, len(patches[startDepth]))
					t.levels[level][row*side+column] = l.light.Scale(1 / l.weight)
				}
			})
		}
	}
	group.Wait()
	return t
}

// irradiance projects the light onto three bands of spherical harmonics (Ramamoorthi and Hanrahan 2001).
// Light from l adds (1 + 2 n·l + 5/4 P₂(n·l))/4π at the normal n, which is expanded here.
func irradiance(patches []patch) (c [9]lane.Vec) {
	var sums [9][3]float64
	for _, p := range patches {
		x, y, z := p.direction.X, p.direction.Y, p.direction.Z
		zonal := 5.0 / 16 * (3*y*y - 1)
		for i, w := range [...]float32{
			1 - zonal, 2 * x, 2 * y, 2 * z, 3.75 * x * y, 3.75 * y * z, 3.75 * x * z, 15.0 / 16 * (x*x - z*z), 3 * zonal,
		} {
			sums[i][0] += float64(w * p.light.X)
			sums[i][1] += float64(w * p.light.Y)
			sums[i][2] += float64(w * p.light.Z)
		}
	}
	for i, s := range sums {
		c[i] = lane.Vec{X: float32(s[0]), Y: float32(s[1]), Z: float32(s[2])}.Scale(1 / (4 * math.Pi))
	}
	return c
}
