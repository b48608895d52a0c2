package yunzi_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/format/film"
	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
	"github.com/yunzi3d/yunzi/scene"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open opens a subject at a small size, unless the options give another.
func open(t testing.TB, name string, o yunzi.Options) *yunzi.Shot {
	t.Helper()
	shot, err := yunzi.Open(t.Context(), name, o)
	check(t, err)
	t.Cleanup(shot.Close)
	if o.View["size"] == "" {
		shot.View.Size = image.Pt(96, 72)
	}
	return shot
}

func builtIns() (names []string) {
	for _, d := range yunzi.Subjects() {
		if !d.NeedsFile {
			names = append(names, d.Name)
		}
	}
	return names
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("short runs are for the race detector, which empties pools at random")
	}
	files := fstest.MapFS{"scene.yaml": {Data: []byte(`{version: 1, view: {overlay: wire, light: {0: [0, 40], 1: [90, 60]}},
		subjects: [{subject: teapot, params: {colour: red, segments: 12}, position: {0: [0, 0, 0], 1: [1, 0, 0]}}, sphere]}`)}}
	for _, name := range append(builtIns(), "scene.yaml") {
		shot := open(t, name, yunzi.Options{Files: files})
		img, err := shot.Image(t.Context())
		check(t, err)
		yaw, frame := shot.View.Yaw, 0
		draw := func() {
			frame++
			shot.View.Yaw = yaw + float64(frame%2)
			check(t, shot.Draw(t.Context(), img, shot.Moment()))
		}
		for range 3 {
			draw()
		}
		if count := testing.AllocsPerRun(20, draw); count != 0 {
			t.Errorf("%s: %v allocations a frame", name, count)
		}
	}
}

// Shots hand their renderers on, so nothing of one picture may reach the next.
func TestShotsAtOnceDrawWhatTheyDoAlone(t *testing.T) {
	names := []string{"teapot", "impostors", "stone", "goban"}
	draw := func(name string, r render.Renderer) []byte {
		shot, err := yunzi.Open(t.Context(), name, yunzi.Options{View: yunzi.Args{"size": "80x60"}, Renderer: r})
		if err == nil {
			defer shot.Close()
			var img *image.RGBA
			if img, err = shot.Image(t.Context()); err == nil {
				return img.Pix
			}
		}
		t.Error(err)
		return nil
	}
	want := map[string][]byte{}
	for _, name := range names {
		want[name] = draw(name, cpu.New())
	}
	var group sync.WaitGroup
	for first := range 3 {
		group.Go(func() {
			for i := range names {
				if name := names[(first+i)%len(names)]; !bytes.Equal(draw(name, nil), want[name]) {
					t.Errorf("%s differs", name)
				}
			}
		})
	}
	group.Wait()
}

// late fills a picture only when it is waited for, as a GPU's renderer does.
type late struct {
	render.Renderer
	pending, most int
}

func (l *late) Start(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) (func() error, error) {
	own := image.NewRGBA(dst.Rect)
	l.pending++
	l.most = max(l.most, l.pending)
	return func() error { l.pending--; copy(dst.Pix, own.Pix); return nil }, l.Render(ctx, own, s, o)
}

func TestOverlappedFramesMakeTheSameFilm(t *testing.T) {
	overlapping := &late{Renderer: cpu.New()}
	var films [2][]byte
	for i, r := range []render.Renderer{nil, overlapping} {
		name := filepath.Join(t.TempDir(), "film.gif")
		var told []int
		check(t, open(t, "goban", yunzi.Options{Renderer: r, View: yunzi.Args{"seconds": "1", "fps": "3"}}).
			SaveWith(t.Context(), name, yunzi.SaveOptions{Progress: func(done, total int) { told = append(told, done, total) }}))
		if !slices.Equal(told, []int{1, 3, 2, 3, 3, 3}) {
			t.Errorf("progress was %v", told)
		}
		films[i], _ = os.ReadFile(name)
	}
	if len(films[0]) == 0 || !bytes.Equal(films[0], films[1]) || overlapping.most != 2 || overlapping.pending != 0 {
		t.Errorf("the films have %d and %d bytes, and the renderer is %+v", len(films[0]), len(films[1]), overlapping)
	}
}

// counting counts the pictures that it draws.
type counting struct {
	render.Renderer
	drawn int
}

func (c *counting) Render(ctx context.Context, dst *image.RGBA, s *scene.Scene, o render.Options) error {
	c.drawn++
	return c.Renderer.Render(ctx, dst, s, o)
}

