// Package gltf reads and writes glTF 2.0, as .gltf with companion files and as .glb.
package gltf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/scene"
)

// reader is the state of one call of Read. What the file shares is made once and kept in a map.
type reader struct {
	document
	ctx     context.Context
	options format.Options

	binary   *io.SectionReader   // a GLB's second chunk
	embedded []*io.SectionReader // the base64 of long data URIs, lifted out of the JSON
	sources  map[string]*io.SectionReader
	open     []io.Closer

	inputBytes, madeBytes int64

	floatsOf    map[whole][]float32
	partsOf     map[pose][]scene.Node
	materialsOf map[whole]*look
	texturesOf  map[whole]*scene.Texture
	pictures    []*pictureJob
	pictureOf   map[pictureKey]*pictureJob

	tree  []branch
	scene *scene.Scene
}

// Read reads a .gltf or .glb file, and returns its default scene. Skinned and morphed
// meshes are in their default pose. The first camera and the lights are in world space.
//
// If r is also an io.ReaderAt and an io.Seeker, as an os.File is, a GLB's numbers go
// straight to their meshes, without a copy of the file in memory.
func Read(ctx context.Context, r io.Reader, o format.Options) (*scene.Scene, error) {
	o.Limits = o.Limits.OrDefaults()
	d := &reader{
		ctx: ctx, options: o, scene: &scene.Scene{},
		sources:     map[string]*io.SectionReader{},
		floatsOf:    map[whole][]float32{},
		partsOf:     map[pose][]scene.Node{},
		materialsOf: map[whole]*look{},
		texturesOf:  map[whole]*scene.Texture{},
		pictureOf:   map[pictureKey]*pictureJob{},
	}
	defer func() {
		for _, f := range d.open {
			_ = f.Close() // only read
		}
	}()
	if err := d.parse(r); err != nil {
		return nil, err
	}
	for _, step := range []func() error{d.checkSupport, d.buildScene, d.decodePictures, ctx.Err} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return d.scene, nil
}

func (d *reader) checkSupport() error {
	if d.Asset.Version == "" {
		return errors.New("not a glTF file: it has no asset.version")
	}
	if major, _, _ := strings.Cut(d.Asset.Version, "."); major != "2" {
		return versionError(d.Asset.Version)
	}
	for _, name := range d.ExtensionsRequired {
		switch name {
		case "KHR_lights_punctual", "KHR_materials_unlit", "KHR_texture_transform", "EXT_mesh_gpu_instancing",
			"KHR_mesh_quantization", "EXT_texture_webp", "KHR_materials_emissive_strength",
			"KHR_materials_transmission", "KHR_materials_diffuse_transmission", "KHR_materials_volume",
			"KHR_materials_pbrSpecularGlossiness":
		case "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_texture_basisu":
			return fmt.Errorf("the model needs the extension %s, which is not supported: export it again without compression", name)
		default:
			return fmt.Errorf("the model needs the extension %.80q, which is not supported", name)
		}
	}
	return nil
}

func versionError(version string) error {
	return fmt.Errorf("glTF version %.20q is not supported: export the model as glTF 2.0", version)
}

// spend accounts for memory or work before it is taken. Accessors can overlap or have no
// data at all, so without this a few bytes could ask for any amount.
func (d *reader) spend(bytes int64) error {
	const allowance, ratio = 32 << 20, 256
	if d.madeBytes += bytes; d.madeBytes > allowance+ratio*d.inputBytes {
		return fmt.Errorf("the model asks for %d MB of data, which its %d bytes cannot hold", d.madeBytes>>20, d.inputBytes)
	}
	return d.ctx.Err()
}
