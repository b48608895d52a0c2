package opengl

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// A material's maps, which are also their texture units.
const (
	colourMap = iota
	metallicRoughnessMap
	normalMap
	occlusionMap
	emissiveMap
	mapCount
)

// drawing is a draw of the plan, ready for the driver.
type drawing struct {
	*frame.Draw
	geometry       *geometry
	maps           [mapCount]uint32
	block          int // bytes into the draw blocks
	variant        variant
	shown, casting placings
}

// placings is a stretch of a stream of instances. The mirrored ones come last.
type placings struct{ first, plain, mirrored int }

// scratch is memory that is kept only to spare allocating it.
type scratch struct {
	vectors []mgl32.Vec4
	keys    []frame.Keyed
	block   drawBlock
}

// prepareDrawings sends what has changed of the meshes, textures and instances.
func (e *engine) prepareDrawings() {
	clear(e.drawings)
	e.drawings, e.order = frame.Resized(e.drawings, len(e.plan.Draws)), e.order[:0]
	for i := range e.drawings {
		d := &e.drawings[i]
		if d.Draw = &e.plan.Draws[i]; d.Mesh != nil {
			d.geometry = e.meshOf(d.Mesh)
		} else {
			d.geometry = e.spheresOf(d.Spheres)
			e.within(len(d.Spheres.Centres), e.bufferTexels/int(d.geometry.size), "spheres in one node")
		}
		if depth, shows := e.placeShown(d); shows {
			e.order = append(e.order, frame.NearFirst(depth, i))
		}
		e.dress(d)
	}
	e.sorter.Sort(e.order)
	e.shown.send(e)
}

// placeShown lists the instances that may be in view, nearest first, so that the depth test spares most shading.
// It returns the depth of the back of the nearest, which puts a floor after what stands on it.
func (e *engine) placeShown(d *drawing) (depth float32, shows bool) {
	c, all, keys := &e.plan.Lighting.Camera, e.plan.InstancesOf(d.Draw), e.scratch.keys[:0]
	slopeX, slopeY := (c.CentreX+2)*c.Spread, (c.CentreY+2)*c.Spread
	leanX, leanY := lane.Sqrt(1+slopeX*slopeX), lane.Sqrt(1+slopeY*slopeY)
	for i := range all {
		w := &all[i].World
		half := lane.Vec{X: w[0].Axis.Abs().Dot(d.Half), Y: w[1].Axis.Abs().Dot(d.Half), Z: w[2].Axis.Abs().Dot(d.Half)}
		at, radius := c.Local(w.Point(d.Centre).Sub(c.Eye)), lane.Sqrt(half.Dot(half))
		side := c.Footprint(at.Z)
		if all[i].Hand == 0 || at.Z+radius < c.Near || lane.Abs(at.X) > (c.CentreX+2)*side+leanX*radius || lane.Abs(at.Y) > (c.CentreY+2)*side+leanY*radius {
			continue
		}
		back := c.Depth(at.Z + radius)
		keys, depth = append(keys, frame.NearFirst(back, i)), max(depth, back)
	}
	e.sorter.Sort(keys)
	d.shown, e.scratch.keys = place(&e.shown, all, keys), keys
	return depth, len(keys) > 0
}

// place appends the listed instances to a stream.
func place(s *stream, all []frame.Instance, list []frame.Keyed) placings {
	const words = instanceSize * 4 // World, Tint and UV, and two that shaders ignore
	var ends [2]int
	first := len(s.words) / words
	for side, hand := range [...]int32{1, -1} {
		for _, key := range list {
			if i := key.Index(); all[i].Hand == hand {
				s.words = append(s.words, frame.Recast[uint32](all[i : i+1])[:words]...)
			}
		}
		ends[side] = len(s.words) / words
	}
	return placings{first, ends[0] - first, ends[1] - ends[0]}
}