func TestFramesThatDoNotChangeAreDrawnOnce(t *testing.T) {
	const frames, fps = 12, 4
	files := fstest.MapFS{"game.sgf": {Data: []byte("(;SZ[5];B[ab];W[aa];B[ba])")}}
	for _, c := range []struct {
		name   string
		params yunzi.Args
		most   int
	}{
		{"game.sgf", yunzi.Args{"pace": "0.5"}, 8},
		{"teapot", yunzi.Args{"segments": "12", "roughness": "0@1,1@1.5"}, 3},
		{"sphere", yunzi.Args{"radius": "1@2,2@2.5"}, 3},
	} {
		for _, overlaps := range []bool{false, true} {
			counter := &counting{Renderer: cpu.New()}
			o := yunzi.Options{Files: files, Params: c.params, View: yunzi.Args{"seconds": "3", "fps": fmt.Sprint(fps)}, Renderer: counter}
			if overlaps {
				o.Renderer = &late{Renderer: counter}
			}
			shot, pattern := open(t, c.name, o), filepath.Join(t.TempDir(), "%d.png")
			check(t, shot.Save(t.Context(), pattern))
			if counter.drawn > c.most {
				t.Errorf("%s: it drew %d pictures for %d frames", c.name, counter.drawn, frames)
			}
			for n := range frames {
				var want bytes.Buffer
				img := image.NewRGBA(image.Rectangle{Max: shot.View.Size})
				check(t, shot.Draw(t.Context(), img, float64(n)/fps))
				check(t, film.EncodePNG(&want, img, film.Options{}))
				if got, _ := os.ReadFile(film.FrameName(pattern, n)); !bytes.Equal(got, want.Bytes()) {
					t.Errorf("%s: frame %d differs from that moment's picture", c.name, n)
				}
			}
		}
	}
}

func TestCancellingLeavesNoFile(t *testing.T) {
	shot, folder := open(t, "teapot", yunzi.Options{}), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	for _, err := range []error{
		shot.SaveWith(ctx, filepath.Join(folder, "a.gif"), yunzi.SaveOptions{Progress: func(int, int) { cancel() }}),
		shot.Save(ctx, filepath.Join(folder, "a.png")),
		shot.Export(ctx, filepath.Join(folder, "a.obj")),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
	if files, _ := os.ReadDir(folder); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestExactSpheresAreExportedAsMeshes(t *testing.T) {
	name := filepath.Join(t.TempDir(), "ball.glb")
	check(t, open(t, "impostors", yunzi.Options{Params: yunzi.Args{"count": "1", "radius": "2"}}).Export(t.Context(), name))
	info, err := open(t, name, yunzi.Options{}).Info(t.Context())
	if share := info.Volume / (4 * math.Pi / 3 * 8); err != nil || !info.Closed || share < 0.99 || share > 1 {
		t.Errorf("got %+v and %v", info, err)
	}
}

func TestLocateGatesFilesAndOpenedSeesThem(t *testing.T) {
	folder := t.TempDir()
	model, library := filepath.Join(folder, "real.obj"), filepath.Join(folder, "paint.mtl")
	check(t, os.WriteFile(model, []byte("mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), 0o666))
	check(t, os.WriteFile(library, []byte("newmtl red\n"), 0o666))
	var opened []string
	o := yunzi.Options{
		Opened: func(path string) { opened = append(opened, path) },
		Locate: func(name string) (string, error) {
			if name != "upload.obj" {
				return "", fs.ErrPermission
			}
			return model, nil
		},
	}
	open(t, "upload.obj", o)
	_, byName := yunzi.Open(t.Context(), model, o)
	o.View = yunzi.Args{"background": filepath.Join(folder, "a.png")}
	_, byOption := yunzi.Open(t.Context(), "teapot", o)
	if !errors.Is(byName, fs.ErrPermission) || !errors.Is(byOption, fs.ErrPermission) || !slices.Equal(opened, []string{model, library}) {
		t.Errorf("got %v and %v, and opened %v", byName, byOption, opened)
	}
}

func TestShardsCoverEverythingOnce(t *testing.T) {
	for count := 1; count < 12; count++ {
		for things := range 30 {
			next := 0
			for index := range count {
				from, to := yunzi.Shard{Index: index, Count: count}.Range(things)
				if from != next || to-from < things/count || to-from > things/count+1 {
					t.Fatalf("shard %d/%d of %d is %d to %d", index, count, things, from, to)
				}
				next = to
			}
			if next != things {
				t.Fatalf("%d shards of %d end at %d", count, things, next)
			}
		}
	}
}

// BenchmarkThumbnails opens and draws small pictures on every core, as a web server does. Try -cpu 1,2.
func BenchmarkThumbnails(b *testing.B) {
	b.ReportAllocs()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			shot, err := yunzi.Open(b.Context(), "teapot", yunzi.Options{Params: yunzi.Args{"segments": "48"}, View: yunzi.Args{"size": "256x256"}})
			if err == nil {
				_, err = shot.Image(b.Context())
				shot.Close()
			}
			if err != nil {
				b.Error(err)
			}
		}
	})
}

// BenchmarkTenTimes shows how time and memory grow with the number of files and of frames.
func BenchmarkTenTimes(b *testing.B) {
	for _, count := range []int{20, 200} {
		for name, batch := range map[string]yunzi.Batch{
			"files":  {Inputs: slices.Repeat([]string{"teapot"}, count), Output: "{name}.png"},
			"frames": {Inputs: []string{"teapot"}, Output: "%d.png"},
		} {
			batch.Output = filepath.Join(b.TempDir(), batch.Output)
			batch.Options.View = yunzi.Args{"size": "256x256", "fps": "1", "seconds": fmt.Sprint(count)}
			b.Run(fmt.Sprint(name, "=", count), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					check(b, batch.Run(b.Context()))
				}
			})
		}
	}
}
