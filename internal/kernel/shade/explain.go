package shade

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// The modes that explain, with the values of render.Mode.
const (
	modeNormals = iota + 1
	modeUV
	modeDepth
	modeZebra
	modeFacing
)

// Explainer colours surfaces to show how they are built.
type Explainer struct {
	Mode      int32   // a render.Mode other than Fill
	Near, Far float32 // the distances between which the subject lies
	Up        Vec     // the axis that the zebra's stripes go round
}

// Explained is what an Explainer may show of a point.
type Explained struct {
	Normal, View Vec
	UV           Coordinates
	Corners      Vec // the weights of the triangle's corners
	Distance     float32
	Back         bool
	Turn         float32 // the angle through which the normal turns in a pixel, in radians
}

// Colour returns the linear colour of a point.
//
//kernel:glsl
func (e *Explainer) Colour(p Explained) Vec {
	switch e.Mode {
	case modeNormals:
		return decodeSRGB(p.Normal.Scale(0.5).Add(lane.Splat(0.5)))
	case modeUV:
		const squares = 16
		du := stripes(p.UV.U*(squares/2), (lane.Abs(p.UV.UX)+lane.Abs(p.UV.UY))*(squares/2))
		dv := stripes(p.UV.V*(squares/2), (lane.Abs(p.UV.VX)+lane.Abs(p.UV.VY))*(squares/2))
		hue := Vec{X: 0.25 + 0.75*(p.UV.U-lane.Floor(p.UV.U)), Y: 0.25 + 0.75*(p.UV.V-lane.Floor(p.UV.V)), Z: 0.6}
		return decodeSRGB(hue.Scale(0.8 + 0.2*du*dv))
	case modeDepth:
		return decodeSRGB(lane.Splat(1 - 0.9*lane.Saturate((p.Distance-e.Near)/(e.Far-e.Near))))
	case modeZebra:
		const pairs = 4 // for each unit of the mirrored ray's height
		mirror := p.Normal.Scale(2 * p.Normal.Dot(p.View)).Sub(p.View)
		return lane.Splat(0.455 + 0.445*stripes(pairs*mirror.Dot(e.Up), 2*pairs*p.Turn))
	case modeFacing:
		headlight := 0.15 + 0.85*square(0.7*lane.Abs(p.Normal.Dot(p.View))+0.3*(0.5+0.5*p.Normal.Dot(e.Up)))
		if p.Back {
			return Vec{X: 0.9, Y: 0.08, Z: 0.06}.Scale(headlight)
		}
		return Vec{X: 0.08, Y: 0.28, Z: 0.9}.Scale(headlight)
	}
	return decodeSRGB(p.Corners)
}

// stripes is a square wave of period 1 between −1 and 1, averaged over a width.
func stripes(x, width float32) float32 {
	triangle := 0.25 - lane.Abs(x-lane.Floor(x+0.25)-0.25)
	return lane.Clamp(2*triangle/lane.Max(width, 1e-6), -1, 1) * lane.Saturate(2.5-2.5*width)
}

func decodeSRGB(c Vec) Vec {
	return Vec{X: decodeChannel(c.X), Y: decodeChannel(c.Y), Z: decodeChannel(c.Z)}
}

func decodeChannel(x float32) float32 {
	x = lane.Saturate(x)
	if x < 0.04045 {
		return x * (1 / 12.92)
	}
	return lane.Exp2(2.4 * lane.Log2((x+0.055)*(1/1.055)))
}
