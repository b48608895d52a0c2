package yunzi

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"time"
)

// Timings are what [Shot.Bench] measured.
type Timings struct {
	Median  float64 `json:"median_ms"`
	Fastest float64 `json:"min_ms"`
	Slowest float64 `json:"max_ms"`
	First   float64 `json:"first_ms"` // of an extra frame before them, which prepares meshes and textures

	Frames    int    `json:"frames"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Samples   int    `json:"samples"`
	Triangles int64  `json:"triangles"`
	Renderer  string `json:"renderer"` // "cpu" or "opengl"
	Device    string `json:"device"`   // the instruction set, or the driver's name
}

// Bench times whole frames, each from a slightly different place, and with a step of time if
// the subject moves. It also returns the last, which is the still picture.
func (s *Shot) Bench(ctx context.Context, frames int) (Timings, *image.RGBA, error) {
	const (
		mostFrames = 1_000_000
		step       = 1.0 / 30 // seconds
		nudge      = 0.05     // degrees
	)
	if frames < 1 || frames > mostFrames {
		return Timings{}, nil, fmt.Errorf("frames must be 1 to %d, not %d", mostFrames, frames)
	}
	img, err := s.canvas()
	if err != nil {
		return Timings{}, nil, err
	}
	times := make([]float64, 0, frames+1)
	for left := frames; left >= 0; left-- {
		f := s.frame(math.Abs(s.Moment() - step*float64(left)))
		if left > 0 {
			f.Nudge = nudge * float64(1+(left-1)%20)
		}
		start := time.Now()
		if err := s.draw(ctx, img, f); err != nil {
			return Timings{}, nil, err
		}
		times = append(times, time.Since(start).Seconds()*1000)
	}
	first, times := times[0], times[1:]
	slices.Sort(times)
	t := Timings{
		Median: (times[(frames-1)/2] + times[frames/2]) / 2, Fastest: times[0], Slowest: times[frames-1], First: first,
		Frames: frames, Width: s.size.X, Height: s.size.Y, Samples: s.View.Samples, Triangles: s.staged.Count().Triangles,
	}
	t.Renderer, t.Device = s.renderer().Describe()
	return t, img, nil
}
