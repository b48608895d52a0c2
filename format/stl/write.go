package stl

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/format/internal/model"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
)

// Write writes the triangles of every instance as binary STL. What has a real size
// is in millimetres with Z up, as slicers expect; numbers with no unit stay as they are.
func Write(ctx context.Context, w io.Writer, s *scene.Scene, _ format.WriteOptions) error {
	export, err := model.NewExport(s, model.MillimetresZUp)
	if err != nil {
		return err
	}
	if export.Triangles == 0 {
		return errors.New("STL holds only triangles, and these are points: write PLY instead")
	}
	comment := "Binary STL from yunzi, in millimetres"
	if s.Unitless {
		comment = "Binary STL from yunzi"
	}
	out := model.NewOutput(ctx, w)
	out.Pending = binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-*s", commentSize, comment), uint32(export.Triangles))
	err = export.Each(ctx, func(_ *model.Source, _ *scene.Instance, m *mesh.Mesh) error {
		return out.Records(m.Triangles(), func(b []byte, t int) []byte {
			normal := m.FaceNormal(t)
			b = model.AppendFloats(b, normal[:]...)
			for _, v := range m.Indices[3*t : 3*t+3] {
				b = model.AppendFloats(b, m.Positions[v][:]...)
			}
			return append(b, 0, 0)
		})
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
