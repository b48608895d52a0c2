package frame_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yunzi3d/yunzi/internal/frame"
)

func TestSortAgreesWithTheStandardOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var sorter frame.Sorter
	for range 200 {
		list, varying := make([]frame.Keyed, r.IntN(500)), r.Uint32()&r.Uint32()>>r.IntN(32)<<r.IntN(32)
		for i := range list {
			list[i] = frame.Key(r.Uint32()&varying, i)
		}
		want := slices.Sorted(slices.Values(list))
		if sorter.Sort(list); !slices.Equal(list, want) {
			t.Fatalf("%d keys that vary in %#x are out of order", len(list), varying)
		}
	}
}

func TestACacheKeepsWhatScenesThatTakeTurnsNeed(t *testing.T) {
	dropped := 0
	cache := frame.Cache[int, int]{Drop: func(*int) { dropped++ }}
	stale := func(key int, revision uint64, bytes int) bool {
		defer cache.Sweep()
		_, stale := cache.Get(key, revision, bytes)
		return stale
	}
	const large = 1 << 30
	for turn := range 10 {
		if got := stale(turn%2, 0, large); got != (turn < 2) {
			t.Fatalf("in turn %d of two large scenes, stale is %v", turn, got)
		}
	}
	if !stale(0, 1, large) {
		t.Error("a new revision is not stale")
	}
	for key := 2; key < 12; key++ {
		stale(key, 0, large)
	}
	if dropped != 10 {
		t.Errorf("of 12 large scenes in a row, %d were dropped, want all but the last two", dropped)
	}
}
