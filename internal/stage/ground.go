package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// ground is the square that catches a subject's shadow. From below it is a back face, and unseen.
type ground struct{ node scene.Node }

func (g *ground) under(e *extent) *scene.Node {
	if g.node.Mesh == nil {
		up := mgl32.Vec3{0, 1, 0}
		g.node = scene.Node{
			Name: "ground", Scenery: true, NoShadow: true,
			Material: &scene.Material{Kind: scene.ShadowCatcher, Colour: mgl32.Vec3{1, 1, 1}, Roughness: 1},
			Mesh: &mesh.Mesh{
				Positions: []mgl32.Vec3{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}},
				Normals:   []mgl32.Vec3{up, up, up, up},
				Indices:   []uint32{0, 1, 2, 0, 2, 3},
			},
		}
	}
	// It is wide enough for a low sun's shadow, and just under a subject that lies flat.
	centre, size := e.box.Centre(), e.size()
	half := 2*size + 10*e.box.Size()[1]
	g.node.Transform = mgl32.Translate3D(centre[0], e.floor-size*5e-4, centre[2]).Mul4(mgl32.Scale3D(half, half, half))
	return &g.node
}
