package opengl

import (
	"math/bits"
	"slices"

	"github.com/yunzi3d/yunzi/internal/frame"
)

// batcher turns a sorted list into few draw calls. Rain among snow, or black glass among white, changes
// layer at almost every primitive. But order matters only where primitives overlap, so each joins
// the first batch of its layer that comes after all that it overlaps, and the picture stays the same.
type batcher struct {
	sorter  frame.Sorter
	latest  []int32 // for each cell, the last batch that touches it
	byLayer [][]int32
}

const gridSide = 128

type batch struct {
	layer      int32
	count, end int
}

// box is a rectangle of cells, with both ends included.
type box struct{ left, top, right, bottom uint8 }

// grid cuts the picture into cells that are 2^grid pixels wide.
type grid int

func gridFor(width, height int) grid { return grid(bits.Len(uint(max(width, height)-1) / gridSide)) }

// box returns the cells that hold a rectangle of the picture's pixels.
func (g grid) box(left, top, right, bottom int32) box {
	cell := func(pixel int32) uint8 { return uint8(min(max(pixel>>(g&31), 0), gridSide-1)) }
	return box{cell(left), cell(top), cell(right), cell(bottom)}
}

// group sorts a list from far to near, replaces each key by the number of its batch, and appends the
// batches in the order to draw them. The list's indices must rise, and so must the layers of the primitives.
func (b *batcher) group(batches []batch, order []frame.Keyed, primitives []primitive) []batch {
	if len(order) == 0 {
		return batches
	}
	low, high := primitives[order[0].Index()].layer, primitives[order[len(order)-1].Index()].layer
	b.sorter.Sort(order)
	slices.Reverse(order)
	if low == high {
		for i, key := range order {
			order[i] = frame.Key(uint32(len(batches)), key.Index())
		}
		return append(batches, batch{layer: low, count: len(order)})
	}
	b.latest = frame.Resized(b.latest, gridSide*gridSide)
	clear(b.latest)
	b.byLayer = frame.Resized(b.byLayer, int(high)+1)
	for i := range b.byLayer {
		b.byLayer[i] = b.byLayer[i][:0]
	}
	for i, key := range order {
		p := &primitives[key.Index()]
		earliest := int32(0)
		for y := int(p.box.top); y <= int(p.box.bottom); y++ {
			earliest = max(earliest, slices.Max(b.row(p.box, y)))
		}
		own := &b.byLayer[p.layer]
		at, _ := slices.BinarySearch(*own, earliest)
		if at == len(*own) {
			*own, batches = append(*own, int32(len(batches))), append(batches, batch{layer: p.layer})
		}
		chosen := (*own)[at]
		for y := int(p.box.top); y <= int(p.box.bottom); y++ {
			row := b.row(p.box, y)
			for x := range row {
				row[x] = chosen
			}
		}
		batches[chosen].count++
		order[i] = frame.Key(uint32(chosen), key.Index())
	}
	return batches
}

func (b *batcher) row(of box, y int) []int32 {
	return b.latest[y*gridSide:][of.left : max(of.left, of.right)+1]
}
