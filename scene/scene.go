// Package scene describes what a renderer draws: nodes with meshes or particles,
// materials, a camera, lights and surroundings. All of it is plain data, which a
// program may change between frames. Lengths are metres and colours linear.
package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
)

// Scene is everything in one picture.
type Scene struct {
	Nodes  []*Node
	Camera *Camera // a renderer needs one; the root package frames a scene that has none
	Lights []Light

	Environment Environment
	Ambient     float32 // adds Ambient × base colour to every lit surface
	Fog         Fog
	Background  Background

	Unitless bool // the numbers came from a format that has no unit: OBJ, STL or PLY
	ZUp      bool // +Z is up, as in STL
}

// Node places a mesh or a set of particles, and its children.
type Node struct {
	Name      string
	Transform mgl32.Mat4 // affine, to the parent's space; the zero value is the identity
	Children  []*Node

	Material *Material // nil is DefaultMaterial

	Mesh      *mesh.Mesh
	Instances []Instance // nil draws Mesh once; empty but not nil draws nothing
	Billboard bool       // each instance keeps its place and size, and turns its +Z to the camera

	Spheres *Spheres
	Points  *Points
	Sprites *Sprites
	Lines   *Lines

	NoShadow bool // casts no shadow
	Scenery  bool // with its children, is drawn but never framed, measured or exported
}

// Instance is one placing of a node's mesh.
type Instance struct {
	Transform mgl32.Mat4  // affine, to the node's space; the zero value is the identity
	Colour    mgl32.Vec4  // multiplies the base colour; the zero value is white
	UV        UVTransform // applied to Mesh.UVs, before each map's own transform
}

// Matrix returns the node's transform, with the zero value read as the identity.
func (n *Node) Matrix() mgl32.Mat4 { return orIdentity(&n.Transform) }

// Matrix returns the instance's transform, with the zero value read as the identity.
func (i *Instance) Matrix() mgl32.Mat4 { return orIdentity(&i.Transform) }

// Tint returns the instance's colour, with the zero value read as white.
func (i *Instance) Tint() mgl32.Vec4 {
	if i.Colour == (mgl32.Vec4{}) {
		return mgl32.Vec4{1, 1, 1, 1}
	}
	return i.Colour
}

var once = []Instance{{}}

// Placings returns the node's instances, or a single plain one if it has none. It is read-only.
func (n *Node) Placings() []Instance {
	if n.Instances == nil {
		return once
	}
	return n.Instances
}

func orIdentity(m *mgl32.Mat4) mgl32.Mat4 {
	if m[15] == 0 {
		return mgl32.Ident4()
	}
	return *m
}

// Walk visits each node, parents first, with its transform to world space.
// Where visit returns false, the node's children are left out.
func (s *Scene) Walk(visit func(n *Node, world mgl32.Mat4) bool) {
	walk(s.Nodes, mgl32.Ident4(), visit)
}

func walk(nodes []*Node, parent mgl32.Mat4, visit func(*Node, mgl32.Mat4) bool) {
	for _, n := range nodes {
		world := parent.Mul4(n.Matrix())
		if visit(n, world) {
			walk(n.Children, world, visit)
		}
	}
}
