package opengl

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
)

type change = func(*trial)

func both(changes ...change) change {
	return func(t *trial) {
		for _, c := range changes {
			c(t)
		}
	}
}

func nothing(*trial)    {}
func shadowed(t *trial) { t.NoShadows = false }
func soft(t *trial)     { t.NoShadows, t.Lights[0].Softness = false, 12 }
func textured(t *trial) { t.material.ColourMap.Texture = waves() }
func bumped(t *trial)   { t.material.NormalMap.Texture, t.material.NormalScale = waves(), 0.6 }
func foggy(t *trial)    { t.Fog = scene.Fog{Colour: mgl32.Vec3{0.5, 0.6, 0.7}, Density: 0.15} }
func sheer(t *trial)    { t.material.Alpha, t.material.DoubleSided = scene.Blend, true }
func holed(t *trial)    { t.material.Alpha, t.material.Cutoff = scene.Mask, 0.4 }
func parallel(t *trial) { t.Camera.Height = 4 }
func catching(t *trial) { t.floor.Material = &scene.Material{Kind: scene.ShadowCatcher} }
func cleared(t *trial)  { t.Background.Colour = color.NRGBA{} }

func lamp(kind scene.LightKind) change {
	return func(t *trial) {
		t.Lights = []scene.Light{{
			Kind: kind, Colour: mgl32.Vec3{1, 0.9, 0.8}, Intensity: 40, Range: 9, InnerCone: 20, OuterCone: 40,
			Position: mgl32.Vec3{-2, 3, 1}, Direction: mgl32.Vec3{2, -2.5, -1},
		}}
	}
}

func anywhere(r *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{4*r.Float32() - 2, 2 * r.Float32(), 4*r.Float32() - 2}
}

func anyColour(r *rand.Rand) mgl32.Vec4 {
	return mgl32.Vec4{r.Float32(), r.Float32(), r.Float32(), 0.3 + 0.6*r.Float32()}
}

// crowded makes the ball many, of which some are mirrored, some stretched, and some out of sight.
func crowded(t *trial) {
	r := rand.New(rand.NewPCG(1, 0))
	for i := range 40 {
		p := anywhere(r).Mul(1 + float32(i%8/7))
		t.ball.Instances = append(t.ball.Instances, scene.Instance{
			Transform: mgl32.Translate3D(p[0], p[1]-1, p[2]).Mul4(mgl32.HomogRotate3DZ(float32(i))).Mul4(mgl32.Scale3D(0.5-float32(i%2), 0.2, 0.3)),
			Colour:    anyColour(r),
		})
	}
}

func beads(t *trial) {
	r, s := rand.New(rand.NewPCG(2, 0)), new(scene.Spheres)
	for range 60 {
		s.Centres, s.Radii, s.Colours = append(s.Centres, anywhere(r).Mul(0.5)), append(s.Radii, 0.3*r.Float32()), append(s.Colours, anyColour(r))
	}
	t.ball.Mesh, t.ball.Spheres, t.ball.Transform = nil, s, mgl32.HomogRotate3DY(1).Mul4(mgl32.Scale3D(1.5, 1.5, 1.5))
}

func flakes(t *trial) {
	r, s := rand.New(rand.NewPCG(3, 0)), &scene.Sprites{Cells: 2}
	for i := range 300 {
		p, q := anywhere(r), mgl32.QuatRotate(6*r.Float32(), anywhere(r).Normalize())
		s.X, s.Y, s.Z, s.Size = append(s.X, p[0]), append(s.Y, p[1]), append(s.Z, p[2]), append(s.Size, 0.5*r.Float32())
		s.QX, s.QY, s.QZ, s.QW, s.Cell = append(s.QX, q.X()), append(s.QY, q.Y()), append(s.QZ, q.Z()), append(s.QW, q.W), append(s.Cell, int32(i%4))
	}
	t.Nodes = append(t.Nodes, &scene.Node{Sprites: s, Material: &scene.Material{Colour: mgl32.Vec3{1, 1, 1}, ColourMap: scene.Map{Texture: waves()}}})
}

func rods(t *trial) {
	r, l := rand.New(rand.NewPCG(4, 0)), &scene.Lines{Width: 3}
	for i := range 60 {
		l.Ends, l.Colours = append(l.Ends, anywhere(r), anywhere(r).Mul(1+4*float32(i%20/19))), append(l.Colours, anyColour(r))
	}
	t.Nodes = append(t.Nodes, &scene.Node{Lines: l, Material: &scene.Material{Kind: scene.Display, Colour: mgl32.Vec3{1, 1, 1}}})
}

