//go:build !noopengl && (amd64 || arm64)

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

func TestTheDefaultBuildNeedsNoOpenGL(t *testing.T) {
	binary, root := testenv.Tool(t, "yunzi"), t.TempDir()
	libraries, err := exec.CommandContext(t.Context(), testenv.Tool(t, "ldd"), binary).Output()
	must(t, err)
	if strings.Contains(string(libraries), "GL") {
		t.Errorf("it is linked to %s", libraries)
	}
	for _, name := range append(regexp.MustCompile(`/\S+`).FindAllString(string(libraries), -1), binary) {
		contents, err := os.ReadFile(name)
		must(t, err)
		must(t, os.MkdirAll(filepath.Dir(root+name), 0o700))
		must(t, os.WriteFile(root+name, contents, 0o700))
	}
	// A film this long makes auto try the driver, as there seems to be a GPU.
	must(t, os.MkdirAll(root+"/dev/dri/renderD128", 0o700))
	render := func(options ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), binary, append([]string{"render", "sphere", "--size", "200x200"}, options...)...)
		cmd.Env, cmd.Dir, cmd.SysProcAttr = []string{"GOMAXPROCS=1"}, "/", &syscall.SysProcAttr{Chroot: root}
		if os.Getuid() != 0 {
			cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		}
		out, err := cmd.CombinedOutput()
		if cmd.Process == nil && !errors.Is(err, syscall.ENOENT) {
			testenv.Missing(t, "cannot change the root: "+err.Error())
		}
		return string(out), err
	}
	if out, err := render("--seconds", "100", "--shard", "0/3000", "-o", "frame-%d.png"); err != nil || out != "" {
		t.Errorf("auto: %v: %s", err, out)
	}
	if out, err := render("--renderer", "opengl", "-o", "never.png"); err == nil || !strings.Contains(out, "libEGL.so.1") || !strings.Contains(out, "libegl1") {
		t.Errorf("opengl: %v: %s", err, out)
	}
	if pictures, _ := filepath.Glob(root + "/*.png"); len(pictures) != 1 || filepath.Base(pictures[0]) != "frame-0.png" {
		t.Errorf("it wrote %v", pictures)
	}
}
