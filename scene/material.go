package scene

import "github.com/go-gl/mathgl/mgl32"

// Material is glTF's metallic-roughness model, with a few general terms added.
type Material struct {
	Name      string
	Kind      Kind
	Colour    mgl32.Vec3 // base colour, linear, 0 to 1
	Metallic  float32    // 0 to 1
	Roughness float32    // perceptual, 0 to 1
	Emissive  mgl32.Vec3 // linear

	Alpha        AlphaMode
	Transparency float32 // 1 − glTF's base alpha; ignored when Alpha is Opaque
	Cutoff       float32 // with Mask, alpha below this is a hole
	DoubleSided  bool

	ColourMap            Map     // sRGB, with alpha
	MetallicRoughnessMap Map     // linear: green is roughness, blue metalness
	NormalMap            Map     // linear, in tangent space
	NormalScale          float32 // scales NormalMap's x and y; glTF's default is 1
	OcclusionMap         Map     // linear: red
	OcclusionStrength    float32 // 0 to 1; glTF's default is 1
	EmissiveMap          Map     // sRGB

	// Translucency, 0 to 1, is the share of light that enters the surface and leaves elsewhere.
	// On its way it falls to exp(−Absorption × path), with Absorption in 1/m for each channel.
	Translucency float32
	Absorption   mgl32.Vec3

	Sparkle float32 // 0 to 1: glints of tiny mirror facets
}

// Kind says how a material takes light.
type Kind uint8

// The kinds of material.
const (
	Lit           Kind = iota // by glTF's BRDF
	Unlit                     // the base colour, tone mapped
	Display                   // the base colour as it is: no light, fog or tone mapping
	ShadowCatcher             // shows the background, darkened by the shadows that fall on it
)

// AlphaMode says what the base colour's alpha means.
type AlphaMode uint8

// The alpha modes, as in glTF.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// DefaultMaterial returns the light matt grey of a node that has no material.
func DefaultMaterial() Material {
	return Material{Colour: mgl32.Vec3{0.62, 0.62, 0.6}, Roughness: 0.5}
}