// features are each drawn on top of a setting.
var features = []struct {
	name             string
	setting, feature change
}{
	{"metal", nothing, func(t *trial) { t.material.Metallic = 1 }},
	{"unlit", nothing, func(t *trial) { t.material.Kind = scene.Unlit }},
	{"display", foggy, func(t *trial) { t.material.Kind = scene.Display }},
	{"fog", nothing, foggy},
	{"orthographic", nothing, parallel},
	{"near and far planes", nothing, func(t *trial) { t.Camera.Near, t.Camera.Far = 5, 6.5 }},
	{"two sides", func(t *trial) { t.Camera.Near = 5.2 }, func(t *trial) { t.material.DoubleSided = true }},
	{"flat shading", nothing, func(t *trial) { t.Shading = render.Flat }},
	{"vertex shading", lamp(scene.Point), func(t *trial) { t.Shading = render.Vertex }},
	{"instances", nothing, crowded},
	{"billboards", func(t *trial) { t.ball.Mesh = square(1) }, func(t *trial) { t.ball.Billboard = true }},
	{"vertex colours", nothing, func(t *trial) {
		t.floor.Mesh.Colours = []mgl32.Vec4{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}}
	}},

	{"colour map", nothing, textured},
	{"mipmaps", both(textured, func(t *trial) { t.material.ColourMap.Transform = scene.UVTransform{40, 0, 0, 0, 40, 0} }),
		func(t *trial) {
			t.material.ColourMap.Texture.Image.(*image.NRGBA).Pix = slices.Repeat([]byte{0, 0, 0, 255, 255, 255, 255, 255}, 512)
		}},
	{"wrapping", both(textured, func(t *trial) { t.material.ColourMap.Transform = scene.UVTransform{2, 0.3, -0.5, 0, 2, -0.6} }),
		func(t *trial) {
			t.material.ColourMap.Texture.WrapU, t.material.ColourMap.Texture.WrapV = scene.Mirror, scene.Clamp
		}},
	{"nearest texels", both(textured, func(t *trial) { t.material.ColourMap.Transform = scene.UVTransform{0.2, 0, 0, 0, 0.2, 0} }),
		func(t *trial) { t.material.ColourMap.Texture.Nearest = true }},
	{"an instance's coordinates", textured, func(t *trial) { t.floor.Instances = []scene.Instance{{UV: scene.UVTransform{0, 1, 0.2, 0.5, 0, 0.1}}} }},
	{"second coordinates", textured, func(t *trial) {
		t.floor.Mesh.UVs2, t.material.ColourMap.SecondUVs = []mgl32.Vec2{{0, 0}, {0, 1}, {1, 1}, {1, 0}}, true
	}},
	{"metallic-roughness map", func(t *trial) { t.material.Metallic = 1 }, func(t *trial) { t.material.MetallicRoughnessMap.Texture = waves() }},
	{"occlusion map", nothing, func(t *trial) { t.material.OcclusionMap.Texture, t.material.OcclusionStrength = waves(), 0.9 }},
	{"emissive map", nothing, func(t *trial) { t.material.EmissiveMap.Texture, t.material.Emissive = waves(), mgl32.Vec3{0.2, 0.5, 1} }},
	{"normal map", nothing, bumped},
	{"tangents", bumped, func(t *trial) { t.floor.Mesh.Tangents = slices.Repeat([]mgl32.Vec4{{0, 1, 0, -1}}, 4) }},

	{"environment", nothing, func(t *trial) { t.Environment = scene.Environment{Kind: scene.Sky, Yaw: 40} }},
	{"panorama", func(t *trial) { t.Environment.Kind = scene.Sky }, func(t *trial) { t.Environment = scene.Environment{Kind: scene.Panorama, Picture: waves()} }},
	{"spot light", nothing, lamp(scene.Spot)},
	{"many lights", nothing, func(t *trial) {
		for i := range 8 {
			t.Lights = append(t.Lights, scene.Light{Kind: scene.Point, Colour: mgl32.Vec3{0, 1, 1}, Intensity: float32(i / 3), Position: mgl32.Vec3{float32(i)/2 - 2, 1, 1.5}})
		}
	}},
	{"sharp shadows", nothing, shadowed},
	{"soft shadows", shadowed, soft},
	{"a spot light's shadows", lamp(scene.Spot), shadowed},
	{"two lights' shadows", both(lamp(scene.Point), func(t *trial) { t.Lights = append(t.Lights, newTrial().Lights...) }), shadowed},
	{"coarse contact picture", func(t *trial) { t.size = image.Pt(401, 151) }, soft},
	{"coarser contact picture", func(t *trial) { t.size = image.Pt(1921, 61) }, soft},
	{"orthographic shadows", parallel, soft},
	{"shadow catcher", both(soft, cleared), catching},
	{"translucency", func(t *trial) { t.Lights[0].Direction = mgl32.Vec3{0.2, -0.3, 1} },
		func(t *trial) { t.material.Translucency, t.material.Absorption = 1, mgl32.Vec3{2, 0.3, 1} }},
	{"sparkle", nothing, func(t *trial) { t.material.Sparkle = 1 }},

	{"holes", textured, holed},
	{"holes in shadows", both(textured, holed, func(t *trial) { t.floor.Material = nil }), shadowed},
	{"blending", textured, sheer},
	{"blended instances", crowded, sheer},
	{"blending on one side", both(crowded, sheer), func(t *trial) { t.material.DoubleSided = false }},
	{"spheres", nothing, beads},
	{"textured spheres", beads, textured},
	{"spheres' shadows", both(beads, parallel), soft},
	{"spheres over a shadow catcher", both(beads, soft, cleared), catching},
	{"spheres in a lamp's light", both(beads, lamp(scene.Point), func(t *trial) { t.Lights[0].Position = mgl32.Vec3{-1, 1.7, 1} }), shadowed},
	{"sprites", nothing, flakes},
	{"lines", nothing, rods},
	{"layers among each other", both(crowded, sheer, flakes), rods},

	{"one sample", nothing, func(t *trial) { t.Samples = 1 }},
	{"sixteen samples", both(beads, textured, flakes, func(t *trial) { t.Samples = 1 }), func(t *trial) { t.Samples = 16 }},
	{"transparent background", both(textured, sheer), cleared},
	{"background picture", nothing, func(t *trial) { t.Background.Picture = waves().Image }},
}

