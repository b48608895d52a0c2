package studio

import (
	"context"
	"encoding/json"
	"time"
)

// measures are the facts that info would print, for each side.
type measures struct {
	Seq   int               `json:"seq"`
	Sides []json.RawMessage `json:"sides"` // null where there are none
}

// measuring keeps a side's facts, and what they cost.
type measuring struct {
	facts  json.RawMessage
	fresh  bool
	moment float64
	next   time.Time // before which only a page at rest is worth the wait
	seq    int       // of the request for which they were last sent
}

func (m *measuring) outdate() { m.fresh = false }

// measure returns the facts for a request, or nil if the page has them or they can wait.
// While frames are wanted, it takes at most a tenth of the time.
func (v *viewer) measure(ctx context.Context, seq int, atRest bool) *measures {
	if v.sketched() {
		return nil
	}
	all, news := &measures{Seq: seq}, false
	for _, s := range v.sides {
		m := &s.measuring
		if s.shot != nil && (!m.fresh || m.moment != s.shot.Moment()) {
			if m.next.IsZero() { // the cost is not known yet
				m.next = time.Now().Add(time.Second)
			}
			if !atRest && time.Now().Before(m.next) {
				return nil
			}
			s.measure(ctx)
			news = true
		}
		news = news || atRest && m.seq != seq
		all.Sides = append(all.Sides, m.facts)
	}
	if !news {
		return nil
	}
	for _, s := range v.sides {
		s.measuring.seq = seq
	}
	return all
}

func (s *side) measure(ctx context.Context) {
	m, start := &s.measuring, time.Now()
	m.facts, m.fresh, m.moment = nil, true, s.shot.Moment()
	if info, err := s.shot.Info(ctx); err == nil {
		m.facts, _ = json.Marshal(info.Facts()) // a measure that is not finite leaves none
	}
	m.next = time.Now().Add(9 * time.Since(start))
}
