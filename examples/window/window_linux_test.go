package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

// screen is a virtual X display of the test's own.
type screen struct {
	t            *testing.T
	display, dir string
}

func newScreen(t *testing.T) screen {
	s := screen{t: t, dir: t.TempDir()}
	server := exec.Command(testenv.Tool(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1000x700x24", "-fbdir", s.dir)
	out, err := server.StdoutPipe()
	s.must(err)
	s.must(server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	s.must(err)
	s.display = ":" + strings.TrimSpace(number)
	return s
}

func (s screen) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s screen) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "DISPLAY="+s.display), os.Stderr
	return cmd
}

// ball returns the middle of the orange pixels on the screen, which Xvfb keeps in an XWD file.
func (s screen) ball() (x, y int) {
	file, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	s.must(err)
	width, height := int(binary.BigEndian.Uint32(file[16:])), int(binary.BigEndian.Uint32(file[20:]))
	pixels, n := file[len(file)-4*width*height:], 1
	for i := range width * height {
		if b, g, r := int(pixels[4*i]), int(pixels[4*i+1]), int(pixels[4*i+2]); r > g+40 && g > b+40 {
			x, y, n = x+i%width, y+i/width, n+1
		}
	}
	return x / n, y / n
}

func TestPlayingInAWindow(t *testing.T) {
	xdotool, s := testenv.Tool(t, "xdotool"), newScreen(t)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	s.must(s.command(ctx, "go", "build", "-o", s.dir, ".").Run())
	game := s.command(ctx, filepath.Join(s.dir, "window"))
	s.must(game.Start())
	do := func(args ...string) { s.must(s.command(ctx, xdotool, args...).Run()) }
	await := func(what string, done func() bool) {
		for !done() {
			if time.Sleep(100 * time.Millisecond); ctx.Err() != nil {
				t.Fatalf("gave up waiting for %s", what)
			}
		}
	}

	for _, size := range [][2]int{{480, 270}, {200, 400}} {
		width, height := size[0], size[1]
		do("search", "--sync", "--name", "Goals: 0", "windowmove", "0", "0", "windowsize", strconv.Itoa(width), strconv.Itoa(height), "windowfocus")
		await("the ball below the middle of the window", func() bool {
			x, y := s.ball()
			return x > width*2/5 && x < width*3/5 && y > height/2 && y < height*3/4 // loosely, as only its lit side counts
		})
	}
	do("key", "space")
	do("search", "--sync", "--name", "Goals: 1, kicks: 1")
	do("key", "Escape")
	s.must(game.Wait())
}
