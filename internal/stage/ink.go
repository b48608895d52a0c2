package stage

import (
	"image"

	"github.com/chewxy/math32"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/view"
)

var (
	darkInk = mgl32.Vec3{0.012, 0.014, 0.02}
	paleInk = mgl32.Vec3{0.6, 0.44, 0.18} // white would glare, and grey would melt into the backdrop
)

// pen colours wires and points so that they can be read: against what lies behind them, fainter
// where they crowd together, and fainter with distance where nothing hides the far side.
type pen struct {
	camera     *scene.Camera
	forward    mgl32.Vec3
	spread     float32 // the view's height at distance 1
	height     float32 // of the picture, in widths of a line
	seeThrough bool
	lit        bool    // the surfaces show their materials
	behind     float32 // the background's luminance
	near, far  float32 // the subject's depths
}

func newPen(s *scene.Scene, o *view.Options, e *extent, size image.Point) pen {
	p := pen{camera: s.Camera, height: float32(size.Y) / lineScale(size), seeThrough: o.Skeleton != 0, lit: o.Mode == render.Fill, behind: 1}
	if c, opaque := colorful.MakeColor(&s.Background.Colour); opaque && s.Background.Picture == nil {
		_, y, _ := c.Xyz()
		p.behind = float32(y)
	}
	_, _, p.forward = s.Camera.Axes()
	p.spread = viewHeight(s.Camera) / p.depth(s.Camera.Target)
	middle := p.depth(e.box.Centre())
	p.near = middle - float32(e.support(wide(p.forward.Mul(-1)), view.Tight))
	p.far = middle + float32(e.support(wide(p.forward), view.Tight))
	return p
}

// lineScale widens lines in a large picture.
func lineScale(size image.Point) float32 { return max(1, float32(min(size.X, size.Y))/720) }

func (p *pen) depth(at mgl32.Vec3) float32 { return at.Sub(p.camera.Eye).Dot(p.forward) }

// ink returns the colour for one placing of a node.
func (p *pen) ink(n *scene.Node, tint mgl32.Vec4) mgl32.Vec3 {
	behind := p.behind
	if !p.seeThrough {
		behind = 1
		if p.lit && n.Material != nil {
			behind = luminance(n.Material.Colour) * luminance(tint.Vec3())
		}
	}
	if behind < 0.1 {
		return paleInk
	}
	return darkInk
}

// colour returns ink with the opacity for a mark's place and the metres between its neighbours,
// so that a fine mesh is tinted instead of filled in. Dots crowd in two directions, and lines in one.
func (p *pen) colour(ink, at mgl32.Vec3, spacing float32, dot bool) mgl32.Vec4 {
	const roomy = 7 // widths of a line between marks, from which they are at full strength
	depth := p.depth(at)
	span := p.camera.Height
	if span == 0 {
		span = p.spread * max(depth, 1e-30)
	}
	room := min(1, spacing/span*p.height/roomy)
	if dot {
		room *= room
	}
	if p.seeThrough && p.far > p.near {
		room *= 1 - 0.8*mgl32.Clamp((depth-p.near)/(p.far-p.near), 0, 1)
	}
	if ink == paleInk { // a little light shows more on dark than a little dark on light
		room *= math32.Sqrt(room)
	}
	return ink.Vec4(max(room, 0.004))
}

func luminance(c mgl32.Vec3) float32 { return c.Dot(mgl32.Vec3{0.2126, 0.7152, 0.0722}) }
