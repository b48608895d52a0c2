package mineral_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject/internal/mineral"
)

func Example() {
	node := scene.Node{Material: mineral.Shell.Material(0.0219)}
	for index := range uint64(3) {
		node.Instances = append(node.Instances, mineral.Shell.Instance(1, index))
	}
	fmt.Println(node.Material.Name, node.Instances[0].UV != node.Instances[1].UV)
	// Output: clamshell true
}

func TestBlackYunziPassesGreenAtAnySize(t *testing.T) {
	for _, diameter := range []float32{0.022, 5.6} {
		through := func(channel int) float64 {
			return math.Exp(float64(-mineral.BlackYunzi.Material(diameter).Absorption[channel] * diameter / 10))
		}
		if green := through(1); green < 0.1 || green < 3*through(0) || green < 2*through(2) {
			t.Errorf("a tenth of %g m passes %.3f, %.3f, %.3f", diameter, through(0), green, through(2))
		}
	}
}

func TestPatternsRepeatWithoutASeam(t *testing.T) {
	for _, kind := range []mineral.Kind{mineral.Slate, mineral.Shell} {
		img := kind.Material(0.022).ColourMap.Texture.Image.(*image.RGBA)
		size := img.Rect.Size()
		for _, step := range []image.Point{{1, 0}, {0, 1}} {
			var inside, across float64
			for y := range size.Y {
				for x := range size.X {
					next := image.Pt(x, y).Add(step)
					wrapped := next.Mod(img.Rect)
					jump := math.Abs(float64(img.RGBAAt(x, y).B) - float64(img.RGBAAt(wrapped.X, wrapped.Y).B))
					if next == wrapped {
						inside = max(inside, jump)
					} else {
						across = max(across, jump)
					}
				}
			}
			if inside == 0 || across > inside {
				t.Errorf("kind %d along %v: steps of %g inside, and %g across the border", kind, step, inside, across)
			}
		}
	}
}
