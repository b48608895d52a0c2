package studio

import (
	"sync"
	"time"
)

// inFlight is how many frames may be sent and not yet painted. With two, drawing overlaps
// painting, and a slow page has frames skipped rather than queued.
const inFlight = 2

// A connection from this machine may be a tunnel. It counts as one once it has carried some large
// frames, and none of them at fastLink bytes a second.
const (
	largeFrame = 256 << 10
	fastLink   = 20e6
	trials     = 3
)

// link follows the frames that are on their way to a page, and how fast they get there.
type link struct {
	local bool

	mu         sync.Mutex
	sent, seen int
	recent     [inFlight]parcel // by number
	slow       int              // large frames that were
	fast       bool
}

type parcel struct {
	bytes int
	sent  time.Time
}

func (l *link) ready() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sent-l.seen < inFlight
}

// sending returns the number of a new frame.
func (l *link) sending(bytes int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sent++
	l.recent[l.sent%inFlight] = parcel{bytes, time.Now()}
	return l.sent
}

func (l *link) painted(number int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if number <= l.seen || number > l.sent {
		return
	}
	l.seen = number
	if p := l.recent[number%inFlight]; p.bytes < largeFrame {
		return
	} else if float64(p.bytes) >= fastLink*time.Since(p.sent).Seconds() {
		l.fast = true
	} else {
		l.slow++
	}
}

// narrow reports whether frames are worth compressing.
func (l *link) narrow() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.local || !l.fast && l.slow >= trials
}
