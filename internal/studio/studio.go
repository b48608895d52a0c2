// Package studio serves the page on which a subject's parameters are changed and seen at once.
//
// The page holds the state and has no 3D code. It sends the whole state over a WebSocket whenever
// it changes, and a session answers the newest with a picture from the ordinary renderer.
// protocol.go and page/types.js describe the messages.
package studio

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/yunzi3d/yunzi"
)

//go:embed page
var page embed.FS

// Config says what a studio starts with, and where it listens.
type Config struct {
	Listen string // HOST:PORT; port 0 is any that is free

	// Subject is shown first, with the Params and View of Options. With "", the gallery is.
	Subject string
	Options yunzi.Options

	// Flags are added to each copied command: those that shape a picture but are not view options.
	Flags yunzi.Args
}

// Server is a studio that is listening.
type Server struct {
	config   Config
	guard    *guard
	listener net.Listener
	folder   string // holds uploads and downloads, until Serve returns

	library *library
	models  modelCache
	gallery gallery
	shelf   *shelf

	tabs     chan struct{} // has an element for each session
	handlers sync.WaitGroup
}

// Listen opens the first subject, which shows the files that the command line names, and starts
// to listen. Call Serve next.
func Listen(ctx context.Context, c Config) (*Server, error) {
	host, _, err := net.SplitHostPort(c.Listen)
	if err != nil {
		return nil, err
	}
	s := &Server{config: c, tabs: make(chan struct{}, maxTabs)}
	if s.folder, err = os.MkdirTemp("", "yunzi-studio-"); err != nil {
		return nil, err
	}
	s.library = newLibrary(filepath.Join(s.folder, "uploads"), c.Options.Opener().Warnf)
	s.shelf = newShelf(s.folder)
	if err = s.admitNamedFiles(ctx); err == nil {
		s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	}
	if err != nil {
		return nil, errors.Join(err, s.tidy())
	}
	s.guard = &guard{token: rand.Text(), ticket: rand.Text(), name: host, loopback: isLoopback(s.listener.Addr().String())}
	return s, nil
}

func (s *Server) admitNamedFiles(ctx context.Context) error {
	o := s.options(s.config.Options.Warn)
	o.Params, o.View, o.Locate = s.config.Options.Params, s.config.Options.View, s.library.admit
	shot, err := yunzi.Open(ctx, s.firstSubject(), o)
	if err == nil {
		shot.Close()
	}
	return err
}

func (s *Server) firstSubject() string {
	if s.config.Subject == "" {
		return yunzi.Subjects()[0].Name
	}
	return s.config.Subject
}

// options open whatever a page asks for. They reach only the library's files.
func (s *Server) options(warn func(string)) yunzi.Options {
	o := s.config.Options
	o.Params, o.View, o.Warn = nil, nil, warn
	o.Locate, o.Opened = s.library.locate, s.library.watch
	o.Subjects = s.models.definitions(s.library.state().revision)
	return o
}

// URL returns the page's address, with its token.
func (s *Server) URL() string { return s.address(s.guard.token) }

// Ticket returns an address that leads to the page once. It is the one to start a browser with,
// since other users of the machine can read a program's arguments.
func (s *Server) Ticket() string { return s.address(s.guard.ticket) }

func (s *Server) address(secret string) string {
	address := s.listener.Addr().String()
	if host, port, _ := net.SplitHostPort(address); net.ParseIP(host).IsUnspecified() {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	return "http://" + address + "/" + secret + "/"
}

// Private reports whether only this machine can connect.
func (s *Server) Private() bool { return s.guard.loopback }

// Serve answers until ctx ends, and then deletes what was uploaded.
func (s *Server) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	server := &http.Server{
		Handler:           s.guard.protect(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
		ConnState:         s.count,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve reports why it ended
	err := server.Serve(s.listener)
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	cancel()
	s.handlers.Wait()
	return errors.Join(err, s.tidy())
}

// count tracks connections, so that nothing is still writing when the folder is deleted.
// A WebSocket is ended by its session.
func (s *Server) count(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.handlers.Add(1)
	case http.StateClosed, http.StateHijacked:
		s.handlers.Done()
	}
}

func (s *Server) tidy() error { return errors.Join(s.library.close(), os.RemoveAll(s.folder)) }

func (s *Server) routes() http.Handler {
	files, _ := fs.Sub(page, "page") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /catalogue", s.serveCatalogue)
	mux.HandleFunc("GET /thumbnails/{subject}", s.serveThumbnail)
	mux.HandleFunc("GET /socket", s.serveSocket)
	mux.HandleFunc("POST /files", s.serveUpload)
	mux.HandleFunc("POST /command", s.serveCommand)
	mux.HandleFunc("POST /save", s.serveSave)
	mux.HandleFunc("GET /saved/{id}", s.shelf.serve)
	return mux
}

func reply(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // it fails only if the page has gone
}
