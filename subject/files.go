package subject

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/yunzi3d/yunzi/internal/picture"
)

// File is an open file, with the way to the files that it names.
type File struct {
	fs.File
	Name string // as the user gave it

	// Opener opens what the file's contents name: relative to its folder, and never outside
	// the allowed tree. Its Files and Dir suit format.Options.
	Opener *Opener
}

// File opens a file that a parameter names. The caller closes it.
func (o *Opener) File(name string) (*File, error) {
	inside := *o
	var file fs.File
	var err error
	if o.Files == nil {
		if file, err = os.Open(name); err == nil {
			inside.Files, inside.Dir = o.treeOf(name)
		}
	} else {
		full, ok := o.resolve(name)
		if !ok {
			return nil, fmt.Errorf("%s: is outside the allowed folder; move it there, or allow its folder", name)
		}
		file, err = o.Files.Open(full)
		inside.Dir = path.Dir(full)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, fmt.Errorf("%s: is a folder, not a file", name)
	}
	return &File{file, name, &inside}, nil
}

// resolve returns the path in Files of a name that is relative to Dir.
func (o *Opener) resolve(name string) (string, bool) {
	if root, ok := o.Files.(tree); ok && filepath.IsAbs(name) {
		rel, err := filepath.Rel(string(root), name)
		return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
	}
	name = strings.ReplaceAll(name, `\`, "/")
	full := path.Join(o.Dir, name)
	return full, fs.ValidPath(full) && !path.IsAbs(name)
}

// treeOf returns the folder tree in which a file on disk may name others, and its own folder there.
func (o *Opener) treeOf(name string) (fs.FS, string) {
	dir, _ := filepath.Abs(filepath.Dir(name)) // on failure "" is a tree that opens nothing
	if o.Allow == "" {
		return tree(dir), "."
	}
	allowed, _ := filepath.Abs(o.Allow)
	if rel, err := filepath.Rel(allowed, dir); err == nil && filepath.IsLocal(rel) {
		return tree(allowed), filepath.ToSlash(rel)
	}
	return tree(dir), "."
}

// tree is a folder on disk, which neither ".." nor a symbolic link leaves.
type tree string

func (t tree) Open(name string) (fs.File, error) {
	file, err := os.OpenInRoot(string(t), filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Picture reads a PNG, JPEG, WebP or GIF file, within the limits.
func (o *Opener) Picture(name string) (image.Image, error) {
	file, err := o.File(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, err := picture.Decode(bufio.NewReader(file), o.Limits)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}
