package main

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

// terminal returns the two ends of a pseudo-terminal.
func terminal(t *testing.T) (screen, program *os.File) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	must(t, err)
	program, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	t.Cleanup(func() { screen.Close() })
	return screen, program
}

func TestCtrlCDuringTheProgressBarLeavesNothing(t *testing.T) {
	for _, name := range []string{"film.gif", "film.mp4"} {
		t.Run(name, func(t *testing.T) {
			if name == "film.mp4" {
				testenv.Tool(t, "ffmpeg")
			}
			folder := t.TempDir()
			output := filepath.Join(folder, name)
			must(t, os.WriteFile(output, []byte("old"), 0o666))
			screen, program := terminal(t)
			cmd := exec.CommandContext(t.Context(), "yunzi", "render", "teapot", "--size", "64x48", "--seconds", "4000", "--fps", "25", "--renderer", "cpu", "-o", output)
			cmd.Stdin, cmd.Stderr = program, program
			cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
			must(t, cmd.Start())
			program.Close()

			var shown bytes.Buffer
			for strings.Count(shown.String(), "/100000)") < 2 {
				if _, err := io.CopyN(&shown, screen, 1); err != nil {
					t.Fatalf("there was no progress bar in %q", &shown)
				}
			}
			_, err := screen.WriteString("\x03")
			must(t, err)
			_, _ = io.Copy(&shown, screen) // ends with an error once the command has gone
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(shown.String(), "yunzi: interrupted") {
				t.Errorf("it ended with %v, after %q", err, &shown)
			}
			files, _ := os.ReadDir(folder)
			if kept, _ := os.ReadFile(output); len(files) != 1 || string(kept) != "old" {
				t.Errorf("it left %v, with %.20q", files, kept)
			}
		})
	}
}

// The vase stands for any program that imports only the root package.
func TestStaticBuildsRunInAnEmptyRoot(t *testing.T) {
	root := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s", "-tags", "noopengl", "-o", root, ".", "../../examples/vase")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for picture, args := range map[string][]string{
		"goban.png": {"/yunzi", "render", "goban", "--size", "160x90", "-o", "goban.png"},
		"vase.png":  {"/vase"},
	} {
		binary, err := elf.Open(root + args[0])
		must(t, err)
		if binary.Section(".interp") != nil {
			t.Errorf("%s is not static", args[0])
		}
		binary.Close()

		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Env, cmd.Dir, cmd.SysProcAttr = []string{}, "/", &syscall.SysProcAttr{Chroot: root}
		if os.Getuid() != 0 {
			cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		}
		out, err := cmd.CombinedOutput()
		if cmd.Process == nil && !errors.Is(err, syscall.ENOENT) {
			testenv.Missing(t, "cannot change the root: "+err.Error())
		}
		if _, missing := os.Stat(filepath.Join(root, picture)); err != nil || missing != nil || len(out) > 0 {
			t.Errorf("%s: %v, %v, %s", args[0], err, missing, out)
		}
	}
}

func TestAnEmptyEnvironmentWillDo(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "yunzi", "render", "goban", "--size", "64x48", "-o", "goban.png")
	cmd.Env, cmd.Dir = []string{}, t.TempDir()
	if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("%v: %s", err, out)
	}
}
