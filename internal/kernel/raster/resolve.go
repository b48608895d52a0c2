package raster

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// Veil is all that is blended over a tile. Layers are added from near to far, which gives the
// same sum as blending from far to near, but needs a colour only for each pixel.
type Veil struct {
	R, G, B [TilePixels + lane.Count]float32 // by block
	Clear   []float32                        // for each sample, the share of what is behind that shows
	Used    bool
}

// unveil starts a veil that hides nothing.
//
//kernel:vector
func unveil(t *Tile, v *Veil) {
	for i := range lane.Each(TilePixels) {
		v.R[i], v.G[i], v.B[i] = 0, 0, 0
	}
	for i := range lane.Each(TilePixels * t.Samples) {
		v.Clear[i] = 1
	}
}

// dim puts a layer behind the veil at a sample, if it covers that, and returns the share of it that shows.
func (v *Veil) dim(at int32, covered bool, alpha float32) float32 {
	before, shown := v.Clear[at], float32(0)
	if covered {
		shown = before
	}
	v.Clear[at] = before - shown*alpha
	return shown
}

func (v *Veil) add(at int32, c Vec, share float32) {
	v.R[at] += c.X * share
	v.G[at] += c.Y * share
	v.B[at] += c.Z * share
}

// blend puts the shaded stamps behind the veil, in order.
//
//kernel:vector
//kernel:double
func blend(t *Tile, f *Fragments, v *Veil) {
	switch t.Samples {
	case 1:
		t.blendItems(f, v, 1)
	case 4:
		t.blendItems(f, v, 4)
	default:
		t.blendItems(f, v, 16)
	}
}

func (t *Tile) blendItems(f *Fragments, v *Veil, samples int32) {
	for n := range t.Items.N {
		block := t.Items.Pair[n] & (Blocks - 1)
		for i := range lane.Each(lane.Count) {
			stamp := f.Stamps[n*lane.Count+i]
			c, shown := f.Colours[stamp>>16], float32(0)
			for s := range samples {
				shown += v.dim((block*samples+s)*lane.Count+i, stamp&(1<<s) != 0, c.A)
			}
			v.add(block*lane.Count+i, c.RGB(), shown*(1/float32(samples)))
		}
	}
}

// Backdrop is what lies behind everything.
type Backdrop struct {
	Colour shade.Colour
	Opaque bool

	Pictured     bool
	Picture      *shade.Texture
	U, V         float32 // at the frame's corner
	StepU, StepV float32 // for a pixel
	Detail       float32
}

func (b *Backdrop) at(x, y float32) shade.Colour {
	if !b.Pictured {
		return b.Colour
	}
	rgb, a := b.Picture.Sample(lane.Saturate(b.U+x*b.StepU), lane.Saturate(b.V+y*b.StepV), b.Detail)
	return shade.Colour{R: rgb.X * a, G: rgb.Y * a, B: rgb.Z * a, A: a}
}

// Output takes the finished pixels of a patch, in rows.
type Output struct {
	Pixels []uint32
	Stride int32
}

// expect fetches the output into the cache, ahead of Resolve.
//
//kernel:vector
func expect(out *Output) {
	for row := range int32(PatchSide) {
		lane.Prefetch(out.Pixels, row*out.Stride)
		lane.Prefetch(out.Pixels, row*out.Stride+PatchSide-1)
	}
}

// resolve averages the samples of the patch that starts at a block, between the veil and the backdrop, and encodes them.
//
//kernel:vector
//kernel:double
func resolve(t *Tile, f *Fragments, v *Veil, b *Backdrop, out *Output, start int32) {
	samples, slots, colours := t.Samples, f.Slots, f.Colours
	each := 1 / float32(samples)
	for n := range int32(patchBlocks) {
		block, from := inPatch(start, n), n*samples*lane.Count
		column, row := n&7*4, n>>3*4
		for i := range lane.Each(lane.Count) {
			first := slots[from+i]
			c := colours[first&^mixed]
			rgb, alpha := c.RGB(), c.A
			if samples > 1 && lane.Any(first >= mixed) {
				rgb, alpha = Vec{}, 0
				for s := range samples {
					slot := first &^ mixed
					if s > 0 && first >= mixed {
						slot = slots[from+s*lane.Count+i]
					}
					c, shown := colours[slot], float32(1)
					if v.Used {
						shown = v.Clear[(block*samples+s)*lane.Count+i]
					}
					rgb, alpha = rgb.Along(c.RGB(), shown), alpha+1-shown*(1-c.A)
				}
				rgb, alpha = rgb.Scale(each), alpha*each
			} else if v.Used {
				shown := float32(0)
				for s := range samples {
					shown += v.Clear[(block*samples+s)*lane.Count+i]
				}
				rgb, alpha = rgb.Scale(shown*each), 1-shown*each*(1-alpha)
			}
			if v.Used {
				at := block*lane.Count + i
				rgb = rgb.Add(Vec{X: v.R[at], Y: v.G[at], Z: v.B[at]})
			}
			if !b.Pictured || lane.Any(alpha < 1) {
				back := b.at(float32(t.X+block&(BlocksAcross-1)*4+i&3)+0.5, float32(t.Y+block>>acrossBits*4+i>>2)+0.5)
				rgb, alpha = rgb.Along(back.RGB(), 1-alpha), alpha+back.A*(1-alpha)
			}
			lane.StoreQuads(out.Pixels, row*out.Stride+column, out.Stride, i, Encode(rgb, alpha, b.Opaque))
		}
	}
}

// Encode returns premultiplied linear light as a pixel of an image.RGBA.
func Encode(rgb Vec, alpha float32, opaque bool) uint32 {
	if opaque {
		return pack(shade.EncodeSRGB(rgb.X), shade.EncodeSRGB(rgb.Y), shade.EncodeSRGB(rgb.Z)) | 255<<24
	}
	alpha = lane.Saturate(alpha)
	rgb = rgb.Scale(1 / lane.Max(alpha, 1e-9))
	return pack(shade.EncodeSRGB(rgb.X)*alpha, shade.EncodeSRGB(rgb.Y)*alpha, shade.EncodeSRGB(rgb.Z)*alpha) | uint32(lane.Round(255*alpha))<<24
}

func pack(r, g, b float32) uint32 {
	return uint32(lane.Round(r) | lane.Round(g)<<8 | lane.Round(b)<<16)
}
