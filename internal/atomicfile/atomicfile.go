// Package atomicfile writes output that appears under its name only once it is complete.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a hidden file beside its destination. Name returns the hidden file's
// absolute path, for another program to write to. End with Commit or Abort.
type File struct {
	*os.File
	destination string // "" for a pipe or device, which is written directly
	ended       bool
}

// Create starts a file that will replace name, and keep its permissions.
// A symbolic link is followed. The folder must exist.
func Create(name string) (*File, error) {
	f, err := create(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = &fs.PathError{Op: "create", Path: name, Err: pathErr.Err} // the hidden name means nothing to users
	}
	return f, err
}

func create(name string) (*File, error) {
	old, statErr := os.Stat(name)
	if statErr == nil {
		// Renaming would replace a read-only file, so ask first. This also refuses a folder.
		f, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		if !old.Mode().IsRegular() {
			return &File{File: f}, nil
		}
		_ = f.Close() // nothing was written
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return nil, err
		}
	} else if !errors.Is(statErr, fs.ErrNotExist) {
		return nil, statErr
	}
	name, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	mode := fs.FileMode(0o666) // less the umask
	if statErr == nil {
		mode = old.Mode().Perm()
	}
	hidden := filepath.Join(filepath.Dir(name), ".yunzi-"+rand.Text()[:12]+".tmp")
	f, err := os.OpenFile(hidden, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	if statErr == nil {
		_ = f.Chmod(mode) // undoes the umask; some file systems have no permissions
	}
	return &File{File: f, destination: name}, nil
}

// finish closes the file, which Windows needs before a rename. It may be closed already.
func (f *File) finish() error {
	if err := f.Close(); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return nil
}

// Commit puts the file in place. If it fails, the destination is as it was.
func (f *File) Commit() error {
	if f.ended {
		return os.ErrClosed
	}
	defer f.Abort()
	err := f.finish()
	if err == nil && f.destination != "" {
		err = os.Rename(f.Name(), f.destination)
	}
	f.ended = err == nil
	return err
}

// Abort removes the file. After Commit it does nothing, so it can be deferred.
func (f *File) Abort() {
	if f.ended {
		return
	}
	f.ended = true
	_ = f.Close()
	if f.destination != "" {
		_ = os.Remove(f.Name())
	}
}

// Write replaces name with what write produces, unless it fails.
func Write(name string, write func(io.Writer) error) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	defer f.Abort()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit()
}

// Group is files that appear together, such as a model and its textures. The zero value is ready.
type Group struct{ files []*File }

// Create adds a file to the group.
func (g *Group) Create(name string) (*File, error) {
	f, err := Create(name)
	if err == nil {
		g.files = append(g.files, f)
	}
	return f, err
}

// Commit closes every file and then puts them in place, the first one last:
// a model never names a companion that is not there yet.
func (g *Group) Commit() error {
	defer g.Abort()
	for _, f := range g.files {
		if err := f.finish(); err != nil {
			return err
		}
	}
	for i := len(g.files) - 1; i >= 0; i-- {
		if err := g.files[i].Commit(); err != nil {
			return err
		}
	}
	return nil
}

// Abort removes every file that is not in place. It can be deferred.
func (g *Group) Abort() {
	for _, f := range g.files {
		f.Abort()
	}
}
