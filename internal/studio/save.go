package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/format/film"
	"github.com/yunzi3d/yunzi/internal/atomicfile"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/goban"
)

// order asks for a file.
type order struct {
	choice
	View   yunzi.Args `json:"view"`
	Format string     `json:"format"` // an extension: ".png"
}

const (
	sceneFormat  = ".yaml"
	recordFormat = ".sgf"
)

func readOrder(w http.ResponseWriter, r *http.Request) (o order, ok bool) {
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxMessage)).Decode(&o)
	formats := append(yunzi.ExportTypes(), ".png", ".jpg", ".gif", ".mp4", ".webm", recordFormat)
	if err == nil && !slices.Contains(formats, o.Format) {
		err = fmt.Errorf("the format must be %s", subject.Either(formats))
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return o, false
	}
	if kind, err := film.KindOf(o.Format); err == nil && kind.Moves() {
		delete(o.View, "time") // where the page has paused is not where its film starts
	}
	return o, true
}

// name returns the file's name: the subject's, made safe, and never that of the file it comes from.
func (o order) name() string {
	base := path.Base(strings.ReplaceAll(o.Subject, `\`, "/"))
	stem := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/|?*%{}`, r) {
			return '_'
		}
		return r
	}, strings.TrimLeft(strings.TrimSuffix(base, path.Ext(base)), ".-"))
	stem = cmp.Or(stem, "yunzi")
	// A model's textures and materials often share its stem, and so do the companions of an export.
	if path.Ext(base) != "" {
		stem += "-yunzi"
	}
	return stem + o.Format
}

func (o order) recipe() yunzi.Recipe {
	return yunzi.Recipe{Subject: o.Subject, Params: o.Params, View: o.View}
}

// serveCommand returns the command line that makes the same file, and the uploads that it needs.
func (s *Server) serveCommand(w http.ResponseWriter, r *http.Request) {
	o, ok := readOrder(w, r)
	if !ok {
		return
	}
	recipe := o.recipe()
	recipe.View = yunzi.Args{}
	maps.Copy(recipe.View, o.View)
	maps.Copy(recipe.View, s.config.Flags)
	words := slices.Concat([]string{o.Subject}, slices.Sorted(maps.Values(o.Params)), slices.Sorted(maps.Values(o.View)))
	reply(w, map[string]any{
		"command": recipe.CommandLine(o.name()),
		"uploads": slices.DeleteFunc(words, func(word string) bool { return !s.library.isUpload(word) }),
	})
}

// progress is a line of the answer to an order. The last has an address or an error.
type progress struct {
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Address string `json:"address,omitempty"`
	Name    string `json:"name,omitempty"`
	Error   string `json:"error,omitempty"`
}

// serveSave makes a file, and streams its progress. The page cancels by hanging up.
func (s *Server) serveSave(w http.ResponseWriter, r *http.Request) {
	o, ok := readOrder(w, r)
	if !ok {
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	tell := func(p progress) {
		_ = json.NewEncoder(w).Encode(p) // if the page has gone, the context ends
		_ = http.NewResponseController(w).Flush()
	}
	tell(progress{})
	made, err := s.shelf.add(r.Context(), o.name(), func(path string) error {
		return s.make(r.Context(), o, path, func(done, total int) { tell(progress{Done: done, Total: total}) })
	})
	if err != nil {
		tell(progress{Error: err.Error()})
	} else {
		tell(progress{Address: "saved/" + made.id, Name: made.name})
	}
}

// make writes what was ordered, just as the command would.
func (s *Server) make(ctx context.Context, o order, path string, told func(done, total int)) error {
	options := s.options(nil)
	options.Params, options.View = o.Params, o.View
	shot, err := yunzi.Open(ctx, o.Subject, options)
	if err != nil {
		return err
	}
	defer shot.Close()
	switch {
	case o.Format == recordFormat:
		g, ok := subject.As[*goban.Game](shot.Subject())
		if !ok {
			return fmt.Errorf("%s has no game record", o.Subject)
		}
		err = atomicfile.Write(path, g.WriteSGF)
	case o.Format == sceneFormat:
		err = atomicfile.Write(path, o.recipe().WriteSceneFile)
	case slices.Contains(yunzi.ExportTypes(), o.Format):
		err = shot.Export(ctx, path)
	default:
		err = shot.SaveWith(ctx, path, yunzi.SaveOptions{Progress: told})
	}
	if err != nil { // the studio's own folder means nothing to the user
		return errors.New(strings.ReplaceAll(err.Error(), filepath.Dir(path)+string(filepath.Separator), ""))
	}
	return nil
}
