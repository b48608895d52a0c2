package view

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/subject"
)

// option is a declaration, and the way that its value reaches Options.
type option struct {
	subject.Param
	set func(o *Options, v subject.Values, name string) // nil for pictures, which the Parser loads
}

type (
	param  = subject.Param
	values = subject.Values
)

const day = 24 * 60 * 60 // seconds

// The choices, in the order of their constants.
var (
	fits     = []string{"tight", "turn", "sphere"}
	modes    = []string{"fill", "normals", "uv", "depth", "zebra", "facing", "corners", "wire", "points"}
	shadings = []string{"smooth", "vertex", "flat"}
	marks    = []string{"wire", "points", "normals", "axes"}
	axes     = []string{"x", "y", "z", "-x", "-y", "-z"}
	lights   = []string{"none", "studio", "sky", "overcast"}
)

var options = []option{
	{param{Name: "size", Kind: subject.Text, Default: "1280x720", Help: "width and height in pixels, as WxH",
		Check: func(text string) error { _, err := parseSize(text); return err }},
		func(o *Options, v values, name string) { o.Size, _ = parseSize(v.String(name)) }},
	{param{Name: "samples", Kind: subject.Choice, Choices: []string{"1", "4", "16"}, Default: "4", Help: "samples a pixel, for smooth edges"},
		func(o *Options, v values, name string) { o.Samples, _ = strconv.Atoi(v.String(name)) }},

	{param{Name: "yaw", Kind: subject.Angle, Default: "30", Slider: subject.Slider{Min: -180, Max: 180}, Help: "camera's way round the subject; 0 is the front"},
		func(o *Options, v values, name string) { o.Yaw = v.Float(name) }},
	{param{Name: "pitch", Kind: subject.Angle, Default: "22", Min: -90, Max: 90, Help: "camera's height above the horizon"},
		func(o *Options, v values, name string) { o.Pitch = v.Float(name) }},
	{param{Name: "zoom", Default: "1", Min: 0.01, Max: 1000, Slider: subject.Slider{Min: 0.25, Max: 8, Log: true}, Help: "move closer; 2 is half as far away"},
		func(o *Options, v values, name string) { o.Zoom = v.Float(name) }},
	{param{Name: "pan", Count: 2, Default: "0,0", Min: -1000, Max: 1000, Slider: subject.Slider{Min: -1, Max: 1}, Help: "move the subject RIGHT,UP, in picture heights"},
		func(o *Options, v values, name string) { o.Pan = [2]float64{v.Vector(name)[0], v.Vector(name)[1]} }},
	{param{Name: "fov", Kind: subject.Angle, Default: "28", Min: 1, Max: 160, Slider: subject.Slider{Min: 5, Max: 100}, Help: "vertical field of view"},
		func(o *Options, v values, name string) { o.FOV = v.Float(name) }},
	{param{Name: "ortho", Kind: subject.Bool, Default: "false", Help: "no perspective"},
		func(o *Options, v values, name string) { o.Ortho = v.Bool(name) }},
	{param{Name: "fit", Kind: subject.Choice, Choices: fits, Default: "tight", Help: "frame for this direction, for any yaw, or for any direction"},
		func(o *Options, v values, name string) { o.Fit = Fit(slices.Index(fits, v.String(name))) }},
	{param{Name: "camera", Kind: subject.Bool, Default: "true", Help: "use a file's own camera"},
		func(o *Options, v values, name string) { o.OwnCamera = v.Bool(name) }},
	{param{Name: "up", Kind: subject.Choice, Choices: axes, Help: "the axis that points up: z for STL, otherwise y"},
		func(o *Options, v values, name string) {
			axis := slices.Index(axes, v.String(name))
			o.Up = mgl32.Vec3{}
			o.Up[axis%3] = float32(1 - axis/3*2)
		}},

	{param{Name: "mode", Kind: subject.Choice, Choices: modes, Default: "fill", Help: "what the surfaces show"},
		func(o *Options, v values, name string) {
			if mode := render.Mode(slices.Index(modes, v.String(name))); mode <= render.Corners {
				o.Mode = mode
			} else {
				o.Skeleton, _ = parseMarks(v.String(name))
			}
		}},
	{param{Name: "overlay", Kind: subject.Text, Help: "lines to add: any of wire, points, normals and axes, with commas",
		Check: func(text string) error { _, err := parseMarks(text); return err }},
		func(o *Options, v values, name string) { o.Overlay, _ = parseMarks(v.String(name)) }},
	{param{Name: "shading", Kind: subject.Choice, Choices: shadings, Default: "smooth", Help: "light each pixel (Phong), vertex (Gouraud) or face"},
		func(o *Options, v values, name string) {
			o.Shading = render.Shading(slices.Index(shadings, v.String(name)))
		}},

	{param{Name: "light", Kind: subject.Angle, Count: 2, Slider: subject.Slider{Min: -180, Max: 180}, Help: "key light's YAW,PITCH; by default to the camera's left"},
		func(o *Options, v values, name string) {
			if o.Light == nil {
				o.Light = new(Bearing)
			}
			*o.Light = Bearing{v.Vector(name)[0], v.Vector(name)[1]}
		}},
	{param{Name: "light-colour", Kind: subject.Colour, Default: "#ffffff", Help: "tint of the lights"},
		func(o *Options, v values, name string) { o.LightColour = v.Colour(name) }},
	{param{Name: "light-strength", Default: "1", Max: 1000, Slider: subject.Slider{Max: 4}, Help: "multiplies the lights"},
		func(o *Options, v values, name string) { o.LightStrength = v.Float(name) }},
	{param{Name: "shadows", Kind: subject.Bool, Default: "true", Help: "shadows, and darkening where things touch"},
		func(o *Options, v values, name string) { o.Shadows = v.Bool(name) }},
	{param{Name: "ground", Kind: subject.Bool, Default: "true", Help: "an unseen floor that catches shadows"},
		func(o *Options, v values, name string) { o.Ground = v.Bool(name) }},
	{param{Name: "environment", Kind: subject.Picture, Choices: lights, Help: "light from all round, or an equirectangular panorama; by default studio"}, nil},
	{param{Name: "ambient", Default: "0", Max: 100, Slider: subject.Slider{Max: 1}, Help: "adds this share of each surface's base colour"},
		func(o *Options, v values, name string) { o.Ambient = v.Float(name) }},
	{param{Name: "background", Kind: subject.Paint, Choices: []string{"transparent"}, Help: "what shows behind the subject"}, nil},
	{param{Name: "caption", Kind: subject.Bool, Default: "true", Help: "show the caption of a game or a forecast"},
		func(o *Options, v values, name string) { o.Caption = v.Bool(name) }},

	{param{Name: "time", Unit: "s", Max: day, Slider: subject.Slider{Max: 60}, Help: "the moment of a picture, or the start of a film"},
		func(o *Options, v values, name string) { o.Time = new(v.Float(name)) }},
	{param{Name: "seconds", Unit: "s", Max: day, AboveMin: true, Slider: subject.Slider{Min: 1, Max: 60}, Help: "length of a film"},
		func(o *Options, v values, name string) { o.Seconds = v.Float(name) }},
	{param{Name: "fps", Min: 0.1, Max: 240, Slider: subject.Slider{Min: 5, Max: 60}, Help: "frames a second: 25 for GIF, otherwise 30"},
		func(o *Options, v values, name string) { o.FPS = v.Float(name) }},
	{param{Name: "turntable", Kind: subject.Bool, Help: "turn once round in a film; by default, if nothing else moves"},
		func(o *Options, v values, name string) { o.Turntable = new(v.Bool(name)) }},
}

// Params returns the declarations of the view options.
func Params() []subject.Param {
	params := make([]subject.Param, len(options))
	for i := range options {
		params[i] = options[i].Param
	}
	return params
}

func parseSize(text string) (image.Point, error) {
	sides := strings.Split(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	width, err1 := strconv.Atoi(strings.TrimSpace(sides[0]))
	height, err2 := strconv.Atoi(strings.TrimSpace(sides[len(sides)-1]))
	if err1 != nil || err2 != nil || len(sides) > 2 || width < 1 || height < 1 {
		return image.Point{}, errors.New("must be a width and a height of 1 pixel or more, such as 1280x720")
	}
	return image.Pt(width, height), nil
}

func parseMarks(text string) (set Marks, err error) {
	for word := range strings.SplitSeq(text, ",") {
		switch word = subject.Canonical(word); {
		case slices.Contains(marks, word):
			set |= 1 << slices.Index(marks, word)
		case word != "" && word != "none":
			return 0, fmt.Errorf("%q is not %s", word, subject.Either(marks))
		}
	}
	return set, nil
}
