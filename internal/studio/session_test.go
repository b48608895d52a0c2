package studio

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
)

// ball is a sphere of 20 × frequency² triangles.
func ball(frequency int) choice {
	return choice{"sphere", yunzi.Args{"frequency": strconv.Itoa(frequency)}}
}

// counting is a renderer that counts its frames, and can be made slow.
type counting struct {
	render.Renderer
	frames atomic.Int64
	delay  time.Duration
}

func (c *counting) Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) error {
	c.frames.Add(1)
	time.Sleep(c.delay)
	return c.Renderer.Render(ctx, dst, s, o)
}

func startCounting(t *testing.T, delay time.Duration) (*running, *counting) {
	r := &counting{Renderer: cpu.New(), delay: delay}
	return start(t, Config{Options: yunzi.Options{Renderer: r}}), r
}

func TestFinalFrameIsWhatIsSaved(t *testing.T) {
	c := start(t, Config{}).dial()
	for _, view := range []yunzi.Args{
		{}, {"yaw": "50"}, {"background": "transparent", "samples": "16"}, {"size": "90x100"}, {"zoom": "0.5"}, {"zoom": "0.5", "pan": "0.2,0"},
	} {
		c.show(view, ball(3))
		if d := difference(c.picture, rendered(t, ball(3), c.frame.View)); d != 0 {
			t.Errorf("%v: the pictures differ by %g", view, d)
		}
	}
	if part := c.frame.Part; c.frame.Encoding == asRaw && part[2]*part[3] > c.size.X*c.size.Y*2/3 {
		t.Errorf("moving a small subject sent %v", part)
	}
}

func TestSlowFramesAreDraftedAndThenRefined(t *testing.T) {
	s, _ := startCounting(t, 2*aloneBudget)
	c := s.dial()
	c.size = image.Pt(800, 480)
	plain := yunzi.Args{"shadows": "false"}
	c.show(plain, ball(2))
	c.ask(plain, ball(3))
	c.until(func() bool { return c.frame.Seq == c.seq })
	if c.frame.Final || c.frame.Size != [2]int{600, 360} || c.frame.Full != [2]int{800, 480} {
		t.Errorf("the first answer is %v of %v, final %v", c.frame.Size, c.frame.Full, c.frame.Final)
	}
	c.until(func() bool { return c.frame.Final })
	if d := difference(c.picture, rendered(t, ball(3), c.frame.View)); d != 0 {
		t.Errorf("the refined picture differs by %g", d)
	}
}

func TestSlowSubjectIsSketchedAndThenFinished(t *testing.T) {
	c := start(t, Config{}).dial()
	snowfall := func(wind int) choice {
		return choice{"snow", yunzi.Args{"on": "none", "hours": "0.1", "flakes": "100", "cells": "48", "wind": strconv.Itoa(wind)}}
	}
	for wind := range 3 { // each leaves the one before unfinished
		c.ask(nil, snowfall(wind))
		if c.until(func() bool { return c.frame.Seq == c.seq }); c.frame.Final || !c.frame.Sides[0].equal(snowfall(wind)) {
			t.Errorf("the first frame is of %v, final %v", c.frame.Sides[0].choice, c.frame.Final)
		}
	}
	c.until(func() bool { return c.frame.Final && c.measures.Seq == c.seq })
	shot := must(yunzi.Open(t.Context(), "snow", yunzi.Options{Params: snowfall(2).Params, View: c.frame.View}))
	defer shot.Close()
	if d := difference(c.picture, saved(t, shot)); d != 0 {
		t.Errorf("the finished picture differs by %g", d)
	}
	if want := must(shot.Info(t.Context())).Triangles; c.fact("triangles") != float64(want) {
		t.Errorf("it measures %v triangles, not %d", c.fact("triangles"), want)
	}
}

func TestOnlyFineSnowIsSketched(t *testing.T) {
	for cells, want := range map[string]bool{"400": true, "16": false, "8": false, "-1": false, "many": false} {
		if _, got := sketchOf(choice{"snow", yunzi.Args{"cells": cells}}); got != want {
			t.Errorf("cells=%s: %v", cells, got)
		}
	}
}

func TestRivalParametersAreNamed(t *testing.T) {
	s := start(t, Config{})
	s.upload("day.csv", forecast)
	c := s.dial()
	for want, wrong := range map[[2]string]choice{
		{"diameter", "a"}:          {"stone", yunzi.Args{"a": "9mm", "diameter": "20mm"}},
		{"frequency", "tolerance"}: {"sphere", yunzi.Args{"frequency": "2", "tolerance": "0.1"}},
		{"preset", "forecast"}:     {"snow", yunzi.Args{"on": "none", "cells": "8", "preset": "fog", "forecast": "day.csv"}},
		{"frequency", "method"}:    {"sphere", yunzi.Args{"frequency": "2", "method": "cube", "divisions": "2"}},
		{"level", "frequency"}:     {"sphere", yunzi.Args{"frequency": "2", "level": "2"}},
		{"base", "method"}:         {"sphere", yunzi.Args{"base": "octahedron", "method": "cube", "divisions": "2"}},
	} {
		if got := c.show(nil, wrong); len(got.Rivals) != 1 || got.Rivals[0] != want {
			t.Errorf("%v: %+v", wrong, got)
		}
	}
}

