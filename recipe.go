package yunzi

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yunzi3d/yunzi/internal/atomicfile"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/scenefile"
	"github.com/yunzi3d/yunzi/view"
)

// Recipe is what a command line says: a subject, its parameters and the view options.
type Recipe struct {
	Subject      string
	Params, View Args
}

// WriteSceneFile writes the recipe as a scene file, with the names of files as they are.
func (r Recipe) WriteSceneFile(w io.Writer) error {
	return scenefile.Write(w, r.Subject, r.Params, r.View)
}

// CommandLine returns the command, quoted for a POSIX shell, that renders or exports the recipe to output.
func (r Recipe) CommandLine(output string) string {
	name := r.Subject
	if strings.HasPrefix(name, "-") || strings.Contains(name, "=") && filepath.IsLocal(name) {
		name = "./" + name // or it would be a flag, or a parameter
	}
	words := []string{"yunzi", "render", name}
	if slices.Contains(ExportTypes(), strings.ToLower(filepath.Ext(output))) {
		words[1] = "export"
	}
	for _, key := range slices.Sorted(maps.Keys(r.Params)) {
		words = append(words, key+"="+r.Params[key])
	}
	for _, key := range slices.Sorted(maps.Keys(r.View)) {
		words = append(words, "--"+key+"="+r.View[key])
	}
	words = append(words, "-o", output)
	for i, word := range words {
		const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._/-=,@%+:"
		if word == "" || strings.Trim(word, safe) != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// saveSceneFile saves what the shot was opened with, naming files as seen from the new one.
func (s *Shot) saveSceneFile(name string) error {
	if s.name == "" {
		return fmt.Errorf("%s: only a subject that was opened by name can be saved as a scene file", name)
	}
	m := mover{opener: s.parser.Opener, file: name}
	r := Recipe{Params: maps.Clone(s.options.Params), View: maps.Clone(s.options.View)}
	r.Subject = m.subject(s.name, "", r.Params)
	m.args(view.Params(), "", r.View)
	if m.err != nil {
		return m.err
	}
	return atomicfile.Write(name, r.WriteSceneFile)
}

// mover respells the files that a recipe names, relative to a scene file.
type mover struct {
	opener *subject.Opener
	file   string
	err    error
}

// subject returns a subject's new name, and changes those of args that start with prefix.
func (m *mover) subject(name, prefix string, args Args) string {
	d, isFile, err := m.opener.Lookup(name)
	if err != nil { // a choice, such as "none"
		return name
	}
	m.args(d.AllParams(), prefix, args)
	if isFile {
		return m.path(name)
	}
	return name
}

func (m *mover) args(params []subject.Param, prefix string, args Args) {
	for _, p := range params {
		key, text := prefix+p.Name, p.Default
		for typed := range args {
			if subject.Canonical(typed) == key {
				key, text = typed, args[typed]
			}
		}
		moved := text
		if p.Kind == subject.Inner {
			moved = m.subject(text, prefix+p.Name+".", args)
		} else if v, err := subject.Parse([]subject.Param{p}, Args{p.Name: text}); err == nil && v.IsFile(p.Name) {
			moved = m.path(text)
		}
		if moved != text {
			args[key] = moved
		}
	}
}

func (m *mover) path(name string) string {
	if m.opener.Files != nil {
		return name
	}
	from, _ := os.Stat(name)
	if to, err := os.Stat(m.file); err == nil && os.SameFile(from, to) {
		m.err = fmt.Errorf("%s: would include itself; save it under another name", m.file)
	}
	folder, err1 := filepath.Abs(filepath.Dir(m.file))
	full, err2 := filepath.Abs(name)
	relative, err := filepath.Rel(folder, full)
	if err1 != nil || err2 != nil || err != nil {
		relative = full
	}
	if !filepath.IsLocal(relative) {
		m.opener.Warnf("%s names a file outside its folder: open it with --allow %s", m.file, filepath.Dir(full))
	}
	return filepath.ToSlash(relative)
}
