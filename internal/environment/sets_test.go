package environment

import (
	"encoding/binary"
	"flag"
	"math"
	"os"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/scene"
)

var update = flag.Bool("update", false, "rewrite the built-in tables")

// sets are the sources of the built-in tables. Only their proportions count.
var sets = map[scene.EnvironmentKind]source{scene.Studio: studio, scene.Sky: sky, scene.Overcast: overcast}

// upward is irradiance/π on an upward surface. It leaves room for a key light before white clips.
const upward = 0.55

func rgb(r, g, b float32) lane.Vec { return lane.Vec{X: r, Y: g, Z: b} }

// towards returns the direction at a yaw from +Z to +X, and a pitch, in degrees.
func towards(yaw, pitch float64) lane.Vec {
	sy, cy := math.Sincos(yaw * math.Pi / 180)
	sp, cp := math.Sincos(pitch * math.Pi / 180)
	return lane.Vec{X: float32(sy * cp), Y: float32(sp), Z: float32(cy * cp)}
}

// softBox is a panel with round corners at distance 1, a little brighter in the middle.
type softBox struct {
	axis                        lane.Vec
	halfWidth, halfHeight, edge float32
	radiance                    lane.Vec
}

func (b softBox) seen(d lane.Vec) lane.Vec {
	depth := d.Dot(b.axis)
	if depth < 0.1 {
		return lane.Vec{}
	}
	right := lane.Vec{Y: 1}.Cross(b.axis).Unit()
	x, y := lane.Abs(d.Dot(right))/depth, lane.Abs(d.Dot(b.axis.Cross(right)))/depth
	corner := 0.4 * min(b.halfWidth, b.halfHeight)
	dx, dy := x-b.halfWidth+corner, y-b.halfHeight+corner
	outside := float32(math.Hypot(float64(max(dx, 0)), float64(max(dy, 0)))) + min(max(dx, dy), 0) - corner
	middle := 1 / (1 + 0.3*(x*x/(b.halfWidth*b.halfWidth)+y*y/(b.halfHeight*b.halfHeight)))
	return b.radiance.Scale(middle * lane.Smooth(0.5-outside/b.edge))
}

// The camera is at yaw 0. A black glaze mirrors 4% of a box, so the boxes are small and bright, and the ceiling dark.
var softBoxes = []softBox{
	{towards(-45, 56), 0.30, 0.21, 0.07, rgb(8.2, 8.0, 7.7)},  // key, round the key light
	{towards(68, 16), 0.13, 0.40, 0.07, rgb(2.9, 3.0, 3.2)},   // fill
	{towards(146, 34), 0.50, 0.085, 0.07, rgb(5.2, 5.4, 5.8)}, // rim strip
	{towards(-112, 14), 0.07, 0.42, 0.06, rgb(3.2, 3.2, 3.2)}, // kicker
	{towards(-155, 42), 0.55, 0.30, 0.45, rgb(1.0, 1.0, 1.0)}, // scrim behind, for a sheen on level surfaces
}

// studio has a pale floor that sweeps up behind the subject, as the default background suggests.
func studio(d lane.Vec) lane.Vec {
	behind := lane.Smooth(0.4 - 0.8*d.Z)
	room := lane.Splat(lane.Mix(0.30, 0.06, lane.Smooth(d.Y*1.4)) + 0.1*max(d.Z, 0))
	paper := rgb(0.97, 1, 1.04).Scale(lane.Mix(0.4, 0.6, behind))
	light := paper.Mix(room, lane.Smooth(0.6+(d.Y-0.3*behind)*lane.Mix(6, 2, behind)))
	for _, b := range softBoxes {
		light = light.Add(b.seen(d))
	}
	return light
}

// sky is deep blue overhead, and pales to the horizon and towards the sun, which is where the key is.
func sky(d lane.Vec) lane.Vec {
	haze := lane.Exp2(-4.5 * max(d.Y, 0))
	air := rgb(0.27, 0.42, 0.76).Mix(rgb(0.86, 0.92, 1), haze)
	air = air.Along(rgb(0.85, 0.78, 0.62), lane.Exp2(8*(d.Dot(towards(-45, 58))-1)))
	ground := rgb(0.42, 0.42, 0.41).Mix(rgb(0.33, 0.30, 0.25), lane.Smooth(-d.Y*3))
	return ground.Mix(air, lane.Smooth(0.5+d.Y*10))
}

// overcast is brightest overhead, as in the CIE's standard sky over pale ground.
func overcast(d lane.Vec) lane.Vec {
	cloud := rgb(0.96, 1, 1.07).Scale((1 + max(d.Y, 0)) / 2)
	return rgb(0.42, 0.43, 0.45).Mix(cloud, lane.Smooth(0.5+d.Y*5))
}

func luminance(c lane.Vec) float32 { return c.Dot(rgb(0.2126, 0.7152, 0.0722)) }

func bake(set source, tolerance float32) *table {
	unscaled := Map{Irradiance: irradiance(newTree(set)[treeDepth])}
	scale := upward / luminance(unscaled.diffuse(lane.Vec{Y: 1}))
	return prefilter(func(d lane.Vec) lane.Vec { return set(d).Scale(scale) }, tolerance)
}

func (t *table) encode() (data []byte) {
	put := func(word uint32) { data = binary.LittleEndian.AppendUint32(data, word) }
	for _, c := range t.irradiance {
		put(lane.Bits(c.X))
		put(lane.Bits(c.Y))
		put(lane.Bits(c.Z))
	}
	for _, level := range t.levels {
		for _, c := range level {
			_, exponent := math.Frexp(float64(max(c.X, c.Y, c.Z)) * 512 / 511)
			mantissa := func(x float32) uint32 { return uint32(math.Round(math.Ldexp(float64(x), 9-exponent))) }
			put(mantissa(c.X) | mantissa(c.Y)<<9 | mantissa(c.Z)<<18 | uint32(exponent+15)<<27)
		}
	}
	return data
}

func TestTablesMatchTheirSets(t *testing.T) {
	for kind, set := range sets {
		if *update {
			if err := os.WriteFile(tableName(kind), bake(set, 0.06).encode(), 0o600); err != nil {
				t.Fatal(err)
			}
			continue
		}
		want, got := bake(set, coarse), load(kind)
		for level := range Levels {
			var worst float32
			for i, c := range got.levels[level] {
				worst = max(worst, relativeError(c, want.levels[level][i]))
			}
			if limit := min(0.005+float32(level), 0.08); worst > limit {
				t.Errorf("%s, level %d: off by %.3f; run go test -update", tableName(kind), level, worst)
			}
		}
		if up := luminance(For(scene.Environment{Kind: kind}).diffuse(lane.Vec{Y: 1})); lane.Abs(up-upward) > 1e-3 {
			t.Errorf("%s lights an upward surface with %g", tableName(kind), up)
		}
	}
}
