package main

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAStraightKickScoresAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{3, 60, 500} {
		g := newGame()
		g.kick()
		for range 4 * fps {
			g.advance(1/float32(fps), steering{})
		}
		if g.goals != 1 || g.kicks != 1 || g.place[2] < 0 {
			t.Errorf("at %d frames a second: %+v", fps, g)
		}
	}
}

func TestTheBallLeavesThePitchOnlyByTheGoal(t *testing.T) {
	g, random := newGame(), rand.New(rand.NewPCG(8, 0))
	for range 2000 {
		g.kick()
		g.advance(0.4*random.Float32(), steering{round: float32(random.IntN(2))})
		x, z := mgl32.Abs(g.place[0]), g.place[2]
		if !(x < halfWidth && z < halfLength && g.place[1] >= 0 && (z > -halfLength || x < halfMouth+0.3)) {
			t.Fatalf("the ball is at %v", g.place)
		}
	}
	if g.goals == 0 || g.goals > g.kicks/2 {
		t.Errorf("%d goals from %d blind kicks", g.goals, g.kicks)
	}
}
