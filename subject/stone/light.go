package stone

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/internal/mineral"
)

// studio is turned so that its main soft box stands behind the stone, to the left.
func studio(strength float32) scene.Environment {
	return scene.Environment{Kind: scene.Studio, Yaw: -64, Strength: mgl32.Vec3{strength, strength, strength}}
}

// seenFrom leaves room round the stone, on the colour of a board, where black and white both stand out.
func seenFrom(pitch string) subject.Args {
	return subject.Args{"yaw": "0", "pitch": pitch, "zoom": "0.8", "background": "#dac6a4"}
}

// onTable lights a stone from the side and a little behind: so low a dome mirrors nothing that is
// in front of it, and a hint of the light that passes through comes out at the near rim.
func onTable(kind mineral.Kind) subject.Hints {
	exposure := float32(1.25)
	if kind.White() {
		exposure = 1.05
	}
	return subject.Hints{
		View:        seenFrom("35"),
		Environment: studio(exposure),
		Lights:      []scene.Light{{Colour: mgl32.Vec3{1, 0.97, 0.93}, Intensity: 2 * exposure, Softness: 10, Direction: mgl32.Vec3{0.52, -0.84, 0.16}}},
	}
}

// againstLamp is how players tell a true Yunzi: a strong light through it, and little else.
func againstLamp() subject.Hints {
	return subject.Hints{
		View:        subject.Args{"yaw": "0", "pitch": "42", "zoom": "0.9", "ground": "false", "background": "#07090a"},
		Environment: studio(0.8),
		Lights:      []scene.Light{{Colour: mgl32.Vec3{1, 0.96, 0.88}, Intensity: 5.5, Direction: mgl32.Vec3{-0.15, 0.84, 0.52}}},
	}
}
