package studio

import (
	"slices"
	"time"
)

// How long a frame may take to draw and encode.
const (
	runBudget   = 30 * time.Millisecond // in a run of changes: 30 frames a second, and a little over
	aloneBudget = 60 * time.Millisecond // for a single change, where a draft would only flicker
)

// leastPixels is the size below which a draft is too coarse to be of use.
const leastPixels = 600 * 340

// quality is how well a frame is drawn.
type quality struct {
	scale   float64 // of each side of the picture
	samples int
}

// drafts are the qualities to fall back on, the best first. They keep four samples: one would save
// only a sixth of the time, and ragged edges show more than soft ones do when they move.
var drafts = []quality{{1, 4}, {0.875, 4}, {0.75, 4}, {0.625, 4}, {0.5, 4}, {0.375, 4}, {0.25, 4}}

// work estimates the cost of a frame, in pixels of four samples.
func (q quality) work(pixels int) float64 {
	return float64(pixels) * q.scale * q.scale * (0.8 + 0.05*float64(q.samples))
}

// coarsest returns the smallest draft that is still of use.
func coarsest(pixels, samples int) quality {
	q := quality{1, min(samples, drafts[0].samples)}
	for _, draft := range drafts {
		if float64(pixels)*draft.scale*draft.scale >= leastPixels {
			q.scale = draft.scale
		}
	}
	return q
}

// pacer picks the best quality that holds the frame rate.
type pacer struct {
	costs  []float64 // seconds for each unit of work, in the last few frames
	chosen quality
}

func (p *pacer) record(pixels int, q quality, took time.Duration) {
	p.costs = append(p.costs[max(0, len(p.costs)-4):], took.Seconds()/q.work(pixels))
}

// choose returns full quality if that fits the time to spare, and otherwise one that holds the rate.
func (p *pacer) choose(pixels, samples int, spare time.Duration) quality {
	q := quality{1, samples}
	if len(p.costs) == 0 {
		return q
	}
	cost := slices.Sorted(slices.Values(p.costs))[(len(p.costs)-1)/2] // one slow frame changes nothing
	if cost*q.work(pixels) <= spare.Seconds() {
		return q
	}
	for _, draft := range drafts {
		budget := runBudget.Seconds()
		if q.work(pixels) > p.chosen.work(pixels) && p.chosen != (quality{}) {
			budget *= 0.85 // or it would swing between two qualities
		}
		if cost*q.work(pixels) <= budget || draft.scale < coarsest(pixels, samples).scale {
			break
		}
		q = quality{draft.scale, min(draft.samples, samples)}
	}
	p.chosen = q
	return q
}
