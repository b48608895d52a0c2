package scenefile

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/yunzi3d/yunzi/subject"
)

// Write writes a scene file of one subject, with its parameters and view options as they were typed.
func Write(w io.Writer, name string, params, view subject.Args) error {
	var out strings.Builder
	section := func(indent, title string, args subject.Args) {
		if len(args) > 0 {
			fmt.Fprintf(&out, "%s%s:\n", indent, title)
		}
		for _, key := range slices.Sorted(maps.Keys(args)) {
			fmt.Fprintf(&out, "%s  %s: %s\n", indent, quote(subject.Canonical(key)), quote(args[key]))
		}
	}
	fmt.Fprintf(&out, "version: %d\nsubjects:\n  - subject: %s\n", Version, quote(name))
	section("    ", "params", params)
	section("", "view", view)
	_, err := io.WriteString(w, out.String())
	return err
}

// quote leaves a simple word bare, so that numbers stay numbers. Go's escapes are YAML's too.
func quote(text string) string {
	const simple = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._/-"
	if strings.Trim(text, simple) == "" && strings.Trim(text, "-.") != "" && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}
