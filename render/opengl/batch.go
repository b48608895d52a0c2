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
	shift   int     // a cell of the picture is 2^shift pixels wide
	latest  []int32 // for each cell, the last batch that touches it
	byLayer [][]int32
	batches []batch
}

const gridSide = 128

type batch struct {
	layer      int32
	count, end int
}

// box is a rectangle of cells, with both ends included.
type box struct{ left, top, right, bottom uint8 }

func (b *batcher) start(width, height int) {
	b.shift = bits.Len(uint(max(width, height)-1) / gridSide)
}

// box returns the cells that hold a rectangle of the picture's pixels.
func (b *batcher) box(left, top, right, bottom int32) box {
	cell := func(pixel int32) uint8 { return uint8(min(max(pixel>>(b.shift&31), 0), gridSide-1)) }
	return box{cell(left), cell(top), cell(right), cell(bottom)}
}

// group returns the batches in the order to draw them, and replaces the key of each primitive by the number of its batch.
func (b *batcher) group(order []frame.Keyed, primitives []primitive, layers int) []batch {
	b.batches = b.batches[:0]
	if layers == 1 {
		for i, key := range order {
			order[i] = frame.Key(0, key.Index())
		}
		b.batches = append(b.batches, batch{count: len(order)})
		return b.batches
	}
	b.latest = frame.Resized(b.latest, gridSide*gridSide)
	clear(b.latest)
	b.byLayer = frame.Resized(b.byLayer, layers)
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
			*own, b.batches = append(*own, int32(len(b.batches))), append(b.batches, batch{layer: p.layer})
		}
		chosen := (*own)[at]
		for y := int(p.box.top); y <= int(p.box.bottom); y++ {
			row := b.row(p.box, y)
			for x := range row {
				row[x] = chosen
			}
		}
		b.batches[chosen].count++
		order[i] = frame.Key(uint32(chosen), key.Index())
	}
	return b.batches
}

func (b *batcher) row(of box, y int) []int32 {
	return b.latest[y*gridSide:][of.left : max(of.left, of.right)+1]
}
