// Package format holds what the readers and writers of model files share: their
// options, and the rule that a model may name files only inside an allowed folder.
package format

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/yunzi3d/yunzi/scene"
)

// Options are what a reader needs besides the model's own bytes.
type Options struct {
	// Files holds the companion files, such as textures, and is rooted at the allowed folder.
	// The FS of an os.Root keeps symbolic links from leading out of it; os.DirFS does not.
	// With nil, a model can name no file.
	Files fs.FS
	Dir   string // the model's folder inside Files, with forward slashes; "" is the root

	Limits scene.Limits
	Warn   func(string) // told of faults that do not stop the model from showing; may be nil
}

// WriteOptions say where a writer puts companion files.
type WriteOptions struct {
	Name string // the stem of their names: "ball" gives ball.bin or ball.mtl

	// Create starts a file beside the model. The caller closes it once the writer has returned.
	Create func(name string) (io.Writer, error)
}

// ErrOutside is the cause when a model names a file outside the allowed folder, or on a network.
var ErrOutside = errors.New("outside the folder that the model may read")

// Warnf formats a warning and passes it to o.Warn.
func (o Options) Warnf(format string, args ...any) {
	if o.Warn != nil {
		o.Warn(fmt.Sprintf(format, args...))
	}
}

// Open opens the companion file that a model calls name. See [Options.Find].
func (o Options) Open(name string) (fs.File, error) {
	found, err := o.Find(name)
	if err != nil {
		return nil, err
	}
	return o.Files.Open(found)
}

// Find returns the path inside o.Files of the regular file that a model calls name.
// Backslashes and another letter case are tolerated. An absolute path comes from the
// author's machine, so the longest tail of it that exists in the model's folder is taken.
// The error wraps [ErrOutside] or [fs.ErrNotExist] where that is the cause.
func (o Options) Find(name string) (string, error) {
	found, err := o.find(strings.ReplaceAll(name, `\`, "/"))
	if err != nil {
		return "", fmt.Errorf("%q: %w", name, err)
	}
	return found, nil
}

func (o Options) find(name string) (string, error) {
	scheme, _, isURL := strings.Cut(name, "://")
	isDrive := len(name) > 2 && name[1:3] == ":/"
	if isURL && !isDrive && !strings.EqualFold(scheme, "file") {
		return "", fmt.Errorf("%w: nothing is fetched from a network", ErrOutside)
	}
	if o.Files == nil {
		return "", fmt.Errorf("%w: the model was read without a folder", fs.ErrNotExist)
	}
	if !isURL && !isDrive && !path.IsAbs(name) {
		return o.regular(path.Join(o.Dir, name))
	}
	const deepest = 8
	parts := strings.Split(path.Clean("/"+name), "/")[1:]
	for i := max(0, len(parts)-deepest); i < len(parts); i++ {
		if found, err := o.regular(path.Join(o.Dir, path.Join(parts[i:]...))); err == nil {
			return found, nil
		}
	}
	return "", ErrOutside
}

// regular finds a clean path. It refuses pipes and devices, which could block for ever.
func (o Options) regular(name string) (string, error) {
	if name == ".." || strings.HasPrefix(name, "../") {
		return "", ErrOutside
	}
	info, err := fs.Stat(o.Files, name)
	if errors.Is(err, fs.ErrNotExist) {
		name = o.inAnyCase(name)
		info, err = fs.Stat(o.Files, name)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New("not a regular file")
	}
	return name, nil
}

// inAnyCase respells each part of name as the folder has it.
func (o Options) inAnyCase(name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, err := fs.ReadDir(o.Files, found)
		if err != nil {
			return name
		}
		spelt := part
		for _, entry := range entries {
			if entry.Name() == part {
				spelt = part
				break
			}
			if strings.EqualFold(entry.Name(), part) {
				spelt = entry.Name()
			}
		}
		found = path.Join(found, spelt)
	}
	return found
}
