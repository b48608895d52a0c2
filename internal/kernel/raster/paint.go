package raster

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// Marks is a run of one node's marks that touch a tile, from near to far.
type Marks struct {
	List []Mark
	N    int32
}

func (t *Tile) blocksOf(m *Mark) (left, top, right, bottom int32) {
	return max(m.Min&0xffff-t.X, 0) >> 2, max(m.Min>>16-t.Y, 0) >> 2, min(m.Max&0xffff-t.X, TileWidth-1) >> 2, min(m.Max>>16-t.Y, TileHeight-1) >> 2
}

// layer puts a colour behind the veil, at the samples of a pixel where its depth is in front of the tile's.
func (t *Tile) layer(v *Veil, block, i int32, depth float32, colour Vec, alpha float32) {
	shown := float32(0)
	for s := range t.Samples {
		at := (block*t.Samples + s) * lane.Count
		shown += v.dim(at+i, depth > t.Depth[at+i], alpha)
	}
	v.add(block*lane.Count+i, colour, shown*(alpha/float32(t.Samples)))
}

// paintSprites puts sprites behind the veil.
//
//kernel:vector
func paintSprites(t *Tile, v *Veil, marks *Marks, l *Look) {
	cells := float32(l.Cells)
	half := 0.5 / cells
	for n := range marks.N {
		m := &marks.List[n]
		left, top, right, bottom := t.blocksOf(m)
		pixelsU, pixelsV := lane.RoughRsqrt(m.A*m.A+m.B*m.B), lane.RoughRsqrt(m.C*m.C+m.D*m.D)
		cellRow := lane.Floor((float32(m.Cell) + 0.5) * (2 * half))
		middleU, middleV := (2*(float32(m.Cell)-cellRow*cells)+1)*half, (2*cellRow+1)*half
		detail := float32(0)
		if l.Textured {
			detail = l.Texture.Detail(shade.Coordinates{UX: m.A * half, UY: m.B * half, VX: m.C * half, VY: m.D * half})
		}
		for row := top; row <= bottom; row++ {
			for column := left; column <= right; column++ {
				for i := range lane.Each(lane.Count) {
					x, y := float32(t.X+4*column+i&3)+(0.5-m.X), float32(t.Y+4*row+i>>2)+(0.5-m.Y)
					su, sv := m.A*x+m.B*y, m.C*x+m.D*y
					colour, alpha := m.Colour.RGB(), m.Colour.A*shade.SpriteCover(su, sv, pixelsU, pixelsV)
					if !lane.Any(alpha > 0) {
						continue
					}
					if l.Textured {
						tu, tv := lane.Saturate(middleU+lane.Clamp(su, -1, 1)*half), lane.Saturate(middleV+lane.Clamp(sv, -1, 1)*half)
						rgb, a := l.Texture.Sample(tu, tv, detail)
						colour, alpha = colour.Mul(rgb), alpha*a
					}
					t.layer(v, row*BlocksAcross+column, i, m.Depth, colour, alpha)
				}
			}
		}
	}
}

// paintLines puts lines behind the veil.
//
//kernel:vector
func paintLines(t *Tile, v *Veil, marks *Marks) {
	for n := range marks.N {
		m := &marks.List[n]
		line := shade.Line{X: m.X, Y: m.Y, Depth: m.Depth, DX: m.A, DY: m.B, DDepth: m.C, Radius: m.D}
		left, top, right, bottom := t.blocksOf(m)
		// In each row of blocks, a line that is not level lies within reach of where it crosses the row's middle.
		lean := float32(0)
		reach := float32(1 << 16)
		if lane.Abs(m.B) > 1 {
			lean = m.A / m.B
			reach = (m.D+1)*lane.Sqrt(1+lean*lean) + 2*lane.Abs(lean)
		}
		for row := top; row <= bottom; row++ {
			middle := m.X - float32(t.X) + lean*(float32(t.Y+4*row+2)-m.Y)
			first, last := int32(lane.Clamp(middle-reach, -4, TileWidth))>>2, int32(lane.Clamp(middle+reach, -4, TileWidth))>>2
			for column := max(first, left); column <= min(last, right); column++ {
				for i := range lane.Each(lane.Count) {
					covered, depth := line.Cover(float32(t.X+4*column+i&3)+0.5, float32(t.Y+4*row+i>>2)+0.5)
					if lane.Any(covered > 0) {
						t.layer(v, row*BlocksAcross+column, i, depth, m.Colour.RGB(), m.Colour.A*covered)
					}
				}
			}
		}
	}
}