func TestMistakesKeepTheLastGoodPicture(t *testing.T) {
	c := start(t, Config{}).dial()
	stone := func(params yunzi.Args) choice { params["segments"] = "16"; return choice{"stone", params} }
	good := stone(yunzi.Args{"thickness": "8mm"})
	c.show(yunzi.Args{"pitch": "40"}, good)
	for _, wrong := range []struct {
		choice        choice
		pitch, beside string
	}{
		{stone(yunzi.Args{"thickness": "30mm"}), "40", "thickness"},
		{stone(yunzi.Args{"blend": "7"}), "40", "blend"},
		{stone(yunzi.Args{"thickness": "8mm", "a": "9mm"}), "40", "thickness"},
		{good, "100", "pitch"},
		{choice{Subject: "nothing"}, "40", ""},
	} {
		side := c.show(yunzi.Args{"pitch": wrong.pitch, "yaw": strconv.Itoa(10 * c.seq)}, wrong.choice)
		if len(side.Problems) != 1 || side.Problems[0].Name != wrong.beside || side.Problems[0].View != (wrong.beside == "pitch") {
			t.Errorf("%v: %v", wrong, side.Problems)
		}
		want := rendered(t, good, yunzi.Args{"size": "160x120", "pitch": "40", "yaw": strconv.Itoa(10 * (c.seq - 1))})
		if !side.equal(good) || difference(c.picture, want) != 0 {
			t.Errorf("%v: the picture is not the last good one, from the new camera", wrong)
		}
	}
}

func TestSteadyCameraSeesTheSame(t *testing.T) {
	c := start(t, Config{}).dial()
	teapot := choice{Subject: "teapot"}
	for _, view := range []yunzi.Args{{}, {"zoom": "1.4", "pan": "0.1,-0.2"}, {"ortho": "true", "pitch": "70", "zoom": "0.8"}} {
		c.show(view, teapot)
		tight, steady := rendered(t, teapot, c.frame.View), c.frame.Camera.Steady
		view["fit"], view["zoom"], view["pan"] = "sphere", fmt.Sprint(steady.Zoom), fmt.Sprintf("%f,%f", steady.Pan[0], steady.Pan[1])
		if c.show(view, teapot); difference(c.picture, tight) > 0.05 || c.frame.Camera.Steady != nil {
			t.Errorf("%v: the picture changed by %g", view, difference(c.picture, tight))
		}
	}
}

func TestCompanionFileReloads(t *testing.T) {
	folder := t.TempDir()
	model := writeFiles(t, folder, "scene.yaml", "version: 1\nsubjects:\n  - subject: parts/part.obj\n", "parts/part.obj", triangle)
	c := start(t, Config{Subject: model}).dial()
	c.show(nil, choice{Subject: model})
	must(0, os.Rename(writeFiles(t, folder, "parts/new", tetrahedron), filepath.Join(folder, "parts/part.obj"))) // as editors save
	c.until(func() bool { return c.fact("triangles") == 4.0 })
	writeFiles(t, folder, "parts/part.obj", "f 1 2 3\n")
	c.until(func() bool { return len(c.frame.Sides[0].Problems) > 0 })
	writeFiles(t, folder, "parts/part.obj", triangle)
	c.until(func() bool { return c.fact("triangles") == 1.0 && len(c.frame.Sides[0].Problems) == 0 })
}

func TestModelIsReadOnceForAllTabs(t *testing.T) {
	s := start(t, Config{})
	s.upload("a.obj", "mtllib gone.mtl\n"+tetrahedron)
	meshOf := func(params yunzi.Args) any {
		var warnings []string
		o := s.options(collect(&warnings))
		shown := must(must(o.Opener().Open(t.Context(), "a.obj", params)).Scene(t.Context(), 0))
		if len(warnings) != 1 || !strings.Contains(warnings[0], "gone.mtl") {
			t.Errorf("warnings: %q", warnings)
		}
		var found any
		shown.Walk(func(n *scene.Node, _ mgl32.Mat4) bool { found = n.Mesh; return true })
		return found
	}
	first := meshOf(nil)
	if meshOf(yunzi.Args{"roughness": "0.2"}) != first {
		t.Error("a parameter had the file read again")
	}
	if s.upload("a.obj", "mtllib gone.mtl\n"+triangle); meshOf(nil) == first {
		t.Error("a new file was not read")
	}
}

