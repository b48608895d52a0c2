package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/scenefile"
	"github.com/yunzi3d/yunzi/view"
)

func page() ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(`<!-- Generated from the declarations by "go generate". Do not edit. -->

# Reference

Lengths are metres unless they carry a unit (mm, cm, m, km, in, ft), and angles are degrees.
Any number takes [keyframes](scene-files.md#keyframes). Where no default is shown, yunzi works one out.

| subject | what it is |
| --- | --- |
`)
	for _, d := range yunzi.Subjects() {
		var names []string
		if !d.NeedsFile {
			names = append(names, fmt.Sprintf("[`%s`](#%[1]s)", d.Name))
		}
		for _, extension := range d.Extensions {
			names = append(names, "`"+extension+"`")
		}
		fmt.Fprintf(&out, "| %s | %s |\n", strings.Join(names, " "), d.Summary)
	}
	table(&out, "View options", "Flags on the command line (`--yaw 90`), and keys under `view` in a scene file.", view.Params())
	table(&out, "Any subject", "A subject that declares one of these itself gives it the meaning in its own table.", new(subject.Definition).AllParams())
	for _, d := range yunzi.Subjects() {
		if len(d.Params) > 0 {
			table(&out, d.Name, d.Summary+".", d.Params)
		}
	}
	table(&out, "Placement", "Keys beside `subject` in a scene file. They apply in the order scale, rotation, position.", scenefile.Placement)
	return out.Bytes(), nil
}

func table(out *bytes.Buffer, title, summary string, params []subject.Param) {
	fmt.Fprintf(out, "\n## %s\n\n%s\n\n| name | meaning | values | default |\n| --- | --- | --- | --- |\n", title, summary)
	for _, p := range params {
		standard := ""
		if p.Default != "" {
			standard = "`" + p.Default + "`"
		}
		fmt.Fprintf(out, "| `%s` | %s | %s | %s |\n", p.Name, p.Help, p.Allowed(), standard)
	}
}
