package studio

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/draw"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/image/colornames"

	"github.com/yunzi3d/yunzi"
)

// forever bounds each wait. It is long because a loaded machine is slow, and it is reached only by a failure.
const forever = 5 * time.Minute

const (
	tetrahedron = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
	triangle    = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	forecast    = "time,temperature_2m (°C),snowfall (cm)\n2030-01-01T00:00,-7,0\n2030-01-01T01:00,-7,0.7\n"
	shortGame   = "(;GM[1]SZ[9]PB[Kuro]PW[Shiro];B[cc]C[A solid start.](;W[gg];B[cg]C[The main line.])(;W[ee]C[The centre.]))"
)

// running is a studio that stops when its test ends.
type running struct {
	*Server
	t    testing.TB
	stop func()
}

func start(t testing.TB, c Config, changes ...func(*Server)) *running {
	t.Helper()
	if c.Listen == "" {
		c.Listen = "127.0.0.1:0"
	}
	s, err := Listen(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range changes {
		change(s)
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return &running{s, t, stop}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// eventually waits for a condition. It looks less and less often, to leave a slow machine its time.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for begun := time.Now(); !holds(); time.Sleep(min(10*time.Millisecond+time.Since(begun)/4, time.Second/4)) {
		if time.Since(begun) > forever {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// writeFiles writes names and contents in turn, and returns the path of the first.
func writeFiles(t testing.TB, folder string, files ...string) string {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(folder, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, files[0])
}

func answerTo(r *http.Request) (status int, body []byte) {
	response := must(http.DefaultClient.Do(r))
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))
}

func (s *running) get(path string) (status int, body []byte) {
	return answerTo(must(http.NewRequest(http.MethodGet, s.URL()+path, nil)))
}

func (s *running) post(path string, value any) (status int, body []byte) {
	return answerTo(must(http.NewRequest(http.MethodPost, s.URL()+path, bytes.NewReader(must(json.Marshal(value))))))
}

// upload sends names and contents in turn.
func (s *running) upload(files ...string) (status int, body []byte) {
	var data bytes.Buffer
	form := multipart.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		must(io.WriteString(must(form.CreateFormFile(url.PathEscape(files[i]), "file")), files[i+1]))
	}
	must(0, form.Close())
	r := must(http.NewRequest(http.MethodPost, s.URL()+"files", &data))
	r.Header.Set("Content-Type", form.FormDataContentType())
	return answerTo(r)
}

// client does what the page does.
type client struct {
	t    testing.TB
	conn *websocket.Conn
	size image.Point

	seq      int
	message  bytes.Buffer
	body     []byte // of the last message
	frame    frame
	panel    panel
	measures measures
	picture  *image.NRGBA
}

func (s *running) dial() *client {
	conn, _, err := websocket.Dial(patiently(s.t), s.URL()+"socket", nil)
	if err != nil {
		s.t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	return &client{t: s.t, conn: conn, size: image.Pt(160, 120)}
}

func (c *client) send(m fromPage) {
	c.t.Helper()
	if err := wsjson.Write(patiently(c.t), c.conn, m); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) ask(view yunzi.Args, sides ...choice) {
	c.seq++
	c.send(fromPage{Show: &request{Seq: c.seq, Sides: sides, View: view, Width: c.size.X, Height: c.size.Y}})
}

// show waits for the final frame of a request, and its measures.
func (c *client) show(view yunzi.Args, sides ...choice) sideState {
	c.t.Helper()
	c.ask(view, sides...)
	c.until(func() bool { return c.frame.Seq == c.seq && c.frame.Final && c.measures.Seq == c.seq })
	return c.frame.Sides[0]
}

func (c *client) until(holds func() bool) {
	c.t.Helper()
	for !holds() {
		c.read()
	}
}

func (c *client) nextFrame() {
	c.t.Helper()
	last := c.frame.Number
	c.until(func() bool { return c.frame.Number > last })
}

// patiently returns the context for one wait.
func patiently(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), forever)
	t.Cleanup(cancel)
	return ctx
}

func (c *client) read() (m toPage) {
	c.t.Helper()
	_, r, err := c.conn.Reader(patiently(c.t))
	if err != nil {
		c.t.Fatal(err)
	}
	c.message.Reset()
	must(c.message.ReadFrom(r))
	data := c.message.Bytes()
	end := 4 + binary.LittleEndian.Uint32(data)
	must(0, json.Unmarshal(data[4:end], &m))
	c.body = data[end:]
	switch {
	case m.Frame != nil:
		c.frame = *m.Frame
		c.picture = paint(c.picture, c.frame.patch, c.body)
		c.send(fromPage{Seen: c.frame.Number})
	case m.Panel != nil:
		c.panel = *m.Panel
	case m.Measures != nil:
		c.measures = *m.Measures
	}
	return m
}

func paint(canvas *image.NRGBA, p patch, body []byte) *image.NRGBA {
	if whole := image.Rect(0, 0, p.Size[0], p.Size[1]); p.Encoding != "" && (canvas == nil || canvas.Rect != whole) {
		canvas = image.NewNRGBA(whole)
	}
	if p.Encoding == asRaw {
		for y, row := 0, 4*p.Part[2]; y < p.Part[3]; y++ {
			copy(canvas.Pix[canvas.PixOffset(p.Part[0], p.Part[1]+y):], body[y*row:][:row])
		}
	} else if p.Encoding != "" {
		draw.Draw(canvas, canvas.Rect, decode(body), image.Point{}, draw.Src)
	}
	return canvas
}

func decode(data []byte) *image.NRGBA {
	img, _, err := image.Decode(bytes.NewReader(data))
	must(0, err)
	if straight, ok := img.(*image.NRGBA); ok {
		return straight
	}
	out := image.NewNRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
	return out
}

// fact returns one of the first side's measures.
func (c *client) fact(key string) any {
	var facts map[string]any
	must(0, json.Unmarshal(c.measures.Sides[0], &facts))
	return facts[key]
}

// difference returns the mean difference of two pictures' bytes, or 255 if their sizes differ.
func difference(a, b *image.NRGBA) float64 {
	if a.Rect != b.Rect {
		return 255
	}
	sum := 0
	for i := range a.Pix {
		sum += max(int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
	}
	return float64(sum) / float64(len(a.Pix))
}

// rendered returns the picture that the library saves.
func rendered(t testing.TB, c choice, view yunzi.Args) *image.NRGBA {
	shot := must(yunzi.Open(t.Context(), c.Subject, yunzi.Options{Params: c.Params, View: view}))
	defer shot.Close()
	return saved(t, shot)
}

func saved(t testing.TB, shot *yunzi.Shot) *image.NRGBA {
	name := filepath.Join(t.TempDir(), "picture.png")
	must(0, shot.Save(t.Context(), name))
	return decode(must(os.ReadFile(name)))
}

// pngOf returns a picture of one colour.
func pngOf(colour string) string {
	img := image.NewRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(img, img.Rect, image.NewUniform(colornames.Map[colour]), image.Point{}, draw.Src)
	var out bytes.Buffer
	must(0, png.Encode(&out, img))
	return out.String()
}
