package opengl

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/internal/frame"
)

func grouped(primitives []primitive, layers int) (order []frame.Keyed, batches []batch) {
	for i := range primitives {
		order = append(order, frame.Key(0, i))
	}
	return order, new(batcher).group(order, primitives, layers)
}

func TestBatchesKeepTheOrderOfWhatOverlaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layers := rapid.IntRange(1, 4).Draw(t, "layers")
		primitives := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) primitive {
			n := rapid.SliceOfN(rapid.Uint8Range(0, 7), 4, 4).Draw(t, "box")
			return primitive{layer: rapid.Int32Range(0, int32(layers-1)).Draw(t, "layer"), box: box{n[0], n[1], n[0] + n[2]/3, n[1] + n[3]/3}}
		}), 1, 60).Draw(t, "primitives")
		order, batches := grouped(primitives, layers)
		for i, p := range primitives {
			own := &batches[order[i]>>32]
			if own.count--; own.layer != p.layer {
				t.Fatalf("%d is in a batch of another layer", i)
			}
			for k, q := range primitives[:i] {
				overlap := max(p.box.left, q.box.left) <= min(p.box.right, q.box.right) && max(p.box.top, q.box.top) <= min(p.box.bottom, q.box.bottom)
				if overlap && order[k]>>32 > order[i]>>32 {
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
	if _, batches := grouped(primitives, 3); len(batches) != 3 {
		t.Errorf("%d batches", len(batches))
	}
}
