package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
)

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "list [SUBJECT]",
		Short:             "List the subjects, or one subject's parameters",
		Example:           "  yunzi list\n  yunzi list stone\n  yunzi list game.sgf",
		ValidArgsFunction: completeArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listSubjects(cmd.OutOrStdout())
			}
			if len(args) > 1 {
				return wrongCall("list takes one subject, not %d", len(args))
			}
			d, _, err := new(yunzi.Options).Opener().Lookup(args[0])
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n\n", d.Name, d.Summary)
			return listParams(cmd.OutOrStdout(), d.AllParams())
		},
	}
}

func listSubjects(w io.Writer) error {
	table := newTable(w)
	fmt.Fprintln(table, "Built in:")
	for _, d := range yunzi.Subjects() {
		if !d.NeedsFile {
			fmt.Fprintf(table, "  %s\t%s\n", d.Name, d.Summary)
		}
	}
	fmt.Fprintln(table, "\nFiles:")
	for _, d := range yunzi.Subjects() {
		if len(d.Extensions) > 0 {
			fmt.Fprintf(table, "  %s\t%s\n", strings.Join(d.Extensions, " "), d.Summary)
		}
	}
	fmt.Fprintln(table, "\n\"yunzi list SUBJECT\" shows a subject's parameters.")
	return table.Flush()
}

func listParams(w io.Writer, params []subject.Param) error {
	table := newTable(w)
	for _, p := range params {
		fmt.Fprintf(table, "  %s\t%s\n  \t  %s; default %s\n", p.Name, p.Help, p.Allowed(), cmp.Or(p.Default, "automatic"))
	}
	return table.Flush()
}

// addParamsToHelp has "yunzi render stone --help" end with the stone's parameters.
func addParamsToHelp(root *cobra.Command) {
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		help(cmd, args)
		if params, ok := paramsOf(cmd.Flags().Args()); ok {
			fmt.Fprintln(cmd.OutOrStdout(), "\nParameters, as key=value:")
			_ = listParams(cmd.OutOrStdout(), params) // help has nowhere to report a closed pipe
		}
	})
}
