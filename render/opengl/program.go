package opengl

import (
	"embed"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
)

// shaders/shade.glsl is generated from package shade, and has all the formulas. The rest call them.
//
//go:embed shaders
var shaders embed.FS

// variant names a program. Each exported field is a constant in its shaders: DepthOnly is DEPTH_ONLY.
type variant struct {
	vertex, fragment string

	ClipControl, Perspective, Multisampled, Jittered bool

	// The shape.
	Spheres, Lines, Pulled, Corners bool
	Located, Normals, Flat          bool
	TwoSided, Tangents              bool
	Coloured, Tinted                bool
	Uvs, SecondUvs, Shifted         bool

	// The material.
	Maps                           [mapCount]int32 // 0, or the set of coordinates from 1
	Transformed                    bool
	DepthOnly, CutOut, Blended     bool
	Explained, Catcher, Toned, Lit bool
	Metal, Glows                   bool
	Sparkles, Translucent, Fogged  bool

	// The lights.
	Lights              int32
	Key                 int32 // from 1, or 0 for none
	Surrounded, Touches bool
	Placed, Shadowed    [frame.ShadowedLights]bool
	FirstView, Views    [frame.ShadowedLights]int32

	// The passes that cover the picture.
	Down, Flipped bool
	Rounds        int32
}

var (
	wordStart = regexp.MustCompile(`\B[A-Z]`)
	include   = regexp.MustCompile(`#include "(.+)"`)
	function  = regexp.MustCompile(`^(?://.*\n)*\S+ (\w+\()`)
)

// defines returns the variant as GLSL.
func (v variant) defines() string {
	var text strings.Builder
	for field, value := range reflect.ValueOf(v).Fields() {
		if !field.IsExported() {
			continue
		}
		constant := fmt.Sprint(value)
		if value.Kind() == reflect.Array {
			kind := strings.TrimSuffix(field.Type.Elem().Name(), "32")
			constant = fmt.Sprintf("%s[%d](%s)", kind, value.Len(), strings.ReplaceAll(strings.Trim(constant, "[]"), " ", ", "))
		} else if value.Kind() == reflect.Bool {
			constant = map[bool]string{false: "0", true: "1"}[value.Bool()]
		}
		fmt.Fprintf(&text, "#define %s %s\n", strings.ToUpper(wordStart.ReplaceAllString(field.Name, "_$0")), constant)
	}
	return text.String()
}

// source returns a file of shaders/ with those that it includes.
func source(name string) string {
	text, err := shaders.ReadFile("shaders/" + name)
	if err != nil {
		panic(err)
	}
	return include.ReplaceAllStringFunc(string(text), func(line string) string { return source(include.FindStringSubmatch(line)[1]) })
}

// paragraph is a piece of GLSL between blank lines. If it is a function, opening is its name and "(".
type paragraph struct{ text, opening string }

// prelude is what may come before a shader.
var prelude = sync.OnceValue(func() (parts []paragraph) {
	all := fmt.Sprintf("#define NOWHERE %e\n#define PENUMBRA_SIDE %d\n", shade.Nowhere, shade.PenumbraSide) + source("shade.glsl") +
		"\nlayout(std140) uniform Pass { " + passLayout().Members() + "};\n" +
		"layout(std140) uniform Draw { " + drawLayout().Members() + "};\n" +
		"#if LIGHTS\nlayout(std140) uniform Lights { Light lights[LIGHTS]; };\n#endif\n" + source("common.glsl")
	for text := range strings.SplitAfterSeq(all, "\n\n") {
		part := paragraph{text: text}
		if match := function.FindStringSubmatch(text); match != nil {
			part.opening = match[1]
		}
		parts = append(parts, part)
	}
	return parts
})

// withPrelude leaves out the functions that a shader cannot reach, since drivers compile all that they are given.
func withPrelude(shader string) string {
	parts := prelude()
	kept := make([]string, len(parts))
	var reach func(text string)
	reach = func(text string) {
		for i, part := range parts {
			if kept[i] == "" && strings.Contains(text, part.opening) {
				kept[i] = part.text
				reach(part.text)
			}
		}
	}
	reach(shader)
	return strings.Join(kept, "") + shader
}

// sources returns the vertex shader, the geometry shader or "", and the fragment shader.
func (v variant) sources() [3]string {
	const version = "#version 330 core\n"
	stage := func(name string) string { return v.defines() + withPrelude(source(name)) }
	var geometry, extension string
	if v.Corners {
		geometry = version + stage("corners.geom")
	}
	if v.Spheres && v.Multisampled {
		extension = "#extension GL_ARB_sample_shading : enable\n"
	}
	return [...]string{version + stage(v.vertex), geometry, version + extension + stage(v.fragment)}
}

var samplerUnits = map[string]int32{
	"colourMap": colourMap, "metallicRoughnessMap": metallicRoughnessMap, "normalMap": normalMap, "occlusionMap": occlusionMap, "emissiveMap": emissiveMap,
	"shadowAtlas": atlasUnit, "contactDepths": contactDepthsUnit, "contactShades": contactShadesUnit, "penumbraCells": penumbraUnit,
	"groundSky": skyUnit, "radiance": radianceUnit, "vertices": verticesUnit, "instances": instancesUnit, "marks": marksUnit, "drawn": drawnUnit,
}

// use makes a variant's program current, and reports whether there is one.
func (e *engine) use(v variant) bool {
	program, ok := e.programs[v]
	if !ok {
		if e.err != nil {
			return false
		}
		if program, e.err = e.link(v); e.err != nil {
			return false
		}
		e.programs[v] = program
	}
	if e.bound.program != program {
		e.bound.program = program
		e.UseProgram(program)
	}
	return true
}

func (e *engine) link(v variant) (uint32, error) {
	v.ClipControl = e.ClipControl != nil
	sources := v.sources()
	program, err := e.Link(sources[0], sources[1], sources[2])
	if err != nil {
		return 0, err
	}
	e.bound.program = program
	e.UseProgram(program)
	for name, unit := range samplerUnits {
		e.Uniform1i(e.GetUniformLocation(program, name), unit)
	}
	for binding, name := range [...]string{passBinding: "Pass", drawBinding: "Draw", lightsBinding: "Lights"} {
		if block := e.GetUniformBlockIndex(program, name); block != gl.InvalidIndex {
			e.UniformBlockBinding(program, block, uint32(binding))
		}
	}
	return program, nil
}
