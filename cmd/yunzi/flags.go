package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/internal/atomicfile"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/view"
)

// settings are what the flags and arguments that commands share have said.
type settings struct {
	options  yunzi.Options
	renderer string // auto, cpu or opengl
	sources  atomicfile.Sources
}

// declared is a flag that comes from a declaration.
type declared struct {
	param subject.Param
	store func(text string)
}

func (d declared) String() string { return "" }

func (d declared) Set(text string) error {
	err := d.param.Validate(text)
	if err == nil {
		d.store(text)
	}
	return err
}

func (d declared) Type() string {
	if d.param.Count > 1 {
		return d.param.Kind.String() + "s"
	}
	return d.param.Kind.String()
}

// declare adds a flag with validation, help and completion.
func declare(cmd *cobra.Command, p subject.Param, store func(text string)) {
	flag := cmd.Flags().VarPF(declared{p, store}, p.Name, "", p.Help)
	if len(p.Choices) > 0 {
		flag.Usage += " [" + p.Allowed() + "]"
	}
	if p.Kind == subject.Bool {
		flag.NoOptDefVal = "true"
	}
	if p.Default != "" && p.Default != "false" {
		flag.Usage += " (default " + p.Default + ")"
	}
	// It fails only for a flag that is missing, or registered twice.
	_ = cmd.RegisterFlagCompletionFunc(p.Name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return completeValue(&p, "")
	})
}

func declareCount(cmd *cobra.Command, name, help string, least, most float64, count *int) {
	p := subject.Param{Name: name, Kind: subject.Integer, Min: least, Max: most, Help: help}
	if *count != 0 {
		p.Default = strconv.Itoa(*count)
	}
	declare(cmd, p, func(text string) {
		v, _ := subject.Parse([]subject.Param{p}, subject.Args{name: text}) // Set has validated it
		*count = v.Int(name)
	})
}

// newSettings prepares a command that opens subjects. Help lists its flags as they are added.
func newSettings(cmd *cobra.Command) *settings {
	s := &settings{renderer: "auto", options: yunzi.Options{Params: yunzi.Args{}, View: yunzi.Args{}}}
	s.options.Warn = func(message string) { cmd.PrintErrln("yunzi: warning:", printable(message)) }
	cmd.Flags().SortFlags = false
	cmd.ValidArgsFunction = completeArgs
	return s
}

// viewFlags adds the named view options, or all of them.
func (s *settings) viewFlags(cmd *cobra.Command, only ...string) {
	for _, p := range view.Params() {
		if len(only) == 0 || slices.Contains(only, p.Name) {
			declare(cmd, p, func(text string) {
				if before := s.options.View[p.Name]; p.Name == "overlay" && before != "" { // a list, so it adds up
					text = before + "," + text
				}
				s.options.View[p.Name] = text
			})
		}
	}
}

// drawingFlags adds the flags that say what does the drawing.
func (s *settings) drawingFlags(cmd *cobra.Command) {
	declare(cmd, subject.Param{Name: "renderer", Kind: subject.Choice, Choices: []string{"auto", "cpu", "opengl"}, Default: "auto", Help: "what draws"},
		func(text string) { s.renderer = subject.Canonical(text) })
	declareCount(cmd, "threads", "how many cores to use (default all)", 0, 1024, &s.options.Threads)
	cmd.Flags().StringVar(&s.options.Font, "font", "", "a .ttf, .otf or .ttc `file` for captions")
}

// limitFlags adds the flags that say what an input may ask for.
func (s *settings) limitFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.options.Allow, "allow", "", "a `folder` that models and scene files may read, besides their own")
	s.options.Limits = s.options.Limits.OrDefaults()
	limits := &s.options.Limits
	declareCount(cmd, "max-triangles", "most triangles, counting instances", 1, 1<<31-1, &limits.Triangles)
	declareCount(cmd, "max-pixels", "longest side of a picture or texture", 1, 1<<16-1, &limits.Pixels)
	declareCount(cmd, "max-particles", "most spheres, points, flakes or lines", 1, 1<<31-1, &limits.Particles)
	declareCount(cmd, "max-nodes", "most nodes in a scene or a game record", 1, 1<<31-1, &limits.Nodes)
}

// split stores the key=value arguments, and returns the others: the subjects.
func (s *settings) split(args []string) (subjects []string, err error) {
	for _, arg := range args {
		if key, value, ok := cutParam(arg); ok {
			s.options.Params[subject.Canonical(key)] = value
		} else {
			subjects = append(subjects, expand(arg)...)
		}
		if slices.Contains([]string{"true", "false", "on", "off"}, arg) {
			return nil, wrongCall("%s: a switch takes its value after an equals sign, as in --shadows=%s", arg, arg)
		}
	}
	return subjects, nil
}

// expand matches a pattern that no shell has, as on Windows or in a container.
func expand(name string) []string {
	if _, err := os.Stat(name); err != nil && strings.ContainsAny(name, "*?") {
		if matches, _ := filepath.Glob(name); matches != nil { // otherwise it is a missing file
			return matches
		}
	}
	return []string{name}
}

// cutParam tells key=value from the name of a file that has an equals sign.
func cutParam(arg string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(arg, "=")
	if !ok || strings.ContainsAny(key, `/\`) {
		return "", "", false
	}
	_, err := os.Stat(arg)
	return key, value, err != nil
}

var errNoSubject = callError{errors.New(`name a subject, such as stone or model.glb; "yunzi list" shows them all`)}

// open opens the one subject that the arguments name.
func (s *settings) open(cmd *cobra.Command, args []string) (*yunzi.Shot, error) {
	subjects, err := s.split(args)
	switch {
	case err != nil:
		return nil, err
	case len(subjects) == 0:
		return nil, errNoSubject
	case len(subjects) > 1:
		return nil, wrongCall("%s takes one subject, not %d; a parameter is written key=value", cmd.Name(), len(subjects))
	}
	return yunzi.Open(cmd.Context(), subjects[0], s.options)
}

// profileFlag adds the hidden flag --cpuprofile.
func profileFlag(cmd *cobra.Command) (start func() (stop func(), err error)) {
	name := cmd.Flags().String("cpuprofile", "", "write a CPU profile to this `file`")
	cmd.Flag("cpuprofile").Hidden = true
	return func() (func(), error) {
		if *name == "" {
			return func() {}, nil
		}
		file, err := os.Create(*name)
		if err != nil {
			return nil, err
		}
		return func() { pprof.StopCPUProfile(); file.Close() }, pprof.StartCPUProfile(file)
	}
}
