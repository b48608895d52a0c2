package studio

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long a changed file must be left alone before it is read, since programs save in pieces.
const quiet = 150 * time.Millisecond

// watch has the library announce changes to a file on disk, and to what it links to.
func (l *library) watch(path string) {
	full, err := filepath.Abs(path)
	if err != nil || strings.HasPrefix(full, l.uploads) {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	err = l.add(full)
	if target, unlinked := filepath.EvalSymlinks(full); err == nil && unlinked == nil {
		err = l.add(target)
	}
	if err != nil {
		l.warnf("%s will not reload when it changes: %v", path, err)
	}
}

// add watches the file's folder, because an editor saves by putting a new file in the old one's place.
func (l *library) add(path string) (err error) {
	if l.watched[path] {
		return nil
	}
	l.watched[path] = true
	if l.watcher == nil {
		if l.watcher, err = fsnotify.NewWatcher(); err != nil {
			return err
		}
		go l.follow(l.watcher)
	}
	return l.watcher.Add(filepath.Dir(path))
}

func (l *library) follow(w *fsnotify.Watcher) {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && l.touch(event.Name) {
				settled = time.After(quiet)
			}
		case err := <-w.Errors:
			if err != nil { // events were lost
				settled = time.After(quiet)
			}
		case <-settled:
			l.announce()
		}
	}
}

// touch reports whether a changed file matters, and lets it replace an upload of the same name.
func (l *library) touch(path string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for name := range l.named {
		if full, err := filepath.Abs(name); err == nil && full == path {
			delete(l.uploaded, name)
		}
	}
	return l.watched[path]
}

func (l *library) close() error {
	l.mu.Lock()
	watcher := l.watcher
	l.mu.Unlock()
	if watcher == nil {
		return nil
	}
	return watcher.Close()
}
