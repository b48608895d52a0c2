package subject_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
)

var definitions = []*subject.Definition{
	{
		Name:   "wedge",
		Params: []subject.Param{{Name: "side", Kind: subject.Length, Default: "1", Max: 10}},
		Open: func(_ context.Context, r subject.Request) (subject.Subject, error) {
			side := r.Float32("side")
			return &subject.Still{Info: subject.Facts{{"side", side}}, Content: &scene.Scene{Nodes: []*scene.Node{{
				Material: &scene.Material{Colour: mgl32.Vec3{0, 0, 1}, Roughness: 0.7},
				Mesh:     &mesh.Mesh{Positions: []mgl32.Vec3{{}, {side, 0, 0}, {0, side, 0}}, Colours: make([]mgl32.Vec4, 3), Indices: []uint32{0, 1, 2}},
			}}}}, nil
		},
	},
	{
		Name:   "holder",
		Params: []subject.Param{{Name: "on", Kind: subject.Inner, Default: "wedge"}},
		Open:   func(ctx context.Context, r subject.Request) (subject.Subject, error) { return r.OpenInner(ctx, "on") },
	},
	{ // a file that holds the name of another subject
		Name: "link", Extensions: []string{".link"}, NeedsFile: true,
		Open: func(ctx context.Context, r subject.Request) (subject.Subject, error) {
			name, err := io.ReadAll(r.File)
			if err != nil {
				return nil, err
			}
			return r.File.Opener.Open(ctx, string(name), nil)
		},
	},
}

func sceneAt(t *testing.T, s subject.Subject, time float64) *scene.Scene {
	t.Helper()
	got, err := s.Scene(t.Context(), time)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestInnerParametersTakeAPrefix(t *testing.T) {
	o := subject.Opener{Definitions: definitions}
	s, err := o.Open(t.Context(), "holder", subject.Args{"on": "holder", "on.on.side": "3"})
	if err != nil || sceneAt(t, s, 0).Bounds().Max[0] != 3 {
		t.Fatalf("got %v", err)
	}
	_, err = o.Open(t.Context(), "holder", subject.Args{"on": "holder", "on.on.side": "11"})
	if mistake, ok := errors.AsType[*subject.ParamError](err); !ok || mistake.Name != "on.on.side" {
		t.Errorf("got %v", err)
	}
	deep := subject.Args{}
	for i := range subject.MaxDepth {
		deep[strings.Repeat("on.", i)+"on"] = "holder"
	}
	if _, err := o.Open(t.Context(), "holder", deep); err == nil || !strings.Contains(err.Error(), "deep") {
		t.Errorf("got %v", err)
	}
}

func TestFilesStayInTheirFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"other/end.link": "wedge", "secret/end.link": "wedge", "own/sub/end.link": "wedge",
		"own/down.link": `SUB\End.link`, "own/sub/up.link": "../down.link", "own/via.link": "sub/up.link",
		"own/out.link": "../other/end.link", "own/whole.link": filepath.Join(dir, "other", "end.link"),
		"own/secret.link": "../secret/end.link", "own/self.link": "sub/../self.link",
	} {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	open := func(name, allow string) error {
		_, err := (&subject.Opener{Definitions: definitions, Allow: allow}).Open(t.Context(), filepath.Join(dir, "own", name), nil)
		return err
	}
	other := filepath.Join(dir, "other")
	if err := errors.Join(open("down.link", ""), open("down.link", other), open("via.link", ""), open("out.link", other), open("whole.link", other), open("out.link", dir)); err != nil {
		t.Error(err)
	}
	for _, err := range []error{open("out.link", ""), open("whole.link", ""), open("sub/up.link", ""), open("secret.link", other)} {
		if !errors.Is(err, format.ErrOutside) {
			t.Errorf("got %v", err)
		}
	}
	if err := open("self.link", ""); err == nil || !strings.Contains(err.Error(), "includes itself") {
		t.Errorf("got %v", err)
	}
	if os.Symlink(filepath.Join(other, "end.link"), filepath.Join(dir, "own", "sym.link")) == nil {
		if err := os.WriteFile(filepath.Join(dir, "own", "follow.link"), []byte("sym.link"), 0o666); err != nil || open("follow.link", "") == nil {
			t.Errorf("a symbolic link led out of the folder (%v)", err)
		}
	}
	restricted := subject.Opener{Definitions: definitions, Files: fstest.MapFS{}}
	if _, err := restricted.Open(t.Context(), filepath.Join(other, "end.link"), nil); err == nil {
		t.Error("a file outside Files was opened")
	}
}

