package studio

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/sync/errgroup"
)

const (
	maxTabs    = 32
	maxMessage = 256 << 10 // bytes from a page

	// rest is how long a page must ask for nothing before a draft is refined.
	rest = 120 * time.Millisecond
)

// session serves one tab. Its goroutines read, draw and write, and all sleep while nothing changes.
type session struct {
	library *library
	inbox   *inbox
	outbox  *outbox
	viewer  viewer
	pacer   pacer
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.handlers.Add(1)
	defer s.handlers.Done()
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	select {
	case s.tabs <- struct{}{}:
		defer func() { <-s.tabs }()
	default:
		_ = conn.Close(websocket.StatusTryAgainLater, "Too many tabs are open")
		return
	}
	conn.SetReadLimit(maxMessage)

	tab := &session{library: s.library, inbox: newInbox(), outbox: newOutbox(isLoopback(r.RemoteAddr))}
	tab.viewer = viewer{server: s, wake: tab.inbox.rouse}
	defer tab.viewer.close()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	others, ctx := errgroup.WithContext(ctx)
	others.Go(func() error { return tab.read(ctx, conn) })
	others.Go(func() error { return tab.outbox.write(ctx, conn) })
	tab.work(ctx)
	_ = others.Wait() // the page has gone, or the server is stopping
}

func (s *session) read(ctx context.Context, conn *websocket.Conn) error {
	for {
		var m fromPage
		if err := wsjson.Read(ctx, conn, &m); err != nil {
			return err
		}
		if m.Show != nil && (len(m.Show.Sides) < 1 || len(m.Show.Sides) > 2) {
			_ = conn.Close(websocket.StatusPolicyViolation, "A request has one side or two") // the next read fails
			continue
		}
		s.outbox.link.painted(m.Seen)
		s.inbox.put(m)
	}
}

func (s *session) work(ctx context.Context) {
	var (
		files   = s.library.state()
		shown   *request
		stale   bool // files have changed since it was drawn
		final   bool
		rested  bool
		resting <-chan time.Time
	)
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-s.inbox.questions:
			s.answer(ctx, m)
		case <-files.outdated:
			files, stale = s.library.state(), true
		case <-resting:
			rested = true
		case <-s.inbox.wake:
		}
		if !s.outbox.link.ready() {
			continue
		}
		switch newest := s.inbox.newest(); {
		case newest != shown || stale && shown != nil || s.viewer.finished():
			final = s.show(ctx, newest, resting == nil || rested && (final || s.viewer.sketched()))
			shown, stale, rested, resting = newest, false, false, time.After(rest)
			s.measure(ctx, shown, false)
		case s.viewer.sketched(): // refining it would only hold up the real one
		case rested && !final:
			final = s.refine(ctx, shown)
			s.inbox.rouse()
		case rested:
			s.measure(ctx, shown, true)
		}
	}
}

// show draws a request as well as the frame rate allows, and reports whether that was in full.
// A change that comes alone has longer than one of a run.
func (s *session) show(ctx context.Context, r *request, alone bool) (final bool) {
	job, done := s.inbox.begin(ctx, r, patience)
	defer done()
	start, spare := time.Now(), time.Duration(0)
	s.viewer.prepare(job, r)
	if alone {
		spare = aloneBudget - time.Since(start)
	}
	q := s.pacer.choose(s.viewer.pixels(), s.viewer.samples(), spare)
	if s.viewer.sketched() { // working it out takes most of a slider's time
		q = coarsest(s.viewer.pixels(), s.viewer.samples())
	}
	return s.draw(ctx, job, r, q, asJPEG)
}

func (s *session) refine(ctx context.Context, r *request) (final bool) {
	job, done := s.inbox.begin(ctx, r, 0)
	defer done()
	return s.draw(ctx, job, r, quality{scale: 1, samples: s.viewer.samples()}, asPNG)
}

// draw sends a frame. The encoding is for a narrow link: on a wide one, raw pixels are quicker.
func (s *session) draw(ctx, job context.Context, r *request, q quality, how encoding) (final bool) {
	start := time.Now()
	picture := s.viewer.draw(job, q)
	took := time.Since(start)
	if job.Err() != nil { // a newer request is waiting
		return false
	}
	if !s.outbox.link.narrow() {
		how = asRaw
	}
	f := s.viewer.describe()
	f.Seq, f.DrawMS = r.Seq, took.Seconds()*1000
	f.Final = picture == nil || how != asJPEG && !s.viewer.sketched() && q == quality{scale: 1, samples: s.viewer.samples()}
	if p := s.viewer.changedPanel(); p != nil {
		s.outbox.send(ctx, toPage{Panel: p}, nil)
	}
	s.outbox.sendFrame(ctx, f, picture, how)
	if picture != nil && !s.viewer.sketched() {
		s.pacer.record(s.viewer.pixels(), q, time.Since(start))
	}
	return f.Final
}

func (s *session) measure(ctx context.Context, r *request, atRest bool) {
	if m := s.viewer.measure(ctx, r.Seq, atRest); m != nil {
		s.outbox.send(ctx, toPage{Measures: m}, nil)
	}
}

func (s *session) answer(ctx context.Context, m fromPage) {
	if m.Try != nil {
		s.outbox.send(ctx, toPage{Tried: s.viewer.try(*m.Try)}, nil)
	}
	if m.Sound != nil {
		s.outbox.send(ctx, toPage{Sound: m.Sound}, s.viewer.sound(*m.Sound))
	}
}