func heapInUse() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestEightTabsAtOnce(t *testing.T) {
	s := start(t, Config{})
	s.upload("a.obj", tetrahedron)
	before := heapInUse()
	var tabs []*client
	for range 8 {
		tabs = append(tabs, s.dial())
	}
	sides := func(i, round int) []choice {
		return []choice{ball(1 + i + round), {"a.obj", yunzi.Args{"roughness": fmt.Sprint(float64(round) / 4)}}}
	}
	for round := range 3 {
		for i, c := range tabs {
			c.ask(nil, sides(i, round)...)
		}
		for i, c := range tabs {
			c.until(func() bool { return c.measures.Seq == c.seq && c.frame.Final })
			if f := 1 + i + round; c.fact("triangles") != float64(20*f*f) {
				t.Errorf("tab %d has %v triangles", i, c.fact("triangles"))
			}
		}
	}
	for _, c := range tabs {
		must(0, c.conn.Close(websocket.StatusNormalClosure, ""))
	}
	eventually(t, "the sessions to end", func() bool { return len(s.tabs) == 0 })
	eventually(t, "the tabs' memory to be freed", func() bool { return heapInUse()-before < 8<<20 })
}

func TestTooManyTabsAreTurnedAway(t *testing.T) {
	s := start(t, Config{})
	for range maxTabs {
		s.dial()
	}
	eventually(t, "the sessions", func() bool { return len(s.tabs) == maxTabs })
	extra := s.dial()
	if _, _, err := extra.conn.Read(patiently(t)); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
		t.Error(err)
	}
}

func TestClientThatStopsReadingCostsNothing(t *testing.T) {
	s, r := startCounting(t, 0)
	deaf := s.dial()
	deaf.size = image.Pt(1600, 1000) // a frame is more than the system will buffer
	for i := range 500 {
		deaf.ask(yunzi.Args{"yaw": strconv.Itoa(i), "shadows": "false"}, ball(2))
		eventually(t, "a frame", func() bool { return r.frames.Load() > int64(min(i, inFlight-1)) })
	}
	other := s.dial()
	other.show(nil, ball(1))
	if drawn := r.frames.Load() - int64(other.frame.Number); drawn > inFlight+1 { // one may be a cancelled refinement
		t.Errorf("%d frames were drawn for a client that read none", drawn)
	}
	deaf.until(func() bool { return deaf.frame.Seq == deaf.seq })
	if deaf.frame.Number > inFlight+2 {
		t.Errorf("it had to read %d frames to catch up", deaf.frame.Number)
	}
}

func TestThousandQuickChanges(t *testing.T) {
	s, r := startCounting(t, 0)
	c := s.dial()
	c.show(nil, ball(40))
	before := heapInUse()
	for i := range 1000 {
		c.ask(yunzi.Args{"yaw": strconv.Itoa(i)}, ball(1+i%40))
		if i%25 == 0 {
			c.until(func() bool { return c.frame.Seq == c.seq })
		}
	}
	c.show(nil, ball(40))
	if d := difference(c.picture, rendered(t, ball(40), c.frame.View)); d != 0 || r.frames.Load() > 250 {
		t.Errorf("%d frames were drawn, and the last differs by %g", r.frames.Load(), d)
	}
	if grown := heapInUse() - before; grown > 32<<20 {
		t.Errorf("memory grew by %d bytes", grown)
	}
}

func TestCorruptUploadsAndMessagesLeaveItWorking(t *testing.T) {
	s := start(t, Config{})
	c := s.dial()
	c.show(nil, ball(1))
	for name, contents := range map[string]string{
		"a.glb": "glTF\x02\x00\x00\x00\xff\xff\xff\x7f", "a.stl": strings.Repeat("\xff", 90), "a.ply": "ply\nformat ascii 1.0\nelement vertex 999999999\n",
		"a.obj": "f 1 2 9", "a.sgf": "(;SZ[9];B[", "a.yaml": "{[", "a.gltf": "",
	} {
		s.upload(name, contents)
		if side := c.show(nil, choice{Subject: name}); len(side.Problems) != 1 || !strings.HasPrefix(side.Problems[0].Message, name) || side.Subject != "sphere" {
			t.Errorf("%s: %+v", name, side)
		}
	}
	for _, text := range []string{`{`, `{"show":{"sides":[]}}`, `{"show":{"sides":[{},{},{}]}}`, `"` + strings.Repeat("x", maxMessage)} {
		bad, ctx := s.dial(), patiently(t)
		_ = bad.conn.Write(ctx, websocket.MessageText, []byte(text)) // the server may hang up first
		if _, _, err := bad.conn.Read(ctx); err == nil || ctx.Err() != nil {
			t.Errorf("%.40s: %v", text, err)
		}
	}
	c.send(fromPage{Seen: 1 << 40, Try: &attempt{Side: -1}, Sound: &excerpt{Side: 7, Seconds: 1e9}})
	c.size = image.Pt(-5, 1<<40)
	if side := c.show(yunzi.Args{"nonsense": "1"}, ball(2)); c.fact("triangles") != 80.0 || len(side.Problems) != 1 {
		t.Errorf("afterwards: %+v", side)
	}
}

func TestIdleSessionDrawsAndSendsNothing(t *testing.T) {
	s, r := startCounting(t, 0)
	c := s.dial()
	c.show(nil, ball(2))
	drawn := r.frames.Load()
	ctx, cancel := context.WithTimeout(t.Context(), 4*rest)
	defer cancel()
	if _, data, err := c.conn.Read(ctx); err == nil || r.frames.Load() != drawn {
		t.Errorf("%d more frames; %.80q", r.frames.Load()-drawn, data)
	}
}
