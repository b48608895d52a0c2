package film

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
)

// encoder is one format of film. It may overwrite a frame, but does not keep it.
type encoder interface {
	encode(ctx context.Context, number int, img *image.RGBA) error
	commit(ctx context.Context) error
	abort() // does nothing after commit
}

// Writer streams frames to a film. Each is encoded while the caller draws the next,
// and memory does not grow with the film's length. It is for one goroutine.
type Writer struct {
	name    string
	ctx     context.Context
	cancel  context.CancelFunc
	encoder encoder

	frame   *image.RGBA
	next    int
	pending chan error // the result of the frame that is being encoded, if any
	err     error
}

// Create starts the film called name, whose kind must be one that moves.
// End with Close, and defer Abort. Cancelling ctx makes Add and Close fail.
func Create(ctx context.Context, name string, o Options) (*Writer, error) {
	kind, err := KindOf(name)
	if err != nil {
		return nil, err
	}
	if fps := o.fps(); !(fps >= 0.01 && fps <= 1000) {
		return nil, fmt.Errorf("%s: %v frames a second is outside 0.01 to 1000", name, fps)
	}
	w := &Writer{name: name}
	switch kind {
	case Numbered:
		w.encoder = numbered{name, o}
	case GIF:
		w.encoder, err = newGIF(name, o)
	case MP4, WebM:
		w.encoder, err = newVideo(ctx, name, kind, o)
	default:
		err = fmt.Errorf("%s holds one picture: for a film use .gif, .mp4, .webm or a name like frame-%%04d.png", name)
	}
	if err != nil {
		return nil, err
	}
	w.ctx, w.cancel = context.WithCancel(ctx)
	return w, nil
}

// Add appends a frame, which is copied: the caller may draw into img again at once.
// Frames are numbered from 0, and all have one size. An error may be the frame before's.
func (w *Writer) Add(img image.Image) error { return w.AddNumbered(w.next, img) }

// AddNumbered is Add with the number for a numbered picture's name, so that shards
// can share a film. Other kinds ignore the number.
func (w *Writer) AddNumbered(n int, img image.Image) error {
	if err := w.wait(); err != nil {
		return err
	}
	size := img.Bounds().Size()
	if w.frame == nil {
		w.frame = image.NewRGBA(image.Rectangle{Max: size})
	}
	switch first := w.frame.Rect.Max; {
	case img.Bounds().Empty():
		w.err = fmt.Errorf("%s: frame %d has no pixels", w.name, n)
	case size != first:
		w.err = fmt.Errorf("%s: frame %d is %d × %d, but the first was %d × %d", w.name, n, size.X, size.Y, first.X, first.Y)
	default:
		draw.Draw(w.frame, w.frame.Rect, img, img.Bounds().Min, draw.Src)
		w.next = n + 1
		result := make(chan error, 1)
		w.pending = result
		go func() { result <- w.encoder.encode(w.ctx, n, w.frame) }()
	}
	return w.err
}

// wait lets the last frame finish, and returns the first error so far.
func (w *Writer) wait() error {
	var err error
	if w.pending != nil {
		err = <-w.pending
		w.pending = nil
	}
	w.err = cmp.Or(w.err, w.ctx.Err(), err) // cancelling kills ffmpeg, whose complaint is not the cause
	return w.err
}

// Close finishes the film and puts it in place. If anything failed, it leaves no file.
func (w *Writer) Close() error {
	defer w.Abort()
	if err := w.wait(); err != nil {
		return err
	}
	if w.frame == nil {
		if _, isNumbered := w.encoder.(numbered); !isNumbered { // a shard may have no frames
			return fmt.Errorf("%s: the film has no frames", w.name)
		}
	}
	if err := w.encoder.commit(w.ctx); err != nil {
		return cmp.Or(w.ctx.Err(), err)
	}
	return nil
}

// Abort discards the film; numbered pictures that are complete stay. After Close it does nothing.
func (w *Writer) Abort() {
	w.err = cmp.Or(w.err, errors.New(w.name+": the film is closed"))
	w.cancel()
	_ = w.wait()
	w.encoder.abort()
}
