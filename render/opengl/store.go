package opengl

import (
	"image"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/environment"
	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/spread"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/render/opengl/internal/gl"
	"github.com/yunzi3d/yunzi/scene"
)

// store holds the driver's copies of meshes, spheres and pictures. Each is sent once for each revision.
type store struct {
	meshes   frame.Cache[*mesh.Mesh, geometry]
	spheres  frame.Cache[*scene.Spheres, geometry]
	textures frame.Cache[textureKey, uint32]

	environment *environment.Map
	radiance    uint32
	backdrop    frame.Backdrop
	behind      uint32 // its picture
}

type textureKey struct {
	texture *scene.Texture
	srgb    bool
}

// geometry is a mesh or a set of spheres in the driver.
type geometry struct {
	array, vertices, indices uint32
	texture                  uint32 // of the vertices, once a shader has had to fetch them itself

	size, colourAt, tangentAt, uv2At int32 // as in drawBlock
}

func (e *engine) startStore() {
	e.meshes.Drop = func(g *geometry) {
		gl.Delete(e.DeleteVertexArrays, &g.array)
		gl.Delete(e.DeleteBuffers, &g.vertices)
		gl.Delete(e.DeleteBuffers, &g.indices)
		gl.Delete(e.DeleteTextures, &g.texture)
	}
	e.spheres.Drop = e.meshes.Drop
	e.textures.Drop = func(texture *uint32) { gl.Delete(e.DeleteTextures, texture) }
}

func (e *engine) sweepStore() {
	e.meshes.Sweep()
	e.spheres.Sweep()
	e.textures.Sweep()
}

func (s *store) free(e *engine) {
	s.meshes.Clear()
	s.spheres.Clear()
	s.textures.Clear()
	gl.Delete(e.DeleteTextures, &s.radiance)
	gl.Delete(e.DeleteTextures, &s.behind)
}

// The first attributes are an instance's, and the rest a vertex's.
const (
	instanceSize = 6 // vectors
	vector       = 16
)

// editGeometry binds a geometry's array and vertices, which it makes if need be.
func (e *engine) editGeometry(g *geometry) {
	if g.array == 0 {
		g.array, g.vertices = gl.New(e.GenVertexArrays), gl.New(e.GenBuffers)
		e.bindArray(g.array)
		for k := range uint32(instanceSize) {
			e.EnableVertexAttribArray(k)
			e.VertexAttribDivisor(k, 1)
		}
	}
	e.bindArray(g.array)
	e.BindBuffer(gl.ArrayBuffer, g.vertices)
}

// sendVertices fills the array buffer a piece at a time, so that a large mesh is never copied whole.
func (e *engine) sendVertices(count, size int, fill func(i int, to []mgl32.Vec4)) {
	const atOnce = 1 << 14
	e.BufferData(gl.ArrayBuffer, count*size*vector, nil, gl.StaticDraw)
	for piece := range spread.Pieces(count, atOnce) {
		from, to := spread.Piece(piece, count, atOnce)
		room := frame.Resized(e.scratch.vectors, (to-from)*size)
		for i := from; i < to; i++ {
			fill(i, room[(i-from)*size:])
		}
		e.BufferSubData(gl.ArrayBuffer, from*size*vector, len(room)*vector, gl.Pointer(room))
		e.scratch.vectors = room
	}
}

func (e *engine) meshOf(m *mesh.Mesh) *geometry {
	g, stale := e.meshes.Get(m, m.Revision, frame.MeshBytes(m))
	if !stale {
		return g
	}
	e.editGeometry(g)
	g.size = 2
	slot := func(length int) int32 {
		if length == 0 {
			return 0
		}
		g.size++
		return g.size - 1
	}
	g.colourAt, g.tangentAt, g.uv2At = slot(len(m.Colours)), slot(len(m.Tangents)), slot(len(m.UVs2))
	e.sendVertices(len(m.Positions), int(g.size), func(i int, to []mgl32.Vec4) {
		// What the mesh lacks has slot 0, which is written last.
		to[g.colourAt], to[g.tangentAt], to[g.uv2At] = orZero(m.Colours, i), orZero(m.Tangents, i), orZero(m.UVs2, i).Vec4(0, 0)
		uv := orZero(m.UVs, i)
		to[0], to[1] = m.Positions[i].Vec4(uv[0]), orZero(m.Normals, i).Vec4(uv[1])
	})
	for k, at := range [...]int32{0, 1, g.colourAt, g.tangentAt, g.uv2At} {
		e.EnableVertexAttribArray(instanceSize + uint32(k))
		e.VertexAttribPointer(instanceSize+uint32(k), 4, gl.Float, false, g.size*vector, int(at)*vector)
	}
	if g.indices == 0 {
		g.indices = gl.New(e.GenBuffers)
	}
	e.BindBuffer(gl.ElementArrayBuffer, g.indices)
	gl.Upload(e.Functions, gl.ElementArrayBuffer, m.Indices, gl.StaticDraw)
	return g
}

