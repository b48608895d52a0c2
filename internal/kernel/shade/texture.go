package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// Texture is a picture with its mipmaps, laid out so that a look-up needs few loads.
// Each level has a border of one texel, which holds what the wrap mode puts there.
type Texture struct {
	// Colour holds the square roots of linear values, which keeps dark sRGB steps apart
	// in 11, 11 and 10 bits. It is empty if every texel has the colour Constant.
	Colour   []uint32
	Constant Vec

	// Alpha holds, for each texel, the 2 × 2 bytes that start there. It is empty if all are opaque.
	Alpha []uint32

	Levels       [16]Level
	TopLevel     float32
	WrapU, WrapV int32 // the values of scene.Wrap
	Nearest      bool
}

// Level says where one mipmap lies in a texture.
type Level struct {
	Start, Stride int32
	Width, Height float32
}

// Coordinates are texture coordinates, with their change for a pixel's step along x and y.
type Coordinates struct{ U, V, UX, VX, UY, VY float32 }

// Transformed applies a scene.UVTransform.
//
//kernel:glsl
func (c Coordinates) Transformed(t [6]float32) Coordinates {
	return Coordinates{
		U: t[0]*c.U + t[1]*c.V + t[2], V: t[3]*c.U + t[4]*c.V + t[5],
		UX: t[0]*c.UX + t[1]*c.VX, VX: t[3]*c.UX + t[4]*c.VX,
		UY: t[0]*c.UY + t[1]*c.VY, VY: t[3]*c.UY + t[4]*c.VY,
	}
}

// PackTexel returns a linear colour, 0 to 1, as Texture.Colour holds it.
func PackTexel(c Vec) uint32 {
	return uint32(lane.Round(2047*lane.Sqrt(c.X))) | uint32(lane.Round(2047*lane.Sqrt(c.Y)))<<11 | uint32(lane.Round(1023*lane.Sqrt(c.Z)))<<22
}

// Detail returns the level whose texels are a pixel in size.
func (t *Texture) Detail(c Coordinates) float32 {
	width, height := t.Levels[0].Width, t.Levels[0].Height
	along := square(c.UX*width) + square(c.VX*height)
	down := square(c.UY*width) + square(c.VY*height)
	// A float's bits rise with its logarithm, which is near enough to choose a level.
	return float32(int32(lane.Bits(lane.Max(along, down))))*(0.5/(1<<23)) - 63.5
}

func square(x float32) float32 { return x * x }

// Wrapped brings a coordinate into 0 to 1.
func Wrapped(x float32, mode int32) float32 {
	const repeat, mirror = 0, 2
	switch mode {
	case repeat:
		x -= lane.Floor(x)
	case mirror:
		x = lane.Abs(x - 2*lane.Floor(0.5*x+0.5))
	}
	return lane.Saturate(x)
}

// Tap is a bilinear look-up: the first of 2 × 2 texels, and the weights of the right and lower ones.
type Tap struct {
	At, Stride int32
	X, Y       float32
}

// Locate returns the look-up at (u, v).
func (l Level) Locate(u, v float32) Tap {
	x, y := u*l.Width+0.5, v*l.Height+0.5
	column, row := int32(x), int32(y)
	return Tap{At: l.Start + lane.Dot16(row, l.Stride) + column, Stride: l.Stride, X: x - float32(column), Y: y - float32(row)}
}

// Taps returns the two look-ups of a trilinear one, and the coarser one's weight. u and v are wrapped.
func (t *Texture) Taps(u, v, detail float32) (fine, coarse Tap, blend float32) {
	within := lane.Clamp(detail, 0, t.TopLevel)
	level := int32(within)
	if lane.All(level == lane.First(level)) {
		fine, coarse = t.Levels[lane.First(level)].Locate(u, v), t.Levels[lane.First(level)+1].Locate(u, v)
	} else {
		fine, coarse = t.Levels[level].Locate(u, v), t.Levels[level+1].Locate(u, v)
	}
	if t.Nearest {
		if detail <= 0 {
			fine.X, fine.Y = lane.Floor(fine.X+0.5), lane.Floor(fine.Y+0.5)
		}
	}
	return fine, coarse, within - float32(level)
}

// Sample filters the colour and the alpha trilinearly. u and v are wrapped.
func (t *Texture) Sample(u, v, detail float32) (colour Vec, alpha float32) {
	fine, coarse, blend := t.Taps(u, v, detail)
	colour, alpha = t.Constant, 1
	if int32(len(t.Colour)) > 0 {
		colour = t.AddColour(Vec{}, fine, 1-blend)
		if lane.Any(blend > 0) {
			colour = t.AddColour(colour, coarse, blend)
		}
		colour = Unpacked(colour)
	}
	if int32(len(t.Alpha)) > 0 {
		alpha = lane.Mix(t.AlphaAt(fine), t.AlphaAt(coarse), blend)
	}
	return colour, alpha
}

// AddColour adds weight times a look-up to a sum, which Unpacked turns into a colour.
func (t *Texture) AddColour(sum Vec, tap Tap, weight float32) Vec {
	fx, lower := tap.X, weight*tap.Y
	upper := weight - lower
	a, b := lane.Load2(t.Colour, tap.At)
	c, d := lane.Load2(t.Colour, tap.At+tap.Stride)
	sum = addTexel(addTexel(sum, a, upper-upper*fx), b, upper*fx)
	return addTexel(addTexel(sum, c, lower-lower*fx), d, lower*fx)
}

func addTexel(sum Vec, texel uint32, weight float32) Vec {
	root := Vec{X: float32(int32(texel & 2047)), Y: float32(int32(texel & (2047 << 11))), Z: float32(int32(texel >> 22))}
	return sum.Add(root.Scale(weight).Mul(root))
}

// Unpacked scales a sum of texels to 0 to 1.
func Unpacked(sum Vec) Vec {
	return sum.Mul(Vec{X: 1.0 / (2047 * 2047), Y: 1.0 / (2047 * 2047 << 22), Z: 1.0 / (1023 * 1023)})
}

// AlphaAt is a bilinear look-up of alpha.
func (t *Texture) AlphaAt(tap Tap) float32 { return Bilinear(t.Alpha[tap.At], tap.X, tap.Y) }

// Bilinear interpolates 2 × 2 bytes, which run from the left upper to the right lower, to 0 to 1.
func Bilinear(four uint32, fx, fy float32) float32 {
	left, right := int32(four&0x00ff00ff), int32(four>>8&0x00ff00ff)
	lower := int32(fy * (1 << 14))
	weights := 1<<14 - lower + lower<<16
	return lane.Mix(float32(lane.Dot16(left, weights)), float32(lane.Dot16(right, weights)), fx) * (1.0 / (255 << 14))
}