// A faint feature could be missing at 35 dB, so the renderers must also be far closer than the feature is to its absence.
func TestEachFeatureMatchesTheCPU(t *testing.T) {
	r, oracle := openChecked(t), cpu.New()
	for _, f := range features {
		without, with := newTrial(), newTrial()
		f.setting(without)
		both(f.setting, f.feature)(with)
		want := with.picture(t, oracle)
		likeness, absent := psnr(with.picture(t, r), want), psnr(without.picture(t, oracle), want)
		t.Logf("%-28s %5.1f dB, and %5.1f dB without it", f.name, likeness, absent)
		if likeness < leastPSNR || likeness < absent+6 {
			t.Errorf("%s: %.1f dB, where leaving it out gives %.1f dB", f.name, likeness, absent)
		}
	}
	t.Run("in valid GLSL", func(t *testing.T) { validate(t, r.engine) })
}

// validate has Khronos's reference compiler check an engine's programs, since one driver accepts what another refuses.
func validate(t *testing.T, e *engine) {
	validator := exec.CommandContext(t.Context(), testenv.Tool(t, "glslangValidator"))
	validator.Dir = t.TempDir()
	for v := range e.programs {
		for stage, text := range v.sources() {
			name := fmt.Sprint(len(validator.Args), [...]string{".vert", ".geom", ".frag"}[stage])
			if text == "" {
				continue
			}
			if err := os.WriteFile(filepath.Join(validator.Dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			validator.Args = append(validator.Args, name)
		}
	}
	if out, err := validator.CombinedOutput(); err != nil || strings.Contains(string(out), "WARNING") {
		t.Errorf("%v: %s", err, out)
	}
}

// macOS has no glClipControl, and so has fewer digits of depth.
func TestDriverWithoutClipControl(t *testing.T) {
	r, trial := openChecked(t), newTrial()
	r.engine.ClipControl = nil
	both(soft, flakes, rods)(trial)
	if likeness := psnr(trial.picture(t, r), trial.picture(t, cpu.New())); likeness < leastPSNR+5 {
		t.Errorf("%.1f dB", likeness)
	}
}
