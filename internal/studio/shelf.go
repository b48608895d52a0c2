package studio

import (
	"archive/zip"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
)

const (
	maxSaving = 2 // files that are made at once; others wait
	keptSaves = 8
)

// shelf holds the last few files that were made, for the browser to fetch.
type shelf struct {
	folder string
	saving chan struct{}

	mu    sync.Mutex
	items []item // the oldest first
}

// item is the file folder/id/name.
type item struct{ id, name string }

func newShelf(folder string) *shelf {
	return &shelf{folder: folder, saving: make(chan struct{}, maxSaving)}
}

// add has write make a file. If that has companions, the result is a zip file of them all.
func (s *shelf) add(ctx context.Context, name string, write func(path string) error) (item, error) {
	select {
	case s.saving <- struct{}{}:
		defer func() { <-s.saving }()
	case <-ctx.Done():
		return item{}, ctx.Err()
	}
	it := item{rand.Text(), name}
	home := filepath.Join(s.folder, it.id)
	if err := it.make(home, write); err != nil {
		return item{}, errors.Join(err, os.RemoveAll(home))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.items = append(s.items, it); len(s.items) > keptSaves {
		_ = os.RemoveAll(filepath.Join(s.folder, s.items[0].id)) // what is in use goes when the studio stops
		s.items = s.items[1:]
	}
	return it, nil
}

func (it *item) make(home string, write func(path string) error) error {
	parts := filepath.Join(home, "parts")
	if err := os.MkdirAll(parts, 0o700); err != nil {
		return err
	}
	if err := write(filepath.Join(parts, it.name)); err != nil {
		return err
	}
	files, err := os.ReadDir(parts)
	if err != nil {
		return err
	}
	if len(files) == 1 {
		return os.Rename(filepath.Join(parts, it.name), filepath.Join(home, it.name))
	}
	it.name += ".zip"
	return errors.Join(atomicfile.Write(filepath.Join(home, it.name), func(w io.Writer) error {
		archive := zip.NewWriter(w)
		return errors.Join(archive.AddFS(os.DirFS(parts)), archive.Close())
	}), os.RemoveAll(parts))
}

func (s *shelf) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	items := slices.Clone(s.items)
	s.mu.Unlock()
	i := slices.IndexFunc(items, func(it item) bool { return it.id == r.PathValue("id") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": items[i].name}))
	w.Header().Set("Content-Type", "application/octet-stream")
	http.ServeFile(w, r, filepath.Join(s.folder, items[i].id, items[i].name))
}