// dress gives a drawing its textures, its uniforms and the variant that shades it.
func (e *engine) dress(d *drawing) {
	m, g, p := d.Material, d.geometry, &e.plan
	lit, catcher := m.Kind == scene.Lit && !d.Explained, m.Kind == scene.ShadowCatcher && !d.Explained
	var v variant
	if lit || catcher {
		v = e.lit
		if v.Touches = d.Touches && p.Contact.Present; !v.Touches {
			v.Key = 0
		}
	}
	v.vertex, v.fragment = "surface.vert", "surface.frag"
	v.Perspective, v.Spheres, v.Pulled = p.Lighting.Camera.Spread > 0, d.Spheres != nil, d.Alpha == scene.Blend
	v.Multisampled, v.Jittered = v.Spheres && p.Samples == 4, p.Samples == 16
	v.Lit, v.Catcher, v.Explained, v.Toned = lit, catcher, d.Explained, lit || m.Kind == scene.Unlit && !d.Explained
	v.CutOut, v.Blended = d.Alpha == scene.Mask, d.Alpha == scene.Blend
	v.Fogged = v.Toned && p.Lighting.Fog.Density > 0
	v.Sparkles, v.Translucent = lit && d.Numbers.Sparkle > 0, lit && d.Numbers.Translucency > 0 && d.Casts
	v.Metal, v.Glows = lit && d.Numbers.Metallic > 0, lit && d.Numbers.Emissive != lane.Vec{}
	v.Normals = lit || catcher || d.Explained
	v.Located, v.Flat, v.TwoSided = v.Normals || v.Fogged, v.Normals && d.Flat, v.Normals && d.TwoSided
	mode := render.Mode(p.Lighting.Explainer.Mode)
	v.Corners = !v.Spheres && (lit && p.Shading == render.Vertex || d.Explained && mode == render.Corners)
	v.Coloured = g.colourAt > 0 || v.Spheres && g.size > 1
	v.Tinted = v.Spheres && v.Coloured || tinted(p.InstancesOf(d.Draw))

	block := &e.scratch.block
	*block = drawBlock{material: d.Numbers, vertexSize: g.size, colourAt: g.colourAt, tangentAt: g.tangentAt, uv2At: g.uv2At, firstInstance: int32(d.shown.first)}
	if d.Mesh != nil {
		block.vertexCount = int32(len(d.Mesh.Positions))
	}
	shown := [mapCount]bool{!catcher, lit, lit && !v.Spheres && p.Shading == render.Smooth, lit, lit}
	for k, used := range [...]*scene.Map{&m.ColourMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap} {
		if !d.Textured(used) || !shown[k] {
			continue
		}
		d.maps[k], v.Maps[k] = e.textureOf(used.Texture, k == colourMap || k == emissiveMap), 1
		if used.SecondUVs && !v.Spheres {
			v.Maps[k] = 2
		}
		t := used.Transform.OrIdentity()
		block.mapTransforms[2*k], block.mapTransforms[2*k+1] = mgl32.Vec4{t[0], t[1], t[2]}, mgl32.Vec4{t[3], t[4], t[5]}
		v.Uvs, v.SecondUvs = v.Uvs || v.Maps[k] == 1, v.SecondUvs || v.Maps[k] == 2
		v.Transformed = v.Transformed || used.Transform != scene.UVTransform{}
	}
	v.Uvs = v.Uvs || d.Explained && mode == render.UV
	v.Shifted, v.Tangents = v.Uvs && d.Shifted, v.Maps[normalMap] > 0 && g.tangentAt > 0
	d.variant, d.block = v, e.addDrawBlock(block)
}

func tinted(instances []frame.Instance) bool {
	for i := range instances {
		if instances[i].Tint != (shade.Colour{R: 1, G: 1, B: 1, A: 1}) {
			return true
		}
	}
	return false
}

// depthOnly returns the variant that draws only the drawing's outline and holes, for a camera.
func (d *drawing) depthOnly(c *shade.Camera) variant {
	full := &d.variant
	v := variant{vertex: full.vertex, fragment: full.fragment, DepthOnly: true, Spheres: full.Spheres, Perspective: full.Spheres && c.Spread > 0}
	if v.CutOut = d.Alpha != scene.Opaque; v.CutOut {
		v.Maps[colourMap], v.Coloured, v.Tinted = full.Maps[colourMap], full.Coloured, full.Tinted
		v.Uvs, v.SecondUvs, v.Transformed = v.Maps[colourMap] == 1, v.Maps[colourMap] == 2, full.Transformed
		v.Shifted = v.Uvs && full.Shifted
	}
	return v
}

// wear makes a variant current with a drawing's uniforms and maps, and reports whether it can draw.
func (e *engine) wear(d *drawing, v *variant) bool {
	e.bindDrawBlock(d.block)
	for unit, set := range v.Maps {
		if set > 0 {
			e.bindTexture(unit, gl.Texture2D, d.maps[unit])
		}
	}
	if v.Spheres || v.Pulled {
		e.bindBuffer(verticesUnit, &d.geometry.texture, gl.RGBA32F, d.geometry.vertices)
	}
	return e.use(*v)
}

// drawWhole draws all the primitives of some instances, from the stream that is bound as the array buffer.
func (e *engine) drawWhole(d *drawing, v variant, at placings, culling bool) {
	if at.plain+at.mirrored == 0 || !e.wear(d, &v) {
		return
	}
	e.bindArray(d.geometry.array)
	first := at.first
	for side, count := range [...]int{at.plain, at.mirrored} {
		if count == 0 {
			continue
		}
		for k := range instanceSize {
			e.VertexAttribPointer(uint32(k), 4, gl.Float, false, instanceSize*vector, (first*instanceSize+k)*vector)
		}
		e.face(culling && !v.Spheres, side == 1)
		if v.Spheres {
			e.DrawArraysInstanced(gl.Triangles, 0, int32(6*len(d.Spheres.Centres)), int32(count))
		} else {
			e.DrawElementsInstanced(gl.Triangles, int32(len(d.Mesh.Indices)), gl.UnsignedInt, 0, int32(count))
		}
		first += count
	}
}

// drawOpaque draws what is not blended.
func (e *engine) drawOpaque() {
	e.BindBuffer(gl.ArrayBuffer, e.shown.buffer)
	for _, key := range e.order {
		if d := &e.drawings[key.Index()]; d.Alpha != scene.Blend {
			e.drawWhole(d, d.variant, d.shown, !d.TwoSided)
		}
	}
}
