package studio

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
)

// Limits on uploads.
const (
	maxUpload    = 512 << 20 // bytes at one time
	maxKept      = 2 << 30   // bytes in all
	maxKeptFiles = 10_000
)

var errFull = fmt.Errorf("the studio keeps at most %d GB of uploads, in %d files; restart it to clear them", maxKept>>30, maxKeptFiles)

// serveUpload takes a form whose fields are files, each named by its percent-encoded relative path.
func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	err := error(&http.MaxBytesError{})
	if r.ContentLength <= maxUpload {
		r.Body = http.MaxBytesReader(w, r.Body, maxUpload)
		err = s.library.receive(r)
	}
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		http.Error(w, fmt.Sprintf("an upload may be at most %d MB; name larger files on the command line", maxUpload>>20), http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	} else {
		reply(w, s.library.names())
	}
}

func (l *library) receive(r *http.Request) error {
	form, err := r.MultipartReader()
	if err != nil {
		return err
	}
	defer l.announce()
	for {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		name, err := url.PathUnescape(part.FormName())
		if err == nil {
			err = l.store(name, part)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", name, err)
		}
	}
}

// store keeps one file. An older one of that name stays unless all of the new one arrives.
func (l *library) store(name string, contents io.Reader) error {
	local, err := filepath.Localize(name)
	if err != nil || name == "." {
		return errors.New("is not the name of a file inside a folder")
	}
	room := l.room(name)
	if room < 0 {
		return errFull
	}
	path := filepath.Join(l.uploads, local)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	var size int64
	if err := atomicfile.Write(path, func(w io.Writer) (err error) {
		if size, err = io.Copy(w, io.LimitReader(contents, room+1)); size > room {
			return errFull
		}
		return err
	}); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.uploaded[name] = size
	return nil
}

// room returns how many bytes a file may have, which is negative if there can be no more files.
func (l *library) room(name string) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	old, replaces := l.uploaded[name]
	if len(l.uploaded) >= maxKeptFiles && !replaces {
		return -1
	}
	room := maxKept + old
	for _, size := range l.uploaded {
		room -= size
	}
	return room
}
