package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/lower"
	"github.com/yunzi3d/yunzi/internal/kernel/_generate/source"
)

var (
	seed     = flag.Uint64("seed", 1, "of the first random kernel")
	programs = flag.Int("programs", 24, "the number of random kernels")
	binary   = flag.String("binary", "", "also write the test of random kernels to this file, to run on another machine")
)

func check[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	check(0, os.MkdirAll(filepath.Dir(name), 0o755))(t)
	check(0, os.WriteFile(name, []byte(text), 0o644))(t)
}

// scratchCorpus copies the corpus and what it needs to a temporary module, with every kernel doubled.
func scratchCorpus(t *testing.T) (dir string) {
	root := t.TempDir()
	for _, pattern := range []string{"go.*", "internal/kernel/lane/*.go", "internal/kernel/corpus/*.go"} {
		for _, name := range check(filepath.Glob("../../../" + pattern))(t) {
			text := strings.ReplaceAll(string(check(os.ReadFile(name))(t)), "//kernel:vector", "//kernel:vector\n//kernel:double")
			writeFile(t, filepath.Join(root, check(filepath.Rel("../../..", name))(t)), text)
		}
	}
	return filepath.Join(root, "internal/kernel/corpus")
}

// tool returns the path of a program. Without it a test skips, except in CI.
func tool(t *testing.T, name string) string {
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	return check(path, err)(t)
}

func goTest(t *testing.T, dir, arch string, args ...string) {
	cmd := exec.Command("go", append([]string{"test", "-trimpath"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOARCH="+arch, "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestDoubledAndRandomKernelsAgreeWithTheirSource(t *testing.T) {
	dir := scratchCorpus(t)
	kernels, pairs := "", ""
	for n := range uint64(*programs) {
		kernels += randomKernel(*seed + n)
		pairs += fmt.Sprintf("\"random%d\": {Random%[1]d, random%[1]d},\n", *seed+n)
	}
	writeFile(t, filepath.Join(dir, "random.go"), fmt.Sprintf("package corpus\nimport %q\n%s", source.LanePath, kernels))
	writeFile(t, filepath.Join(dir, "random_test.go"),
		"package corpus\nimport \"testing\"\nfunc TestRandom(t *testing.T) { agree(t, map[string][2]kernel{\n"+pairs+"}) }\n")
	check(0, write(dir))(t)
	if *binary != "" {
		goTest(t, dir, "amd64", "-vet=off", "-c", "-o", *binary)
	}
	t.Run("native", func(t *testing.T) { goTest(t, dir, runtime.GOARCH, "-vet=asmdecl") })
	if runtime.GOARCH != "arm64" {
		t.Run("arm64", func(t *testing.T) { goTest(t, dir, "arm64", "-vet=asmdecl", "-exec", tool(t, "qemu-aarch64")) })
	}
}

func TestNEONWordsMeanWhatTheirCommentsSay(t *testing.T) {
	objdump := tool(t, "aarch64-linux-gnu-objdump")
	var code []byte
	var comments []string
	for _, name := range check(filepath.Glob("../*/generated_neon_arm64.s"))(t) {
		for _, m := range regexp.MustCompile(`WORD \$(0x\w+) // (.*)`).FindAllStringSubmatch(string(check(os.ReadFile(name))(t)), -1) {
			var word uint32
			check(fmt.Sscan(m[1], &word))(t)
			code, comments = append(code, byte(word), byte(word>>8), byte(word>>16), byte(word>>24)), append(comments, m[2])
		}
	}
	file := filepath.Join(t.TempDir(), "words")
	writeFile(t, file, string(code))
	listing := check(exec.Command(objdump, "-D", "-b", "binary", "-m", "aarch64", file).Output())(t)
	lines := regexp.MustCompile(`:\t\w{8} \t(\S+)\t(.*)`).FindAllStringSubmatch(string(listing), -1)
	if len(lines) != len(comments) || len(lines) == 0 {
		t.Fatalf("%d instructions from %d words", len(lines), len(comments))
	}
	for i, m := range lines {
		if got := m[1] + " " + m[2]; got != comments[i] {
			t.Fatalf("%q is encoded as %q", comments[i], got)
		}
	}
}

func TestCodeOutsideTheLanguageIsRefusedAtItsLine(t *testing.T) {
	const loop = "for i := range lane.Each(n) { "
	cases := []struct{ body, want string }{
		{"j.Scale = float32(float64(j.Scale) * 2)", "float64 is not in the kernel language"},
		{"j.Counts[0] = global", "global is not a constant"},
		{"defer j.Mode.stride()", "this statement is not in the kernel language"},
		{"func() {}()", "only declared functions"},
		{"j.Scale = min(j.Scale, 1)", "use lane.Min"},
		{"j.Counts[0] = again(n)", "again is recursive"},
		{"j.Counts[0] = missing(n)", "undefined: missing"},
		{"j.Extra = j.None", "cannot be stored"},
		{"j.A = append(j.A, 1)", "append is not in the kernel language"},
		{"var a [4]int32; j.Counts[0] = a[n]", "a local array needs a constant index"},
		{loop + "j.I[i] /= 3 }", "needs uniform operands"},
		{loop + "j.Counts[0] = i }", "cannot be stored at a uniform address"},
		{loop + "j.Counts[0] += i }", "reduce into a local variable"},
		{loop + "j.Bytes[i] = 0 }", "only 32-bit numbers"},
		{loop + "if j.I[i] > 0 { break } }", "use lane.Any"},
		{loop + "n = j.I[i] }", "can only be a counter"},
		{"sum := n; " + loop + "sum += i; j.I[i] = sum }", "only after its lane loop"},
		{loop + "for k := range lane.Each(n) { j.I[k] = i } }", "cannot nest"},
		{loop + "s := j.I; if i > 3 { s = j.J }; s[i] = 0 }", "cannot depend on a varying condition"},
		{loop + "j.A[i] = lane.LoadQuads(j.B, i, 4, i) }", "a uniform place"},
	}
	const linesEach = 4
	text := fmt.Sprintf("package corpus; import %q; var global int32\n", source.LanePath)
	for k, c := range cases {
		text += fmt.Sprintf("//kernel:bad\nfunc bad%02d(j *Job, n int32) {\n%s\n}\n", k, c.body)
	}
	dir := scratchCorpus(t)
	writeFile(t, filepath.Join(dir, "bad.go"), text+"func again(n int32) int32 { return again(n) }\n")
	pkg := check(source.Load(dir))(t)
	entries := pkg.Marked("//kernel:bad")
	for k, c := range cases {
		_, err := lower.Kernel(pkg, entries[k], paths[0].backend(nil).Target())
		got, line := fmt.Sprint(err), fmt.Sprintf("bad.go:%d:", linesEach*(k+1))
		if !strings.Contains(got, c.want) || !strings.Contains(got, line) {
			t.Errorf("%s\n\tgot %s\n\twant %q at %s", c.body, got, c.want, line)
		}
	}
}
