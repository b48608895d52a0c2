package yunzi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/internal/atomicfile"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// meshWriter writes one format of mesh file.
type meshWriter struct {
	extension string
	write     func(context.Context, io.Writer, *scene.Scene, format.WriteOptions) error
}

// ExportTypes returns the extensions that [Shot.Export] takes.
func ExportTypes() []string {
	var extensions []string
	for _, w := range meshWriters {
		extensions = append(extensions, w.extension)
	}
	return append(extensions, ".yaml", ".yml")
}

// Export writes the subject, at the shot's [Shot.Moment], as .glb, .gltf, .obj, .stl or .ply.
// The file and its companions appear together, once they are complete. A name that ends in
// .yaml saves a scene file of the arguments that the shot was given.
func (s *Shot) Export(ctx context.Context, name string) error {
	extension := strings.ToLower(filepath.Ext(name))
	if extension == ".yaml" || extension == ".yml" {
		return s.saveSceneFile(name)
	}
	for _, w := range meshWriters {
		if w.extension == extension {
			return s.export(ctx, name, w)
		}
	}
	return fmt.Errorf("%s: the name of an export must end in %s", name, subject.Either(ExportTypes()))
}

func (s *Shot) export(ctx context.Context, name string, w meshWriter) error {
	solid, err := s.solid(ctx)
	if err != nil {
		return err
	}
	out := *solid
	if out.Nodes, err = meshSpheres(solid, s.options.Limits); err != nil {
		return err
	}
	if up := s.View.Up; up != (mgl32.Vec3{}) {
		if out.ZUp = up == (mgl32.Vec3{0, 0, 1}); !out.ZUp {
			out.Nodes = []*scene.Node{{Transform: view.Upright(solid, up), Children: out.Nodes}}
		}
	}

	var files atomicfile.Group
	defer files.Abort()
	file, err := files.Create(name)
	if err != nil {
		return err
	}
	folder, base := filepath.Split(name)
	// A companion may stand where a source does only if it is the same, or if the model itself is replaced.
	inPlace := s.sources.Protect(name) != nil
	clashes := map[string]*bytes.Buffer{}
	if err := w.write(ctx, file, &out, format.WriteOptions{
		Name: strings.TrimSuffix(base, filepath.Ext(base)),
		Create: func(companion string) (io.Writer, error) {
			companion = filepath.Join(folder, filepath.Base(companion))
			if inPlace || s.sources.Protect(companion) == nil {
				return files.Create(companion)
			}
			clashes[companion] = new(bytes.Buffer)
			return clashes[companion], nil
		},
	}); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for companion, contents := range clashes {
		if old, err := os.ReadFile(companion); err != nil || !bytes.Equal(old, contents.Bytes()) {
			return s.sources.Protect(companion)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return files.Commit()
}
