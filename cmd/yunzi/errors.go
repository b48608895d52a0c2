package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/yunzi3d/yunzi/format"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/scenefile"
	"github.com/yunzi3d/yunzi/view"
)

// Exit statuses.
const (
	exitFailure   = 1
	exitWrongCall = 2
)

// callError is a mistake in the command line itself.
type callError struct{ error }

func wrongCall(format string, args ...any) error { return callError{fmt.Errorf(format, args...)} }

// report prints an error, and returns the exit status.
func report(cmd *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	complain(cmd, err)
	if _, ok := errors.AsType[callError](err); ok {
		cmd.PrintErrf("See \"%s --help\".\n", cmd.CommandPath())
		return exitWrongCall
	}
	_, inFile := errors.AsType[*scenefile.Error](err)
	mistake, inParam := errors.AsType[*subject.ParamError](err)
	if !inFile && (inParam && mistake.Value != "" || errors.Is(err, subject.ErrUnknown)) {
		return exitWrongCall
	}
	return exitFailure
}

// complain prints an error, with the remedy if that is a flag.
func complain(cmd *cobra.Command, err error) {
	remedy := ""
	mistake, inParam := errors.AsType[*subject.ParamError](err)
	_, inFile := errors.AsType[*scenefile.Error](err)
	switch {
	case errors.Is(err, format.ErrOutside):
		remedy = " (--allow FOLDER lets it read another)"
	case inParam && !inFile && errors.Is(err, subject.ErrUnknown) && subject.Find(view.Params(), mistake.Name) != nil:
		remedy = fmt.Sprintf(" (the view option is written --%s=%s)", mistake.Name, mistake.Value)
	}
	cmd.PrintErrln("yunzi:", printable(err.Error()+remedy))
}

// explainFlag adds the nearest valid name to an unknown flag's error.
func explainFlag(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if mistake, ok := errors.AsType[*subject.ParamError](err); ok {
			err = mistake.Err
		} else {
			err = invalid.Unwrap()
		}
		return wrongCall("--%s %s: %w", invalid.GetFlag().Name, invalid.GetValue(), err)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return callError{err}
	}
	name := unknown.GetSpecifiedName()
	for _, d := range new(settings).options.Opener().Definitions {
		if subject.Find(d.AllParams(), name) != nil {
			return wrongCall("--%s: unknown flag; a subject's parameter is written %s=VALUE", name, name)
		}
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if near := subject.Nearest(name, names); near != "" {
		return wrongCall("--%s: unknown flag; did you mean --%s?", name, near)
	}
	return wrongCall("--%s: unknown flag", name)
}

// printable escapes control characters, so that text from a file cannot drive the terminal.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
