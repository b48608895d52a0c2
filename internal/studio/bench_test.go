package studio

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/coder/websocket/wsjson"

	"github.com/yunzi3d/yunzi"
)

var (
	benchSize     = image.Pt(1280, 720)
	benchSubjects = []string{"stone", fullBoard, "snow"}
)

// fullBoard is a record of 324 moves on 19 × 19, none of which captures.
const fullBoard = "full.sgf"

func startWithFullBoard(b *testing.B, changes ...func(*Server)) *running {
	record := "(;SZ[19]PB[Black]PW[White]"
	for i := range 18 * 18 {
		record += fmt.Sprintf(";%c[%c%c]", "BW"[i%2], 'a'+i/2%18, 'a'+i/36*2+i%2)
	}
	s := start(b, Config{}, changes...)
	s.upload(fullBoard, record+")")
	return s
}

func benchClient(b *testing.B, subject string) *client {
	c := startWithFullBoard(b).dial()
	c.size = benchSize
	if side := c.show(nil, choice{Subject: subject}); len(side.Problems) > 0 {
		b.Fatal(side.Problems)
	}
	return c
}

// BenchmarkOrbit moves the camera 60 times a second, as a drag does.
func BenchmarkOrbit(b *testing.B) {
	for _, name := range benchSubjects {
		b.Run(name, func(b *testing.B) {
			c := benchClient(b, name)
			from := c.frame.Camera
			c.countFrames(b, name, func(tick int) yunzi.Args {
				args := yunzi.Args{"yaw": fmt.Sprint(from.Yaw + float64(tick%360))}
				if steady := from.Steady; steady != nil {
					args["fit"], args["zoom"], args["pan"] = "sphere", fmt.Sprint(steady.Zoom), fmt.Sprintf("%f,%f", steady.Pan[0], steady.Pan[1])
				}
				return args
			})
		})
	}
}

// BenchmarkPlay runs a film at its own speed, from half way.
func BenchmarkPlay(b *testing.B) {
	for _, name := range benchSubjects[1:] {
		b.Run(name, func(b *testing.B) {
			c := benchClient(b, name)
			duration := c.frame.Duration
			c.countFrames(b, name, func(tick int) yunzi.Args {
				return yunzi.Args{"time": fmt.Sprint(math.Mod(duration/2+float64(tick)/60, duration))}
			})
		})
	}
}

// countFrames asks for a new view 60 times a second, and reports on the frames that answer:
// their rate, their mean width in pixels, and the longest wait for one.
func (c *client) countFrames(b *testing.B, name string, view func(tick int) yunzi.Args) {
	ctx, cancel := context.WithCancel(b.Context())
	var asking sync.WaitGroup
	defer asking.Wait()
	defer cancel()
	asking.Go(func() {
		ticks := time.Tick(time.Second / 60)
		for tick := 1; ctx.Err() == nil; tick++ {
			r := &request{Seq: c.seq + tick, Sides: []choice{{Subject: name}}, View: view(tick), Width: c.size.X, Height: c.size.Y}
			_ = wsjson.Write(ctx, c.conn, fromPage{Show: r}) // reading reports a failure
			<-ticks
		}
	})
	for range 10 {
		c.nextFrame()
	}
	var width float64
	var longest time.Duration
	for b.Loop() {
		begun := time.Now()
		c.nextFrame()
		width, longest = width+float64(c.frame.Size[0]), max(longest, time.Since(begun))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(width/float64(b.N), "width")
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}

// BenchmarkSlider times a control's change, from a studio at rest to the first picture of it, and to the final one.
func BenchmarkSlider(b *testing.B) {
	for _, slider := range []struct {
		subject, control, format string
		from, step               float64
	}{
		{"stone", "thickness", "%.2fmm", 5, 0.1}, {"stone", "--light", "%.0f,40", 0, 5},
		{"sphere", "frequency", "%.0f", 20, 1}, {"football", "inflate", "%.2f", 0.5, 0.01},
		{fullBoard, "move", "%.0f", 280, 1}, {"snow", "wind", "%.1f", 1, 0.1}, {"snow", "--time", "%.2f", 11, -0.27},
	} {
		b.Run(slider.subject+"/"+strings.TrimPrefix(slider.control, "--"), func(b *testing.B) {
			c := benchClient(b, slider.subject)
			var first, final []float64
			for b.Loop() {
				time.Sleep(2 * rest)
				params, view := yunzi.Args{}, yunzi.Args{}
				text := fmt.Sprintf(slider.format, slider.from+slider.step*float64(len(first)%40))
				if option, ok := strings.CutPrefix(slider.control, "--"); ok {
					view[option] = text
				} else {
					params[slider.control] = text
				}
				begun := time.Now()
				c.ask(view, choice{slider.subject, params})
				c.until(func() bool { return c.frame.Seq == c.seq })
				first = append(first, time.Since(begun).Seconds()*1000)
				if problems := c.frame.Sides[0].Problems; len(problems) > 0 {
					b.Fatal(problems)
				}
				c.until(func() bool { return c.frame.Final })
				final = append(final, time.Since(begun).Seconds()*1000)
				c.until(func() bool { return c.measures.Seq == c.seq })
			}
			slices.Sort(first)
			slices.Sort(final)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(first[b.N/2], "median-ms")
			b.ReportMetric(first[b.N-1], "worst-ms")
			b.ReportMetric(final[b.N/2], "final-ms")
		})
	}
}

// BenchmarkEncode times each encoding of two frames of an orbit in turn.
func BenchmarkEncode(b *testing.B) {
	for _, name := range []string{"stone", "goban", "snow"} {
		for _, how := range []encoding{asRaw, asJPEG, asPNG} {
			b.Run(name+"/"+strings.TrimPrefix(string(how), "image/"), func(b *testing.B) {
				shot := must(yunzi.Open(b.Context(), name, yunzi.Options{}))
				defer shot.Close()
				var pictures [2]*image.RGBA
				for i := range pictures {
					shot.View.Yaw += 2
					pictures[i] = must(shot.Image(b.Context()))
				}
				var e encoder
				var data []byte
				for i := 0; b.Loop(); i++ {
					_, data = e.encode(data[:0], pictures[i%2], how)
				}
				b.ReportMetric(float64(len(data))/1000, "kB")
			})
		}
	}
}

// BenchmarkPage spins a subject in Chromium, which shares the processor, and counts the frames that it paints.
func BenchmarkPage(b *testing.B) {
	for _, name := range benchSubjects {
		for encoding, changes := range map[string][]func(*Server){"raw": nil, "jpeg": {fromAfar}} {
			b.Run(name+"/"+encoding, func(b *testing.B) {
				p := newTab(b, 1680, 900)
				p.do(chromedp.Navigate(startWithFullBoard(b, changes...).URL() + "#--size=1280x720&subject=" + name))
				p.settle()
				p.click("#spin")
				const frames = `{
					const { on, shown } = await import('./state.js');
					let [count, width] = [0, 0];
					return new Promise((resolve) => on('frame', () => {
						width += shown.frame.size[0];
						if (++count === %d) resolve(width / count);
					}));
				}`
				value[float64](p, frames, 10)
				b.ResetTimer()
				b.ReportMetric(value[float64](p, frames, b.N), "width")
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			})
		}
	}
}
