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

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/internal/picture"
)

// File is an open file, with the way to the files that it names.
type File struct {
	fs.File
	Name string // as the user gave it

	// Opener opens what the file's contents name: relative to its folder, and never outside
	// the allowed tree.
	Opener *Opener
}

// File opens a file that a parameter names. The caller closes it.
func (o *Opener) File(name string) (*File, error) {
	inside := *o
	if o.Files != nil {
		relative := name
		if disk, ok := o.Files.(folders); ok {
			relative = disk.relative(o.Dir, name)
		}
		found, err := o.Format().Find(relative)
		if err != nil {
			return nil, fileError(name, errors.Unwrap(err))
		}
		file, err := o.Files.Open(found)
		if err != nil {
			return nil, fileError(name, err)
		}
		inside.Dir = path.Dir(found)
		return &File{file, name, &inside}, nil
	}
	place, err := name, error(nil)
	if o.Locate != nil {
		if place, err = o.Locate(name); err != nil {
			return nil, fileError(name, err)
		}
	}
	if info, err := os.Stat(place); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder, not a file", name)
	}
	if inside.Files, inside.Dir, err = foldersOf(filepath.Dir(place), o.Allow, o.Opened); err != nil {
		return nil, fileError(name, err)
	}
	file, err := os.Open(place)
	if err != nil {
		return nil, fileError(name, err)
	}
	if o.Opened != nil {
		o.Opened(place)
	}
	return &File{file, name, &inside}, nil
}

// fileError names a file once, as the user wrote it.
func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Format returns the options with which a model's reader finds its companion files.
func (o *Opener) Format() format.Options {
	return format.Options{Files: o.Files, Dir: o.Dir, Limits: o.Limits, Warn: o.Warn}
}

// Picture reads a PNG, JPEG, WebP, GIF, BMP or Radiance file, within the limits, and turns a photograph upright.
func (o *Opener) Picture(name string) (image.Image, error) {
	file, err := o.File(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	img, err := picture.DecodeUpright(bufio.NewReader(file), o.Limits)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}
