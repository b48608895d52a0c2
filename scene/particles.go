package scene

import "github.com/go-gl/mathgl/mgl32"

// Spheres are exact spheres, drawn with no mesh in the node's material.
// The node's transform must scale all axes alike.
type Spheres struct {
	Centres []mgl32.Vec3
	Radii   []float32    // one for each sphere, or one for all
	Colours []mgl32.Vec4 // multiply the base colour; empty, or one for each sphere

	// Revision must change whenever the spheres do after they were first drawn.
	Revision uint64
}

// Points is a point cloud. Each point is drawn as a small sphere, and measured as a point.
type Points struct {
	Spheres
	Normals []mgl32.Vec3 // kept for export; empty, or one for each point
}

// Sprites are blended squares in the colour of the node's material, cut to shape by its ColourMap.
// Each is lit as a whole, from both sides. One that is smaller than a pixel fades
// instead of shrinking, so that it does not shimmer. Renderers read them anew for each frame.
type Sprites struct {
	X, Y, Z []float32 // centres
	Size    []float32 // sides; 0 hides a sprite

	// QX, QY, QZ and QW are unit quaternions that turn the XY plane.
	// If they are empty, the sprites face the camera.
	QX, QY, QZ, QW []float32

	// The picture is an atlas of Cells × Cells patterns (0 means 1), counted along rows.
	// Cell picks one for each sprite, or is empty.
	Cells int
	Cell  []int32

	Near float32 // nearer to the camera than this, in metres, they fade, and at half of it they are gone
}

// Lines are smooth, blended segments with round ends, in the colour of the node's
// material and without lighting. Renderers read them anew for each frame.
type Lines struct {
	Ends    []mgl32.Vec3 // two for each segment
	Colours []mgl32.Vec4 // multiply the base colour; empty, or one for each segment

	Width     float32 // in pixels
	Thickness float32 // in metres, used where Width is 0; under a pixel, lines fade
	Near      float32 // as for Sprites, measured at a segment's middle
}
