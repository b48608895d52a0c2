package model

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/internal/picture"
)

// Find returns the path in o.Files of the first of a file's spellings that exists. Models are often
// moved into one folder with their textures, so its bare name is tried too. If there is none, the
// path is empty, and the error is nil unless the model must be refused; then nothing is warned of.
func Find(o format.Options, what string, spellings ...string) (string, error) {
	found, err := TryFind(o, spellings...)
	if err == nil {
		return found, nil
	}
	// A Windows path is from the author's machine: a file that is missing, not a way out of the folder.
	if name := strings.Trim(spellings[0], `"`); len(name) > 2 && name[1] == ':' {
		err = fmt.Errorf("%q: %w", name, fs.ErrNotExist)
	}
	if errors.Is(err, format.ErrOutside) {
		return "", fmt.Errorf("%s %w", what, err)
	}
	o.Warnf("shown without %s %v", what, err)
	return "", nil
}

// TryFind is Find with no warning, and an error whenever nothing is found.
func TryFind(o format.Options, spellings ...string) (found string, first error) {
	for _, name := range spellings {
		name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
		for _, place := range []string{name, path.Base(name), "textures/" + path.Base(name)} {
			found, err := o.Find(place)
			if err == nil {
				return found, nil
			}
			if first == nil {
				first = err
			}
		}
	}
	return "", first
}

// Pictures loads each of a model's textures once.
type Pictures struct {
	Options format.Options
	named   map[string]image.Image
	found   map[string]image.Image
}

// Load returns a picture, or nil after a warning. An error means that the model must be refused.
func (p *Pictures) Load(spellings ...string) (image.Image, error) {
	if img, ok := p.named[spellings[0]]; ok {
		return img, nil
	}
	if p.named == nil {
		p.named, p.found = map[string]image.Image{}, map[string]image.Image{}
	}
	name, err := Find(p.Options, "texture", spellings...)
	if err != nil {
		return nil, err
	}
	img, ok := p.found[name]
	if !ok && name != "" {
		if img, err = p.decode(name); errors.Is(err, picture.ErrTooLarge) {
			return nil, fmt.Errorf("texture %q: %w", name, err)
		} else if err != nil {
			p.Options.Warnf("shown without texture %q: %v", name, err)
		}
	}
	p.named[spellings[0]], p.found[name] = img, img
	return img, nil
}

func (p *Pictures) decode(name string) (image.Image, error) {
	file, err := p.Options.Files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if strings.EqualFold(path.Ext(name), ".tga") { // it has no signature
		return decodeTarga(bufio.NewReader(file), p.Options.Limits)
	}
	return picture.Decode(bufio.NewReader(file), p.Options.Limits)
}
