package studio

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/format/film"
)

// catalogue is what a page needs before its first frame.
type catalogue struct {
	First   choice     `json:"first"`
	View    yunzi.Args `json:"view"`
	Browse  bool       `json:"browse"` // no subject was named, so the gallery opens
	Entries []entry    `json:"builtIns"`

	Extensions []string `json:"extensions"` // of the files that are subjects
	Files      []string `json:"files"`
	MaxUpload  int      `json:"maxUpload"`
}

type entry struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

func (s *Server) serveCatalogue(w http.ResponseWriter, _ *http.Request) {
	c := catalogue{
		First: choice{s.firstSubject(), s.config.Options.Params}, View: s.config.Options.View, Browse: s.config.Subject == "",
		Entries: builtIns(), Files: s.library.names(), MaxUpload: maxUpload,
	}
	for _, d := range yunzi.Subjects() {
		c.Extensions = append(c.Extensions, d.Extensions...)
	}
	reply(w, c)
}

func builtIns() (entries []entry) {
	for _, d := range yunzi.Subjects() {
		if !d.NeedsFile {
			entries = append(entries, entry{d.Name, d.Summary})
		}
	}
	return entries
}

// gallery keeps the built-ins' thumbnails, which are drawn one at a time when they are first wanted.
type gallery struct {
	mu       sync.Mutex
	pictures map[string][]byte
}

func (s *Server) serveThumbnail(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("subject")
	if !slices.ContainsFunc(builtIns(), func(e entry) bool { return e.Name == name }) {
		http.NotFound(w, r)
		return
	}
	picture, err := s.gallery.thumbnail(r.Context(), name, s.config.Options.Threads)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(picture) // it fails only if the page has gone
}

func (g *gallery) thumbnail(ctx context.Context, name string, threads int) ([]byte, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if picture, ok := g.pictures[name]; ok {
		return picture, nil
	}
	shot, err := yunzi.Open(ctx, name, yunzi.Options{Threads: threads, View: yunzi.Args{"size": "420x300", "caption": "false"}})
	if err != nil {
		return nil, err
	}
	defer shot.Close()
	img, err := shot.Image(ctx)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := film.EncodeJPEG(&out, img, film.Options{}); err != nil {
		return nil, err
	}
	if g.pictures == nil {
		g.pictures = map[string][]byte{}
	}
	g.pictures[name] = out.Bytes()
	return out.Bytes(), nil
}
