package scenefile_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/yunzi3d/yunzi/mesh"
	"github.com/yunzi3d/yunzi/scene"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/scenefile"
)

// sphere stands in for the built-in: an exact sphere, which reports the note that it was given.
var sphere = &subject.Definition{
	Name:   "sphere",
	Params: []subject.Param{{Name: "radius", Kind: subject.Length, Default: "1", Max: 100}, {Name: "note", Kind: subject.Text}},
	Open: func(_ context.Context, r subject.Request) (subject.Subject, error) {
		return &subject.Still{
			Content: &scene.Scene{Nodes: []*scene.Node{{Spheres: &scene.Spheres{Centres: []mgl32.Vec3{{}}, Radii: []float32{r.Float32("radius")}}}}},
			Info:    subject.Facts{{Key: "note", Value: r.String("note")}},
		}, nil
	},
}

func open(text string, others ...string) (subject.Subject, error) {
	files := fstest.MapFS{"a.yaml": {Data: []byte(text)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	o := subject.Opener{Definitions: []*subject.Definition{sphere, scenefile.Definition}, Files: files, Limits: scene.Limits{Nodes: 100_000}}
	return o.Open(context.Background(), "a.yaml", nil)
}

func ExampleWrite() {
	_ = scenefile.Write(os.Stdout, "stone", subject.Args{"colour": "#203020"}, subject.Args{"yaw": "45"})
	// Output:
	// version: 1
	// subjects:
	//   - subject: stone
	//     params:
	//       colour: "#203020"
	// view:
	//   yaw: 45
}

func fixture(t testing.TB) string {
	data, err := os.ReadFile("testdata/version1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersionOneOpensHoweverItWasSaved(t *testing.T) {
	text := fixture(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, text := range map[string]string{
		"as it is": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"byte order mark": "\ufeff" + text, "UTF-16": utf16, "upper case": strings.ToUpper(text),
		"blank lines": strings.ReplaceAll(text, "\n", " \t\n\t\n"), "no last line end": strings.TrimSpace(text),
		"tabs of two": strings.ReplaceAll(text, "  ", "\t"), "tabs of four": strings.ReplaceAll(text, "    ", "\t"),
		"no-break spaces":   strings.ReplaceAll(text, " ", "\u00a0"),
		"tabs after colons": strings.ReplaceAll(text, ": ", ":\t"), "document marks": "---\n" + text + "...\n",
		"JSON": `{"version":1,"view":{"size":"320x200","background":"#336699","overlay":["wire","axes"],"light":[20,60],"yaw":{"0":0,"3":90}},
			"subjects":[{"subject":"sphere","position":[10,0,0]},{"subject":"sphere","params":{"radius":0.5},"position":{"0":[0,0,0],"2":[0,8,0]}},
			// one more: it grows
			{"subject":" sphere ","params":{"radius":{"0":1,"1":3}}}]}`,
		"merge keys": `{version: 1, view: {<<: [{size: 320x200, yaw: 5}, {size: 1x1, light: [20, 60]}], background: "#336699", overlay: [wire, axes], yaw: {0: 0, 3: 90}},
			subjects: [&ball {subject: sphere, position: [10, 0, 0]}, {<<: *ball, params: {radius: 0.5}, position: {0: [0, 0, 0], 2: [0, 8, 0]}},
			{subject: sphere, params: {radius: {0: 1, 1: 3}}}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			s, err := open(text)
			if err != nil {
				t.Fatal(err)
			}
			want := subject.Args{"size": "320x200", "background": "#336699", "overlay": "wire,axes", "light": "20,60", "yaw": "0@0,90@3"}
			if got := subject.HintsOf(s).View; !maps.EqualFunc(got, want, strings.EqualFold) {
				t.Errorf("the view is %v", got)
			}
			if duration, _ := subject.Timing(s); duration != 2 {
				t.Errorf("it moves for %v s", duration)
			}
			for time, want := range map[float64]mesh.Box{
				0: {Min: mgl32.Vec3{-1, -1, -1}, Max: mgl32.Vec3{11, 1, 1}},
				1: {Min: mgl32.Vec3{-3, -3, -3}, Max: mgl32.Vec3{11, 4.5, 3}},
			} {
				got, err := s.Scene(t.Context(), time)
				if err != nil {
					t.Fatal(err)
				}
				if box := got.Bounds(); box.Min.Sub(want.Min).Len()+box.Max.Sub(want.Max).Len() > 1e-5 {
					t.Errorf("at %v s the bounds are %v", time, box)
				}
			}
		})
	}
}

func TestAMistakeGetsItsLineAndTheNearestName(t *testing.T) {
	text := fixture(t)
	for _, c := range [][3]string{
		{"version: 1", "version: 2", "line 2: version 2 needs a newer yunzi"},
		{"version: 1", "verison: 1", `line 2: verison: unknown key; did you mean "version"?`},
		{"version: 1", "", `must say "version: 1"`},
		{"view:", "veiw:", `line 3: veiw: unknown key; did you mean "view"?`},
		{"size: 320x200", "size: 99999x2", "line 4: size=99999x2"},
		{`"#336699"`, "#336699", "line 5: background: has no value (if it is a colour, it needs quotes"},
		{"light:", "ligth:", `line 7: ligth=20,60: unknown parameter; did you mean "light"?`},
		{"{0: 0, 3: 90}", "{0: 0, end: 90}", `line 8: yaw: keyframes map seconds to values, and "end" is not a time`},
		{"- sphere", "- spere", `line 10: spere: unknown subject; did you mean "sphere"?`},
		{"- sphere", "- ｓｐｈｅｒｅ", `did you mean "sphere"?`},
		{"# Every", "```yaml", "line 1: found character that cannot start any token, at or after \"```yaml"},
		{"- sphere", "- ../b.yaml", "line 10: ../b.yaml: outside"},
		{"- sphere", "- ./a.yaml", "line 10: ./a.yaml: includes itself"},
		{"radius: 50cm", "radius: -5", "line 13: sphere: radius=-5: is out of range"},
		{"color: red", "RADIUS: 2", "line 14: RADIUS is given twice"},
		{"[10, 0, 0]", "[10, 0]", "line 15: position=10,0: must be 3 numbers"},
		{"scale: 2", "scael: 2", `line 16: scael: unknown key; did you mean "scale"?`},
		{"*small", "*large", "unknown anchor 'large'"},
		{"[0, 0, 90]", "[0, 0, 90", "did not find expected ',' or ']'"},
		{"[0, 0, 90]", strings.Repeat("[", 100_000), "line 20: exceeded max depth"},
	} {
		if _, err := open(strings.Replace(text, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestFilesThatMultiplyOneAnotherMeetTheLimit(t *testing.T) {
	many := func(name string) string { return "version: 1\nsubjects:\n" + strings.Repeat("  - "+name+"\n", 100) }
	_, err := open(many("b.yaml"), "b.yaml", many("c.yaml"), "c.yaml", many("d.yaml"), "d.yaml", many("sphere"))
	if _, ok := errors.AsType[*scenefile.Error](err); !ok || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		note := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"null", "~", "-", "---", "a: b", "#fff", "0x10", "1e3", "no", ".inf", "a\tb", "\\"})).Draw(t, "note")
		var file bytes.Buffer
		if err := scenefile.Write(&file, "sphere", subject.Args{"note": note}, nil); err != nil {
			t.Fatal(err)
		}
		s, err := open(file.String())
		if err != nil {
			t.Fatal(err)
		}
		described, _ := subject.As[subject.Described](s)
		if facts, _ := described.Facts(context.Background(), 0); facts.Get("note") != note {
			t.Fatalf("%s gave %q", &file, facts.Get("note"))
		}
	})
}

func FuzzOpen(f *testing.F) {
	f.Add(fixture(f))
	f.Add(`{"version":1,"subjects":["sphere",{"subject":"a.yaml"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := open(text)
		if err != nil {
			return
		}
		if _, err := s.Scene(t.Context(), 1); err != nil {
			t.Errorf("it opened, but then: %v", err)
		}
	})
}

func BenchmarkOpen(b *testing.B) {
	for _, count := range []int{2000, 20_000} {
		var text strings.Builder
		text.WriteString("version: 1\nsubjects:\n")
		for i := range count {
			fmt.Fprintf(&text, "  - subject: sphere\n    position: [%d, 0, 0]\n", i)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := open(text.String()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
