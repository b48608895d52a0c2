package raster

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// The spreading kernels stop at ItemBatch items. A last packet may add 9 × 9 blocks for each of its triangles.
const (
	ItemBatch = 256
	MaxItems  = ItemBatch + lane.Count*9*9 + 2*lane.Count
)

// Items lists pairs of a triangle and a block that it may cover. Working through such a list
// needs no branch, where a loop over each small triangle's blocks would be mispredicted.
type Items struct {
	Pair [MaxItems]int32    // triangle<<blockBits | block
	Bar  [3][MaxItems]int32 // from the block's corner
	Z    [MaxItems]float32  // at the block's corner
	N    int32
	Wide bool // some triangle is not small
	_    [14]int32
}

// edgeAt returns A·x + B·y for a packed place.
func edgeAt(low, high, place int32) int32 { return lane.Dot16(low, place) + lane.Dot16(high, place)<<8 }

// innermost returns the corner of a block's samples that is farthest inside an edge.
func (t *Tile) innermost(digits int32) int32 {
	const both = 1 | 1<<16
	last := t.Last + 3*16
	return last*both - (digits>>15&both)*(last-t.First)
}

// spreadSmall lists the items of Packets from Next up to end, in no order, until there are enough for a batch.
//
//kernel:vector
func spreadSmall(t *Tile, end int32) {
	items, k, packet := &t.Items, int32(0), t.Next
	for ; packet < end && k < ItemBatch; packet++ {
		p := &t.Packets[packet]
		for i := range lane.Each(lane.Count) {
			left, row, right, bottom := unpackRect(p.Rect[i])
			if left > right {
				bottom = -1
			}
			e0, e1, e2 := p.Low[0][i], p.Low[1][i], p.Low[2][i]
			reach0, reach1, reach2 := lane.Dot16(e0, t.innermost(e0)), lane.Dot16(e1, t.innermost(e1)), lane.Dot16(e2, t.innermost(e2))
			triangle, column := (packet*lane.Count+i)<<blockBits, left
			for lane.Any(row <= bottom) {
				place := column<<6 | row<<22
				bar0, bar1, bar2 := p.Bar[0][i]-lane.Dot16(e0, place), p.Bar[1][i]-lane.Dot16(e1, place), p.Bar[2][i]-lane.Dot16(e2, place)
				z := p.Z[i] + 4*p.ZX[i]*float32(column) + 4*p.ZY[i]*float32(row)
				if row <= bottom && reach0 > bar0 && reach1 > bar1 && reach2 > bar2 {
					items.Pair[k], items.Z[k] = triangle|row<<acrossBits|column, z
					items.Bar[0][k], items.Bar[1][k], items.Bar[2][k] = bar0, bar1, bar2
					k++
				}
				column++
				if column > right {
					column, row = left, row+1
				}
			}
		}
	}
	items.N, items.Wide, t.Next = k, false, packet
}

// whole is the first Bar of an item that covers all of its block.
const whole = -1 << 31

// spreadEach lists the items of the triangles in Order from Next up to end, in that order, until there are enough for a batch.
// Blocks that are known to hide a large triangle are left out. If the triangles are solid, the blocks that they fill become known.
//
//kernel:vector
func spreadEach(t *Tile, end int32, solid bool) {
	items, k, next, wide := &t.Items, int32(0), t.Next, false
	for ; next < end && k < ItemBatch; next++ {
		triangle := t.Order[next]
		p, j := &t.Packets[triangle>>4], triangle&(lane.Count-1)
		if solid || p.High[0][j]|p.High[1][j]|p.High[2][j] != 0 {
			k, wide = t.spreadOne(triangle, k, true, solid), true
		} else {
			k = t.spreadOne(triangle, k, false, false)
		}
	}
	items.N, items.Wide, t.Next = k, wide, next
}

func (t *Tile) spreadOne(triangle, k int32, large, solid bool) int32 {
	items, p, j := &t.Items, &t.Packets[triangle>>4], triangle&(lane.Count-1)
	left, top, right, bottom := unpackRect(p.Rect[j])
	for y := top; y <= bottom; y += 4 {
		for x := left; x <= right; x += 4 {
			for i := range lane.Each(lane.Count) {
				column, row := x+i&3, y+i>>2
				place := column<<6 | row<<22
				bar0, in0, all0 := t.crossing(p, 0, j, place, large)
				bar1, in1, all1 := t.crossing(p, 1, j, place, large)
				bar2, in2, all2 := t.crossing(p, 2, j, place, large)
				z := p.Z[j] + p.ZX[j]*float32(4*column) + p.ZY[j]*float32(4*row)
				shows := column <= right && row <= bottom && in0 && in1 && in2
				if large {
					farthest := lane.LoadQuads(t.Farthest[:], y*BlocksAcross+x, BlocksAcross, i)
					shows = shows && z+4*(lane.Max(p.ZX[j], 0)+lane.Max(p.ZY[j], 0)) > farthest
					if solid && shows && all0 && all1 && all2 {
						bar0, farthest = whole, lane.Max(farthest, z+4*(lane.Min(p.ZX[j], 0)+lane.Min(p.ZY[j], 0)))
					}
					lane.StoreQuads(t.Farthest[:], y*BlocksAcross+x, BlocksAcross, i, farthest)
				}
				if shows {
					items.Pair[k], items.Z[k] = triangle<<blockBits|row<<acrossBits|column, z
					items.Bar[0][k], items.Bar[1][k], items.Bar[2][k] = bar0, bar1, bar2
					k++
				}
			}
		}
	}
	return k
}

// crossing returns the bar of triangle j's edge from a block's corner, whether a sample of the block may pass it, and whether all do.
func (t *Tile) crossing(p *Packet, edge, j, place int32, large bool) (bar int32, some, all bool) {
	low, high := p.Low[edge][j], int32(0)
	if large {
		high = p.High[edge][j]
	}
	bar, inner := p.Bar[edge][j]-edgeAt(low, high, place), t.innermost(low|high)
	return bar, edgeAt(low, high, inner) > bar, edgeAt(low, high, (t.First+t.Last+3*16)*(1|1<<16)-inner) > bar
}
