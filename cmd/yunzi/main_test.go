package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/gif"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

// TestMain puts the command on the PATH of every test.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"yunzi": main}) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", ContinueOnError: true, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error { env.Values["t"] = env.T(); return nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "refuses": refuses, "picture": picture, "keys": keys, "holds": holds, "needs": needs,
		},
	})
}

// exits STATUS COMMAND... runs a command, and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// refuses STATUS PATTERN ARGS... checks that yunzi complains on stderr alone, and changes no file.
// Where there is a shell, it has 256 MB.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	command := []string{"yunzi"}
	if _, err := exec.LookPath("sh"); err == nil {
		command = []string{"sh", "-c", `ulimit -d 262144; exec yunzi "$@"`, "sh"}
	}
	before := contents(ts, ".")
	exits(ts, false, slices.Concat(args[:1], command, args[2:]))
	if !regexp.MustCompile(`(?m)^yunzi: .*`+args[1]).MatchString(ts.ReadFile("stderr")) || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want %q on stderr, and nothing on stdout", args[1])
	}
	if !maps.Equal(before, contents(ts, ".")) {
		ts.Fatalf("a file has changed")
	}
}

// contents returns every file under a folder, hidden or not.
func contents(ts *testscript.TestScript, folder string) map[string]string {
	files := map[string]string{}
	ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = ts.ReadFile(filepath.Join(folder, name))
		}
		return err
	}))
	return files
}

// holds FOLDER NAME... checks a folder's files. With "= OTHER" they are the other's, byte for byte.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	got := contents(ts, args[0])
	names := slices.Sorted(maps.Keys(got))
	if args[1] == "=" {
		if len(got) == 0 || !maps.Equal(got, contents(ts, args[2])) {
			ts.Fatalf("%s, with %v, differs from %s", args[0], names, args[2])
		}
	} else if !slices.Equal(names, args[1:]) {
		ts.Fatalf("%s holds %v", args[0], names)
	}
}

// picture FILE prints its format, size, frames and the colours of its corner and middle.
func picture(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	img, kind, err := image.Decode(bytes.NewReader(data))
	ts.Check(err)
	frames := 1
	if film, err := gif.DecodeAll(bytes.NewReader(data)); err == nil {
		frames = len(film.Image)
	}
	hex := func(at image.Point) string {
		r, g, b, a := img.At(at.X, at.Y).RGBA()
		return fmt.Sprintf("%02x%02x%02x%02x", r>>8, g>>8, b>>8, a>>8)
	}
	size := img.Bounds().Size()
	fmt.Fprintf(ts.Stdout(), "%s %dx%d frames=%d corner=%s middle=%s\n", kind, size.X, size.Y, frames, hex(image.Point{}), hex(size.Div(2)))
}

// keys PATH... checks that stdout is JSON alone, with these keys: "bounds.min".
func keys(ts *testscript.TestScript, _ bool, args []string) {
	var document any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &document))
	if rows, ok := document.([]any); ok {
		document = rows[0]
	}
	for _, path := range args {
		value := document
		for key := range strings.SplitSeq(path, ".") {
			object, _ := value.(map[string]any)
			if value = object[key]; value == nil {
				ts.Fatalf("there is no %s", path)
			}
		}
	}
}

// needs TOOL skips the script without an outside program.
func needs(ts *testscript.TestScript, _ bool, args []string) {
	testenv.Tool(ts.Value("t").(testing.TB), args[0])
}
