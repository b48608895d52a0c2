package film_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/format/film"
)

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// frames draws a subject, whose name may be followed by view options, at 25 frames a second.
func frames(b *testing.B, command, size string, count int) (all []*image.RGBA) {
	words, view := strings.Fields(command), yunzi.Args{"size": size}
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		view[key] = value
	}
	shot, err := yunzi.Open(b.Context(), words[0], yunzi.Options{View: view})
	check(b, err)
	defer shot.Close()
	for i := range count {
		all = append(all, image.NewRGBA(image.Rectangle{Max: shot.View.Size}))
		check(b, shot.Draw(b.Context(), all[i], shot.Moment()+float64(i)/25))
	}
	return all
}

// race reports the best times of our encoder and the standard library's, which take turns, and their sizes.
func race(b *testing.B, ours, standard func(io.Writer) error) {
	best, size := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{}
	var file bytes.Buffer
	for b.Loop() {
		for k, encode := range [...]func(io.Writer) error{ours, standard} {
			file.Reset()
			start := time.Now()
			check(b, encode(&file))
			best[k], size[k] = min(best[k], time.Since(start).Seconds()), float64(file.Len())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*best[0], "ms")
	b.ReportMetric(1000*best[1], "standard-ms")
	b.ReportMetric(best[1]/best[0], "×speed")
	b.ReportMetric(size[0]/size[1], "×size")
}

// BenchmarkPicture encodes 1080p pictures beside image/png and image/jpeg.
func BenchmarkPicture(b *testing.B) {
	for _, command := range []string{
		"stone", "football background=transparent", "teapot mode=wire", "teapot mode=uv", "impostors", "goban", "snow",
	} {
		b.Run(command, func(b *testing.B) {
			img := frames(b, command, "1920x1080", 1)[0]
			b.Run("PNG", func(b *testing.B) {
				race(b, func(w io.Writer) error { return film.EncodePNG(w, img, film.Options{}) },
					func(w io.Writer) error { return png.Encode(w, img) })
			})
			b.Run("JPEG", func(b *testing.B) {
				race(b, func(w io.Writer) error { return film.EncodeJPEG(w, img, film.Options{Quality: 92}) },
					func(w io.Writer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 92}) })
			})
		})
	}
}

// BenchmarkGIF gives the time and size of a frame at 1280 × 720, and the last one's likeness to its source.
func BenchmarkGIF(b *testing.B) {
	for _, command := range []string{"football turntable=true", "goban turntable=true", "snow"} {
		b.Run(command, func(b *testing.B) {
			const count = 10
			source, name := frames(b, command, "1280x720", count), filepath.Join(b.TempDir(), "film.gif")
			for b.Loop() {
				w, err := film.Create(b.Context(), name, film.Options{FPS: 25})
				check(b, err)
				for _, img := range source {
					check(b, w.Add(img))
				}
				check(b, w.Close())
			}
			file, err := os.ReadFile(name)
			check(b, err)
			decoded, err := gif.DecodeAll(bytes.NewReader(file))
			check(b, err)
			screen, squares := image.NewRGBA(source[0].Rect), 0.0
			for _, frame := range decoded.Image {
				draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			}
			for i, want := range source[count-1].Pix {
				squares += math.Pow(float64(want)-float64(screen.Pix[i]), 2)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N*count), "ms/frame")
			b.ReportMetric(float64(len(file))/count/1000, "kB/frame")
			b.ReportMetric(10*math.Log10(255*255*0.75*float64(len(screen.Pix))/squares), "dB")
		})
	}
}
