package studio

import (
	"context"
	"fmt"
	"image"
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
	benchSubjects = []string{"stone", "goban", "snow"}
)

// BenchmarkOrbit moves the camera 60 times a second, as a drag does, and counts the frames that
// answer. "width" is their mean width in pixels, and "final" the share that had full quality.
func BenchmarkOrbit(b *testing.B) {
	for _, name := range benchSubjects {
		b.Run(name, func(b *testing.B) {
			c := start(b, Config{}).dial()
			c.size = benchSize
			c.show(nil, choice{Subject: name})
			view := func(step int) yunzi.Args {
				args := yunzi.Args{"yaw": fmt.Sprint(c.frame.Camera.Yaw + float64(step))}
				if steady := c.frame.Camera.Steady; steady != nil {
					args["fit"], args["zoom"], args["pan"] = "sphere", fmt.Sprint(steady.Zoom), fmt.Sprintf("%f,%f", steady.Pan[0], steady.Pan[1])
				}
				return args
			}
			var turn []yunzi.Args
			for step := range 360 {
				turn = append(turn, view(step))
			}
			defer c.keepAsking(name, turn)()
			for range 10 {
				c.nextFrame()
			}
			var width, final, drawing float64
			for b.Loop() {
				c.nextFrame()
				width, drawing = width+float64(c.frame.Size[0]), drawing+c.frame.DrawMS
				if c.frame.Final {
					final++
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			b.ReportMetric(width/float64(b.N), "width")
			b.ReportMetric(final/float64(b.N), "final")
			b.ReportMetric(drawing/float64(b.N), "draw-ms")
		})
	}
}

func (c *client) nextFrame() {
	last := c.frame.Number
	c.until(func() bool { return c.frame.Number > last })
}

func (c *client) keepAsking(name string, views []yunzi.Args) (stop func()) {
	ctx, cancel := context.WithCancel(c.ctx)
	var asking sync.WaitGroup
	asking.Go(func() {
		ticks := time.Tick(time.Second / 60)
		for seq := c.seq + 1; ctx.Err() == nil; seq++ {
			r := &request{Seq: seq, Sides: []choice{{Subject: name}}, View: views[seq%len(views)], Width: c.size.X, Height: c.size.Y}
			_ = wsjson.Write(c.ctx, c.conn, fromPage{Show: r}) // reading reports a failure
			<-ticks
		}
	})
	return func() { cancel(); asking.Wait() }
}

// BenchmarkSlider times a parameter's change, from a studio at rest to the first picture of it.
func BenchmarkSlider(b *testing.B) {
	for _, slider := range []struct {
		subject, param, format string
		from, step             float64
	}{
		{"stone", "thickness", "%.2fmm", 5, 0.1}, {"sphere", "frequency", "%.0f", 20, 1}, {"football", "inflate", "%.2f", 0.5, 0.01},
		{"goban", "move", "%.0f", 100, 1}, {"snow", "wind", "%.1f", 1, 0.1},
	} {
		b.Run(slider.subject+"/"+slider.param, func(b *testing.B) {
			c := start(b, Config{}).dial()
			c.size = benchSize
			c.show(nil, choice{Subject: slider.subject})
			var times []float64
			for b.Loop() {
				begun := time.Now()
				c.ask(nil, choice{slider.subject, yunzi.Args{slider.param: fmt.Sprintf(slider.format, slider.from+slider.step*float64(len(times)%40))}})
				c.until(func() bool { return c.frame.Seq == c.seq })
				times = append(times, time.Since(begun).Seconds()*1000)
				if problems := c.frame.Sides[0].Problems; len(problems) > 0 {
					b.Fatal(problems)
				}
				c.until(func() bool { return c.frame.Final && c.measures.Seq == c.seq })
				time.Sleep(rest)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
		})
	}
}

// BenchmarkEncode times each encoding of two frames of an orbit in turn.
func BenchmarkEncode(b *testing.B) {
	for _, name := range benchSubjects {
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
				p.do(chromedp.Navigate(start(b, Config{}, changes...).URL() + "#--size=1280x720&subject=" + name))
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
