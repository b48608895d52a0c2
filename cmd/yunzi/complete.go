package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
)

// completeArgs offers subjects first, then the subject's parameters, then their values.
func completeArgs(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	params, ok := paramsOf(args)
	if !ok {
		var names []string
		for _, d := range yunzi.Subjects() {
			if !d.NeedsFile && strings.HasPrefix(d.Name, typed) {
				names = append(names, cobra.CompletionWithDesc(d.Name, d.Summary))
			}
		}
		return names, cobra.ShellCompDirectiveDefault
	}
	if key, value, ok := strings.Cut(typed, "="); ok {
		p := subject.Find(params, key)
		if p == nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		values, directive := completeValue(p, key+"=")
		if directive == cobra.ShellCompDirectiveDefault {
			files, _ := filepath.Glob(value + "*") // a bad pattern completes to nothing
			for _, file := range files {
				values = append(values, key+"="+file)
			}
		}
		return slices.DeleteFunc(values, func(v string) bool { return !strings.HasPrefix(v, typed) }), cobra.ShellCompDirectiveNoFileComp
	}
	var keys []string
	for _, p := range params {
		if strings.HasPrefix(p.Name, typed) {
			keys = append(keys, cobra.CompletionWithDesc(p.Name+"=", p.Help))
		}
	}
	if len(keys) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return keys, cobra.ShellCompDirectiveNoSpace
}

// paramsOf returns the parameters of the first subject that the arguments name.
func paramsOf(args []string) ([]subject.Param, bool) {
	opener := new(yunzi.Options).Opener()
	for _, arg := range args {
		if _, _, isParam := cutParam(arg); isParam {
			continue
		}
		if d, _, err := opener.Lookup(arg); err == nil {
			return d.AllParams(), true
		}
	}
	return nil, false
}

func completeValue(p *subject.Param, prefix string) ([]string, cobra.ShellCompDirective) {
	values, directive := slices.Clone(p.Choices), cobra.ShellCompDirectiveNoFileComp
	switch p.Kind {
	case subject.Bool:
		values = append(values, "true", "false")
	case subject.Inner:
		for _, d := range yunzi.Subjects() {
			if !d.NeedsFile {
				values = append(values, d.Name)
			}
		}
		fallthrough
	case subject.FileName, subject.Picture, subject.Paint:
		directive = cobra.ShellCompDirectiveDefault
	}
	for i := range values {
		values[i] = prefix + values[i]
	}
	return values, directive
}
