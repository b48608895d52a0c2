package studio

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"image"
	"time"

	"github.com/coder/websocket"
)

// deaf is how long a page may leave a message unread before it is dropped.
const deaf = time.Minute

// outbox writes one message while the worker draws the next.
type outbox struct {
	link    link
	encoder encoder
	letters chan letter
	spare   chan []byte // for pixels: one is filled while the other is written
}

type letter struct {
	head toPage
	body []byte
}

func newOutbox(local bool) *outbox {
	o := &outbox{link: link{local: local}, letters: make(chan letter, 4), spare: make(chan []byte, 2)}
	for range cap(o.spare) {
		o.spare <- nil
	}
	return o
}

func (o *outbox) send(ctx context.Context, head toPage, body []byte) {
	select {
	case o.letters <- letter{head, body}:
	case <-ctx.Done():
	}
}

// sendFrame sends f with its picture, which is nil if there is nothing to show.
func (o *outbox) sendFrame(ctx context.Context, f *frame, picture *image.RGBA, how encoding) {
	select {
	case body := <-o.spare:
		f.patch, body = o.encoder.encode(body[:0], picture, how)
		f.Number = o.link.sending(len(body))
		o.send(ctx, toPage{Frame: f}, body)
	case <-ctx.Done():
	}
}

func (o *outbox) write(ctx context.Context, conn *websocket.Conn) error {
	for {
		select {
		case l := <-o.letters:
			if err := l.write(ctx, conn); err != nil {
				return err
			}
			if l.head.Frame != nil {
				o.spare <- l.body
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l letter) write(ctx context.Context, conn *websocket.Conn) error {
	text, err := json.Marshal(l.head)
	if err != nil {
		return err
	}
	text = append(text, "   "[:-len(text)&3]...)
	ctx, cancel := context.WithTimeout(ctx, deaf)
	defer cancel()
	w, err := conn.Writer(ctx, websocket.MessageBinary)
	if err != nil {
		return err
	}
	for _, part := range [][]byte{append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...), l.body} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return w.Close()
}
