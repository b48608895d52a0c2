package subject

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi/scene"
)

// MaxDepth is how deep subjects may hold one another.
const MaxDepth = 8

// Opener opens subjects, and the files that they name.
type Opener struct {
	Definitions []*Definition
	Limits      scene.Limits
	Warn        func(message string) // may be nil

	// Files, if set, holds the only files that can be opened, and names are relative to Dir
	// in it. If it is nil, the caller may name any file on disk, and a file may name
	// only those in its own folder tree, or in the folder Allow.
	Files fs.FS
	Dir   string
	Allow string

	// Locate, if set, turns each name that the caller gives into its path on disk, or refuses it.
	// Opened, if set, is told the path of each file that is read from disk, companions too.
	Locate func(name string) (path string, err error)
	Opened func(path string)

	depth int
	chain []string // the files that are being opened, outermost first
}

// Warnf reports something that is wrong but does not stop the work.
func (o *Opener) Warnf(format string, args ...any) {
	if o.Warn != nil {
		o.Warn(fmt.Sprintf(format, args...))
	}
}

// Lookup returns the definition for a built-in's name, or for a file by its extension.
func (o *Opener) Lookup(name string) (d *Definition, isFile bool, err error) {
	extension := strings.ToLower(filepath.Ext(name))
	if d := o.forFile(name, extension); d != nil {
		return d, true, nil
	}
	var names, extensions []string
	for _, d := range o.Definitions {
		if !d.NeedsFile {
			if strings.EqualFold(d.Name, name) {
				return d, false, nil
			}
			names = append(names, d.Name)
		}
		for _, e := range d.Extensions {
			if !slices.Contains(extensions, e) {
				extensions = append(extensions, e)
			}
		}
	}
	if namesFile(name) {
		return nil, false, fmt.Errorf("%s: unknown type of file; its name must end in %s", name, Either(extensions))
	}
	return nil, false, fmt.Errorf("%s: %w", name, Unknown("subject", name, names))
}

// forFile returns the first definition that has the extension and does not disclaim the file, or nil.
func (o *Opener) forFile(name, extension string) *Definition {
	owners := slices.DeleteFunc(slices.Clone(o.Definitions), func(d *Definition) bool { return !slices.Contains(d.Extensions, extension) })
	for i, d := range owners {
		if i == len(owners)-1 || d.Claims == nil || d.Claims(o.head(name)) {
			return d
		}
	}
	return nil
}

// head returns the start of a file, or nothing: Open will say why it cannot be read.
func (o *Opener) head(name string) []byte {
	file, err := o.File(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4096))
	return head
}

// Open opens a built-in or a file. An error starts with its name.
func (o *Opener) Open(ctx context.Context, name string, args Args) (Subject, error) {
	d, isFile, err := o.Lookup(name)
	if err != nil {
		return nil, err
	}
	if o.depth >= MaxDepth {
		return nil, fmt.Errorf("%s: subjects hold one another more than %d deep", name, MaxDepth)
	}
	values, err := Parse(d.AllParams(), args)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	inner := *o
	inner.depth++
	inner.Limits = o.Limits.OrDefaults()
	open := func(ctx context.Context, v Values) (Subject, error) { return inner.open(ctx, d, name, isFile, v) }
	s, err := openKeyed(ctx, d, values, open)
	if err != nil {
		return nil, err
	}
	if s, err = resurface(s, d, values, &inner); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func (o *Opener) open(ctx context.Context, d *Definition, name string, isFile bool, v Values) (Subject, error) {
	r := Request{Values: v, Opener: o}
	if isFile {
		file, err := o.File(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		place := path.Join(file.Opener.Dir, filepath.Base(name))
		if slices.Contains(o.chain, place) {
			return nil, fmt.Errorf("%s: includes itself", name)
		}
		file.Opener.chain = append(slices.Clip(o.chain), place)
		file.Opener.Warn = func(message string) { o.Warnf("%s: %s", name, message) }
		r.File = file
	}
	s, err := d.Open(ctx, r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// OpenInner opens the subject that an [Inner] parameter names, with its prefixed parameters.
// Any of the shared parameters that were given are handed on, unless they come with the prefix too.
func (r Request) OpenInner(ctx context.Context, param string, shared ...string) (Subject, error) {
	name, prefixed := r.Inner(param)
	args := Args{}
	for _, key := range shared {
		if r.Given(key) {
			args[key] = r.String(key)
		}
	}
	maps.Copy(args, prefixed)
	s, err := r.Opener.Open(ctx, name, args)
	if inner, ok := errors.AsType[*ParamError](err); ok && err.Error() == name+": "+inner.Error() {
		return nil, &ParamError{param + "." + inner.Name, inner.Value, inner.Err}
	}
	if err != nil {
		return nil, &ParamError{Name: param, Err: err}
	}
	return s, nil
}

// Picture reads the picture that a parameter names.
func (r Request) Picture(param string) (*scene.Texture, error) {
	name := r.String(param)
	img, err := r.Opener.Picture(name)
	if err != nil {
		return nil, &ParamError{Name: param, Err: err}
	}
	return &scene.Texture{Name: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), Image: img}, nil
}
