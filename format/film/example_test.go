package film_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"
	"path/filepath"

	"github.com/yunzi3d/yunzi/format/film"
)

func ExampleCreate() {
	folder, err := os.MkdirTemp("", "film")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	w, err := film.Create(context.Background(), filepath.Join(folder, "line.gif"), film.Options{FPS: 25})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Abort()
	frame := image.NewRGBA(image.Rect(0, 0, 50, 50))
	for i := range 50 {
		frame.Set(i, i, color.Black)
		if err := w.Add(frame); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(w.Close())
	// Output: <nil>
}
