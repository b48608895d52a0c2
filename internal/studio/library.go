package studio

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// library is the files that a page may name: those on the command line, and uploads.
type library struct {
	uploads string // the folder
	warnf   func(format string, args ...any)

	mu       sync.Mutex
	named    map[string]bool
	uploaded map[string]int64 // sizes in bytes. An upload hides a named file, until that changes.
	now      libraryState

	watcher *fsnotify.Watcher // nil until there is something to watch
	watched map[string]bool   // absolute paths
}

// libraryState is the library between two changes.
type libraryState struct {
	revision int
	outdated chan struct{} // closed by the next change
}

var errNotInLibrary = errors.New("was not named on the command line or uploaded; drop it on the page to open it")

func newLibrary(uploads string, warnf func(string, ...any)) *library {
	return &library{
		uploads: uploads, warnf: warnf,
		named: map[string]bool{}, uploaded: map[string]int64{}, watched: map[string]bool{},
		now: libraryState{outdated: make(chan struct{})},
	}
}

// admit is locate for the command line: it lets pages name the file from now on.
func (l *library) admit(name string) (string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.named[name] = true
	return name, nil
}

// locate returns the path on disk of a file that a page names.
func (l *library) locate(name string) (string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, ok := l.uploaded[name]; ok {
		return filepath.Join(l.uploads, filepath.FromSlash(name)), nil
	}
	if l.named[name] {
		return name, nil
	}
	return "", errNotInLibrary
}

// names returns every file's name, in order.
func (l *library) names() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	names := slices.AppendSeq(slices.AppendSeq([]string{}, maps.Keys(l.named)), maps.Keys(l.uploaded))
	slices.Sort(names)
	return slices.Compact(names)
}

func (l *library) isUpload(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, ok := l.uploaded[name]
	return ok
}

func (l *library) state() libraryState {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now
}

// announce tells the sessions that files have changed.
func (l *library) announce() {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.now.outdated)
	l.now = libraryState{l.now.revision + 1, make(chan struct{})}
}
