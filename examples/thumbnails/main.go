// Thumbnails is a web service that turns an uploaded model into a picture.
//
//	go run ./examples/thumbnails
//	curl --data-binary @model.glb localhost:8080/glb -o thumbnail.png
//
// Uploads come from strangers, so each has a size, limits and a time, and can read no other file.
package main

import (
	"context"
	"errors"
	"flag"
	"image"
	"io"
	"log"
	"net/http"
	"runtime"
	"slices"
	"testing/fstest"
	"time"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/format/film"
	"github.com/yunzi3d/yunzi/scene"
)

const maxUpload = 32 << 20 // bytes

var (
	types  = []string{"glb", "gltf", "obj", "ply", "stl", "sgf"}
	limits = scene.Limits{Triangles: 1_000_000, Pixels: 4096, Particles: 1_000_000, Nodes: 20_000}
)

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "the address to listen on")
	flag.Parse()
	server := http.Server{Addr: *address, Handler: service(5 * time.Second), ReadTimeout: 30 * time.Second, WriteTimeout: time.Minute}
	log.Printf("POST a model to http://%s/glb, /stl and so on", *address)
	log.Fatal(server.ListenAndServe())
}

func service(timeout time.Duration) http.Handler {
	// Uploads wait their turn before they are read, which bounds memory. Half of them may be drawing
	// while the others are still arriving.
	turns := make(chan struct{}, 2*runtime.GOMAXPROCS(0))
	mux := http.NewServeMux()
	mux.HandleFunc("POST /{type}", func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(types, r.PathValue("type")) {
			http.NotFound(w, r)
			return
		}
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
		case <-r.Context().Done():
			return
		}
		img, err := thumbnail(r.Context(), "upload."+r.PathValue("type"), http.MaxBytesReader(w, r.Body, maxUpload), timeout)
		if err != nil {
			http.Error(w, err.Error(), status(err))
			return
		}
		w.Header().Set("Content-Type", "image/png")
		if err := film.EncodePNG(w, img, film.Options{Threads: 1}); err != nil {
			log.Print(err)
		}
	})
	return mux
}

func thumbnail(ctx context.Context, name string, upload io.Reader, timeout time.Duration) (image.Image, error) {
	data, err := io.ReadAll(upload)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	shot, err := yunzi.Open(ctx, name, yunzi.Options{
		Files:   fstest.MapFS{name: {Data: data}},
		Limits:  limits,
		View:    yunzi.Args{"size": "256x256", "background": "transparent"},
		Threads: 1, // the requests share the cores
	})
	if err != nil {
		return nil, err
	}
	defer shot.Close()
	return shot.Image(ctx)
}

func status(err error) int {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return http.StatusServiceUnavailable
	}
	return http.StatusUnprocessableEntity
}
