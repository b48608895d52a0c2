package view_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

func ExampleParser() {
	parser := view.Parser{Opener: &subject.Opener{}, Hints: subject.Hints{View: subject.Args{"pitch": "90", "yaw": "0"}}}
	o, _ := parser.Parse(subject.Args{"size": "800x600", "yaw": "0@0,90@2"})
	o.Seek(1)
	fmt.Println(o.Size, o.Pitch, o.Yaw)
	// Output: (800,600) 90 45
}

func parse(t *testing.T, args subject.Args) view.Options {
	t.Helper()
	o, err := (&view.Parser{Opener: &subject.Opener{}}).Parse(args)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestChoicesMeetTheirConstants(t *testing.T) {
	for name, want := range map[string]render.Mode{
		"fill": render.Fill, "normals": render.Normals, "uv": render.UV, "depth": render.Depth,
		"zebra": render.Zebra, "facing": render.Facing, "corners": render.Corners,
	} {
		if o := parse(t, subject.Args{"mode": name}); o.Mode != want || o.Skeleton != 0 {
			t.Errorf("mode %s is %v", name, o.Mode)
		}
	}
	for name, want := range map[string]scene.EnvironmentKind{"none": scene.NoEnvironment, "studio": scene.Studio, "sky": scene.Sky, "overcast": scene.Overcast} {
		if got := parse(t, subject.Args{"environment": name}).Environment.Kind; got != want {
			t.Errorf("environment %s is %v", name, got)
		}
	}
	o := parse(t, subject.Args{"mode": "points", "overlay": "Axes, wire", "shading": "flat", "fit": "sphere", "size": "640 × 480", "background": "transparent"})
	if o.Skeleton != view.Points || o.Overlay != view.Axes|view.Wire || o.Shading != render.Flat || o.Fit != view.Sphere ||
		o.Size != image.Pt(640, 480) || o.Background.Colour != (color.NRGBA{}) {
		t.Errorf("got %+v", o)
	}
}

func TestEveryAxisCanPointUp(t *testing.T) {
	for name, axis := range map[string]mgl32.Vec3{"x": {1, 0, 0}, "y": {0, 1, 0}, "z": {0, 0, 1}, "-x": {-1, 0, 0}, "-y": {0, -1, 0}, "-z": {0, 0, -1}} {
		turn := view.Upright(&scene.Scene{ZUp: true}, parse(t, subject.Args{"up": name}).Up)
		if mgl32.TransformNormal(axis, turn) != (mgl32.Vec3{0, 1, 0}) || turn.Det() != 1 {
			t.Errorf("up=%s gives %v", name, turn)
		}
	}
}

func TestAFilesCameraFillsWhatIsNotGiven(t *testing.T) {
	parser := view.Parser{Opener: &subject.Opener{}, Camera: &scene.Camera{Eye: mgl32.Vec3{1, 1, 0}, FOV: 50}}
	o, err := parser.Parse(subject.Args{"pitch": "10"})
	if err != nil || math.Abs(o.Yaw-90) > 1e-9 || o.Pitch != 10 || o.FOV != 50 {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestRefusals(t *testing.T) {
	parser := view.Parser{Opener: &subject.Opener{Files: fstest.MapFS{"bad.png": {}}, Limits: scene.Limits{Pixels: 2000}}}
	for _, c := range [][3]string{
		{"size", "2001x5", "2000 pixels"}, {"size", "0x5", "1 pixel or more"}, {"size", "1x2x3", "1280x720"}, {"overlay", "wier", "wire, points"},
		{"fps", "1@0,2@1", "cannot change"}, {"background", "gone.png", "gone.png"}, {"environment", "bad.png", "bad.png"}, {"light", "30", "2 numbers"},
	} {
		if _, err := parser.Parse(subject.Args{c[0]: c[1]}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s=%s: got %v", c[0], c[1], err)
		}
	}
}
