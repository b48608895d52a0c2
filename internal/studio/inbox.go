package studio

import (
	"context"
	"slices"
	"sync"
	"time"
)

// patience is how long a frame may take before a change of subject or parameters cancels it.
// Cancelling at once would show nothing until a slider stopped.
const patience = time.Second

// inbox passes messages from a session's reader to its worker. Only the newest request is kept.
type inbox struct {
	wake      chan struct{}
	questions chan fromPage // moves to try and sound to make; too many are dropped

	mu      sync.Mutex
	request *request
	job     *job
}

// job is the drawing that is in hand.
type job struct {
	request  *request
	start    time.Time
	patience time.Duration
	cancel   context.CancelFunc
	doomed   bool
}

func newInbox() *inbox {
	return &inbox{wake: make(chan struct{}, 1), questions: make(chan fromPage, 8)}
}

func (in *inbox) put(m fromPage) {
	if m.Try != nil || m.Sound != nil {
		select {
		case in.questions <- m:
		default:
		}
	}
	if m.Show != nil {
		in.mu.Lock()
		in.request = m.Show
		in.outdate()
		in.mu.Unlock()
	}
	in.rouse()
}

func (in *inbox) rouse() {
	select {
	case in.wake <- struct{}{}:
	default:
	}
}

func (in *inbox) newest() *request {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.request
}

// begin returns the context for drawing r. With no patience, any newer request ends it at once.
func (in *inbox) begin(ctx context.Context, r *request, patience time.Duration) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	in.mu.Lock()
	defer in.mu.Unlock()
	in.job = &job{request: r, start: time.Now(), patience: patience, cancel: cancel}
	in.outdate()
	return ctx, func() {
		cancel()
		in.mu.Lock()
		defer in.mu.Unlock()
		in.job = nil
	}
}

// outdate has the job cancelled if its picture is no longer worth waiting for.
func (in *inbox) outdate() {
	j := in.job
	if j == nil || j.doomed || j.request == in.request {
		return
	}
	if j.patience == 0 || !slices.EqualFunc(j.request.Sides, in.request.Sides, choice.equal) {
		j.doomed = true
		time.AfterFunc(j.patience-time.Since(j.start), j.cancel)
	}
}
