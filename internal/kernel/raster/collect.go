package raster

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// A tile is shaded in square patches, so that the fragments stay in cache and share their triangles.
const (
	PatchSide   = 32
	PatchPixels = PatchSide * PatchSide
	patchBlocks = PatchPixels / lane.Count
)

const (
	// PixelBits is the size of y·TileWidth + x in a fragment's Where.
	PixelBits = 13

	// FirstSlot is the first fragment. Slot 0 holds the colour of an empty sample.
	FirstSlot = lane.Count

	mixed = 1 << 30 // in the slot of a pixel's first sample: its others have slots of their own
)

// Fragments is a list of surfaces to shade, each at one pixel. Its slices are padded by a vector.
type Fragments struct {
	ID      []uint32
	Where   []int32 // slot<<PixelBits | pixel
	End     int32
	Colours []shade.Colour // the results, by slot

	Slots  []int32 // for each sample of a patch, laid out as Tile.ID
	Stamps []int32 // for each pixel of each item: slot<<16 | the mask of its samples

	// Samples of one surface share a fragment if their depths differ by less than depth × Scale + Bias.
	MergeScale, MergeBias float32

	Visits []Visit
	Draws  []int32 // of each fragment

	// The fragments of one draw, and the next draw that has any.
	PickedID    []uint32
	PickedWhere []int32
	Picked      int32
	NextDraw    int32
}

// NoDraw is NextDraw when none is left.
const NoDraw = 1<<31 - 1

// inPatch returns block n of the patch that starts at a block.
func inPatch(start, n int32) int32 { return start + n>>3*BlocksAcross + n&7 }

func pixelOf(block, i int32) int32 {
	return block>>acrossBits*(4*TileWidth) + block&(BlocksAcross-1)*4 + (i>>2*TileWidth + i&3)
}

// alike reports whether two samples of a pixel can be shaded as one.
func alike(id, other uint32, depth, otherDepth, tolerance float32) bool {
	const surface = 1<<32 - 1<<SurfaceShift
	return id == other || (id^other)&surface|(id|other)&Crease == 0 && lane.Abs(depth-otherDepth) < tolerance
}

// collect lists the fragments of the patch that starts at a block: one for each surface that shows in each pixel.
//
//kernel:vector
//kernel:double
func collect(t *Tile, f *Fragments, start int32) {
	ids, depths, slots, samples := t.ID, t.Depth, f.Slots, t.Samples
	k := int32(FirstSlot)
	for n := range int32(patchBlocks) {
		at, to := inPatch(start, n)*samples*lane.Count, n*samples*lane.Count
		for i := range lane.Each(lane.Count) {
			id, pixel, slot := ids[at+i], pixelOf(inPatch(start, n), i), int32(0)
			if id != Empty {
				f.ID[k], f.Where[k] = id, k<<PixelBits|pixel
				slot = k
				k++
			}
			differ := uint32(0)
			for s := int32(1); s < samples; s++ {
				differ |= id ^ ids[at+s*lane.Count+i]
			}
			left := int32(0) // the samples that have no fragment yet
			if samples > 1 && lane.Any(differ != 0) {
				depth := depths[at+i]
				for s := int32(1); s < samples; s++ {
					if !alike(id, ids[at+s*lane.Count+i], depth, depths[at+s*lane.Count+i], depth*f.MergeScale+f.MergeBias) {
						left |= 1 << s
					}
				}
			}
			if samples > 1 && lane.Any(left != 0) {
				for s := int32(1); s < samples; s++ {
					slots[to+s*lane.Count+i] = slot
				}
				if left != 0 {
					slot |= mixed
				}
				for s := int32(1); s < samples; s++ {
					leads := left&(1<<s) != 0
					if !lane.Any(leads) {
						continue
					}
					leader, depth, own := ids[at+s*lane.Count+i], depths[at+s*lane.Count+i], int32(0)
					if leads && leader != Empty {
						f.ID[k], f.Where[k] = leader, k<<PixelBits|pixel
						own = k
						k++
					}
					for u := s; u < samples; u++ {
						if leads && left&(1<<u) != 0 && alike(leader, ids[at+u*lane.Count+i], depth, depths[at+u*lane.Count+i], depth*f.MergeScale+f.MergeBias) {
							slots[to+u*lane.Count+i] = own
							left &^= 1 << u
						}
					}
				}
			}
			slots[to+i] = slot
		}
	}
	f.End = k
}

// classify fills Draws, and sets NextDraw to the least of them and Picked to the greatest.
// The fragments must be padded with copies of the last.
//
//kernel:vector
//kernel:double
func classify(f *Fragments) {
	least, greatest := int32(NoDraw), int32(0)
	id, differ := f.ID[FirstSlot], uint32(0)
	for i := range lane.Each(f.End - FirstSlot) {
		differ |= f.ID[FirstSlot+i] ^ id
	}
	if VisitOf(differ) == 0 {
		f.NextDraw = f.Visits[VisitOf(id)].Draw
		f.Picked = f.NextDraw
		return
	}
	for i := range lane.Each(f.End - FirstSlot) {
		draw := f.Visits[VisitOf(f.ID[FirstSlot+i])].Draw
		f.Draws[i] = draw
		least = min(least, draw)
		greatest = max(greatest, draw)
	}
	f.NextDraw, f.Picked = least, greatest
}

// pick copies out the fragments of one draw, and sets NextDraw to the least that is greater.
//
//kernel:vector
func pick(f *Fragments, draw int32) {
	k, next, n := int32(0), int32(NoDraw), f.End-FirstSlot
	for i := range lane.Each(n) {
		d := f.Draws[i]
		id, where := f.ID[FirstSlot+i], f.Where[FirstSlot+i]
		if d == draw && i < n {
			f.PickedID[k], f.PickedWhere[k] = id, where
			k++
		}
		if d > draw {
			next = min(next, d)
		}
	}
	f.Picked, f.NextDraw = k, next
}