func orZero[T any](optional []T, i int) (value T) {
	if i < len(optional) {
		value = optional[i]
	}
	return value
}

func (e *engine) spheresOf(s *scene.Spheres) *geometry {
	g, stale := e.spheres.Get(s, s.Revision, frame.SpheresBytes(s))
	if stale {
		e.editGeometry(g)
		g.size = 1 + int32(min(len(s.Colours), 1))
		e.sendVertices(len(s.Centres), int(g.size), func(i int, to []mgl32.Vec4) {
			to[g.size-1] = orZero(s.Colours, i)
			to[0] = s.Centres[i].Vec4(frame.Radius(s, i))
		})
	}
	return g
}

// bindBuffer lets shaders fetch from a buffer, through a texture that it makes if need be.
func (e *engine) bindBuffer(unit int, texture *uint32, format, buffer uint32) {
	if *texture == 0 {
		e.editTexture(gl.TextureBuffer, texture)
		e.TexBuffer(gl.TextureBuffer, format, buffer)
	}
	e.bindTexture(unit, gl.TextureBuffer, *texture)
}

func (e *engine) textureOf(t *scene.Texture, srgb bool) uint32 {
	if !e.fits(t.Image, "pixels along the texture "+t.Name) {
		return 0
	}
	texture, stale := e.textures.Get(textureKey{t, srgb}, t.Revision, frame.PictureBytes(t.Image))
	if stale {
		e.sendTexture(texture, t, srgb)
	}
	return *texture
}

func (e *engine) fits(picture image.Image, what string) bool {
	return e.within(max(picture.Bounds().Dx(), picture.Bounds().Dy()), e.textureSide, what)
}

func (e *engine) sendTexture(texture *uint32, t *scene.Texture, srgb bool) {
	format, smaller, larger := uint32(gl.RGBA8), int32(gl.LinearMipmapLinear), int32(gl.Linear)
	if srgb {
		format = gl.SRGB8Alpha8
	}
	if t.NoMipmaps {
		smaller = gl.Linear
	}
	if t.Nearest {
		larger = gl.Nearest
	}
	size := t.Image.Bounds().Size()
	texels := make([]byte, 4*size.X*size.Y)
	e.plan.Crew.Run(size.Y, func(_, y int) {
		row := texels[4*size.X*y:]
		copy(row, frame.Row(t.Image, y, row))
	})
	e.editTexture(gl.Texture2D, texture)
	e.TexImage2D(gl.Texture2D, 0, format, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UnsignedByte, gl.Pointer(texels))
	e.setSampling(gl.Texture2D, smaller, larger, t.WrapU, t.WrapV)
	if !t.NoMipmaps {
		e.Enable(gl.FramebufferSRGB) // some drivers average in linear light only with it
		e.GenerateMipmap(gl.Texture2D)
	}
}

func (e *engine) setSampling(target uint32, smaller, larger int32, u, v scene.Wrap) {
	wraps := [...]int32{scene.Repeat: gl.Repeat, scene.Clamp: gl.ClampToEdge, scene.Mirror: gl.MirroredRepeat, gl.ClampToEdge}
	e.TexParameteri(target, gl.TextureMinFilter, smaller)
	e.TexParameteri(target, gl.TextureMagFilter, larger)
	e.TexParameteri(target, gl.TextureWrapS, wraps[min(int(u), len(wraps)-1)])
	e.TexParameteri(target, gl.TextureWrapT, wraps[min(int(v), len(wraps)-1)])
}

func (e *engine) radianceOf(m *environment.Map) uint32 {
	if e.environment != m {
		e.environment = m
		e.editTexture(gl.Texture2DArray, &e.radiance)
		e.TexImage3D(gl.Texture2DArray, 0, gl.RGBA32F, environment.Side, environment.Side, environment.Levels, 0, gl.RGBA, gl.Float, gl.Pointer(m.Radiance))
		e.setSampling(gl.Texture2DArray, gl.Linear, gl.Linear, scene.Clamp, scene.Clamp)
	}
	return e.radiance
}

func (e *engine) backdropOf(b *frame.Backdrop) uint32 {
	same := reflect.ValueOf(b.Picture).Comparable() && b.Picture == e.backdrop.Picture && b.Revision == e.backdrop.Revision
	if !same && e.fits(b.Picture, "pixels along the background") {
		e.backdrop = *b
		e.sendTexture(&e.behind, &scene.Texture{Image: b.Picture, WrapU: scene.Clamp, WrapV: scene.Clamp}, true)
	}
	return e.behind
}
