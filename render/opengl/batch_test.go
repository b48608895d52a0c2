package opengl

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/internal/frame"
	"github.com/yunzi3d/yunzi/internal/spread"
)

func TestSlabsSortAsOneListDoes(t *testing.T) {
	var s slicer
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		list := make([]frame.Keyed, rapid.SampledFrom([]int{1, 2, 100, 1000, slabSize + 1, 3*keysAtOnce - 1}).Draw(t, "length"))
		span, hidden := rapid.Uint32Min(1).Draw(t, "span"), rapid.IntRange(0, 100).Draw(t, "per cent hidden")
		for i := range list {
			if list[i] = frame.Key(^random.Uint32N(span), i); random.IntN(100) < hidden {
				list[i] = absent
			}
		}
		s.slice(new(spread.Crew), list)
		var got []frame.Keyed
		var sorter frame.Sorter
		for _, part := range slices.Backward(s.slabs) {
			keys := s.keys[part.first:part.end]
			if sorter.Sort(keys); span > 1000 && hidden < 50 && len(keys) > 2*slabSize {
				t.Errorf("one slab has %d of %d keys", len(keys), len(list))
			}
			got = append(got, keys...)
		}
		list = slices.DeleteFunc(list, func(k frame.Keyed) bool { return k == absent })
		if sorter.Sort(list); !slices.Equal(got, list) {
			t.Error("the order differs")
		}
	})
}

// grouped batches primitives that are given from far to near, and returns the number of each one's batch.
func grouped(given []primitive) (batchOf []int, batches []batch) {
	places := make([]int, len(given))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return int(given[a].layer - given[b].layer) })
	var primitives []primitive
	var order []frame.Keyed
	for i, place := range places {
		primitives, order = append(primitives, given[place]), append(order, frame.Key(^uint32(place), i))
	}
	batches = new(batcher).group(nil, order, primitives)
	batchOf = make([]int, len(given))
	for _, key := range order {
		batchOf[places[key.Index()]] = int(key >> 32)
	}
	return batchOf, batches
}

func TestBatchesKeepTheOrderOfWhatOverlaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layers := rapid.IntRange(1, 4).Draw(t, "layers")
		primitives := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) primitive {
			n := rapid.SliceOfN(rapid.Uint8Range(0, 7), 4, 4).Draw(t, "box")
			return primitive{layer: rapid.Int32Range(0, int32(layers-1)).Draw(t, "layer"), box: box{n[0], n[1], n[0] + n[2]/3, n[1] + n[3]/3}}
		}), 1, 60).Draw(t, "primitives")
		batchOf, batches := grouped(primitives)
		for i, p := range primitives {
			own := &batches[batchOf[i]]
			if own.count--; own.layer != p.layer {
				t.Fatalf("%d is in a batch of another layer", i)
			}
			for k, q := range primitives[:i] {
				overlap := max(p.box.left, q.box.left) <= min(p.box.right, q.box.right) && max(p.box.top, q.box.top) <= min(p.box.bottom, q.box.bottom)
				if overlap && batchOf[k] > batchOf[i] {
					t.Fatalf("%d is drawn before %d", i, k)
				}
			}
		}
		for i, b := range batches {
			if b.count != 0 {
				t.Fatalf("batch %d is miscounted by %d", i, b.count)
			}
		}
	})
}

func TestWhatDoesNotOverlapTakesOneBatchForEachLayer(t *testing.T) {
	var primitives []primitive
	for i := range 10_000 {
		x, y := uint8(i%100), uint8(i/100)
		primitives = append(primitives, primitive{layer: int32(i % 3), box: box{x, y, x, y}})
	}
	if _, batches := grouped(primitives); len(batches) != 3 {
		t.Errorf("%d batches", len(batches))
	}
}
