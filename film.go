package yunzi

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/yunzi3d/yunzi/format/film"
	"github.com/yunzi3d/yunzi/subject"
)

// Save writes a picture (.png, .jpg) or a film (.gif, .mp4, .webm, or a name like
// frame-%04d.png). The file appears only once it is complete, and never replaces a picture
// that the shot is made from. Video needs ffmpeg.
func (s *Shot) Save(ctx context.Context, name string) error {
	return s.SaveWith(ctx, name, SaveOptions{})
}

// SaveOptions are for long work.
type SaveOptions struct {
	Shard    Shard                 // of numbered frames
	Progress func(done, total int) // told of each frame of a film; may be nil
}

// SaveWith is [Shot.Save] with options.
func (s *Shot) SaveWith(ctx context.Context, name string, o SaveOptions) error {
	kind, err := film.KindOf(name)
	if err != nil {
		return err
	}
	if o.Shard.Count > 1 && kind != film.Numbered {
		return fmt.Errorf("%s: shards cannot share one file; number the frames (frame-%%04d.png) or name each input ({name}.png)", name)
	}
	if err := s.sources.Protect(name); err != nil {
		return err
	}
	if kind.Moves() {
		return s.saveFilm(ctx, name, kind, o)
	}
	img, err := s.Image(ctx)
	if err != nil {
		return err
	}
	return film.Save(ctx, name, img, film.Options{Threads: s.options.Threads})
}

// reel is the frames of a film, first to last−1, counted from time 0.
type reel struct {
	fps         float64
	first, last int
}

func (s *Shot) reel(kind film.Kind) reel {
	r := reel{fps: cmp.Or(s.View.FPS, 30)}
	if kind == film.GIF { // whose delays are whole hundredths of a second
		r.fps = cmp.Or(s.View.FPS, 25)
	}
	r.last = max(1, int(math.Round(s.Duration()*r.fps)))
	if s.View.Time != nil {
		r.first = int(math.Round(*s.View.Time * r.fps))
	}
	return r
}

// Frames returns the number of frames that [Shot.Save] draws for a file's name.
func (s *Shot) Frames(name string) int {
	kind, err := film.KindOf(name)
	if err != nil || !kind.Moves() {
		return 1
	}
	r := s.reel(kind)
	return max(0, r.last-r.first)
}

func (s *Shot) saveFilm(ctx context.Context, name string, kind film.Kind, o SaveOptions) error {
	r := s.reel(kind)
	if r.first >= r.last {
		return &subject.ParamError{Name: "time", Value: subject.FormatNumber(*s.View.Time),
			Err: fmt.Errorf("is past the end of the film, which is %g seconds long", s.Duration())}
	}
	options := film.Options{FPS: r.fps, Threads: s.options.Threads}
	if kind == film.MP4 || kind == film.WebM {
		options.Sound = s.sound(r)
	}
	w, err := film.Create(ctx, name, options)
	if err != nil {
		return err
	}
	defer w.Abort()

	from, to := o.Shard.Range(r.last - r.first)
	from, to = r.first+from, r.first+to
	if err := s.drawFrames(ctx, r, from, to, func(n int, img *image.RGBA) error {
		if o.Progress != nil {
			o.Progress(n+1-from, to-from)
		}
		return w.AddNumbered(n, img)
	}); err != nil {
		return err
	}
	return w.Close()
}

// sound returns the subject's sound track, or nil.
func (s *Shot) sound(r reel) *film.Sound {
	audible, ok := subject.As[subject.Audible](s.Subject())
	if !ok {
		return nil
	}
	first, last := int(float64(r.first)/r.fps*subject.SampleRate), int(float64(r.last)/r.fps*subject.SampleRate)
	return &film.Sound{Rate: subject.SampleRate, Channels: 2, Blocks: func(yield func([]float32) bool) {
		block, samples := make([][2]float32, subject.SampleRate), make([]float32, 0, 2*subject.SampleRate)
		for at := first; at < last; at += len(block) {
			block, samples = block[:min(len(block), last-at)], samples[:0]
			audible.Sound(block, at)
			for _, pair := range block {
				samples = append(samples, pair[:]...)
			}
			if !yield(samples) {
				return
			}
		}
	}}
}
