// Package modeltest has what the tests of the model formats share.
package modeltest

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/scene"
)

// Reader is a format's Read.
type Reader func(context.Context, io.Reader, format.Options) (*scene.Scene, error)

// Files are a model's companions, by name.
type Files map[string]string

// Try reads a model, and returns its warnings as lines.
func (read Reader) Try(r io.Reader, files Files) (s *scene.Scene, warnings string, err error) {
	folder := fstest.MapFS{}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: []byte(data)}
	}
	s, err = read(context.Background(), r, format.Options{Files: folder, Warn: func(w string) { warnings += w + "\n" }})
	return s, warnings, err
}

// Must reads a model that has nothing to warn of.
func (read Reader) Must(t testing.TB, data string, files Files) *scene.Scene {
	t.Helper()
	s, warnings, err := read.Try(strings.NewReader(data), files)
	if err != nil || warnings != "" {
		t.Fatalf("error %v, warnings %q", err, warnings)
	}
	return s
}

// Refuses checks that each model gets an error holding its value, from a file and from a pipe.
func (read Reader) Refuses(t *testing.T, cases map[string]string) {
	t.Helper()
	for data, want := range cases {
		if _, _, err := read.Try(strings.NewReader(data), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.90q: error %v, want %q", data, err, want)
		}
		if _, _, err := read.Try(iotest.HalfReader(strings.NewReader(data)), nil); err == nil {
			t.Errorf("%.90q: no error from a pipe", data)
		}
	}
}

// IgnoresEditors checks that a text model, with no names in it, reads the same however it was saved.
func (read Reader) IgnoresEditors(t *testing.T, clean string) {
	t.Helper()
	want := read.Must(t, clean, nil)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, data := range map[string]string{
		"CR LF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"byte order mark": "\uFEFF" + clean, "UTF-16": utf16, "capitals": strings.ToUpper(clean),
		"tabs": strings.ReplaceAll(clean, " ", "\t"), "no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"blank lines": "\n" + strings.ReplaceAll(clean, "\n", " \n\n  "), "no last line end": strings.TrimSpace(clean),
		"decimal commas": strings.ReplaceAll(clean, ".", ","), "DOS end of file": clean + "\x1a",
	} {
		for _, r := range []io.Reader{strings.NewReader(data), iotest.OneByteReader(strings.NewReader(data))} {
			if got, warnings, err := read.Try(r, nil); err != nil || warnings != "" || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: another scene; error %v, warnings %q", name, err, warnings)
			}
		}
	}
}

// Survives checks that any data gives an error or a scene that is fit to draw.
func (read Reader) Survives(t *testing.T, data []byte, files Files) {
	s, _, err := read.Try(bytes.NewReader(data), files)
	if err != nil {
		return
	}
	FitToDraw(t, s)
	for _, n := range s.Nodes {
		if n.Mesh != nil && len(n.Mesh.Normals) == 0 {
			t.Fatal("no normals")
		}
	}
	if s.Bounds().Empty() || int64(s.Measure().Triangles) != s.Count().Triangles {
		t.Fatalf("bounds %v, measures %+v", s.Bounds(), s.Measure())
	}
}

// FitToDraw checks that every mesh is valid, with finite positions and unit normals.
func FitToDraw(t *testing.T, s *scene.Scene) {
	s.WalkSubject(func(n *scene.Node, _ mgl32.Mat4) {
		if n.Mesh == nil {
			return
		}
		if err := n.Mesh.Validate(); err != nil {
			t.Fatal(err)
		}
		for v, p := range n.Mesh.Positions {
			if p.Mul(0).Len() != 0 || len(n.Mesh.Normals) > 0 && !(math.Abs(float64(n.Mesh.Normals[v].Len())-1) < 3e-4) {
				t.Fatalf("vertex %d of %+v", v, n.Mesh)
			}
		}
	})
}

// PNG returns a picture one pixel high, from four bytes a pixel.
func PNG(pixels ...uint8) string {
	var file strings.Builder
	_ = png.Encode(&file, &image.NRGBA{Pix: pixels, Stride: len(pixels), Rect: image.Rect(0, 0, len(pixels)/4, 1)}) // a Builder cannot fail
	return file.String()
}