func TestKeyframesReopenOnlyWhatChanged(t *testing.T) {
	s, err := (&subject.Opener{Definitions: definitions}).Open(t.Context(), "wedge", subject.Args{"side": "1@0,3@2"})
	if err != nil {
		t.Fatal(err)
	}
	if duration, _ := subject.Timing(s); duration != 2 || sceneAt(t, s, 1).Bounds().Max[0] != 2 {
		t.Errorf("the film lasts %v s, or has the wrong middle", duration)
	}
	if sceneAt(t, s, 2) != sceneAt(t, s, 5) {
		t.Error("a subject that stands still was opened again")
	}
	described, _ := subject.As[subject.Described](s)
	if facts, _ := described.Facts(t.Context(), 5); facts.Get("side") != float32(3) {
		t.Errorf("facts are %v", facts)
	}
}

func TestAnySubjectTakesASurface(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	o := subject.Opener{Definitions: definitions, Files: fstest.MapFS{"p.png": {Data: picture.Bytes()}}}
	s, err := o.Open(t.Context(), "wedge", subject.Args{"color": "red", "metallic": "0@0,1@2", "texture": "p.png"})
	if err != nil {
		t.Fatal(err)
	}
	n := sceneAt(t, s, 1).Nodes[0]
	if m := n.Material; m.Colour != (mgl32.Vec3{1, 0, 0}) || m.Metallic != 0.5 || m.Roughness != 0.7 || m.ColourMap.Texture == nil {
		t.Errorf("material is %+v", m)
	}
	// The wedge faces +Z, so the picture stands upright on it, unmirrored.
	if uv := n.Mesh.UVs; len(n.Mesh.Colours) != 0 || len(uv) != 3 || uv[0] != (mgl32.Vec2{0, 1}) || uv[1] != (mgl32.Vec2{1, 1}) || uv[2] != (mgl32.Vec2{0, 0}) {
		t.Errorf("mesh is %+v", n.Mesh)
	}
	inner, _ := subject.As[*subject.Still](s)
	if own := inner.Content.Nodes[0]; own.Material.Colour[2] != 1 || len(own.Mesh.Colours) != 3 {
		t.Error("the subject's own scene was changed")
	}
	if allocations := testing.AllocsPerRun(20, func() { _, _ = s.Scene(t.Context(), 1) }); allocations != 0 {
		t.Errorf("a steady frame allocates %v times", allocations)
	}
}

func TestAFilesContentsSettleASharedExtension(t *testing.T) {
	o := subject.Opener{
		Files: fstest.MapFS{"list.json": {Data: []byte("[]")}, "map.json": {Data: []byte("{}")}, "map.csv": {Data: []byte("{}")}},
		Definitions: []*subject.Definition{
			{Name: "choosy", Extensions: []string{".json", ".csv"}, Claims: func(head []byte) bool { return string(head) == "[]" }},
			{Name: "other", Extensions: []string{".json"}},
		},
	}
	for name, want := range map[string]string{"list.json": "choosy", "map.json": "other", "missing.json": "other", "map.csv": "choosy"} {
		if d, _, err := o.Lookup(name); err != nil || d.Name != want {
			t.Errorf("%s goes to %v, with %v", name, d, err)
		}
	}
}
