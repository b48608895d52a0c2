package main

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yunzi3d/yunzi/internal/testenv"
)

var (
	fence      = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
	command    = regexp.MustCompile(`^(\w+=\S+ )*(yunzi|parallel) `)
	input      = regexp.MustCompile(`[\w/*-]+\.(glb|gltf|obj|stl|ply|sgf|csv|png|jpg)\b`)
	namedBlock = regexp.MustCompile(`^# (\S+\.yaml)\n`)
)

const moduleRoot = "../.."

// pages returns the text of the README and the docs, by their paths.
func pages(t *testing.T) map[string]string {
	texts := map[string]string{}
	top, _ := filepath.Glob(moduleRoot + "/*.md")
	inner, _ := filepath.Glob(moduleRoot + "/*/*.md")
	for _, name := range append(top, inner...) {
		data, err := os.ReadFile(name)
		must(t, err)
		texts[filepath.ToSlash(name)] = string(data)
	}
	return texts
}

func TestLinksInTheDocs(t *testing.T) {
	texts := pages(t)
	for name, text := range texts {
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
			target, anchor, _ := strings.Cut(match[1]+match[2], "#")
			if strings.Contains(target, "://") {
				continue
			}
			file := name
			if target != "" {
				file = filepath.ToSlash(filepath.Join(filepath.Dir(name), target))
			}
			_, err := os.Stat(file)
			if err != nil || anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(texts[file], -1), func(h []string) bool {
				return anchor == strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-")
			}) {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}

// shrink stands before the command on the PATH, and makes its work small.
const shrink = `#!/bin/sh
case "$1" in
render) set -- "$@" --size 48x32 --renderer cpu
	case "$*" in *.gif* | *.mp4* | *.webm* | *%%*) set -- "$@" --time 0 --seconds 1 --fps 2 ;; esac ;;
compare) set -- "$@" --size 48x32 --renderer cpu ;;
bench) set -- "$@" --size 48x32 --renderer cpu --frames 1 ;;
studio) set -- "$@" --help ;;
esac
exec '%s' "$@"
`

// TestCommandsInTheDocs runs, page by page, the lines of sh blocks that call yunzi. A YAML block that
// starts with its name in a comment is saved first, and other inputs are made up to suit their names.
func TestCommandsInTheDocs(t *testing.T) {
	bash, bin := testenv.Tool(t, "bash"), t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "yunzi"), fmt.Appendf(nil, shrink, testenv.Tool(t, "yunzi")), 0o777))
	for name, text := range pages(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				if file := namedBlock.FindStringSubmatch(block[2]); file != nil {
					makeInputs(t, folder, block[2])
					must(t, os.WriteFile(filepath.Join(folder, file[1]), []byte(block[2]), 0o666))
				}
				for line := range strings.Lines(strings.NewReplacer("\\\n", "", "go run ./cmd/yunzi", "yunzi").Replace(block[2])) {
					if block[1] != "sh" || !command.MatchString(line) || strings.Contains(line, "YUNZI_CPU") {
						continue
					}
					for word, tool := range map[string]string{".mp4": "ffmpeg", ".webm": "ffmpeg", "parallel ": "parallel"} {
						if strings.Contains(line, word) {
							testenv.Tool(t, tool)
						}
					}
					inputs, _, _ := strings.Cut(line, " -o ")
					makeInputs(t, folder, inputs)
					cmd := exec.CommandContext(t.Context(), bash, "-o", "pipefail", "-c", line)
					cmd.Dir, cmd.Env = folder, append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
					if out, err := cmd.CombinedOutput(); err != nil {
						t.Errorf("%s%v: %s", line, err, out)
					}
				}
			}
		})
	}
}

// makeInputs makes each file that text names, unless it is there.
func makeInputs(t *testing.T, folder, text string) {
	for _, match := range input.FindAllStringSubmatch(text, -1) {
		name := filepath.Join(folder, strings.ReplaceAll(match[0], "*", "a"))
		if _, err := os.Stat(name); err == nil {
			continue
		}
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		switch match[1] {
		case "sgf":
			must(t, os.WriteFile(name, longGame(), 0o666))
		case "csv":
			const forecast = "time,temperature_2m (°C),precipitation (mm),snowfall (cm),wind_speed_10m (km/h)\n" +
				"2025-01-01T00:00,-3,1,0.7,9\n2025-01-01T01:00,-4,2,1.4,12\n2025-01-01T02:00,-4,1,0.7,10\n"
			must(t, os.WriteFile(name, []byte(forecast), 0o666))
		case "png", "jpg":
			must(t, exec.Command("yunzi", "render", "sphere", "--size", "16x8", "-o", name).Run())
		default:
			must(t, exec.Command("yunzi", "export", "teapot", "segments=12", "-o", name).Run())
		}
	}
}

// longGame is a collection of two games of 250 moves, each of which has an alternative.
func longGame() []byte {
	var game bytes.Buffer
	game.WriteString("(;SZ[19]")
	for move := range 250 {
		at := move / 2
		if move%2 == 1 {
			at = 360 - at
		}
		fmt.Fprintf(&game, "(;%c[%c%c]", "BW"[move%2], 'a'+at%19, 'a'+at/19)
	}
	for move := 249; move >= 0; move-- {
		fmt.Fprintf(&game, ")(;%c[jj])", "BW"[move%2])
	}
	game.WriteString(")")
	return bytes.Repeat(game.Bytes(), 2)
}

// TestProgramsInTheDocs runs each Go block that is a whole program, and parses those of other packages.
func TestProgramsInTheDocs(t *testing.T) {
	for name, text := range pages(t) {
		for i, block := range fence.FindAllStringSubmatch(text, -1) {
			if block[1] != "go" || !strings.HasPrefix(block[2], "package ") {
				continue
			}
			t.Run(fmt.Sprint(filepath.Base(name), "/", i), func(t *testing.T) {
				t.Parallel()
				file, err := parser.ParseFile(token.NewFileSet(), "main.go", block[2], 0)
				must(t, err)
				if file.Name.Name != "main" {
					return
				}
				folder := t.TempDir()
				source, program := filepath.Join(folder, "main.go"), filepath.Join(folder, "main.exe")
				must(t, os.WriteFile(source, []byte(block[2]), 0o666))
				if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s", "-o", program, source).CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
				if strings.Contains(block[2], "render/opengl") { // which needs a driver
					return
				}
				makeInputs(t, folder, block[2])
				run := exec.CommandContext(t.Context(), program)
				run.Dir = folder
				if out, err := run.CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			})
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	texts := pages(t)
	for name := range texts {
		if page, ok := strings.CutPrefix(name, moduleRoot+"/docs/"); ok && !strings.Contains(texts[moduleRoot+"/README.md"], "](docs/"+page+") |") {
			t.Errorf("%s is not in the table of documents", page)
		}
	}
}
