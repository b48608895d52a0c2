package fragment

import (
	"github.com/yunzi3d/yunzi/internal/kernel/lane"
	"github.com/yunzi3d/yunzi/internal/kernel/shade"
)

// The shape of a Sky. Its heights have SkyReach empty cells all round.
const (
	SkyDirections = 24
	SkySteps      = 16
	SkyReach      = shade.GroundSide / 2
	SkyStride     = shade.GroundSide + 2*SkyReach + lane.Count
)

// SkyStep is a stretch of a ray along the ground.
type SkyStep struct {
	Offset       int32   // to the cell at its middle
	Inner, Outer float32 // the squares of the distances to its ends
}

// Sky holds what stands over each cell of the ground, taken as solid from its lowest point to its highest.
// Lengths are in cells.
type Sky struct {
	Low, High [SkyStride * (shade.GroundSide + 2*SkyReach)]float32 // the squares of heights
	Hidden    [shade.GroundSide * shade.GroundSide]float32
	Steps     [SkyDirections * SkySteps]SkyStep
}

// overhead sets the share of an even sky's light that is hidden from a row of cells.
// Each direction's sky is cut into 31 bands of elevation that give the same light, as the bits of a word.
//
//kernel:vector
func overhead(s *Sky, row int32) {
	start := (SkyReach+row)*SkyStride + SkyReach
	for i := range lane.Each(shade.GroundSide) {
		count := uint32(0)
		for direction := range int32(SkyDirections) {
			bands := uint32(0)
			for n := direction * SkySteps; n < (direction+1)*SkySteps; n++ {
				step := s.Steps[n]
				high := s.High[start+step.Offset+i]
				if lane.Any(high > 0) {
					bands |= below(high, step.Inner) &^ below(s.Low[start+step.Offset+i], step.Outer)
				}
			}
			bands -= bands >> 1 & 0x55555555
			bands = bands&0x33333333 + bands>>2&0x33333333
			count += (bands + bands>>4) & 0x0f0f0f0f
		}
		count = count&0x00ff00ff + count>>8&0x00ff00ff
		s.Hidden[row*shade.GroundSide+i] = float32(int32(count&0xffff+count>>16)) * (1.0 / (31 * SkyDirections))
	}
}

// below returns the bands under a height at a distance, both squared.
func below(height, distance float32) uint32 {
	return 1<<uint32(lane.Round(31*height*lane.Rcp(height+distance))) - 1
}
