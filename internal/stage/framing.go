package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/view"
)

// window is the part of the picture that the subject may fill, and the lens that sees it.
type window struct {
	side, top, bottom float64 // from the picture's centre, in half heights
	fit               view.Fit
	fov               float64
	ortho             bool
}

// framing finds the nearest camera that sees a whole extent, and remembers its last answer.
type framing struct {
	window     window
	yaw, pitch float64

	eye    mgl64.Vec3 // from the extent's centre: to the right, up, and forwards
	height float64    // of an orthographic view
}

// axes returns the unit vectors to the right, top and front of a camera that looks from a bearing.
func axes(yaw, pitch float64) (right, up, forward mgl64.Vec3) {
	sinYaw, cosYaw := math.Sincos(mgl64.DegToRad(yaw))
	sinPitch, cosPitch := math.Sincos(mgl64.DegToRad(pitch))
	right = mgl64.Vec3{cosYaw, 0, -sinYaw}
	forward = mgl64.Vec3{-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch}
	return right, right.Cross(forward), forward
}

func (f *framing) camera(e *extent, w window, yaw, pitch float64) scene.Camera {
	key := framing{window: w, yaw: yaw, pitch: pitch}
	if w.fit != view.Tight {
		key.yaw = 0
	}
	if key.window != f.window || key.yaw != f.yaw || key.pitch != f.pitch {
		*f = key
		f.solve(e)
	}
	right, up, forward := axes(yaw, pitch)
	target := wide(e.box.Centre()).Add(right.Mul(f.eye[0])).Add(up.Mul(f.eye[1]))
	return scene.Camera{
		Eye: narrow(target.Add(forward.Mul(f.eye[2]))), Target: narrow(target), Up: narrow(up),
		FOV: float32(w.fov), Height: float32(f.height),
	}
}

// solve pushes each side of the view's pyramid, or box, against the subject.
func (f *framing) solve(e *extent) {
	w := f.window
	right, up, forward := axes(f.yaw, f.pitch)
	size := float64(e.size())
	if w.ortho {
		east, west := e.support(right, w.fit), e.support(right.Mul(-1), w.fit)
		north, south := e.support(up, w.fit), e.support(up.Mul(-1), w.fit)
		half := max((east+west)/(2*w.side), (north+south)/(w.top+w.bottom), size*1e-4)
		f.eye = mgl64.Vec3{(east - west) / 2, (north-south)/2 - half*(w.top-w.bottom)/2, -2 * size}
		f.height = 2 * half
		return
	}
	tan := math.Tan(mgl64.DegToRad(w.fov) / 2)
	across := wedge{e, w.fit, right, forward, 0, tan * w.side}
	upwards := wedge{e, w.fit, up, forward, tan * (w.top - w.bottom) / 2, tan * (w.top + w.bottom) / 2}
	_, z1 := across.apex(1)
	_, z2 := upwards.apex(1)
	z := min(z1, z2, -e.support(forward.Mul(-1), w.fit)-size*0.02)
	f.eye = mgl64.Vec3{across.centred(z), upwards.centred(z), z}
}

// wedge is two opposite sides of the view's pyramid, with slopes middle ± half along axis.
type wedge struct {
	extent        *extent
	fit           view.Fit
	axis, forward mgl64.Vec3
	middle, half  float64
}

// apex returns where the sides meet when both touch the subject, with the opening scaled.
func (w wedge) apex(scale float64) (along, forwards float64) {
	high, low := w.middle+w.half*scale, w.middle-w.half*scale
	a := w.extent.support(w.axis.Sub(w.forward.Mul(high)), w.fit)
	b := w.extent.support(w.forward.Mul(low).Sub(w.axis), w.fit)
	forwards = -(a + b) / (high - low)
	return a + high*forwards, forwards
}

// centred returns the place along the axis, at depth z, that leaves equal room on both sides.
func (w wedge) centred(z float64) float64 {
	narrowest, widest := 0.0, 1.0
	for range 9 {
		scale := (narrowest + widest) / 2
		if _, forwards := w.apex(scale); forwards < z {
			narrowest = scale
		} else {
			widest = scale
		}
	}
	along, forwards := w.apex(widest)
	return along + w.middle*(z-forwards)
}

// support returns the greatest dot product of d with any point, however fit may turn it.
func (e *extent) support(d mgl64.Vec3, fit view.Fit) float64 {
	most := math.Inf(-1)
	level, length := math.Hypot(d[0], d[2]), d.Len()
	for i := range e.points {
		p := &e.points[i]
		var dot float64
		switch fit {
		case view.Turn:
			dot = level*math.Sqrt(p[0]*p[0]+p[2]*p[2]) + p[1]*d[1]
		case view.Sphere:
			dot = length * p.Len()
		default:
			dot = p[0]*d[0] + p[1]*d[1] + p[2]*d[2]
		}
		if dot > most {
			most = dot
		}
	}
	return most
}
