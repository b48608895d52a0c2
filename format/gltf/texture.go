package gltf

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/yunzi3d/yunzi/internal/picture"
	"github.com/yunzi3d/yunzi/scene"
)

// pictureKey is where a picture's bytes lie, so that each is decoded once.
type pictureKey struct {
	file *io.SectionReader
	view bufferView
}

// pictureJob is a picture to decode, and the textures that wait for it.
type pictureJob struct {
	name     string
	data     *io.SectionReader
	textures []*scene.Texture
}

// texture returns a texture whose Image decodePictures will fill, or nil if its file is missing.
func (d *reader) texture(i whole) (*scene.Texture, error) {
	if known, ok := d.texturesOf[i]; ok {
		return known, nil
	}
	t, err := item(d.Textures, i, "texture")
	if err != nil {
		return nil, err
	}
	s := &sampler{}
	if t.Sampler != nil {
		if s, err = item(d.Samplers, *t.Sampler, "sampler"); err != nil {
			return nil, err
		}
	}
	d.texturesOf[i] = nil
	source := cmp.Or(t.Source, t.Extensions.WebP.Source)
	if source == nil {
		d.options.Warnf("texture %d has no PNG, JPEG or WebP picture, and is left out", i)
		return nil, nil
	}
	job, err := d.picture(*source)
	if errors.Is(err, fs.ErrNotExist) {
		d.options.Warnf("a texture is left out: %v", err)
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	out := &scene.Texture{
		Name: cmp.Or(t.Name, d.Images[*source].Name), WrapU: wrapOf(s.WrapS), WrapV: wrapOf(s.WrapT),
		Nearest: s.MagFilter == filterNearest, NoMipmaps: s.MinFilter == filterNearest || s.MinFilter == filterLinear,
	}
	job.textures = append(job.textures, out)
	d.texturesOf[i] = out
	return out, nil
}

func wrapOf(mode whole) scene.Wrap {
	switch mode {
	case wrapClamp:
		return scene.Clamp
	case wrapMirror:
		return scene.Mirror
	}
	return scene.Repeat
}

func (d *reader) picture(i whole) (*pictureJob, error) {
	file, err := item(d.Images, i, "image")
	if err != nil {
		return nil, err
	}
	job := &pictureJob{name: fmt.Sprint("image ", i)}
	var key pictureKey
	switch {
	case file.BufferView != nil:
		if job.data, _, err = d.view(*file.BufferView); err == nil {
			key.view = d.BufferViews[*file.BufferView]
		}
	case file.URI != "":
		job.data, err = d.source(file.URI)
		key.file = job.data
	default:
		err = errors.New("it has neither a URI nor a buffer view")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", job.name, err)
	}
	if file.URI != "" {
		job.name += fmt.Sprintf(" (%.60q)", file.URI)
	}
	if d.pictureOf[key] == nil {
		d.pictureOf[key] = job
		d.pictures = append(d.pictures, job)
	}
	return d.pictureOf[key], nil
}

// decodePictures decodes, on all cores, the pictures that the scene uses.
func (d *reader) decodePictures() error {
	group, ctx := errgroup.WithContext(d.ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, job := range d.pictures {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			img, err := picture.Decode(bufio.NewReaderSize(io.NewSectionReader(job.data, 0, job.data.Size()), 64<<10), d.options.Limits)
			if err != nil {
				return fmt.Errorf("%s: %w", job.name, err)
			}
			for _, t := range job.textures {
				t.Image = img
			}
			return nil
		})
	}
	return group.Wait()
}
