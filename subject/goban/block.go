package goban

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// The board's texture is its top, with the sides and ends folded out round it. These are their shares.
const (
	sideShare = 0.07
	endShare  = 0.2
)

const bevel = 1.6 * mm // the radius of the board's edges

// blockMesh returns a closed box with rounded edges. The underside repeats the top's texture.
func blockMesh(box mesh.Box) *mesh.Mesh {
	m := &mesh.Mesh{}
	var stops [3][6]float32
	for k := range stops {
		low, high := box.Min[k], box.Max[k]
		stops[k] = [6]float32{low, low + bevel/2, low + bevel, high - bevel, high - bevel/2, high}
	}
	for face := range 6 {
		axis, high := face/2, face%2 == 1
		a, b, level := (axis+2)%3, (axis+1)%3, box.Min[axis]
		if high {
			a, b, level = b, a, box.Max[axis]
		}
		first := uint32(len(m.Positions))
		for i := range uint32(36) {
			var p, core mgl32.Vec3
			p[axis], p[a], p[b] = level, stops[a][i%6], stops[b][i/6]
			for k := range core {
				core[k] = mgl32.Clamp(p[k], stops[k][2], stops[k][3])
			}
			normal := p.Sub(core).Normalize()
			m.Positions = append(m.Positions, core.Add(normal.Mul(bevel)))
			m.Normals = append(m.Normals, normal)
			m.UVs = append(m.UVs, unfold(box, p, axis))
			if v := first + i; i%6 < 5 && i/6 < 5 {
				m.Indices = append(m.Indices, v, v+1, v+7, v, v+7, v+6)
			}
		}
	}
	return m
}

// unfold returns the texture coordinates of a point on the face that looks along an axis.
func unfold(box mesh.Box, p mgl32.Vec3, axis int) mgl32.Vec2 {
	size := box.Size()
	down := (box.Max[1] - p[1]) / size[1]
	along := func(k int, share float32) float32 {
		t := (p[k] - box.Min[k]) / size[k]
		at := share + t*(1-2*share)
		if k == axis {
			at += (2*t - 1) * share * down
		}
		return at
	}
	return mgl32.Vec2{along(0, sideShare), along(2, endShare)}
}

// fold is the inverse of unfold.
func fold(box mesh.Box, u, v float32) (p mgl32.Vec3, endGrain bool) {
	along := func(at, share float32) (t, down float32) {
		return mgl32.Clamp((at-share)/(1-2*share), 0, 1), max(0, share-at, at-1+share) / share
	}
	x, downSide := along(u, sideShare)
	z, downEnd := along(v, endShare)
	size := box.Size()
	return mgl32.Vec3{box.Min[0] + x*size[0], box.Max[1] - max(downSide, downEnd)*size[1], box.Min[2] + z*size[2]}, downEnd > 0
}

type boardKey struct {
	box    mesh.Box
	figure float32
	seed   uint32
}

var boardTextures recent[boardKey, *scene.Texture]

func boardTexture(box mesh.Box, wood timber, seed uint32) *scene.Texture {
	return boardTextures.get(boardKey{box, wood.figure, seed}, func() *scene.Texture {
		size := box.Size()
		// Quarter-sawn: the pith lies to one side, and a little below. A huge board gets
		// wide rings, which its texture can still hold.
		w := log{
			pith: mgl32.Vec2{box.Min[0] - 0.1*size[0] - 20*mm, -0.22 * size[0]},
			ring: max(2.2*mm, size[0]/135), figure: wood.figure, seed: 16 * seed,
		}
		return w.bake("board", 1280, 640, func(u, v float32) (mgl32.Vec3, bool) { return fold(box, u, v) })
	})
}

// topOnly stretches a picture over the board's top, and mirrors it down the sides.
func topOnly(picture *scene.Texture) scene.Map {
	picture.WrapU, picture.WrapV = scene.Mirror, scene.Mirror
	const u, v = 1 / (1 - 2*sideShare), 1 / (1 - 2*endShare)
	return scene.Map{Texture: picture, Transform: scene.UVTransform{u, 0, -u * sideShare, 0, v, -v * endShare}}
}
