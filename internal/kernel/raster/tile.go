// Package raster holds the CPU renderer's kernels that find what each sample of a tile
// sees, and that turn shaded fragments back into pixels.
package raster

//go:generate go -C ../_generate run . ../raster

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// Vec is a point or a direction.
type Vec = lane.Vec

// A tile is cut into blocks of 4 × 4 pixels, counted along rows. One sample of a block is one vector.
const (
	TileWidth    = 128
	TileHeight   = 64
	TilePixels   = TileWidth * TileHeight
	BlocksAcross = TileWidth / 4
	Blocks       = TilePixels / lane.Count

	blockBits, acrossBits = 9, 5
)

// An ID names what a sample sees: from the top, 7 bits that tell surfaces apart, the number
// of a Visit, the Crease bit, and the primitive's place in its cluster.
const (
	ClusterSize  = 64
	Crease       = ClusterSize // the primitive may lie beside a hard edge, so it is shaded on its own
	VisitShift   = 7
	SurfaceShift = 25
	MaxVisits    = 1 << (SurfaceShift - VisitShift)
	Empty        = Crease // visit 0 is never used
)

// Visit is one cluster of one instance, drawn into a tile.
type Visit struct {
	Instance, First, Draw int32
	_                     int32
}

// VisitOf returns the number of an ID's visit.
func VisitOf(id uint32) int32 { return int32(id >> VisitShift & (MaxVisits - 1)) }

// Pattern holds where the samples of a block lie.
type Pattern struct {
	At   [16][lane.Count]int32   // for each sample and pixel: x | y<<16, in sixteenths of a pixel
	X, Y [16][lane.Count]float32 // the same in pixels

	Samples     int32
	First, Last int32 // the least and greatest offset in a pixel, in sixteenths
	_           [13]int32
}

// Tile is the state of the tile that one worker is drawing.
type Tile struct {
	Pattern
	Queue    Queue
	Items    Items
	Seen     Seen
	Large    Large
	Snapped  Snapped
	Farthest [Blocks + 4*BlocksAcross]float32 // for each block, a depth that none of its samples is behind
	Discs    Discs

	// Depth and ID hold a vector for each sample of each block. A greater depth is nearer.
	Depth []float32
	ID    []uint32

	Packets []Packet
	Order   []int32 // triangles of Packets, for SpreadEach
	Next    int32   // where a spreading kernel stopped

	Camera        shade.Camera
	X, Y          int32 // of the top left pixel, in the picture
	Width, Height int32 // of the part that lies in the picture
	Bits          int32 // vertices snap to 2^−Bits of a pixel
	Left, Top     int32 // X and Y in such subpixels, from the picture's centre
	Floor         float32
	Found         bool // the answer of Peek
}

// erase empties the tile.
//
//kernel:vector
func erase(t *Tile) {
	depth, id := t.Depth, t.ID
	for i := range lane.Each(TilePixels * t.Samples) {
		depth[i] = t.Floor
		id[i] = Empty
	}
	for i := range lane.Each(Blocks) {
		t.Farthest[i] = t.Floor
	}
}

// A rect is a rectangle of blocks, packed as the bytes left, top, right and bottom, all inclusive.
const noRect = 1

// Rect packs the blocks that hold the pixels from (x0, y0) to (x1, y1) of a tile.
func Rect(x0, y0, x1, y1 int32) int32 { return x0>>2 | y0>>2<<8 | x1>>2<<16 | y1>>2<<24 }

func unpackRect(rect int32) (left, top, right, bottom int32) {
	return rect & 255, rect >> 8 & 255, rect >> 16 & 255, rect >> 24
}

// peek sets Found if anything at the given depth could show in rect.
//
//kernel:vector
//kernel:double
func peek(t *Tile, rect int32, nearest float32) {
	left, top, right, bottom := unpackRect(rect)
	depth := t.Depth
	t.Found = true
	for row := top; row <= bottom; row++ {
		first, doubt := row*BlocksAcross+left, false
		for i := range lane.Each(right - left + 1) {
			if lane.Any(t.Farthest[first+i] < nearest && i <= right-left) {
				doubt = true
			}
		}
		for block := first; doubt && block <= first+right-left; block++ {
			if t.Farthest[block] >= nearest {
				continue
			}
			farthest := float32(1)
			for i := range lane.Each(t.Samples * lane.Count) {
				farthest = lane.Min(farthest, depth[block*t.Samples*lane.Count+i])
			}
			if t.Farthest[block] = farthest; farthest < nearest {
				return
			}
		}
	}
	t.Found = false
}

// storeDistances writes a tile with one sample for each pixel into a picture of whole tiles.
//
//kernel:vector
func storeDistances(t *Tile, d *shade.Distances) {
	depth, bits := t.Depth, d.Bits
	for block := range int32(Blocks) {
		at := (t.Y+block>>acrossBits*4)*d.Stride + t.X + block&(BlocksAcross-1)*4
		for i := range lane.Each(lane.Count) {
			z := depth[block*lane.Count+i]
			distance := t.Camera.Distance(z)
			if z <= t.Floor {
				distance = shade.Nowhere
			}
			lane.StoreQuads(bits, at, d.Stride, i, lane.Bits(distance))
		}
	}
}
