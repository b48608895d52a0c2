package weather

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/weather/internal/cover"
	"github.com/yunzi3d/yunzi/weather/internal/pattern"
)

// groundNode returns the square of the area.
func (w *World) groundNode() *scene.Node {
	o := &w.options
	material := &scene.Material{Name: "ground", Colour: mgl32.Vec3{1, 1, 1}, Roughness: 0.85}
	picture, tile := o.Ground, o.Area
	switch plain, isPlain := picture.(*image.Uniform); {
	case isPlain:
		material.Colour = array(linear(plain.C))
	case picture == nil:
		picture, tile = pattern.Paving(), max(0.36, 0.6*w.size)
		fallthrough
	default:
		material.ColourMap.Texture = &scene.Texture{Name: "ground", Image: picture}
	}

	m := &mesh.Mesh{Indices: []uint32{0, 1, 2, 0, 2, 3}}
	half := float32(o.Area / 2)
	for _, corner := range [...]mgl32.Vec2{{-half, half}, {half, half}, {half, -half}, {-half, -half}} {
		m.Positions, m.Normals = append(m.Positions, mgl32.Vec3{corner[0], 0, corner[1]}), append(m.Normals, mgl32.Vec3{0, 1, 0})
		m.UVs = append(m.UVs, corner.Mul(float32(1/tile)).Add(middle))
	}
	return &scene.Node{Name: "ground", Mesh: m, Material: material, NoShadow: true}
}

var middle = mgl32.Vec2{0.5, 0.5} // of a picture

// groundNodes returns the ground as a picture shows it: the square, and ever wider rings out to the horizon.
func (w *World) groundNodes() []*scene.Node {
	const rings = 6
	square, m := w.groundNode(), new(mesh.Mesh)
	if square.Scenery = true; w.options.Ground == nil && w.plan.peak.Rain > 0 { // relief shows only when it is wet
		square.Material.NormalMap.Texture, square.Material.NormalScale = &scene.Texture{Name: "relief", Image: pattern.Relief()}, 1
	}
	for ring := range uint32(rings + 1) {
		scale := float32(math.Pow(2*cover.Horizon, float64(ring)/rings))
		for n, corner := range square.Mesh.Positions {
			m.Positions, m.Normals = append(m.Positions, corner.Mul(scale)), append(m.Normals, mgl32.Vec3{0, 1, 0})
			m.UVs = append(m.UVs, square.Mesh.UVs[n].Sub(middle).Mul(scale).Add(middle))
			if a, b := 4*ring+uint32(n), 4*ring+uint32(n+1)%4; ring > 0 {
				m.Indices = append(m.Indices, a-4, a, b, a-4, b, b-4)
			}
		}
	}
	beyond := *square
	beyond.Name, beyond.Mesh = "far ground", m
	return []*scene.Node{square, &beyond}
}

// snowMaterial is plain snow, as it is exported.
func snowMaterial() *scene.Material {
	return &scene.Material{Name: "snow", Colour: mgl32.Vec3{0.92, 0.93, 0.95}, Roughness: 0.8, Sparkle: 0.8}
}

// lying is the nodes that draw the snow's cover.
type lying struct {
	cover.Drawing
	deep, thin, beyond scene.Node

	place float64 // that is drawn, in steps; negative before the first time
}

func (l *lying) setUp(size float64) {
	across := func(picture image.Image, name string, tile float64) scene.Map {
		scale := float32(1 / tile)
		return scene.Map{Texture: &scene.Texture{Name: name, Image: picture}, Transform: scene.UVTransform{0.8 * scale, 0.6 * scale, 0, -0.6 * scale, 0.8 * scale, 0}}
	}
	deep := snowMaterial()
	deep.NormalMap, deep.NormalScale = across(pattern.Grain(), "grain", 0.24*size), 0.26
	thin := snowMaterial() // its speckle stands in for the grain
	thin.Sparkle, thin.Alpha, thin.ColourMap = 0, scene.Blend, across(pattern.Dusting(), "dusting", 0.2*size)
	l.deep = scene.Node{Name: "snow", Mesh: &l.Deep, Material: deep}
	l.thin = scene.Node{Name: "thin snow", Mesh: &l.Thin, Material: thin, NoShadow: true}
	l.beyond = scene.Node{Name: "far snow", Mesh: &l.Beyond, NoShadow: true, Scenery: true}
	l.place = -1
}

// nodes appends the parts that have any snow.
func (l *lying) nodes(dst []*scene.Node, c *cover.Cover) []*scene.Node {
	for _, n := range [...]*scene.Node{&l.deep, &l.thin} {
		if len(n.Mesh.Indices) > 0 {
			dst = append(dst, n)
		}
	}
	if l.beyond.Material = l.thin.Material; c.Hides() {
		l.beyond.Material = l.deep.Material
	}
	if c.OpenDepth() > 0 {
		dst = append(dst, &l.beyond)
	}
	return dst
}

// wettable is a copy of some nodes, whose materials darken and shine as they get wet.
type wettable struct {
	dry, wet []*scene.Material
}

func (w *wettable) copy(nodes []*scene.Node) (copies []*scene.Node) {
	for _, n := range nodes {
		c := *n
		dry := scene.DefaultMaterial()
		if n.Material != nil {
			dry = *n.Material
		}
		c.Material = new(dry)
		w.dry, w.wet = append(w.dry, &dry), append(w.wet, c.Material)
		c.Children = w.copy(n.Children)
		copies = append(copies, &c)
	}
	return copies
}

// soak sets the wetness, 0 to 1. The rougher a surface is, the more water darkens it.
func (w *wettable) soak(wetness float32) {
	for i, dry := range w.dry {
		if dry.Kind == scene.Lit {
			porous := (0.3 + 0.7*dry.Roughness) * (1 - dry.Metallic)
			w.wet[i].Colour = dry.Colour.Mul(1 - 0.55*wetness*porous)
			w.wet[i].Roughness = dry.Roughness + (min(dry.Roughness, 0.28)-dry.Roughness)*wetness
		}
	}
}
