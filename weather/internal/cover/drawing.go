package cover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/mesh"
)

// Drawing is the cover as a picture shows it: its upper surface alone, with the snow beyond the border.
// Texture coordinates are x and z, in metres.
type Drawing struct {
	Deep   mesh.Mesh // hides what it lies on
	Thin   mesh.Mesh // does not: the alpha of its colours is how much it does
	Beyond mesh.Mesh

	skin   skin
	border []int32 // the sites round the ground, anticlockwise from above
	lumps  []float32
}

// opaque is the veil of snow that hides what it lies on.
const opaque = 5

// veil returns the alpha of snow that has some share of the depth that hides things.
// It is multiplied by a pattern from 1/opaque to 1.
func veil(share float32) float32 {
	x := lane.Saturate(share)
	return x * (0.4*opaque + 0.6*opaque*x*x)
}

// groundVeil is the veil of a depth of snow on the ground. Less of it hides a small scene.
func (c *Cover) groundVeil(depth float32) float32 {
	return veil(depth / lane.Min(0.0035, 0.016*c.size))
}

// subjectVeil is thinner, so that a subject stands out through a fall that has whitened the ground.
func (c *Cover) subjectVeil(depth float32) float32 {
	return veil(depth / lane.Min(0.014, 0.026*c.size))
}

// Hides reports whether the snow on open ground hides it.
func (c *Cover) Hides() bool { return c.groundVeil(float32(c.shown.open)) == opaque }

// Draw brings d up to the cover that Seek chose.
func (c *Cover) Draw(d *Drawing) {
	k := &d.skin
	k.Cover = c
	lift := c.cell / 32
	k.build(lift)

	deep, thin := &d.Deep, &d.Thin
	deep.Positions, deep.Normals = k.points, k.normals(deep.Normals)
	deep.UVs, thin.Colours = resized(deep.UVs, len(k.points)), resized(thin.Colours, len(k.points))
	for v, p := range k.points {
		// Edges are unrolled outwards, so that the grain is not drawn out down their sides.
		n := deep.Normals[v]
		out := 3 * c.cell * lane.Sqrt(lane.Abs(1-n[1])/(1.01+n[1]))
		deep.UVs[v] = mgl32.Vec2{p[0] + out*n[0], p[2] + out*n[2]}
	}
	k.veils(thin.Colours)
	thin.Positions, thin.Normals, thin.UVs = deep.Positions, deep.Normals, deep.UVs
	deep.Indices, thin.Indices = deep.Indices[:0], thin.Indices[:0]
	for _, faces := range [...][]uint32{k.faces, k.skirts} {
		for ; len(faces) > 2; faces = faces[3:] {
			to := deep
			if thin.Colours[faces[0]][3]+thin.Colours[faces[1]][3]+thin.Colours[faces[2]][3] < 3*opaque {
				to = thin
			}
			if !k.atBorder(faces[1]) && !k.atBorder(faces[2]) {
				to.Indices = append(to.Indices, faces[0], faces[1], faces[2])
			}
		}
	}
	d.drawBeyond(lift)
	deep.Revision++
	thin.Revision++
	d.Beyond.Revision++
}

func (k *skin) atBorder(v uint32) bool {
	n := int(v) - len(k.sites)
	return n >= 0 && k.rims[n/3].kind == border
}

func (k *skin) veils(colours []mgl32.Vec4) {
	// The subject's slopes and edges keep snow thin, but where it has been falling long it ends in a clean line.
	open := float32(k.shown.open)
	for s, depth := range k.depths {
		alpha := k.groundVeil(depth)
		if k.sites[s].base > 0 {
			alpha = k.subjectVeil(lane.Max(depth, lane.Min(open, 12*depth)))
		}
		colours[s] = mgl32.Vec4{1, 1, 1, alpha}
	}
	for _, s := range k.wet {
		for way := int32(0); way < 4 && colours[s][3] < opaque; way++ {
			if to := k.sides[4*s+way]; to >= 0 && (k.sites[s].steep || k.sites[to].base != k.sites[s].base) {
				colours[s][3] = lane.Max(colours[s][3], k.subjectVeil(lane.Min(open, 12*k.depths[to])))
			}
		}
	}
	for n, r := range k.rims {
		colour := colours[r.site]
		if r.kind == fading && colour[3] < opaque {
			colour[3] = 0
		}
		v := k.point(int32(n), shoulder)
		colours[v], colours[v+belly], colours[v+heel] = colour, colour, colour
	}
}
