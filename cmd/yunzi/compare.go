package main

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi/compare"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [SUBJECT... key=one,two...]",
		Short: "Show values of a parameter side by side",
		Long: `Print a table of triangles, greatest error, evenness (largest triangle ÷ smallest) and the time to
build and draw, for every combination of the values given. -o saves their pictures as one labelled
sheet, where --size is that of each picture. A view option varies too when it is written key=one,two.

Alone, it compares the ways to make a sphere.`,
		Example: `  yunzi compare -o spheres.png
  yunzi compare sphere level=1,2,3 --shading flat -o levels.png
  yunzi compare stone blend=0,1 mode=fill,zebra -o band.png`,
	}
	s := newSettings(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	save := s.pictureFlag(cmd, "save the sheet to this `file`")
	var columns int
	declareCount(cmd, "columns", "pictures in each row of the sheet", 1, compare.MaxCases, &columns)
	s.viewFlags(cmd)
	s.drawingFlags(cmd)
	s.limitFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subjects, err := s.split(args)
		if err != nil {
			return err
		}
		var axes []compare.Axis
		for _, arg := range args { // in the order that they were typed
			if key, value, ok := cutParam(arg); ok {
				axes = append(axes, compare.ParseAxis(key, value))
			}
		}
		s.options.Params = nil
		cases := compare.Subjects(subjects...)
		if len(subjects) == 0 {
			cases = compare.SphereMethods()
		}
		if cases, err = compare.Cross(s.options.Opener(), cases, axes...); err != nil {
			return callError{err}
		}
		if s.options.Renderer, err = openRenderer(s.renderer, workload{}); err != nil {
			return err
		}
		defer closeRenderer(s.options.Renderer)
		rows, err := compare.Run(cmd.Context(), cases, s.options)
		if err != nil {
			return err
		}
		if err := save(func() (image.Image, error) {
			return compare.Sheet(rows, cmp.Or(columns, compare.Columns(len(rows), axes...)), s.options)
		}); err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, rows)
		}
		table := newTable(cmd.OutOrStdout())
		for _, line := range compare.Table(rows) {
			line[0] = printable(line[0])
			fmt.Fprintln(table, strings.Join(line, "\t"))
		}
		return table.Flush()
	}
	return cmd
}
